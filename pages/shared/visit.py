"""One run of a page for one visitor: their workspace, their language, and the only ways to change either."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import streamlit as st

from pages.shared import address, cookies
from pages.shared.progress_bar import progress_bar
from pages.shared.tab import Tab
from pages.shared.workspaces import WORKSPACES, Pending, Workspace
from pca_core.analysis import Analysis
from pca_core.analysis.footprint import footprint
from pca_core.analysis.history import Check, Edit, Step
from pca_core.analysis.store import SHARED
from pca_core.base.i18n import Message, Translator, languages
from pca_core.base.notices import InputError, Notice
from pca_core.opening import open_file
from pca_core.sources import Source
from pca_core.spec import View
from pca_core.storage.desk import Desk
from pca_core.storage.work import Work
from pca_core.views.own_words import translator_for

_MOST_TABS = 6
_MOST_HANDLERS = 60


@dataclass(frozen=True)
class Visit:
    workspace: Workspace
    tab: Tab
    _translators: dict[tuple[Analysis, str], Translator] = field(default_factory=dict)

    @classmethod
    def current(cls) -> Visit:
        """The visit of the browser that this run serves, found by its cookie."""
        tab = st.session_state.setdefault("tab", Tab())
        # A browser that refuses the cookie gets a workspace for this tab alone, never a shared one.
        return cls(WORKSPACES.open(cookies.token_in(st.context.cookies) or tab.id), tab)

    @classmethod
    def begin(cls) -> Visit:
        """At the top of a run: acts on what the visitor has just done."""
        is_new_tab = "tab" not in st.session_state
        visit = cls.current()
        visit.desk.catch_up()
        visit.workspace.follow_desk()
        if is_new_tab:
            visit._arrive()
        visit.tab.has_lost_work |= visit.tab.had_work and not visit.desk.has_work and visit.desk.problem is None
        address.catch_up(was_clicked=bool(visit.tab.events))
        visit.tab.handle_events(visit.workspace)
        visit._forget_old_handlers()
        visit.tab.had_work = visit.desk.has_work or (visit.tab.had_work and visit.desk.problem is not None)
        visit.tab.has_lost_work &= not visit.desk.has_work
        return visit

    def _arrive(self) -> None:
        self.tab.had_work = st.context.cookies.get(cookies.WORKED) == "1"
        # Only on arrival: after that the switch decides, in this tab or in another.
        if (asked := address.text(address.LANGUAGE).lower()) in languages():
            self.speak(asked)

    def end(self) -> None:
        """At the foot of a run."""
        self.tab.waiting.clear()
        self.tab.now_shows(self.workspace)

    def _forget_old_handlers(self) -> None:
        handlers = self.workspace.handlers
        # The last run's handlers stay until this one replaces them: a quick second click may still need them.
        handlers[self.tab.id] = dict(list(handlers.pop(self.tab.id, {}).items())[-_MOST_HANDLERS:])
        for tab in list(handlers)[:-_MOST_TABS]:
            handlers.pop(tab, None)

    @property
    def desk(self) -> Desk:
        return self.workspace.desk

    @property
    def analysis(self) -> Analysis:
        return self.workspace.analysis

    @property
    def t(self) -> Translator:
        analysis, language = self.analysis, self.workspace.language
        if (analysis, language) not in self._translators:
            self._translators[analysis, language] = translator_for(analysis, language)
        return self._translators[analysis, language]

    def speak(self, language: str) -> None:
        self.desk.language = language
        self.desk.store()

    def key(self, name: str) -> str:
        """A widget's key, which lasts as long as the table and the language."""
        return f"{name}-{self.workspace.generation}-{self.workspace.language}"

    def handler(self, name: str, action: Callable[[], Any]) -> Callable[[], None]:
        """A widget's callback, which has the next run do `action`. Streamlit may keep it: it holds no data.

        Ask for it before changing the widget's state, since `action` may be done here and now.
        """
        handlers = self.workspace.handlers.setdefault(self.tab.id, {})
        handlers.pop(self.key(name), None)
        handlers[self.key(name)] = action
        if self.key(name) in self.tab.waiting:  # the click that woke the workspace
            self.tab.waiting.remove(self.key(name))
            self.tab.events.append(self.key(name))
            self.tab.handle_events(self.workspace)
            st.rerun()
        return partial(self.tab.events.append, self.key(name))

    def refuse(self, notice: Notice) -> None:
        """Says why what the visitor has just asked for was not done."""
        self.tab.reply("refused", notice.message)

    @property
    def view(self) -> View:
        return self.desk.work.view

    def choice(self, path: str) -> Any:
        """The choice at `path` or, after `view.`, how a chart is drawn."""
        return self.view.get(path.removeprefix("view.")) if path.startswith("view.") else self.analysis.choice(path)

    def choose(self, path: str, value: Any) -> None:
        """Sets what `choice` gives."""
        if path.startswith("view."):
            self.view[path.removeprefix("view.")] = value
            self.desk.store()
        else:
            self.change(Analysis.choosing, path, value)

    def change(self, edit: Callable[..., Analysis], *arguments: Any, **keywords: Any) -> None:
        """Applies `edit(analysis, ...)` to the analysis as it now stands. One that leaves no result is refused."""
        self.attempt(self._apply, lambda now: edit(now, *arguments, **keywords))

    def attempt[T](self, action: Callable[..., T], *arguments: Any) -> T | None:
        """What `action(*arguments)` gives; None, with the reason shown, where it raises `InputError`."""
        try:
            return action(*arguments)
        except InputError as error:
            self.refuse(error.notice)
            return None
        finally:
            self._settle()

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
            attempts.append(now.edited(changes))
            return attempts[0]

        try:
            if upload is None:
                self._apply(edit)
            else:
                with progress_bar(self.t):
                    first = edit(upload)
                self.desk.start(Work.of(first), self.check)
                self._settle()
            self.workspace.pending = None
        except InputError as error:
            is_kept = attempts and error.notice.code not in ("memory_full", "over_limit", "no_room")
            corrigible = (upload, changes, attempts[0]) if is_kept else (None, {}, None)
            self.workspace.pending = Pending(error.notice, *corrigible)

    def travel(self, move: Callable[[Check], Step | None], words: Message) -> None:
        """Undoes, redoes or returns to a step by `move`, and says so in `words` about the step that it gives."""
        if (step := self.attempt(move, self.check)) is not None:
            self.tab.reply("done", words.filled(step=step.sentence))

    def _apply(self, edit: Edit) -> None:
        # Nothing is drawn once the edit is made: drawing can stop the run, and the next would make it a second time.
        def with_progress(now: Analysis) -> Analysis:
            with progress_bar(self.t):
                return edit(now)

        if (step := self.desk.apply(with_progress, self.check)) is not None and step.outdated:
            self.tab.reply("outdated", *(each.message for each in step.outdated))

    def _settle(self) -> None:
        if self.workspace.generation != self.desk.work.id and WORKSPACES.is_over_budget:
            self.desk.rest(but_for_the_one_in_use=True)
        self.workspace.follow_desk()

    def check(self, analysis: Analysis) -> None:
        """Raises `InputError` unless `analysis` fits in memory and gives a result. The desk's methods take this."""
        try:
            if analysis.sources != self.analysis.sources:
                WORKSPACES.reserve(self.workspace, footprint(analysis))
                analysis.dataset  # noqa: B018 - a packed file shows its real size only now
                WORKSPACES.reserve(self.workspace, footprint(analysis))
        finally:
            self.workspace.reserved_bytes = 0
        with progress_bar(self.t):
            analysis.checked()
