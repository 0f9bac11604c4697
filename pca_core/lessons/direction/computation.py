"""Lesson 1: the variance of a cloud along any line, and the line that holds the most."""

from dataclasses import dataclass

import numpy as np

from pca_core.base.arrays import Floats, dense, generator, spread_positions
from pca_core.lessons.shared.plane import Plane
from pca_core.methods.pca.ellipses import ellipse
from pca_core.prepare.prepared import Prepared

POINTS = 500
MEANS = (15.0, 230.0)
VARIANCES = (100, 25)
CORRELATION = 0.6
START_ANGLE, ANGLE_STEP = 120, 2
TURNS = 24
_FLAT = 1e-12  # of the total: a smaller variance is rounding error, and gives no correlation

SNIPPET = """
import numpy as np

population = np.array([[100, 30], [30, 25]])  # 30 = 0.6 * 10 * 5
X = np.random.default_rng(0).multivariate_normal([15, 230], population, 500)
X -= X.mean(axis=0)  # another sample than the one in the picture

angles = np.radians(np.arange(180))
variances = (X @ [np.cos(angles), np.sin(angles)]).var(axis=0, ddof=1)
print("best line:", variances.argmax(), "degrees, variance", variances.max().round(1))
print("sample eigenvalues:", np.linalg.eigvalsh(np.cov(X.T))[::-1].round(2))
print("population eigenvalues:", np.linalg.eigvalsh(population)[::-1].round(2))
"""


@dataclass(frozen=True)
class View:
    """The cloud as measured along a line and across it."""

    angle: float
    basis: Floats  # 2 x 2: the directions along and across, as columns
    along: float  # the variance of the projections
    across: float  # the variance of the residuals
    correlation: float


@dataclass(frozen=True)
class Cloud:
    """Points in a plane, simulated or from two named columns of a table."""

    plane: Plane
    population: Floats | None = None  # the eigenvalues of the distribution that it was drawn from
    names: tuple[str, str] | None = None

    @property
    def shown(self) -> Floats:
        """Centred points, thinned to what a browser animates smoothly. The fit has all of them."""
        return self.plane.scaling.apply(self.plane.values[spread_positions(len(self.plane.values), POINTS)])

    @property
    def contours(self) -> list[Floats]:
        """Of the fitted normal density, at one, two and three standard deviations; centred."""
        return [ellipse(np.zeros(2), self.plane.covariance, radius) for radius in (1, 2, 3)]

    def view(self, angle: float) -> View:
        """Along a line at `angle` degrees anticlockwise from the horizontal."""
        cosine, sine = np.cos(np.radians(angle)), np.sin(np.radians(angle))
        basis = np.array([[cosine, -sine], [sine, cosine]])
        (along, shared), (_, across) = basis.T @ self.plane.covariance @ basis
        along, across = max(along, 0), max(across, 0)
        is_flat = min(along, across) <= _FLAT * self.plane.total
        return View(angle, basis, along, across, 0 if is_flat else shared / np.sqrt(along * across))

    def lines(self) -> list[View]:
        """A view at each of the slider's angles, from 0 to 180 degrees."""
        return [self.view(angle) for angle in range(0, 181, ANGLE_STEP)]

    def turns(self) -> list[View]:
        """From the original axes to the principal axes, the shorter way round."""
        end = self.plane.angle - 180 * (self.plane.angle > 90)
        return [self.view(angle) for angle in np.linspace(0, end, TURNS + 1)]


def normal_cloud(correlation: float = CORRELATION, second_variance: float = VARIANCES[1]) -> Cloud:
    """A sample of a normal distribution, whose first variance is fixed."""
    spreads = np.sqrt([VARIANCES[0], second_variance])
    covariance = np.outer(spreads, spreads) * [[1, correlation], [correlation, 1]]
    # The same draws for every setting, so that a slider reshapes the cloud rather than replaces it.
    values = MEANS + generator().standard_normal((POINTS, 2)) @ np.linalg.cholesky(covariance).T
    return Cloud(Plane.fit(values), np.linalg.eigvalsh(covariance)[::-1])


def table_cloud(prepared: Prepared, first: int, second: int) -> Cloud:
    """Two indicators, by position, prepared and weighted as they are for the analysis."""
    pair = [first, second]
    values = dense(prepared.values[:, pair])[prepared.active]
    if prepared.is_standardized:
        values = (values - prepared.scaling.centre[pair]) / prepared.scaling.scale[pair]
    names = (prepared.indicators[first], prepared.indicators[second])
    return Cloud(Plane.fit(values, weights=prepared.weights), names=names)
