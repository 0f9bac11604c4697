"""A few numbers to type, as in a spreadsheet. Streamlit's own grid drops keys that come while a chart is drawn."""

import html
from collections.abc import Callable, Sequence

import streamlit as st

from pages.shared import display, widget_keys
from pages.shared.visit import Visit
from pages.shared.widgets import bound
from pca_core.lessons.steps.computation import Rows

_LOOK = {"step": 1.0, "format": "%g", "label_visibility": "collapsed"}

# Typing replaces a cell's number, and Enter goes down the column.
_SCRIPT = """
if (!window.typesInCells) {
  window.typesInCells = true;
  const CELL = ".st-key-cells input";
  document.addEventListener("focusin", ({ target }) => target.matches(CELL) && target.select());
  document.addEventListener("keydown", ({ target, key }) => {
    if (key !== "Enter" || !target.matches(CELL)) return;
    const cells = [...document.querySelectorAll(CELL)];
    const next = cells[cells.indexOf(target) + document.querySelectorAll(".cell-heads span").length] ?? target;
    next.focus();
    next.select();
  });
}
"""


def number_cells(
    visit: Visit, columns: Sequence[str], rows: Rows, keep: Callable[[Rows], object]
) -> Callable[[], Rows]:
    """Shows `rows`, and gives `keep` all of them after each edit.

    Returns a function that reads the cells as typed. A handler needs it: quick typing runs ahead of `rows`.
    """
    names = [[f"{column}{number}" for column in columns] for number in range(1, len(rows) + 1)]

    def typed() -> Rows:
        return tuple(
            tuple(st.session_state[widget_keys.current(visit, f"cell-{name}")] for name in row) for row in names
        )

    display.run_script(_SCRIPT, "cells")
    with st.container(key="cells"):
        st.html(f'<div class="cell-heads">{"".join(f"<span>{html.escape(name)}</span>" for name in columns)}</div>')
        for row_names, row in zip(names, rows, strict=True):
            with st.container(horizontal=True, wrap=False, gap="xxsmall"):
                for name, value in zip(row_names, row, strict=True):
                    bound(visit, st.number_input, name, f"cell-{name}", float(value), lambda _: keep(typed()), **_LOOK)
    return typed
