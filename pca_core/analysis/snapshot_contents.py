"""Which rows and columns of an analysis go into its snapshot. It needs no fit, so a page can say so beforehand."""

from collections.abc import Iterable
from dataclasses import dataclass

import pandas as pd

from pca_core.analysis.analysis import Analysis
from pca_core.codebook import column_values
from pca_core.codebook.dataset import DIVISION, Dataset
from pca_core.codebook.reasons import Reason
from pca_core.codebook.selection import ALL_YEARS, indicator_names
from pca_core.prepare.numbers.prepared import Numbers
from pca_core.prepare.prepared import Feature, Prepared
from pca_core.spec import Role, replaced_at


@dataclass(frozen=True)
class Contents:
    """All that a snapshot takes from the table, and what it leaves."""

    ids: pd.Index  # of the rows, in the table's order
    indicators: dict[str, str]  # by the table's column, its name as analysed: a count is named as its rate
    others: dict[str, Role]  # the columns that go as they are, with their roles there
    gap_group: str | None
    years: int  # how many the rows span; 0 where no year goes
    has_boundaries: bool
    columns_left: list[str]
    rows_left: int

    @property
    def columns(self) -> list[str]:
        """As the snapshot names them, the indicators last."""
        return [*self.others, *self.indicators.values()]


def _fits(analysis: Analysis) -> list[Prepared]:
    """The analysed rows and, for a panel, those of all years, which the trends are made from."""
    prepared = analysis.prepared
    if prepared.selection.year in (None, ALL_YEARS) or not prepared.has(Feature.TRENDS):
        return [prepared]
    pooled = analysis.changed(replaced_at(analysis.spec, "rows.year", ALL_YEARS)).attempt(Analysis.prepared)
    return [prepared] if pooled is None else [prepared, pooled]


def _used_columns(prepared: Prepared) -> pd.Index:
    if not isinstance(prepared, Numbers):
        return pd.Index([], dtype="str")
    selection = prepared.selection
    if not prepared.held_out.any() or len(prepared.columns) == len(selection.columns):
        return prepared.columns
    # A column in which only the outliers differ is not in the fit, but it is how they were found.
    searched = selection.values.loc[prepared.ids[prepared.active | prepared.held_out]]
    return selection.columns[~column_values.constant(searched.to_numpy())]


def _uses_size(analysis: Analysis, ids: pd.Index) -> bool:
    """A ranking counts each row's people, and a map weighs the rows that share a place and a year by them."""
    dataset, mapped = analysis.dataset, analysis.mapped
    if analysis.index is not None or mapped is None or dataset.weight is not None:
        return analysis.index is not None
    places = pd.DataFrame({"code": mapped.regions.codes, "year": dataset.years}).loc[ids].dropna(subset="code")
    return mapped.is_averaged or bool(places.duplicated().any())


def _column_of_group(dataset: Dataset, group: str | None) -> str | None:
    """None for the divisions that come with the places, and need no column."""
    if group is None or (group == DIVISION and dataset.placing is not None and dataset.placing.geography.parent):
        return None
    return next((name for name in (group, group.removesuffix(" (2)")) if name in dataset.roles.having("group")), None)


def _other_columns(analysis: Analysis, ids: pd.Index, has_years: bool, groups: Iterable[str | None]) -> dict[str, Role]:
    dataset, mapped = analysis.dataset, analysis.mapped
    wanted: list[tuple[str | None, Role]] = [
        (dataset.roles.single("label"), "label"),
        (dataset.placing.column if dataset.placing else None, "district"),
        (dataset.roles.single("year") if has_years else None, "year"),
        *((name, "text") for name in dataset.roles.having("text")),
        *((_column_of_group(dataset, group), "group") for group in groups),
        (dataset.roles.single("size") if _uses_size(analysis, ids) else None, "size"),
        (dataset.weight, "left_out"),
        (mapped.regions.column if mapped else None, "left_out"),
    ]
    found: dict[str, Role] = {}
    for name, role in wanted:
        if name is not None:
            found.setdefault(name, role)
    return found


def contents_of(analysis: Analysis, group: str | None = None) -> Contents:
    """What the results are made from, and no more. `group` names one of `dataset.groups` that is to go as well."""
    dataset, fits = analysis.dataset, _fits(analysis)
    table = dataset.table
    ids = table.ids[table.ids.isin(fits[0].ids) | table.ids.isin(fits[-1].ids)]
    columns = table.columns[table.columns.isin(_used_columns(fits[0]).append(_used_columns(fits[-1])))]
    names = indicator_names(columns, dataset.roles.because(Reason.AS_RATE), dataset.denominator)

    has_years = dataset.years is not None and fits[-1].selection.year == ALL_YEARS
    gap_group = next((fit.gap_group for fit in fits if isinstance(fit, Numbers) and fit.gap_group), None)
    others = _other_columns(analysis, ids, has_years, (gap_group, group))
    others = {name: role for name, role in others.items() if name not in names}

    # A category can be told from its columns of 1 and 0, so it cannot be said to stay behind.
    expanded = [name for name in analysis.spec.columns.expanded if columns.str.startswith(f"{name}: ").any()]
    return Contents(
        ids,
        dict(zip(columns, names, strict=True)),
        others,
        gap_group,
        years=dataset.years.loc[ids].nunique() if dataset.years is not None and has_years else 0,
        has_boundaries=analysis.sources.boundaries is not None and analysis.mapped is not None,
        columns_left=list(table.columns.difference([*columns, *others, *expanded], sort=False)),
        rows_left=len(table.ids) - len(ids),
    )
