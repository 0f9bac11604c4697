"""Visitors, their analyses, the projects of each, and files."""

from alembic.op import create_table
from sqlalchemy import JSON, Boolean, Column, Double, ForeignKey, Integer, LargeBinary, String

revision, down_revision = "0001", None


def upgrade() -> None:
    create_table(
        "visitors",
        Column("id", String, primary_key=True),
        Column("is_kept", Boolean),
        Column("language", String, nullable=False),
        Column("in_use", String),
        Column("undone", JSON, nullable=False),
        Column("revision", Integer, nullable=False),
        Column("seen_at", Double, nullable=False),
    )
    create_table(
        "analyses",
        Column("id", String, primary_key=True),
        Column("visitor", String, ForeignKey("visitors.id", ondelete="CASCADE"), nullable=False, index=True),
        Column("name", String, nullable=False),
        Column("sample", String),
        Column("is_listed", Boolean, nullable=False),
        Column("came_from", String),
        Column("link", String),
        Column("position", Integer, nullable=False),
        Column("view", JSON, nullable=False),
        Column("revision", String, nullable=False),
        Column("changed_at", Double, nullable=False),
    )
    create_table(
        "projects",
        Column("id", String, primary_key=True),
        Column("analysis", String, ForeignKey("analyses.id", ondelete="CASCADE"), nullable=False, index=True),
        Column("kind", String, nullable=False),
        Column("note", JSON, nullable=False),
        Column("members", JSON, nullable=False),
        Column("made_at", Double, nullable=False),
        Column("expires_at", Double, index=True),
        Column("document", LargeBinary, nullable=False),
    )
    create_table(
        "files",
        Column("visitor", String, ForeignKey("visitors.id", ondelete="CASCADE"), primary_key=True),
        Column("digest", String, primary_key=True),
        Column("part", Integer, primary_key=True),
        Column("content", LargeBinary, nullable=False),
    )
