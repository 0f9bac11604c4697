"""Tables behind a map."""

import pandas as pd

from pca_core.analysis import Analysis
from pca_core.base.i18n import Message, Translator
from pca_core.views.shared.flat import by_indicator, side_by_side


def by_place(analysis: Analysis, t: Translator, values: dict[str, object]) -> pd.DataFrame:
    if analysis.regions is None:
        return pd.DataFrame()
    names = pd.Series(analysis.regions.names)
    codes = {} if analysis.regions.level is None else {t("P-code"): names.index}
    return side_by_side(names.index, {t("Place"): names.map(t.name)}, codes, values)


def profile(found: pd.DataFrame, t: Translator, median: Message) -> pd.DataFrame:
    headings = {
        "value": t("Value"),
        "overall": t(median),
        "division": t("Division median"),
        "filled": t("Filled"),
    }
    return by_indicator(found.index, t, found[[name for name in headings if name in found]].rename(columns=headings))
