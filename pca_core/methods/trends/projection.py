"""A later file placed in an analysis without refitting, and whether that analysis still describes it."""

import difflib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
lazy from sklearn.metrics import adjusted_rand_score

from pca_core.base.arrays import cosines
from pca_core.base.i18n import msg
from pca_core.base.notices import InputError, Notice, notice
from pca_core.codebook.dataset import Dataset
from pca_core.codebook.entities import entities
from pca_core.codebook.reasons import Reason
from pca_core.codebook.roles import Roles
from pca_core.codebook.selection import Selection, select
from pca_core.methods.clusters.clustering import Clustering
from pca_core.methods.clusters.kmeans import nearest
from pca_core.methods.clusters.search import ClusterSearch
from pca_core.methods.pca.bootstrap import match, rotated_like
from pca_core.methods.pca.components import Components
from pca_core.methods.pca.decomposition import leading
from pca_core.methods.trends.scales import ScaleChange, scale_changes
from pca_core.places.spelling import label_key
from pca_core.prepare.numbers.prepared import Numbers, gap_groups
from pca_core.prepare.numbers.recipe import Recipe, Rows
from pca_core.prepare.prepared import Prepared
from pca_core.spec import LaterSpec, RowFilter, RowSpec

SAME_CLUSTERS = 0.65  # adjusted Rand index, from which the clusters are said to hold
_MOST_MISSING, _MOST_SPARE = 50, 2000  # columns that are compared for a likely new name, which is slow


@dataclass(frozen=True)
class Projection:
    """The later rows in the analysis's components and clusters, and how well those still describe them."""

    names: pd.Series  # by the later file's row ids
    scores: pd.DataFrame
    clusters: pd.Series
    earlier: pd.DataFrame  # the scores of the same name in the analysis, where it has exactly one
    congruence: pd.Series | None  # of each component with the later file's own; None with too few rows
    agreement: float | None  # adjusted Rand index with the later file's own clusters
    notices: tuple[Notice, ...]

    def paths(self, before: str, after: str) -> pd.DataFrame:
        """Scores by name and time, for drawing each row's move."""
        both = pd.concat({before: self.earlier, after: self.scores}).dropna()
        times, ids = both.index.get_level_values(0), both.index.get_level_values(1)
        return both.set_axis(pd.MultiIndex.from_arrays([self.names[ids], times]))


def find_columns(prepared: Prepared, later: Dataset, renamed: dict[str, str]) -> dict[str, str | None]:
    """The later file's column for each one needed: as the user said, or by name apart from case and spacing."""
    dataset, available = prepared.selection.dataset, later.table.numbers.columns
    has_rates = prepared.columns.isin(dataset.roles.because(Reason.AS_RATE)).any()
    needed = [*prepared.columns, *([dataset.denominator] if has_rates and dataset.denominator else [])]
    by_key = {label_key(name): name for name in available}
    return {
        name: next((given for given in (renamed.get(name), name) if given in available), by_key.get(label_key(name)))
        for name in needed
    }


def _require_none(missing: Sequence[object]) -> None:
    if missing:
        raise InputError(
            "missing_columns", "The later file lacks columns that the analysis needs: {columns}.", columns=missing
        )


def _require(found: dict[str, str | None], later: Dataset) -> dict[str, str]:
    spare = [name for name in later.table.numbers.columns[:_MOST_SPARE] if name not in found.values()]
    missing = [
        msg("{column} (perhaps now “{likely}”)", column=name, likely=close[0])
        if (close := difflib.get_close_matches(name, spare, n=1))
        else name
        for name in [name for name, given in found.items() if given is None][:_MOST_MISSING]
    ]
    _require_none(missing)
    return {name: given for name, given in found.items() if given is not None}


def _under_our_names(later: Dataset, columns: Mapping[str, str | None]) -> pd.DataFrame:
    found = {name: given for name, given in columns.items() if given is not None}
    return later.table.numbers[list(found.values())].set_axis(list(found), axis="columns")


def changed_scales(prepared: Prepared, later: Dataset, renamed: dict[str, str]) -> list[ScaleChange]:
    """The needed columns whose later values seem to be in another unit."""
    values = _under_our_names(later, find_columns(prepared, later, renamed))
    return scale_changes(prepared.selection.dataset.table.numbers.loc[prepared.ids, values.columns], values)


def _require_same_units(changes: list[ScaleChange], factors: dict[str, float]) -> list[Notice]:
    """What was converted. Only the user can tell a change of unit from a very large real one."""
    unsettled = [
        msg("{column} (typically {earlier}, now {later})", column=each.column, earlier=each.earlier, later=each.later)
        for each in changes
        if each.column not in factors
    ]
    if unsettled:
        raise InputError("changed_scale", "The later file seems to use other units: {columns}.", columns=unsettled)
    return [
        notice(
            "later_converted",
            "In the later file, these were multiplied by {factor}: {columns}.",
            factor=factor,
            columns=[name for name, own in factors.items() if own == factor],
        )
        for factor in dict.fromkeys(factors.values())
        if factor != 1
    ]


def _select_alike(
    later: Dataset, columns: dict[str, str], factors: dict[str, float], rows: RowSpec, prepared: Numbers
) -> Selection:
    """The later rows, with exactly the analysis's indicators, under its names and in its units."""
    earlier = prepared.selection.dataset
    others = later.table.numbers.loc[:, ~later.table.numbers.columns.isin([*columns, *columns.values()])]
    converted = _under_our_names(later, columns) * [factors.get(name, 1.0) for name in columns]
    numbers = pd.concat([converted, others], axis="columns")
    table = replace(later.table, numbers=numbers, columns=numbers.columns.append(later.table.texts.columns))
    role = later.roles.role.reindex(table.columns).replace("indicator", "left_out")
    role[prepared.columns] = "indicator"
    reason = pd.Series(Reason.NUMBERS, table.columns)
    reason[prepared.columns] = earlier.roles.reason[prepared.columns]
    weight = earlier.weight if earlier.weight in numbers.columns else None
    alike = replace(later, table=table, roles=Roles(role, reason), denominator=earlier.denominator, weight=weight)
    selection = select(alike, rows)
    _require_none(list(prepared.columns.difference(selection.columns)))
    return selection


def _mended(rows: Rows, prepared: Numbers) -> Iterator[Notice]:
    """What the analysis's recipe has to do to these later rows before it can take them."""
    if gaps := int(np.isnan(rows.values).sum()):
        yield notice(
            "later_filled", "Gaps in the later file ({count}) were filled from the analysis's own rows.", count=gaps
        )
    plain = prepared.recipe.logs.columns[prepared.recipe.logs.knees == 0]
    if floored := list(prepared.indicators[plain[(rows.values[:, plain] <= 0).any(axis=0)]]):
        yield notice(
            "later_floored",
            "Zeros and negatives in {columns} were raised to the analysis's smallest value, to take logs.",
            columns=floored,
        )


def _partners(names: pd.Series, later: Dataset, prepared: Prepared) -> pd.Series:
    """For each of the later `names`, the id of the one analysed row with that name; else NaN."""
    own_names = entities(prepared.selection.dataset, prepared.ids)
    own_keys = own_names.map(label_key).drop_duplicates(keep=False) if later.label_column else own_names.iloc[:0]
    return names.map(label_key).map(pd.Series(own_keys.index, own_keys.to_numpy()))


def _still_holds(
    rows: Rows, prepared: Numbers, components: Components, clustering: Clustering, before: pd.Series
) -> tuple[pd.Series, float]:
    """Analyses the later rows on their own, in the same way. Gives each component's congruence, and the Rand index."""
    recipe, values = Recipe.fit(rows, replace(prepared.steps, fill=prepared.steps.fill or "median"))
    variances, axes = leading(values, recipe.scaling, rows.weights, len(components.keys))
    own = axes * np.sqrt(variances)
    own = own if components.rotation == "none" else rotated_like(components, own[None])[0]
    loadings = components.loadings.to_numpy()
    congruence = np.nan_to_num(np.diag(cosines(loadings, match(loadings, own[None])[0][0])))

    scores = recipe.scaling.project(values, axes)
    search = ClusterSearch(scores, np.ones(len(scores), dtype=bool), rows.weights, clustering.search.method)
    old, new = before.iloc[search.rows], search.split(min(len(clustering.sizes), search.most)).labels
    return pd.Series(congruence, components.keys), float(adjusted_rand_score(old.dropna(), new[old.notna()]))


def project(
    later: Dataset,
    spec: LaterSpec,
    changes: list[ScaleChange],
    filters: tuple[RowFilter, ...],
    prepared: Numbers,
    components: Components,
    clustering: Clustering,
) -> Projection:
    """Scores and clusters for the `later` rows that pass `filters`. Raises `InputError` where a column is in doubt."""
    columns = _require(find_columns(prepared, later, spec.renamed), later)
    factors = {name: factor for name, factor in spec.factors.items() if name in columns}
    converted = _require_same_units(changes, factors)
    wanted = RowSpec(filters=filters, keep_aggregates=spec.reading.keep_totals)
    selection = _select_alike(later, columns, factors, wanted, prepared)
    groups = gap_groups(selection, prepared.gap_group)
    rows = Rows(selection.values[prepared.indicators].to_numpy(), selection.weights, groups)
    notices = (*later.table.notices, *converted, *selection.notices, *_mended(rows, prepared))

    recipe = prepared.refilling(mean=False) if prepared.recipe.filler is None else prepared.recipe
    points = recipe.scaling.project(recipe.transform(rows), components.subspace.axes)
    clusters = pd.Series(nearest(points, clustering.centres) + 1, selection.ids)

    names = entities(later, selection.ids)
    partner = _partners(names, later, prepared)
    # Where the rows cannot be paired, the clusters that the saved centres give them stand in for their old ones.
    before = partner.map(clustering.numbers) if partner.count() >= len(partner) / 2 else clusters
    enough = len(points) > max(len(components.keys), len(clustering.sizes)) + 2 and points.std(axis=0).all()
    congruence, agreement = _still_holds(rows, prepared, components, clustering, before) if enough else (None, None)
    scores = pd.DataFrame(components.turned(points), selection.ids, components.keys)
    earlier = components.scores.reindex(partner).set_axis(selection.ids)
    return Projection(names, scores, clusters, earlier, congruence, agreement, notices)
