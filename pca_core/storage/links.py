"""Opens a shared link: the one way in to another visitor's work, and only to the snapshot that they made for it."""

import re

from sqlalchemy import select

from pca_core.analysis import Analysis
from pca_core.base.notices import InputError
from pca_core.storage import expiry
from pca_core.storage.database import Database
from pca_core.storage.records import Records, opened
from pca_core.storage.tables import analyses, projects, visitors

_TOKEN = re.compile(r"[A-Za-z0-9_-]{22}")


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
