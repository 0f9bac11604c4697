from functools import partial

import streamlit as st

from pages.parts import index_editor, ranking_uses
from pages.shared import display, menu, results
from pages.shared.visit import Visit
from pages.shared.widgets import bound, fold, pick, setting
from pca_core.base.i18n import msg
from pca_core.prepare.prepared import Feature
from pca_core.views.data.figures import bars
from pca_core.views.places.figures import choropleth
from pca_core.views.places.findings import map_notes
from pca_core.views.ranking import findings, tables
from pca_core.views.ranking.figures import chance_colouring, rank_chart
from pca_core.views.shared.colouring import colouring

MAPS = {"chance": msg("Chance"), "tier:": msg("Tier"), "index:": msg("Index")}

visit = Visit.current()
analysis, t = visit.analysis, visit.t
index, mapped = analysis.index, analysis.mapped

if not analysis.prepared.has(Feature.RANKING):
    display.finding(t(analysis.prepared.wording.no_ranking))
elif index is None:
    display.finding(t("First say what the index should measure, and which way is better."))
    index_editor.show(visit)
else:
    display.finding(t(findings.headline(analysis)))
    display.sentence(t(findings.meaning(analysis)), t(findings.certainty(analysis)))
    if section := fold(t("What the index measures"), "index", expanded=bool(index_editor.unconfirmed(analysis))):
        with section:
            index_editor.show(visit)
    count, columns = findings.priority_count(analysis), st.columns([6, 5] if mapped else 1, gap="medium")
    with st.container(horizontal=True, vertical_alignment="bottom"):
        if pick(visit, t("Weights"), "index.method", findings.METHOD_NAMES, buttons=True) == "component":
            setting(visit, st.number_input, t("Component"), "index.component", min_value=1, width=130)
        limits, keep = {"min_value": 1, "max_value": len(index.ranks) - 1}, partial(visit.choose, "decision.priority")
        bound(visit, st.number_input, t("Priority list of"), "priority", count, keep, width=140, **limits)
        shown = pick(visit, t("Map"), "view.ranking.map", MAPS, buttons=True) if mapped else "chance"
    with columns[0]:
        results.chart(visit, "ranks", rank_chart(analysis, t, count + 6), t("The lowest ranks with their intervals"))
    if mapped:
        with columns[1]:
            colours = chance_colouring(analysis, t) if shown == "chance" else colouring(analysis, shown, t)
            figure = choropleth(mapped, colours, results.map_view(445), t)
            results.chart(visit, "rank-map", figure, t("Map coloured by {what}", what=colours.title))
    display.heading(t("The list, and why"))
    display.sentence(t(findings.theme_shares(analysis)))
    results.short_table(visit, tables.priority_list(analysis, t))
    results.csv_download(visit, "priority-list", tables.priority_list)
    display.notices([each for each in index.notices if each.level == "warning"], t.briefly)
    if overlooked := findings.overlooked(analysis):
        display.heading(t("Worst on one indicator, yet not on the list"))
        with st.container(height=220 if len(overlooked) > 8 else "content", border=False):
            display.bullets(overlooked, t.briefly)
    display.aside(t(findings.what_varied(analysis)), *(map(t, map_notes(mapped)) if mapped else ()))
    results.table_fold(visit, "ranking", tables.ranking)

    if section := fold(t("Weights, and the three methods compared"), "weights"):
        with section:
            display.sentence(t(findings.agreement(analysis)))
            results.chart(visit, "weights", bars(index.weights, t("Weight in the index"), t), t("Weight in the index"))
            results.table(visit, "weights", tables.weights)
            results.table(visit, "ranks-by-method", tables.ranks_by_method, height=280)
    for name, label, show in (
        ("card", t("A card: strengths, gaps and whom to learn from"), ranking_uses.card),
        ("tiers", t("Tiers"), ranking_uses.tiers),
        ("budget", t("Split a budget"), ranking_uses.budget),
    ):
        if section := fold(label, name):
            with section:
                show(visit)
    if section := fold(t("Where each cluster is furthest behind"), "shortfalls"):
        with section:
            results.table(visit, "cluster-shortfalls", tables.cluster_shortfalls)
            display.aside(t(findings.DESCRIBES_ONLY))
menu.link_to_next("ranking", t)
