from functools import partial

import streamlit as st

from pages.shared import display, menu, results
from pages.shared.visit import Visit
from pages.shared.widgets import bound, button, fold
from pca_core.figures.heatmaps import correlation_heatmap
from pca_core.figures.scree import scree
from pca_core.findings import components as findings
from pca_core.findings.data import fitness
from pca_core.i18n import Message, msg
from pca_core.spec import Rule
from pca_core.tables import components as tables
from pca_core.tables import data as data_tables

RULES: dict[Rule, Message] = {
    "parallel": msg("Components that beat random numbers. The default."),
    "elbow": msg("Components before the bars level off."),
    "kaiser": msg("Components worth more than one indicator. For standardised data only."),
    "cumulative": msg("As many as it takes to reach the threshold."),
}

visit = Visit.current()
analysis, t = visit.analysis, visit.t
spec = analysis.spec.components


def follow(rule: Rule) -> None:
    visit.change(lambda now: now.choosing("components.rule", rule).choosing("components.count", None))


display.finding(t(findings.retained(analysis)))
results.chart(
    visit, "scree", scree(analysis, t, 370), t("Eigenvalues against noise, and their cumulative share"), wide=True
)
display.notices(analysis.component_notices, t)
display.aside(*map(t, findings.steadiness(analysis)))

for column, (rule, explanation) in zip(st.columns(4), RULES.items(), strict=True):
    with column:
        count = analysis.count_by(rule, spec.threshold)
        in_use = spec.count is None and spec.rule == rule
        label = f"{t(findings.RULE_NAMES[rule])}: **{'–' if count is None else t.number(count)}**"
        style = {"type": "primary", "icon": ":material/check:"} if in_use else {}
        button(visit, label, f"rule-{rule}", partial(follow, rule), disabled=count is None, width="stretch", **style)
        display.aside(t(explanation))
left, right = st.columns([1, 3], gap="large")
with left:
    most = len(analysis.fit.eigenvalues)
    bound(
        visit,
        st.number_input,
        t("Components to keep"),
        "count",
        analysis.count,
        lambda count: visit.choose("components.count", count),
        min_value=1,
        max_value=most,
    )
with right:
    bound(
        visit,
        st.slider,
        t("Cumulative threshold (%)"),
        "threshold",
        round(100 * spec.threshold),
        lambda share: visit.choose("components.threshold", share / 100),
        min_value=50,
        max_value=99,
    )
results.table_fold(visit, "eigenvalues", tables.eigenvalues)

if section := fold(t("Is this table fit for PCA?"), "fitness"):
    with section:
        display.bullets(fitness(analysis), t.briefly)
        results.table(visit, "kmo", data_tables.kmo)
        if (correlations := analysis.adequacy.correlations) is not None:
            results.chart(
                visit,
                "correlations",
                correlation_heatmap(analysis, correlations, t),
                t("Correlations between the strongest indicators"),
                wide=True,
            )
            results.table_fold(visit, "correlations", data_tables.correlations)
if section := fold(t("Rebuild the table from the kept components"), "rebuild"):
    with section:
        display.sentence(t(findings.rebuilding(analysis)))
        results.table(visit, "rebuilding-errors", tables.rebuilding_errors)
        with st.container(horizontal=True):
            results.csv_download(visit, "denoised", tables.rebuilt, t("Denoised table"), type="secondary")
            results.csv_download(
                visit,
                "scores-for-regression",
                tables.for_regression,
                t("Rows with uncorrelated scores, for regression"),
                type="secondary",
            )
with st.expander(t("How this is computed")):
    st.latex(r"S = \frac{Z^\top Z}{n-1}, \qquad S\,v_j = \lambda_j v_j")
    display.sentence(
        t(
            "Z is the prepared table. Parallel analysis keeps components until one falls below the 95th percentile of "
            "{draws} tables of noise. Rules keep at least two, so that there is a plane to draw.",
            draws=analysis.noise.draws,
        )
    )
menu.link_to_next("scree", t)
