"""Runs the preparation on a selection, and records everything that it did."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from pca_core.base.arrays import Bools, Floats, correlations, dense, first_unlike, spread_positions
from pca_core.base.i18n import Message, msg
from pca_core.base.notices import InputError, Notice, notice
from pca_core.codebook import column_values
from pca_core.codebook.dataset import DIVISION
from pca_core.codebook.selection import ALL_YEARS, Selection, require_rows
from pca_core.prepare.numbers.outliers import far_rows, robust_core
from pca_core.prepare.numbers.recipe import Recipe, Rows, Steps
from pca_core.prepare.scaling import unit_mean
from pca_core.prepare.texts.words import Words
from pca_core.spec import Gaps, PrepareSpec

_MOST_CELLS_LISTED = 1000
_ALIKE = 0.9


@dataclass(frozen=True)
class Prepared:
    selection: Selection
    ids: pd.Index
    indicators: pd.Index
    rows: Rows  # as they came, gaps and all
    values: Floats  # filled, logged and capped, but not yet scaled
    active: Bools  # the rows that shape the fit
    steps: Steps
    recipe: Recipe
    gap_group: str | None
    held_out: Bools
    notices: tuple[Notice, ...]
    words: Words | None = None  # where the rows are texts. `values` are then these, sparse, or a model's vectors

    @property
    def is_text(self) -> bool:
        return self.words is not None

    @cached_property
    def labels(self) -> pd.Series:
        return self.selection.labels.loc[self.ids]

    @cached_property
    def columns(self) -> pd.Index:
        """The table's column behind each indicator."""
        if self.is_text:
            return self.selection.columns
        return self.selection.columns[self.selection.values.columns.get_indexer(self.indicators)]

    @cached_property
    def original(self) -> pd.DataFrame:
        """The indicators in their own units, with gaps filled."""
        is_only_filled = not len(self.steps.logged) and not self.steps.cap
        values = self.values if is_only_filled else self.recipe.fill(self.rows)
        return pd.DataFrame(values, self.ids, self.indicators, copy=False)

    @cached_property
    def was_filled(self) -> pd.DataFrame:
        return pd.DataFrame(np.isnan(self.rows.values), self.ids, self.indicators, copy=False)

    @property
    def was_capped(self) -> Bools:
        """Rows x indicators."""
        if self.recipe.caps is None:
            return np.broadcast_to(False, self.values.shape)
        return self.recipe.logs.apply(self.original.to_numpy()) != self.values

    @property
    def fit_values(self) -> Floats:
        return self.values if self.active.all() else self.values[self.active]

    @cached_property
    def weights(self) -> Floats | None:
        """Those of the rows in the fit, with a mean of 1."""
        return None if self.rows.weights is None else unit_mean(self.rows.weights[self.active])

    @cached_property
    def row_weights(self) -> Floats:
        """A weight for every row: 0 outside the fit, and 1 in it where there are no weights."""
        weights = self.active.astype(float)
        weights[self.active] = 1 if self.weights is None else self.weights
        return weights

    @cached_property
    def outliers(self) -> pd.Series:
        return pd.Series(self.held_out if self.is_text else far_rows(self.values) | self.held_out, self.ids)

    def find(self, name: str) -> int | None:
        """The id of the row with this name or, failing that, of the first whose name contains it."""
        if not name.strip():
            return None
        found = self.ids[self.labels == name.strip()]
        found = found if len(found) else self.ids[self.labels.str.contains(name.strip(), case=False, regex=False)]
        return int(found[0]) if len(found) else None

    def distinct(self, names: pd.Index, most: int) -> list[str]:
        """The first `most` of these indicators, passing over any that says much the same as an earlier one."""
        if len(names) < 2:
            return list(names)
        at = self.indicators.get_indexer(names[: 10 * most])
        values = self.values[np.ix_(spread_positions(len(self.ids), 2000), at)]
        return list(names[first_unlike(np.abs(correlations(values, values)) >= _ALIKE, most)])

    def scaled(self, rows: np.ndarray | slice | int = slice(None)) -> Floats:
        return self.recipe.scaling.apply(dense(self.values[rows]))


def _gap_plan(selection: Selection, spec: PrepareSpec) -> tuple[Gaps, str | None]:
    """Only divisions fill gaps unasked: filling by the group being coloured would invent separation."""
    dataset = selection.dataset
    if spec.gaps not in ("auto", "group_median"):
        return spec.gaps, None
    has_divisions = dataset.placing is not None and DIVISION in dataset.groups.columns
    choices = [DIVISION] if has_divisions else []
    if spec.gaps == "group_median":
        choices = [name for name in (spec.gap_group or "", *choices, *dataset.groups) if name in dataset.groups]
    return ("group_median", choices[0]) if choices else ("median", None)


def gap_groups(selection: Selection, group: str | None) -> np.ndarray | None:
    """The key under which each row's gaps are filled: its group, within its year where years are pooled."""
    dataset = selection.dataset
    keys = None if group is None or group not in dataset.groups else dataset.groups[group].loc[selection.ids]
    if selection.year == ALL_YEARS and dataset.years is not None:
        years = dataset.years.loc[selection.ids]
        keys = years if keys is None else keys + " " + years
    return None if keys is None else keys.to_numpy(dtype=object)


def _fill_method(fill: Gaps | None, group: str | None) -> Message:
    if fill == "iterative":
        return msg("values predicted by iterative PCA")
    if group is not None:
        return msg("the median within each {group}", group=group)
    return msg("the mean") if fill == "mean" else msg("the median")


def _cell_list(which: Bools, values: Floats, labels: pd.Series, indicators: pd.Index) -> list[Message]:
    return [
        msg("{row}, {column} ({value})", row=labels.iloc[row], column=indicators[column], value=values[row, column])
        for row, column in np.argwhere(which)[:_MOST_CELLS_LISTED]
    ]


def describe_steps(prepared: Prepared) -> list[Notice]:
    """What the recipe did to which cells. Kept apart from `prepare`, since only a reader needs it."""
    recipe, indicators, notices = prepared.recipe, prepared.indicators, list(prepared.notices)
    if prepared.is_text:
        return notices
    if prepared.steps.fill is not None:
        gaps = prepared.was_filled.to_numpy()
        notices.append(
            notice(
                "filled",
                "Gaps ({count}) were filled with {method}: {cells}.",
                count=gaps.sum(),
                method=_fill_method(prepared.steps.fill, prepared.gap_group),
                cells=_cell_list(gaps, prepared.original.to_numpy(), prepared.labels, indicators),
            )
        )
    if plain := list(indicators[recipe.logs.columns[recipe.logs.knees == 0]]):
        notices.append(notice("logged", "Natural logs were taken of {columns}.", columns=plain))
    if signed := list(indicators[recipe.logs.columns[recipe.logs.knees > 0]]):
        notices.append(
            notice(
                "logged_signed", "A log that allows zeros and negatives (asinh) was taken of {columns}.", columns=signed
            )
        )
    if recipe.caps is not None and (capped := prepared.was_capped).any():
        cells = _cell_list(capped, recipe.logs.undo(prepared.values), prepared.labels, indicators)
        notices.append(
            notice("capped", "Extreme values ({count}) were capped: {cells}.", count=capped.sum(), cells=cells)
        )
    if prepared.steps.standardize:
        notices.append(notice("standardized", "Each indicator was standardised to mean 0 and standard deviation 1."))
    else:
        notices.append(
            notice("centred", "Each indicator was centred only, so those with large numbers count for more.")
        )
    return notices


def _without_constants(rows: Rows, indicators: pd.Index, active: Bools, notices: list[Notice]) -> tuple[Rows, pd.Index]:
    constant = column_values.constant(rows[active].values)
    if not constant.any():
        return rows, indicators
    if (~constant).sum() < 2:
        raise InputError("no_variation", "Fewer than two indicators vary among the rows that are analysed.")
    notices.append(
        notice(
            "left_out_constant",
            "Left out ({reason}): {columns}.",
            reason=msg("the same in every analysed row"),
            columns=list(indicators[constant]),
        )
    )
    return Rows(rows.values[:, ~constant], rows.weights, rows.groups), indicators[~constant]


def prepare(selection: Selection, spec: PrepareSpec) -> Prepared:
    fill, group = _gap_plan(selection, spec) if selection.has_gaps else (None, None)
    groups = gap_groups(selection, group) if fill in ("median", "mean", "group_median") else None
    rows = Rows(selection.values.to_numpy(), selection.weights, groups)
    ids, indicators, active = selection.ids, selection.values.columns, ~selection.passive
    notices: list[Notice] = []
    if fill == "drop":
        complete = np.isnan(rows.values).sum(axis=1) == 0
        dropped = selection.labels[~complete].tolist()
        notices.append(
            notice("rows_with_gaps", "Rows left out ({reason}): {rows}.", reason=msg("they have gaps"), rows=dropped)
        )
        rows, ids, active, fill = rows[complete], ids[complete], active[complete], None

    def fit(rows: Rows, indicators: pd.Index, active: Bools) -> tuple[Rows, pd.Index, Steps, Recipe, Floats]:
        require_rows(int(active.sum()))
        rows, indicators = _without_constants(rows, indicators, active, notices)
        logged = np.flatnonzero(indicators.isin(spec.logs)) if spec.logs else np.zeros(0, dtype=np.intp)
        steps = Steps(fill, logged, spec.outliers == "cap", spec.standardize)
        with np.errstate(over="ignore", invalid="ignore"):
            recipe, values = Recipe.fit(rows[active], steps)
            if not np.isfinite(recipe.scaling.scale + recipe.scaling.centre**2).all():
                raise InputError(
                    "too_large", "Some values are too large to compute with. Divide them by a power of ten."
                )
        return rows, indicators, steps, recipe, values if active.all() else recipe.transform(rows)

    rows, indicators, steps, recipe, values = fit(rows, indicators, active)
    held_out = np.zeros(len(ids), dtype=bool)
    if spec.robust:
        held_out[active] = ~robust_core(values[active])
    elif spec.outliers == "hold_out":
        held_out[active] = far_rows(values[active])
    if held_out.any():
        active = active & ~held_out
        rows, indicators, steps, recipe, values = fit(rows, indicators, active)
        names = selection.labels.loc[ids[held_out]].tolist()
        notices.append(
            notice("held_out", "Outliers were held out of the fit and projected afterwards: {rows}.", rows=names)
        )
    return Prepared(selection, ids, indicators, rows, values, active, steps, recipe, group, held_out, tuple(notices))
