"""The work that a visitor has in hand, kept in step with their locker.

The database may fail at any moment. What is in hand then stays in hand, and is stored at the next chance.
"""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from pca_core.analysis import Analysis
from pca_core.analysis.history import Check, Edit, Step
from pca_core.analysis.samples import SAMPLES, shared_sample
from pca_core.base.i18n import Verbatim, msg
from pca_core.base.notices import InputError, Notice
from pca_core.sources import Source
from pca_core.storage.database import Database, StorageError
from pca_core.storage.links import open_link
from pca_core.storage.locker import FIRST_STANDING, Kind, Locker, digest_of
from pca_core.storage.work import Work, clean_name

_MOST_SPARE = 1  # stored works that stay in hand beside the one in use, so that undoing an upload is instant
_MOST_VERSIONS = 2  # in hand: the two that are being compared


def _is_built_in(source: Source) -> bool:
    """By its bytes, since a project can give any file a sample's credit."""
    return any(source == shared_sample(name).sources.table for name in SAMPLES if source.name == SAMPLES[name].file)


class Desk:
    """For the visitor whose cookie is `token`. Whatever changes their work is stored before the method returns.

    Methods that take a `check` give it an analysis before they take it into use; it raises `InputError` to refuse.
    """

    def __init__(self, database: Database, token: str) -> None:
        self.locker = Locker(database, token)
        self.is_kept: bool | None = None  # whether the computer is their own; None until they say
        self.language = "en"
        self.problem: Notice | None = None  # why the database could not be used when it was last needed
        self._in_hand: list[Work] = []  # the one in use is last
        self._versions: dict[str, Analysis] = {}
        self._undone: list[list[Any]] = []  # each is a work, a step of it, and the work that Redo leads to from there
        self._standing: dict[str, Any] | None = None  # as it is stored; None where nothing is
        self._lock = threading.RLock()

    @property
    def work(self) -> Work:
        """The one in use: the sample, for a visitor who has none or whose own cannot be loaded."""
        for work in self._in_hand[-1:]:  # without the lock, which another tab's long edit may hold
            return work
        with self._lock:
            self._in_hand = self._in_hand or self._stored_in_use() or [Work.of(shared_sample("bangladesh"))]
            return self._in_hand[-1]

    def _stored_in_use(self) -> list[Work]:
        """Empty where there is none, or where it cannot be had: its file may be past a limit that has been lowered."""
        try:
            if self._standing and self._standing["in_use"]:
                (work := self.locker.load(self._standing["in_use"])).history.analysis.checked()
                return [work]
        except InputError as error:
            if error.notice.code != "not_stored":  # or it was deleted at another replica, and nothing is amiss
                self.problem = error.notice
        return []

    @property
    def has_work(self) -> bool:
        """Whether the visitor has done anything that could be lost."""
        return self._standing is not None or not self._is_blank

    @property
    def _is_blank(self) -> bool:
        """Whether nothing is in hand but the sample that stands in for work of their own."""
        return all(work.is_untouched_sample and not (work.stored or work.came_from) for work in self._in_hand)

    @property
    def is_stored(self) -> bool:
        """Whether nothing would be lost with the process."""
        return self._is_blank or (all(work.is_stored for work in self._in_hand) and not self._changes())

    def _changes(self) -> dict[str, Any]:
        """Those to the visitor's row. Only they are written, since the rest may have changed at another replica."""
        standing = {"is_kept": self.is_kept, "language": self.language, "undone": self._undone}
        return {name: value for name, value in standing.items() if value != (self._standing or FIRST_STANDING)[name]}

    def held(self) -> tuple[list[Work], list[Analysis]]:
        """The works and the versions that are in memory, the work in use last."""
        return list(self._in_hand), list(self._versions.values())

    @contextmanager
    def _noting_problems(self) -> Iterator[None]:
        try:
            yield
        except StorageError as error:
            self.problem = error.notice

    def _load(self, analysis: str) -> Work:
        return next((work for work in self._in_hand if work.id == analysis), None) or self.locker.load(analysis)

    def catch_up(self) -> None:
        """At each click: follows what another replica or the expiry has done, and stores what is still waiting."""
        with self._lock, self._noting_problems():
            row, was_failing, self.problem = self.locker.standing(), self.problem is not None, None
            if (revision := row.revision if row else 0) != self.locker.revision:
                unstored = [] if self._is_blank else [work for work in self._in_hand if not work.is_stored]
                waiting: dict[str, Any] = self._changes() if row else {"language": self.language}
                self._in_hand, self._versions, self.locker.revision = unstored, {}, revision
                self._standing = row and {name: getattr(row, name) for name in ("in_use", *FIRST_STANDING)}
                now = (self._standing or FIRST_STANDING) | waiting
                self.is_kept, self.language, self._undone = now["is_kept"], now["language"], now["undone"]
            elif was_failing and self._is_blank and self._standing is not None:
                self._in_hand = self._stored_in_use() or self._in_hand  # the sample only stood in
            self.store()

    def store(self) -> None:
        """Stores whatever has changed. A visitor who only looks at the sample leaves no trace."""
        with self._lock, self._noting_problems():
            if self._is_blank and (self._standing is None or self.problem or not self._in_hand):
                return
            self._write()

    def _write(self) -> None:
        in_use, changes = self.work, self._changes()
        works = [work for work in self._in_hand if not work.is_stored]
        if works or changes or self._standing is None or self._standing["in_use"] != in_use.id:
            self.locker.store(works, in_use, **changes)
            self._standing = (self._standing or FIRST_STANDING) | changes | {"in_use": in_use.id}
        self.problem = None
        self._in_hand = self._in_hand[-1 - _MOST_SPARE :]

    def rest(self, but_for_the_one_in_use: bool = False) -> None:
        """Frees the memory of all that is stored, unless the visitor is being served just now."""
        if self._lock.acquire(blocking=False):
            if not self._is_blank:
                kept = self._in_hand[-1:] if but_for_the_one_in_use or not self.is_stored or self.problem else []
                self._in_hand = [work for work in self._in_hand if work in kept or not work.is_stored]
            self._versions = {}
            self._lock.release()

    def _checked(self, check: Check) -> Check:
        """`check`, after making sure that any new file has room on the disk."""

        def with_room(analysis: Analysis) -> None:
            held = self.work.history.analysis.sources.all()
            if new := [source for source in analysis.sources.all() if source not in held and not _is_built_in(source)]:
                with self._noting_problems():
                    self.locker.require_room(new)
            check(analysis)

        return with_room

    def _take(self, work: Work) -> None:
        self._in_hand = [*(each for each in self._in_hand if each is not work), work]
        self.store()

    def apply(self, edit: Edit, check: Check = Analysis.checked) -> Step | None:
        """As `History.apply`, on the work in use."""
        with self._lock:
            if (step := self.work.history.apply(edit, self._checked(check))) is not None:
                self._undone = []
                self.store()
            return step

    def start(self, work: Work, check: Check = Analysis.checked) -> None:
        """Takes a new work into use. The last one stays as it is, and Undo leads back to it."""
        with self._lock:
            self._checked(check)(work.history.analysis)
            work.came_from, self._undone = self.work.id, []
            self._take(work)

    def open(self, analysis: str, check: Check = Analysis.checked) -> None:
        """Takes the stored work with this id into use."""
        with self._lock:
            check((work := self._load(analysis)).history.analysis)
            self._take(work)

    def open_link(self, token: str, check: Check = Analysis.checked) -> None:
        """Takes the visitor's own copy of a shared snapshot into use, making one if they have none."""
        name, snapshot = open_link(self.locker.database, token)
        with self._lock:  # or two tabs would each make one
            if copies := [each.id for each in self.locker.analyses() if each.link == digest_of(token)]:
                self.open(copies[0], check)
            else:
                work = Work.of(snapshot, name, msg("Opened a link to “{name}”", name=Verbatim(name)))
                work.link = digest_of(token)
                self.start(work, check)

    def say_own_computer(self, is_own: bool) -> None:
        """Takes the visitor's answer, which decides how long their work is kept."""
        self.is_kept = is_own
        self.store()

    @property
    def _next_work(self) -> str | None:
        is_where_left = self._undone and self._undone[-1][:2] == [self.work.id, self.work.history.step.number]
        return self._undone[-1][2] if is_where_left else None

    @property
    def can_undo(self) -> bool:
        history = self.work.history
        return history.neighbour(-1) is not None or (history.step.number == 0 and self.work.came_from is not None)

    @property
    def can_redo(self) -> bool:
        return self._next_work is not None or self.work.history.neighbour(1) is not None

    def go_to(self, step: int, check: Check = Analysis.checked) -> Step | None:
        """Returns to the step with this number, and gives it; None if the history has none such."""
        history = self.work.history
        return self._stored(lambda: history.go_to(next((s for s in history.steps if s.number == step), None), check))

    def _stored(self, move: Callable[[], Step | None]) -> Step | None:
        with self._lock:
            step = move()
            self.store()
            return step

    def undo(self, check: Check = Analysis.checked) -> Step | None:
        """The step that was undone, if there was one. Before its first step, a work gives way to the one before."""
        with self._lock:
            left = self.work
            if left.history.neighbour(-1) is not None or not self.can_undo:
                return self._stored(lambda: left.history.undo(check))
            self.open(str(left.came_from), check)
            self._undone = [*self._undone, [self.work.id, self.work.history.step.number, left.id]]
            self.store()
            return left.history.step

    def redo(self, check: Check = Analysis.checked) -> Step | None:
        """The step that was done again, if there was one."""
        with self._lock:
            if self._next_work is None:
                return self._stored(lambda: self.work.history.redo(check))
            self.open(self._next_work, check)
            self._undone = self._undone[:-1]
            self.store()
            return self.work.history.step

    def rename(self, analysis: str, name: str) -> None:
        """An empty name changes nothing."""
        with self._lock:
            work, name = next((work for work in self._in_hand if work.id == analysis), None), clean_name(name)
            if name and work is None:
                self.locker.rename(analysis, name)
            elif name and work is not None:
                work.name = name
                self.store()

    def delete(self, analysis: str) -> None:
        """Deletes a work from the disk. If it was in use, the latest changed of the others takes its place."""
        with self._lock:
            was_in_use = self.work.id == analysis
            self.locker.delete(analysis)
            self._undone, self._versions = [], {}
            self._in_hand = [work for work in self._in_hand if work.id != analysis]
            for work in self._in_hand:
                work.came_from = None if work.came_from == analysis else work.came_from
            if was_in_use:
                latest = self.locker.analyses()[:1]
                self._take(self._load(latest[0].id) if latest else Work.of(shared_sample("bangladesh")))
            self.store()

    def clear(self) -> None:
        """Deletes everything of the visitor's from memory, and from the disk unless it raises `StorageError`."""
        with self._lock:
            self._in_hand, self._versions, self._undone = [], {}, []
            self.locker.clear()
            self._standing, self.is_kept, self.problem = None, None, None

    def keep(self, kind: Kind, analysis: Analysis, name: str, expires_at: float | None = None) -> str:
        """Stores `analysis` as a version or link of the work in use, and gives its id."""
        with self._lock:
            self._write()
            return self.locker.keep(kind, self.work.id, analysis, name, expires_at)

    def version(self, version: str) -> Analysis:
        """The visitor's version with this id."""
        with self._lock:
            found = self._versions.pop(version, None) or self.locker.version(version)
            self._versions = dict([*self._versions.items(), (version, found)][-_MOST_VERSIONS:])
            return found

    def delete_version(self, version: str) -> None:
        """Deletes the visitor's version with this id, from the disk and from memory."""
        with self._lock:
            self.locker.drop("version", version)
            self._versions.pop(version, None)
