"""Splits the rows into each likely number of clusters, and suggests one."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
lazy from scipy.spatial.distance import cdist
lazy from sklearn.metrics import silhouette_samples

from pca_core.base.arrays import Bools, Floats, Ints, canonical_order, spread_positions
from pca_core.base.notices import InputError, Notice, notice, warning
from pca_core.methods.clusters import ward
from pca_core.methods.clusters.kmeans import kmeans, nearest
from pca_core.spec import ClusterMethod

MOST_CLUSTERS = 10
SHOWN_UP_TO = 8
SILHOUETTE_ROWS = 1500  # since it takes the distance between every two
_MOST_SUGGESTED = 6
_LOPSIDED = 0.75  # of the rows in one cluster: past this, a split only sets a few outliers apart
WEAK = 0.25  # mean silhouette, under which the clusters have no gaps between them


def centres_of(points: Floats, weights: Floats | None, labels: Ints) -> Floats:
    """The weighted mean of the `points` (rows x components) with each label: clusters x components."""
    weights = np.ones(len(points)) if weights is None else weights
    sums = np.column_stack([np.bincount(labels, weights * column) for column in points.T])
    return sums / np.bincount(labels, weights)[:, None]


@dataclass(frozen=True)
class Split:
    """The rows of the fit in some number of clusters, and how well they lie apart."""

    labels: Ints  # from 0, for the points in canonical order
    centres: Floats  # clusters x components
    within_ss: float
    silhouette: float  # mean of (b - a) / max(a, b), for a row's mean distance a to its own cluster and b to the next
    largest_share: float


class ClusterSearch:
    """Splits the `active` rows of `scores` (rows x components), which have the `weights`.

    Its `points` are those rows, rounded and sorted so that neither their order nor rounding noise reaches a result.
    """

    def __init__(self, scores: Floats, active: Bools, weights: Floats | None, method: ClusterMethod) -> None:
        self.method = method
        self.scores = scores
        # Nine decimals of the scores' own scale, so that the unit of centred-only data does not matter.
        self._unit = 10 ** np.floor(np.log10(np.abs(scores[:, 0]).max()))
        order = canonical_order(scores[active] / self._unit)
        self.rows = np.flatnonzero(active)[order]
        self.points = (scores[self.rows] / self._unit).round(9) * self._unit
        self.weights = None if weights is None else weights[order].round(12)
        distinct = len(np.unique(self.points[spread_positions(len(order), 1000)], axis=0))
        self.most = min(MOST_CLUSTERS, distinct, len(order) - 1)
        self._splits: dict[int, Split] = {}

    def weights_at(self, positions: Ints) -> Floats | None:
        return None if self.weights is None else self.weights[positions]

    @cached_property
    def tree_positions(self) -> Ints:
        """Which of the `points` are the leaves of Ward's `tree`."""
        return spread_positions(len(self.points), ward.MOST_ROWS)

    @cached_property
    def tree(self) -> Floats:
        return ward.linkage(self.points[self.tree_positions], self.weights_at(self.tree_positions))

    def _silhouette(self, labels: Ints) -> float:
        positions = spread_positions(len(self.points), SILHOUETTE_ROWS)
        if len(np.unique(labels[positions])) < 2:
            return 0.0
        distances = cdist(self.points[positions], self.points[positions])  # not kept: it outweighs a small table
        widths = silhouette_samples(distances, labels[positions], metric="precomputed")
        return float(np.average(widths, weights=self.weights_at(positions)))

    def _labels(self, count: int) -> Ints:
        if self.method == "kmeans":
            return np.unique(kmeans(self.points, self.weights, count), return_inverse=True)[1]
        in_tree, labels = self.tree_positions, ward.cut(self.tree, count)
        everyone = nearest(self.points, centres_of(self.points[in_tree], self.weights_at(in_tree), labels))
        everyone[in_tree] = labels
        return everyone

    def _measured(self, labels: Ints) -> Split:
        centres = centres_of(self.points, self.weights, labels)
        squares = ((self.points - centres[labels]) ** 2).sum(axis=1)
        within = float(squares.sum() if self.weights is None else squares @ self.weights)
        return Split(labels, centres, within, self._silhouette(labels), np.bincount(labels).max() / len(labels))

    def split(self, count: int) -> Split:
        """The rows in `count` clusters, found once. Raises `InputError` unless that is from 2 to `most`."""
        if not 2 <= count <= self.most:
            raise InputError(
                "cluster_count",
                "The number of clusters must be from 2 to {most}, not {count}.",
                most=self.most,
                count=count,
            )
        if count not in self._splits:
            self._splits[count] = self._measured(self._labels(count))
        return self._splits[count]

    def splits(self, up_to: int = _MOST_SUGGESTED) -> dict[int, Split]:
        return {count: self.split(count) for count in range(2, min(up_to, self.most) + 1)}

    def suggestion(self) -> tuple[int, list[Notice]]:
        """The best silhouette among splits whose largest cluster holds at most 75% of the rows, else the best."""
        splits = self.splits()
        best = max(splits, key=lambda count: round(splits[count].silhouette, 9))
        balanced = [count for count, split in splits.items() if split.largest_share <= _LOPSIDED]
        chosen = max(balanced, key=lambda count: round(splits[count].silhouette, 9), default=best)
        if chosen == best:
            return chosen, []
        passed_over = notice(
            "lopsided_split",
            "A split into {count} has a better silhouette, but was passed over: one of its clusters holds {share:.0%} "
            "of the rows.",
            count=best,
            share=splits[best].largest_share,
        )
        return chosen, [passed_over]

    def notices(self, split: Split) -> Iterator[Notice]:
        """Whether the split is weak, and which of its figures come from a sample."""
        if split.silhouette < WEAK:
            yield warning(
                "weak_clusters",
                "The clusters are weak (silhouette {silhouette:.2f}): they cut up one cloud, with no gaps "
                "between them.",
                silhouette=split.silhouette,
            )
        if len(self.points) > SILHOUETTE_ROWS:
            yield notice("silhouette_sample", "Silhouettes come from a sample of {count} rows.", count=SILHOUETTE_ROWS)
        if self.method == "ward" and len(self.points) > ward.MOST_ROWS:
            yield notice(
                "ward_sample",
                "Ward's tree is built on a sample of {count} rows; the others join their nearest cluster.",
                count=ward.MOST_ROWS,
            )
