"""What one visitor has stored. Every query here names the visitor, so that no id reaches another's work."""

import hashlib
import secrets
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import Any, Literal

from sqlalchemy import ColumnElement, Row, Table, bindparam, delete, insert, select, update
from sqlalchemy.exc import IntegrityError

from pca_core.analysis import Analysis
from pca_core.analysis.history import History
from pca_core.analysis.project.opening import KnownFiles
from pca_core.analysis.project.saving import project_members
from pca_core.base.i18n import Message, Verbatim
from pca_core.base.limits import Limit
from pca_core.base.notices import InputError
from pca_core.sources import Source
from pca_core.storage import expiry, quick_step
from pca_core.storage.database import Database, StorageError
from pca_core.storage.records import Records, noted_step, opened, step_note
from pca_core.storage.tables import analyses, projects, visitors
from pca_core.storage.work import State, Work, clean_name, new_id, title

Kind = Literal["version", "link"]

_MOST_UNLISTED = 10  # samples that were only looked at, kept so that Undo leads back through them
FIRST_STANDING: dict[str, Any] = {"is_kept": None, "language": "en", "undone": []}  # of a new row of `visitors`
# Built once, since these run at every click.
_STANDING = select(visitors).where(visitors.c.id == bindparam("who"))
_TAKE_TURN = (
    update(visitors)
    .where(visitors.c.id == bindparam("who"))
    .values(revision=visitors.c.revision + 1)
    .returning(visitors.c.revision)
)
_UPDATE_VISITOR = update(visitors).where(visitors.c.id == bindparam("who"))
_UPDATE_ANALYSIS = update(analyses).where(
    analyses.c.id == bindparam("which"), analyses.c.visitor == bindparam("who"), analyses.c.revision == bindparam("was")
)
_DELETE_STEPS = delete(projects).where(projects.c.id.in_(bindparam("gone"))).returning(projects.c.members)


def digest_of(token: str) -> str:
    """What is stored in place of a cookie or a link's token."""
    return hashlib.sha256(token.encode()).hexdigest()


def _not_found() -> InputError:
    return InputError("not_stored", "That is no longer stored.")


def _has_id(table: Table, wanted: str) -> ColumnElement[bool]:
    # Text that a driver refuses, such as a NUL, must not pass for a failure of the database.
    return table.c.id == (wanted if wanted.isprintable() else "")


@dataclass(frozen=True)
class Listing:
    """An analysis, a version or a link, without its content."""

    id: str
    title: Verbatim | Message
    time: float  # when an analysis last changed, a version was named, or a link expires
    analysis: str  # the id of the analysis that it is, or belongs to
    link: str | None = None  # as in `Work`


class Locker:
    """The stored work of the visitor whose cookie is `token`. Every method may raise `StorageError`.

    One that is given an id which is not the visitor's raises `InputError`, as it does for an id that never was.
    """

    def __init__(self, database: Database, token: str) -> None:
        self.database, self.visitor = database, digest_of(token)
        self.revision = 0  # of the visitor's row, as far as this object has followed it
        self._is_own = analyses.c.visitor == self.visitor

    @contextmanager
    def _reading(self) -> Iterator[Records]:
        with self.database.transaction() as connection:
            yield Records(connection, self.visitor)

    @contextmanager
    def _writing(self, **standing: Any) -> Iterator[Records]:
        """Starts on the visitor's row, at which their changes from all replicas take turns."""
        turn, followed = standing | {"who": self.visitor, "seen_at": time.time()}, self.revision
        with self.database.transaction(writes=True) as connection:
            if (revision := connection.scalar(_TAKE_TURN, turn)) is None:
                # From a random start, or work that was cleared and begun again could pass for what a replica holds.
                row = {"id": self.visitor, "revision": (first := 1 + secrets.randbelow(2**30)), "seen_at": time.time()}
                with suppress(IntegrityError), connection.begin_nested():  # another replica may be adding it too
                    connection.execute(insert(visitors), FIRST_STANDING | row)
                revision, followed = connection.execute(_TAKE_TURN, turn).scalar_one(), followed or first
            yield Records(connection, self.visitor)
        if revision == followed + 1:  # or else another replica came between, and must be caught up with
            self.revision = revision

    def _one(self, records: Records, query: Any) -> Row[Any]:
        if (row := records.connection.execute(query).first()) is None:
            raise _not_found()
        return row

    def standing(self) -> Row[Any] | None:
        """The visitor's row; None if they have stored nothing, or it has expired. Asking counts as a visit."""
        row = self.database.first(_STANDING, {"who": self.visitor})
        if row is not None and (away := time.time() - row.seen_at) > expiry.seconds_between_marks():
            if away > expiry.seconds_kept(row.is_kept):
                self._erase()  # not `clear`: by its old revision, the desk sees that what it holds has gone
                return None
            # On a full disk the work can still be read.
            with suppress(StorageError), self.database.transaction(writes=True) as connection:
                connection.execute(_UPDATE_VISITOR, {"who": self.visitor, "seen_at": time.time()})
        return row

    def store(self, works: Iterable[Work], in_use: Work, **standing: Any) -> None:
        """Stores what has changed in `works`, which one is in use, and these columns of the visitor's row."""
        is_alone = (works := list(works)) == [in_use] and not standing
        if is_alone and (revision := quick_step.store(self.database, self.visitor, in_use)) is not None:
            self.revision += revision == self.revision + 1  # as in `_writing`
            return
        with self._writing(in_use=in_use.id, **standing) as records:
            done = {work: self._store(records, work) for work in works}
            if in_use in done and (new := done[in_use][0]) != in_use.id:
                records.connection.execute(_UPDATE_VISITOR, {"who": self.visitor, "in_use": new})
            if any(work.stored is None for work in done):
                self._forget_old_samples(records, in_use)
        for work, marks in done.items():
            work.id, work.stored, work.revision = marks

    def _store(self, records: Records, work: Work) -> tuple[str, State, str]:
        """Gives the id, state and revision that the work has once this is committed."""
        (steps, present), execute = work.history.position(), records.connection.execute
        state = work.state_at(steps, present)
        row = {"name": state.name, "position": state.position, "view": state.view, "revision": new_id()}
        if not work.is_untouched_sample and (work.stored is None or state[:-1] != work.stored[:-1]):
            row |= {"is_listed": True, "changed_at": time.time()}
        own, known = work.id, set(work.stored.steps if work.stored else ())
        if not execute(_UPDATE_ANALYSIS, row | {"which": own, "who": self.visitor, "was": work.revision}).rowcount:
            own, known = self._add(records, work, row), set()
        latest = next((step for step in reversed(steps) if step.number in known), None)
        held = [source.digest for source in latest.analysis.sources.all()] if latest else []
        for step in (step for step in steps if step.number not in known):
            members = project_members(step.analysis, {}, with_results=False)
            records.add(members, held, id=f"{own}-{step.number}", analysis=own, kind="step", note=step_note(step))
        if gone := [f"{own}-{number}" for number in known.difference(state.steps)]:
            listings = execute(_DELETE_STEPS, {"gone": gone}).scalars()
            in_use = {source.digest for source in present.analysis.sources.all()}
            if not all(in_use.issuperset(members.values()) for members in listings.all()):
                records.drop_unused_files()
        return own, state, str(row["revision"])

    def _add(self, records: Records, work: Work, row: dict[str, Any]) -> str:
        """Gives its id: a new one if another replica has changed it meanwhile, so that both lines of work are kept."""
        execute = records.connection.execute
        own = new_id() if execute(select(analyses.c.id).where(analyses.c.id == work.id)).first() else work.id
        fixed = {"id": own, "visitor": self.visitor, "sample": work.sample, "came_from": work.came_from}
        execute(insert(analyses), fixed | {"link": work.link, "is_listed": False, "changed_at": time.time()} | row)
        if work.origin is not None:
            records.add(project_members(work.origin), id=f"{own}-origin", analysis=own, kind="origin", note={})
        return own

    def _forget_old_samples(self, records: Records, in_use: Work) -> None:
        execute = records.connection.execute
        unlisted = select(analyses.c.id).where(self._is_own, ~analyses.c.is_listed)
        oldest = execute(unlisted.order_by(analyses.c.changed_at.desc()).offset(_MOST_UNLISTED)).scalars()
        if gone := set(oldest) - {in_use.id, in_use.came_from}:
            execute(delete(analyses).where(analyses.c.id.in_(gone)))
            execute(update(analyses).where(self._is_own, analyses.c.came_from.in_(gone)).values(came_from=None))
            records.drop_unused_files()

    def load(self, analysis: str) -> Work:
        """The work with this id, with its history. Its results are computed when they are asked for."""
        with self._reading() as records:
            row = self._one(records, select(analyses).where(self._is_own, _has_id(analyses, analysis)))
            wanted = select(projects).where(projects.c.analysis == row.id, projects.c.kind.in_(["step", "origin"]))
            rows = sorted(records.connection.execute(wanted), key=lambda each: each.note.get("number", -1))
            contents = records.contents(rows)
        known: KnownFiles = {}
        found = [opened(each, contents, known) for each in rows]
        steps = [
            noted_step(each.note, found[0].bare(own.spec, own.sources))
            for each, own in zip(rows, found, strict=True)
            if each.kind == "step"
        ]
        history = History.resumed(steps, next(step for step in steps if step.number == row.position))
        origin = found[0].bare() if found[0].saved else None
        work = Work(history, row.name, row.view, origin, row.came_from, row.link, row.id, revision=row.revision)
        work.stored = work.state
        return work

    def analyses(self) -> list[Listing]:
        """The latest changed first."""
        with self._reading() as records:
            query = select(analyses).where(self._is_own, analyses.c.is_listed).order_by(analyses.c.changed_at.desc())
            rows = records.connection.execute(query).all()
        return [Listing(row.id, title(row.name, row.sample), row.changed_at, row.id, row.link) for row in rows]

    def rename(self, analysis: str, name: str) -> None:
        """For a work that is not in memory; one that is has its `name` set, and is stored."""
        with self._writing() as records:
            renaming = update(analyses).where(self._is_own, _has_id(analyses, analysis)).returning(analyses.c.id)
            self._one(records, renaming.values(name=clean_name(name), revision=new_id()))

    def copy(self, analysis: str, name: str) -> str:
        """Copies an analysis with its history and versions, but not its links. Gives the copy's id."""
        with self._writing() as records:
            row = self._one(records, select(analyses).where(self._is_own, _has_id(analyses, analysis)))
            execute, own = records.connection.execute, new_id()
            rows = execute(select(projects).where(projects.c.analysis == row.id, projects.c.kind != "link")).all()
            records.require_room({"project.json": b"".join(each.document for each in rows)}, self._most_in_all)
            changes = {"id": own, "name": clean_name(name), "came_from": None, "link": None, "is_listed": True}
            execute(insert(analyses), row._asdict() | changes | {"changed_at": time.time()})
            for each in rows:
                copied = new_id() if each.kind == "version" else own + each.id.removeprefix(row.id)
                execute(insert(projects), each._asdict() | {"id": copied, "analysis": own})
        return own

    def delete(self, analysis: str) -> None:
        """Deletes an analysis from the disk, with its versions, its links, and the files that no other has."""
        deletion = delete(analyses).where(self._is_own, _has_id(analyses, analysis)).returning(analyses.c.id)
        self._delete(
            deletion,
            update(analyses).where(self._is_own, analyses.c.came_from == analysis).values(came_from=None),
            update(visitors).where(visitors.c.id == self.visitor, visitors.c.in_use == analysis).values(in_use=None),
        )

    def _delete(self, deletion: Any, *tidying: Any) -> None:
        with self._writing() as records:
            self._one(records, deletion)
            for statement in tidying:
                records.connection.execute(statement)
            records.drop_unused_files()
        with suppress(StorageError):  # it is deleted all the same, and the next sweep wipes its traces
            self.database.wipe_traces()

    def clear(self) -> None:
        """Deletes everything of the visitor's from the disk."""
        self._erase()
        self.revision = 0

    def _erase(self) -> None:
        expiry.erase(self.database, self.visitor)
        self.database.wipe_traces()

    @property
    def _most_in_all(self) -> Limit:
        return Limit.DISK_MB if self.database.is_on_disk else Limit.MEMORY_MB

    def require_room(self, sources: Iterable[Source]) -> None:
        """Raises `InputError` unless these files fit within the limits on disk."""
        with self._reading() as records:
            records.require_room({f"files/{each.digest}": each.file_bytes for each in sources}, self._most_in_all)

    def bytes_held(self) -> int:
        """What the visitor's work takes, as the limit counts it."""
        with self._reading() as records:
            return records.bytes_held()

    def keep(self, kind: Kind, work: str, analysis: Analysis, name: str, expires_at: float | None = None) -> str:
        """Stores `analysis`, results and all, as a version or link of the stored `work`. Gives its id."""
        # A link's snapshot brings the part of the view that may go with it.
        members, own = project_members(analysis, None if kind == "link" else {}), new_id()
        with self._writing() as records:
            listing = update(analyses).where(self._is_own, _has_id(analyses, work)).values(is_listed=True)
            self._one(records, listing.returning(analyses.c.id))
            records.require_room(members, self._most_in_all)
            note = {"name": clean_name(name)}
            records.add(members, id=own, analysis=work, kind=kind, note=note, expires_at=expires_at)
        return own

    def kept(self, kind: Kind) -> list[Listing]:
        """The visitor's versions or live links, of all their analyses, the latest first."""
        columns = (projects.c[name] for name in ("id", "note", "made_at", "expires_at", "analysis"))
        query = select(*columns).where(expiry.is_live(kind, self.visitor)).order_by(projects.c.made_at.desc())
        with self._reading() as records:
            rows = records.connection.execute(query).all()
        return [
            Listing(row.id, Verbatim(row.note["name"]), row.expires_at or row.made_at, row.analysis) for row in rows
        ]

    def version(self, version: str) -> Analysis:
        """As it was when it was named."""
        with self._reading() as records:
            row = self._one(
                records, select(projects).where(expiry.is_live("version", self.visitor), _has_id(projects, version))
            )
            contents = records.contents([row])
        return opened(row, contents)

    def drop(self, kind: Kind, kept: str) -> None:
        """Deletes a version, or withdraws a link."""
        self._delete(
            delete(projects).where(expiry.is_live(kind, self.visitor), _has_id(projects, kept)).returning(projects.c.id)
        )
