"""Eigenvalues and axes. SVD is the reference; a product matrix is used where it gives the same figures."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import reduce
from operator import iadd
from typing import Literal

import numpy as np
lazy from scipy.linalg.lapack import dsyevr
lazy from scipy.sparse.linalg import LinearOperator, eigsh

from pca_core.base.arrays import Floats, dense, generator, is_sparse
from pca_core.prepare.scaling import Scaling, tiles, unit_mean

Solver = Literal["auto", "svd", "product"]

# Forming X'X squares the condition number: past this span of eigenvalues the small ones lose their digits.
_WIDEST_SPAN = 1e6
# LAPACK finds a few eigenvectors faster than all of them only while they are under this share.
_FEW_VECTORS = 1 / 8
SPARSE_COMPONENTS = 30


@dataclass(frozen=True)
class Decomposition:
    """The solutions of S v = λ v, for the covariances S of the scaled table."""

    eigenvalues: Floats  # largest first; min(rows - 1, columns) of them, or the first few of a sparse table
    axes: Callable[[int], Floats]  # the first k, as columns; a wide table's are costly, so only those asked for
    total_variance: float
    solver: str

    @property
    def explained(self) -> Floats:
        return self.eigenvalues / self.total_variance

    @property
    def rank(self) -> int:
        return int(np.count_nonzero(self.eigenvalues))


@dataclass(frozen=True)
class _Matrix:
    """The scaled and weighted table, one tile at a time."""

    values: Floats
    scaling: Scaling
    weights: Floats | None

    @property
    def is_wide(self) -> bool:
        return len(self.values) < self.values.shape[1]

    def upright_tiles(self, scaled: bool = True) -> Iterator[Floats]:
        """Tiles with the table's shorter side across, so that they stack."""
        for rows, columns in tiles(self.values):
            tile = self.values[rows, columns] - self.scaling.centre[columns]
            if scaled:
                tile *= 1 / self.scaling.scale[columns]
            if self.weights is not None:
                tile *= np.sqrt(self.weights[rows, None])
            yield tile.T if self.is_wide else tile

    def product(self) -> Floats:
        """Cross-products over the shorter side. A tall table's are scaled once summed, which saves a pass."""
        product = reduce(iadd, (tile.T @ tile for tile in self.upright_tiles(scaled=self.is_wide)))
        if not self.is_wide:
            product /= np.outer(self.scaling.scale, self.scaling.scale)
        return product

    def axes_from(self, vectors: Floats) -> Floats:
        """For a wide table `vectors` run over rows, and the axes are the table's image of them."""
        if not self.is_wide:
            return vectors
        if self.weights is None and self.scaling.may_centre_afterwards(self.values):
            sums = vectors.T @ self.values
            sums -= np.outer(vectors.sum(axis=0), self.scaling.centre)
            axes = (sums / self.scaling.scale).T
        else:
            axes = np.concatenate([tile @ vectors for tile in self.upright_tiles()])
        return axes / np.linalg.norm(axes, axis=0).clip(1e-300)


def _by_product(matrix: _Matrix) -> tuple[Floats, Floats]:
    squares, vectors = np.linalg.eigh(matrix.product())
    return squares[::-1], vectors[:, ::-1]


def _by_svd(matrix: _Matrix) -> tuple[Floats, Floats]:
    """SVD of the triangle of a QR factorisation built tile by tile, which is as exact and needs no copy."""
    triangle = np.zeros((0, min(matrix.values.shape)))
    for tile in matrix.upright_tiles():
        triangle = np.asarray(np.linalg.qr(np.vstack([triangle, tile]), mode="r"))
    _, singular, vectors = np.linalg.svd(triangle)
    # Centring leaves rounding errors in proportion to the means, not to the spread.
    size = max(singular[0], np.abs(matrix.scaling.centre / matrix.scaling.scale).max())
    singular[singular < size * np.sqrt(max(matrix.values.shape)) * 8 * np.finfo(float).eps] = 0
    return singular**2, vectors.T


def _sparse(values: Floats, scaling: Scaling, weights: Floats | None) -> Decomposition:
    """The first components by ARPACK. The centre is taken out of each product, so the table stays sparse."""
    rows, columns = values.shape
    shares = (np.ones(rows) if weights is None else weights / weights.mean()) / (rows - 1)

    def covariance_times(vector: Floats) -> Floats:
        # Weighted scores sum to zero, so the centre drops out of the second product.
        return shares * scaling.project(values, vector.reshape(-1, 1))[:, 0] @ values / scaling.scale

    covariance = LinearOperator((columns, columns), covariance_times, dtype=float)
    eigenvalues, axes = eigsh(covariance, SPARSE_COMPONENTS, which="LA", v0=generator().normal(size=columns))
    eigenvalues[eigenvalues < 1e-12 * eigenvalues[-1]] = 0
    total = float(shares @ scaling.squared_lengths(values))
    return Decomposition(eigenvalues[::-1], lambda k: axes[:, ::-1][:, :k], total, "arpack")


def decompose(
    values: Floats, scaling: Scaling, weights: Floats | None = None, solver: Solver = "auto"
) -> Decomposition:
    """PCA of `scaling.apply(values)` (rows x indicators, dense or sparse) with a weight a row, dividing by n - 1."""
    if is_sparse(values):
        if min(values.shape) > 4 * SPARSE_COMPONENTS:
            return _sparse(values, scaling, weights)
        values = dense(values)
    matrix = _Matrix(values, scaling, unit_mean(weights))
    count = min(len(values) - 1, values.shape[1])
    name = "gram" if matrix.is_wide else "covariance"
    if solver != "svd":
        squares, vectors = _by_product(matrix)
    if solver == "svd" or (solver == "auto" and squares[count - 1] * _WIDEST_SPAN < squares[0]):
        (squares, vectors), name = _by_svd(matrix), "svd"
    eigenvalues = squares[:count].clip(0) / (len(values) - 1)
    return Decomposition(eigenvalues, lambda k: matrix.axes_from(vectors[:, :k]), float(eigenvalues.sum()), name)


def leading(values: Floats, scaling: Scaling, weights: Floats | None, count: int) -> tuple[Floats, Floats]:
    """As `decompose`, but only `count` eigenvalues and axes (indicators x count), for a bootstrap's many refits."""
    matrix = _Matrix(values, scaling, unit_mean(weights))
    size = min(values.shape)
    if count < _FEW_VECTORS * size:
        squares, vectors, *_ = dsyevr(matrix.product(), range="I", il=size - count + 1, iu=size)
        squares, vectors = squares[:count][::-1], vectors[:, ::-1]
    else:
        squares, vectors = _by_product(matrix)
    return squares[:count].clip(0) / (len(values) - 1), matrix.axes_from(vectors[:, :count].copy())
