"""Undo, Redo and the history, at the top of every page."""

from functools import partial

import streamlit as st

from pages.shared import display
from pages.shared.visit import Visit
from pages.shared.widgets import button
from pca_core.analysis.history import History, Step
from pca_core.base.i18n import msg


def _return_to(visit: Visit, step: Step) -> None:
    visit.travel(lambda history, check: history.go_to(step, check), msg("Returned to: {step}"))


def _steps(visit: Visit) -> None:
    history, t = visit.workspace.history, visit.t.briefly
    is_undone = history.neighbour(1) is not None
    for step in reversed(history.steps):
        is_present = step is history.step
        is_undone &= not is_present
        state = "present" if is_present else "undone" if is_undone else "done"
        label, go = display.verbatim(t(step.sentence)), partial(_return_to, visit, step)
        button(
            visit, label, f"step-{state}-{id(step)}", go, type="primary" if is_present else "tertiary", width="stretch"
        )
        display.aside(*(t(each.message) for each in step.outdated))


def show(visit: Visit) -> None:
    history, t = visit.workspace.history, visit.t
    with st.container(key="undo", horizontal=True, wrap=False, width="content", gap=None):
        for label, name, offset, move, words in (
            (t("Undo"), "undo", -1, History.undo, msg("Undone: {step}")),
            (t("Redo"), "redo", 1, History.redo, msg("Done again: {step}")),
        ):
            go, is_end = partial(visit.travel, move, words), history.neighbour(offset) is None
            button(visit, label, name, go, disabled=is_end, type="tertiary")
        if (steps := st.popover(t("History"), key="history", on_change="rerun", type="tertiary")).open:
            with steps, st.container(key="steps", gap=None):
                _steps(visit)
