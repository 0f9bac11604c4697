"""Edits that take more than setting one choice. Each takes the analysis as it now stands, and gives the next.

An edit changes only what it names, and names it by what it is. So one that comes from a page drawn earlier, or from
another tab, neither lands on something else nor undoes what has been done since.
"""

from collections.abc import Hashable, Iterable, Mapping
from dataclasses import replace
from typing import Any

from pca_core.analysis.analysis import Analysis
from pca_core.analysis.reconciling import other_rows
from pca_core.base.notices import InputError
from pca_core.codebook.directions import suggested_direction
from pca_core.codebook.roles import NUMBER_ROLES, SINGLE_ROLES
from pca_core.methods.clusters.naming import members, renamed
from pca_core.methods.pca.naming import retagged
from pca_core.methods.ranking import themes
from pca_core.sources import Source
from pca_core.spec import BoundarySpec, Direction, JoinSpec, LaterSpec, Role, RowFilter, Theme


def _toggled(chosen: tuple[Any, ...], added: Iterable[Hashable], removed: Iterable[Hashable]) -> tuple[Any, ...]:
    gone = set(removed)
    return tuple(item for item in dict.fromkeys([*chosen, *added]) if item not in gone)


def _require_same_rows(now: Analysis, shown: Analysis, ids: Iterable[int]) -> None:
    if other_rows(shown, now, ids):
        raise InputError("rows_changed", "Nothing was changed, because the table has other rows than that page showed.")


def with_items(now: Analysis, path: str, added: Iterable[Hashable] = (), removed: Iterable[Hashable] = ()) -> Analysis:
    """For a choice that is a list."""
    return now.choosing(path, _toggled(now.choice(path), added, removed))


def with_rows(now: Analysis, path: str, added: list[int], removed: list[int], shown: Analysis) -> Analysis:
    """As `with_items`, for the ids that rows had in `shown`."""
    _require_same_rows(now, shown, [*added, *removed])
    return with_items(now, path, added, removed)


def with_entries(now: Analysis, path: str, entries: Mapping[str, Any]) -> Analysis:
    """For a choice that is a dict."""
    return now.choosing(path, {**now.choice(path), **entries})


def with_columns(
    now: Analysis, roles: Mapping[str, Role], directions: Mapping[str, Direction] | None = None
) -> Analysis:
    """Only one column can be the label, the district, the year or the size; the newest choice wins."""
    spec, changes = now.spec.columns, {"directions": {**now.spec.directions, **(directions or {})}}
    displaced = {role for role in roles.values() if role in SINGLE_ROLES}
    kept = {name: role for name, role in spec.roles.items() if role not in displaced and name not in roles}
    return now.edited({"columns.roles": {**kept, **roles}, "columns.only": _toggled(spec.only, (), roles), **changes})


def with_role_for_all(now: Analysis, names: Iterable[str], role: Role) -> Analysis:
    """Text columns among them are passed over where the role needs numbers."""
    texts = now.dataset.table.texts.columns
    return with_columns(now, {name: role for name in names if role not in NUMBER_ROLES or name not in texts})


def with_filter(now: Analysis, column: str, **limits: Any) -> Analysis:
    """Changes these fields of the column's `RowFilter`; one that is left empty is removed."""
    filters = {rule.column: rule for rule in now.spec.rows.filters}
    filters[column] = replace(filters.get(column, RowFilter(column)), **limits)
    return now.choosing("rows.filters", [rule for rule in filters.values() if rule != RowFilter(column)])


def with_suggestions(now: Analysis) -> Analysis:
    """Takes the logs, caps and directions that are suggested for it."""
    return now.edited(now.suggestions.changes(now.spec))


def with_suggested_directions(now: Analysis, otherwise: Direction | None = None) -> Analysis:
    """Confirms a direction for every indicator that has none: `otherwise` if given, else the suggested one."""
    names = [name for name in now.prepared.columns if name not in now.spec.directions]
    return with_entries(now, "directions", {name: otherwise or suggested_direction(name) for name in names})


def themes_of(analysis: Analysis) -> dict[str, Theme]:
    """By indicator's column."""
    return themes.themes_of(analysis.prepared.columns, analysis.spec.index)


def with_index(
    now: Analysis,
    used: Mapping[str, bool],
    own_themes: Mapping[str, Theme] | None = None,
    directions: Mapping[str, Direction] | None = None,
) -> Analysis:
    """Puts columns into the index or takes them out, and gives them themes and directions."""
    spec, present = now.spec.index, themes_of(now)
    wanted, unwanted = ([name for name, is_used in used.items() if is_used == side] for side in (True, False))
    beyond_themes = [name for name in wanted if spec.only_themes and present.get(name) not in spec.only_themes]
    changes = {
        "index.excluded": _toggled(spec.excluded, unwanted, wanted),
        "index.included": _toggled(spec.included, beyond_themes, unwanted),
        "index.themes": {**spec.themes, **(own_themes or {})},
        "directions": {**now.spec.directions, **(directions or {})},
    }
    return now.edited(changes)


def with_component(now: Analysis, shown: Analysis, key: str, name: str | None = None, flip: bool = False) -> Analysis:
    """Names or flips the component that was `key` in `shown`."""
    return now.choosing("component_tags", retagged(now.spec.component_tags, shown.components, key, name, flip))


def with_cluster_name(now: Analysis, shown: Analysis, number: int, name: str) -> Analysis:
    """Names the rows that were cluster `number` in `shown`."""
    _require_same_rows(now, shown, rows := members(shown.clusters, number))
    return now.choosing("cluster_tags", renamed(now.spec.cluster_tags, rows, name))


def with_join(now: Analysis, source: Source, spec: JoinSpec | None) -> Analysis:
    """Joins a file, changes how it is joined or, with None, removes it."""
    joins = dict(zip(now.sources.joined, now.spec.joins, strict=True)) | {source: spec}
    kept = {own: how for own, how in joins.items() if how is not None}
    return now.edited({"sources.joined": tuple(kept), "joins": tuple(kept.values())})


def with_boundaries(now: Analysis, source: Source | None) -> Analysis:
    """Other boundaries, or none, matched afresh."""
    return now.edited({"sources.boundaries": source, "boundaries": BoundarySpec()})


def with_later_file(now: Analysis, source: Source | None) -> Analysis:
    """Another later file, or none, read afresh."""
    return now.edited({"sources.later": source, "later": LaterSpec()})


def with_later_column(now: Analysis, name: str, given: str | None) -> Analysis:
    """Says which of the later file's columns is the analysis's `name`, whose unit is then in question again."""
    factors = {column: factor for column, factor in now.spec.later.factors.items() if column != name}
    return now.edited({"later.renamed": now.spec.later.renamed | {name: given or ""}, "later.factors": factors})
