"""Centring and standardising, applied block by block so that a large table is never copied whole."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from pca_core.base.arrays import Floats, blocks, is_sparse

_TILE_CELLS = 250_000  # few enough to stay in the processor's cache
_MOST_SPREADS_FROM_ZERO = 1000  # for a mean: centring afterwards then loses at most three digits


def tiles(values: Floats) -> Iterator[tuple[slice, slice]]:
    """Slices of rows and of columns that cut a table along its longer side."""
    rows, columns = values.shape
    if rows >= columns:
        # NumPy gets through columns of under a few thousand cells at half the speed.
        cells = max(_TILE_CELLS, min(5000 * columns, 10 * _TILE_CELLS), 1000 * columns)
        return ((part, slice(None)) for part in blocks(rows, columns, cells))
    return ((slice(None), part) for part in blocks(columns, rows, max(_TILE_CELLS, 1000 * rows)))


def _column_products(left: Floats, right: Floats) -> Floats:
    """Each column's dot product with its partner, by whichever routine suits the order in memory."""
    return np.vecdot(left.T, right.T) if left.flags.f_contiguous else np.einsum("ij,ij->j", left, right)


def unit_mean(weights: Floats | None) -> Floats | None:
    """Weights are relative: scaled to sum to the number of rows, they leave n - 1 as the divisor."""
    return None if weights is None else weights / weights.mean()


@dataclass(frozen=True)
class Scaling:
    """(x - centre) / scale, with one of each for every column of a table of rows x indicators."""

    centre: Floats
    scale: Floats

    @classmethod
    def fit(cls, values: Floats, weights: Floats | None, standardize: bool) -> Scaling:
        """Weighted means and, to `standardize`, standard deviations with the divisor n - 1; else scales of 1."""
        weights = unit_mean(weights)
        centre = (np.ones(values.shape[0]) if weights is None else weights) @ values / values.shape[0]
        if not standardize:
            return cls(centre, np.ones_like(centre))
        squares = np.zeros_like(centre)
        for rows, columns in tiles(values):
            centred = values[rows, columns] - centre[columns]
            weighted = centred if weights is None else centred * weights[rows, None]
            squares[columns] += _column_products(weighted, centred)
        scale = np.sqrt(squares / (len(values) - 1))
        # A resample can leave a column constant; it then adds nothing, rather than 0/0.
        return cls(centre, np.where(scale > 1e-14 * np.abs(centre), scale, 1.0))

    def apply(self, values: Floats) -> Floats:
        return (values - self.centre) / self.scale

    def undo(self, scaled: Floats) -> Floats:
        return scaled * self.scale + self.centre

    def project(self, values: Floats, axes: Floats) -> Floats:
        """`apply(values) @ axes`: scores (rows x components) on `axes` (indicators x components)."""
        weights = axes / self.scale[:, None]
        if is_sparse(values) or self.may_centre_afterwards(values):
            scores = (weights.T @ values.T).T
            scores -= self.centre @ weights
            return scores
        scores = np.zeros((len(values), axes.shape[1]))
        for rows, columns in tiles(values):
            scores[rows] += (values[rows, columns] - self.centre[columns]) @ weights[columns]
        return scores

    def may_centre_afterwards(self, values: Floats) -> bool:
        """Whether to multiply the table as it stands, in one call, and take the centre out of the product.

        That loses as many digits as a mean is larger than its spread, so it is done only where this is a few,
        and the table is large enough to gain. A scale of exactly 1 says nothing about the spread.
        """
        if values.size <= _TILE_CELLS:
            return False
        return bool(((np.abs(self.centre) <= _MOST_SPREADS_FROM_ZERO * self.scale) & (self.scale != 1)).all())

    def squared_lengths(self, values: Floats) -> Floats:
        """Each row's squared distance from the centre."""
        if is_sparse(values):
            weights = self.scale**-2
            lengths = (values * values) @ weights - 2 * (values @ (self.centre * weights)) + self.centre**2 @ weights
            return lengths.clip(0)
        lengths = np.zeros(len(values))
        for rows, columns in tiles(values):
            scaled = (values[rows, columns] - self.centre[columns]) / self.scale[columns]
            lengths[rows] += np.einsum("ij,ij->i", scaled, scaled)
        return lengths
