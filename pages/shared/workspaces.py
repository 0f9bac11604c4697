"""What this process holds of each visitor: the work that they have in hand, and what their open tabs need."""

import math
import secrets
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from pca_core.analysis import Analysis
from pca_core.analysis.footprint import file_bytes, footprint
from pca_core.analysis.history import History
from pca_core.base.i18n import Message
from pca_core.base.limits import MEGABYTE, Limit
from pca_core.base.notices import InputError, Notice
from pca_core.storage.database import Database
from pca_core.storage.desk import Desk

Handlers = dict[str, Callable[..., Any]]

_SECONDS_A_FILE_IS_KEPT = 120  # after it was made; a download manager may ask for it a second time
_SECONDS_UNTIL_AWAY = 60  # when memory is short; sooner, visitors at work would keep reloading each other out
MINUTES_FOR_LOOSE_FILES = 120  # a lesson's pictures, and an upload that is still being corrected


def new_token() -> str:
    return secrets.token_urlsafe(32)


@dataclass(frozen=True)
class Pending:
    """A file, or a way of reading one, that cannot be used yet. It is kept so that it can be corrected."""

    problem: Notice
    upload: Analysis | None  # None where it is the table in use that was to be read in another way
    changes: dict[str, Any]  # what has been tried, by path. It is made afresh, so that edits meanwhile are kept
    attempt: Analysis | None  # as far as it got; None where there is nothing to correct


@dataclass(frozen=True)
class Kept:
    """Something of the visitor's own that a lesson holds on to."""

    value: Any
    size: int  # in bytes
    inputs: object = None  # what it was computed from


@dataclass
class Download:
    """A file from the click that asked for it until the browser has it."""

    tab: str
    name: str
    saved_as: str  # its name on the visitor's disk
    token: str = field(default_factory=new_token)
    share_done: float = 0
    finished: threading.Event = field(default_factory=threading.Event)
    content: bytes = b""
    problem: Message | None = None  # why there is no file
    is_delivered: bool = False  # the browser has fetched it, or the visitor has been told of the problem
    kept_until: float = math.inf

    def finish(self, outcome: bytes | Message) -> None:
        """Takes the file's bytes, or the sentence that says why there are none."""
        self.content, self.problem = (outcome, None) if isinstance(outcome, bytes) else (b"", outcome)
        self.kept_until = time.monotonic() + _SECONDS_A_FILE_IS_KEPT
        self.finished.set()


@dataclass
class Workspace:
    """All that the server holds of one visitor, whichever of their tabs asks."""

    desk: Desk
    pending: Pending | None = None
    picture_format: str = "png"
    # The id of the work in use. It is in every widget's key, so that none outlives the table that it was made for.
    generation: str = ""
    # What each open tab's widgets do. Held here and not by Streamlit, which keeps closed tabs.
    handlers: dict[str, Handlers] = field(default_factory=dict)
    downloads: dict[tuple[str, str], Download] = field(default_factory=dict)  # by tab and button
    last_seen: float = field(default_factory=time.monotonic)
    reserved_bytes: int = 0
    pictures: dict[str, Kept] = field(default_factory=dict)
    lesson_results: dict[str, Kept] = field(default_factory=dict)

    @property
    def history(self) -> History:
        return self.desk.work.history

    @property
    def analysis(self) -> Analysis:
        return self.history.analysis

    @property
    def language(self) -> str:
        return self.desk.language

    def follow_desk(self) -> None:
        """If another work has come into use, drops whatever was made for the last one."""
        if self.generation != self.desk.work.id:
            self.pending, self.generation = None, self.desk.work.id
            self._drop_what_pages_hold()

    def _drop_what_pages_hold(self) -> None:
        self.handlers.clear()
        # Replaced, not emptied: work still running in another tab then ends in a dict that nobody holds.
        self.lesson_results = {}

    def rest(self) -> None:
        """Frees the memory of everything that is stored or can be made again. The next click brings it back."""
        self.desk.rest()
        self._drop_what_pages_hold()

    def drop_loose_files(self) -> None:
        """Those that are in no analysis, and so are not stored."""
        self.pending, self.pictures, self.downloads = None, {}, {}

    @property
    def table_bytes(self) -> int:
        works, versions = self.desk.held()
        whole = [*(work.history.analysis for work in works[-1:]), *versions]
        whole += [self.pending.attempt] if self.pending and self.pending.attempt else []
        earlier = {file for work in works for step in work.history.steps for file in step.analysis.sources.all()}
        return sum(map(footprint, whole)) + file_bytes(earlier.difference(*(each.sources.all() for each in whole)))

    @property
    def lesson_bytes(self) -> int:
        return sum(kept.size for kept in [*self.pictures.values(), *self.lesson_results.values()])

    @property
    def held_bytes(self) -> int:
        files = sum(len(download.content) for download in list(self.downloads.values()))
        return self.reserved_bytes + self.table_bytes + self.lesson_bytes + files


class Workspaces:
    def __init__(self) -> None:
        self._by_token: dict[str, Workspace] = {}
        self._lock = threading.Lock()
        self.database = Database.from_settings()

    def __len__(self) -> int:
        return len(self._by_token)

    def open(self, token: str) -> Workspace:
        """The workspace of the visitor with this token, new if they have none."""
        with self._lock:
            if token not in self._by_token:
                self._by_token[token] = Workspace(Desk(self.database, token))
            self._by_token[token].last_seen = time.monotonic()
            return self._by_token[token]

    def tidy(self, now: float | None = None) -> None:
        """Stores what is still waiting, and frees the memory of old downloads and of visitors who are away."""
        now = time.monotonic() if now is None else now
        with self._lock:
            for token, workspace in list(self._by_token.items()):
                if now - workspace.last_seen > 60 * Limit.IDLE_MINUTES.most:
                    del self._by_token[token]
            present = list(self._by_token.values())
        for workspace in present:
            minutes_away = (now - workspace.last_seen) / 60
            if workspace.desk.problem is not None and not workspace.desk.is_stored:
                workspace.desk.store()
            if minutes_away > Limit.REST_MINUTES.most:
                workspace.rest()
            if minutes_away > MINUTES_FOR_LOOSE_FILES:
                workspace.drop_loose_files()
            for key, download in list(workspace.downloads.items()):
                if download.kept_until < now:
                    workspace.downloads.pop(key, None)

    def download(self, token: str, cookie: str | None) -> Download | None:
        """The file with this token, for its owner alone. One who refuses cookies is known only by the token."""
        with self._lock:
            for owner, workspace in self._by_token.items():
                for download in list(workspace.downloads.values()):
                    if download.token == token and owner in (cookie, download.tab):
                        return download
        return None

    @property
    def is_over_budget(self) -> bool:
        with self._lock:
            return sum(each.held_bytes for each in self._by_token.values()) / MEGABYTE > Limit.MEMORY_MB.most

    def reserve(self, workspace: Workspace, needed_bytes: int, replaces_table: bool = True) -> None:
        """Makes room by resting visitors who are away, or else refuses the new data. Nobody's work is dropped."""
        with self._lock:
            others = [other for other in self._by_token.values() if other is not workspace]
            own = needed_bytes + workspace.lesson_bytes + (0 if replaces_table else workspace.table_bytes)
            room = Limit.MEMORY_MB.most * MEGABYTE - own
            if sum(other.held_bytes for other in others) > room:
                for other in others:
                    if time.monotonic() - other.last_seen > _SECONDS_UNTIL_AWAY:
                        other.rest()
            if sum(other.held_bytes for other in others) > room:
                raise InputError(
                    "memory_full",
                    "There is no room for this file: all visitors' data may take {most} MB ({variable}). "
                    "Try a smaller file, or again later.",
                    most=Limit.MEMORY_MB.most,
                    variable=Limit.MEMORY_MB.variable,
                )
            workspace.reserved_bytes = needed_bytes


WORKSPACES = Workspaces()
