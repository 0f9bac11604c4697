"""What differs between two states, topic by topic."""

from collections.abc import Callable

import pandas as pd
import streamlit as st

from pages.shared import display, results
from pages.shared.visit import Visit
from pages.shared.widgets import fold
from pca_core.analysis.comparison import Comparison
from pca_core.base.i18n import Translator
from pca_core.views.versions import figures, findings, tables

_MOST_CHOICES = 4  # in sight above the charts; the rest are folded


def _maker(
    comparison: Comparison, t: Translator, make: Callable[[Comparison, Translator], pd.DataFrame]
) -> results.MakeTable:
    return lambda _analysis, _t: make(comparison, t)


def _choices(comparison: Comparison, t: Translator) -> None:
    choices = comparison.choices
    display.bullets(choices[:_MOST_CHOICES], t)
    if rest := choices[_MOST_CHOICES:]:
        with st.expander(t("More choices that differ: {count}", count=len(rest)), type="compact"):
            display.bullets(rest, t)
    display.aside(*map(t, findings.coverage(comparison)))


def _ranks(visit: Visit, comparison: Comparison, t: Translator) -> None:
    moves, mapped = list(map(t, findings.rank_moves(comparison))), comparison.mapped
    if comparison.has_moved_ranks:
        columns = st.columns([6, 5], gap="medium") if mapped else [st.container(width=760)]
        with columns[0]:
            results.chart(visit, "slopes", figures.slope_chart(comparison, t), " ".join(moves))
        if mapped:
            with columns[1]:
                figure = figures.rank_map(comparison, mapped, results.map_view(445), t)
                results.chart(visit, "rank-change-map", figure, t("Map coloured by {what}", what=t("Change in rank")))
    display.sentence(*moves, *map(t, findings.weight_change(comparison)))
    if comparison.has_moved_ranks:
        notes = [*findings.rank_notes(comparison), *figures.slope_notes(comparison)]
        display.aside(*map(t, notes + (findings.map_notes(mapped) if mapped else [])))
    if section := fold(t("Show as a table"), "compared-rows", type="compact"):
        with section:
            display.aside(t(findings.OWN_NUMBERS))
            results.table(visit, "compared-rows", _maker(comparison, t, tables.rows))
    if listed := findings.priority_list(comparison):
        display.heading(t("Priority list"))
        display.bullets(listed, t.in_full)


def _clusters(visit: Visit, comparison: Comparison, t: Translator) -> None:
    has_changes = bool(len(comparison.changed_cluster))
    mapped = comparison.mapped if has_changes else None
    columns = st.columns([6, 5] if mapped else 1, gap="medium")
    with columns[0]:
        display.heading(t("Clusters"))
        display.sentence(*map(t, findings.cluster_changes(comparison)))
        if has_changes:
            results.short_table(visit, tables.cluster_moves(comparison, t.briefly))
            display.aside(*map(t, findings.cluster_notes(comparison)))
            results.csv_download(visit, "cluster-changes", _maker(comparison, t.in_full, tables.cluster_moves))
    if mapped:
        with columns[1]:
            figure = figures.cluster_map(comparison, mapped, results.map_view(400), t)
            results.chart(visit, "cluster-change-map", figure, t("Map coloured by {what}", what=t("Changed cluster")))
            if not comparison.has_moved_ranks:
                display.aside(*map(t, findings.map_notes(mapped)))


def show(visit: Visit, comparison: Comparison, t: Translator) -> None:
    """The choices, then each kind of result that the two can be compared on."""
    _choices(comparison, t)
    if comparison.has_same_results:
        return
    if comparison.has_rows:
        _ranks(visit, comparison, t)
        _clusters(visit, comparison, t)
    if (turns := comparison.turns) is not None:
        display.heading(t("Components"))
        display.sentence(*map(t, findings.component_turns(comparison)))
        display.aside(t(findings.what_is_measured(comparison, turns)))
        results.table(visit, "compared-components", _maker(comparison, t, tables.components))
