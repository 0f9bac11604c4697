"""PCA and its rivals, each drawing the same rows in a plane, and how well each does."""

import threading
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from importlib.util import find_spec
from typing import Literal

import numpy as np
lazy from sklearn.decomposition import KernelPCA
lazy from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
lazy from sklearn.exceptions import ConvergenceWarning
lazy from sklearn.linear_model import LogisticRegression
lazy from sklearn.manifold import TSNE
lazy from sklearn.neighbors import NearestNeighbors
lazy from sklearn.neural_network import MLPRegressor

from pca_core.base.arrays import SEED, Floats, Ints
from pca_core.base.i18n import Message, msg
from pca_core.base.notices import InputError
from pca_core.lessons.shared.fitting import Projector, fit_pca, folds, timed, vote
from pca_core.prepare.numbers.outliers import robust_core

Method = Literal["pca", "robust", "lda", "pca_lda", "kernel", "autoencoder", "tsne", "umap"]

METHOD_NAMES: dict[Method, Message] = {
    "pca": msg("PCA"),
    "robust": msg("Robust PCA"),
    "lda": msg("LDA"),
    "pca_lda": msg("PCA then LDA"),
    "kernel": msg("Kernel PCA"),
    "autoencoder": msg("Autoencoder"),
    "tsne": msg("t-SNE"),
    "umap": msg("UMAP"),
}
NEAREST = 10
BEFORE_LDA = 5
UNLABELLED = -1
_HIDDEN = 32  # units on each side of the autoencoder's two
_SAME = 1e-9  # rows of unit size that differ by less are one row, but for rounding
# Numba's default threading layer ends the whole process if two threads enter it at once.
_ONE_UMAP = threading.Lock()


@dataclass(frozen=True, eq=False)
class Cloud:
    """Rows to be drawn in a plane, with their classes if they have any."""

    values: Floats  # rows x columns
    labels: Ints | None = None
    shades: Floats | None = None  # a number to colour by, where there are no classes
    judged_by: Literal["line", "vote"] = "vote"  # how classes are told apart in the plane


@dataclass(frozen=True)
class View:
    """One method's plane, and how well it does."""

    method: Method
    points: Floats  # rows x 2; no rows where the method does not apply
    kept: float  # the share of each row's nearest neighbours that stay so
    accuracy: float  # cross-validated; NaN without classes
    seconds: float

    @property
    def score(self) -> float:
        """What methods are ranked by: accuracy where there are classes, else neighbours kept."""
        return self.kept if np.isnan(self.accuracy) else self.accuracy


def has_umap() -> bool:
    """Whether the optional package is installed, found without its slow import."""
    return find_spec("umap") is not None


def curved_methods() -> list[Method]:
    """The methods that can bend a cloud, as far as they are installed."""
    return ["kernel", "autoencoder", "tsne", "umap"] if has_umap() else ["kernel", "autoencoder", "tsne"]


def _nearest(values: Floats, count: int) -> tuple[Floats, Ints]:
    return NearestNeighbors(n_neighbors=count).fit(values).kneighbors()


def neighbours_kept(values: Floats, points: Floats) -> float:
    """The share of each row's nearest neighbours in `values` that are also its nearest in `points`."""
    count = max(min(NEAREST, len(values) // 3), 1)
    before, after = _nearest(values, count)[1], _nearest(points, count)[1]
    return float((before[:, :, None] == after[:, None, :]).any(axis=2).mean())


def _kernel(values: Floats, reach: int) -> Floats:
    width = _nearest(values, reach)[0][:, -1].mean()
    gamma = 0.5 / max(width, 1e-3) ** 2  # repeated rows can leave no width at all
    return KernelPCA(2, kernel="rbf", gamma=gamma, random_state=SEED).fit_transform(values)


def _autoencoder(values: Floats, _: int) -> Floats:
    network = MLPRegressor(
        hidden_layer_sizes=(_HIDDEN, 2, _HIDDEN), activation="tanh", solver="lbfgs", max_iter=600, random_state=SEED
    )
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):  # stopped early: a class is waiting
        network.fit(values, values)
    for weights, offsets in zip(network.coefs_[:2], network.intercepts_[:2], strict=True):
        values = np.tanh(values @ weights + offsets)
    return values


def _tsne(values: Floats, reach: int) -> Floats:
    return TSNE(perplexity=reach, max_iter=500, random_state=SEED).fit_transform(values)


def _umap(values: Floats, reach: int) -> Floats:
    try:
        from umap import UMAP
    except ImportError as error:
        raise InputError("umap_broken", "UMAP is installed but could not be loaded.") from error
    with _ONE_UMAP:
        return UMAP(n_neighbors=reach, random_state=SEED, n_jobs=1).fit_transform(values)


_UNSUPERVISED: dict[Method, Callable[[Floats, int], Floats]] = {
    "pca": lambda values, _: fit_pca(values, 2)(values),
    "robust": lambda values, _: fit_pca(values[robust_core(values)], 2)(values),
    "kernel": _kernel,
    "autoencoder": _autoencoder,
    "tsne": _tsne,
    "umap": _umap,
}


def _fit_lda(values: Floats, labels: Ints, after_pca: bool) -> Projector:
    reduce: Projector = fit_pca(values, BEFORE_LDA) if after_pca else np.asarray
    inputs = reduce(values)
    if all(np.ptp(inputs[labels == label], axis=0).max() < _SAME for label in np.unique(labels)):
        raise InputError("lda_degenerate", "LDA needs rows that differ within a group.")
    with np.errstate(invalid="ignore"):  # groups with one mean leave no variance to share out
        model = LinearDiscriminantAnalysis().fit(inputs, labels)

    def project(rows: Floats) -> Floats:
        # Two classes give one discriminant, and the plane's other side stays empty.
        found = model.transform(reduce(rows))[:, :2]
        return np.pad(found, ((0, 0), (0, 2 - found.shape[1])))

    return project


def _accuracy(cloud: Cloud, points: Floats, method: Method) -> float:
    """Methods that see the classes are fitted again in each fold, or they would be judged on what they were told."""
    if cloud.labels is None:
        return np.nan
    known = cloud.labels != UNLABELLED
    values, labels, points, right = cloud.values[known], cloud.labels[known], points[known], 0
    for train, held in folds(labels):
        if method not in _UNSUPERVISED:
            points = _fit_lda(values[train], labels[train], method == "pca_lda")(values)
        if cloud.judged_by == "line":
            even = points / points.std(axis=0).clip(1e-12)
            guesses = LogisticRegression(alpha=0.01).fit(even[train], labels[train]).predict(even[held])
        else:
            guesses = vote(points[train], labels[train], points[held])
        right += (guesses == labels[held]).sum()
    return float(right / len(labels))


def _embed(method: Method, values: Floats, labels: Ints | None, reach: int) -> Floats:
    if method in _UNSUPERVISED:
        return _UNSUPERVISED[method](values, max(min(reach, len(values) // 3), 2)).astype(float)
    assert labels is not None
    return _fit_lda(values[labels != UNLABELLED], labels[labels != UNLABELLED], method == "pca_lda")(values)


def view(cloud: Cloud, method: Method, reach: int) -> View:
    """One method's plane. `reach` rows count as near: t-SNE's perplexity, UMAP's neighbours, a kernel's width."""
    values = cloud.values - cloud.values.mean(axis=0)
    values /= np.sqrt(np.mean(values**2))  # one factor for all columns, which keeps the shape
    try:
        points, seconds = timed(_embed, method, values, cloud.labels, reach)
        return View(method, points, neighbours_kept(values, points), _accuracy(cloud, points, method), seconds)
    except InputError:
        return View(method, np.empty((0, 2)), np.nan, np.nan, np.nan)
