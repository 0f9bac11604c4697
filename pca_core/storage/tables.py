"""The database's tables. A change here needs a file in migrations/versions/. Times are seconds since 1970."""

from typing import Any

from sqlalchemy import JSON, Boolean, Column, Double, ForeignKey, Integer, LargeBinary, MetaData, String, Table

METADATA = MetaData()


def _owner(name: str, table: str, **settings: Any) -> Column[str]:
    return Column(name, String, ForeignKey(f"{table}.id", ondelete="CASCADE"), nullable=False, **settings)


visitors = Table(
    "visitors",
    METADATA,
    Column("id", String, primary_key=True),  # the SHA-256 of their cookie
    Column("is_kept", Boolean),  # whether it is their own computer; null until they say
    Column("language", String, nullable=False),
    Column("in_use", String),  # an analysis
    Column("undone", JSON, nullable=False),  # the uploads that Redo leads to
    Column("revision", Integer, nullable=False),  # rises with each change, so that another replica sees it
    Column("seen_at", Double, nullable=False),
)

analyses = Table(
    "analyses",
    METADATA,
    Column("id", String, primary_key=True),
    _owner("visitor", "visitors", index=True),
    Column("name", String, nullable=False),  # empty for a sample that has not been renamed
    Column("sample", String),
    Column("is_listed", Boolean, nullable=False),  # a sample is not, until something is done to it
    Column("came_from", String),  # the analysis that Undo leads back to
    Column("link", String),  # the SHA-256 of the link that it is a copy from
    Column("position", Integer, nullable=False),  # the number of its present step
    Column("view", JSON, nullable=False),
    Column("revision", String, nullable=False),
    Column("changed_at", Double, nullable=False),
)

# Each is in the format of a project file, and is migrated as one when it is read.
projects = Table(
    "projects",
    METADATA,
    Column("id", String, primary_key=True),  # for a link, its token
    _owner("analysis", "analyses", index=True),
    Column("kind", String, nullable=False),  # step, origin (the project file that it began as), version or link
    Column("note", JSON, nullable=False),  # a step's number and words; a version's or link's name
    Column("members", JSON, nullable=False),  # by name, the digest of each that is in `files`
    Column("made_at", Double, nullable=False),
    Column("expires_at", Double, index=True),
    Column("document", LargeBinary, nullable=False),  # project.json
)

# Once for each visitor and never across them, or the time that an upload takes would tell what others hold.
files = Table(
    "files",
    METADATA,
    _owner("visitor", "visitors", primary_key=True),
    Column("digest", String, primary_key=True),
    Column("part", Integer, primary_key=True),
    Column("content", LargeBinary, nullable=False),
)
