"""The rows and indicators that are analysed."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from pca_core.base.arrays import Bools, Floats
from pca_core.base.i18n import Message, msg
from pca_core.base.notices import InputError, Notice, notice
from pca_core.codebook.dataset import Dataset
from pca_core.codebook.reasons import Reason
from pca_core.places.world import is_world_aggregate, names_countries
from pca_core.reading.totals import FAIR_SHARE, FEW_CATEGORIES, says_total
from pca_core.spec import RowFilter, RowSpec

ALL_YEARS = "all"
PER = 1000
_RATE_SUFFIX = " (per 1,000)"
_WELL_FILLED = 0.8  # of the fullest year's cells; the latest year is often only partly reported
_MOSTLY, _NEARLY_ALL = 0.5, 1 - 1e-12
_WHOLE_GROUP = ("both sexes", "both", "all ages")


@dataclass(frozen=True)
class Selection:
    """What is analysed, before it is prepared."""

    dataset: Dataset
    values: pd.DataFrame  # rows x indicators, with counts as rates, and gaps as NaN
    columns: pd.Index  # the table's column behind each indicator
    has_gaps: bool
    passive: Bools  # rows that are projected but do not shape the fit
    weights: Floats | None
    year: str | None
    notices: tuple[Notice, ...]

    @property
    def ids(self) -> pd.Index:
        """The table's ids of the rows that are analysed."""
        return self.values.index

    @cached_property
    def labels(self) -> pd.Series:
        """By row id, its name, with its year where all years are analysed together."""
        labels = self.dataset.labels.loc[self.ids]
        if self.year == ALL_YEARS and self.dataset.years is not None:
            return labels + " " + self.dataset.years.loc[self.ids].fillna("")
        return labels

    @cached_property
    def texts(self) -> pd.Series | None:
        """By row id, where texts are what is analysed."""
        return None if self.dataset.texts is None else self.dataset.texts.loc[self.ids]

    @cached_property
    def supplementary(self) -> pd.DataFrame:
        """Rows x the columns that are shown beside the fit without shaping it."""
        return self.dataset.table.numbers.loc[self.ids, self.dataset.roles.having("supplementary")]


def rate_name(column: str) -> str:
    """What a column of counts is called once it is a rate."""
    return column + _RATE_SUFFIX


def indicator_names(columns: pd.Index, counts: pd.Index, denominator: str | None) -> pd.Index:
    """The given columns' names, with `counts` named as the rates that they become."""
    if denominator is None or not len(counts):
        return columns
    return columns.where(~columns.isin(counts), columns + _RATE_SUFFIX)


def _columns_of(numbers: pd.DataFrame, columns: pd.Index) -> pd.DataFrame:
    """Without a copy where they stand side by side, as they do after a column or two of ids."""
    first = numbers.columns.get_loc(columns[0]) if len(columns) else 0
    run = numbers.iloc[:, first : first + len(columns)]
    return run if run.columns.equals(columns) else numbers[columns]


def indicator_values(
    numbers: pd.DataFrame, columns: pd.Index, counts: pd.Index, denominator: str | None
) -> pd.DataFrame:
    """The given columns, with `counts` per 1,000 of the denominator."""
    values = _columns_of(numbers, columns)
    if denominator is None or not len(counts):
        return values
    sizes = numbers[denominator].to_numpy()
    rates = values.to_numpy(copy=True)
    rates[:, columns.isin(counts)] *= (PER / np.where(sizes > 0, sizes, np.nan))[:, None]
    return pd.DataFrame(rates, values.index, indicator_names(columns, counts, denominator), copy=False)


def _passes(dataset: Dataset, rule: RowFilter) -> Bools:
    """A rule for a column that the table no longer has keeps every row."""
    in_groups = rule.column in dataset.groups.columns
    if not in_groups and rule.column not in dataset.table.columns:
        return np.ones(len(dataset.table.ids), dtype=bool)
    if rule.levels:
        column = dataset.groups[rule.column] if in_groups else dataset.table.as_text(rule.column)
        return column.isin(rule.levels).to_numpy()
    low, high = -np.inf if rule.low is None else rule.low, np.inf if rule.high is None else rule.high
    return dataset.table.numbers[rule.column].between(low, high).to_numpy()


def _describe_filter(rule: RowFilter) -> Message:
    if rule.levels:
        return msg("{column} is one of {levels}", column=rule.column, levels=list(rule.levels))
    if rule.low is not None and rule.high is not None:
        return msg("{column} is from {low} to {high}", column=rule.column, low=rule.low, high=rule.high)
    if rule.low is not None:
        return msg("{column} is at least {low}", column=rule.column, low=rule.low)
    if rule.high is not None:
        return msg("{column} is at most {high}", column=rule.column, high=rule.high)
    return msg("{column} has a value", column=rule.column)


def _aggregates(dataset: Dataset) -> Bools:
    """Regions, income groups and national rows that a table lists among its countries or provinces."""
    if dataset.label_column not in dataset.table.texts.columns or dataset.texts is not None:
        return np.zeros(len(dataset.table.ids), dtype=bool)
    distinct = list(dataset.labels.unique()[:5000])
    found = [label for label in distinct if is_world_aggregate(label)]
    if "Melanesia" in found:
        found.append("Micronesia")  # a country elsewhere, but beside Melanesia a region
    if len(found) > len(distinct) / 2 or not (found and names_countries(distinct)):
        found = []
    return dataset.labels.isin(found + [label for label in distinct if says_total(label)]).to_numpy()


def _whole_group_filters(dataset: Dataset, chosen: tuple[RowFilter, ...]) -> list[RowFilter]:
    """Where rows come as total, urban and rural, the totals stand for their parts."""
    return [
        RowFilter(name, (level,))
        for name, column in dataset.groups.items()
        if name not in [rule.column for rule in chosen] and column.nunique() < FEW_CATEGORIES
        for level in column.dropna().unique()
        if (says_total(level) or level.casefold() in _WHOLE_GROUP)
        and (column == level).mean() >= FAIR_SHARE / column.nunique()
    ]


def _all_filters(dataset: Dataset, spec: RowSpec) -> list[RowFilter]:
    return [*spec.filters, *([] if spec.keep_aggregates else _whole_group_filters(dataset, spec.filters))]


def rows_of_every_place(selection: Selection, spec: RowSpec, places: pd.Series) -> pd.Index:
    """The ids that would be analysed if no place were filtered or left out. `places` gives each row's, by id.

    The year still holds, and so does a filter that chooses among the rows of one place, such as its urban part.
    """
    dataset, kept = selection.dataset, places.notna().to_numpy()
    if dataset.years is not None and selection.year not in (None, ALL_YEARS):
        kept = kept & (dataset.years == selection.year).to_numpy()
    masks = [_passes(dataset, rule) for rule in _all_filters(dataset, spec)]
    within_places = [mask for mask in masks if places[kept & mask].isin(places[kept & ~mask].unique()).any()]
    return dataset.table.ids[np.logical_and.reduce([kept, *within_places])]


class _Rows:
    """The rows still in, and why the others are out."""

    def __init__(self, dataset: Dataset) -> None:
        self.dataset = dataset
        self.kept = np.ones(len(dataset.table.ids), dtype=bool)
        self.notices: list[Notice] = []

    def drop(self, which: Bools, code: str, reason: Message) -> None:
        if (dropped := which & self.kept).any():
            self.kept &= ~dropped
            labels = self.dataset.labels[dropped].unique().tolist()
            self.notices.append(notice(code, "Rows left out ({reason}): {rows}.", reason=reason, rows=labels))

    def filter(self, rule: RowFilter) -> None:
        if (self.kept & ~(passes := _passes(self.dataset, rule))).any():
            self.kept &= passes
            self.notices.append(notice("filtered", "Only rows where {rule} are analysed.", rule=_describe_filter(rule)))

    def apply(self, spec: RowSpec) -> None:
        """Leaves out what the user asked to, and the rows that sum up others or have no text to analyse."""
        if spec.left_out:
            self.drop(self.dataset.table.ids.isin(spec.left_out), "rows_left_out", msg("your choice"))
        if not spec.keep_aggregates:
            self.drop(_aggregates(self.dataset), "aggregates", msg("they sum up other rows"))
        for rule in _all_filters(self.dataset, spec):
            self.filter(rule)
        if self.dataset.texts is not None:
            self.drop(self.dataset.texts.isna().to_numpy(), "empty_rows", msg("they have no text"))

    def choose_year(self, wanted: str | None, values: pd.DataFrame) -> str | None:
        years = self.dataset.years
        if years is None or years[self.kept].nunique() < 2:
            return None
        if wanted == ALL_YEARS:
            self.notices.append(notice("all_years", "The rows of all years are analysed together."))
            return wanted
        filled = values.count(axis="columns")[self.kept].groupby(years[self.kept]).sum()
        year = wanted if wanted in filled.index else filled.index[filled >= _WELL_FILLED * filled.max()][-1]
        self.kept &= (years == year).to_numpy()
        self.notices.append(
            notice("year", "The table has {count} years; {year} is analysed.", count=len(filled), year=year)
        )
        return year


def _require_indicators(dataset: Dataset, columns: pd.Index) -> None:
    if len(columns) >= 2 or dataset.texts is not None:
        return
    if not dataset.table.numbers.shape[1]:
        raise InputError(
            "no_numbers",
            "The table has only text, and no sentences in it. PCA needs at least two columns of numbers, or ten "
            "sentences or more in one column.",
        )
    others = dataset.table.numbers.columns.difference(columns, sort=False)
    if not len(others):
        raise InputError(
            "one_indicator", "Only one column, “{column}”, holds numbers. PCA needs at least two.", column=columns[0]
        )
    reasons = {Reason.NUMBERS: msg("mostly empty"), Reason.AS_RATE: msg("mostly empty")}
    raise InputError(
        "too_few_indicators",
        "PCA needs at least two indicators, and this table has {count}. Its other number columns are {columns}.",
        count=len(columns),
        columns=[
            msg("{column} ({reason})", column=name, reason=reasons.get(reason, reason.message))
            for name, reason in dataset.roles.reason[others[:50]].items()
        ],
    )


def require_rows(count: int) -> None:
    """Raises `InputError` for fewer rows than PCA needs."""
    if count < 3:
        raise InputError("too_few_rows", "PCA needs at least three rows of data, and there are {count}.", count=count)


def row_weights(dataset: Dataset, ids: pd.Index) -> Floats | None:
    """The weights of these rows, with 0 for a gap; None where rows are not weighted."""
    if dataset.weight is None:
        return None
    weights = dataset.table.numbers.loc[ids, dataset.weight].to_numpy()
    if (weights < 0).any():
        raise InputError(
            "negative_weight", "Weights cannot be negative, but “{column}” has some.", column=dataset.weight
        )
    return np.nan_to_num(weights, posinf=0)


def select(dataset: Dataset, spec: RowSpec) -> Selection:
    """The indicators of the rows that `spec` keeps, in one year, without rows or columns that are mostly empty."""
    table, rows = dataset.table, _Rows(dataset)
    if table.numbers.shape[1]:
        require_rows(len(table.ids))
    columns, counts = dataset.roles.having("indicator"), dataset.roles.because(Reason.AS_RATE)
    _require_indicators(dataset, columns)
    values = indicator_values(table.numbers, columns, counts, dataset.denominator)
    if len(counts):
        rates = notice(
            "rates",
            "Counts that follow size were turned into rates per 1,000 of “{size}”: {columns}.",
            size=dataset.denominator,
            columns=list(counts),
        )
        rows.notices.append(rates)
    rows.apply(spec)
    year = rows.choose_year(spec.year, values if dataset.texts is None else dataset.texts.to_frame())
    require_rows(int(rows.kept.sum()))

    # One pass finds gaps and infinities alike.
    with np.errstate(invalid="ignore", over="ignore"):
        has_gaps = not np.isfinite(np.ones(len(values)) @ values.to_numpy()).all()
    if has_gaps:
        values, columns = _without_empty(values, columns, rows, _NEARLY_ALL if spec.keep_sparse else _MOSTLY)
        _require_indicators(dataset, columns)
        require_rows(int(rows.kept.sum()))
    if not rows.kept.all():
        values = values[rows.kept]
    has_gaps = has_gaps and bool(np.isnan(values.to_numpy()).any())

    weights = row_weights(dataset, values.index)
    passive = values.index.isin(spec.supplementary) if spec.supplementary else np.zeros(len(values), dtype=bool)
    if weights is not None:
        passive |= weights == 0
        rows.notices.append(notice("weighted", "Rows are weighted by “{column}”.", column=dataset.weight))
    if passive.any():
        names = dataset.labels.loc[values.index[passive]].tolist()
        rows.notices.append(notice("supplementary_rows", "Projected without shaping the fit: {rows}.", rows=names))
    return Selection(dataset, values, columns, has_gaps, passive, weights, year, tuple(rows.notices))


def _without_empty(values: pd.DataFrame, columns: pd.Index, rows: _Rows, most: float) -> tuple[pd.DataFrame, pd.Index]:
    """Without the columns, and then the rows, in which more than the share `most` are gaps."""
    if (infinite := np.isinf(values.to_numpy())).any():
        names = list(values.columns[infinite.any(axis=0)])
        rows.notices.append(notice("infinite", "Infinite values were read as gaps in {columns}.", columns=names))
        values = values.mask(infinite)
    gaps = np.isnan(values.to_numpy())
    # Rows with nothing in them must not make their columns look empty.
    sparse = gaps[rows.kept & ~gaps.all(axis=1)].mean(axis=0) > most if not gaps[rows.kept].all() else gaps.any(axis=0)
    if sparse.any():
        reason, names = msg("mostly empty"), list(values.columns[sparse])
        rows.notices.append(notice("empty_columns", "Left out ({reason}): {columns}.", reason=reason, columns=names))
        values, columns, gaps = values.loc[:, ~sparse], columns[~sparse], gaps[:, ~sparse]
    rows.drop(gaps.sum(axis=1) > most * gaps.shape[1], "empty_rows", msg("mostly empty"))
    return values, columns
