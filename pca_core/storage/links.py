"""Shared links: the one way in to another visitor's work, and only to the snapshot that they made for it."""

import re
from dataclasses import dataclass, field

from sqlalchemy import select, update

from pca_core.analysis import Analysis
from pca_core.base.notices import InputError
from pca_core.storage import expiry
from pca_core.storage.database import Database
from pca_core.storage.records import Records, opened
from pca_core.storage.tables import analyses, projects, visitors

_TOKEN = re.compile(r"[A-Za-z0-9_-]{22}")


@dataclass(frozen=True)
class Landing:
    """Where a link opens."""

    page: str = ""  # the last part of its address; empty for the home page
    settings: dict[str, str] = field(default_factory=dict)  # a lesson's


@dataclass(frozen=True)
class Link:
    """A live link, as its owner sees it."""

    token: str
    name: str
    made_at: float
    expires_at: float
    landing: Landing


def note_landing(database: Database, visitor: str, token: str, landing: Landing) -> None:
    """Keeps where the visitor's link opens, so that the same address can be shown again."""
    is_this = expiry.is_live("link", visitor) & (projects.c.id == token)
    with database.transaction(writes=True) as connection:
        if (note := connection.scalar(select(projects.c.note).where(is_this))) is not None:
            connection.execute(update(projects).where(is_this).values(note=note | {"landing": vars(landing)}))


def links_of(database: Database, visitor: str) -> list[Link]:
    """The live links of the visitor with this id, the latest first."""
    columns = (projects.c[name] for name in ("id", "note", "made_at", "expires_at"))
    with database.transaction() as connection:
        rows = connection.execute(
            select(*columns).where(expiry.is_live("link", visitor)).order_by(projects.c.made_at.desc())
        )
        return [
            Link(row.id, row.note["name"], row.made_at, row.expires_at, Landing(**row.note.get("landing", {})))
            for row in rows
        ]


def open_link(database: Database, token: str) -> tuple[str, Analysis]:
    """The name and the snapshot that `token` stands for. Raises `InputError` for a link that is dead or never was."""
    query = select(projects, analyses.c.visitor).select_from(projects.join(analyses).join(visitors))
    query = query.where(projects.c.id == token, projects.c.kind == "link", expiry.is_alive(), expiry.is_present())
    with database.transaction() as connection:
        if not _TOKEN.fullmatch(token) or (row := connection.execute(query).first()) is None:
            raise InputError(
                "dead_link",
                "This link has expired, has been withdrawn, or was not copied whole. Ask its sender for a new one.",
            )
        contents = Records(connection, row.visitor).contents([row])
    return row.note["name"], opened(row, contents)
