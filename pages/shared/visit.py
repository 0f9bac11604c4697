"""One run of a page for one visitor: their workspace, their language, and the only ways to change either."""

import re
import secrets
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any

import streamlit as st

from pages.shared.progress_bar import progress_bar
from pages.shared.workspaces import WORKSPACES, Workspace
from pca_core.analysis import Analysis
from pca_core.footprint import footprint
from pca_core.i18n import Translator, languages
from pca_core.limits import Limit
from pca_core.notices import InputError, Notice, warning
from pca_core.own_words import translator_for

COOKIE = "pca_atlas"
TOKEN = re.compile(r"[\w-]{43}")
_LANGUAGE_IN_ADDRESS = "lang"
_MOST_TABS = 6
_MOST_HANDLERS = 60


def new_token() -> str:
    return secrets.token_urlsafe(32)


def _call_handler(workspace: Workspace, tab: str, key: str) -> Any:
    """Does nothing for a widget of data that has since been replaced, cleared or expired."""
    handler = workspace.handlers.get(tab, {}).get(key)
    return b"" if handler is None else handler()


@dataclass(frozen=True)
class Visit:
    workspace: Workspace
    tab: str

    @classmethod
    def current(cls) -> "Visit":
        tab = st.session_state.setdefault("tab", new_token())
        cookie = st.context.cookies.get(COOKIE)
        # A browser that refuses the cookie gets a workspace for this tab alone, never a shared one.
        return cls(WORKSPACES.open(cookie if isinstance(cookie, str) and TOKEN.fullmatch(cookie) else tab), tab)

    @classmethod
    def begin(cls) -> "Visit":
        """At the top of a run, after the last run's handlers have had their turn."""
        is_new_tab = "tab" not in st.session_state
        visit = cls.current()
        # Only on arrival: after that the switch decides, in this tab or in another.
        if is_new_tab and (asked := st.query_params.get(_LANGUAGE_IN_ADDRESS, "").lower()) in languages():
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
        handlers = visit.workspace.handlers
        # The last run's handlers stay until this one replaces them: a quick second click may still need them.
        handlers[visit.tab] = dict(list(handlers.pop(visit.tab, {}).items())[-_MOST_HANDLERS:])
        for tab in list(handlers)[:-_MOST_TABS]:
            handlers.pop(tab, None)
        return visit

    @property
    def analysis(self) -> Analysis:
        return self.workspace.analysis

    @cached_property
    def t(self) -> Translator:
        return translator_for(self.analysis, self.workspace.language)

    def speak(self, language: str) -> None:
        self.workspace.language = language
        # Or else a refresh would bring back the language of the link.
        if _LANGUAGE_IN_ADDRESS in st.query_params:
            st.query_params[_LANGUAGE_IN_ADDRESS] = language

    def key(self, name: str) -> str:
        return f"{name}-{self.workspace.generation}-{self.workspace.language}"

    def handler(self, name: str, action: Callable[[], Any]) -> Callable[[], Any]:
        """`action` in a form that Streamlit may keep without keeping the visitor's data."""
        handlers = self.workspace.handlers.setdefault(self.tab, {})
        handlers.pop(self.key(name), None)
        handlers[self.key(name)] = action
        return partial(_call_handler, self.workspace, self.tab, self.key(name))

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
                self.workspace.analysis = changed.checked()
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
