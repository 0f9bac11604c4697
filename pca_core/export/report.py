"""The report: one HTML file that opens offline and prints to A4."""

import base64
import datetime
from dataclasses import dataclass, field, replace
from functools import cache
from importlib.metadata import version
from pathlib import Path

import jinja2
import pandas as pd
import plotly.offline

from pca_core.analysis import Analysis
from pca_core.base.i18n import Message, Translator, Verbatim, msg
from pca_core.base.resources import DATA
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
from pca_core.views.shared.theme import CONFIG, Figure
from pca_core.views.trends import findings as trends
from pca_core.views.trends import tables as trend_tables
from pca_core.views.trends.figures import path_chart

_WIDTH = 680  # pixels that fit between A4's margins
_MOST_ROWS = 70
_MOST_HEATMAPS = 4


@dataclass
class _Section:
    """Blocks in reading order, each a kind and its content."""

    title: str
    t: Translator
    blocks: list[tuple[str, object]] = field(default_factory=list)

    def add(self, kind: str, *messages: Message) -> None:
        if texts := [self.t(message) for message in messages]:
            self.blocks.append((kind, texts if kind == "list" else " ".join(texts)))

    def heading(self, text: str) -> None:
        self.blocks.append(("heading", text))

    def chart(self, figure: Figure) -> None:
        self.blocks.append(("chart", {"json": figure.to_json(validate=False), "height": figure.layout.height}))

    def table(self, values: pd.DataFrame) -> None:
        shown = values.head(_MOST_ROWS)
        is_number = [column.dtype.kind in "fiu" for _, column in shown.items()]
        if cells := written_rows(shown, self.t):
            self.blocks.append(("table", {"header": list(shown.columns), "rows": cells, "is_number": is_number}))
        if len(values) > len(shown):
            self.add(
                "aside",
                msg("The first {shown} of {count} rows; the workbook has all.", shown=len(shown), count=len(values)),
            )


def key_findings(analysis: Analysis) -> list[Message]:
    found = []
    if analysis.index is not None:
        found += [ranking.listed(analysis), ranking.meaning(analysis), ranking.certainty(analysis)]
        found += ranking.overlooked_names(analysis)
    found += [
        components.retained(analysis),
        *(components.meaning(analysis, key) for key in analysis.components.keys[:2]),
    ]
    found += [clusters.grouping(analysis), clusters.stability(analysis)[0]]
    if omission(analysis, "all_years") is None and analysis.all_years is not None:
        found.append(trends.headline(analysis.all_years))
    if omission(analysis, "projection") is None and analysis.projection is not None:
        found.append(trends.later_headline(analysis, analysis.projection))
    return found


def _map(analysis: Analysis, t: Translator) -> _Section:
    section = _Section(t("Map"), t)
    if (mapped := analysis.mapped) is not None:
        colours = colouring(analysis, "index:" if analysis.index else f"component:{analysis.components.keys[0]}", t)
        section.add("text", places.extremes(mapped, colours.values, colours.title))
        section.chart(choropleth(mapped, colours, MapView("quantiles", 470), t))
        section.add("aside", *places.map_notes(mapped))
    return section


def _ranking(analysis: Analysis, t: Translator) -> _Section:
    section = _Section(t("Ranking"), t)
    if analysis.index is None:
        return section
    section.add(
        "text",
        ranking.headline(analysis),
        ranking.meaning(analysis),
        ranking.theme_shares(analysis),
        ranking.certainty(analysis),
    )
    section.table(ranking_tables.priority_list(analysis, t))
    section.chart(rank_chart(analysis, t, ranking.priority_count(analysis) + 10))
    section.add("aside", ranking.what_varied(analysis))
    section.add("list", *ranking.overlooked(analysis)[:_MOST_ROWS])
    if analysis.mapped is not None:
        section.chart(choropleth(analysis.mapped, chance_colouring(analysis, t), MapView(height=400), t))
    section.heading(t("Weights"))
    section.add(
        "text",
        ranking.agreement(analysis),
        *(each.message for each in analysis.index.notices if each.level == "warning"),
    )
    section.table(ranking_tables.weights(analysis, t))
    section.heading(t("All ranks"))
    section.table(ranking_tables.ranking(analysis, t))
    if (omitted := omission(analysis, "budget")) is not None:
        section.heading(t("Budget"))
        section.add("text", omitted.message)
    elif analysis.budget is not None:
        section.heading(t("Budget"))
        section.add("text", *ranking.budget_rule(analysis))
        section.table(ranking_tables.budget(analysis, t))
    return section


def _clusters(analysis: Analysis, t: Translator) -> _Section:
    section = _Section(t("Clusters"), t)
    section.add("text", clusters.grouping(analysis), *clusters.stability(analysis))
    if analysis.mapped is not None:
        section.chart(cluster_map(analysis, analysis.mapped, MapView(height=400), t))
    for number, title in analysis.clusters.titles(t).items():
        section.heading(title)
        section.add("aside", clusters.cluster_note(analysis, number))
        section.table(cluster_tables.traits(analysis, t, number))
        section.blocks.append(("aside", clusters.members(analysis, number, replace(t, most_listed=_MOST_ROWS))))
    if analysis.index is not None:
        section.heading(t("Where each cluster is furthest behind"))
        section.table(ranking_tables.cluster_shortfalls(analysis, t))
    section.add("aside", ranking.DESCRIBES_ONLY)
    return section


def _components(analysis: Analysis, t: Translator) -> _Section:
    section, keys = _Section(t("Components"), t), analysis.components.keys
    section.add("text", components.retained(analysis), *components.steadiness(analysis))
    section.chart(scree(analysis, t, 300))
    batches = component_batches(keys)
    for batch in batches[:_MOST_HEATMAPS]:
        for key in batch:
            section.add("text", components.meaning(analysis, key), components.ends(analysis, key))
        section.chart(loadings_heatmap(analysis, batch, t))
    section.add("aside", components.loadings_are(analysis), *components.brackets(analysis))
    if len(batches) > _MOST_HEATMAPS:
        section.add("aside", msg("The workbook has the components from {first} on.", first=batches[_MOST_HEATMAPS][0]))
    figure, notes = biplot(
        analysis, BiplotView(tuple(keys[:2]), width=_WIDTH, height=440), colouring(analysis, "cluster:", t), t
    )
    section.chart(figure)
    section.add("aside", *notes)
    return section


def _trends(analysis: Analysis, t: Translator) -> _Section:
    section = _Section(t("Trends"), t)
    if (omitted := omission(analysis, "all_years")) is not None:
        section.add("text", omitted.message)
    elif (all_years := analysis.all_years) is not None:
        section.add(
            "text",
            trends.headline(all_years),
            *trends.which_fit(analysis, all_years),
            components.meaning(all_years, all_years.components.keys[0]),
            trends.cluster_moves(all_years),
        )
        section.chart(path_chart(all_years, all_years.paths.scores, None, t, _WIDTH))
    return section


def _later_file(analysis: Analysis, t: Translator) -> _Section:
    section = _Section(t("Later file"), t)
    if (omitted := omission(analysis, "projection")) is not None:
        section.add("text", omitted.message)
    elif (projection := analysis.projection) is not None:
        section.add("text", trends.later_headline(analysis, projection), *trends.still_holds(projection))
        if len(paths := projection.paths(t("before"), t("later"))):
            section.chart(path_chart(analysis, paths, None, t, _WIDTH))
        section.table(trend_tables.projected(analysis, t, analysis.components.keys[:2]))
        section.add("aside", *(each.message for each in projection.notices))
    return section


def _methods(analysis: Analysis, t: Translator) -> _Section:
    section, spec = _Section(t("Appendix: data and methods"), t.in_full), analysis.spec
    section.add("text", data.source_line(analysis))
    section.add(
        "aside",
        *(
            msg("SHA-256 of {file}: {digest}.", file=source.name, digest=Verbatim(source.digest))
            for source in analysis.sources.all()
        ),
    )
    if analysis.prepared.has(Feature.UNITS):
        section.add("text", msg("Indicators: {columns}.", columns=list(analysis.prepared.indicators)))
    rule = (
        analysis.prepared.wording.usual_count if analysis.noise is None else components.RULE_NAMES[spec.components.rule]
    )
    method = msg(
        "Principal components were computed from the prepared table, dividing by n − 1. Number kept: {count} "
        "({rule}). Rotation: {rotation}. "
        "Clusters were formed on the kept scores by {clustering}, and their stability is the mean Jaccard overlap in "
        "100 resamples. All random draws are seeded.",
        count=analysis.count,
        rule=msg("your choice") if spec.components.count else rule,
        rotation=msg("None") if analysis.components.rotation == "none" else analysis.components.rotation,
        clustering=clusters.METHOD_NAMES[spec.clusters.method],
    )
    section.add("text", method, *data.fitness(analysis))
    if analysis.index is not None:
        section.add(
            "text",
            msg(
                "The index is a weighted sum of standardised indicators, each turned so that higher is better. "
                "Weights: {method}.",
                method=ranking.METHOD_NAMES[spec.index.method],
            ),
        )
    section.heading(t("Everything done to the data"))
    section.add("list", *(each.message for each in (*analysis.notices, *omissions(analysis))))
    return section


@cache
def _template() -> jinja2.Template:
    text = Path(__file__).with_name("report.html").read_text(encoding="utf-8")
    return jinja2.Environment(autoescape=True, undefined=jinja2.StrictUndefined, trim_blocks=True).from_string(text)


def default_title(analysis: Analysis, t: Translator) -> str:
    return t(
        analysis.prepared.wording.title.filled(
            rows=data.counted_rows(analysis), indicators=len(analysis.prepared.terms)
        )
    )


def report(analysis: Analysis, t: Translator) -> str:
    findings = _Section(t("Findings"), t.in_full)
    findings.add("list", *key_findings(analysis))
    parts = (_map, _ranking, _clusters, _components, _trends, _later_file, _methods)
    sections = [findings, *(part(analysis, t) for part in parts)]
    fonts = {
        weight: base64.b64encode((DATA / "fonts" / f"NotoSansBengali-{name}.ttf").read_bytes()).decode()
        for weight, name in ((400, "Regular"), (700, "Bold"))
    }
    return _template().render(
        language=t.language,
        title=analysis.spec.report.title or default_title(analysis, t),
        made=t(
            "Made with PCA Atlas {version} on {date}",
            version=version("pca-atlas"),
            date=datetime.date.today(),
        ),
        sections=[section for section in sections if section.blocks],
        width=_WIDTH,
        fonts=fonts,
        config=CONFIG | {"displayModeBar": False},
        plotly=plotly.offline.get_plotlyjs(),
    )
