"""One split as the user sees it: numbered along the first component, described, and named."""

from dataclasses import dataclass
from functools import cached_property
from string import ascii_uppercase

import numpy as np
import pandas as pd

from pca_core.base.arrays import Floats, Ints
from pca_core.base.i18n import Translator
from pca_core.base.notices import Notice
from pca_core.methods.clusters.kmeans import nearest
from pca_core.methods.clusters.search import ClusterSearch, Split
from pca_core.methods.pca.components import Components
from pca_core.prepare.prepared import Prepared, Profiles


@dataclass(frozen=True)
class Clustering:
    """Every row's cluster, numbered from 1, with what describes each cluster and what it is called."""

    search: ClusterSearch
    split: Split
    number_of: Ints  # the number, from 1, of each of the split's labels
    numbers: pd.Series  # by row id
    profiles: Profiles
    notices: tuple[Notice, ...]
    given_names: dict[int, str]
    is_lettered: bool = False  # A, B, ... in place of the numbers, for a split that is shown beside another

    @cached_property
    def sizes(self) -> pd.Series:
        return self.numbers.value_counts().sort_index()

    @property
    def centres(self) -> Floats:
        """In the subspace (clusters x components), in the order of the numbers."""
        return self.split.centres[np.argsort(self.number_of)]

    @cached_property
    def typical(self) -> pd.Series:
        """The id of the row nearest to each cluster's centre."""
        distances = ((self.search.points - self.split.centres[self.split.labels]) ** 2).sum(axis=1)
        ids = self.numbers.index[self.search.rows]
        return pd.Series(distances, ids).groupby(self.number_of[self.split.labels]).idxmin()

    def name(self, number: int, t: Translator) -> str:
        return self.given_names.get(number) or self.profiles.description(number, t)

    def label(self, number: int) -> int | str:
        return ascii_uppercase[number - 1] if self.is_lettered else number

    def titles(self, t: Translator) -> dict[int, str]:
        return {number: f"{t.digits(str(self.label(number)))}. {self.name(number, t)}" for number in self.sizes.index}


def build_clustering(
    prepared: Prepared, components: Components, search: ClusterSearch, count: int | None
) -> Clustering:
    """The split into `count` clusters, or the suggested one. Rows outside the fit join the nearest."""
    count, notices = search.suggestion() if count is None else (count, [])
    split = search.split(count)
    number_of = np.lexsort(components.turned(split.centres).round(9).T[::-1]).argsort() + 1
    labels = np.empty(len(prepared.ids), dtype=np.intp)
    labels[~prepared.active] = nearest(search.scores[~prepared.active], split.centres)
    labels[search.rows] = split.labels
    numbers = pd.Series(number_of[labels], prepared.ids, name="cluster")
    shares = (numbers.to_numpy() == np.arange(1, numbers.max() + 1)[:, None]) * prepared.row_weights
    profiles = prepared.profiles(shares / shares.sum(axis=1, keepdims=True))
    return Clustering(search, split, number_of, numbers, profiles, (*notices, *search.notices(split)), {})
