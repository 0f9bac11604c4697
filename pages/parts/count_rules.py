"""The rules for how many components to keep."""

from functools import partial

import streamlit as st

from pages.shared import display
from pages.shared.visit import Visit
from pages.shared.widgets import button
from pca_core.analysis import Analysis
from pca_core.base.i18n import Message, msg
from pca_core.spec import Rule
from pca_core.views.components import findings

RULES: dict[Rule, Message] = {
    "parallel": msg("Components that beat random numbers. The default."),
    "elbow": msg("Components before the bars level off."),
    "kaiser": msg("Components worth more than one indicator. For standardised data only."),
    "cumulative": msg("As many as it takes to reach the threshold."),
}


def buttons(visit: Visit) -> None:
    analysis, spec, t = visit.analysis, visit.analysis.spec.components, visit.t
    for column, (rule, explanation) in zip(st.columns(4), RULES.items(), strict=True):
        with column:
            count = analysis.count_by(rule, spec.threshold)
            in_use = spec.count is None and spec.rule == rule
            label = f"{t(findings.RULE_NAMES[rule])}: **{'–' if count is None else t.number(count)}**"
            style = {"type": "primary", "icon": ":material/check:"} if in_use else {}
            follow = partial(visit.change, Analysis.edited, {"components.rule": rule, "components.count": None})
            button(visit, label, f"rule-{rule}", follow, disabled=count is None, width="stretch", **style)
            display.aside(t(explanation))
