"""How many components to keep, by four rules."""

from dataclasses import dataclass

import numpy as np

from pca_core.base.arrays import Floats, blocks, effective_rows, generator, spread_positions
from pca_core.base.notices import Notice, notice, warning
from pca_core.methods.pca.decomposition import Decomposition
from pca_core.prepare.prepared import Prepared
from pca_core.spec import Rule

_LEVEL = 0.95
_CLOSE = (0.02, 0.12)  # chances under noise near enough to 5% for another seed, or a little data, to tip them
_MOST_SHUFFLED_CELLS = 200_000


@dataclass(frozen=True)
class Noise:
    """Parallel analysis: the eigenvalues that a table of this shape shows with no correlation in it."""

    limits: Floats  # the 95th percentile for each component
    beaten: int  # how many components pass theirs, up to the first that fails
    close_call: int | None  # a component, from 1, that only just passed or failed
    draws: int


def draws_for(work_each: float) -> int:
    """Many draws where they are cheap, since few make close calls depend on the seed."""
    return int(np.clip(4e7 / work_each, 200, 2000)) if work_each < 2e7 else int(np.clip(4e9 / work_each, 5, 200))


def _wishart(size: int, freedom: float, draws: int, rng: np.random.Generator) -> Floats:
    """Cross-products of normal rows, drawn without drawing the rows (Bartlett's decomposition)."""
    factors = np.zeros((draws, size, size))
    below = np.tril_indices(size, -1)
    factors[:, below[0], below[1]] = rng.standard_normal((draws, len(below[0])))
    factors[:, np.arange(size), np.arange(size)] = np.sqrt(rng.chisquare(freedom - np.arange(size), (draws, size)))
    return factors @ factors.transpose(0, 2, 1)


def null_correlation_eigenvalues(rows: float, columns: int, draws: int) -> Floats:
    """Draws x components, largest first."""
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
            products = directions @ directions.transpose(0, 2, 1)
        else:
            # Over this many columns, standardising each comes to the same as fixing their total.
            products = _wishart(freedom, columns, count, rng)
            products *= columns / np.einsum("dii->d", products)[:, None, None]
        found.append(np.linalg.eigvalsh(products)[:, ::-1])
    return np.concatenate(found)


def _shuffled_eigenvalues(prepared: Prepared, rows: float) -> Floats:
    """Each column keeps its own values, so that one with large numbers is large under the null too."""
    values, rng = prepared.fit_values, generator()
    columns = values.shape[1]
    drawn = int(min(round(rows), max(_MOST_SHUFFLED_CELLS // columns, 3 * columns, 100)))
    # Sorted both ways, so that neither the order of rows nor of columns reaches the draws.
    pool = np.sort(values, axis=0)[spread_positions(len(values), drawn)]
    pool -= pool.mean(axis=0)
    centred = values - prepared.recipe.scaling.centre
    variances = np.average(centred * centred, axis=0, weights=prepared.weights) * len(values) / (len(values) - 1)
    pool *= np.sqrt(variances) / np.linalg.norm(pool, axis=0).clip(1e-300)
    pool = pool[:, np.argsort(variances.round(12), kind="stable")]
    found = []
    for _ in range(draws_for(drawn * columns * (min(drawn, columns) + 200) / 8)):
        shuffled = rng.permuted(pool, axis=0)
        product = shuffled.T @ shuffled if drawn >= columns else shuffled @ shuffled.T
        if rows > drawn >= columns:
            # Chance covariances shrink with the root of the number of rows.
            product = np.where(np.eye(columns, dtype=bool), product, product * np.sqrt(drawn / rows))
        found.append(np.linalg.eigvalsh(product)[::-1])
    return np.array(found)


def parallel_analysis(prepared: Prepared, eigenvalues: Floats) -> Noise:
    rows, columns = effective_rows(prepared.weights, int(prepared.active.sum())), len(prepared.indicators)
    if prepared.steps.standardize:
        size = min(rows, columns)
        null = null_correlation_eigenvalues(rows, columns, draws_for(size * size * min(columns, 4 * size)))
    else:
        null = _shuffled_eigenvalues(prepared, max(rows, 2))
    null = np.pad(null, ((0, 0), (0, len(eigenvalues))), mode="edge")[:, : len(eigenvalues)]
    limits = np.quantile(null, _LEVEL, axis=0)
    beaten = int(np.argmin(np.append(eigenvalues > limits, False)))
    chances = (null >= eigenvalues).mean(axis=0)
    close = [at + 1 for at in (beaten - 1, beaten) if 0 <= at < len(chances) and _CLOSE[0] < chances[at] < _CLOSE[1]]
    return Noise(limits, beaten, close[-1] if close else None, len(null))


def elbow(values: Floats) -> int:
    """The position, from 0, that lies furthest under the line from the first value to the last."""
    return int(np.argmax(np.linspace(values[0], values[-1], len(values)) - values))


def count_by_rule(rule: Rule, fit: Decomposition, threshold: float, standardized: bool) -> int | None:
    """For the three rules that need no simulation; None where one does not apply."""
    if rule == "cumulative":
        return min(int(np.searchsorted(np.cumsum(fit.explained), threshold - 1e-12)) + 1, len(fit.eigenvalues))
    if rule == "elbow":
        return max(elbow(fit.eigenvalues), 1)
    return int((fit.eigenvalues > 1 + 1e-12).sum()) if standardized else None


def count_notices(asked_for: int | None, kept: int) -> list[Notice]:
    if asked_for is None or asked_for <= kept:
        return []
    return [warning("fewer_components", "This table gives only {count} components; all are kept.", count=kept)]


def noise_notices(noise: Noise, kept: int) -> list[Notice]:
    notices = []
    if noise.beaten == 0:
        notices.append(
            warning("only_noise", "No component beats noise: random numbers would show patterns as strong as these.")
        )
    elif noise.beaten < kept:
        notices.append(
            notice(
                "partly_noise",
                "Components that beat noise: {beaten} of the {kept} kept.",
                beaten=noise.beaten,
                kept=kept,
            )
        )
    if noise.close_call is not None:
        notices.append(
            notice(
                "close_call",
                "Component {number} is a close call: it lies at the edge of what noise gives in {draws} draws.",
                number=noise.close_call,
                draws=noise.draws,
            )
        )
    return notices
