"""Lesson 2: PCA of a table small enough to check by hand, by three routes."""

from dataclasses import dataclass

import numpy as np
lazy from sklearn.decomposition import PCA

from pca_core.base.arrays import Floats
from pca_core.lessons.shared.plane import Plane

Rows = tuple[tuple[float, ...], ...]

PRESET: Rows = ((1, 1), (2, 2), (3, 3))
FEWEST_ROWS, MOST_ROWS, LARGEST = 3, 6, 1000  # enough for two components, and little enough to check by hand
_TIED = 1e-9  # eigenvalues this close, relative to the first, differ by rounding alone

SNIPPET = """
import numpy as np

X = np.array([[1.0, 1.0], [2.0, 2.0], [3.0, 3.0]])
Z = X - X.mean(axis=0)
eigenvalues, axes = np.linalg.eigh(Z.T @ Z / (len(X) - 1))  # smallest first
print("eigenvalues:", eigenvalues[::-1].round(3))
print("PC1 scores:", (Z @ axes[:, -1]).round(3))

U, s, Vt = np.linalg.svd(Z, full_matrices=False)
print("by SVD:", (s**2 / (len(X) - 1)).round(3))
"""


def rows_from(written: str) -> Rows:
    """Reads "1_1~2_2~3_3". Anything else gives the preset, and a number out of range the nearest within it."""
    try:
        values = np.array([[float(cell) for cell in row.split("_", 2)] for row in written.split("~")[:MOST_ROWS]])
    except ValueError:
        return PRESET
    if len(values) < FEWEST_ROWS or values.shape[1] != 2 or np.isnan(values).any():
        return PRESET
    return tuple(map(tuple, values.clip(-LARGEST, LARGEST).round(2).tolist()))


def rows_as_text(rows: Rows) -> str:
    """What `rows_from` reads, with separators that an address carries unescaped."""
    return "~".join(f"{x:g}_{y:g}" for x, y in rows)


@dataclass(frozen=True)
class Route:
    """The two components as one method finds them."""

    eigenvalues: Floats
    axes: Floats  # as columns, with the signs that this route gave them


@dataclass(frozen=True)
class Working:
    """What each step makes of one small table."""

    plane: Plane  # from the covariance matrix, with the signs of the analysis pages
    singular_values: Floats
    svd: Route

    @property
    def is_one_point(self) -> bool:
        """Whether all rows are the same, which leaves no variance."""
        return bool((self.plane.values == self.plane.values[0]).all())

    @property
    def is_tied(self) -> bool:
        """With equal eigenvalues any pair of perpendicular axes is right, so the routes need not agree."""
        first, second = self.plane.eigenvalues
        return self.is_one_point or bool(first - second <= _TIED * first)

    def scikit_learn(self) -> Route:
        """The third route, computed only when asked for, since the library is slow to load."""
        # It divides by the total variance, which is 0 if all rows are the same.
        with np.errstate(invalid="ignore"):
            model = PCA(2, svd_solver="full").fit(self.plane.values)
        return Route(model.explained_variance_, model.components_.T)

    def flipped(self) -> list[str]:
        """The components whose sign is not the same by all three routes."""
        agreement = np.minimum(
            *((route.axes * self.plane.axes).sum(axis=0) for route in (self.svd, self.scikit_learn()))
        )
        return [f"PC{number}" for number, cosine in enumerate(agreement, 1) if cosine < 0]


def work_out(rows: Rows) -> Working:
    """Takes three or more rows of two numbers through the covariance matrix, and through SVD."""
    plane = Plane.fit(np.array(rows, dtype=float), solver="product")
    _, singular, directions = np.linalg.svd(plane.centred, full_matrices=False)
    return Working(plane, singular, Route(singular**2 / (len(rows) - 1), directions.T))
