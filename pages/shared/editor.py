"""An editable table whose edits become choices."""

from collections.abc import Callable, Mapping
from typing import Any

import pandas as pd
import streamlit as st

from pages.shared import display
from pages.shared.visit import Visit
from pages.shared.widgets import named_options
from pca_core.base.i18n import Message

Edits = dict[str, dict[Any, Any]]  # by editable column, the new values by the row's index
_ROW_HEIGHT, _HEADER_HEIGHT = 33, 38


def _typed(key: str) -> dict[tuple[int, str], Any]:
    """The cells, by position and column, that the browser shows in place of the table's own."""
    rows = st.session_state[key]["edited_rows"] if key in st.session_state else {}
    return {(int(row), column): value for row, cells in rows.items() for column, value in cells.items()}


def _holds(values: pd.DataFrame, row: int, column: str, value: Any) -> bool:
    if row >= len(values) or column not in values:
        return False
    cell = values[column].iloc[row]
    return value is None if pd.isna(cell) else bool(cell == value)


def editor(
    visit: Visit,
    name: str,
    values: pd.DataFrame,
    editable: list[str],
    apply: Callable[[Edits], object],
    most_rows: int,
    **settings: Any,
) -> None:
    """Shows `values`, `most_rows` at a time, and gives `apply` each edit of the `editable` columns."""

    def present_key() -> str:
        return visit.key(f"{name}-{st.session_state.get(f'{name}-resets', 0)}")

    # A new key drops Streamlit's memory of edits, but also the focus and whatever is being typed. So there is one only
    # when an edit was refused or altered, and that memory would hide the workspace.
    is_waiting = visit.key(name) in visit.tab.waiting
    if not is_waiting and not all(_holds(values, *cell, value) for cell, value in _typed(present_key()).items()):
        st.session_state[f"{name}-resets"] = st.session_state.get(f"{name}-resets", 0) + 1
    key, index = present_key(), values.index
    applied = {cell: value for cell, value in _typed(key).items() if _holds(values, *cell, value)}

    def edited() -> None:
        # The browser reports all that it remembers, but an earlier edit may since have been changed in another tab.
        fresh = {cell: value for cell, value in _typed(key).items() if cell not in applied or applied[cell] != value}
        if fresh:
            cells: Edits = {column: {} for column in editable}
            for (row, column), value in fresh.items():
                cells[column][index[row]] = value
            apply(cells)
            applied.update(fresh)

    settings |= {"row_height": _ROW_HEIGHT, "height": _HEADER_HEIGHT + _ROW_HEIGHT * min(len(values), most_rows)}
    fixed = [column for column in values.columns if column not in editable]
    settings |= {"disabled": fixed, "hide_index": True, "placeholder": ""}
    st.data_editor(values, key=key, on_change=visit.handler(name, edited), **settings)
    display.replies(visit, visit.key(name))


def choice_column(visit: Visit, label: str, options: Mapping[Any, str | Message], **settings: Any) -> Any:
    """A column whose cells are each one of `options`, shown by name."""
    return st.column_config.SelectboxColumn(label, **named_options(visit, options), **settings)
