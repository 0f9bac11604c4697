"""Tables of change over time."""

import pandas as pd

from pca_core.analysis import Analysis
from pca_core.i18n import Translator
from pca_core.tables.flat import named, side_by_side, titled


def paths(analysis: Analysis, t: Translator) -> pd.DataFrame:
    if (all_years := analysis.all_years) is None:
        return pd.DataFrame()
    found = all_years.paths
    keys = found.scores.index.to_frame()
    return side_by_side(
        keys.index,
        {t("Name"): named(keys["name"], t), t("Year"): keys["year"], t("Cluster"): found.clusters},
        titled(found.scores, all_years),
    )


def movers(analysis: Analysis, t: Translator) -> pd.DataFrame:
    if (all_years := analysis.all_years) is None:
        return pd.DataFrame()
    found = all_years.paths
    order = found.biggest_movers(all_years.components.keys[:1], len(found.changes))
    headings = {
        "from_year": t("From"),
        "to_year": t("To"),
        "from_cluster": t("Cluster before"),
        "to_cluster": t("Cluster after"),
    }
    return side_by_side(
        order,
        {t("Name"): order.map(t.name)},
        titled(found.changes, all_years, t("Change in")),
        found.moves.rename(columns=headings),
    )


def cluster_moves(analysis: Analysis, t: Translator) -> pd.DataFrame:
    """How many went from each cluster (rows) to each (columns)."""
    if (all_years := analysis.all_years) is None:
        return pd.DataFrame()
    moves, titles = all_years.paths.moves, pd.Series(all_years.clusters.titles(t))
    counts = pd.crosstab(moves["from_cluster"], moves["to_cluster"]).reindex(
        index=titles.index, columns=titles.index, fill_value=0
    )
    return side_by_side(
        titles.index,
        {t("Cluster before"): titles},
        counts.rename(columns=lambda number: t("To cluster {number}", number=number)),
    )


def projected(analysis: Analysis, t: Translator) -> pd.DataFrame:
    if (found := analysis.projection) is None:
        return pd.DataFrame()
    changes = titled(found.scores - found.earlier, analysis, t("Change in")).dropna(axis="columns", how="all")
    return side_by_side(
        found.scores.index,
        {t("Name"): named(found.names, t), t("Cluster"): found.clusters},
        titled(found.scores, analysis),
        changes,
    )
