"""The stages from bytes to results, in order, each with all that it is made from."""

from collections.abc import Callable

import pandas as pd

from pca_core.analysis.stages import Stage, Staged, WhenNeeded
from pca_core.base.notices import Notice
from pca_core.codebook.dataset import Dataset, describe
from pca_core.codebook.join import join
from pca_core.codebook.mistakes import likely_mistakes
from pca_core.codebook.selection import Selection, select
from pca_core.methods.clusters.clustering import build_clustering
from pca_core.methods.clusters.naming import named_clusters
from pca_core.methods.clusters.search import ClusterSearch
from pca_core.methods.clusters.stability import measure_stability
from pca_core.methods.pca.adequacy import assess
from pca_core.methods.pca.bootstrap import bootstrap
from pca_core.methods.pca.components import Components, Subspace, build_components
from pca_core.methods.pca.decomposition import Decomposition, decompose
from pca_core.methods.pca.naming import named_components
from pca_core.methods.pca.quality import Quality
from pca_core.methods.pca.retention import Noise, count_by_rule, count_notices, noise_notices, parallel_analysis
from pca_core.methods.pca.sensitivity import compare_fillings, turn_without_each_row
from pca_core.methods.ranking.decisions import split_budget
from pca_core.methods.ranking.index import build_index, required
from pca_core.methods.ranking.intervals import rank_intervals
from pca_core.methods.ranking.tiers import Tiers
from pca_core.methods.spatial.profile import PlaceProfiles
from pca_core.methods.spatial.regions import Mapped, Regions
from pca_core.methods.spatial.uploaded import place_in, read_boundaries
from pca_core.methods.trends.paths import Paths
from pca_core.methods.trends.projection import changed_scales, project
from pca_core.prepare.kinds import prepare
from pca_core.prepare.numbers.prepared import Numbers
from pca_core.prepare.numbers.suggestions import suggest
from pca_core.prepare.prepared import Feature, Prepared
from pca_core.prepare.texts.models import Embedder
from pca_core.reading.files import Reading, raw_sheet, read_source
from pca_core.reading.reshape import reshape
from pca_core.reading.table import Table
from pca_core.sources import Source
from pca_core.spec import BoundarySpec, ColumnSpec, JoinSpec, ReadingSpec, RowSpec, Rule

_FEWEST_SUGGESTED = 2  # a biplot needs two
_WITHOUT_RULES = 10  # components; such data differs in so many small ways that a rule would keep hundreds


def _read_joined(sources: tuple[Source, ...], specs: tuple[JoinSpec, ...]) -> list[Reading]:
    return [read_source(source, spec.reading) for source, spec in zip(sources, specs, strict=True)]


def _dataset(
    table: Table, spec: ColumnSpec, others: list[Reading], sources: tuple[Source, ...], joins: tuple[JoinSpec, ...]
) -> Dataset:
    for other, source, how in zip(others, sources, joins, strict=True):
        table = join(table, spec, reshape(other.table, how.reading.shape), source.name, how)
    return describe(table, spec)


def count_by(
    rule: Rule, threshold: float, prepared: Prepared, fit: Decomposition, noise: Callable[[], Noise | None]
) -> int | None:
    """How many components a rule keeps; None where it does not apply."""
    if rule != "parallel":
        return count_by_rule(rule, fit, threshold, prepared.is_standardized)
    return None if (found := noise()) is None else found.beaten


def _count(
    chosen: int | None, rule: Rule, threshold: float, prepared: Prepared, fit: Decomposition, noise: Callable[[], Noise]
) -> int:
    if chosen is None and not prepared.has(Feature.RULES):
        return min(_WITHOUT_RULES, fit.rank)
    if chosen is None:
        by_rule = count_by(rule, threshold, prepared, fit, noise)
        chosen = max(noise().beaten if by_rule is None else by_rule, _FEWEST_SUGGESTED)
    return min(chosen, len(fit.eigenvalues))


def _influence(numbers: Numbers | None, subspace: Subspace) -> pd.Series:
    return pd.Series(dtype=float) if numbers is None else turn_without_each_row(numbers, subspace)


def _regions(shapes: pd.DataFrame | None, dataset: Dataset, spec: BoundarySpec) -> Regions | None:
    if shapes is not None:
        return place_in(shapes, dataset, spec)
    return None if dataset.placing is None else Regions.of(dataset.placing)


def _mapped(regions: Regions, dataset: Dataset, prepared: Prepared) -> Mapped | None:
    found = Mapped.of(regions, dataset, prepared.ids)
    return found if len(found.codes) else None


def _place_profiles(mapped: Mapped, prepared: Prepared, rows: RowSpec, kept: Callable[[], Components]) -> PlaceProfiles:
    if prepared.has(Feature.UNITS):
        return PlaceProfiles.of(mapped, prepared, rows)
    return PlaceProfiles.of_scores(mapped, kept().scores)


def _later_dataset(reading: Reading, spec: ReadingSpec, matches: dict[str, str]) -> Dataset:
    return describe(reshape(reading.table, spec.shape), ColumnSpec(matches=matches))


def _data_notices(selection: Selection, mistakes: list[Notice], prepared: Prepared) -> list[Notice]:
    return [*selection.dataset.notices, *selection.notices, *mistakes, *prepared.describe_steps()]


def _component_notices(chosen: int | None, count: int, noise: Noise | None) -> list[Notice]:
    return [*count_notices(chosen, count), *([] if noise is None else noise_notices(noise, count))]


class Pipeline(Staged):
    """Each attribute is computed on first use, and raises `InputError` where the input does not allow it."""

    reading = Stage(read_source, "sources.table", "reading")
    raw_sheet = Stage(raw_sheet, "sources.table", "reading")  # to show for a file that fails to read
    reshaped = Stage(lambda reading, shape: reshape(reading.table, shape), reading, "reading.shape")
    joined_readings = Stage(_read_joined, "sources.joined", "joins")
    dataset = Stage(_dataset, reshaped, "columns", joined_readings, "sources.joined", "joins")
    selection = Stage(select, dataset, "rows")
    mistakes = Stage(likely_mistakes, selection)

    # One for each table, so that its vectors outlive a change of rows.
    embedder = Stage.optional(lambda name, _: Embedder(name), "text_model", "sources.table")
    prepared = Stage(prepare, selection, "prepare", embedder)
    numbers = Stage(lambda prepared: prepared if isinstance(prepared, Numbers) else None, prepared)
    suggestions = Stage(suggest, numbers, "directions")
    data_notices = Stage(_data_notices, selection, mistakes, prepared)  # all that was done to the data, and every doubt

    fit = Stage(lambda prepared: decompose(prepared.fit_values, prepared.scaling, prepared.weights), prepared)
    noise = Stage(parallel_analysis, prepared, fit)
    count = Stage(
        _count, "components.count", "components.rule", "components.threshold", prepared, fit, WhenNeeded(noise)
    )
    component_notices = Stage(_component_notices, "components.count", count, noise)
    subspace = Stage(Subspace.of, prepared, fit, count)
    total_variance = Stage(lambda fit: float(fit.total_variance), fit)
    unnamed_components = Stage(
        build_components, prepared, subspace, total_variance, "components.rotation", "directions"
    )
    components = Stage(named_components, unnamed_components, "component_tags")
    adequacy = Stage(assess, prepared)
    quality = Stage(Quality, prepared, components)
    unnamed_uncertainty = Stage.optional(bootstrap, numbers, fit, unnamed_components)
    uncertainty = Stage.optional(lambda found, kept: found.with_flips(kept.flipped), unnamed_uncertainty, components)
    influence = Stage(_influence, numbers, subspace)
    fillings = Stage(compare_fillings, numbers, "prepare", subspace)

    cluster_search = Stage(
        lambda subspace, prepared, method: ClusterSearch(subspace.scores, prepared.active, prepared.weights, method),
        subspace,
        prepared,
        "clusters.method",
    )
    unnamed_clusters = Stage(build_clustering, prepared, components, cluster_search, "clusters.count")
    clusters = Stage(named_clusters, unnamed_clusters, "cluster_tags")
    stability = Stage(measure_stability, unnamed_clusters)

    uploaded_shapes = Stage.optional(read_boundaries, "sources.boundaries")
    regions = Stage(_regions, uploaded_shapes, dataset, "boundaries")
    mapped = Stage.optional(_mapped, regions, dataset, prepared)  # None where no analysed row lies on a map
    place_profiles = Stage(_place_profiles, mapped, prepared, "rows", WhenNeeded(components))

    index = Stage.optional(build_index, numbers, "index", "directions", WhenNeeded(count))
    ranked = Stage(required, index)
    rank_intervals = Stage(rank_intervals, numbers, ranked)
    tiers = Stage(
        lambda index, how: Tiers.of(index.scores, index.prepared.given_weights, how), ranked, "decision.grouping"
    )
    budget = Stage.optional(
        lambda index, total, share: split_budget(index, total, share) if total else None,
        index,
        "decision.budget",
        "decision.need_share",
    )

    paths = Stage(Paths.of, prepared, components, clusters)  # of an analysis of all years
    later_reading = Stage.optional(read_source, "sources.later", "later.reading")
    later_raw_sheet = Stage.optional(raw_sheet.compute, "sources.later", "later.reading")
    later_dataset = Stage.optional(_later_dataset, later_reading, "later.reading", "columns.matches")
    _later_numbers = Stage.optional(lambda _, later: later, numbers, later_dataset)
    # Apart from `projection`, which fails, and so is tried again, until each of these is settled.
    later_scale_changes = Stage(
        lambda later, numbers, renamed: [] if later is None else changed_scales(numbers, later, renamed),
        _later_numbers,
        numbers,
        "later.renamed",
    )
    projection = Stage.optional(
        project, _later_numbers, "later", later_scale_changes, "rows.filters", numbers, components, clusters
    )
