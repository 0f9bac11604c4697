"""Which rows are analysed, and how much each counts."""

from functools import partial

import streamlit as st

from pages.shared import display
from pages.shared.visit import Visit
from pages.shared.widgets import bound, button, pick, pick_many, select_many
from pca_core.analysis import Analysis, edits
from pca_core.codebook.selection import ALL_YEARS
from pca_core.spec import RowFilter

MOST_OPTIONS = 2000


def years(analysis: Analysis) -> list[str]:
    """The table's years, from the latest."""
    found = analysis.dataset.years
    return [] if found is None else sorted(found.dropna().unique(), reverse=True)


def year(visit: Visit) -> None:
    """The choice of year; nothing for a table without years."""
    analysis, t = visit.analysis, visit.t
    if analysis.selection.year is not None:
        options = {name: t.name(name) for name in years(analysis)} | {ALL_YEARS: t("All years together")}
        pick(visit, t("Year"), "rows.year", options, analysis.selection.year)


def _filter(visit: Visit) -> None:
    analysis, t = visit.analysis, visit.t
    dataset, filters = analysis.dataset, {rule.column: rule for rule in analysis.spec.rows.filters}
    columns = [*dataset.groups.columns, *dataset.table.numbers.columns[:MOST_OPTIONS]]
    if not columns:
        return
    left, right = st.columns(2)
    with left:
        column = pick(visit, t("Filter rows by"), "view.filter", {name: t.name(name) for name in columns})
    rule = filters.get(column, RowFilter(column))

    def apply(field: str, new: object) -> None:
        visit.change(edits.with_filter, column, **{field: tuple(new) if isinstance(new, list) else new})

    with right, st.container(horizontal=True):
        if column in dataset.groups.columns:
            levels = {level: t.name(level) for level in sorted(dataset.groups[column].dropna().unique())}
            chosen, keep = [level for level in rule.levels if level in levels], partial(apply, "levels")
            select_many(visit, t("Keep"), f"levels-{column}", levels, chosen, keep, placeholder=t("All"))
        else:
            values = dataset.table.numbers[column]
            for label, field, end in ((t("From"), "low", values.min()), (t("To"), "high", values.max())):
                name, shown, limit = f"{field}-{column}", getattr(rule, field), partial(apply, field)
                bound(visit, st.number_input, label, name, shown, limit, value=None, placeholder=t.number(end))
    if filters:
        display.aside(*(t(each.message) for each in analysis.selection.notices if each.code == "filtered"))
        button(visit, t("Remove all filters"), "unfilter", lambda: visit.choose("rows.filters", ()))


def show(visit: Visit) -> None:
    """Filters, rows left out, supplementary rows and weights."""
    analysis, t = visit.analysis, visit.t
    _filter(visit)
    offered = analysis.selection.ids[:MOST_OPTIONS].union(list(analysis.spec.rows.left_out))
    ids = offered.intersection(analysis.dataset.table.ids)
    rows = {int(row): t.name(label) for row, label in analysis.dataset.labels[ids].items()}
    left, middle, right = st.columns(3)
    edit = partial(edits.with_rows, shown=analysis)
    with left:
        pick_many(visit, t("Leave out rows"), "rows.left_out", rows, edit)
    with middle:
        hint = t("They are shown, but do not shape the components.")
        pick_many(visit, t("Supplementary rows"), "rows.supplementary", rows, edit, help=hint)
    with right:
        numbers = {name: t.name(name) for name in analysis.dataset.table.numbers.columns[:MOST_OPTIONS]}
        pick(visit, t("Weight rows by"), "columns.weight", numbers, None, index=None, placeholder=t("No weights"))
