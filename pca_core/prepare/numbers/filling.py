"""Ways of filling the NaNs in a table of rows x indicators, each fitted on some rows and applied to any."""

from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from pca_core.base.arrays import Floats, blocks, column_means, column_quantiles
from pca_core.prepare.scaling import Scaling, unit_mean

_COMPONENTS = 2
_TOLERANCE = 1e-9  # standard deviations by which a filled value may still move
_CELLS_REFITTED, _ROUNDS = 2e8, (15, 500)  # in all; and the fewest and the most


@dataclass(frozen=True)
class TypicalValues:
    """A median or mean for each column; where a row's group has its own, that one."""

    overall: Floats
    by_group: dict[str, Floats] = field(default_factory=dict)

    @classmethod
    def fit(cls, values: Floats, weights: Floats | None, groups: np.ndarray | None, mean: bool) -> TypicalValues:
        """`weights` and `groups` have an entry a row. A group with no value in a column takes the overall one."""
        codes, names = (np.zeros(0), []) if groups is None else pd.factorize(groups)
        members: list[np.ndarray | slice] = [slice(None)]  # all rows, then each group's
        members += [np.flatnonzero(codes == code) for code in range(len(names))]
        found = np.empty((len(members), values.shape[1]))
        for part in blocks(values.shape[1], len(values)):
            for at, rows in enumerate(members):
                own = values[rows, part], None if weights is None else weights[rows]
                found[at, part] = column_means(*own) if mean else column_quantiles(*own, [0.5])[0]
        overall = np.nan_to_num(found[0])
        return cls(overall, dict(zip(names, np.where(np.isnan(found[1:]), overall, found[1:]), strict=True)))

    def apply(self, values: Floats, groups: np.ndarray | None) -> Floats:
        table = np.array([*self.by_group.values(), self.overall])
        line = np.full(len(values), -1) if groups is None else pd.Index(list(self.by_group)).get_indexer(groups)
        columns, rows = np.nonzero(np.isnan(values).T)  # in the order of a table's memory
        filled = values.copy(order="K")
        filled[rows, columns] = table[line[rows], columns]
        return filled


@dataclass(frozen=True)
class LowRank:
    """Regularised iterative PCA (Josse and Husson, 2012): a gap gets the value that its row's others predict."""

    scaling: Scaling
    axes: Floats  # indicators x 2, shortened by the shrinkage, so that a row's fit is row @ axes @ axes.T

    @classmethod
    def fit(cls, values: Floats, weights: Floats | None) -> LowRank:
        gaps = np.isnan(values)
        filled = np.where(gaps, np.nan_to_num(column_means(values, weights)), values)
        for _ in range(int(np.clip(_CELLS_REFITTED / values.size, *_ROUNDS))):
            model = cls._of_complete(filled, weights)
            fitted = model._fitted(filled)
            change = np.abs((fitted - filled) / model.scaling.scale)[gaps].max(initial=0)
            filled[gaps] = fitted[gaps]
            if change < _TOLERANCE:
                break
        return model

    @classmethod
    def _of_complete(cls, values: Floats, weights: Floats | None) -> LowRank:
        scaling = Scaling.fit(values, weights, standardize=True)
        scaled = scaling.apply(values)
        if (relative := unit_mean(weights)) is not None:
            scaled *= np.sqrt(relative)[:, None]
        is_wide = scaled.shape[1] > len(scaled)
        variances, vectors = np.linalg.eigh(scaled @ scaled.T if is_wide else scaled.T @ scaled)
        rank = min(len(values) - 1, values.shape[1])
        kept = min(_COMPONENTS, rank - 1)
        signal, axes = variances[-kept:].clip(1e-300), vectors[:, -kept:]
        noise = variances[-rank:-kept].mean()
        if is_wide:
            axes = scaled.T @ axes / np.sqrt(signal)
        return cls(scaling, axes * np.sqrt((1 - noise / signal).clip(0, 1)))

    def _fitted(self, values: Floats) -> Floats:
        return self.scaling.undo(self.scaling.apply(values) @ self.axes @ self.axes.T)

    def apply(self, values: Floats) -> Floats:
        """The fixed point of that iteration, which for each row is a small ridge regression."""
        rows = np.flatnonzero(np.isnan(values).any(axis=1))
        gaps = np.isnan(values[rows])
        known = np.where(gaps, 0, self.scaling.apply(values[rows]))
        size = self.axes.shape[1]
        outer = (self.axes[:, :, None] * self.axes[:, None, :]).reshape(-1, size * size)
        systems = np.eye(size) * (1 + 1e-12) - (gaps @ outer).reshape(-1, size, size)
        scores = np.linalg.solve(systems, (known @ self.axes)[..., None])[..., 0]
        filled = values.copy(order="K")
        filled[rows] = np.where(gaps, self.scaling.undo(scores @ self.axes.T), values[rows])
        return filled
