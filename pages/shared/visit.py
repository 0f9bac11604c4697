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
from pages.shared.workspaces import WORKSPACES, Pending, Workspace
from pca_core.analysis import Analysis
from pca_core.analysis.footprint import footprint
from pca_core.analysis.history import Check, Edit, History, Step
from pca_core.analysis.store import SHARED
from pca_core.base.i18n import Message, Translator, languages, msg
from pca_core.base.limits import Limit
from pca_core.base.notices import InputError, Notice, warning
from pca_core.opening import open_file
from pca_core.sources import Source
from pca_core.spec import View
from pca_core.views.own_words import translator_for

COOKIE = "pca_atlas"
TOKEN = re.compile(r"[\w-]{43}")
_MOST_TABS = 6
_MOST_HANDLERS = 60
_NO_WAY_BACK = msg("To make room for this table, the steps on earlier ones can no longer be undone.")


@dataclass(frozen=True)
class Visit:
    workspace: Workspace
    tab: Tab

    @classmethod
    def current(cls) -> Visit:
        """The visit of the browser that this run serves, found by its cookie."""
        tab = st.session_state.setdefault("tab", Tab())
        cookie = st.context.cookies.get(COOKIE)
        # A browser that refuses the cookie gets a workspace for this tab alone, never a shared one.
        return cls(WORKSPACES.open(cookie if isinstance(cookie, str) and TOKEN.fullmatch(cookie) else tab.id), tab)

    @classmethod
    def begin(cls) -> Visit:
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
        """A widget's key, which lasts as long as the table and the language."""
        return f"{name}-{self.workspace.generation}-{self.workspace.language}"

    def handler(self, name: str, action: Callable[[], Any]) -> Callable[[], None]:
        """A widget's callback, which has the next run do `action`. Streamlit may keep it: it holds no data."""
        handlers = self.workspace.handlers.setdefault(self.tab.id, {})
        handlers.pop(self.key(name), None)
        handlers[self.key(name)] = action
        return partial(self.tab.events.append, self.key(name))

    def refuse(self, notice: Notice) -> None:
        """Says why what the visitor has just asked for was not done."""
        self.tab.reply("refused", notice.message)

    @property
    def view(self) -> View:
        return self.workspace.history.step.view

    def choice(self, path: str) -> Any:
        """The choice at `path` or, after `view.`, how a chart is drawn."""
        return self.view.get(path.removeprefix("view.")) if path.startswith("view.") else self.analysis.choice(path)

    def choose(self, path: str, value: Any) -> None:
        """Sets what `choice` gives."""
        if path.startswith("view."):
            self.view[path.removeprefix("view.")] = value
        else:
            self.change(Analysis.choosing, path, value)

    def change(self, edit: Callable[..., Analysis], *arguments: Any, **keywords: Any) -> None:
        """Applies `edit(analysis, ...)` to the analysis as it now stands. One that leaves no result is refused."""
        try:
            self._apply(lambda now: edit(now, *arguments, **keywords))
        except InputError as error:
            self.refuse(error.notice)

    def load(self, source: Source) -> None:
        """Takes a table or project into use or, if it cannot be used, leaves the present data as it is."""
        try:
            self.read({}, open_file(source, SHARED))
        except InputError as error:
            self.workspace.pending = Pending(error.notice, None, {}, None)

    def read(self, changes: dict[str, Any], upload: Analysis | None = None) -> None:
        """Reads an upload, or else the table in use, with these changes. What fails stays pending, to be corrected."""
        attempts = []

        def edit(now: Analysis) -> Analysis:
            attempts.append((upload or now).edited(changes))
            return attempts[0]

        try:
            self._apply(edit)
            self.workspace.pending = None
        except InputError as error:
            is_kept = attempts and error.notice.code not in ("memory_full", "over_limit")
            self.workspace.pending = Pending(
                error.notice, *(upload, changes, attempts[0]) if is_kept else (None, {}, None)
            )

    def travel(self, move: Callable[[History, Check], Step | None], words: Message) -> None:
        """Undoes, redoes or returns to a step by `move`, and says so in `words` about the step that it gives."""
        before = self.analysis
        try:
            if (step := move(self.workspace.history, self._check)) is not None:
                self.tab.reply("done", words.filled(step=step.sentence))
        except InputError as error:
            self.refuse(error.notice)
        if not self.analysis.is_version_of(before):
            self.workspace.renew()

    def _apply(self, edit: Edit) -> None:
        # Nothing is drawn once the edit is made: drawing can stop the run, and the next would make it a second time.
        def with_progress(now: Analysis) -> Analysis:
            with progress_bar(self.t):
                return edit(now)

        before, history = self.analysis, self.workspace.history
        if (step := history.apply(with_progress, self._check)) is not None and step.outdated:
            self.tab.reply("outdated", *(each.message for each in step.outdated))
        if not self.analysis.is_version_of(before):
            self.workspace.renew()
            if WORKSPACES.is_over_budget:
                history.forget_earlier_tables()
                self.tab.reply("outdated", _NO_WAY_BACK)

    def _check(self, analysis: Analysis) -> None:
        try:
            if analysis.sources != self.analysis.sources:
                WORKSPACES.reserve(self.workspace, footprint(analysis))
                analysis.dataset  # noqa: B018 - a packed file shows its real size only now
                WORKSPACES.reserve(self.workspace, footprint(analysis))
        finally:
            self.workspace.reserved_bytes = 0
        with progress_bar(self.t):
            analysis.checked()
