"""What the report says, read from its `Document`, and how the HTML writer sets each kind of block."""

import json
from typing import get_args

import pandas as pd
import pytest
from bs4 import BeautifulSoup

from pca_core.base.i18n import ENGLISH, Translator
from pca_core.export.document import Block, Bullets, Chart, Document, Heading, Paragraph, Section, Table
from pca_core.export.html import to_html
from pca_core.export.report import report
from pca_core.views.shared.theme import figure, line
from tests.core.small_tables import DISTRICTS, LADDER, RANKS, higher_is_better, ladder, pairs, texts, with_chances
from tests.core.two_years import LATER, panel, with_later
from tests.support import correlated

APPENDIX = "Appendix: data and methods"
MARKUP = '"><b>x</b> & co'


def sections_of(analysis, t=ENGLISH):
    return {section.title: section.blocks for section in report(analysis, t).sections}


def under(blocks, heading):
    """The block that follows this heading."""
    return blocks[blocks.index(Heading(heading)) + 1]


@pytest.mark.parametrize(
    ("make", "titles"),
    [
        (pairs, ["Clusters", "Components"]),
        (texts, ["Clusters", "Components"]),
        (ladder, ["Ranking", "Clusters", "Components"]),
        (lambda: ladder(LADDER.assign(Town=DISTRICTS)), ["Map", "Ranking", "Clusters", "Components"]),
        (panel, ["Clusters", "Components", "Trends"]),
        (lambda: with_later(pairs(), LATER), ["Clusters", "Components", "Later file"]),
    ],
)
def test_a_report_has_the_sections_that_its_table_calls_for_and_nothing_empty(make, titles):
    sections = sections_of(make())
    assert list(sections) == ["Findings", *titles, APPENDIX]
    for blocks in sections.values():
        for block in blocks:
            match block:
                case Heading(content) | Paragraph(content) | Bullets(content) | Table(_, content):
                    assert content
                case _:
                    assert block.figure.data and block.figure.layout.height


def test_a_report_opens_with_its_title_and_the_priority_list():
    document = report(ladder(), ENGLISH)
    assert (document.title, document.language) == ("8 rows compared on 2 indicators", "en")
    assert document.byline.startswith("Made with PCA Atlas ")
    (findings,) = document.sections[0].blocks
    assert findings.items[0] == "The lowest 3 on the index, from the bottom: Holt, Ford and Glen."


def test_a_table_has_numbers_for_a_writer_and_text_in_the_readers_digits():
    analysis, t = with_chances(ladder(), [RANKS], [RANKS]), Translator("bn")
    table = under(sections_of(analysis, t)[t("Ranking")], t("All ranks"))
    assert table.values[t("Rank")].tolist() == [8, 7, 6, 5, 4, 3, 2, 1]
    assert [row[:2] for row in table.rows[:2]] == [("Holt", "৮"), ("Ford", "৭")]
    assert table.note == ""


def test_a_long_table_is_cut_and_its_note_says_so():
    table = under(sections_of(higher_is_better(correlated(75, 3)))["Ranking"], "All ranks")
    assert (len(table.values), len(table.rows)) == (70, 70)
    assert table.note == "The first 70 of 75 rows; the workbook has all."


def test_a_part_that_cannot_be_given_is_one_paragraph_that_says_why():
    (why,) = sections_of(with_later(pairs(), LATER.drop(columns="Roads")))["Later file"]
    assert why.text.endswith("The later file lacks columns that the analysis needs: Roads.") and not why.is_aside


def test_a_document_holds_the_users_words_as_they_were_written():
    document = report(ladder(LADDER.replace("Holt", MARKUP), report__title=MARKUP), ENGLISH)
    findings, ranking = (section.blocks for section in document.sections[:2])
    assert document.title == under(ranking, "All ranks").rows[0][0] == MARKUP
    assert f"from the bottom: {MARKUP}, Ford" in findings[0].items[0]


def test_html_sets_every_kind_of_block_and_keeps_its_text_as_text():
    blocks = (
        Heading(MARKUP),
        Paragraph(MARKUP),
        Paragraph(MARKUP, is_aside=True),
        Bullets((MARKUP,)),
        Table(pd.DataFrame({MARKUP: [MARKUP], "n": [1]}), ((MARKUP, "১"),), note=MARKUP),
        Chart(figure([line([0], [0], "red", meta=MARKUP)], 123)),
    )
    assert set(map(type, blocks)) == set(get_args(Block.__value__))
    content = to_html(Document(MARKUP, MARKUP, "bn", (Section(MARKUP, blocks),)))
    page = BeautifulSoup(content.split("<script>")[0], "html.parser")
    assert not page.find("b") and page.html["lang"] == "bn"
    assert [
        (tag.name, *tag.get("class", [])) for tag in page(["title", "h1", "h2", "h3", "p", "li"], string=MARKUP)
    ] == [
        ("title",),
        ("h1",),
        ("p", "aside"),
        ("h2",),
        ("h3",),
        ("p", "text"),
        ("p", "aside"),
        ("li",),
        ("p", "aside"),
    ]
    cells = [(cell.string, cell.get("class")) for cell in page(["th", "td"])]
    assert cells == [(MARKUP, None), ("n", ["number"]), (MARKUP, None), ("১", ["number"])]
    chart = page.find(class_="chart")
    assert chart["style"] == "height: 123px" and json.loads(chart["data-figure"])["data"][0]["meta"] == MARKUP
