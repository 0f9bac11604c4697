"""Tables of what differs between two analyses."""

import numpy as np
import pandas as pd

from pca_core.analysis import Analysis
from pca_core.analysis.comparison import Comparison
from pca_core.base.i18n import Translator
from pca_core.views.shared.flat import named
from pca_core.views.versions.names import is_named, row_names


def components(comparison: Comparison, t: Translator) -> pd.DataFrame:
    """Each component beside its counterpart, then those that have none."""
    if (turns := comparison.turns) is None:
        return pd.DataFrame()
    then, now = comparison.before.components, comparison.after.components
    alone = [{"before": key} for key in turns.lost] + [{"after": key} for key in turns.gained]
    pairs = pd.DataFrame([*turns.pairs.to_dict("records"), *alone])
    table = {
        t("Before"): pairs["before"].map(then.title, na_action="ignore").fillna("–"),
        t("After"): pairs["after"].map(now.title, na_action="ignore").fillna("–"),
        t("Turned by (°)"): pairs["angle"].round(2),
        t("Correlation of scores"): pairs["correlation"].round(3),
        t("Variance before (%)"): 100 * pairs["before"].map(then.explained),
        t("Variance after (%)"): 100 * pairs["after"].map(now.explained),
    }
    return pd.DataFrame(table).dropna(axis="columns", how="all")


def cluster_moves(comparison: Comparison, t: Translator) -> pd.DataFrame:
    """For the rows that changed cluster: from which to which, the largest move first."""
    if not len(comparison.changed_cluster):
        return pd.DataFrame()
    then, now = comparison.before.clusters.titles(t), comparison.after.clusters.titles(t)
    moves = comparison.clusters.loc[comparison.changed_cluster].groupby(["before", "after"]).groups
    lines = [
        (then[old], now[new], len(ids), _listed(comparison.after, ids, t))
        for (old, new), ids in sorted(moves.items(), key=lambda move: -len(move[1]))
    ]
    return pd.DataFrame(lines, columns=[t("Cluster before"), t("Cluster after"), t("Number"), t("Names")])


def _listed(analysis: Analysis, ids: pd.Index, t: Translator) -> str:
    """Only those that will be shown are looked up; the rest are there to be counted."""
    shown = row_names(analysis, ids[: t.most_listed])
    return t.listing(shown + [""] * (len(ids) - len(shown)))


def by_id(comparison: Comparison) -> pd.DataFrame:
    """A line for each row of either side, the paired ones first, in no language. Ids and ranks may be missing.

    Its columns are `id_before`, `id_after`, `rank_before`, `rank_after`, `rise`, `cluster_before`, `cluster_after`,
    `changed_cluster` and, where both have an index, `priority`: "entered", "left", "stayed" or missing.
    """
    before, after, pairing = comparison.before, comparison.after, comparison.pairing
    parts = [
        {"id_before": pairing.earlier.to_numpy(), "id_after": pairing.ids},
        {"id_after": pairing.after.alone.append(pairing.after.unsure)},
        {"id_before": pairing.before.alone.append(pairing.before.unsure)},
    ]
    table = pd.concat([pd.DataFrame(part, dtype="Int64") for part in parts], ignore_index=True)
    then, now = table["id_before"], table["id_after"]

    def at(values: pd.Series, ids: pd.Series, kind: str = "Int64") -> pd.Series:
        return values.astype(kind).reindex(ids.to_numpy(dtype=np.int64, na_value=-1)).set_axis(ids.index)

    table["rank_before"], table["rank_after"] = at(comparison.own_ranks[0], then), at(comparison.own_ranks[1], now)
    table["rise"] = at(comparison.ranks["rise"], now)
    table["cluster_before"], table["cluster_after"] = at(before.clusters.numbers, then), at(after.clusters.numbers, now)
    table["changed_cluster"] = at(comparison.clusters["is_changed"], now, "boolean")
    if (change := comparison.priority) is not None:
        cases = [
            (now.isin(change.entered), "entered"),
            (then.isin(change.left), "left"),
            (now.isin(change.stayed), "stayed"),
        ]
        table["priority"] = pd.Series(None, table.index, dtype="str").case_when(cases)
    return table


def rows(comparison: Comparison, t: Translator) -> pd.DataFrame:
    """Every row of either side, the largest move first, with the rank and cluster that each side itself gives it."""
    if not comparison.has_rows:
        return pd.DataFrame()
    found, before, after = by_id(comparison), comparison.before, comparison.after
    found = found.iloc[np.argsort(-found["rise"].abs().to_numpy(dtype=float, na_value=-1), kind="stable")]
    then, now = found["id_before"], found["id_after"]
    names = now.map(after.prepared.labels).fillna(then.map(before.prepared.labels))
    table = {t("Name"): named(names, t)} if is_named(before) or is_named(after) else {}
    if not table or not names.is_unique:
        is_one_table = comparison.pairing.by == ("id",)
        table |= {t("Row"): now.fillna(then)} if is_one_table else {t("Row before"): then, t("Row after"): now}
    rise = t("Places risen") if comparison.pairing.is_complete else t("Places risen, among those in both")
    table |= {
        t("Rank before"): found["rank_before"],
        t("Rank after"): found["rank_after"],
        rise: found["rise"],
        t("Cluster before"): found["cluster_before"],
        t("Cluster after"): found["cluster_after"],
        t("Changed cluster"): found["changed_cluster"].map({True: t("Yes"), False: t("No")}).fillna(""),
    }
    if "priority" in found:
        words = {"entered": t("Entered the list"), "left": t("Left the list"), "stayed": t("Stayed on the list")}
        table[t("Priority list")] = found["priority"].map(words).fillna("")
    return pd.DataFrame(table).reset_index(drop=True)
