"""Whether the clusters come back when the rows are resampled (Hennig, 2007)."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from pca_core.base.arrays import Floats, Ints, blocks, generator, spread_positions
from pca_core.base.progress import counting
from pca_core.methods.clusters import ward
from pca_core.methods.clusters.clustering import Clustering
from pca_core.methods.clusters.kmeans import best_centres, nearest
from pca_core.methods.clusters.search import ClusterSearch, centres_of

STABLE, DISSOLVES = 0.85, 0.6  # mean Jaccard overlaps: a cluster comes back from the one, and not under the other
BORDERLINE = 0.75  # of the resamples: a row that stays with its cluster in fewer lies between two
RESAMPLES = 100
MOST_ROWS = 600
_STARTS = 10
_MANY_ROWS, _FEW_RESAMPLES = 20_000, 20  # every row is placed anew in each resample, so a large table gets fewer


@dataclass(frozen=True)
class Stability:
    """How often each cluster, and each row's place in it, comes back."""

    jaccard: pd.Series  # by cluster number: mean overlap with its best match among the resample's clusters
    confidence: pd.Series  # by row id: the share of resamples in which it stays with its cluster

    @property
    def is_stable(self) -> bool:
        return bool((self.jaccard >= STABLE).all())

    @property
    def borderline(self) -> pd.Series:
        return self.confidence < BORDERLINE


def _recluster(search: ClusterSearch, points: Floats, weights: Floats, count: int) -> tuple[Ints, Floats]:
    """Labels (resamples x points) and centres for each resample, which is given as a weighting of the points."""
    if search.method == "kmeans":
        parts = counting(list(blocks(len(weights), _STARTS * len(points) * count, 1_000_000)))
        centres = np.concatenate([best_centres(points, weights[part], count, _STARTS) for part in parts])
        return nearest(points, centres), centres
    labels, centres = np.zeros(weights.shape, dtype=np.intp), np.zeros((len(weights), count, points.shape[1]))
    for at in counting(range(len(weights))):
        drawn = np.flatnonzero(weights[at])
        # Unweighted, a row drawn twice can simply be given twice, which lets SciPy build the tree.
        given = drawn if search.weights is not None else np.repeat(drawn, weights[at, drawn].astype(int))
        own_weights = None if search.weights is None else weights[at, given]
        own = ward.cut(ward.linkage(points[given], own_weights), min(count, len(given)))
        centres[at] = np.resize(centres_of(points[given], own_weights, own), centres.shape[1:])
        labels[at] = nearest(points, centres[at])
        labels[at, given] = own
    return labels, centres


def measure_stability(clustering: Clustering) -> Stability:
    """Reclusters resamples of the scores, and compares by Jaccard's overlap: rows in both / rows in either."""
    search, count = clustering.search, len(clustering.sizes)
    sample = spread_positions(len(search.points), MOST_ROWS)
    points, own = search.points[sample], clustering.number_of[search.split(count).labels[sample]] - 1
    times_drawn = generator().multinomial(len(sample), np.full(len(sample), 1 / len(sample)), RESAMPLES)
    weights = times_drawn.astype(float) * (1.0 if search.weights is None else search.weights[sample])
    labels, centres = _recluster(search, points, weights, count)

    before = (own[:, None] == np.arange(count)) & (times_drawn > 0)[..., None]  # resamples x points x clusters
    after = (labels[..., None] == np.arange(count)) & (times_drawn > 0)[..., None]
    both = before.mT.astype(float) @ after
    overlap = both / (before.sum(axis=1)[..., None] + after.sum(axis=1)[:, None, :] - both).clip(1)
    jaccard = overlap.max(axis=2).sum(axis=0) / before.any(axis=1).sum(axis=0).clip(1)

    # Each new cluster stands for the old one that it overlaps most.
    stands_for, numbers = overlap.argmax(axis=1), clustering.numbers.to_numpy() - 1
    present, rounds = before.any(axis=1), RESAMPLES if len(numbers) <= _MANY_ROWS else _FEW_RESAMPLES
    stays, chances = np.zeros(len(numbers)), np.zeros(len(numbers))
    for at in range(rounds):
        found = nearest(search.scores, centres[at])
        found[search.rows[sample]] = labels[at]
        stays += (stands_for[at, found] == numbers) & present[at, numbers]
        chances += present[at, numbers]
    confidence = pd.Series(stays / chances.clip(1), clustering.numbers.index)
    return Stability(pd.Series(jaccard, clustering.sizes.index), confidence)
