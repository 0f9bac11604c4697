"""Projects as rows: the document in its row, and the other members as files that each visitor holds once."""

import hashlib
import time
from collections.abc import Container, Iterable, Mapping
from typing import Any

from sqlalchemy import ColumnElement, Connection, Row, delete, func, insert, select

from pca_core.analysis import Analysis
from pca_core.analysis.history import Step
from pca_core.analysis.project.notices import SavedMessage, SavedNotice
from pca_core.analysis.project.opening import KnownFiles, open_members
from pca_core.analysis.store import SHARED
from pca_core.base.limits import MEGABYTE, Limit
from pca_core.base.notices import InputError
from pca_core.prepare.prepared import Members
from pca_core.storage.tables import analyses, files, projects

_DOCUMENT = "project.json"
_PART_BYTES = 8 * MEGABYTE  # neither database takes a value of a gigabyte, and a driver copies each whole
_INSERT_PROJECT = insert(projects)  # built once, since it runs at every edit


def _digests(members: Members) -> dict[str, str]:
    # An original file is named by its digest, which for a large one is not worth working out again.
    return {
        name: name.removeprefix("files/") if name.startswith("files/") else hashlib.sha256(content).hexdigest()
        for name, content in members.items()
        if name != _DOCUMENT
    }


def belongs_to(visitor: str) -> ColumnElement[bool]:
    """Of a row of `projects`: that its analysis is that of the visitor with this id."""
    return projects.c.analysis.in_(select(analyses.c.id).where(analyses.c.visitor == visitor))


def member_columns(members: Members) -> dict[str, Any]:
    """What a row of `projects` holds of them."""
    return {"members": _digests(members), "document": members[_DOCUMENT]}


def step_note(step: Step) -> dict[str, Any]:
    """All of a step but its analysis, as plain values."""
    return {
        "number": step.number,
        "words": [SavedMessage.of(each).model_dump() for each in step.words],
        "outdated": [SavedNotice.of(each).model_dump() for each in step.outdated],
        "asked": step.asked,
    }


def noted_step(note: Mapping[str, Any], analysis: Analysis) -> Step:
    """The reverse of `step_note`."""
    words = [SavedMessage(**each).message() for each in note["words"]]
    outdated = tuple(SavedNotice(**each).notice() for each in note["outdated"])
    return Step(note["number"], analysis, words, outdated, tuple(note["asked"]))


class Records:
    """The projects and files of the `visitor` with this id, within one transaction."""

    def __init__(self, connection: Connection, visitor: str) -> None:
        self.connection, self.visitor = connection, visitor

    def _lacking(self, digests: Iterable[str]) -> set[str]:
        held = select(files.c.digest).where(files.c.visitor == self.visitor, files.c.part == 0)
        return set(digests).difference(self.connection.scalars(held))

    def add(self, members: Members, held: Container[str] = (), /, **row: Any) -> None:
        """Stores a project under these columns of `projects`, with those of its files that the visitor lacks.

        Files whose digests are known to be `held` are not looked for.
        """
        digests = (stored := member_columns(members))["members"]
        contents = {digest: members[name] for name, digest in digests.items() if digest not in held}
        for digest in self._lacking(contents) if contents else ():
            content, whose = contents[digest], {"visitor": self.visitor, "digest": digest}
            for part, start in enumerate(range(0, len(content) or 1, _PART_BYTES)):
                piece = content[start : start + _PART_BYTES]
                self.connection.execute(insert(files), whose | {"part": part, "content": piece})
        self.connection.execute(_INSERT_PROJECT, stored | {"made_at": time.time()} | row)

    def contents(self, rows: Iterable[Row[Any]]) -> dict[str, bytes]:
        """The files of these rows of `projects`, by digest."""
        parts = select(files.c.content).where(files.c.visitor == self.visitor).order_by(files.c.part)
        digests = {digest for row in rows for digest in row.members.values()}
        return {digest: b"".join(self.connection.scalars(parts.where(files.c.digest == digest))) for digest in digests}

    def drop_unused_files(self) -> None:
        """Deletes the files that none of the visitor's projects has."""
        listings = self.connection.scalars(select(projects.c.members).where(belongs_to(self.visitor)))
        used = {digest for members in listings for digest in members.values()}
        self.connection.execute(delete(files).where(files.c.visitor == self.visitor, files.c.digest.not_in(used)))

    def bytes_held(self, by_everyone: bool = False) -> int:
        """The size of the files and documents."""
        in_files = select(func.sum(func.length(files.c.content)))
        in_documents = select(func.sum(func.length(projects.c.document)))
        if not by_everyone:
            in_files, in_documents = (
                in_files.where(files.c.visitor == self.visitor),
                in_documents.where(belongs_to(self.visitor)),
            )
        return sum(self.connection.scalar(query) or 0 for query in (in_files, in_documents))

    def require_room(self, members: Members, most_in_all: Limit) -> None:
        """Raises `InputError` if these members would take the visitor, or all visitors, past their limit."""
        sizes = {digest: len(members[name]) for name, digest in _digests(members).items()}
        needed = len(members.get(_DOCUMENT, b"")) + sum(map(sizes.__getitem__, self._lacking(sizes)))
        own_limit = Limit.VISITOR_DISK_MB
        if needed and (held := self.bytes_held()) + needed > own_limit.most * MEGABYTE:
            raise InputError(
                "no_room",
                "There is no room for this: it takes {needed:.1f} MB, and your work already takes {held:.1f} of the "
                "{most} MB that a visitor may store ({variable}). Delete an analysis under My analyses first.",
                needed=needed / MEGABYTE,
                held=held / MEGABYTE,
                most=own_limit.most,
                variable=own_limit.variable,
            )
        if needed and self.bytes_held(by_everyone=True) + needed > most_in_all.most * MEGABYTE:
            raise InputError(
                "no_room",
                "There is no room for this: all visitors' work may take {most} MB ({variable}). Delete an analysis "
                "under My analyses, or tell whoever runs PCA Atlas.",
                most=most_in_all.most,
                variable=most_in_all.variable,
            )


def opened(row: Row[Any], contents: Mapping[str, bytes], known: KnownFiles | None = None) -> Analysis:
    """The analysis in a row of `projects`, given the `contents` of its files."""
    return open_members(lambda name: row.document if name == _DOCUMENT else contents[row.members[name]], SHARED, known)
