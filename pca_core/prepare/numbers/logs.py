"""Logs for skewed indicators, and the skewness that calls for them."""

from dataclasses import dataclass

import numpy as np

from pca_core.base.arrays import Floats, Ints, blocks, column_means


@dataclass(frozen=True)
class Logs:
    """ln x where all values are positive. With zeros or negatives, asinh(x / knee): a log in both tails."""

    columns: Ints
    knees: Floats  # 0 for a plain log
    floors: Floats  # stands in for a later value that a plain log cannot take

    @classmethod
    def fit(cls, values: Floats, columns: Ints) -> "Logs":
        knees, floors = np.zeros(len(columns)), np.zeros(len(columns))
        for at, column in enumerate(columns):
            known = values[~np.isnan(values[:, column]), column]
            floors[at] = known.min(initial=np.inf)
            if floors[at] <= 0:
                knees[at] = np.quantile(np.abs(known[known != 0]), 0.25) if known.any() else 1.0
        return cls(columns, knees, floors)

    def apply(self, values: Floats) -> Floats:
        if not len(self.columns):
            return values
        logged = values.copy(order="K")
        for column, knee, floor in zip(self.columns, self.knees, self.floors, strict=True):
            own = values[:, column]
            logged[:, column] = np.arcsinh(own / knee) if knee else np.log(np.where(own <= 0, floor, own))
        return logged

    def undo(self, logged: Floats) -> Floats:
        values = logged.copy(order="K")
        for column, knee in zip(self.columns, self.knees, strict=True):
            values[:, column] = np.sinh(logged[:, column]) * knee if knee else np.exp(logged[:, column])
        return values


def skewness(values: Floats) -> Floats:
    """Adjusted Fisher-Pearson skewness, as SPSS and Excel give it; gaps are ignored."""
    skews = np.empty(values.shape[1])
    for part in blocks(values.shape[1], len(values)):
        centred = values[:, part] - column_means(values[:, part], None)
        count = (~np.isnan(centred)).sum(axis=0)
        squares = centred * centred
        with np.errstate(invalid="ignore", divide="ignore"):
            raw = column_means(squares * centred, None) / column_means(squares, None) ** 1.5
            skews[part] = raw * np.sqrt(count * (count - 1.0)) / (count - 2)
    return skews
