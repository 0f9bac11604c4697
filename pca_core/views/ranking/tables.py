"""Tables of the ranking."""

import pandas as pd

from pca_core.analysis import Analysis
from pca_core.analysis.labels import DIRECTION_NAMES
from pca_core.base.i18n import Translator
from pca_core.methods.ranking import decisions
from pca_core.views.ranking.findings import METHOD_NAMES, furthest_behind, priority_count
from pca_core.views.shared.flat import by_indicator, by_row, named, side_by_side

_MOST_EXPLAINED = 100  # rows of the priority list; reasons are worked out one row at a time


def ranking(analysis: Analysis, t: Translator) -> pd.DataFrame:
    """From the lowest index up."""
    index, intervals, tiers, count = analysis.ranked, analysis.rank_intervals, analysis.tiers, priority_count(analysis)
    table = {
        t("Rank"): index.ranks,
        t("Best rank"): intervals.low,
        t("Worst rank"): intervals.high,
        t("Index"): index.scores,
        t("Chance of lowest {count} (%)", count=count): intervals.percent_among_last(count),
        t("Tier"): tiers.numbers.map(tiers.names(analysis.spec.decision.tier_names, t)),
    }
    return by_row(analysis, t, table).iloc[index.scores.to_numpy().argsort(kind="stable")]


def priority_list(analysis: Analysis, t: Translator) -> pd.DataFrame:
    """Who comes first, how sure that is, and why."""
    count, intervals = priority_count(analysis), analysis.rank_intervals
    ids = analysis.ranked.lowest(count)[:_MOST_EXPLAINED]
    reasons = ["; ".join(t.short(name, 70) for name in furthest_behind(analysis, row)) for row in ids]
    table = {
        t("Name"): named(analysis.prepared.labels[ids], t),
        t("Rank"): analysis.ranked.ranks[ids],
        t("Could be"): [t("{low} to {high}", low=intervals.low[row], high=intervals.high[row]) for row in ids],
        t("Chance (%)"): intervals.percent_among_last(count)[ids],
        t("Furthest behind on"): reasons,
    }
    return side_by_side(ids, table)


def weights(analysis: Analysis, t: Translator) -> pd.DataFrame:
    """By indicator, heaviest first: its direction, and its weight under each way of weighting."""
    index = analysis.ranked
    ways = [t(DIRECTION_NAMES["higher" if sign > 0 else "lower"]) for sign in index.signs]
    directions = {t("Direction"): pd.Series(ways, index.weights.index)}
    by_method = index.all_weights.rename(columns=lambda method: t(METHOD_NAMES[method]))
    return by_indicator(index.weights.sort_values(ascending=False).index, t, directions, by_method)


def ranks_by_method(analysis: Analysis, t: Translator) -> pd.DataFrame:
    """By row: its rank under each way of weighting."""
    return by_row(analysis, t, analysis.ranked.all_ranks.rename(columns=lambda method: t(METHOD_NAMES[method])))


def to_learn_from(analysis: Analysis, t: Translator, row: int, indicator: str) -> pd.DataFrame:
    """The row itself, then its peers."""
    ids, prepared = pd.Index([row, *decisions.to_learn_from(analysis.ranked, row, indicator)]), analysis.prepared
    table = {
        t("Name"): named(prepared.labels[ids], t),
        t.name(indicator): prepared.original[indicator],
        t("Rank"): analysis.ranked.ranks,
    }
    filled = prepared.was_filled[indicator]
    return side_by_side(ids, table, {t("Filled"): filled} if filled[row] else {})


def cluster_shortfalls(analysis: Analysis, t: Translator) -> pd.DataFrame:
    """The indicators on which each cluster is furthest behind, beside the figure for all rows."""
    found = decisions.cluster_shortfalls(analysis.ranked, analysis.clusters.numbers)
    # An average of places is the nation's figure only with every place in it, each counted by its people.
    is_national = analysis.mapped and analysis.mapped.is_whole_country and found["population"].notna().all()
    table = {
        t("Cluster"): found["cluster"].map(analysis.clusters.titles(t)),
        t("Population"): found["population"].round(),
        t("Indicator"): found["indicator"].map(t.name),
        t("Here"): found["here"],
        t("National figure") if is_national else t("All"): found["overall"],
    }
    return pd.DataFrame(table).dropna(axis="columns", how="all")


def budget(analysis: Analysis, t: Translator) -> pd.DataFrame:
    """From the largest amount down."""
    if (found := analysis.budget) is None:
        return pd.DataFrame()
    headings = {"population": t("Population"), "shortfall": t("Shortfall"), "amount": t("Amount")}
    order = analysis.prepared.ids.get_indexer(found["amount"].sort_values(ascending=False, kind="stable").index)
    # Rows that are not paid are blank until they are dropped, which would turn whole amounts into floats.
    table = by_row(analysis, t, found.astype({"amount": "Int64"}).rename(columns=headings)).iloc[order]
    return table.astype({table.columns[-1]: "int64"})
