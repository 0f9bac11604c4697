from functools import partial
from typing import Any

import streamlit as st

from pages.parts.row_choices import MOST_OPTIONS
from pages.shared import display, menu, results
from pages.shared.visit import Visit
from pages.shared.widgets import fold, pick, setting
from pca_core.base.i18n import msg
from pca_core.codebook.dataset import excerpt
from pca_core.prepare.prepared import Feature
from pca_core.views.components import findings, tables
from pca_core.views.components.biplot import BiplotView, biplot, correlation_circle
from pca_core.views.data.figures import bars, outlier_map
from pca_core.views.data.findings import influence
from pca_core.views.shared.colouring import colour_choices, colouring

CIRCLE = msg(
    "An arrow that reaches the circle is shown in full by these two components. Dotted arrows are supplementary."
)

visit = Visit.current()
analysis, t = visit.analysis, visit.t
kept, labels = analysis.components, analysis.prepared.labels
titles = {key: kept.title(key) for key in kept.keys}
top, controls, below = st.container(), st.container(horizontal=True), st.container()
found: int | None


def other_than(keys: list[str]) -> dict[str, str]:
    return {key: title for key, title in titles.items() if key not in keys}


with controls:
    keys = [pick(visit, t("Across"), "view.biplot.x", titles, width=150)]
    if len(titles) > 1:
        keys.append(pick(visit, t("Up"), "view.biplot.y", other_than(keys), width=150))
    colour = pick(visit, t("Colour by"), "view.biplot.colour", colour_choices(analysis, t, components=False))
    if len(labels) <= MOST_OPTIONS:
        rows = {int(row): t.name(label) for row, label in labels.sort_values().items()}
        found = pick(visit, t("Find a row"), "view.biplot.row", rows, None, placeholder=t("Type a name"))
    else:
        found = analysis.prepared.find(setting(visit, st.text_input, t("Find a row"), "view.biplot.search", ""))
with st.expander(t("More options")), st.container(horizontal=True, vertical_alignment="bottom", gap="large"):
    arrows = setting(visit, st.slider, t("Arrows"), "view.biplot.arrows", 6, min_value=0, max_value=20, width=200)
    others = other_than(keys)
    hint = None if others else t("Keep three or more components on the Scree page.")
    looks: dict[str, Any] = {"placeholder": t("None"), "disabled": not others, "help": hint, "width": 170}
    depth = pick(visit, t("Depth, for 3-D"), "view.biplot.z", others, None, **looks)
    names = setting(visit, st.toggle, t("Names"), "view.biplot.names", True)
    ellipses = setting(visit, st.toggle, t("Group ellipses"), "view.biplot.ellipses", False)

with top:
    view = BiplotView((*keys, *filter(None, [depth])), arrows, names, ellipses, found)
    display.finding(t(findings.plane(analysis, list(view.keys))))
    figure, notes = biplot(analysis, view, colouring(analysis, colour, t), t)
    results.chart(visit, "biplot", figure, t("Rows and indicators in the space of the chosen components"), wide=True)
    display.aside(*map(t, notes))
with below:
    if found is not None and analysis.prepared.passages is not None:
        display.sentence(excerpt(analysis.prepared.passages[found], 2000))
    elif found is not None:
        why = {"row": labels[found], "score": kept.scores.at[found, keys[0]], "component": titles[keys[0]]}
        display.heading(t("Why {row} scores {score:.2f} on {component}", **why))
        figure = bars(analysis.quality.score_parts(found, keys[0]), t("Adds to the score"), t)
        parts = partial(tables.score_parts, row_id=found, key=keys[0])
        results.chart(visit, "score-parts", figure, t("What each indicator adds to the score"), table=parts)

if section := fold(t("Scores, contributions and cos²"), "scores"):
    with section:
        results.table(visit, "scores", tables.scores, height=280)
        display.aside(
            t("Contribution is a row's share in shaping a component; cos² is how well the component shows that row.")
        )
        results.table(visit, "row-contributions", tables.row_quality, height=280)
        results.table(visit, "group-centres", tables.group_centres)
if len(keys) > 1 and analysis.prepared.has(Feature.UNITS) and (section := fold(t("Correlation circle"), "circle")):
    with section:
        display.aside(t(CIRCLE))
        figure, label = correlation_circle(analysis, keys, t), t("Correlations of indicators with two components")
        results.chart(visit, "correlation-circle", figure, label, wide=True, table=partial(tables.circle, keys=keys))
if analysis.prepared.has(Feature.RESAMPLING) and (section := fold(t("Outliers and influence"), "outliers")):
    with section:
        display.sentence(t(influence(analysis)))
        label = t("Score distance against residual distance")
        results.chart(visit, "outliers", outlier_map(analysis, t), label, wide=True)
        results.table_fold(visit, "distances", tables.distances)
        menu.link("preprocess", t("Cap outliers, hold them out, or fit robustly"), t)
menu.link_to_next("biplot", t)
