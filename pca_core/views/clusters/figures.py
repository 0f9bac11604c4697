"""Charts for choosing and reading clusters."""

from dataclasses import replace

import numpy as np
lazy from scipy.cluster import hierarchy

from pca_core.analysis import Analysis
from pca_core.base.i18n import Translator
from pca_core.methods.clusters.search import SHOWN_UP_TO
from pca_core.methods.spatial.regions import Mapped
from pca_core.views.places.figures import MapView, choropleth
from pca_core.views.shared.colouring import colouring
from pca_core.views.shared.theme import (
    ACCENT,
    MUTED,
    PRIMARY,
    Figure,
    Trace,
    axis,
    category_axis,
    category_colour,
    figure,
    line,
)

_MOST_LEAVES = 70


def number_chooser(analysis: Analysis, t: Translator) -> Figure:
    chosen = len(analysis.clusters.sizes)
    splits = analysis.cluster_search.splits(max(SHOWN_UP_TO, chosen))
    counts = list(splits)
    marker = {
        "size": [14 if count == chosen else 8 for count in counts],
        "color": [ACCENT if count == chosen else PRIMARY for count in counts],
    }
    points: Trace = {"mode": "lines+markers", "marker": marker, "hoverinfo": "y"}
    return figure(
        [
            line(counts, [split.silhouette for split in splits.values()], PRIMARY, **points),
            line(counts, [split.within_ss for split in splits.values()], PRIMARY, xaxis="x2", yaxis="y2", **points),
        ],
        280,
        xaxis=axis(t("Clusters"), domain=[0, 0.44], dtick=1),
        yaxis=axis(t("Silhouette (higher is clearer)")),
        xaxis2=axis(t("Clusters"), domain=[0.56, 1], dtick=1, anchor="y2"),
        yaxis2=axis(t("Spread within (look for an elbow)"), anchor="x2", rangemode="tozero"),
    )


def cluster_map(analysis: Analysis, mapped: Mapped, view: MapView, t: Translator) -> Figure:
    """Borderline places get a dot."""
    borderline = mapped.mean(analysis.stability.borderline.astype(float))
    marked = replace(view, marked=list(borderline.index[borderline > 0.5]), marked_as=t("Borderline"))
    return choropleth(mapped, colouring(analysis, "cluster:", t), marked, t)


def dendrogram(analysis: Analysis, t: Translator) -> Figure:
    search, clusters = analysis.cluster_search, analysis.clusters
    rows, leaves = search.rows[search.tree_positions], len(search.tree_positions)
    numbers = clusters.numbers.to_numpy()[rows].tolist()
    for left, right in search.tree[:, :2].astype(int):
        numbers.append(numbers[left] if numbers[left] == numbers[right] else 0)
    drawn = hierarchy.dendrogram(
        search.tree, _MOST_LEAVES, "lastp", no_plot=True, link_color_func=lambda node: str(numbers[node])
    )
    traces = []
    for number in sorted(set(drawn["color_list"])):
        links = [at for at, own in enumerate(drawn["color_list"]) if own == number]
        x, y = (
            np.pad(np.array(drawn[name])[links], ((0, 0), (0, 1)), constant_values=np.nan).ravel()
            for name in ("icoord", "dcoord")
        )
        traces.append(line((x - 5) / 10, y, category_colour(int(number) - 1) if int(number) else MUTED, width=1.6))
    names = [
        t.short(analysis.prepared.labels.iloc[rows[node]], 20)
        if node < leaves
        else t("{count} rows", count=int(search.tree[node - leaves, 3]))
        for node in drawn["leaves"]
    ]
    return figure(
        traces,
        420,
        xaxis=category_axis(names, tickangle=-90, tickfont={"size": 11}),
        yaxis=axis(t("Distance at which groups join")),
    )
