"""How long work and links last, and the sweep that deletes them afterwards."""

import time

from sqlalchemy import ColumnElement, case, delete, or_, select, update

from pca_core.base.limits import Limit
from pca_core.storage.database import Database
from pca_core.storage.records import Records, belongs_to
from pca_core.storage.tables import analyses, files, projects, visitors

SECONDS_A_DAY = 86_400


def seconds_kept(is_kept: bool | None) -> float:
    """How long work outlives the last visit, by whether the visitor has said that the computer is their own."""
    return max(60 * Limit.IDLE_MINUTES.most, SECONDS_A_DAY * Limit.KEEP_DAYS.most if is_kept else 0)


def seconds_between_marks() -> float:
    """How often a visit is written down: seldom enough to cost nothing, and often beside the time that work lasts."""
    return min(60, seconds_kept(False) / 20)


def is_alive() -> ColumnElement[bool]:
    """Of a row of `projects`: that it is not a link which has expired."""
    return or_(projects.c.expires_at.is_(None), projects.c.expires_at > time.time())


def is_live(kind: str, visitor: str) -> ColumnElement[bool]:
    """Of a row of `projects`: that it is this visitor's version or link, by `kind`, and has not expired."""
    return (projects.c.kind == kind) & belongs_to(visitor) & is_alive()


def is_present() -> ColumnElement[bool]:
    """Of a row of `visitors`: that their work has not expired."""
    lifetime = case((visitors.c.is_kept, seconds_kept(True)), else_=seconds_kept(False))
    return visitors.c.seen_at + lifetime > time.time()


def erase(database: Database, visitor: str, *conditions: ColumnElement[bool]) -> None:
    """Deletes the visitor with all their work, if their row still meets the `conditions`. Raises `StorageError`."""
    with database.transaction(writes=True) as connection:
        if connection.scalar(select(visitors.c.id).where(visitors.c.id == visitor, *conditions).with_for_update()):
            # Not left to the cascade, for which SQLite would copy the files, in case it had to undo the statement.
            connection.execute(delete(files).where(files.c.visitor == visitor))
            connection.execute(delete(visitors).where(visitors.c.id == visitor))


def sweep(database: Database) -> None:
    """Deletes the work and the links that have expired. Raises `StorageError`."""
    with database.transaction() as connection:
        absent = connection.scalars(select(visitors.c.id).where(~is_present())).all()
    for visitor in absent:  # one at a time, since SQLite's log needs as much room as a transaction deletes
        erase(database, visitor, ~is_present())
    with database.transaction(writes=True) as connection:
        owners = select(analyses.c.visitor).join(projects).where(projects.c.expires_at <= time.time())
        for visitor in sorted(set(connection.scalars(owners))):
            # As a visitor's own changes do, so that none of those comes to need a file as it is deleted.
            connection.execute(update(visitors).where(visitors.c.id == visitor).values(id=visitor))
            connection.execute(delete(projects).where(belongs_to(visitor), ~is_alive()))
            Records(connection, visitor).drop_unused_files()
    database.wipe_traces()
