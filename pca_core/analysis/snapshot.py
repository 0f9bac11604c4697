"""A snapshot: a new analysis, over a new file of only what was analysed, that gives the same results.

Every choice that goes is named here, field by field, so that one added to `Spec` stays behind until it is listed.
"""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace

import numpy as np
import pandas as pd

from pca_core.analysis.analysis import Analysis
from pca_core.analysis.snapshot_check import require_same_results, trends_of
from pca_core.analysis.snapshot_contents import Contents, contents_of
from pca_core.analysis.stages import Saved
from pca_core.codebook.dataset import DIVISION, Dataset
from pca_core.codebook.reasons import Reason
from pca_core.codebook.selection import indicator_values
from pca_core.methods.clusters.naming import members
from pca_core.methods.pca.naming import Tags, named_components, retagged
from pca_core.methods.ranking.themes import themes_of
from pca_core.methods.spatial.regions import Regions
from pca_core.places.gazetteer import place_level
from pca_core.reading.headers import unique_names
from pca_core.sources import Source, Sources
from pca_core.spec import (
    BoundarySpec,
    ClusterSpec,
    ClusterTag,
    ColumnSpec,
    ComponentSpec,
    DecisionSpec,
    IndexSpec,
    PrepareSpec,
    ReadingSpec,
    ReportSpec,
    Role,
    RowSpec,
    Spec,
    View,
)

_ROW_NUMBERS = "Row"
_NOT_IN_A_FILE_NAME = re.compile(r'[\s\\/:*?"<>|]+')
_COLOURS_OF_RESULTS = ("component", "index", "tier", "cluster")  # the keys of `colour_choices` that name no column
# The settings of charts that name no row and no column.
_PLAIN_VIEW = (
    *("biplot.x", "biplot.y", "biplot.z", "biplot.arrows", "biplot.names", "biplot.ellipses"),
    *("loadings.first", "loadings.axes", "loadings.all", "map.classes", "ranking.map", "trends.component"),
)


def _clearer_heading(dataset: Dataset, ids: pd.Index) -> dict[str, str]:
    """Without the other districts, Dhaka and Khulna would be read as divisions, unless their heading says otherwise."""
    if (placing := dataset.placing) is None or placing.column not in dataset.table.texts:
        return {}
    level = place_level(dataset.table[placing.column].loc[ids].dropna().unique(), placing.column)
    return {} if level in (None, placing.level) else {placing.column: f"{placing.column} ({placing.level})"}


def _frame(dataset: Dataset, contents: Contents) -> tuple[pd.DataFrame, dict[str, Role]]:
    """The new table, by the old row ids, and the role of each of its columns."""
    table, ids, roles = dataset.table, contents.ids, dict(contents.others)
    others = {name: table[name].loc[ids] for name in roles}
    # A row without a name is known by its number, which is about to change.
    numbers = ids.to_series()
    if (label := dataset.roles.single("label")) is not None:
        others[label] = others[label].fillna(numbers.astype(others[label].dtype))
    elif dataset.label_column is None and dataset.texts is None:
        label = unique_names([*contents.columns, _ROW_NUMBERS])[0][-1]
        others, roles[label] = {label: numbers} | others, "label"
    # Categories are read back as text even where they look like numbers, as 007 does.
    others = {name: own.astype("category") if name in table.texts else own for name, own in others.items()}

    columns, counts = pd.Index(list(contents.indicators), dtype="str"), dataset.roles.because(Reason.AS_RATE)
    values = indicator_values(table.numbers, columns, counts, dataset.denominator).loc[ids]
    frame = pd.concat([pd.DataFrame(others, ids), values.where(np.isfinite(values))], axis="columns")
    clearer = {} if contents.has_boundaries else _clearer_heading(dataset, ids)
    roles = {clearer.get(name, name): role for name, role in roles.items()}
    return frame.rename(columns=clearer), roles | dict.fromkeys(contents.indicators.values(), "indicator")


def _boundaries(regions: Regions, ids: pd.Index) -> Source:
    """The shapes with the one field that was matched, but for those that would name a row which stays behind."""
    shapes, carried = regions.geography.shapes, regions.codes.loc[ids]
    is_wanted = shapes.index.isin(carried) | ~shapes.index.isin(regions.codes)
    wanted = shapes.loc[is_wanted, [regions.field, shapes.geometry.name]]
    return Source("boundaries.geojson", wanted.to_json(drop_id=True).encode())


def _columns(analysis: Analysis, contents: Contents, roles: dict[str, Role]) -> ColumnSpec:
    dataset, placing = analysis.dataset, analysis.dataset.placing
    spellings = set() if placing is None else set(dataset.table.as_text(placing.column).loc[contents.ids])
    matches = {spelling: code for spelling, code in analysis.spec.columns.matches.items() if spelling in spellings}
    # With `only`, a rate is not taken for a count and divided again.
    return ColumnSpec(roles=roles, only=tuple(contents.indicators.values()), weight=dataset.weight, matches=matches)


def _rows(analysis: Analysis, contents: Contents) -> RowSpec:
    passive = np.flatnonzero(contents.ids.isin(analysis.spec.rows.supplementary)) + 1  # the new ids count from 1
    year = analysis.selection.year if contents.years else None
    # What is mostly empty depends on what stays behind, so it is not judged again; but each year has its own.
    return RowSpec(year, supplementary=tuple(passive.tolist()), keep_aggregates=True, keep_sparse=not contents.years)


def _prepare(spec: PrepareSpec, contents: Contents) -> PrepareSpec:
    return PrepareSpec(
        gaps=spec.gaps,
        gap_group=contents.gap_group if spec.gaps == "group_median" else None,
        logs=tuple(name for name in spec.logs if name in contents.indicators.values()),
        outliers=spec.outliers,
        standardize=spec.standardize,
        robust=spec.robust,
    )


def _index(spec: IndexSpec, names: Mapping[str, str]) -> IndexSpec:
    def carried(columns: Iterable[str]) -> tuple[str, ...]:
        return tuple(names[column] for column in columns if column in names)

    # Having any theme at all makes equal weights go by theme, even one that was given to a column which stays behind.
    themes = themes_of(names, spec) if spec.themes else {}
    return IndexSpec(
        method=spec.method,
        component=spec.component,
        excluded=carried(spec.excluded),
        themes={names[column]: theme for column, theme in themes.items()},
        only_themes=spec.only_themes,
        included=carried(spec.included),
    )


def _decision(analysis: Analysis) -> DecisionSpec:
    if analysis.index is None:
        return DecisionSpec()
    spec, shown = analysis.spec.decision, f"{analysis.tiers.grouping}-"
    return DecisionSpec(
        title=spec.title,
        priority=spec.priority,
        grouping=spec.grouping,
        tier_names={key: name for key, name in spec.tier_names.items() if key.startswith(shown)},
        budget=spec.budget,
        need_share=spec.need_share,
    )


def _colour(key: object, contents: Contents) -> str | None:
    """This key of `colour_choices`, unless it names a column that stays behind."""
    kind, _, name = str(key).partition(":")
    is_division = (kind, name) == ("group", DIVISION) and "district" in contents.others.values()
    return str(key) if kind in _COLOURS_OF_RESULTS or is_division or name in contents.columns else None


def _view(view: View, contents: Contents) -> View:
    colours = {name: _colour(view.get(name), contents) for name in ("biplot.colour", "map.colour")}
    carried = {name: view.get(name) for name in _PLAIN_VIEW} | colours
    return {name: value for name, value in carried.items() if value is not None}


def _component_tags(analysis: Analysis) -> Tags:
    """Made afresh from the names and flips that show. The old ones list columns that have since been left out."""
    tags: Tags = ()
    trends = trends_of(analysis) if analysis.spec.component_tags else None
    # A tag for one fit may also catch a like component of the other, which the next round puts right.
    for fit in [analysis] if trends is None else [analysis, trends, analysis]:
        for key in fit.components.keys:
            now, wanted = named_components(fit.unnamed_components, tags), fit.components
            name = wanted.names.get(key, "") if fit is analysis else now.names.get(key, "")
            if (flip := (key in now.flipped) != (key in wanted.flipped)) or name != now.names.get(key, ""):
                tags = retagged(tags, now, key, name, flip)
    return tags


def _spec(analysis: Analysis, contents: Contents, roles: dict[str, Role]) -> Spec:
    spec, names, years, regions = analysis.spec, contents.indicators, analysis.dataset.years, analysis.regions
    components = spec.components
    matched = (regions.field, regions.column) if regions and contents.has_boundaries else (None, None)
    has_base_year = contents.years and years is not None and (years.loc[contents.ids] == spec.base_year).any()
    return Spec(
        reading=ReadingSpec(keep_totals=True, shape="as_is"),
        columns=_columns(analysis, contents, roles),
        directions={names[column]: way for column, way in spec.directions.items() if column in names},
        rows=_rows(analysis, contents),
        prepare=_prepare(spec.prepare, contents),
        text_model=None if analysis.selection.texts is None else spec.text_model,
        components=ComponentSpec(components.rule, components.threshold, components.count, components.rotation),
        component_tags=_component_tags(analysis),
        clusters=ClusterSpec(spec.clusters.method, spec.clusters.count),
        boundaries=BoundarySpec(*matched),
        index=_index(spec.index, names),
        decision=_decision(analysis),
        base_year=spec.base_year if has_base_year else None,
        report=ReportSpec(spec.report.title, _colour(spec.report.colour, contents)),
    )


def snapshot_of(analysis: Analysis, name: str, group: str | None = None, view: View | None = None) -> Analysis:
    """An analysis of `contents_of(analysis, group)` alone, in a file called after `name`, and drawn as in `view`.

    Raises `InputError` if it would not give the results that `analysis` gives.
    """
    contents, regions = contents_of(analysis, group), analysis.regions
    frame, roles = _frame(analysis.dataset, contents)
    file = f"{_NOT_IN_A_FILE_NAME.sub(' ', name).strip(' .') or 'shared'}.parquet"
    table = Source(file, frame.to_parquet(index=False), analysis.sources.table.credit)
    boundaries = _boundaries(regions, contents.ids) if regions and contents.has_boundaries else None
    snapshot = Analysis(Sources(table, boundaries=boundaries), _spec(analysis, contents, roles))
    snapshot.saved = Saved(_view(view or {}, contents))
    if snapshot.embedder is not None and (texts := analysis.selection.texts) is not None:
        snapshot.embedder.known.update(zip(texts, analysis.prepared.values, strict=True))
    require_same_results(analysis, snapshot, contents.ids)

    names = analysis.clusters.given_names
    tags = tuple(ClusterTag(members(snapshot.clusters, number), name) for number, name in names.items())
    return snapshot.changed(replace(snapshot.spec, cluster_tags=tags))
