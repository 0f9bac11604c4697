"""An editable table whose edits become choices."""

from collections.abc import Callable, Hashable
from typing import Any

import pandas as pd
import streamlit as st

from pages.shared.visit import Visit

Edit = tuple[Hashable, str, Any]  # the row's index, the column, and the new value


def editor(
    visit: Visit,
    name: str,
    values: pd.DataFrame,
    editable: list[str],
    apply: Callable[[list[Edit]], object],
    **settings: Any,
) -> None:
    # A new key after each edit, so that the table shows the workspace and never Streamlit's own memory of edits.
    key = visit.key(f"{name}-{st.session_state.get('edits', 0)}")
    index = values.index

    def edited() -> None:
        st.session_state["edits"] = st.session_state.get("edits", 0) + 1
        rows = st.session_state[key]["edited_rows"]
        apply([(index[int(row)], column, value) for row, cells in rows.items() for column, value in cells.items()])

    fixed = [column for column in values.columns if column not in editable]
    st.data_editor(
        values,
        key=key,
        on_change=visit.handler(name, edited),
        disabled=fixed,
        hide_index=True,
        placeholder="",
        **settings,
    )


def choice_column(label: str, options: dict[Any, str], **settings: Any) -> Any:
    return st.column_config.SelectboxColumn(
        label, options=list(options), format_func=lambda option: options[option], **settings
    )
