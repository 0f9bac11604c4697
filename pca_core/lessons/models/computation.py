"""PCA as the step before a model: nearest neighbours, and regression on collinear inputs."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from pca_core.base.arrays import Floats, Ints, generator
from pca_core.base.progress import counting
from pca_core.lessons.pictures.computation import WHITE, digits
from pca_core.lessons.shared.fitting import centred_pca, fit_pca, folds, timed, vote

_COUNTS = (1, 2, 3, 5, 8, 12, 16, 24, 32, 48, 64)
_AS_GOOD = 0.01  # in accuracy: other folds would move it by about as much
_TIMINGS = 3  # the fastest counts, since other visitors share the processor

COEFFICIENTS = np.array([1.5, 1.3, 1.1, 0.9, 0.7, 0.5])
ROWS = 20
SAMPLES = 200
NOISE = 1.0

NEIGHBOURS_SNIPPET = """
import numpy as np
from sklearn.datasets import load_digits

X, y = load_digits(return_X_y=True)
held = np.arange(len(X)) % 5 == 0  # one fold of five
mean = X[~held].mean(axis=0)  # the held-out rows shape neither the mean nor the axes
Vt = np.linalg.svd(X[~held] - mean, full_matrices=False).Vh
for k in (2, 16, 64):
    T = (X - mean) @ Vt[:k].T
    distances = (T[~held] ** 2).sum(axis=1) - 2 * T[held] @ T[~held].T
    print(k, "components:", np.mean(y[~held][distances.argmin(axis=1)] == y[held]).round(3))
"""
REGRESSION_SNIPPET = """
import numpy as np

rng = np.random.default_rng(0)
X = rng.multivariate_normal(np.zeros(6), 0.95 + 0.05 * np.eye(6), size=20)
y = X @ [1.5, 1.3, 1.1, 0.9, 0.7, 0.5] + rng.normal(size=20)
U, s, Vt = np.linalg.svd(X - X.mean(axis=0), full_matrices=False)
for k in (1, 6):  # with all six, this is least squares
    print(k, "components:", (Vt[:k].T @ (U[:, :k].T @ y / s[:k])).round(1))
"""


@dataclass(frozen=True)
class NeighbourTrial:
    """Nearest neighbours' accuracy and time for each count of components, and without PCA."""

    columns: int
    counts: list[int]
    accuracies: Floats
    seconds: Floats  # to classify every row once, from its scores
    plain_accuracy: float  # on all columns, without PCA
    plain_seconds: float
    pca_seconds: float  # to fit in every fold, and to score its rows

    @property
    def enough(self) -> int:
        """The position of the fewest components that come within a point of the best count."""
        return int(np.argmax(self.accuracies >= self.accuracies.max() - _AS_GOOD))


@dataclass(frozen=True)
class RegressionTrial:
    """Many samples, each fitted on 1, 2, ... components. With all of them, that is ordinary least squares."""

    estimates: Floats  # counts x samples x inputs
    errors: Floats  # root mean square on new rows, for each count

    @property
    def spreads(self) -> Floats:
        """For each count, a coefficient's standard deviation from sample to sample."""
        return np.sqrt(self.estimates.var(axis=1, ddof=1).mean(axis=1))

    @property
    def wrong_signs(self) -> Floats:
        """For each count, the share of all estimates whose sign is not the true one."""
        return (self.estimates * COEFFICIENTS < 0).mean(axis=(1, 2))


def try_neighbours(values: Floats, labels: Ints) -> NeighbourTrial:
    """Cross-validation on rows x columns, with PCA fitted on each fold's training rows alone."""
    counts = sorted({min(count, values.shape[1]) for count in _COUNTS})
    right, seconds, pca_seconds = np.zeros(len(counts) + 1), np.zeros(len(counts) + 1), 0.0
    for train, held in counting(folds(labels)):
        scores, taken = timed(lambda rows: fit_pca(values[rows], counts[-1])(values), train)
        pca_seconds += taken
        for at, inputs in enumerate([*(scores[:, :count] for count in counts), values]):
            known, new = np.ascontiguousarray(inputs[train]), np.ascontiguousarray(inputs[held])
            votes, taken = timed(vote, known, labels[train], new, runs=_TIMINGS)
            right[at] += (votes == labels[held]).sum()
            seconds[at] += taken
    right /= len(labels)
    return NeighbourTrial(values.shape[1], counts, right[:-1], seconds[:-1], right[-1], seconds[-1], pca_seconds)


@cache
def neighbours_on_digits(side: int, noise: float) -> NeighbourTrial:
    """The digits enlarged to `side` pixels, each pixel with its own noise, as a share of white."""
    pictures, labels = digits()
    times = side // pictures.pixels.shape[1]
    values = pictures.pixels.repeat(times, axis=1).repeat(times, axis=2).reshape(len(labels), -1) / WHITE
    return try_neighbours(values + generator().normal(0, noise, values.shape), labels)


def component_regressions(inputs: Floats, outcome: Floats) -> Floats:
    """The inputs' coefficients (counts x inputs) from regression on the first 1, 2, ... components."""
    scaling, fit = centred_pca(inputs)
    axes = fit.axes(fit.rank)
    # Scores are uncorrelated, so each has the slope that it would have alone.
    slopes = outcome @ scaling.project(inputs, axes) / (fit.eigenvalues[: fit.rank] * (len(inputs) - 1))
    return (axes * slopes).T.cumsum(axis=0)


@cache
def try_regression(correlation: float) -> RegressionTrial:
    """Standard normal inputs with this correlation between every pair."""
    width, random = len(COEFFICIENTS), generator()
    covariance = correlation + (1 - correlation) * np.eye(width)
    inputs = random.normal(size=(SAMPLES, ROWS, width)) @ np.linalg.cholesky(covariance).T
    outcomes = inputs @ COEFFICIENTS + random.normal(0, NOISE, (SAMPLES, ROWS))
    estimates = np.stack(list(map(component_regressions, inputs, outcomes, strict=True)), axis=1)
    # The population is known, so the error on new rows is exact and needs no test set.
    intercepts = outcomes.mean(axis=1) - (estimates * inputs.mean(axis=1)).sum(axis=2)
    misses = estimates - COEFFICIENTS
    squares = NOISE**2 + intercepts**2 + (misses @ covariance * misses).sum(axis=2)
    return RegressionTrial(estimates, np.sqrt(squares.mean(axis=1)))
