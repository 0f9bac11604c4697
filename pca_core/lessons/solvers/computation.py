"""Lesson 4: six ways to the same eigenvalues, measured for error and for time."""

from collections.abc import Callable
from functools import cache, partial
from itertools import product

import numpy as np
import pandas as pd
lazy from sklearn.decomposition import PCA, IncrementalPCA

from pca_core.base.arrays import SEED, Floats, generator
from pca_core.base.progress import counting
from pca_core.lessons.shared.fitting import centred_pca, timed
from pca_core.methods.pca.decomposition import Solver

COUNT = 5  # every solver is asked for this many components
POWERS = range(1, 11)  # of ten: the condition numbers tried
SIDES = (300, 500, 700)  # of the square table; the other shapes have as many cells
HARD_SHAPE = (200, 30)
_STRETCHES = (20, 5, 1, 1 / 5, 1 / 20)
_MOST_ITERATIONS = 300
_SETTLED = 1e-8  # for an axis; its eigenvalue's error is about the square of this
_RUNS, _REPEAT_WITHIN = 3, 0.01  # seconds: a short run is easily disturbed, and a long one too slow to repeat

SNIPPET = """
import numpy as np

rng = np.random.default_rng(0)
noise = rng.normal(size=(200, 3))
U = np.linalg.qr(noise - noise.mean(axis=0)).Q
V = np.linalg.qr(rng.normal(size=(3, 3))).Q
X = U * [1, 1e-4, 1e-9] @ V.T  # the smallest squared singular value is 1e-18

print("by covariance:", np.linalg.eigvalsh(X.T @ X)[0])
print("by SVD:", np.linalg.svd(X, compute_uv=False)[-1] ** 2)
"""


def _by_core(solver: Solver, values: Floats) -> Floats:
    _, fit = centred_pca(values, solver)
    fit.axes(COUNT)  # the other solvers find the axes too, so the race must include them
    return fit.eigenvalues[:COUNT]


def _by_power_iteration(values: Floats) -> Floats:
    """Multiplies a vector by the table until it stops turning, removes that direction, and starts again."""
    left, rng, eigenvalues = values - values.mean(axis=0), generator(), []
    for _ in range(COUNT):
        axis = rng.standard_normal(values.shape[1:2])
        for _ in range(_MOST_ITERATIONS):
            previous, axis = axis, left.T @ (left @ axis)
            axis /= np.linalg.norm(axis)
            if np.linalg.norm(axis - previous) < _SETTLED:
                break
        scores = left @ axis
        left -= np.outer(scores, axis)
        eigenvalues.append(scores @ scores / (len(values) - 1))
    return np.array(eigenvalues)


def _by_scikit_learn(solver: str, values: Floats) -> Floats:
    return PCA(COUNT, svd_solver=solver, random_state=SEED).fit(values).explained_variance_


def _incrementally(values: Floats) -> Floats:
    return IncrementalPCA(COUNT, batch_size=max(len(values) // 5, 2 * COUNT)).fit(values).explained_variance_


SOLVERS: dict[str, Callable[[Floats], Floats]] = {
    "covariance": partial(_by_core, "product"),
    "svd": partial(_by_core, "svd"),
    "power": _by_power_iteration,
    "randomized": partial(_by_scikit_learn, "randomized"),
    "incremental": _incrementally,
    "arpack": partial(_by_scikit_learn, "arpack"),
}


def known_table(condition: float) -> tuple[Floats, Floats]:
    """A table built from its eigenvalues, and the first five. `condition` is singular value 1 over number 5."""
    rng, (rows, columns) = generator(), HARD_SHAPE
    wanted = np.geomspace(1, 1 / condition, COUNT)
    singular = np.append(wanted, wanted[-1] * np.geomspace(0.5, 0.01, columns - COUNT))
    noise = rng.standard_normal(HARD_SHAPE)
    left, right = np.linalg.qr(noise - noise.mean(axis=0)).Q, np.linalg.qr(rng.standard_normal((columns, columns))).Q
    return left * singular @ right.T, wanted**2 / (rows - 1)


@cache
def errors() -> pd.DataFrame:
    """The largest relative error among the five eigenvalues: powers of ten x solvers. The same for every visitor."""
    found = {}
    for power in counting(POWERS):
        values, truth = known_table(10.0**power)
        found[power] = {name: np.abs(solve(values) / truth - 1).max() for name, solve in SOLVERS.items()}
    # An exact hit is luck, and has no place on a logarithmic axis.
    return pd.DataFrame(found).T.clip(lower=np.finfo(float).eps)


def digits(error: float) -> int:
    """How many decimal digits are right, given a relative error."""
    return int(max(-np.log10(error), 0))


def timings(side: int) -> pd.DataFrame:
    """Milliseconds, measured now: (rows, columns) from tall to wide x solvers."""
    import sklearn.decomposition  # noqa: F401 - or its loading would be timed

    rng, tables = generator(), {}
    for stretch in _STRETCHES:
        rows, columns = round(side * stretch), round(side / stretch)
        strong = rng.standard_normal((rows, COUNT)) * 2.0 ** np.arange(COUNT) @ rng.standard_normal((COUNT, columns))
        tables[rows, columns] = strong + rng.standard_normal((rows, columns))
    races = counting(list(product(tables.values(), SOLVERS.values())))
    taken = [timed(solve, values, runs=_RUNS, within=_REPEAT_WITHIN)[1] for values, solve in races]
    return pd.DataFrame(1000 * np.reshape(taken, (len(tables), -1)), pd.MultiIndex.from_tuples(tables), list(SOLVERS))
