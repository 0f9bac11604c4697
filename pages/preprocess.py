from functools import partial

import streamlit as st

from pages.parts import column_editor, number_steps, row_choices, text_model
from pages.shared import display, menu, results
from pages.shared.visit import Visit
from pages.shared.widgets import button, fold
from pca_core.analysis import edits
from pca_core.prepare.prepared import Feature
from pca_core.views.data import tables

CONTROLS = {"numbers": number_steps, "texts": text_model}  # by kind of data

visit = Visit.current()
analysis, t = visit.analysis, visit.t
controls = CONTROLS[analysis.prepared.kind]

display.finding(t(analysis.prepared.summary()))
if reasons := analysis.suggestions.reasons:
    with st.container(border=True, horizontal=True, vertical_alignment="center", wrap=False):
        display.bullets(reasons, t.briefly)
        apply = partial(visit.change, edits.with_suggestions)
        button(visit, t("Apply suggestions"), "suggestions", apply, type="primary")

column_editor.show(visit)

controls.show(visit)
if section := fold(t("Show as a table"), "analysed-data", type="compact"):
    with section:
        if analysis.prepared.has(Feature.UNITS):
            display.heading(t("Prepared data: the values that enter the fit"))
            results.table(visit, "prepared-data", tables.prepared, height=280)
            display.heading(t("Original values: with gaps filled, but before logs, caps and scaling"))
        results.table(visit, "original-values", tables.original, height=280)

display.heading(t("Everything done to the data"))
display.bullets([each.message for each in analysis.data_notices], t)
results.csv_download(visit, "everything-done", lambda now, t: tables.notices(now.data_notices, t))

if section := fold(t("Filter and weight rows"), "rows"):
    with section:
        row_choices.show(visit)
if hasattr(controls, "show_more"):
    controls.show_more(visit)
menu.link_to_next("preprocess", t)
