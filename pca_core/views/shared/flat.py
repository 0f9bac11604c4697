"""Puts labelled results side by side as one table with no index."""

import pandas as pd

from pca_core.analysis import Analysis
from pca_core.base.i18n import Translator
from pca_core.reading.headers import unique_names

type Part = pd.DataFrame | dict[str, object]


def side_by_side(index: pd.Index, *parts: Part) -> pd.DataFrame:
    """Joined by id. Headings may collide with users' column names, so repeats are told apart."""
    table = pd.concat([pd.DataFrame(part, index) for part in parts], axis="columns")
    return table.set_axis(unique_names(list(map(str, table.columns)))[0], axis="columns").reset_index(drop=True)


def named(values: pd.Series, t: Translator) -> pd.Series:
    """Names of rows or groups, in the reader's language."""
    return values if t.language == "en" else values.map({name: t.name(name) for name in values.dropna().unique()})


def by_row(analysis: Analysis, t: Translator, *parts: Part) -> pd.DataFrame:
    """A line for each analysed row, after its name and, where the table has several, its year."""
    prepared, dataset = analysis.prepared, analysis.dataset
    heading = t.name(dataset.label_column) if dataset.label_column else t("Row")
    year: Part = {} if analysis.selection.year is None else {t("Year"): dataset.years}
    return side_by_side(prepared.ids, {heading: named(prepared.labels, t)}, year, *parts)


def by_indicator(indicators: pd.Index, t: Translator, *parts: Part) -> pd.DataFrame:
    """A line for each of `indicators`, in that order, after its name."""
    return side_by_side(indicators, {t("Indicator"): [t.name(name) for name in indicators]}, *parts)


def titled(values: pd.DataFrame, analysis: Analysis, prefix: str = "") -> pd.DataFrame:
    """Columns of components under the names that the user gave them."""
    return values.rename(columns=lambda key: f"{prefix} {analysis.components.title(key)}".strip())


def _written(column: pd.Series, t: Translator) -> list[str]:
    """Numbers of like size get the same decimals, so that they line up."""
    if column.dtype.kind not in "fiu":
        return list(map(str, column))
    sizes = column.abs().dropna()
    is_alike = len(column) > 6 and 0.1 <= sizes.max() <= 100 and (sizes % 1 != 0).any()
    style = (".2f" if sizes.max() < 10 else ".1f") if is_alike else ""
    return [t.number(value, style) for value in column]


def written_rows(table: pd.DataFrame, t: Translator) -> list[tuple[str, ...]]:
    """The cells as a reader sees them."""
    return list(zip(*(_written(column, t) for _, column in table.items()), strict=True))
