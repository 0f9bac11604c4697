"""Which two states are compared: the present one, named versions, or steps of the history."""

import time
from dataclasses import dataclass
from functools import partial

import streamlit as st

from pages.parts.named_versions import Named
from pages.shared import clock
from pages.shared.visit import Visit
from pages.shared.widgets import select
from pca_core.analysis import Analysis
from pca_core.analysis.history import Step

NOW = "now"
_STATE = "compared"


def _key(step: Step) -> str:
    return f"step:{step.number}"


def _chosen(visit: Visit) -> dict[str, str]:
    """What was picked in this tab, by side. It lasts until the next edit, which is then what the page is about."""
    standing = visit.desk.work.id, visit.workspace.history.step.number
    if st.session_state.get(_STATE, (None,))[0] != standing:
        st.session_state[_STATE] = standing, {}
    return st.session_state[_STATE][1]


def _choose(visit: Visit, side: str, key: str) -> None:
    _chosen(visit)[side] = key
    visit.analysis.store.trim()  # as an edit does, or each step that was looked at would keep its results


@dataclass(frozen=True)
class Choice:
    """The keys of the two states among the `options`. There is no `before` until there is something to suggest."""

    options: dict[str, str]
    before: str | None
    after: str

    @classmethod
    def of(cls, visit: Visit, named: Named) -> Choice:
        """By default the state before the last change, or else the latest version of this analysis, against now."""
        history, t = visit.workspace.history, visit.t.briefly
        steps, present = history.position()
        options = {NOW: t("Now")} | {f"version:{each.id}": t.written(named.title(each)) for each in named.versions}
        for step in reversed(steps):
            if step is not present:
                options[_key(step)] = t("Step {number}: {step}", number=step.number + 1, step=step.sentence)
        own = (f"version:{each.id}" for each in named.versions if each.analysis == visit.desk.work.id)
        usual = next(own, None) if (earlier := history.before_last_change()) is None else _key(earlier)
        chosen = {side: key for side, key in _chosen(visit).items() if key in options}
        return cls(options, chosen.get("before", usual), chosen.get("after", NOW))

    def name_in_a_file(self, visit: Visit, key: str) -> str:
        """What to call a state for a reader who has neither this page nor its “now”."""
        t, title = visit.t, visit.desk.work.title
        if key == NOW:
            return t("{analysis}, as it stood on {time}", analysis=title, time=clock.written(time.time(), t))
        return self.options[key] if key.startswith("version:") else f"{t.written(title)} · {self.options[key]}"

    def show(self, visit: Visit) -> None:
        """The two menus."""
        for side, label, key in (("before", visit.t("Before"), self.before), ("after", visit.t("After"), self.after)):
            select(visit, label, f"compare-{side}", self.options, key, partial(_choose, visit, side))


def analysis_at(visit: Visit, key: str) -> Analysis:
    """The state with this key. Raises `InputError` for a version that cannot be loaded."""
    kind, _, name = key.partition(":")
    if kind == "version":
        return visit.desk.version(name)
    return next((step.analysis.bare() for step in visit.workspace.history.steps if _key(step) == key), visit.analysis)
