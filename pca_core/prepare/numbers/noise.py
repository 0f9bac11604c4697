"""The eigenvalues of a table of numbers with no correlation in it, for parallel analysis."""

import numpy as np

from pca_core.base.arrays import Floats, blocks, generator, spread_positions
from pca_core.prepare.prepared import Prepared

_MOST_SHUFFLED_CELLS = 200_000


def _draws_for(work_each: float) -> int:
    """Many draws where they are cheap, since few make close calls depend on the seed."""
    return int(np.clip(4e7 / work_each, 200, 2000)) if work_each < 2e7 else int(np.clip(4e9 / work_each, 5, 200))


def _wishart(size: int, freedom: float, draws: int, rng: np.random.Generator) -> Floats:
    """Cross-products of normal rows, drawn without drawing the rows (Bartlett's decomposition)."""
    factors = np.zeros((draws, size, size))
    below = np.tril_indices(size, -1)
    factors[:, below[0], below[1]] = rng.standard_normal((draws, len(below[0])))
    factors[:, np.arange(size), np.arange(size)] = np.sqrt(rng.chisquare(freedom - np.arange(size), (draws, size)))
    return factors @ factors.mT


def of_correlations(rows: float, columns: int, draws: int | None = None) -> Floats:
    """Draws x components, largest first, for standardised normal columns."""
    draws = draws or _draws_for(min(rows, columns) ** 2 * min(columns, 4 * min(rows, columns)))
    rng, freedom = generator(), max(round(rows) - 1, 1)
    size = min(freedom, columns)
    found = []
    for batch in blocks(draws, size * min(columns, 4 * size + 500), 2_000_000):
        count = batch.stop - batch.start
        if freedom >= columns:
            products = _wishart(columns, freedom, count, rng)
            lengths = np.sqrt(np.einsum("dii->di", products))
            products /= lengths[:, :, None] * lengths[:, None, :]
        elif columns <= 4 * size + 500:
            directions = rng.standard_normal((count, freedom, columns))
            directions /= np.linalg.norm(directions, axis=1, keepdims=True)
            products = directions @ directions.mT
        else:
            # Over this many columns, standardising each comes to the same as fixing their total.
            products = _wishart(freedom, columns, count, rng)
            products *= columns / np.einsum("dii->d", products)[:, None, None]
        found.append(np.linalg.eigvalsh(products)[:, ::-1])
    return np.concatenate(found)


def of_shuffled(prepared: Prepared, rows: float) -> Floats:
    """Draws x components. Each column keeps its own values, so that one with large numbers is large in noise too."""
    values, rng = prepared.fit_values, generator()
    columns = values.shape[1]
    drawn = int(min(round(rows), max(_MOST_SHUFFLED_CELLS // columns, 3 * columns, 100)))
    # Sorted both ways, so that neither the order of rows nor of columns reaches the draws.
    pool = np.sort(values, axis=0)[spread_positions(len(values), drawn)]
    pool -= pool.mean(axis=0)
    centred = values - prepared.scaling.centre
    variances = np.average(centred * centred, axis=0, weights=prepared.weights) * len(values) / (len(values) - 1)
    pool *= np.sqrt(variances) / np.linalg.norm(pool, axis=0).clip(1e-300)
    pool = pool[:, np.argsort(variances.round(12), kind="stable")]
    found = []
    for _ in range(_draws_for(drawn * columns * (min(drawn, columns) + 200) / 8)):
        shuffled = rng.permuted(pool, axis=0)
        product = shuffled.T @ shuffled if drawn >= columns else shuffled @ shuffled.T
        if rows > drawn >= columns:
            # Chance covariances shrink with the root of the number of rows.
            product = np.where(np.eye(columns, dtype=bool), product, product * np.sqrt(drawn / rows))
        found.append(np.linalg.eigvalsh(product)[::-1])
    return np.array(found)
