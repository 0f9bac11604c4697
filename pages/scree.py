from functools import partial

import streamlit as st

from pages.parts import count_rules, table_checks
from pages.shared import display, menu, results
from pages.shared.visit import Visit
from pages.shared.widgets import bound, percentage
from pca_core.prepare.prepared import Feature
from pca_core.views.components import findings, tables
from pca_core.views.components.scree import scree

visit = Visit.current()
analysis, t = visit.analysis, visit.t
has_rules, figure = analysis.prepared.has(Feature.RULES), scree(analysis, t, 370)

display.finding(t(findings.retained(analysis)))
results.chart(visit, "scree", figure, t("Eigenvalues against noise, and their cumulative share"), wide=True)
display.notices(analysis.component_notices, t)
display.aside(*map(t, findings.steadiness(analysis)))

if has_rules:
    count_rules.buttons(visit)
left, right = st.columns([1, 3], gap="large")
with left:
    limits = {"min_value": 1, "max_value": len(analysis.fit.eigenvalues)}
    keep = partial(visit.choose, "components.count")
    bound(visit, st.number_input, t("Components to keep"), "count", analysis.count, keep, **limits)
if has_rules:
    with right:
        percentage(visit, t("Cumulative threshold (%)"), "components.threshold", 50, 99)
results.table_fold(visit, "eigenvalues", tables.eigenvalues)

if analysis.prepared.has(Feature.ADEQUACY):
    table_checks.show(visit)
menu.link_to_next("scree", t)
