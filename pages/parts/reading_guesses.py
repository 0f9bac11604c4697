"""The raw sheet with what was taken as header and data, and a way to override each guess."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from pages.shared import display
from pages.shared.visit import Visit
from pages.shared.widgets import bound, button, select, select_many
from pages.shared.workspaces import Pending
from pca_core.analysis import Analysis
from pca_core.base.i18n import Message, msg
from pca_core.reading.files import RawSheet, Reading
from pca_core.spec import ReadingSpec

Apply = Callable[[dict[str, Any]], object]  # gets the fields of a `ReadingSpec` that were changed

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


def _row_controls(visit: Visit, file: str, found: Reading | RawSheet, spec: ReadingSpec, apply: Apply) -> None:
    def row(label: str, name: str, value: int | None, fields: Callable[[int], dict[str, Any]], /, **more: Any) -> None:
        bound(visit, st.number_input, label, f"{file}.{name}", value, lambda new: apply(fields(new)), **more)

    t, guessed = visit.t, found.header_rows if isinstance(found, Reading) else range(1, 2)
    first, last = spec.header or ((guessed[0], guessed[-1]) if guessed else (0, 0))
    cells = (found.raw if isinstance(found, Reading) else found).cells
    rows = {"min_value": 0, "max_value": max(0 if cells is None else len(cells), last), "width": 140}
    from_row = rows | {"help": t("0 for no header")}
    row(t("Header from row"), "first", first, lambda at: {"header": (at, max(at, last) if at else 0)}, **from_row)
    row(t("Header to row"), "last", last, lambda at: {"header": (min(at, first or at), at)}, **rows)
    optional = {"min_value": 1, "value": None, "step": 1, "placeholder": t(_AUTOMATIC), "width": 170}
    row(t("Last row of data"), "last_row", spec.last_row, lambda at: {"last_row": at}, **optional)


def controls(visit: Visit, file: str, found: Reading | RawSheet, spec: ReadingSpec, apply: Apply) -> None:
    """For any `file`: as it was `found` under `spec`, or its bare cells where that failed."""
    t = visit.t
    reading, raw = (found, found.raw) if isinstance(found, Reading) else (None, found)

    def choice(label: str, name: str, options: Mapping[str, Message | str], value: str | None) -> None:
        select(visit, label, f"{file}.{name}", options, value or "", lambda new: apply({name: new or None}), width=200)

    _raw_cells(visit, raw, reading)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        if len(raw.sheet_names) > 1:
            choice(t("Sheet"), "sheet", {name: name for name in raw.sheet_names}, raw.sheet_name)
        if raw.cells is not None:
            _row_controls(visit, file, found, spec, apply)
        choice(t("Shape"), "shape", _SHAPES, spec.shape)
        choice(t("Decimal mark"), "decimal", DECIMALS, spec.decimal)
        if raw.separator is not None:
            choice(t("Separator"), "separator", _SEPARATORS, spec.separator)
            choice(t("Encoding"), "encoding", {"": _AUTOMATIC, **{name: name for name in _ENCODINGS}}, spec.encoding)
        label = t("Keep total rows")
        bound(visit, st.toggle, label, f"{file}.totals", spec.keep_totals, lambda new: apply({"keep_totals": new}))


def _reread(visit: Visit, is_pending: bool, fields: dict[str, Any]) -> None:
    changes = {f"reading.{name}": value for name, value in fields.items()}
    changes |= {"rows.keep_aggregates": fields["keep_totals"]} if "keep_totals" in fields else {}
    _try(visit, is_pending, changes)


def _try(visit: Visit, is_pending: bool, changes: dict[str, Any]) -> None:
    pending = visit.workspace.pending if is_pending else None
    # What was tried on one sheet does not hold for another.
    tried = {} if pending is None or "reading.sheet" in changes else pending.changes
    visit.read(tried | changes, pending.upload if pending else None)


def show(visit: Visit) -> None:
    """For the table in use."""
    found = visit.analysis.attempt(Analysis.reading) or visit.analysis.raw_sheet
    controls(visit, "reading", found, visit.analysis.spec.reading, partial(_reread, visit, False))


def show_pending(visit: Visit, pending: Pending) -> None:
    """Why a file, or a way of reading it, cannot be used, with whatever can be done about that."""
    t, attempt, dismiss = visit.t, pending.attempt, partial(setattr, visit.workspace, "pending", None)
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        # Its names may be those of another file than the one in use, so none is translated.
        display.error(f"{replace(t, names={})(pending.problem.message)} {t('The data in use is unchanged.')}")
        button(visit, t("Dismiss"), "dismiss", dismiss, width=110)
    if attempt is None or not (attempt.has(Analysis.reading) or attempt.raw_sheet.cells is not None):
        return
    with st.container(border=True):
        display.heading(t("Correct how {file} is read", file=attempt.sources.table.name))
        found = attempt.reading if attempt.has(Analysis.reading) else attempt.raw_sheet
        controls(visit, "pending", found, attempt.spec.reading, partial(_reread, visit, True))
        if attempt.has(Analysis.dataset) and len(numbers := attempt.dataset.table.numbers.columns[:1000]) > 1:
            label, options = t("Or choose the indicators yourself"), {name: name for name in numbers}

            def use(names: list[str]) -> None:
                _try(visit, True, {"columns.only": names})

            select_many(visit, label, "only", options, list(attempt.spec.columns.only), use, placeholder=t("Choose"))
