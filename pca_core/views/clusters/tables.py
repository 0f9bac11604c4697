"""Tables of the clusters."""

import pandas as pd

from pca_core.analysis import Analysis
from pca_core.base.i18n import Translator
from pca_core.methods.clusters.search import SHOWN_UP_TO
from pca_core.views.clusters.findings import stability_word
from pca_core.views.shared.flat import by_indicator, by_row, named, side_by_side, titled


def members(analysis: Analysis, t: Translator) -> pd.DataFrame:
    """By row: its cluster, how surely it belongs there, and its scores."""
    clusters = analysis.clusters
    names = {number: clusters.name(number, t) for number in clusters.sizes.index}
    table = {
        t("Cluster"): clusters.numbers,
        t("Name"): clusters.numbers.map(names),
        t("Confidence (%)"): 100 * analysis.stability.confidence,
    }
    return by_row(analysis, t, table, titled(analysis.components.scores, analysis))


def overview(analysis: Analysis, t: Translator) -> pd.DataFrame:
    """By cluster: its size, most typical row and stability."""
    clusters, jaccard = analysis.clusters, analysis.stability.jaccard
    table = {
        t("Cluster"): pd.Series(clusters.titles(t)),
        t("Members"): clusters.sizes,
        t("Most typical"): named(clusters.typical.map(analysis.prepared.labels), t),
        t("Stability"): jaccard.map(lambda value: t(stability_word(value))),
        t("Mean Jaccard"): jaccard,
    }
    return side_by_side(clusters.sizes.index, table)


def profiles(analysis: Analysis, t: Translator) -> pd.DataFrame:
    """By indicator: the mean of all rows and of each cluster, in original units."""
    found, titles = analysis.clusters.profiles, analysis.clusters.titles(t)
    return by_indicator(found.overall.index, t, {t("All"): found.overall}, found.means.T.rename(columns=titles))


def traits(analysis: Analysis, t: Translator, number: int, most: int = 4) -> pd.DataFrame:
    """What sets one cluster apart, in original units."""
    found, wording = analysis.clusters.profiles, analysis.prepared.wording
    values = {t(wording.in_group): found.means.loc[number], t(wording.in_all): found.overall}
    table = by_indicator(found.distinctive(number, most).index, t, values)
    return table.rename(columns={t("Indicator"): t(wording.term)})


def choices(analysis: Analysis, t: Translator) -> pd.DataFrame:
    """By number of clusters: how well the rows split into so many."""
    splits = analysis.cluster_search.splits(SHOWN_UP_TO)
    table = {
        t("Clusters"): list(splits),
        t("Silhouette"): [split.silhouette for split in splits.values()],
        t("Within-cluster sum of squares"): [split.within_ss for split in splits.values()],
        t("Largest cluster (%)"): [100 * split.largest_share for split in splits.values()],
    }
    return pd.DataFrame(table)
