"""Rows in three tiers or five quintiles of equal weight."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from pca_core.base.arrays import Floats
from pca_core.base.i18n import Translator, msg

_DEFAULT_NAMES = {
    "tiers": [msg("Tier 1: lowest priority"), msg("Tier 2: middle priority"), msg("Tier 3: highest priority")],
    # By convention the first quintile is the least well off.
    "quintiles": [
        msg("Quintile 1: highest priority"),
        msg("Quintile 2"),
        msg("Quintile 3"),
        msg("Quintile 4"),
        msg("Quintile 5: lowest priority"),
    ],
}
_HOUSEHOLDS = 1000  # rows, from which a table is taken for a survey


@dataclass(frozen=True)
class Tiers:
    """Each row's tier, where 1 has the highest scores, or its quintile, where 1 has the lowest."""

    grouping: str
    numbers: pd.Series  # by row id, from 1

    @classmethod
    def of(cls, scores: pd.Series, weights: Floats | None, grouping: str) -> Tiers:
        """Rows with one score stay together, in the part that holds the middle of their weight."""
        if grouping == "auto":
            grouping = "quintiles" if len(scores) >= _HOUSEHOLDS else "tiers"
        count = len(_DEFAULT_NAMES[grouping])
        _, level = np.unique(scores.round(10), return_inverse=True)
        masses = np.bincount(level, weights)
        middles = (np.cumsum(masses) - masses / 2) / masses.sum()
        from_bottom = np.minimum(middles * count + 1e-9, count - 1).astype(int)[level]
        numbers = from_bottom + 1 if grouping == "quintiles" else count - from_bottom
        return cls(grouping, pd.Series(numbers, scores.index))

    def key(self, number: int) -> str:
        return f"{self.grouping}-{number}"

    def names(self, given: dict[str, str], t: Translator) -> dict[int, str]:
        """By number: the name `given` under its `key`, or else the usual one."""
        usual = enumerate(_DEFAULT_NAMES[self.grouping], 1)
        return {number: given.get(self.key(number)) or t(name) for number, name in usual}
