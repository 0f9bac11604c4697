"""The raw sheet with what was taken as header and data, and a way to override each guess."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

import streamlit as st

from pages.shared import display
from pages.shared.visit import Visit
from pages.shared.widgets import bound, button, named_options
from pca_core.analysis import Analysis
from pca_core.base.i18n import Message, msg
from pca_core.reading.files import RawSheet, Reading
from pca_core.spec import ReadingSpec, Spec

_AUTOMATIC = msg("Automatic")
_USES = {"header": msg("Header"), "data": msg("Data"), "skipped": msg("Skipped")}
_SHADES = {"header": "background-color: #0072B240; font-weight: 600", "data": "", "skipped": "color: #8792A0"}
_SHAPES = {
    "auto": _AUTOMATIC,
    "as_is": msg("One column for each indicator"),
    "long": msg("Long: place, indicator, value"),
    "years": msg("Years as columns"),
    "transposed": msg("Indicators in rows"),
}
DECIMALS = {"": _AUTOMATIC, ".": msg("Point: 1,234.5"), ",": msg("Comma: 1.234,5")}
_SEPARATORS = {
    "": _AUTOMATIC,
    ",": msg("Comma"),
    ";": msg("Semicolon"),
    "\t": msg("Tab"),
    "|": msg("Bar"),
    " ": msg("Spaces"),
}
_ENCODINGS = ["utf-8", "utf-16", "cp1252", "mac_roman", "cp1250", "cp1251", "cp1256", "gb18030", "cp932", "cp949"]


def _raw_cells(visit: Visit, raw: RawSheet, reading: Reading | None) -> None:
    if raw.cells is None:
        return
    if reading is None:
        st.dataframe(raw.cells, height=260)
        return
    uses = raw.cells.index.map(reading.use_of)
    shown = raw.cells.copy()
    shown.insert(0, visit.t("Taken as"), [visit.t(_USES[use]) for use in uses])
    st.dataframe(shown.style.apply(lambda _: [_SHADES[use] for use in uses]), height=260)


def controls(
    visit: Visit, file: str, found: Reading | RawSheet, spec: ReadingSpec, apply: Callable[[ReadingSpec], object]
) -> None:
    """For any `file`: as it was `found` under `spec`, or its bare cells where that failed. `apply` gets a new spec."""
    t = visit.t
    reading, raw = (found, found.raw) if isinstance(found, Reading) else (None, found)

    def control(
        widget: Callable[..., Any],
        label: str,
        name: str,
        value: object,
        new: Callable[[Any], ReadingSpec],
        /,
        **more: Any,
    ) -> None:
        bound(visit, widget, label, f"{file}.{name}", value, lambda value: apply(new(value)), **more)

    def with_choice(name: str) -> Callable[[Any], ReadingSpec]:
        return lambda value: replace(spec, **{name: value or getattr(ReadingSpec, name)})

    def select(label: str, name: str, options: Mapping[str, Message | str]) -> None:
        value = getattr(spec, name) or ""
        control(st.selectbox, label, name, value, with_choice(name), **named_options(visit, options), width=200)

    _raw_cells(visit, raw, reading)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        if len(raw.sheet_names) > 1:
            # What was said of one sheet's layout does not hold for another.
            control(st.selectbox, t("Sheet"), "sheet", raw.sheet_name, ReadingSpec, options=raw.sheet_names, width=200)
        if raw.cells is not None:
            guessed = range(1, 2) if reading is None else reading.header_rows
            first, last = spec.header or ((guessed[0], guessed[-1]) if guessed else (0, 0))
            rows = {"min_value": 0, "max_value": max(len(raw.cells), last), "width": 140}
            control(
                st.number_input,
                t("Header from row"),
                "header.first",
                first,
                lambda row: replace(spec, header=(row, max(row, last) if row else 0)),
                help=t("0 for no header"),
                **rows,
            )
            control(
                st.number_input,
                t("Header to row"),
                "header.last",
                last,
                lambda row: replace(spec, header=(min(row, first or row), row)),
                **rows,
            )
            control(
                st.number_input,
                t("Last row of data"),
                "last_row",
                spec.last_row,
                with_choice("last_row"),
                min_value=1,
                value=None,
                step=1,
                placeholder=t(_AUTOMATIC),
                width=170,
            )
        select(t("Shape"), "shape", _SHAPES)
        select(t("Decimal mark"), "decimal", DECIMALS)
        if raw.separator is not None:
            select(t("Separator"), "separator", _SEPARATORS)
            select(t("Encoding"), "encoding", {"": _AUTOMATIC, **{name: name for name in _ENCODINGS}})
        control(st.toggle, t("Keep total rows"), "keep_totals", spec.keep_totals, with_choice("keep_totals"))


def show(visit: Visit, analysis: Analysis) -> None:
    """For the table itself."""

    def reread(spec: ReadingSpec) -> Analysis:
        if spec.sheet != analysis.spec.reading.sheet:
            return Analysis(analysis.sources, Spec(spec, joins=analysis.spec.joins))
        return analysis.choosing("reading", spec).choosing("rows.keep_aggregates", spec.keep_totals)

    found = analysis.reading if analysis.has("reading") else analysis.raw_sheet
    controls(visit, "reading", found, analysis.spec.reading, lambda spec: visit.load(lambda: reread(spec)))


def show_for_pending(visit: Visit, pending: Analysis) -> None:
    """For an upload that cannot be used as it was read."""
    t, workspace = visit.t, visit.workspace
    if not pending.has("reading") and pending.raw_sheet.cells is None:
        return
    with st.container(border=True):
        display.heading(t("Correct how {file} is read", file=pending.sources.table.name))
        show(visit, pending)
        if pending.has("dataset") and len(numbers := pending.dataset.table.numbers.columns[:1000]) > 1:
            chosen = list(pending.spec.columns.only)

            def use(names: list[str]) -> None:
                visit.load(lambda: pending.choosing("columns.only", tuple(names)))

            bound(
                visit,
                st.multiselect,
                t("Or choose the indicators yourself"),
                "only",
                chosen,
                use,
                options=list(numbers),
                placeholder=t("Choose"),
                select_all=False,
            )
        button(visit, t("Discard this file"), "discard", lambda: workspace.start(workspace.analysis))
