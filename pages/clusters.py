from functools import partial

import streamlit as st

from pages.shared import display, menu, results
from pages.shared.visit import Visit
from pages.shared.widgets import bound, fold, pick
from pca_core.analysis import edits
from pca_core.base.i18n import msg
from pca_core.methods.clusters.naming import members
from pca_core.views.clusters import findings, tables
from pca_core.views.clusters.figures import cluster_map, dendrogram, number_chooser
from pca_core.views.components.biplot import BiplotView, biplot
from pca_core.views.shared.colouring import colouring
from pca_core.views.shared.theme import category_colour

visit = Visit.current()
analysis, t = visit.analysis, visit.t
clusters, mapped = analysis.clusters, analysis.mapped

display.finding(t(findings.grouping(analysis)))
columns = st.columns([3, 2] if mapped else 1)
with columns[0]:
    view = BiplotView(tuple(analysis.components.keys[:2]), arrows=0, width=560 if mapped else 900, height=450)
    figure, notes = biplot(analysis, view, colouring(analysis, "cluster:", t), t)
    results.chart(visit, "clusters", figure, t("Clusters in the plane of the first two components"), wide=True)
if mapped:
    with columns[1]:
        figure = cluster_map(analysis, mapped, results.map_view(450, legend=False), t)
        results.chart(visit, "cluster-map", figure, t("Map of the clusters"))
        notes.append(msg("A dot marks a borderline place, which often changes cluster when the rows are resampled."))

with st.container(horizontal=True, vertical_alignment="bottom"):
    counts = {0: t("Suggested")} | {count: t.number(count) for count in range(2, analysis.cluster_search.most + 1)}
    pick(visit, t("Number of clusters"), "clusters.count", counts, automatic=0, buttons=True)
    method = pick(visit, t("Method"), "clusters.method", findings.METHOD_NAMES, buttons=True)
display.sentence(*map(t, findings.stability(analysis)))
display.notices(clusters.notices, t)
display.aside(*map(t, notes))
if method == "ward":
    results.chart(visit, "dendrogram", dendrogram(analysis, t), t("Ward's tree of the rows"), wide=True)

numbers = list(clusters.sizes.index)
across = 2 if len(numbers) in (2, 4) else 3
cards = [card for start in range(0, len(numbers), across) for card in st.columns(across, border=False)]
for card, number in zip(cards, numbers, strict=False):
    with card, st.container(border=True, height="stretch"):
        display.heading(clusters.titles(t)[number], category_colour(number - 1))
        display.aside(t(findings.cluster_note(analysis, number)))
        results.short_table(visit, tables.traits(analysis, t, number))
        is_long = clusters.sizes[number] > 64 or analysis.prepared.passages is not None
        display.aside(findings.members(analysis, number, t.briefly if is_long else t.in_full))
        # By its rows, so that what is being typed never passes to a cluster that takes its number.
        name, label = f"cluster-name-{hash(members(clusters, number))}", t("Rename cluster {number}", number=number)
        rename = partial(visit.change, edits.with_cluster_name, analysis, number)
        bound(visit, st.text_input, label, name, clusters.given_names.get(number, ""), rename, max_chars=60)

if section := fold(t("How many clusters? Silhouette and elbow"), "number"):
    with section:
        label = t("Silhouette and spread for each number of clusters")
        results.chart(visit, "cluster-number", number_chooser(analysis, t), label)
        results.table(visit, "cluster-number", tables.choices)
if section := fold(t("Members, confidence and profiles"), "members"):
    with section:
        results.table(visit, "clusters", tables.overview)
        results.table(visit, "cluster-members", tables.members, height=300)
        results.table(visit, "cluster-profiles", tables.profiles)
menu.link_to_next("clusters", t)
