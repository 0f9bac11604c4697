"""Tables of change over time. Each is empty where there are no years, or no later file, to compare."""

import pandas as pd

from pca_core.analysis import Analysis
from pca_core.base.i18n import Translator
from pca_core.views.components.tables import loadings
from pca_core.views.shared.flat import named, side_by_side, titled


def paths(analysis: Analysis, t: Translator) -> pd.DataFrame:
    """By name and year: the cluster and the scores."""
    if (all_years := analysis.all_years) is None:
        return pd.DataFrame()
    found = all_years.paths
    keys, clusters = found.scores.index.to_frame(), found.clusters.map(all_years.clusters.label)
    table = {t("Name"): named(keys["name"], t), t("Year"): keys["year"], t("Cluster"): clusters}
    return side_by_side(keys.index, table, titled(found.scores, all_years))


def trend_loadings(analysis: Analysis, t: Translator) -> pd.DataFrame:
    """What the trends' components mean; empty where they are the analysis's own."""
    if (all_years := analysis.all_years) is None or not all_years.clusters.is_lettered:
        return pd.DataFrame()
    return loadings(all_years, t)


def movers(analysis: Analysis, t: Translator) -> pd.DataFrame:
    """By name, largest change on the first component first: what changed from its first year to its last."""
    if (all_years := analysis.all_years) is None:
        return pd.DataFrame()
    found = all_years.paths
    order = found.biggest_movers(all_years.components.keys[:1], len(found.changes))
    moves = {
        t("From"): found.moves["from_year"],
        t("To"): found.moves["to_year"],
        t("Cluster before"): found.moves["from_cluster"].map(all_years.clusters.label),
        t("Cluster after"): found.moves["to_cluster"].map(all_years.clusters.label),
    }
    return side_by_side(order, {t("Name"): order.map(t.name)}, titled(found.changes, all_years, t("Change in")), moves)


def cluster_moves(analysis: Analysis, t: Translator) -> pd.DataFrame:
    """How many went from each cluster (rows) to each (columns)."""
    if (all_years := analysis.all_years) is None:
        return pd.DataFrame()
    moves, titles = all_years.paths.moves, pd.Series(all_years.clusters.titles(t))
    counts = pd.crosstab(moves["from_cluster"], moves["to_cluster"])
    counts = counts.reindex(index=titles.index, columns=titles.index, fill_value=0)
    counts.columns = [t("To cluster {number}", number=all_years.clusters.label(number)) for number in titles.index]
    return side_by_side(titles.index, {t("Cluster before"): titles}, counts)


def projected(analysis: Analysis, t: Translator, keys: list[str] | None = None) -> pd.DataFrame:
    """The later file's scores and their changes, on the components in `keys` or on all."""
    if (found := analysis.projection) is None:
        return pd.DataFrame()
    scores = found.scores[keys or analysis.components.keys]
    changes = titled(scores - found.earlier[scores.columns], analysis, t("Change in"))
    rows = {t("Name"): named(found.names, t), t("Cluster"): found.clusters}
    return side_by_side(scores.index, rows, titled(scores, analysis), changes.dropna(axis="columns", how="all"))
