"""PCA of two columns, which the first three lessons all draw."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from pca_core.base.arrays import Floats
from pca_core.methods.pca.components import signs
from pca_core.methods.pca.decomposition import Solver, decompose
from pca_core.prepare.scaling import Scaling


@dataclass(frozen=True)
class Plane:
    """Points in two columns, with the components fitted to them."""

    values: Floats  # rows x 2
    scaling: Scaling
    eigenvalues: Floats
    axes: Floats  # 2 x 2, as columns

    @classmethod
    def fit(
        cls, values: Floats, standardize: bool = False, weights: Floats | None = None, solver: Solver = "auto"
    ) -> Plane:
        """Takes rows x 2, with three rows or more, so that there are two components."""
        scaling = Scaling.fit(values, weights, standardize)
        fit = decompose(values, scaling, weights, solver)
        axes = fit.axes(2)
        return cls(values, scaling, fit.eigenvalues, axes * signs(axes, pd.RangeIndex(2)))

    @property
    def centred(self) -> Floats:
        """Rows x 2, also standardised if the fit was."""
        return self.scaling.apply(self.values)

    @property
    def scores(self) -> Floats:
        """Rows x 2 components."""
        return self.scaling.project(self.values, self.axes)

    @property
    def covariance(self) -> Floats:
        """2 x 2, of the centred values."""
        return self.axes * self.eigenvalues @ self.axes.T

    @property
    def total(self) -> float:
        """The variance of both columns together."""
        return float(self.eigenvalues.sum())

    @property
    def share(self) -> float:
        """PC1's share of the variance; not a number if all rows are the same."""
        return float(self.eigenvalues[0] / self.total) if self.total else np.nan

    @property
    def angle(self) -> float:
        """Of PC1, in degrees anticlockwise from the first column's axis: 0 to 180."""
        return float(np.degrees(np.arctan2(self.axes[1, 0], self.axes[0, 0])) % 180)
