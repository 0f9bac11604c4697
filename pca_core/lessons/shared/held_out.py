"""Fitting on some rows and judging on others, as the lessons about models do."""

from collections.abc import Callable

import numpy as np
lazy from sklearn.neighbors import KNeighborsClassifier

from pca_core.base.arrays import Bools, Floats, Ints, generator
from pca_core.methods.pca.decomposition import leading
from pca_core.prepare.scaling import Scaling

FOLDS = 5
NEIGHBOURS = 5

Projector = Callable[[Floats], Floats]


def folds(labels: Ints) -> list[Bools]:
    """The rows that each fold holds out. Every class is dealt round the folds, however few its rows."""
    shuffled = generator().permutation(len(labels))
    fold = np.empty(len(labels), dtype=int)
    fold[shuffled[np.argsort(labels[shuffled], kind="stable")]] = np.arange(len(labels)) % FOLDS
    return [fold == number for number in range(min(FOLDS, len(labels)))]


def fit_pca(values: Floats, count: int) -> Projector:
    """Gives any rows their scores on the first components of these."""
    scaling = Scaling.fit(values, None, standardize=False)
    axes = leading(values, scaling, None, min(count, len(values) - 1, values.shape[1]))[1]
    axes = axes * np.where(axes.sum(axis=0) < 0, -1, 1)
    return lambda rows: scaling.project(rows, axes)


def vote(known: Floats, labels: Ints, new: Floats) -> Ints:
    """Each new row's class, by its nearest known rows."""
    # One algorithm at every width, or timings would compare trees with brute force.
    return KNeighborsClassifier(min(NEIGHBOURS, len(known)), algorithm="brute").fit(known, labels).predict(new)
