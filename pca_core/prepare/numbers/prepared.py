"""A table of measurements as `Prepared`, and the steps that make it one."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self

import numpy as np
import pandas as pd

from pca_core.base.arrays import Bools, Floats, correlations, effective_rows, first_unlike, spread_positions
from pca_core.base.i18n import Message, Translator, msg, plural
from pca_core.base.notices import InputError, Notice, notice
from pca_core.base.plain import to_plain, typed
from pca_core.codebook import column_values
from pca_core.codebook.dataset import DIVISION
from pca_core.codebook.selection import ALL_YEARS, Selection, require_rows
from pca_core.prepare.numbers import noise
from pca_core.prepare.numbers.filling import TypicalValues
from pca_core.prepare.numbers.notices import step_notices
from pca_core.prepare.numbers.outliers import far_rows, robust_core
from pca_core.prepare.numbers.recipe import Recipe, Rows, Steps
from pca_core.prepare.prepared import Feature, Members, Plain, Prepared, Profiles, Read
from pca_core.prepare.scaling import Scaling
from pca_core.prepare.texts.models import Embedder
from pca_core.prepare.wording import Wording
from pca_core.spec import DIRECTION_SIGNS, Direction, Gaps, PrepareSpec

_ALIKE = 0.9  # two indicators that correlate this strongly say one thing, so a sentence names only one
_ROWS_COMPARED = 2000  # enough to tell that
_CANDIDATES_EACH = 10  # looked at for each indicator that is named, since many may be alike
READ_FROM = 0.3  # a smaller loading is not interpreted, by convention
_NEAR_STRONGEST = 0.55  # of the strongest loading: a weaker one would mislead beside it
_MOST_NAMED, _MOST_TRAITS = 3, 4  # for each end of a component, and for a cluster
_FILLED_BY_GROUP = ("median", "mean", "group_median")
_NOTABLE = 0.3  # standard deviations from the average, at which a cluster is called high or low


@dataclass(frozen=True)
class _Profiles(Profiles):
    """Means are in original units, and deviations in standard deviations of the prepared values."""

    prepared: Numbers
    _traits: dict[int, pd.Series] = field(default_factory=dict)

    def distinctive(self, group: int, most: int) -> pd.Series:
        if group not in self._traits:
            own = self.deviations.loc[group].sort_index()
            order = own.abs().round(9).nlargest(_CANDIDATES_EACH * _MOST_TRAITS).index
            self._traits[group] = own[self.prepared.distinct(order, _MOST_TRAITS)]
        return self._traits[group].head(most)

    def description(self, group: int, t: Translator) -> str:
        traits = self.distinctive(group, 2)
        traits = traits[traits.abs() >= _NOTABLE].sort_values(ascending=False)
        high, low = list(traits.index[traits > 0]), list(traits.index[traits < 0])
        if high and low:
            return t("High {high:short}, low {low:short}", high=high, low=low)
        if high or low:
            return t("High {high:short}", high=high) if high else t("Low {low:short}", low=low)
        return t("Close to the average")


@dataclass(frozen=True)
class _Saved:
    ids: list[int]
    indicators: list[str]
    held_out: list[int]
    gap_group: str | None
    steps: Steps
    recipe: Recipe


@dataclass(frozen=True)
class Numbers(Prepared):
    """`values` are filled, logged and capped."""

    kind, features, wording = "numbers", ~Feature(0), Wording()

    rows: Rows  # as they came, gaps and all
    steps: Steps
    recipe: Recipe
    gap_group: str | None
    held_out: Bools

    @property
    def is_standardized(self) -> bool:
        return self.steps.standardize

    @property
    def has_filled_gaps(self) -> bool:
        return self.steps.fill is not None

    @cached_property
    def columns(self) -> pd.Index:
        return self.selection.columns[self.selection.values.columns.get_indexer(self.indicators)]

    @cached_property
    def original(self) -> pd.DataFrame:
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

    @cached_property
    def outliers(self) -> pd.Series:
        return pd.Series(far_rows(self.values) | self.held_out, self.ids)

    def distinct(self, names: pd.Index, most: int) -> list[str]:
        """The first `most` of these indicators, passing over any that says much the same as an earlier one."""
        if len(names) < 2:
            return list(names)
        at = self.indicators.get_indexer(names[: _CANDIDATES_EACH * most])
        values = self.values[np.ix_(spread_positions(len(self.ids), _ROWS_COMPARED), at)]
        return list(names[first_unlike(np.abs(correlations(values, values)) >= _ALIKE, most)])

    def refilling(self, mean: bool) -> Recipe:
        """The recipe, with gaps filled by the overall mean or median of the rows of the fit."""
        return replace(self.recipe, filler=TypicalValues.fit(self.rows[self.active].values, self.weights, None, mean))

    def to_original_units(self, scaled: Floats) -> Floats:
        return self.recipe.logs.undo(self.scaling.undo(scaled))

    def summary(self) -> Message:
        scaled = (
            msg("{count} indicators are put on one scale", count=len(self.indicators))
            if self.is_standardized
            else msg("{count} indicators keep their own scales", count=len(self.indicators))
        )
        if not self.has_filled_gaps or not (gaps := int(self.was_filled.to_numpy().sum())):
            return msg("{scaled}, with no gaps to fill.", scaled=scaled)
        return plural("{scaled}, with {count} gap filled.", "{scaled}, with {count} gaps filled.", gaps, scaled=scaled)

    def describe_steps(self) -> list[Notice]:
        return [*self.notices, *step_notices(self)]

    def noise_eigenvalues(self) -> Floats:
        rows = effective_rows(self.weights, int(self.active.sum()))
        if self.is_standardized:
            return noise.of_correlations(rows, len(self.indicators))
        return noise.of_shuffled(self, max(rows, 2))

    def direction_signs(self, directions: dict[str, Direction]) -> Floats:
        if not directions:
            return super().direction_signs(directions)
        return np.array([DIRECTION_SIGNS[directions.get(name, "neither")] for name in self.columns], dtype=float)

    def leading_terms(self, readable: pd.Series, correlations: pd.Series) -> tuple[list[str], list[str]]:
        values = readable.to_numpy()
        strongest = np.argsort(-np.abs(values).round(9), kind="stable")[: _CANDIDATES_EACH * _MOST_NAMED]
        is_read = np.abs(values) >= _NEAR_STRONGEST * np.abs(values).max()
        is_read &= np.abs(correlations.to_numpy()) >= READ_FROM
        named = strongest[is_read[strongest]] if is_read[strongest].any() else strongest[:2]
        rising, falling = (readable.index[named[sign * values[named] > 0]] for sign in (1, -1))
        return self.distinct(rising, _MOST_NAMED), self.distinct(falling, _MOST_NAMED)

    def profiles(self, shares: Floats) -> Profiles:
        groups, original, weights = np.arange(1, len(shares) + 1), self.original.to_numpy(), self.row_weights
        scaling = self.scaling if self.is_standardized else Scaling.fit(self.fit_values, self.weights, standardize=True)
        return _Profiles(
            pd.DataFrame(shares @ original, groups, self.indicators),
            pd.Series(weights @ original / weights.sum(), self.indicators),
            pd.DataFrame(scaling.apply(shares @ self.values), groups, self.indicators),
            self,
        )

    def saved(self) -> tuple[Plain, Members]:
        ids, held_out = self.ids.tolist(), self.ids[self.held_out].tolist()
        return to_plain(_Saved(ids, self.indicators.tolist(), held_out, self.gap_group, self.steps, self.recipe)), {}

    @classmethod
    def restored(
        cls, saved: Plain, read: Read, selection: Selection, notices: tuple[Notice, ...], embedder: Embedder | None
    ) -> Self:
        own: _Saved = typed(_Saved, saved)
        kept, indicators = selection.ids.isin(own.ids), pd.Index(own.indicators, dtype="str")
        groups = gap_groups(selection, own.gap_group) if own.steps.fill in _FILLED_BY_GROUP else None
        rows, ids = Rows(selection.values[indicators].to_numpy(), selection.weights, groups)[kept], selection.ids[kept]
        held_out, values = ids.isin(own.held_out), own.recipe.transform(rows)
        shared = (selection, ids, indicators, values, ~selection.passive[kept] & ~held_out, rows.weights)
        return cls(*shared, own.recipe.scaling, notices, rows, own.steps, own.recipe, own.gap_group, held_out)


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


def _without_constants(rows: Rows, indicators: pd.Index, active: Bools, notices: list[Notice]) -> tuple[Rows, pd.Index]:
    constant = column_values.constant(rows[active].values)
    if not constant.any():
        return rows, indicators
    if (~constant).sum() < 2:
        raise InputError("no_variation", "Fewer than two indicators vary among the rows that are analysed.")
    reason, names = msg("the same in every analysed row"), list(indicators[constant])
    notices.append(notice("left_out_constant", "Left out ({reason}): {columns}.", reason=reason, columns=names))
    return replace(rows, values=rows.values[:, ~constant]), indicators[~constant]


def _fitted_recipe(rows: Rows, active: Bools, steps: Steps) -> tuple[Recipe, Floats]:
    """The recipe of the `active` rows, and all rows as it leaves them before scaling."""
    with np.errstate(over="ignore", invalid="ignore"):
        recipe, values = Recipe.fit(rows[active], steps)
        if not np.isfinite(recipe.scaling.scale + recipe.scaling.centre**2).all():
            raise InputError("too_large", "Some values are too large to compute with. Divide them by a power of ten.")
    return recipe, values if active.all() else recipe.transform(rows)


def _to_hold_out(prepared: Numbers, spec: PrepareSpec) -> Bools:
    held_out = np.zeros(len(prepared.ids), dtype=bool)
    if spec.robust:
        held_out[prepared.active] = ~robust_core(prepared.fit_values)
    elif spec.outliers == "hold_out":
        held_out[prepared.active] = far_rows(prepared.fit_values)
    return held_out


def prepare_numbers(selection: Selection, spec: PrepareSpec) -> Numbers:
    """Fills, logs, caps and scales the selection; where outliers are held out, it is then fitted again without them."""
    fill, group = _gap_plan(selection, spec) if selection.has_gaps else (None, None)
    groups = gap_groups(selection, group) if fill in _FILLED_BY_GROUP else None
    rows = Rows(selection.values.to_numpy(), selection.weights, groups)
    ids, passive, notices = selection.ids, selection.passive, []
    if fill == "drop":
        complete, reason = np.isnan(rows.values).sum(axis=1) == 0, msg("they have gaps")
        dropped = selection.labels[~complete].tolist()
        notices.append(notice("rows_with_gaps", "Rows left out ({reason}): {rows}.", reason=reason, rows=dropped))
        rows, ids, passive, fill = rows[complete], ids[complete], passive[complete], None

    def fitted(rows: Rows, indicators: pd.Index, held_out: Bools) -> Numbers:
        active = ~passive & ~held_out
        require_rows(int(active.sum()))
        rows, indicators = _without_constants(rows, indicators, active, notices)
        logged = np.flatnonzero(indicators.isin(spec.logs)) if spec.logs else np.zeros(0, dtype=np.intp)
        steps = Steps(fill, logged, spec.outliers == "cap", spec.standardize)
        recipe, values = _fitted_recipe(rows, active, steps)
        shared = (selection, ids, indicators, values, active, rows.weights)
        return Numbers(*shared, recipe.scaling, tuple(notices), rows, steps, recipe, group, held_out)

    first = fitted(rows, selection.values.columns, np.zeros(len(ids), dtype=bool))
    if not (held_out := _to_hold_out(first, spec)).any():
        return first
    second, names = fitted(first.rows, first.indicators, held_out), first.labels[held_out].tolist()
    said = notice("held_out", "Outliers were held out of the fit and projected afterwards: {rows}.", rows=names)
    return replace(second, notices=(*second.notices, said))
