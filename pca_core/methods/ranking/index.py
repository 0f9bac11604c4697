"""A weighted sum of standardised indicators, each turned so that higher is better."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd
lazy from scipy.stats import rankdata

from pca_core.base.arrays import Bools, Floats, cosines
from pca_core.base.notices import InputError, Notice, notice, warning
from pca_core.methods.pca.components import signs
from pca_core.methods.pca.decomposition import leading
from pca_core.methods.pca.rotation import varimax
from pca_core.methods.ranking.themes import themes_of
from pca_core.prepare.numbers.prepared import Numbers
from pca_core.prepare.scaling import Scaling
from pca_core.spec import Direction, IndexMethod, IndexSpec

METHODS: tuple[IndexMethod, ...] = ("component", "handbook", "equal")
_CONTRAST = 1 / 3  # of the weight pulling the wrong way, past which "higher is better" no longer describes the index


@dataclass(frozen=True)
class Weighting:
    """One way of weighting these indicators."""

    method: IndexMethod
    component: int
    factors: int  # how many components the Handbook's method rotates
    indicators: pd.Index
    themes: np.ndarray | None
    like: Floats | None = None  # in a refit, the weights whose component is to be found again
    near: Floats | None = None  # in a refit, the Handbook's rotated loadings, whose maximum is to be found again

    def only(self, kept: Bools) -> Weighting:
        themes, like, near = (None if part is None else part[kept] for part in (self.themes, self.like, self.near))
        return replace(self, indicators=self.indicators[kept], themes=themes, like=like, near=near)

    def rotated(self, values: Floats, scaling: Scaling, row_weights: Floats | None) -> Floats:
        """Varimax loadings (indicators x factors). The OECD/JRC Handbook weights each row by its largest square."""
        variances, axes = leading(values, scaling, row_weights, min(self.factors, len(values) - 1, values.shape[1]))
        loadings = axes * np.sqrt(variances)
        # With an indicator left out there may be a component fewer, and then no maximum matches.
        near = self.near if self.near is not None and self.near.shape == loadings.shape else None
        return loadings @ varimax(loadings, near)

    def _axis(self, values: Floats, scaling: Scaling, row_weights: Floats | None) -> Floats:
        """The chosen component's or, in a refit, the one most `like` it, which may have slipped a place."""
        most = min(len(values) - 1, values.shape[1])
        if self.like is None:
            axis = leading(values, scaling, row_weights, min(self.component, most))[1][:, -1:]
            return axis[:, 0] * signs(axis, self.indicators)
        axes = leading(values, scaling, row_weights, min(self.component + 1, most))[1]
        agreement = np.nan_to_num(cosines(self.like[:, None], axes)[0])
        best = np.abs(agreement).argmax()
        return axes[:, best] * (-1 if agreement[best] < 0 else 1)

    def fit(self, values: Floats, row_weights: Floats | None) -> tuple[Scaling, Floats]:
        """The scaling of `values` (rows x indicators, higher as better), and weights whose sizes sum to 1."""
        scaling = Scaling.fit(values, row_weights, standardize=True)
        if self.method == "equal" or values.shape[1] == 1:
            theme = np.zeros(values.shape[1], dtype=int) if self.themes is None else pd.factorize(self.themes)[0]
            weights = 1 / np.bincount(theme)[theme]
        elif self.method == "handbook":
            weights = (self.rotated(values, scaling, row_weights) ** 2).max(axis=1)
        else:
            weights = self._axis(values, scaling, row_weights)
        return scaling, weights / np.abs(weights).sum().clip(1e-300)


def ranks_of(scores: Floats) -> np.ndarray:
    """1 for the highest; equal scores share the better rank."""
    return rankdata(-scores.round(10), method="min").astype(np.int32)


@dataclass(frozen=True)
class Index:
    """The scores and ranks of all rows, by row id, from weights fitted on the rows of the fit."""

    prepared: Numbers
    included: Bools  # among the prepared indicators
    signs: Floats  # of those included
    weighting: Weighting

    def oriented(self, values: Floats) -> Floats:
        """The included columns of `values` (rows x prepared indicators), turned so that higher is better."""
        chosen = values[:, self.included]
        chosen *= self.signs
        return chosen

    @cached_property
    def values(self) -> Floats:
        return self.oriented(self.prepared.values)

    def _fitted(self, weighting: Weighting, values: Floats) -> tuple[Scaling, Floats]:
        active = self.prepared.active
        return weighting.fit(values if active.all() else values[active], self.prepared.weights)

    def scores_by(self, weighting: Weighting, values: Floats) -> Floats:
        """A score for each row of the oriented `values`, with `weighting` fitted on them afresh."""
        scaling, weights = self._fitted(weighting, values)
        return scaling.project(values, weights[:, None])[:, 0]

    @cached_property
    def _fits(self) -> dict[IndexMethod, tuple[Scaling, Floats]]:
        return {method: self._fitted(replace(self.weighting, method=method), self.values) for method in METHODS}

    @property
    def scaling(self) -> Scaling:
        return self._fits[self.weighting.method][0]

    @cached_property
    def refitting(self) -> Weighting:
        """The weighting for other rows or values, which finds this index's component or rotation again in them."""
        weighting, near = self.weighting, None
        if weighting.method == "handbook":
            near = weighting.rotated(self.values[self.prepared.active], self.scaling, self.prepared.weights)
        return replace(weighting, like=self.weights.to_numpy(), near=near)

    @cached_property
    def all_weights(self) -> pd.DataFrame:
        """Indicators x methods. A negative weight pulls against the indicator's stated direction."""
        return pd.DataFrame({method: fit[1] for method, fit in self._fits.items()}, self.weighting.indicators)

    @cached_property
    def all_ranks(self) -> pd.DataFrame:
        scores = self.scaling.project(self.values, self.all_weights.to_numpy())
        return pd.DataFrame(dict(zip(METHODS, map(ranks_of, scores.T), strict=True)), self.prepared.ids)

    @property
    def weights(self) -> pd.Series:
        return self.all_weights[self.weighting.method]

    @property
    def ranks(self) -> pd.Series:
        return self.all_ranks[self.weighting.method]

    @cached_property
    def scores(self) -> pd.Series:
        """With mean 0 and standard deviation 1 over the rows of the fit."""
        sums = self.scaling.project(self.values, self.weights.to_numpy()[:, None])
        spread = Scaling.fit(sums[self.prepared.active], self.prepared.weights, standardize=True).scale
        return pd.Series(sums[:, 0] / spread.clip(1e-12), self.prepared.ids)

    @cached_property
    def worst_rows(self) -> dict[str, pd.Index]:
        """By indicator, the ids of the first few rows with its worst value. A filled value is nobody's record."""
        found, as_given = {}, self.prepared.rows.values
        for name, at, sign in zip(self.weighting.indicators, np.flatnonzero(self.included), self.signs, strict=True):
            column = as_given[:, at] * sign
            found[name] = self.prepared.ids[np.flatnonzero(column == np.nanmin(column))[:10]]
        return found

    def standing(self, row_id: int) -> pd.Series:
        """How far above the average one row is on each indicator, in standard deviations, with higher as better."""
        scaled = self.scaling.apply(self.values[self.prepared.ids.get_loc(row_id)])
        return pd.Series(scaled.round(9), self.weighting.indicators)  # or an average row would be a shade off it

    def lowest(self, count: int) -> pd.Index:
        """The ids of the last rows, from the very last; rows that tie with the cut are in."""
        ranks = self.ranks
        last = ranks[ranks >= np.sort(ranks)[-min(count, len(ranks))]]
        return last.index[np.lexsort([self.prepared.labels[last.index].to_numpy(dtype=str), -last.to_numpy()])]

    @property
    def against(self) -> list[str]:
        """The indicators on which doing better lowers the index."""
        return list(self.weights.index[self.weights < -1e-9])

    @property
    def is_contrast(self) -> bool:
        return bool(-self.weights.clip(upper=0).sum() > _CONTRAST)

    @property
    def notices(self) -> list[Notice]:
        """Which way each indicator counts, which are left out, and which pull against their direction."""
        return list(self._notices())

    def _notices(self) -> Iterator[Notice]:
        if higher := list(self.weighting.indicators[self.signs > 0]):
            yield notice("index_higher", "In the index, higher is better for {columns}.", columns=higher)
        if lower := list(self.weighting.indicators[self.signs < 0]):
            yield notice("index_lower", "In the index, lower is better for {columns}.", columns=lower)
        if left_out := list(self.prepared.indicators[~self.included]):
            yield notice(
                "index_left_out", "Not in the index, by choice or for want of a direction: {columns}.", columns=left_out
            )
        if self.against:
            yield warning(
                "index_against",
                "Doing better on {columns} lowers this index. Equal or Handbook weights never pull against a "
                "direction.",
                columns=self.against,
            )


def required(index: Index | None) -> Index:
    """The index, or an `InputError` that says what it needs."""
    if index is None:
        raise InputError(
            "no_directions",
            "A ranking needs at least two indicators with a direction. Say for each whether higher or lower is better.",
        )
    return index


def build_index(
    prepared: Numbers, spec: IndexSpec, directions: dict[str, Direction], kept: Callable[[], int]
) -> Index | None:
    """None until two of the wanted indicators have a direction. `kept` gives the number of components kept."""
    if sum(direction != "neither" for direction in directions.values()) < 2:
        return None
    all_signs, by_theme = prepared.direction_signs(directions), bool(spec.themes or spec.only_themes)
    themes = themes_of(prepared.columns, spec) if by_theme else {}
    included = (all_signs != 0) & [spec.takes(name, themes.get(name)) for name in prepared.columns]
    if included.sum() < 2:
        return None
    component = min(spec.component, int(included.sum()), int(prepared.active.sum()) - 1)
    own_themes = np.array(list(themes.values()))[included] if by_theme else None
    weighting = Weighting(spec.method, component, kept(), prepared.indicators[included], own_themes)
    return Index(prepared, included, all_signs[included], weighting)
