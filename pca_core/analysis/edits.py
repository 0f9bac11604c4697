"""Changes to the spec that take more than setting one field."""

from collections.abc import Iterable
from dataclasses import replace

from pca_core.analysis import Analysis
from pca_core.codebook.directions import suggested_direction
from pca_core.codebook.roles import NUMBER_ROLES, SINGLE_ROLES
from pca_core.methods.ranking.themes import suggested_theme
from pca_core.spec import Direction, Role, RowFilter, Theme


def with_roles(analysis: Analysis, chosen: dict[str, Role]) -> Analysis:
    """Only one column can be the label, the district, the year or the size; the newest choice wins."""
    spec = analysis.spec.columns
    displaced = {role for role in chosen.values() if role in SINGLE_ROLES}
    roles = {name: role for name, role in spec.roles.items() if role not in displaced and name not in chosen}
    only = tuple(name for name in spec.only if name not in chosen)
    return analysis.choosing("columns", replace(spec, roles=roles | chosen, only=only))


def with_role_for_all(analysis: Analysis, names: Iterable[str], role: Role) -> Analysis:
    """Text columns among them are passed over where the role needs numbers."""
    texts = analysis.dataset.table.texts.columns
    return with_roles(analysis, {name: role for name in names if role not in NUMBER_ROLES or name not in texts})


def with_directions(analysis: Analysis, chosen: dict[str, Direction]) -> Analysis:
    return analysis.choosing("directions", analysis.spec.directions | chosen)


def with_filter(analysis: Analysis, rule: RowFilter) -> Analysis:
    """Replaces any filter on that column; an empty rule only removes it."""
    others = [other for other in analysis.spec.rows.filters if other.column != rule.column]
    return analysis.choosing("rows.filters", (*others, *([] if rule == RowFilter(rule.column) else [rule])))


def with_suggested_directions(analysis: Analysis, otherwise: Direction | None = None) -> Analysis:
    """Confirms a direction for every indicator that has none: `otherwise` if given, else the suggested one."""
    open_columns = [name for name in analysis.prepared.columns if name not in analysis.spec.directions]
    return with_directions(analysis, {name: otherwise or suggested_direction(name) for name in open_columns})


def themes_of(analysis: Analysis) -> dict[str, Theme]:
    return {name: analysis.spec.index.themes.get(name) or suggested_theme(name) for name in analysis.prepared.columns}


def with_only_themes(analysis: Analysis, chosen: Iterable[Theme]) -> Analysis:
    """An index of these themes; with none, of all indicators again."""
    themes, wanted = themes_of(analysis), set(chosen)
    excluded = tuple(name for name, theme in themes.items() if wanted and theme not in wanted)
    return analysis.choosing("index", replace(analysis.spec.index, themes=themes if wanted else {}, excluded=excluded))
