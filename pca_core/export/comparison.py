"""A comparison of two analyses, to take away. The Versions page and `compare --out` both give these files."""

import datetime
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from importlib.metadata import version

import pandas as pd

from pca_core.analysis.comparison import Comparison
from pca_core.base.i18n import Message, Translator, Verbatim
from pca_core.export.csv_text import to_csv
from pca_core.export.document import Block, Bullets, Chart, Document, Paragraph, Section, Table
from pca_core.export.html import to_html
from pca_core.views.places.figures import MapView
from pca_core.views.shared.flat import written_rows
from pca_core.views.versions import figures, findings, tables

_MOST_ROWS = 70  # of a table: room for all 64 districts
_MAP = MapView(height=420)


def _text(t: Translator, messages: Iterable[Message], is_aside: bool = False) -> Iterator[Paragraph]:
    if text := " ".join(map(t, messages)):
        yield Paragraph(text, is_aside)


def _table(t: Translator, values: pd.DataFrame) -> Iterator[Table]:
    if len(shown := values.head(_MOST_ROWS)):
        # As floats, in which a missing rank is written as a dash.
        shown = shown.astype(dict.fromkeys(shown.select_dtypes("Int64").columns, float))
        cut = t("The first {shown} of {count} rows; the CSV file has all.", shown=len(shown), count=len(values))
        yield Table(shown, tuple(written_rows(shown, t)), cut if len(values) > len(shown) else "")


def _findings(comparison: Comparison, names: tuple[str, str], t: Translator) -> Iterator[Block]:
    yield Paragraph(t(findings.headline(comparison)))
    yield Bullets((t("Before: {name}", name=Verbatim(names[0])), t("After: {name}", name=Verbatim(names[1]))))


def _choices(comparison: Comparison, t: Translator) -> Iterator[Block]:
    if comparison.choices:
        yield Bullets(tuple(map(t, comparison.choices)))
    yield from _text(t, findings.coverage(comparison))


def _ranks(comparison: Comparison, t: Translator) -> Iterator[Block]:
    yield from _text(t, findings.priority_list(comparison))
    yield from _text(t, [*findings.rank_moves(comparison), *findings.weight_change(comparison)])
    if comparison.has_moved_ranks:
        yield Chart(figures.slope_chart(comparison, t))
        yield from _text(t, [*findings.rank_notes(comparison), *figures.slope_notes(comparison)], is_aside=True)
        if (mapped := comparison.mapped) is not None:
            yield Chart(figures.rank_map(comparison, mapped, _MAP, t))
            yield from _text(t, findings.map_notes(mapped), is_aside=True)


def _clusters(comparison: Comparison, t: Translator) -> Iterator[Block]:
    yield from _text(t.in_full, findings.cluster_changes(comparison))
    if len(comparison.changed_cluster):
        yield from _table(t, tables.cluster_moves(comparison, t))
        yield from _text(t, findings.cluster_notes(comparison), is_aside=True)
        if (mapped := comparison.mapped) is not None:
            yield Chart(figures.cluster_map(comparison, mapped, _MAP, t))
            yield from _text(t, findings.map_notes(mapped), is_aside=True)


def _components(comparison: Comparison, t: Translator) -> Iterator[Block]:
    if (turns := comparison.turns) is not None:
        yield from _text(t, findings.component_turns(comparison))
        yield from _table(t, tables.components(comparison, t))
        yield from _text(t, [findings.what_is_measured(comparison, turns)], is_aside=True)


def _rows(comparison: Comparison, t: Translator) -> Iterator[Block]:
    if comparison.has_rows:
        yield from _text(t, [findings.OWN_NUMBERS], is_aside=True)
        yield from _table(t, tables.rows(comparison, t))


def comparison_document(comparison: Comparison, names: tuple[str, str], t: Translator) -> Document:
    """All that differs, in the language of `t`. `names` say which analysis is before, and which after."""
    sections = {t("Findings"): _findings(comparison, names, t)}
    if not comparison.is_identical:
        sections |= {
            t("What was done differently"): _choices(comparison, t.in_full),
            t("Ranks"): _ranks(comparison, t.in_full),
            t("Clusters"): _clusters(comparison, t),
            t("Components"): _components(comparison, t),
            t("Row by row"): _rows(comparison, t),
        }
    filled = (Section(title, tuple(blocks)) for title, blocks in sections.items())
    byline = t("Made with PCA Atlas {version} on {date}", version=version("pca-atlas"), date=datetime.date.today())
    return Document(t("Two versions compared"), byline, t.language, tuple(each for each in filled if each.blocks))


def comparison_files(comparison: Comparison, names: tuple[str, str], t: Translator) -> dict[str, Callable[[], bytes]]:
    """A maker for each file, by its name."""

    def csv(make: Callable[[Comparison, Translator], pd.DataFrame]) -> bytes:
        return to_csv(make(comparison, t)).encode("utf-8-sig")  # the mark is what makes Excel read Bangla

    files = {"comparison.html": lambda: to_html(comparison_document(comparison, names, t)).encode()}
    if comparison.has_rows:
        files["compared-rows.csv"] = partial(csv, tables.rows)
    if comparison.turns is not None:
        files["compared-components.csv"] = partial(csv, tables.components)
    return files
