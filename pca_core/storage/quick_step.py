"""The usual edit as one statement for PostgreSQL, where a transaction's five round trips would slow each click.

It does what `Locker` does for a work that has gained one step and no file. SQLite has no such statements, nor need.
"""

import time
from typing import Any

from sqlalchemy import BindParameter, Column, bindparam, insert, literal, select, true, update

from pca_core.analysis.history import Step
from pca_core.analysis.project.saving import project_members
from pca_core.storage.database import Database
from pca_core.storage.records import member_columns, step_note
from pca_core.storage.tables import analyses, projects, visitors
from pca_core.storage.work import Work, new_id


def _new(column: Column[Any]) -> BindParameter[Any]:
    return bindparam(f"new_{column.name}", type_=column.type)


_NOW, _WHICH = bindparam("now", type_=visitors.c.seen_at.type), bindparam("which", type_=analyses.c.id.type)
_TURN = (
    update(visitors)
    .where(visitors.c.id == bindparam("who"))
    .values(revision=visitors.c.revision + 1, in_use=_WHICH, seen_at=_NOW)
    .returning(visitors.c.id, visitors.c.revision)
    .cte("turn")
)
_CHANGED = (
    update(analyses)
    .where(analyses.c.visitor == select(_TURN.c.id).scalar_subquery())  # so that the turn is taken first
    .where(analyses.c.id == _WHICH, analyses.c.revision == bindparam("was"))
    .values({name: _new(analyses.c[name]) for name in ("name", "position", "view", "revision")})
    .values(is_listed=true(), changed_at=_NOW)
    .returning(analyses.c.id)
    .cte("changed")
)
_STEP = {name: _new(projects.c[name]) for name in ("id", "note", "members", "document")}
_ADDED = (
    insert(projects)
    .from_select([*_STEP, "analysis", "kind", "made_at"], select(*_STEP.values(), _CHANGED.c.id, literal("step"), _NOW))
    .cte("added")
)
_ALL = select(_TURN.c.revision).join(_CHANGED, true()).add_cte(_ADDED)


def _only_new_step(work: Work, steps: list[Step]) -> Step | None:
    if work.stored is None or work.stored.steps != tuple(step.number for step in steps[:-1]):
        return None
    return steps[-1] if steps[-1].analysis.sources == steps[-2].analysis.sources else None


def store(database: Database, visitor: str, work: Work) -> int | None:
    """Stores the work in use and gives the visitor's new revision. Raises `StorageError`.

    None, with the work still to be stored, if this is not the usual edit or another replica has changed the work.
    """
    steps, present = work.history.position()
    if not database.is_postgresql or (step := _only_new_step(work, steps)) is None:
        return None
    state, revision = work.state_at(steps, present), new_id()
    new = {"name": state.name, "position": state.position, "view": state.view, "revision": revision}
    new |= {"id": f"{work.id}-{step.number}", "note": step_note(step)}
    new |= member_columns(project_members(step.analysis, {}, with_results=False))
    values = {"who": visitor, "which": work.id, "was": work.revision, "now": time.time()}
    if (row := database.first(_ALL, values | {f"new_{name}": value for name, value in new.items()})) is None:
        return None
    work.stored, work.revision = state, revision
    return row.revision
