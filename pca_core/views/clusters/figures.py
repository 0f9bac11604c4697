"""Charts for choosing and reading clusters."""

from dataclasses import replace

import numpy as np
lazy from scipy.cluster import hierarchy

from pca_core.analysis import Analysis
from pca_core.base.i18n import Translator
from pca_core.methods.clusters.search import SHOWN_UP_TO
from pca_core.methods.spatial.regions import Mapped
from pca_core.views.places.figures import MapView, choropleth
from pca_core.views.shared import theme
from pca_core.views.shared.colouring import colouring
from pca_core.views.shared.theme import ACCENT, MUTED, PRIMARY, Figure, axis, figure, line

_MOST_LEAVES = 70  # whose names fit side by side; beyond that, a leaf is a group of rows


def number_chooser(analysis: Analysis, t: Translator) -> Figure:
    """The silhouette and the spread within clusters for each number of them, with the chosen number marked."""
    chosen = len(analysis.clusters.sizes)
    splits = analysis.cluster_search.splits(max(SHOWN_UP_TO, chosen))
    counts = list(splits)
    marker = {
        "size": [14 if count == chosen else 8 for count in counts],
        "color": [ACCENT if count == chosen else PRIMARY for count in counts],
    }
    silhouettes = line(counts, [split.silhouette for split in splits.values()], PRIMARY)
    spreads = line(counts, [split.within_ss for split in splits.values()], PRIMARY, xaxis="x2", yaxis="y2")
    return figure(
        [theme.marked(trace, marker) | {"hoverinfo": "y"} for trace in (silhouettes, spreads)],
        280,
        xaxis=axis(t("Clusters"), domain=[0, 0.44], dtick=1),
        yaxis=axis(t("Silhouette (higher is clearer)")),
        xaxis2=axis(t("Clusters"), domain=[0.56, 1], dtick=1, anchor="y2"),
        yaxis2=axis(t("Spread within (look for an elbow)"), anchor="x2", rangemode="tozero"),
    )


def cluster_map(analysis: Analysis, mapped: Mapped, view: MapView, t: Translator) -> Figure:
    """Each place in its cluster's colour, with a dot where most of its rows are borderline."""
    borderline = mapped.mean(analysis.stability.borderline.astype(float))
    marked = replace(view, marked=list(borderline.index[borderline > 0.5]), marked_as=t("Borderline"))
    return choropleth(mapped, colouring(analysis, "cluster:", t), marked, t)


def dendrogram(analysis: Analysis, t: Translator) -> Figure:
    """The tree in which rows join. A branch that lies within one cluster has its colour."""
    search, clusters = analysis.cluster_search, analysis.clusters
    rows, leaves = search.rows[search.tree_positions], len(search.tree_positions)
    numbers = clusters.numbers.to_numpy()[rows].tolist()
    for left, right in search.tree[:, :2].astype(int):
        numbers.append(numbers[left] if numbers[left] == numbers[right] else 0)
    drawn = hierarchy.dendrogram(
        search.tree, _MOST_LEAVES, "lastp", no_plot=True, link_color_func=lambda node: str(numbers[node])
    )
    links, owners = np.dstack([drawn["icoord"], drawn["dcoord"]]), np.array(drawn["color_list"])
    traces = []
    for number in np.unique(owners):
        x, y = theme.in_pieces(links[owners == number]).T
        colour = theme.category_colour(int(number) - 1) if int(number) else MUTED
        traces.append(line((x - 5) / 10, y, colour, width=1.6))  # SciPy puts leaves at 5, 15, 25, ...
    names = [
        t.short(analysis.prepared.labels.iloc[rows[node]], 20)
        if node < leaves
        else t("{count} rows", count=int(search.tree[node - leaves, 3]))
        for node in drawn["leaves"]
    ]
    below = theme.category_axis(names, tickangle=-90, tickfont={"size": 11})
    return figure(traces, 420, xaxis=below, yaxis=axis(t("Distance at which groups join")))
