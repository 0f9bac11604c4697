"""One label has one meaning: a fit made for trends shares the analysis's labels only if it is the same fit."""

from dataclasses import replace

import numpy as np

from pca_core.methods.clusters.clustering import Clustering
from pca_core.methods.pca.components import Components

TREND_PREFIX = "TC"


def _is_same_fit(own: tuple[Components, Clustering], trend: tuple[Components, Clustering]) -> bool:
    (components, clusters), (trend_components, trend_clusters) = own, trend
    scores = trend_components.scores.reindex(components.ids)
    return (
        components.keys == trend_components.keys
        and np.allclose(scores, components.scores, rtol=0, atol=1e-8 * np.sqrt(components.total_variance))
        and bool((trend_clusters.numbers.reindex(components.ids) == clusters.numbers).all())
    )


def labelled(own: tuple[Components, Clustering], trend: tuple[Components, Clustering]) -> tuple[Components, Clustering]:
    """The trend's components and clusters: under the analysis's `own` names, or else as TC1, TC2, ... and A, B, ..."""
    components, clusters = trend
    if _is_same_fit(own, trend):
        return replace(components, names=own[0].names), replace(clusters, given_names=own[1].given_names)
    return replace(components, names={}, prefix=TREND_PREFIX), replace(clusters, given_names={}, is_lettered=True)
