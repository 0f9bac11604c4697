"""The stages from bytes to clusters, in order. Each is computed on first use."""

from dataclasses import replace
from typing import TYPE_CHECKING

import pandas as pd

from pca_core.analysis.stages import Staged, stage
from pca_core.base.notices import InputError, Notice
from pca_core.codebook.dataset import Dataset, describe
from pca_core.codebook.join import join
from pca_core.codebook.mistakes import likely_mistakes
from pca_core.codebook.selection import ALL_YEARS, Selection, select
from pca_core.methods.clusters import clustering
from pca_core.methods.clusters.clustering import Clustering, build_clustering
from pca_core.methods.clusters.search import ClusterSearch
from pca_core.methods.clusters.stability import Stability, measure_stability
from pca_core.methods.pca import naming
from pca_core.methods.pca.adequacy import Adequacy, assess
from pca_core.methods.pca.bootstrap import Uncertainty, bootstrap
from pca_core.methods.pca.components import Components, Subspace, build_components
from pca_core.methods.pca.decomposition import Decomposition, decompose
from pca_core.methods.pca.quality import Quality
from pca_core.methods.pca.retention import Noise, count_by_rule, count_notices, noise_notices, parallel_analysis
from pca_core.methods.pca.sensitivity import compare_fillings, turn_without_each_row
from pca_core.methods.ranking.decisions import split_budget
from pca_core.methods.ranking.index import Index, build_index
from pca_core.methods.ranking.intervals import RankIntervals, rank_intervals
from pca_core.methods.ranking.tiers import Tiers
from pca_core.methods.spatial.profile import PlaceProfiles
from pca_core.methods.spatial.regions import Mapped, Regions
from pca_core.methods.spatial.uploaded import place_in, read_boundaries
from pca_core.methods.trends.labels import labelled
from pca_core.methods.trends.paths import Paths
from pca_core.methods.trends.projection import Projection, changed_scales, project
from pca_core.methods.trends.scales import ScaleChange
from pca_core.prepare.kinds import prepare
from pca_core.prepare.numbers.prepared import Numbers
from pca_core.prepare.numbers.suggestions import Suggestions, suggest
from pca_core.prepare.prepared import Feature, Prepared
from pca_core.prepare.texts.models import Embedder
from pca_core.reading.files import RawSheet, Reading, raw_sheet, read_source
from pca_core.reading.reshape import reshape
from pca_core.reading.table import Table
from pca_core.sources import Source
from pca_core.spec import (
    BoundarySpec,
    ClusterMethod,
    ClusterTag,
    ColumnSpec,
    ComponentTag,
    Direction,
    IndexSpec,
    JoinSpec,
    LaterSpec,
    PrepareSpec,
    ReadingSpec,
    Rotation,
    RowFilter,
    RowSpec,
    Rule,
    Shape,
)

if TYPE_CHECKING:
    import geopandas as gpd

_FEWEST_SUGGESTED = 2  # a biplot needs two
_TEXT_COMPONENTS = 10  # texts differ in so many small ways that the rules would keep hundreds


class Analysis(Staged):
    @stage("sources.table", "reading")
    def reading(self, source: Source, spec: ReadingSpec) -> Reading:
        return read_source(source, spec)

    @stage("sources.table", "reading.sheet", "reading.encoding", "reading.separator")
    def raw_sheet(self, source: Source, sheet: str | None, encoding: str | None, separator: str | None) -> RawSheet:
        """For a file that fails to read: its cells as they are, so that the user can say where the table is."""
        return raw_sheet(source, ReadingSpec(sheet, encoding, separator))

    @stage("reading.shape")
    def reshaped(self, shape: Shape) -> Table:
        return reshape(self.reading.table, shape)

    @stage("sources.joined", "joins")
    def joined_readings(self, sources: tuple[Source, ...], specs: tuple[JoinSpec, ...]) -> list[Reading]:
        return [read_source(source, spec.reading) for source, spec in zip(sources, specs, strict=True)]

    @stage("columns", "sources.joined", "joins")
    def dataset(self, spec: ColumnSpec, sources: tuple[Source, ...], joins: tuple[JoinSpec, ...]) -> Dataset:
        table = self.reshaped
        for reading, source, how in zip(self.joined_readings, sources, joins, strict=True):
            table = join(table, spec, reshape(reading.table, how.reading.shape), source.name, how)
        return describe(table, spec)

    @stage("rows")
    def selection(self, spec: RowSpec) -> Selection:
        return select(self.dataset, spec)

    @stage()
    def mistakes(self) -> list[Notice]:
        return likely_mistakes(self.selection)

    @stage("text_model", "sources.table")
    def embedder(self, name: str | None, _: Source) -> Embedder | None:
        return None if name is None else Embedder(name)

    @stage("prepare")
    def prepared(self, spec: PrepareSpec) -> Prepared:
        return prepare(self.selection, spec, self.embedder)

    @property
    def numbers(self) -> Numbers | None:
        return self.prepared if isinstance(self.prepared, Numbers) else None

    @stage("directions")
    def suggestions(self, directions: dict[str, Direction]) -> Suggestions:
        return suggest(self.numbers, directions)

    @stage()
    def fit(self) -> Decomposition:
        return decompose(self.prepared.fit_values, self.prepared.scaling, self.prepared.weights)

    @stage()
    def noise(self) -> Noise | None:
        return parallel_analysis(self.prepared, self.fit)

    def count_by(self, rule: Rule, threshold: float) -> int | None:
        if rule == "parallel":
            return None if self.noise is None else self.noise.beaten
        return count_by_rule(rule, self.fit, threshold, self.prepared.is_standardized)

    @stage("components.count", "components.rule", "components.threshold")
    def count(self, chosen: int | None, rule: Rule, threshold: float) -> int:
        """How many components are kept."""
        most = len(self.fit.eigenvalues)
        if chosen is not None:
            if chosen < 1:
                raise InputError("component_count", "Keep at least one component, not {count}.", count=chosen)
            return min(chosen, most)
        if not self.prepared.has(Feature.RULES):
            return min(_TEXT_COMPONENTS, self.fit.rank)
        by_rule = self.count_by(rule, threshold)
        return min(max((self.count_by("parallel", 0) if by_rule is None else by_rule) or 0, _FEWEST_SUGGESTED), most)

    @stage()
    def subspace(self) -> Subspace:
        return Subspace.of(self.prepared, self.fit, self.count)

    @stage("components.rotation", "directions")
    def unnamed_components(self, rotation: Rotation, directions: dict[str, Direction]) -> Components:
        return build_components(self.prepared, self.subspace, self.fit.total_variance, rotation, directions)

    @stage("component_tags")
    def _tagged(self, tags: tuple[ComponentTag, ...]) -> tuple[Components, list[Notice]]:
        return naming.apply_tags(self.unnamed_components, tags)

    @property
    def components(self) -> Components:
        return self._tagged[0]

    @stage()
    def adequacy(self) -> Adequacy:
        return assess(self.prepared)

    @stage()
    def quality(self) -> Quality:
        return Quality(self.prepared, self.components)

    @stage()
    def _unnamed_uncertainty(self) -> Uncertainty | None:
        return None if self.numbers is None else bootstrap(self.numbers, self.fit, self.unnamed_components)

    @stage()
    def uncertainty(self) -> Uncertainty | None:
        found = self._unnamed_uncertainty
        return None if found is None else found.with_flips(self.components.flipped)

    @stage()
    def influence(self) -> pd.Series:
        return pd.Series(dtype=float) if self.numbers is None else turn_without_each_row(self.numbers, self.subspace)

    @stage("prepare")
    def fillings(self, spec: PrepareSpec) -> pd.DataFrame:
        return pd.DataFrame() if self.numbers is None else compare_fillings(self.numbers, spec, self.subspace)

    @stage("clusters.method")
    def cluster_search(self, method: ClusterMethod) -> ClusterSearch:
        return ClusterSearch(self.subspace.scores, self.prepared.active, self.prepared.weights, method)

    @stage("clusters.count")
    def unnamed_clusters(self, count: int | None) -> Clustering:
        return build_clustering(self.prepared, self.components, self.cluster_search, count)

    @stage("cluster_tags")
    def clusters(self, tags: tuple[ClusterTag, ...]) -> Clustering:
        return clustering.apply_tags(self.unnamed_clusters, tags)

    @stage()
    def stability(self) -> Stability:
        return measure_stability(self.unnamed_clusters)

    @stage("sources.boundaries")
    def uploaded_shapes(self, source: Source | None) -> "gpd.GeoDataFrame | None":
        return None if source is None else read_boundaries(source)

    @stage("boundaries")
    def regions(self, spec: BoundarySpec) -> Regions | None:
        if self.uploaded_shapes is not None:
            return place_in(self.uploaded_shapes, self.dataset, spec)
        return None if self.dataset.placing is None else Regions.of(self.dataset.placing)

    @stage()
    def mapped(self) -> Mapped | None:
        """None where no analysed row lies on a map."""
        found = None if self.regions is None else Mapped.of(self.regions, self.dataset, self.prepared.ids)
        return found if found is not None and len(found.codes) else None

    @stage("rows")
    def place_profiles(self, rows: RowSpec) -> PlaceProfiles:
        if self.mapped is None:
            raise ValueError("no row lies on a map")
        if not self.prepared.has(Feature.UNITS):
            return PlaceProfiles.of_scores(self.mapped, self.components.scores)
        return PlaceProfiles.of(self.mapped, self.prepared, rows)

    @stage("index", "directions")
    def index(self, spec: IndexSpec, directions: dict[str, Direction]) -> Index | None:
        """None until at least two indicators have a confirmed direction."""
        return None if self.numbers is None else build_index(self.numbers, spec, directions, lambda: self.count)

    @stage()
    def rank_intervals(self) -> RankIntervals:
        return rank_intervals(self.ranked.prepared, self.ranked)

    @property
    def ranked(self) -> Index:
        if self.index is None:
            raise InputError(
                "no_directions",
                "A ranking needs at least two indicators with a direction. Say for each whether higher or lower is "
                "better.",
            )
        return self.index

    @stage("decision.grouping")
    def tiers(self, grouping: str) -> Tiers:
        return Tiers.of(self.ranked.scores, self.prepared.given_weights, grouping)

    @stage("decision.budget", "decision.need_share")
    def budget(self, total: int, need_share: float) -> pd.DataFrame | None:
        """None until there is an index and an amount to split."""
        return None if total <= 0 or self.index is None else split_budget(self.index, total, need_share)

    # The other analysis reads these choices later, out of this stage's sight, so they are listed.
    @stage("base_year", "rows", "boundaries", "sources.boundaries")
    def all_years(self, base_year: str | None, rows: RowSpec, *_: object) -> "Analysis | None":
        """One fit for every year, so that years can be compared; None for a table without years."""
        years = self.dataset.years
        if years is None or self.selection.year is None or self.numbers is None:
            return None
        # Its fit takes the same choices as this one's, so asking for this one's records them.
        own = self.components, self.clusters
        others = years.index[years != base_year].tolist() if (years == base_year).any() else []
        rows = replace(rows, year=ALL_YEARS, supplementary=(*rows.supplementary, *others))
        trend = self.choosing("rows", rows).choosing("components.count", self.count)
        components, clusters = labelled(own, (trend.components, trend.unnamed_clusters))
        trend.pin("_tagged", (), (components, []))
        trend.pin("clusters", (), clusters)
        return trend

    @stage()
    def paths(self) -> Paths:
        """For an analysis of all years: each place's scores and cluster, year by year."""
        return Paths.of(self.prepared, self.components, self.clusters)

    @stage("sources.later", "later.reading")
    def later_reading(self, source: Source | None, spec: ReadingSpec) -> Reading | None:
        return None if source is None else read_source(source, spec)

    @stage("sources.later", "later.reading")
    def later_raw_sheet(self, source: Source | None, spec: ReadingSpec) -> RawSheet | None:
        """As `raw_sheet`, for a later file."""
        return None if source is None else raw_sheet(source, spec)

    @stage("later.reading", "columns.matches")
    def later_dataset(self, spec: ReadingSpec, matches: dict[str, str]) -> Dataset | None:
        if self.later_reading is None:
            return None
        return describe(reshape(self.later_reading.table, spec.shape), ColumnSpec(matches=matches))

    @stage("later.renamed")
    def later_scale_changes(self, renamed: dict[str, str]) -> list[ScaleChange]:
        """Kept apart from `projection`, which fails, and so is tried again, until each of these is settled."""
        return (
            []
            if self.later_dataset is None or self.numbers is None
            else changed_scales(self.numbers, self.later_dataset, renamed)
        )

    @stage("later", "rows.filters")
    def projection(self, spec: LaterSpec, filters: tuple[RowFilter, ...]) -> Projection | None:
        if self.numbers is None or self.later_dataset is None:
            return None
        changes = self.later_scale_changes
        return project(self.later_dataset, spec, changes, filters, self.numbers, self.components, self.clusters)

    @stage()
    def data_notices(self) -> list[Notice]:
        """Everything done to the data, and every doubt about it."""
        return [*self.dataset.notices, *self.selection.notices, *self.mistakes, *self.prepared.describe_steps()]

    @stage("components.count")
    def component_notices(self, chosen: int | None) -> list[Notice]:
        of_noise = [] if self.noise is None else noise_notices(self.noise, self.count)
        return [*count_notices(chosen, self.count), *of_noise, *self._tagged[1]]

    def checked(self) -> "Analysis":
        """This analysis, once it is known to give a result. Raises `InputError` where it cannot."""
        rows = int(self.prepared.active.sum())
        _ = self.regions
        try:
            _ = self.later_dataset
        except InputError:
            # A later file whose cells can be shown stays, so that the user can correct how it is read.
            if self.later_raw_sheet is None or self.later_raw_sheet.cells is None:
                raise
        return self.choosing("clusters.count", None) if (self.spec.clusters.count or 0) >= rows else self

    @property
    def notices(self) -> list[Notice]:
        return [
            *self.data_notices,
            *self.component_notices,
            *self.clusters.notices,
            *(self.index.notices if self.index else ()),
        ]
