"""Which rows are analysed, and how much each counts."""

import streamlit as st

from pages.shared import display
from pages.shared.visit import Visit
from pages.shared.widgets import bound, button, named_options, pick, pick_many
from pca_core.analysis import Analysis
from pca_core.analysis.edits import with_filter
from pca_core.codebook.selection import ALL_YEARS
from pca_core.spec import RowFilter

MOST_OPTIONS = 2000


def years(analysis: Analysis) -> list[str]:
    """The table's years, from the latest."""
    found = analysis.dataset.years
    return [] if found is None else sorted(found.dropna().unique(), reverse=True)


def year(visit: Visit) -> None:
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

    def apply(new: RowFilter) -> None:
        visit.change(lambda now: with_filter(now, new))

    with right, st.container(horizontal=True):
        if column in dataset.groups.columns:
            levels = {level: t.name(level) for level in sorted(dataset.groups[column].dropna().unique())}
            chosen = [level for level in rule.levels if level in levels]
            bound(
                visit,
                st.multiselect,
                t("Keep"),
                f"levels-{column}",
                chosen,
                lambda new: apply(RowFilter(column, tuple(new))),
                placeholder=t("All"),
                select_all=False,
                **named_options(visit, levels),
            )
        else:
            values = dataset.table.numbers[column]
            bound(
                visit,
                st.number_input,
                t("From"),
                f"low-{column}",
                rule.low,
                lambda new: apply(RowFilter(column, (), new, rule.high)),
                value=None,
                placeholder=t.number(values.min()),
            )
            bound(
                visit,
                st.number_input,
                t("To"),
                f"high-{column}",
                rule.high,
                lambda new: apply(RowFilter(column, (), rule.low, new)),
                value=None,
                placeholder=t.number(values.max()),
            )
    if filters:
        display.aside(*(t(each.message) for each in analysis.selection.notices if each.code == "filtered"))
        button(visit, t("Remove all filters"), "unfilter", lambda: visit.choose("rows.filters", ()))


def show(visit: Visit) -> None:
    analysis, t = visit.analysis, visit.t
    _filter(visit)
    ids = (
        analysis.selection.ids[:MOST_OPTIONS]
        .union(list(analysis.spec.rows.left_out))
        .intersection(analysis.dataset.table.ids)
    )
    rows = {int(row): t.name(label) for row, label in analysis.dataset.labels[ids].items()}
    left, middle, right = st.columns(3)
    with left:
        pick_many(visit, t("Leave out rows"), "rows.left_out", rows)
    with middle:
        pick_many(
            visit,
            t("Supplementary rows"),
            "rows.supplementary",
            rows,
            help=t("They are shown, but do not shape the components."),
        )
    with right:
        numbers = {name: t.name(name) for name in analysis.dataset.table.numbers.columns[:MOST_OPTIONS]}
        pick(visit, t("Weight rows by"), "columns.weight", numbers, None, placeholder=t("No weights"))
