"""The steps that a table of numbers goes through: gaps, outliers, scaling, logs and counts."""

from typing import cast

import streamlit as st

from pages.parts import row_choices
from pages.parts.row_choices import MOST_OPTIONS
from pages.shared import display, results
from pages.shared.visit import Visit
from pages.shared.widgets import fold, pick, pick_many, setting
from pca_core.analysis.labels import GAP_NAMES
from pca_core.base.i18n import msg
from pca_core.prepare.numbers.prepared import Numbers
from pca_core.views.data import findings, tables
from pca_core.views.data.figures import before_and_after

OUTLIERS = {"keep": msg("Keep"), "cap": msg("Cap extreme values"), "hold_out": msg("Hold out, then project")}
SCALING = {True: msg("Standardise"), False: msg("Centre only")}
COUNTS = {
    "auto": msg("Automatic"),
    "rates": msg("Turn into rates"),
    "leave_out": msg("Leave out"),
    "raw": msg("Keep raw"),
}


def show(visit: Visit) -> None:
    """The usual steps, and one indicator before and after them."""
    analysis, t = visit.analysis, visit.t
    indicators = {name: t.name(name) for name in analysis.prepared.indicators[:MOST_OPTIONS]}
    groups = {name: t.name(name) for name in analysis.dataset.groups.columns}
    with st.container(horizontal=True):
        row_choices.year(visit)
        ways = {way: name for way, name in GAP_NAMES.items() if groups or way != "group_median"}
        if pick(visit, t("Gaps"), "prepare.gaps", ways) == "group_median":
            pick(visit, t("Median within"), "prepare.gap_group", groups)
        pick(visit, t("Outliers"), "prepare.outliers", OUTLIERS, disabled=analysis.spec.prepare.robust)
        pick(visit, t("Scaling"), "prepare.standardize", SCALING)
    logs = pick_many(visit, t("Take logs of"), "prepare.logs", indicators)

    first = next(iter([*logs, *analysis.suggestions.logs, *indicators]))
    shown = pick(visit, t("Before and after"), "view.before_after", indicators, first)
    figure = before_and_after(cast(Numbers, analysis.numbers), shown, t)
    results.chart(visit, "before-and-after", figure, t("Histograms of one indicator before and after preparation"))


def show_more(visit: Visit) -> None:
    """The rarer steps, folded away."""
    analysis, dataset, t = visit.analysis, visit.analysis.dataset, visit.t
    if section := fold(t("More options"), "preprocess"):
        with section:
            with st.container(horizontal=True):
                pick(visit, t("Counts that follow size"), "columns.counts", COUNTS)
                numbers = {name: t.name(name) for name in dataset.table.numbers.columns[:MOST_OPTIONS]}
                pick(visit, t("Divide counts by"), "columns.denominator", numbers, dataset.denominator)
                texts = {name: t.name(name) for name in dataset.table.texts.columns}
                pick_many(visit, t("One column for each category of"), "columns.expanded", texts)
            hint = t("Fits the bulk of the rows (minimum covariance determinant) and projects the rest.")
            setting(visit, st.toggle, t("Robust fit"), "prepare.robust", help=hint)
    if analysis.selection.has_gaps and (section := fold(t("Does the way of filling gaps matter?"), "fillings")):
        with section:
            display.sentence(t(findings.filling_effect(analysis)))
            results.table(visit, "ways-of-filling", tables.fillings)
