"""What the ranking is used for: one row's card, tiers, and a budget."""

from functools import partial

import streamlit as st

from pages.parts.row_choices import MOST_OPTIONS
from pages.shared import display, results
from pages.shared.visit import Visit
from pages.shared.widgets import bound, percentage, pick, setting
from pca_core.analysis import edits
from pca_core.base.i18n import msg
from pca_core.views.data.figures import bars
from pca_core.views.omissions import omission
from pca_core.views.ranking import findings, tables

_GROUPINGS = {"tiers": msg("Three tiers"), "quintiles": msg("Five quintiles")}


def card(visit: Visit) -> None:
    analysis, t = visit.analysis, visit.t
    index, labels = analysis.ranked, analysis.prepared.labels
    left, right = st.columns(2, gap="medium")
    with left:
        rows = {int(row): t.name(label) for row, label in labels[index.lowest(MOST_OPTIONS)[:MOST_OPTIONS]].items()}
        row = pick(visit, t("Card for"), "view.ranking.row", rows)
        display.sentence(*map(t, findings.card(analysis, row)))
        standing = index.standing(row)
        weakest = {name: t.name(name) for name in standing.sort_values().index}
        indicator = pick(visit, t("Similar ones that do better on"), "view.ranking.learn", weakest)
        results.table(visit, "to-learn-from", partial(tables.to_learn_from, row=row, indicator=indicator))
    with right:
        title = t("Standard deviations better than average")
        results.chart(visit, "card", bars(standing, title, t, ".1f"), title)


def tiers(visit: Visit) -> None:
    analysis, t = visit.analysis, visit.t
    found, given = analysis.tiers, analysis.spec.decision.tier_names
    pick(visit, t("Groups of equal weight"), "decision.grouping", _GROUPINGS, found.grouping, buttons=True)

    def rename(key: str, name: str) -> None:
        visit.change(edits.with_entries, "decision.tier_names", {key: name.strip()})

    with st.container(horizontal=True):
        for number, name in found.names(given, t).items():
            label, key = t("Name of group {number}", number=number), found.key(number)
            bound(visit, st.text_input, label, key, name, partial(rename, key), max_chars=60)


def budget(visit: Visit) -> None:
    t = visit.t
    left, right = st.columns(2, gap="large")
    with left:
        limits = {"min_value": 0, "max_value": 10**15, "step": 1_000_000}
        setting(visit, st.number_input, t("Amount to split"), "decision.budget", **limits)
    with right:
        percentage(visit, t("Part that goes by shortfall (%)"), "decision.need_share", 0, 100, 5)
    st.latex(
        r"B_i = B\left[(1-s)\,\frac{P_i}{\sum_j P_j} + s\,\frac{P_i\,d_i}{\sum_j P_j\,d_j}\right], \qquad d_i = "
        r"\frac{I_{\max}-I_i}{I_{\max}-I_{\min}}"
    )
    display.sentence(*map(t, findings.budget_rule(visit.analysis)), t(findings.DESCRIBES_ONLY))
    if (omitted := omission(visit.analysis, "budget")) is not None:
        display.error(t(omitted.message))
    else:
        results.table(visit, "budget", tables.budget, height=300)
