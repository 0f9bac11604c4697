"""The table of columns: role, direction, gaps and shape, one by one or for all that match a search."""

from functools import partial

import pandas as pd
import streamlit as st

from pages.shared import display, results
from pages.shared.editor import Edits, choice_column, editor
from pages.shared.visit import Visit
from pages.shared.widgets import select, setting
from pca_core.analysis import edits
from pca_core.analysis.labels import DIRECTION_NAMES, ROLE_NAMES
from pca_core.base.i18n import msg
from pca_core.spec import Direction, Role
from pca_core.views.data import tables

_MOST_SHOWN = 500
_FOR_MANY: tuple[Role, ...] = ("indicator", "supplementary", "group", "left_out")


def _edited(visit: Visit, cells: Edits) -> None:
    directions = {name: way or "neither" for name, way in cells["direction"].items()}
    visit.change(edits.with_columns, cells["role"], directions)


def search_box(visit: Visit, path: str) -> str:
    """The words to find columns by, which are kept at `path`."""
    return setting(visit, st.text_input, visit.t("Search the columns"), path, "", icon=":material/search:")


def _searched(visit: Visit) -> pd.Index:
    """The columns that match a search, with a role and a direction for them all."""
    t, (search, set_role, set_direction) = visit.t, st.columns([2, 1, 1])
    with search:
        wanted = search_box(visit, "view.columns.search")
    names = tables.matching_columns(visit.analysis, wanted, t)

    def direct(way: Direction) -> None:
        visit.change(edits.with_entries, "directions", dict.fromkeys(names, way))

    with set_role:
        label, roles = t("Role for all {count}", count=len(names)), {role: ROLE_NAMES[role] for role in _FOR_MANY}
        give = partial(visit.change, edits.with_role_for_all, names)
        select(visit, label, "all-roles", roles, None, give, disabled=not len(names))
    with set_direction:
        label = t("Direction for all {count}", count=len(names))
        select(visit, label, "all-directions", DIRECTION_NAMES, None, direct, disabled=not len(names))
    return names


def show(visit: Visit) -> None:
    analysis, t, names = visit.analysis, visit.t, _searched(visit)
    facts = tables.column_facts(analysis, names[:_MOST_SHOWN])
    facts.insert(0, "name", [t.name(name) for name in facts.index])
    facts["reason"] = [t(reason.message) for reason in facts["reason"]]
    facts["suggested"] = [t("suggested") if suggested else "" for suggested in facts["suggested"]]
    headings = {
        "name": st.column_config.TextColumn(t("Column"), width=270),
        "role": choice_column(visit, t("Role"), ROLE_NAMES, required=True, width=110),
        "reason": st.column_config.TextColumn(t("Why"), width=180),
        "direction": choice_column(visit, t("Direction"), DIRECTION_NAMES, width=125),
        "suggested": st.column_config.TextColumn("", width=80),
        "gaps": st.column_config.NumberColumn(t("Gaps"), width=55),
        "skew": st.column_config.NumberColumn(t("Skew"), format="%.1f", width=55),
        "histogram": st.column_config.BarChartColumn(t("Histogram"), width=110, y_min=0),
    }
    editor(visit, "columns", facts, ["role", "direction"], partial(_edited, visit), 9, column_config=headings)
    if len(names) > _MOST_SHOWN:
        note = msg("The first {shown} of {count} columns are shown; search to reach the others.")
        display.aside(t(note.filled(shown=_MOST_SHOWN, count=len(names))))
    results.csv_download(visit, "columns", tables.columns)
