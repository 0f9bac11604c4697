"""Each visitor's data and choices, held in memory until they clear it or stay away too long."""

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
from pca_core.analysis.samples import shared_sample
from pca_core.base.i18n import Message
from pca_core.base.limits import MEGABYTE, Limit
from pca_core.base.notices import InputError, Notice

Handlers = dict[str, Callable[..., Any]]

_SECONDS_A_FILE_IS_KEPT = 120  # after it was made; a download manager may ask for it a second time


def new_token() -> str:
    return secrets.token_urlsafe(32)


def _new_history() -> History:
    return History(shared_sample("bangladesh"))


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

    history: History = field(default_factory=_new_history)
    pending: Pending | None = None
    language: str = "en"
    picture_format: str = "png"
    # In every widget's key, and renewed with the data, so that no widget outlives the table it was made for.
    generation: str = field(default_factory=lambda: secrets.token_hex(4))
    # What each open tab's widgets do. Held here and not by Streamlit, which keeps closed tabs.
    handlers: dict[str, Handlers] = field(default_factory=dict)
    downloads: dict[tuple[str, str], Download] = field(default_factory=dict)  # by tab and file name
    last_seen: float = field(default_factory=time.monotonic)
    reserved_bytes: int = 0
    has_expired: bool = False
    pictures: dict[str, Kept] = field(default_factory=dict)
    lesson_results: dict[str, Kept] = field(default_factory=dict)

    @property
    def analysis(self) -> Analysis:
        return self.history.analysis

    def renew(self) -> None:
        """For another table: drops whatever was made for the last one."""
        self.pending, self.generation = None, secrets.token_hex(4)
        self.handlers.clear()
        # Replaced, not emptied: work still running in another tab then ends in a dict that nobody holds.
        self.lesson_results = {}

    def clear(self) -> None:
        """Drops everything of the visitor's, the history too."""
        self.history, self.pictures, self.downloads = _new_history(), {}, {}
        self.renew()

    @property
    def table_bytes(self) -> int:
        attempt = self.pending.attempt if self.pending else None
        earlier = file_bytes(self.history.other_files(self.analysis))
        return footprint(self.analysis) + (footprint(attempt) if attempt else 0) + earlier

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

    def __len__(self) -> int:
        return len(self._by_token)

    def open(self, token: str) -> Workspace:
        """The workspace of the visitor with this token, new if they have none."""
        with self._lock:
            if token not in self._by_token:
                self._by_token[token] = Workspace()
            self._by_token[token].last_seen = time.monotonic()
            return self._by_token[token]

    def expire(self, now: float | None = None) -> int:
        """Drops old downloads and the workspaces that have been idle too long, and says how many workspaces."""
        now = time.monotonic() if now is None else now
        oldest = now - 60 * Limit.IDLE_MINUTES.most
        with self._lock:
            idle = [token for token, workspace in self._by_token.items() if workspace.last_seen < oldest]
            for token in idle:
                self._by_token[token].has_expired = True
                self._by_token.pop(token).clear()
            for workspace in self._by_token.values():
                for key, download in list(workspace.downloads.items()):
                    if download.kept_until < now:
                        workspace.downloads.pop(key, None)
        return len(idle)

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
        """Refuses new data rather than drop another visitor's."""
        with self._lock:
            others = sum(other.held_bytes for other in self._by_token.values() if other is not workspace)
            own = workspace.lesson_bytes + (0 if replaces_table else workspace.table_bytes)
            if (others + own + needed_bytes) / MEGABYTE > Limit.MEMORY_MB.most:
                raise InputError(
                    "memory_full",
                    "There is no room for this file: all visitors' data may take {most} MB ({variable}). "
                    "Try a smaller file, or again later.",
                    most=Limit.MEMORY_MB.most,
                    variable=Limit.MEMORY_MB.variable,
                )
            workspace.reserved_bytes = needed_bytes


WORKSPACES = Workspaces()
