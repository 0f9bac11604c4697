"""What makes up each component, how well each row and indicator is represented, and what is left over."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
lazy from scipy.special import chdtri

from pca_core.base.arrays import Floats, correlations, is_sparse
from pca_core.methods.pca.components import Components
from pca_core.prepare.prepared import Prepared
from pca_core.prepare.scaling import Scaling

NORMAL_975 = 1.959964
_MAD_TO_SD = 1.4826  # for normal data


def _shares(squares: Floats, totals: Floats) -> Floats:
    return np.divide(squares, totals, out=np.zeros_like(squares), where=totals > 0)


@dataclass(frozen=True)
class Quality:
    """Measures of a fit. Frames are indicators x components or, where the name says so, rows x components."""

    prepared: Prepared
    components: Components

    @cached_property
    def indicator_spreads(self) -> Floats:
        """Standard deviations as the fit sees them: 1 where the indicators are standardised."""
        prepared = self.prepared
        if prepared.is_standardized:
            return np.ones(len(prepared.indicators))
        if is_sparse(values := prepared.values):
            squares = prepared.row_weights @ (values * values) - prepared.active.sum() * prepared.scaling.centre**2
            return np.sqrt(squares.clip(1e-24) / (prepared.active.sum() - 1))
        return Scaling.fit(prepared.fit_values, prepared.weights, standardize=True).scale

    @cached_property
    def readable_loadings(self) -> pd.DataFrame:
        """What the components are described by: terms x components."""
        return self.prepared.readable_loadings(self.components.loadings, self.components.scores)

    @cached_property
    def unit_loadings(self) -> pd.DataFrame:
        """Loadings on the scale of a correlation, whatever the scaling."""
        return self.components.loadings / self.indicator_spreads[:, None]

    @property
    def indicator_contributions(self) -> pd.DataFrame:
        """100 × loading² / Σ loading², so that each component's sum to 100."""
        squares = self.components.loadings.to_numpy() ** 2
        return pd.DataFrame(100 * _shares(squares, squares.sum(axis=0)), self.prepared.indicators, self.components.keys)

    @property
    def indicator_correlations(self) -> pd.DataFrame:
        """Of each indicator with each component's scores. After promax these are the structure, not the pattern."""
        return self.unit_loadings @ self.components.correlations

    @property
    def indicator_cos2(self) -> pd.DataFrame:
        return self.indicator_correlations**2

    @cached_property
    def communalities(self) -> pd.Series:
        """The share of each indicator's variance that the kept components hold."""
        held = (self.components.subspace.loadings**2).sum(axis=1) / self.indicator_spreads**2
        return pd.Series(held, self.prepared.indicators)

    @property
    def row_contributions(self) -> pd.DataFrame:
        """100 × weight × score² / their sum; a row outside the fit contributes nothing."""
        squares = self.components.scores.to_numpy() ** 2 * self.prepared.row_weights[:, None]
        return pd.DataFrame(100 * _shares(squares, squares.sum(axis=0)), self.prepared.ids, self.components.keys)

    @cached_property
    def squared_lengths(self) -> Floats:
        return self.prepared.scaling.squared_lengths(self.prepared.values)

    @property
    def row_cos2(self) -> pd.DataFrame:
        """score² / the row's squared distance from the centre."""
        along = self.components.scores.to_numpy() / np.linalg.norm(self.components.axes, axis=0)
        return pd.DataFrame(_shares(along**2, self.squared_lengths[:, None]), self.prepared.ids, self.components.keys)

    def score_parts(self, row_id: int, key: str) -> pd.Series:
        """What each indicator adds to one row's score; the parts sum to it."""
        return self.components.axes[key] * self.prepared.scaled(self.prepared.ids.get_loc(row_id))

    @cached_property
    def distances(self) -> pd.DataFrame:
        """By row: its `score` distance √Σ(score² / λ), and the length of the `residual` that the components leave."""
        subspace = self.components.subspace
        squares = subspace.scores**2
        residual = self.squared_lengths - squares.sum(axis=1)
        residual[residual < 1e-12 * self.squared_lengths] = 0
        within = _shares(squares, subspace.eigenvalues).sum(axis=1)
        return pd.DataFrame({"score": np.sqrt(within), "residual": np.sqrt(residual)}, self.prepared.ids)

    @cached_property
    def distance_limits(self) -> tuple[float, float]:
        """The 97.5% limits of Hubert, Rousseeuw and Vanden Branden (2005)."""
        roots = self.distances["residual"].to_numpy()[self.prepared.active] ** (2 / 3)
        middle = np.median(roots)
        spread = _MAD_TO_SD * np.median(np.abs(roots - middle))
        return float(np.sqrt(chdtri(len(self.components.keys), 0.025))), (middle + NORMAL_975 * spread) ** 1.5

    @cached_property
    def supplementary_loadings(self) -> pd.DataFrame:
        """Correlations with the scores, each over the rows of the fit that have a value."""
        prepared, scores = self.prepared, self.components.scores.to_numpy()
        found = {}
        for name, column in prepared.selection.supplementary.loc[prepared.ids].items():
            values = column.to_numpy()
            if (known := np.isfinite(values) & prepared.active).sum() > 2:
                found[name] = correlations(values[known, None], scores[known], prepared.row_weights[known])[0]
        return pd.DataFrame.from_dict(found, orient="index", columns=self.components.keys)

    def group_centres(self, groups: pd.Series) -> pd.DataFrame:
        """Each group's mean scores: a group placed among the rows without shaping the fit."""
        weights = pd.Series(self.prepared.row_weights, self.prepared.ids)
        sums = self.components.scores.mul(weights, axis="index").groupby(groups).sum()
        return sums.div(weights.groupby(groups).sum(), axis="index").dropna()

    def rebuilt(self) -> pd.DataFrame:
        """The table from the kept components alone, in its original units."""
        subspace = self.components.subspace
        values = self.prepared.to_original_units(subspace.scores @ subspace.axes.T)
        return pd.DataFrame(values, self.prepared.ids, self.prepared.indicators, copy=False)

    @cached_property
    def rebuilding_errors(self) -> pd.Series:
        """Root mean square, in each indicator's own units."""
        squares = (self.rebuilt().to_numpy() - self.prepared.original.to_numpy()) ** 2
        means = np.average(squares, axis=0, weights=self.prepared.row_weights)
        return pd.Series(np.sqrt(means), self.prepared.indicators)

    def uncorrelated_scores(self) -> pd.DataFrame:
        """For regression. Promax scores are correlated, so the unrotated ones stand in for them."""
        if self.components.rotation != "promax":
            return self.components.scores
        keys = [f"PC{number + 1}" for number in range(len(self.components.keys))]
        return pd.DataFrame(self.components.subspace.scores, self.prepared.ids, keys)
