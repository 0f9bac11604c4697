"""The table of columns: role, direction, gaps and shape, one by one or for all that match a search."""

from typing import Any

import streamlit as st

from pages.shared import display, results
from pages.shared.editor import Edit, choice_column, editor
from pages.shared.visit import Visit
from pages.shared.widgets import bound, named_options, setting
from pca_core.analysis import Analysis
from pca_core.analysis.edits import with_directions, with_role_for_all, with_roles
from pca_core.views.data import tables

_MOST_SHOWN = 500
_FOR_MANY = ("indicator", "supplementary", "group", "left_out")


def _edited(analysis: Analysis, edits: list[Edit]) -> Analysis:
    roles = {str(name): value for name, column, value in edits if column == "role"}
    directions: dict[str, Any] = {
        str(name): value or "neither" for name, column, value in edits if column == "direction"
    }
    return with_directions(with_roles(analysis, roles) if roles else analysis, directions)


def show(visit: Visit) -> None:
    analysis, t = visit.analysis, visit.t
    search, set_role, set_direction = st.columns([2, 1, 1])
    with search:
        wanted = setting(
            visit, st.text_input, t("Search the columns"), "view.columns.search", "", icon=":material/search:"
        )
    names = tables.matching_columns(analysis, wanted, t)
    for_all = {"index": None, "placeholder": t("Choose"), "disabled": not len(names)}
    with set_role:
        roles = named_options(visit, {role: tables.ROLE_NAMES[role] for role in tables.ROLE_NAMES if role in _FOR_MANY})
        label = t("Role for all {count}", count=len(names))
        bound(
            visit,
            st.selectbox,
            label,
            "all-roles",
            None,
            lambda role: visit.change(lambda now: with_role_for_all(now, names, role)),
            **roles,
            **for_all,
        )
    with set_direction:
        label = t("Direction for all {count}", count=len(names))
        bound(
            visit,
            st.selectbox,
            label,
            "all-directions",
            None,
            lambda way: visit.change(lambda now: with_directions(now, dict.fromkeys(names, way))),
            **named_options(visit, tables.DIRECTION_NAMES),
            **for_all,
        )

    facts = tables.column_facts(analysis, names[:_MOST_SHOWN])
    facts.insert(0, "name", [t.name(name) for name in facts.index])
    facts["reason"] = [t(reason.message) for reason in facts["reason"]]
    facts["suggested"] = [t("suggested") if suggested else "" for suggested in facts["suggested"]]
    headings = {
        "name": st.column_config.TextColumn(t("Column"), width=270),
        "role": choice_column(
            t("Role"), {role: t(name) for role, name in tables.ROLE_NAMES.items()}, required=True, width=110
        ),
        "reason": st.column_config.TextColumn(t("Why"), width=180),
        "direction": choice_column(
            t("Direction"), {way: t(name) for way, name in tables.DIRECTION_NAMES.items()}, width=125
        ),
        "suggested": st.column_config.TextColumn("", width=80),
        "gaps": st.column_config.NumberColumn(t("Gaps"), width=55),
        "skew": st.column_config.NumberColumn(t("Skew"), format="%.1f", width=55),
        "histogram": st.column_config.BarChartColumn(t("Histogram"), width=110, y_min=0),
    }
    editor(
        visit,
        "columns",
        facts,
        ["role", "direction"],
        lambda edits: visit.change(lambda now: _edited(now, edits)),
        column_config=headings,
        height=min(38 + 33 * len(facts), 335),
        row_height=33,
    )
    if len(names) > _MOST_SHOWN:
        display.aside(
            t(
                "The first {shown} of {count} columns are shown; search to reach the others.",
                shown=_MOST_SHOWN,
                count=len(names),
            )
        )
    results.csv_download(visit, "columns", tables.columns)
