"""Tables behind a map."""

import pandas as pd

from pca_core.analysis import Analysis
from pca_core.base.i18n import Message, Translator, msg
from pca_core.views.shared.flat import by_indicator, side_by_side


def by_place(analysis: Analysis, t: Translator, values: dict[str, object]) -> pd.DataFrame:
    """Every place of the map, beside `values`: columns by code, under their headings."""
    if analysis.regions is None:
        return pd.DataFrame()
    names, code_name = pd.Series(analysis.regions.names), analysis.regions.geography.code_name
    codes = {} if code_name is None else {t(code_name): names.index}
    return side_by_side(names.index, {t("Place"): names.map(t.name)}, codes, values)


def profile(found: pd.DataFrame, t: Translator, median: Message, parent_median: Message | None = None) -> pd.DataFrame:
    """A result of `PlaceProfiles.of_place`, with its two medians under these headings."""
    columns = {"value": msg("Value"), "overall": median, "parent": parent_median, "filled": msg("Filled")}
    headings = {name: t(heading) for name, heading in columns.items() if heading is not None}
    return by_indicator(found.index, t, found[list(headings)].rename(columns=headings))
