"""Tables of the data and its preparation."""

import numpy as np
import pandas as pd

from pca_core.analysis import Analysis
from pca_core.analysis.labels import DIRECTION_NAMES, GAP_NAMES, ROLE_NAMES
from pca_core.base.arrays import spread_positions
from pca_core.base.i18n import Translator
from pca_core.base.notices import Notice
from pca_core.codebook.directions import suggested_direction
from pca_core.views.shared.flat import Part, by_indicator, by_row, named, side_by_side

_MOST_SKETCHED = 20_000  # rows; enough for a column's skew and its small histogram


def _histogram(values: np.ndarray) -> list[int]:
    known = values[np.isfinite(values)]
    spread = np.ptp(known) if len(known) else 0
    return np.histogram((known - known.min()) / spread, 14)[0].tolist() if spread else []


def column_facts(analysis: Analysis, names: pd.Index) -> pd.DataFrame:
    """By column: role, reason, direction, whether that is only suggested, gaps, skew and a histogram."""
    dataset, chosen = analysis.dataset, analysis.spec.directions
    roles = dataset.roles.role[names]
    numbers = dataset.table.numbers[names.intersection(dataset.table.numbers.columns)]
    sample = numbers.iloc[spread_positions(len(numbers), _MOST_SKETCHED)].replace([np.inf, -np.inf], np.nan)
    directions = {name: chosen.get(name) or suggested_direction(name) for name in names[roles == "indicator"]}
    facts = {
        "role": roles,
        "reason": dataset.roles.reason[names],
        "direction": pd.Series([directions.get(name) for name in names], names, dtype=object),
        "suggested": [directions.get(name) in ("higher", "lower") and name not in chosen for name in names],
        "gaps": pd.concat([numbers.isna().sum(), dataset.table.texts.isna().sum()]),
        "skew": sample.skew(),
        "histogram": pd.Series([_histogram(column) for column in sample.to_numpy().T], sample.columns, dtype=object),
    }
    return pd.DataFrame(facts, names)


def columns(analysis: Analysis, t: Translator) -> pd.DataFrame:
    """By column of the file: its role, the reason for it, and any direction chosen."""
    roles, chosen = analysis.dataset.roles, analysis.spec.directions
    table = {
        t("Column"): [t.name(name) for name in roles.role.index],
        t("Role"): roles.role.map({role: t(name) for role, name in ROLE_NAMES.items()}),
        t("Why"): roles.reason.map({reason: t(reason.message) for reason in roles.reason.unique()}),
        t("Direction"): pd.Series({name: t(DIRECTION_NAMES[way]) for name, way in chosen.items()}, dtype="str"),
    }
    return side_by_side(roles.role.index, table)


def as_read(analysis: Analysis, t: Translator) -> pd.DataFrame:
    """The whole table before any preparation, with names in the reader's language."""
    dataset, table = analysis.dataset, analysis.dataset.table
    places = table.texts.columns.intersection([dataset.label_column, *dataset.division_columns])
    frame = table.frame().assign(**{name: named(table.texts[name], t) for name in places})
    return frame.rename(columns=t.name).reset_index(drop=True)


def filled_marks(analysis: Analysis, t: Translator) -> dict[str, object]:
    """A column that names each row's filled cells; none where nothing was filled."""
    if not analysis.prepared.has_filled_gaps:
        return {}
    filled = analysis.prepared.was_filled
    rows = filled[filled.any(axis="columns")]
    names = np.array([t.name(name) for name in filled.columns])
    return {t("Filled gaps"): pd.Series(["; ".join(names[row]) for row in rows.to_numpy()], rows.index, dtype="str")}


def in_the_fit(analysis: Analysis, t: Translator) -> dict[str, object]:
    """A column that says which rows shape the fit; none where all do."""
    return {} if analysis.prepared.active.all() else {t("In the fit"): analysis.prepared.active}


def original(analysis: Analysis, t: Translator) -> pd.DataFrame:
    """The analysed texts, or the indicators in their own units: with gaps filled, but before logs, caps and scaling."""
    passages, values = analysis.prepared.passages, analysis.prepared.original.rename(columns=t.name)
    said: Part = {} if passages is None else {t("Text"): passages}
    return by_row(analysis, t, in_the_fit(analysis, t), filled_marks(analysis, t), said, values)


def prepared(analysis: Analysis, t: Translator) -> pd.DataFrame:
    """The numbers that enter the fit. Each heading says what was done to its column. Empty for texts."""
    if (found := analysis.numbers) is None:
        return pd.DataFrame()
    done: list[list[str]] = [[] for _ in found.indicators]
    for at, knee in zip(found.recipe.logs.columns, found.recipe.logs.knees, strict=True):
        done[at].append("asinh" if knee else t("log"))
    for at in np.flatnonzero(found.was_capped.any(axis=0)):
        done[at].append(t("capped"))
    scaling = t("standardised") if found.is_standardized else t("centred")
    headings = [
        f"{t.name(name)} [{', '.join([*steps, scaling])}]" for name, steps in zip(found.indicators, done, strict=True)
    ]
    values = pd.DataFrame(found.scaled(), found.ids, headings, copy=False)
    return by_row(analysis, t, in_the_fit(analysis, t), filled_marks(analysis, t), values)


def notices(found: list[Notice], t: Translator) -> pd.DataFrame:
    """One column, with each notice written out in full."""
    return pd.DataFrame({t("Note"): [t.in_full(each.message) for each in found]})


def kmo(analysis: Analysis, t: Translator) -> pd.DataFrame:
    """By indicator, lowest first: its KMO. Empty where that is undefined."""
    values = analysis.adequacy.kmo_by_indicator
    return pd.DataFrame() if values is None else by_indicator(values.sort_values().index, t, {"KMO": values})


def correlations(analysis: Analysis, t: Translator) -> pd.DataFrame:
    """The indicators' correlation matrix. Empty where none was computed."""
    values = analysis.adequacy.correlations
    return pd.DataFrame() if values is None else by_indicator(values.index, t, values.rename(columns=t.name))


def fillings(analysis: Analysis, t: Translator) -> pd.DataFrame:
    """By way of filling gaps: how far its result is from the one in use."""
    ways = analysis.fillings
    headings = {
        "rows": t("Rows"),
        "congruence": t("Likeness of components (1 = same)"),
        "score_correlation": t("Correlation of PC1 scores"),
        "largest_shift": t("Largest shift (standard deviations)"),
        "moves_most": t("Moves most"),
    }
    names = [t(GAP_NAMES[way]) for way in ways.index]
    return side_by_side(ways.index, {t("Gaps"): names}, ways.rename(columns=headings))


def matching_columns(analysis: Analysis, search: str, t: Translator) -> pd.Index:
    """Columns whose name, as written or as shown, holds every word searched for."""
    names = analysis.dataset.table.columns
    for word in search.casefold().split():
        names = names[[word in name.casefold() or word in t.name(name) for name in names]]
    return names
