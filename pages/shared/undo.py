"""Undo, Redo and the history, at the top of every page."""

from functools import partial

import streamlit as st

from pages.shared import display
from pages.shared.visit import Visit
from pages.shared.widgets import button
from pca_core.base.i18n import msg

_RETURNED = msg("Returned to: {step}")


def _steps(visit: Visit) -> None:
    history, t = visit.workspace.history, visit.t.briefly
    is_undone = history.neighbour(1) is not None
    for step in reversed(history.steps):
        is_present = step is history.step
        is_undone &= not is_present
        state = "present" if is_present else "undone" if is_undone else "done"
        label, go = display.verbatim(t(step.sentence)), partial(visit.desk.go_to, step.number)
        looks = {"type": "primary" if is_present else "tertiary", "width": "stretch"}
        button(visit, label, f"step-{state}-{step.number}", partial(visit.travel, go, _RETURNED), **looks)
        display.aside(*(t(each.message) for each in step.outdated))


def show(visit: Visit) -> None:
    """The three buttons, into the container in use."""
    desk, t = visit.desk, visit.t
    for label, name, is_possible, move, words in (
        (t("Undo"), "undo", desk.can_undo, desk.undo, msg("Undone: {step}")),
        (t("Redo"), "redo", desk.can_redo, desk.redo, msg("Done again: {step}")),
    ):
        button(visit, label, name, partial(visit.travel, move, words), disabled=not is_possible, type="tertiary")
    if (steps := st.popover(t("History"), key="history", on_change="rerun", type="tertiary")).open:
        with steps, st.container(key="steps", gap=None):
            _steps(visit)
