"""Data made to defeat PCA: classes that differ along the thin direction, curved shapes, and outliers."""

from dataclasses import dataclass
from functools import cache

import numpy as np
lazy from sklearn.datasets import make_circles, make_swiss_roll
lazy from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

from pca_core.base.arrays import SEED, Bools, Floats, Ints, generator
from pca_core.base.progress import counting
from pca_core.lessons.failures.embeddings import Cloud, Method, View, curved_methods, view
from pca_core.lessons.shared.fitting import centred_pca, fit_pca
from pca_core.prepare.numbers.outliers import robust_core

TRAINING_ROWS = 200
NEW_ROWS = 1000
_ALONG, _ACROSS = np.array([[np.cos(0.5), np.sin(0.5)], [-np.sin(0.5), np.cos(0.5)]])
ORDINARY_ROWS = 30
_FARTHEST = 24

CLASSES_SNIPPET = """
import numpy as np

y = np.arange(1000) % 2
X = np.random.default_rng(0).normal(0, [4, 0.4], (1000, 2)) + np.outer(2 * y - 1, [0, 1])
X -= X.mean(axis=0)
pc1 = np.linalg.eigh(np.cov(X.T)).eigenvectors[:, -1]
within = np.cov(X[y == 0].T) + np.cov(X[y == 1].T)
lda = np.linalg.solve(within, X[y == 1].mean(axis=0) - X[y == 0].mean(axis=0))
for name, axis in (("PC1", pc1), ("LDA", lda)):
    right = np.mean((X @ axis > 0) == y)
    print(name, max(right, 1 - right))
"""
KERNEL_SNIPPET = """
import numpy as np

angle = np.linspace(0, 2 * np.pi, 200, endpoint=False)
circle = np.c_[np.cos(angle), np.sin(angle)]
X = np.vstack([circle, 0.3 * circle])
K = np.exp(-2 * ((X[:, None] - X[None]) ** 2).sum(axis=2))
H = np.eye(400) - 1 / 400
first = np.linalg.eigh(H @ K @ H).eigenvectors[:, -1]
print("outer ring:", np.unique(first[:200].round(3)), "inner ring:", np.unique(first[200:].round(3)))
"""
OUTLIER_SNIPPET = """
import numpy as np

X = np.random.default_rng(0).normal(0, [3, 0.7], (30, 2))
for name, rows in (("without", X), ("with", np.vstack([X, [6, 23]]))):
    x, y = np.linalg.eigh(np.cov(rows.T)).eigenvectors[:, -1]
    print(name, "the outlier, PC1 lies at", np.degrees(np.arctan(y / x)).round(), "degrees")
"""


@dataclass(frozen=True)
class Split:
    """New rows on one line, and how many of them a cut across it classifies correctly."""

    positions: Floats
    accuracy: float


@dataclass(frozen=True)
class Classes:
    """Two thin classes, and three ways to tell them apart."""

    points: Floats  # new rows, in the two columns that matter
    labels: Ints
    explained: float  # by PC1
    pc1: Floats  # its direction in those two columns, as is the next
    discriminant: Floats
    count: int  # components kept before LDA
    by_pca: Split
    by_lda: Split
    by_both: Split


@dataclass(frozen=True)
class Pull:
    """PC1 with the outliers at one distance."""

    distance: int
    points: Floats  # the ordinary rows, then the outliers
    outliers: int
    kept: Bools  # by the robust fit
    plain: Floats
    robust: Floats
    plain_turn: float  # degrees from the ordinary rows' PC1
    robust_turn: float


def _pc1(values: Floats) -> Floats:
    return centred_pca(values)[1].axes(1)[:, 0]


def _class_rows(noise_columns: int) -> tuple[Floats, Ints]:
    """Two long, thin classes side by side, and columns of noise fainter than the gap between them."""
    random, rows = generator(), TRAINING_ROWS + NEW_ROWS
    labels = np.arange(rows) % 2
    along, across = random.normal(0, 4, rows), random.normal(2 * labels - 1, 0.4)
    noise = random.normal(0, 0.3, (rows, noise_columns))
    return np.hstack([np.outer(along, _ALONG) + np.outer(across, _ACROSS), noise]), labels


@cache
def separate_classes(noise_columns: int, count: int) -> Classes:
    """Fits PC1, LDA, and LDA after `count` components on the training rows, and judges them on the new ones."""
    values, labels = _class_rows(noise_columns)
    known, new = slice(TRAINING_ROWS), slice(TRAINING_ROWS, None)

    def split(inputs: Floats) -> tuple[Split, Floats]:
        model = LinearDiscriminantAnalysis().fit(inputs[known], labels[known])
        positions = model.decision_function(inputs[new])
        return Split(positions / positions.std(), model.score(inputs[new], labels[new])), model.coef_[0]

    _, fit = centred_pca(values[known])
    scores = fit_pca(values[known], count)(values)
    by_lda, weights = split(values)
    return Classes(
        points=values[new, :2],
        labels=labels[new],
        explained=float(fit.explained[0]),
        pc1=fit.axes(1)[:2, 0],
        discriminant=weights[:2] / np.linalg.norm(weights[:2]),
        count=scores.shape[1],
        by_pca=split(scores[:, :1])[0],
        by_lda=by_lda,
        by_both=split(scores)[0],
    )


@cache
def shape(name: str) -> Cloud:
    """Two "rings" (400 x 2) with their classes, or else the swiss roll (600 x 3), shaded along its length."""
    if name == "rings":
        values, labels = make_circles(400, factor=0.3, noise=0.05, random_state=SEED)
        return Cloud(values, labels, judged_by="line")
    values, along = make_swiss_roll(600, noise=0.1, random_state=SEED)
    values[:, 1] *= 1.5  # longer than it is wide, or PCA would happen to look straight down the roll
    return Cloud(values, shades=along)


@cache
def _shape_view(name: str, method: Method, reach: int) -> View:
    return view(shape(name), method, reach)


def shape_views(name: str, reach: int) -> list[View]:
    """PCA's plane and the curved methods'. Kept one by one, so that a click during a slow run loses little."""
    methods: list[Method] = ["pca", *curved_methods()]
    views = [_shape_view(name, method, reach) for method in counting(methods)]
    return [each for each in views if len(each.points)]


def seen_from_aside(cloud: Cloud) -> Floats:
    """The roll from a little off its axis, so that a flat drawing shows both its spiral and its length."""
    return cloud.values if cloud.values.shape[1] == 2 else cloud.values @ np.array([[1, 0], [0.13, 0.07], [0, 1]])


@cache
def pull_outliers(outliers: int) -> list[Pull]:
    """A pull for each distance from 0, as the outliers move away nearly at right angles to the cloud."""
    random = generator()
    ordinary = random.normal(size=(ORDINARY_ROWS, 2)) * [3, 0.7]
    ordinary -= ordinary.mean(axis=0)
    scatter = random.normal(0, 0.6, (outliers, 2))
    scatter -= scatter.mean(axis=0)
    true, heading = _pc1(ordinary), np.array([np.cos(1.3), np.sin(1.3)])

    def turn(axis: Floats) -> float:
        return float(np.degrees(np.arccos(np.abs(axis @ true).clip(max=1))))

    pulls = []
    for distance in counting(range(_FARTHEST + 1)):
        points = np.vstack([ordinary, distance * heading + scatter])
        kept = robust_core(points)
        plain, robust = _pc1(points), _pc1(points[kept])
        pulls.append(Pull(distance, points, outliers, kept, plain, robust, turn(plain), turn(robust)))
    return pulls
