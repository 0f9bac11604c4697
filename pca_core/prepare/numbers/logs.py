"""Logs for skewed indicators."""

from dataclasses import dataclass

import numpy as np

from pca_core.base.arrays import Floats, Ints


@dataclass(frozen=True)
class Logs:
    """ln x where all values are positive. With zeros or negatives, asinh(x / knee): a log in both tails."""

    columns: Ints  # positions in a table of rows x indicators; the others pass through unchanged
    knees: Floats  # the lower quartile of the non-zero absolute values; 0 for a plain log
    floors: Floats  # stands in for a later value that a plain log cannot take

    @classmethod
    def fit(cls, values: Floats, columns: Ints) -> Logs:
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
