from functools import partial

import streamlit as st

from pages.shared import display, menu, results
from pages.shared.visit import Visit
from pages.shared.widgets import bound, button, fold, pick, setting
from pca_core.analysis import edits
from pca_core.base.i18n import msg
from pca_core.prepare.prepared import Feature
from pca_core.views.components import findings, tables
from pca_core.views.components.heatmaps import MOST_ROWS, USUAL_ROWS, component_batches, loadings_heatmap
from pca_core.views.components.quotes import typical_texts

KINDS = {False: msg("Loadings"), True: msg("Axes")}
MOST_BUTTONS = 6
ROTATIONS = {
    "none": msg("None"),
    "varimax": msg("Varimax: simpler, still uncorrelated"),
    "promax": msg("Promax: simplest, may correlate"),
}
METHOD = msg(
    "The axis v is a unit eigenvector. A component's sign is chosen so that its loadings sum to a positive "
    "number, counting lower-is-better indicators as negative."
)

visit = Visit.current()
analysis, t = visit.analysis, visit.t
kept, count, has_quotes = analysis.components, len(analysis.prepared.terms), analysis.prepared.passages is not None

top, (keys, *more) = st.container(), component_batches(kept.keys)
if more:
    batches = {batch[0]: batch for batch in (keys, *more)}
    names = {first: "–".join(dict.fromkeys([first, batch[-1]])) for first, batch in batches.items()}
    label = t("Which of the {count} components to show", count=len(kept.keys))
    keys = batches[pick(visit, label, "view.loadings.first", names, buttons=len(batches) <= MOST_BUTTONS)]
with top:
    display.finding(t(findings.meaning(analysis, keys[0])))
    display.notices([each for each in analysis.component_notices if each.level == "warning"], t)
left, right = st.columns([3, 2] if len(keys) <= 5 or has_quotes else [5, 2], gap="medium")
with left:
    picture = st.container()
    with st.container(horizontal=True, vertical_alignment="center"):
        axes = analysis.prepared.has(Feature.UNITS) and pick(
            visit, t("Show"), "view.loadings.axes", KINDS, buttons=True, label_visibility="collapsed"
        )
        all_rows = count > USUAL_ROWS and setting(
            visit, st.toggle, t("Show {count} rows", count=min(count, MOST_ROWS)), "view.loadings.all", False
        )
    with picture, st.container(height=600 if all_rows else "content", border=False):
        figure = loadings_heatmap(analysis, keys, t, axes, MOST_ROWS if all_rows else USUAL_ROWS)
        results.chart(visit, "loadings", figure, t("Heatmap of indicators by components"))
    display.aside(t(findings.loadings_are(analysis)), *map(t, findings.brackets(analysis, keys)))
    results.table_fold(visit, "axes" if axes else "loadings", tables.axes if axes else tables.loadings)
with right, st.container(height=640 if len(keys) > 3 else "content", border=False):
    for key in keys:
        with st.container(border=True):
            with st.container(horizontal=True, vertical_alignment="bottom", wrap=False):
                # By its loadings too, so that what is being typed never passes to a component that takes its place.
                own = f"{key}-{hash(kept.loadings[key].abs().round(6).to_numpy().tobytes())}"
                label = t("Name for {component}", component=key)
                edit = partial(visit.change, edits.with_component, analysis, key)
                field = {"max_chars": 60, "placeholder": t("Give it a name")}
                bound(visit, st.text_input, label, f"name-{own}", kept.names.get(key, ""), edit, **field)
                flip, hint = partial(edit, flip=True), t("Swap high and low. Nothing else changes.")
                button(visit, t("Flip"), f"flip-{own}", flip, icon=":material/swap_vert:", help=hint)
            display.sentence(t(findings.meaning(analysis, key)))
            if has_quotes:
                high, low = typical_texts(analysis, key)
                display.quotes(t("Typical of high"), high)
                display.quotes(t("Typical of low"), low)
            else:
                display.aside(t(findings.ends(analysis, key)))
display.aside(*map(t, findings.steadiness(analysis)))

if kept.rotation != "none":
    results.table(visit, "rotation", tables.rotation)
if len(analysis.quality.supplementary_loadings):
    display.heading(t("Supplementary indicators: correlations with the components"))
    results.table(visit, "supplementary", tables.supplementary)
with st.expander(t("More options")):
    hint = t("Turns the kept components so that each has a few strong indicators. Promax shows pattern loadings.")
    pick(visit, t("Rotation"), "components.rotation", ROTATIONS, help=hint, width=360)
if section := fold(t("Communalities, contributions and intervals"), "quality"):
    with section:
        display.aside(t("Communality is the share of an indicator's variance that the kept components hold."))
        results.table(visit, "indicator-contributions", tables.indicator_quality)
        results.table(visit, "loading-intervals", tables.loading_intervals)
display.method(r"\text{loading}_{ij} = v_{ij}\sqrt{\lambda_j}, \qquad \text{score}_j = Z\,v_j", METHOD, t)
menu.link_to_next("loadings", t)
