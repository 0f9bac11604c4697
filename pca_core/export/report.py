"""Composes the report: what is said of an analysis, and in which order. A writer turns that into a file."""

import datetime
from collections.abc import Iterable, Iterator
from dataclasses import replace
from importlib.metadata import version

import pandas as pd

from pca_core.analysis import Analysis
from pca_core.base.i18n import Message, Translator, Verbatim, msg
from pca_core.export.document import CHART_WIDTH, Block, Bullets, Chart, Document, Heading, Paragraph, Section, Table
from pca_core.prepare.prepared import Feature
from pca_core.views.clusters import findings as clusters
from pca_core.views.clusters import tables as cluster_tables
from pca_core.views.clusters.figures import cluster_map
from pca_core.views.components import findings as components
from pca_core.views.components.biplot import BiplotView, biplot
from pca_core.views.components.heatmaps import component_batches, loadings_heatmap
from pca_core.views.components.scree import scree
from pca_core.views.data import findings as data
from pca_core.views.omissions import omission, omissions
from pca_core.views.places import findings as places
from pca_core.views.places.figures import MapView, choropleth
from pca_core.views.ranking import findings as ranking
from pca_core.views.ranking import tables as ranking_tables
from pca_core.views.ranking.figures import chance_colouring, rank_chart
from pca_core.views.shared.colouring import colouring
from pca_core.views.shared.flat import written_rows
from pca_core.views.trends import findings as trends
from pca_core.views.trends import tables as trend_tables
from pca_core.views.trends.figures import path_chart

type _Blocks = Iterator[Block | None]  # None is a block with nothing to say, and is left out

_MOST_ROWS = 70  # of a table or a list: room for all 64 districts
_MOST_HEATMAPS = 4  # the workbook has the components beyond these
_RUNNERS_UP = 10  # ranks charted past the priority list, to show how close its cut is
_SMALL_MAP = MapView(height=400)


def report(analysis: Analysis, t: Translator) -> Document:
    """Everything found, in the language of `t`. A section that does not apply to the table is left out."""
    sections = [
        _section(t("Findings"), _bullets(t.in_full, key_findings(analysis))),
        _section(t("Map"), *_map(analysis, t)),
        _section(t("Ranking"), *_ranking(analysis, t)),
        _section(t("Clusters"), *_clusters(analysis, t)),
        _section(t("Components"), *_components(analysis, t)),
        _section(t("Trends"), *_trends(analysis, t)),
        _section(t("Later file"), *_later_file(analysis, t)),
        _section(t("Appendix: data and methods"), *_appendix(analysis, t.in_full)),
    ]
    title = analysis.spec.report.title or default_title(analysis, t)
    byline = t("Made with PCA Atlas {version} on {date}", version=version("pca-atlas"), date=datetime.date.today())
    return Document(title, byline, t.language, tuple(section for section in sections if section.blocks))


def default_title(analysis: Analysis, t: Translator) -> str:
    """What was compared, for a report that the user has not named."""
    prepared = analysis.prepared
    return t(prepared.wording.title.filled(rows=data.counted_rows(analysis), indicators=len(prepared.terms)))


def key_findings(analysis: Analysis) -> list[Message]:
    """The sentences that open the report: the ranking, the components, the clusters, then any change over time."""
    found = []
    if analysis.index is not None:
        found += [ranking.listed(analysis), ranking.meaning(analysis), ranking.certainty(analysis)]
        found += ranking.overlooked_names(analysis)
    found.append(components.retained(analysis))
    found += [components.meaning(analysis, key) for key in analysis.components.keys[:2]]
    found += [clusters.grouping(analysis), clusters.stability(analysis)[0]]
    if omission(analysis, "all_years") is None and analysis.all_years is not None:
        found.append(trends.headline(analysis.all_years))
    if omission(analysis, "projection") is None and analysis.projection is not None:
        found.append(trends.later_headline(analysis, analysis.projection))
    return found


def _section(title: str, *blocks: Block | None) -> Section:
    return Section(title, tuple(filter(None, blocks)))


def _text(t: Translator, *messages: Message, is_aside: bool = False) -> Paragraph | None:
    return Paragraph(" ".join(map(t, messages)), is_aside) if messages else None


def _aside(t: Translator, *messages: Message) -> Paragraph | None:
    return _text(t, *messages, is_aside=True)


def _bullets(t: Translator, messages: Iterable[Message]) -> Bullets | None:
    return Bullets(items) if (items := tuple(map(t, messages))) else None


def _table(t: Translator, values: pd.DataFrame) -> Table | None:
    shown = values.head(_MOST_ROWS)
    cut = t("The first {shown} of {count} rows; the workbook has all.", shown=len(shown), count=len(values))
    return None if shown.empty else Table(shown, tuple(written_rows(shown, t)), cut if len(values) > len(shown) else "")


def _map(analysis: Analysis, t: Translator) -> _Blocks:
    if (mapped := analysis.mapped) is not None:
        colours = colouring(analysis, "index:" if analysis.index else f"component:{analysis.components.keys[0]}", t)
        yield _text(t, places.extremes(mapped, colours.values, colours.title))
        yield Chart(choropleth(mapped, colours, MapView("quantiles", 470), t))
        yield _aside(t, *places.map_notes(mapped))


def _ranking(analysis: Analysis, t: Translator) -> _Blocks:
    if analysis.index is None:
        return
    yield from _priorities(analysis, t)
    yield Heading(t("Weights"))
    warnings = [each.message for each in analysis.index.notices if each.level == "warning"]
    yield _text(t, ranking.agreement(analysis), *warnings)
    yield _table(t, ranking_tables.weights(analysis, t))
    yield Heading(t("All ranks"))
    yield _table(t, ranking_tables.ranking(analysis, t))
    if (omitted := omission(analysis, "budget")) is not None:
        yield Heading(t("Budget"))
        yield _text(t, omitted.message)
    elif analysis.budget is not None:
        yield Heading(t("Budget"))
        yield _text(t, *ranking.budget_rule(analysis))
        yield _table(t, ranking_tables.budget(analysis, t))


def _priorities(analysis: Analysis, t: Translator) -> _Blocks:
    opening = (ranking.headline, ranking.meaning, ranking.theme_shares, ranking.certainty)
    yield _text(t, *(finding(analysis) for finding in opening))
    yield _table(t, ranking_tables.priority_list(analysis, t))
    yield Chart(rank_chart(analysis, t, ranking.priority_count(analysis) + _RUNNERS_UP))
    yield _aside(t, ranking.what_varied(analysis))
    yield _bullets(t, ranking.overlooked(analysis)[:_MOST_ROWS])
    if analysis.mapped is not None:
        yield Chart(choropleth(analysis.mapped, chance_colouring(analysis, t), _SMALL_MAP, t))


def _clusters(analysis: Analysis, t: Translator) -> _Blocks:
    yield _text(t, clusters.grouping(analysis), *clusters.stability(analysis))
    if analysis.mapped is not None:
        yield Chart(cluster_map(analysis, analysis.mapped, _SMALL_MAP, t))
    for number, title in analysis.clusters.titles(t).items():
        yield Heading(title)
        yield _aside(t, clusters.cluster_note(analysis, number))
        yield _table(t, cluster_tables.traits(analysis, t, number))
        yield Paragraph(clusters.members(analysis, number, replace(t, most_listed=_MOST_ROWS)), is_aside=True)
    if analysis.index is not None:
        yield Heading(t("Where each cluster is furthest behind"))
        yield _table(t, ranking_tables.cluster_shortfalls(analysis, t))
    yield _aside(t, ranking.DESCRIBES_ONLY)


def _components(analysis: Analysis, t: Translator) -> _Blocks:
    yield _text(t, components.retained(analysis), *components.steadiness(analysis))
    yield Chart(scree(analysis, t, 300))
    batches = component_batches(analysis.components.keys)
    for batch in batches[:_MOST_HEATMAPS]:
        for key in batch:
            yield _text(t, components.meaning(analysis, key), components.ends(analysis, key))
        yield Chart(loadings_heatmap(analysis, batch, t))
    yield _aside(t, components.loadings_are(analysis), *components.brackets(analysis))
    if len(batches) > _MOST_HEATMAPS:
        yield _aside(t, msg("The workbook has the components from {first} on.", first=batches[_MOST_HEATMAPS][0]))
    view = BiplotView(tuple(analysis.components.keys[:2]), width=CHART_WIDTH, height=440)
    figure, notes = biplot(analysis, view, colouring(analysis, "cluster:", t), t)
    yield Chart(figure)
    yield _aside(t, *notes)


def _trends(analysis: Analysis, t: Translator) -> _Blocks:
    if (omitted := omission(analysis, "all_years")) is not None:
        yield _text(t, omitted.message)
    elif (all_years := analysis.all_years) is not None:
        fit = trends.which_fit(analysis, all_years)
        meaning = components.meaning(all_years, all_years.components.keys[0])
        yield _text(t, trends.headline(all_years), *fit, meaning, trends.cluster_moves(all_years))
        yield Chart(path_chart(all_years, all_years.paths.scores, None, t, CHART_WIDTH))


def _later_file(analysis: Analysis, t: Translator) -> _Blocks:
    if (omitted := omission(analysis, "projection")) is not None:
        yield _text(t, omitted.message)
    elif (projection := analysis.projection) is not None:
        yield _text(t, trends.later_headline(analysis, projection), *trends.still_holds(projection))
        if len(paths := projection.paths(t("before"), t("later"))):
            yield Chart(path_chart(analysis, paths, None, t, CHART_WIDTH))
        yield _table(t, trend_tables.projected(analysis, t, analysis.components.keys[:2]))
        yield _aside(t, *(each.message for each in projection.notices))


def _appendix(analysis: Analysis, t: Translator) -> _Blocks:
    yield _text(t, data.source_line(analysis))
    digest = msg("SHA-256 of {file}: {digest}.")
    yield _aside(t, *(digest.filled(file=each.name, digest=Verbatim(each.digest)) for each in analysis.sources.all()))
    if analysis.prepared.has(Feature.UNITS):
        yield _text(t, msg("Indicators: {columns}.", columns=list(analysis.prepared.indicators)))
    yield _text(t, _method(analysis), *data.fitness(analysis))
    if analysis.index is not None:
        yield _text(t, _index_method(analysis))
    yield Heading(t("Everything done to the data"))
    yield _bullets(t, (each.message for each in (*analysis.notices, *omissions(analysis))))


def _method(analysis: Analysis) -> Message:
    spec, wording = analysis.spec, analysis.prepared.wording
    rule = wording.usual_count if analysis.noise is None else components.RULE_NAMES[spec.components.rule]
    return msg(
        "Principal components were computed from the prepared table, dividing by n − 1. Number kept: {count} "
        "({rule}). Rotation: {rotation}. Clusters were formed on the kept scores by {clustering}, and their stability "
        "is the mean Jaccard overlap in 100 resamples. All random draws are seeded.",
        count=analysis.count,
        rule=msg("your choice") if spec.components.count else rule,
        rotation=msg("None") if analysis.components.rotation == "none" else analysis.components.rotation,
        clustering=clusters.METHOD_NAMES[spec.clusters.method],
    )


def _index_method(analysis: Analysis) -> Message:
    return msg(
        "The index is a weighted sum of standardised indicators, each turned so that higher is better. "
        "Weights: {method}.",
        method=ranking.METHOD_NAMES[analysis.spec.index.method],
    )
