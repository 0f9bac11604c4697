"""Lesson 3: what units do to PCA, and what it finds in a table with nothing in it."""

from dataclasses import dataclass
from functools import cache
from typing import cast

import numpy as np
import pandas as pd

from pca_core.analysis import Analysis
from pca_core.analysis.samples import shared_sample
from pca_core.base.arrays import SEED, Floats, generator
from pca_core.lessons.shared.plane import Plane
from pca_core.methods.pca.retention import Noise
from pca_core.sources import Source, Sources

TAKA_IN = {"taka": 1, "thousand": 1000, "lakh": 100_000}
SHAPES = {"64x10": (64, 10), "100x5": (100, 5), "1000x10": (1000, 10)}
DRAWS = range(1, 101)
_PEOPLE = 200

SNIPPET = """
import numpy as np

rng = np.random.default_rng(0)
age = rng.uniform(20, 60, 200)
X = np.column_stack([10_000 + 500 * age + rng.normal(0, 7000, 200), age])
for name, matrix in ("centred", np.cov(X.T)), ("standardised", np.corrcoef(X.T)):
    print(name, "PC1:", np.abs(np.linalg.eigh(matrix).eigenvectors[:, -1]).round(3))

noise = rng.normal(size=(64, 10))
print("noise:", np.linalg.eigvalsh(np.corrcoef(noise.T))[::-1].round(2))
"""


@dataclass(frozen=True)
class People:
    """Monthly income, then age."""

    unit: str
    centred: Plane
    standardised: Plane


def makeup(plane: Plane) -> Floats:
    """Each column's part in PC1: the squares of the axis, which add up to 1."""
    return plane.axes[:, 0] ** 2


def people(unit: str) -> People:
    """Simulated, in a `unit` of `TAKA_IN`: income rises with age, with much scatter."""
    rng = generator()
    age = rng.uniform(20, 60, _PEOPLE).round()
    income = (10_000 + 500 * age + rng.normal(0, 7000, _PEOPLE)).clip(5000).round(-2)
    values = np.column_stack([income / TAKA_IN[unit], age])
    return People(unit, Plane.fit(values), Plane.fit(values, standardize=True))


@dataclass(frozen=True)
class Scree:
    """A table's eigenvalues, largest first, beside those of noise."""

    rows: int
    eigenvalues: Floats
    limits: Floats  # what noise of this shape reaches
    beaten: int  # how many of the first components exceed their limits

    @classmethod
    def of(cls, analysis: Analysis) -> Scree:
        """Takes an analysis of numbers, which is always compared with noise."""
        noise = cast(Noise, analysis.noise)
        return cls(len(analysis.prepared.ids), analysis.fit.eigenvalues, noise.limits, noise.beaten)

    @property
    def share(self) -> float:
        """PC1's share of the variance."""
        return float(self.eigenvalues[0] / self.eigenvalues.sum())


def districts() -> Scree:
    """The scree of the built-in table of Bangladesh."""
    return Scree.of(shared_sample("bangladesh"))


def _random_table(shape: str, draw: int) -> Floats:
    return np.random.default_rng([SEED, draw]).standard_normal(SHAPES[shape])


def noise(shape: str, draw: int) -> Scree:
    """Independent normal numbers in one of `SHAPES`, analysed just as an uploaded table is."""
    values = _random_table(shape, draw)
    return Scree.of(Analysis(Sources(Source("noise", pd.DataFrame(values).add_prefix("noise ")))))


@cache
def lucky_draws(shape: str) -> tuple[int, ...]:
    """The draws whose first component beats noise, by chance alone."""
    limit = noise(shape, DRAWS[0]).limits[0]
    return tuple(draw for draw in DRAWS if np.linalg.eigvalsh(np.corrcoef(_random_table(shape, draw).T))[-1] > limit)
