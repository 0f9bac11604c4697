"""Rows and values far from the rest."""

import warnings
from dataclasses import dataclass

import numpy as np
lazy from scipy.special import chdtri
lazy from sklearn.covariance import MinCovDet

from pca_core.base.arrays import SEED, Bools, Floats, canonical_order, column_quantiles, spread_positions
from pca_core.base.notices import InputError
from pca_core.prepare.scaling import Scaling

_FAR = 3  # Tukey's "far out": this many interquartile ranges beyond a quartile
_CLEARLY_FAR = 1.5  # times the upper quartile: with many columns, all distances are much alike
_SUPPORT = 0.75  # of the rows, which a robust fit always keeps
_ROBUST_ROWS = 3000
_ROBUST_COLUMNS = 100


@dataclass(frozen=True)
class Caps:
    """Each indicator's limits, which lie `_FAR` out from its weighted quartiles."""

    low: Floats
    high: Floats

    @classmethod
    def fit(cls, values: Floats, weights: Floats | None) -> Caps:
        lower, upper = column_quantiles(values, weights, [0.25, 0.75])
        # Equal quartiles, as in a rare yes, would cap the column to a constant.
        reach = np.where(upper > lower, _FAR * (upper - lower), np.inf)
        return cls(lower - reach, upper + reach)

    def apply(self, values: Floats) -> Floats:
        return values.clip(self.low, self.high)


def far_rows(values: Floats) -> Bools:
    """Which rows of `values` (rows x indicators) have a standardised distance from the centre that is far out."""
    distances = np.sqrt(Scaling.fit(values, None, standardize=True).squared_lengths(values))
    lower, upper = np.quantile(distances, [0.25, 0.75])
    return (distances > upper + _FAR * (upper - lower)) & (distances > _CLEARLY_FAR * upper)


def robust_core(values: Floats) -> Bools:
    """Which rows of `values` (rows x indicators) the reweighted minimum covariance determinant keeps."""
    rows, columns = values.shape
    if rows < 3 * columns or columns > _ROBUST_COLUMNS:
        raise InputError(
            "robust_too_few_rows",
            "A robust fit needs at least three rows for each indicator, and at most {most} indicators; here are "
            "{rows} rows and {columns} indicators. Choose fewer indicators, or cap or hold out the outliers instead.",
            most=_ROBUST_COLUMNS,
            rows=rows,
            columns=columns,
        )
    scaled = Scaling.fit(values, None, standardize=True).apply(values)
    # Principal coordinates drop exact dependencies, which MinCovDet cannot invert, and ignore the order of the columns.
    variances, axes = np.linalg.eigh(scaled.T @ scaled)
    scores = scaled @ axes[:, variances > 1e-8 * variances[-1]][:, ::-1]
    scores *= np.sign((scores**3).sum(axis=0))
    sample = canonical_order(scores)[spread_positions(rows, _ROBUST_ROWS)]
    try:
        with warnings.catch_warnings(action="ignore"):
            fit = MinCovDet(support_fraction=_SUPPORT, random_state=SEED).fit(scores[sample].round(9))
    except ValueError as error:
        raise InputError(
            "robust_degenerate", "Most rows are identical, so a robust fit is undefined. Cap the outliers instead."
        ) from error
    # The quartile comes from these same distances, or rounding would decide the row that lies exactly on it.
    distances = fit.mahalanobis(scores)
    return distances <= max(chdtri(scores.shape[1], 0.025), np.quantile(distances[sample], _SUPPORT))
