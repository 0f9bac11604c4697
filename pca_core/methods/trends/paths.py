"""Each place's way through the components, in a fit that all years share."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from pca_core.codebook.entities import followed
from pca_core.methods.clusters.clustering import Clustering
from pca_core.methods.clusters.kmeans import nearest
from pca_core.methods.pca.components import Components
from pca_core.prepare.prepared import Prepared


@dataclass(frozen=True)
class Paths:
    """Where each place lies in each year, and in which cluster."""

    scores: pd.DataFrame  # by name and year; several rows of one name and year are averaged
    clusters: pd.Series

    @classmethod
    def of(cls, prepared: Prepared, components: Components, clustering: Clustering) -> Paths:
        dataset = prepared.selection.dataset
        keys = [followed(dataset, prepared.ids).rename("name"), pd.Series(dataset.years, prepared.ids, name="year")]
        weights = pd.Series(1.0 if prepared.given_weights is None else prepared.given_weights.clip(1e-12), prepared.ids)
        sums = pd.DataFrame(components.subspace.scores, prepared.ids).mul(weights, axis="index").groupby(keys).sum()
        points = sums.div(weights.groupby(keys).sum(), axis="index")
        own = clustering.numbers.groupby(keys)
        clusters = own.first().where(own.nunique() == 1, nearest(points.to_numpy(), clustering.centres) + 1)
        return cls(pd.DataFrame(components.turned(points.to_numpy()), points.index, components.keys), clusters)

    @cached_property
    def _ends(self) -> tuple[pd.Index, pd.Index]:
        """The first and last entry of each name that has more than one."""
        names = self.scores.index.get_level_values("name")
        is_first, is_last = ~names.duplicated(), ~names.duplicated(keep="last")
        return self.scores.index[is_first & ~is_last], self.scores.index[is_last & ~is_first]

    @cached_property
    def changes(self) -> pd.DataFrame:
        """By name: from its first year to its last, on each component."""
        first, last = self._ends
        return self.scores.loc[last].droplevel("year") - self.scores.loc[first].droplevel("year")

    @cached_property
    def moves(self) -> pd.DataFrame:
        """By name: its first and last year, and its cluster in each."""
        first, last = self._ends
        table = {
            "from_year": first.get_level_values("year"),
            "to_year": last.get_level_values("year"),
            "from_cluster": self.clusters[first].to_numpy(),
            "to_cluster": self.clusters[last].to_numpy(),
        }
        return pd.DataFrame(table, first.get_level_values("name"))

    def biggest_movers(self, keys: list[str], count: int) -> pd.Index:
        """The `count` names that moved furthest on the components `keys`, the furthest first."""
        return np.sqrt((self.changes[keys] ** 2).sum(axis="columns")).nlargest(count).index
