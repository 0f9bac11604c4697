"""One run of a page for one visitor: their workspace, their language, and the only ways to change either."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any

import streamlit as st

from pages.shared import address
from pages.shared.progress_bar import progress_bar
from pages.shared.tab import Tab
from pages.shared.workspaces import WORKSPACES, Workspace
from pca_core.analysis import Analysis
from pca_core.analysis.footprint import footprint
from pca_core.base.i18n import Translator, languages
from pca_core.base.limits import Limit
from pca_core.base.notices import InputError, Notice, warning
from pca_core.views.own_words import translator_for

COOKIE = "pca_atlas"
TOKEN = re.compile(r"[\w-]{43}")
_MOST_TABS = 6
_MOST_HANDLERS = 60


@dataclass(frozen=True)
class Visit:
    workspace: Workspace
    tab: Tab

    @classmethod
    def current(cls) -> "Visit":
        tab = st.session_state.setdefault("tab", Tab())
        cookie = st.context.cookies.get(COOKIE)
        # A browser that refuses the cookie gets a workspace for this tab alone, never a shared one.
        return cls(WORKSPACES.open(cookie if isinstance(cookie, str) and TOKEN.fullmatch(cookie) else tab.id), tab)

    @classmethod
    def begin(cls) -> "Visit":
        """At the top of a run: acts on what the visitor has just done."""
        is_new_tab = "tab" not in st.session_state
        visit = cls.current()
        # Only on arrival: after that the switch decides, in this tab or in another.
        if is_new_tab and (asked := address.text(address.LANGUAGE).lower()) in languages():
            visit.workspace.language = asked
        if (earlier := st.session_state.get("workspace")) is not None and earlier.has_expired:
            visit.workspace.language = earlier.language
            visit.refuse(
                warning(
                    "expired",
                    "After {minutes} idle minutes, your data and choices were dropped. Upload your file or project "
                    "again.",
                    minutes=Limit.IDLE_MINUTES.most,
                )
            )
        st.session_state["workspace"] = visit.workspace
        address.catch_up(was_clicked=bool(visit.tab.events))
        visit.tab.handle_events(visit.workspace)
        visit._forget_old_handlers()
        return visit

    def _forget_old_handlers(self) -> None:
        handlers = self.workspace.handlers
        # The last run's handlers stay until this one replaces them: a quick second click may still need them.
        handlers[self.tab.id] = dict(list(handlers.pop(self.tab.id, {}).items())[-_MOST_HANDLERS:])
        for tab in list(handlers)[:-_MOST_TABS]:
            handlers.pop(tab, None)

    @property
    def analysis(self) -> Analysis:
        return self.workspace.analysis

    @cached_property
    def t(self) -> Translator:
        return translator_for(self.analysis, self.workspace.language)

    def speak(self, language: str) -> None:
        self.workspace.language = language

    def key(self, name: str) -> str:
        return f"{name}-{self.workspace.generation}-{self.workspace.language}"

    def handler(self, name: str, action: Callable[[], Any]) -> Callable[[], None]:
        """A widget's callback, which has the next run do `action`. Streamlit may keep it: it holds no data."""
        handlers = self.workspace.handlers.setdefault(self.tab.id, {})
        handlers.pop(self.key(name), None)
        handlers[self.key(name)] = action
        return partial(self.tab.events.append, self.key(name))

    def refuse(self, notice: Notice) -> None:
        st.session_state["refusal"] = notice

    def take_refusal(self) -> Notice | None:
        return st.session_state.pop("refusal", None)

    def change(self, make: Callable[[Analysis], Analysis]) -> None:
        """Applies one change to the workspace as it now stands. One that leaves nothing to analyse is refused."""
        try:
            changed = make(self.analysis)
            if changed.sources != self.analysis.sources:
                self._admit(changed)
            with progress_bar(self.t):
                changed = changed.checked()
            # Last, since drawing can stop the run, and the next run would then make the change a second time.
            self.workspace.analysis = changed
        except InputError as error:
            self.refuse(error.notice)

    def choose(self, path: str, value: object) -> None:
        self.change(lambda analysis: analysis.choosing(path, value))

    def load(self, make: Callable[[], Analysis]) -> None:
        """Takes new data into use or, if it cannot be used, leaves the present data as it is."""
        analysis = None
        try:
            analysis = make()
            self._admit(analysis)
            self.workspace.start(analysis.checked())
        except InputError as error:
            is_too_large = error.notice.code in ("memory_full", "over_limit")
            self.workspace.pending = None if is_too_large else analysis
            self.workspace.pending_problem = error.notice

    def _admit(self, analysis: Analysis) -> None:
        try:
            WORKSPACES.reserve(self.workspace, footprint(analysis))
            analysis.dataset  # noqa: B018 - a packed file shows its real size only now
            WORKSPACES.reserve(self.workspace, footprint(analysis))
        finally:
            self.workspace.reserved_bytes = 0
