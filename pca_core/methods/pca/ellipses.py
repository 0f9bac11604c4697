"""Ellipses around groups of points."""

import numpy as np

from pca_core.base.arrays import Floats

COVERAGE = 0.95
FEWEST_ROWS = 4


def ellipse(centre: Floats, covariance: Floats, radius: float) -> Floats:
    """Points (80 x 2) at one Mahalanobis distance from the centre."""
    variances, axes = np.linalg.eigh(covariance)
    angles = np.linspace(0, 2 * np.pi, 80)
    return centre + radius * np.column_stack([np.cos(angles), np.sin(angles)]) * np.sqrt(variances.clip(0)) @ axes.T


def group_ellipse(points: Floats, weights: Floats) -> Floats | None:
    """Where 95% of a group's `points` (rows x 2) would fall if it were normal. Not an interval for its mean."""
    if np.count_nonzero(weights) < FEWEST_ROWS:
        return None
    radius = np.sqrt(-2 * np.log(1 - COVERAGE))
    return ellipse(np.average(points, axis=0, weights=weights), np.cov(points.T, aweights=weights), radius)
