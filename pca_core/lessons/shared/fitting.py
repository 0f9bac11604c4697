"""Fitting PCA to a plain array, timing a fit, and judging it on rows that were held out."""

import time
import warnings
from collections.abc import Callable

import numpy as np
lazy from sklearn.model_selection import KFold, StratifiedKFold
lazy from sklearn.neighbors import KNeighborsClassifier

from pca_core.base.arrays import SEED, Floats, Ints
from pca_core.methods.pca.decomposition import Decomposition, Solver, decompose, leading
from pca_core.prepare.scaling import Scaling

FOLDS = 5
NEIGHBOURS = 5

Projector = Callable[[Floats], Floats]


def centred_pca(values: Floats, solver: Solver = "auto") -> tuple[Scaling, Decomposition]:
    """The centre and all components of rows x columns, neither weighted nor standardised."""
    scaling = Scaling.fit(values, None, standardize=False)
    return scaling, decompose(values, scaling, solver=solver)


def fit_pca(values: Floats, count: int) -> Projector:
    """A function from any rows to their scores (rows x `count`, or fewer) on the first components of `values`."""
    scaling = Scaling.fit(values, None, standardize=False)
    axes = leading(values, scaling, None, min(count, len(values) - 1, values.shape[1]))[1]
    axes = axes * np.where(axes.sum(axis=0) < 0, -1, 1)
    return lambda rows: scaling.project(rows, axes)


def timed[T](work: Callable[..., T], *inputs: object, runs: int = 1, within: float = np.inf) -> tuple[T, float]:
    """`work(*inputs)`, and the seconds of its fastest run. None is started once `within` seconds are spent."""
    seconds: list[float] = []
    while len(seconds) < runs and sum(seconds) < within:
        start = time.perf_counter()
        result = work(*inputs)
        seconds.append(time.perf_counter() - start)
    return result, min(seconds)


def folds(labels: Ints) -> list[tuple[Ints, Ints]]:
    """Each fold's training and held-out positions. Stratified, unless no class has a row for every fold."""
    splitter = StratifiedKFold if np.bincount(labels).max() >= FOLDS else KFold
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "The least populated class")  # it is only missing from some folds
        return list(splitter(FOLDS, shuffle=True, random_state=SEED).split(labels, labels))


def vote(known: Floats, labels: Ints, new: Floats) -> Ints:
    """Each new row's class, by the `labels` of its nearest known rows."""
    # One algorithm at every width, or timings would compare trees with brute force.
    return KNeighborsClassifier(min(NEIGHBOURS, len(known)), algorithm="brute").fit(known, labels).predict(new)
