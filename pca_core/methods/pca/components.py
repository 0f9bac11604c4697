"""The kept components: sliced from the fit, rotated, and given their signs."""

from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np
import pandas as pd

from pca_core.base.arrays import Floats
from pca_core.methods.pca.decomposition import Decomposition
from pca_core.methods.pca.rotation import rotate
from pca_core.prepare.prepared import Prepared
from pca_core.spec import Direction, Rotation


@dataclass(frozen=True)
class Subspace:
    """The first k components as the solver left them. Distances, and so clusters, are measured here."""

    axes: Floats  # indicators x k, of length 1
    eigenvalues: Floats
    scores: Floats  # all rows x k

    @classmethod
    def of(cls, prepared: Prepared, fit: Decomposition, count: int) -> Subspace:
        axes = fit.axes(count)
        axes = axes * signs(axes, prepared.indicators)
        return cls(axes, fit.eigenvalues[:count], prepared.scaling.project(prepared.values, axes))

    @property
    def loadings(self) -> Floats:
        return self.axes * np.sqrt(self.eigenvalues)


@dataclass(frozen=True)
class Components:
    """PC1, PC2, ... (RC1, ... once rotated), the columns of each frame. A score is a prepared row times an axis."""

    subspace: Subspace
    ids: pd.Index
    indicators: pd.Index
    turn: Floats  # the subspace's loadings times this are these loadings
    variances: pd.Series
    total_variance: float
    rotation: Rotation
    names: dict[str, str] = field(default_factory=dict)
    flipped: frozenset[str] = frozenset()
    prefix: str | None = None  # in titles, in place of PC or RC, for a fit that is shown beside another

    @property
    def keys(self) -> list[str]:
        return list(self.variances.index)

    @property
    def explained(self) -> pd.Series:
        return self.variances / self.total_variance

    @cached_property
    def _score_turn(self) -> Floats:
        """Rotated scores are the standardised ones turned, then stretched to their component's variance."""
        if self.rotation == "none":
            return self.turn
        stretch = np.sqrt(self.variances.to_numpy()) / np.sqrt(self.subspace.eigenvalues)[:, None]
        return np.linalg.inv(self.turn).T * stretch

    @cached_property
    def loadings(self) -> pd.DataFrame:
        return pd.DataFrame(self.subspace.loadings @ self.turn, self.indicators, self.keys, copy=False)

    @cached_property
    def axes(self) -> pd.DataFrame:
        return pd.DataFrame(self.subspace.axes @ self._score_turn, self.indicators, self.keys, copy=False)

    @cached_property
    def scores(self) -> pd.DataFrame:
        return pd.DataFrame(self.turned(self.subspace.scores), self.ids, self.keys, copy=False)

    def turned(self, scores: Floats) -> Floats:
        """Points of the subspace as scores on these components."""
        return scores if np.array_equal(self._score_turn, np.eye(len(self.turn))) else scores @ self._score_turn

    @property
    def correlations(self) -> pd.DataFrame:
        """Between the components (k x k); only promax gives any."""
        return pd.DataFrame(np.linalg.inv(self.turn.T @ self.turn), self.keys, self.keys)

    def title(self, key: str) -> str:
        label = key if self.prefix is None else f"{self.prefix}{self.keys.index(key) + 1}"
        return f"{label}: {self.names[key]}" if key in self.names else label

    def with_signs(self, flips: Floats) -> Components:
        """With each component multiplied by its 1 or -1 in `flips`."""
        return replace(self, turn=self.turn * flips)


def signs(loadings: Floats, indicators: pd.Index, negated: np.ndarray | None = None) -> Floats:
    """1 or -1 for each column of `loadings` (indicators x components), with the `negated` rows counted turned round.

    Loadings then sum to a positive number; near a tie the largest is positive; among equals, the first by name.
    """
    counted = loadings if negated is None else np.where(negated[:, None], -loadings, loadings)
    sums, sizes = counted.sum(axis=0), np.abs(counted)
    for column in np.flatnonzero(np.abs(sums) <= 1e-6 * sizes.sum(axis=0)):
        largest = np.flatnonzero(sizes[:, column] >= (1 - 1e-6) * sizes[:, column].max())
        sums[column] = counted[largest[indicators[largest].argmin()], column]
    return np.where(sums < 0, -1.0, 1.0)


def build_components(
    prepared: Prepared, subspace: Subspace, total_variance: float, rotation: Rotation, directions: dict[str, Direction]
) -> Components:
    """The subspace rotated, ordered by variance and signed. One component, or one with no variance, is not rotated."""
    count, variances = len(subspace.eigenvalues), subspace.eigenvalues
    turn = np.eye(count)
    if count < 2 or variances[-1] <= 0:
        rotation = "none"
    if rotation != "none":
        turn = rotate(subspace.loadings, rotation)
        pattern = subspace.loadings @ turn
        variances = np.diag(np.linalg.inv(turn.T @ turn) @ pattern.T @ pattern)
        order = np.argsort(-variances, kind="stable")
        turn, variances = turn[:, order], variances[order]
    if rotation != "none" or "lower" in directions.values():
        pattern = subspace.axes if rotation == "none" else subspace.loadings @ turn
        turn = turn * signs(pattern, prepared.indicators, prepared.direction_signs(directions) < 0)
    keys = [f"{'PC' if rotation == 'none' else 'RC'}{number + 1}" for number in range(count)]
    named = pd.Series(variances, keys)
    return Components(subspace, prepared.ids, prepared.indicators, turn, named, total_variance, rotation)
