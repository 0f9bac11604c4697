import re

import numpy as np
import pandas as pd
import pytest

from pca_core import analyze
from pca_core.base.i18n import ENGLISH
from pca_core.codebook.markup import without_markup
from pca_core.views.components.quotes import typical_texts
from pca_core.views.shared.points import hover_texts
from tests.support import ANSWERS, codes, real_file

MARKUP = re.compile(r"#\d+;|quot;|amp;|[lg]t;|href|</?\w+>", re.IGNORECASE)


def read(*texts):
    return without_markup(pd.Series(texts, dtype="str")).tolist()


def hovers(analysis):
    return hover_texts(analysis, np.arange(len(analysis.prepared.ids)), analysis.prepared.indicators, ENGLISH)


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ('Jute &lt;A HREF="http://a.example/?b=c d=/e"&gt;JT.N&lt;/A&gt; rose', "Jute JT.N rose"),
        ("<p>Too <b>sal</b>ty</p><p>to drink<br/>now</p>", "Too salty to drink now"),
        ("<style>p {color: red}</style><!-- draft -->Rice", "Rice"),
        ('Rice <font face = "a b" size=2>fell', "Rice fell"),
        ('It was cut at <a href="http://a.exam', "It was cut at"),
        ("don&#39;t &amp;amp; won&rsquo;t&nbsp;go &#x9AE;", "don't & won’t go ম"),
        ("income &lt; 500 and age &gt; 60", "income < 500 and age > 60"),
        ("Rahim #39;s field isn #39;t dry", "Rahim's field isn't dry"),
        ("He said quot;no water quot; twice", 'He said "no water" twice'),
        ("O #39;Neil called it #39;salty #39; again", "O'Neil called it 'salty' again"),
        ("R amp;D at Das amp; Sons cost #36;5 #151; a lot", "R&D at Das & Sons cost $5 — a lot"),
    ],
)
def test_markup_is_read_as_a_browser_would_show_it(written, meant):
    assert read(written) == [meant]


@pytest.mark.parametrize(
    "text",
    [
        "income < 500 and age > 60",
        "income<500 and age>60",
        "if a<b and c>d",
        "when x <a or y=3 and z> 4",
        "He said <inaudible> to <a neighbour>",
        "this&not that; R&D; cut&copy",
        "House #39; road #12; a 5 amp; fuse",
        "two  spaces;\nand a line <3",
        "<b" * 20_000,
    ],
    ids=lambda text: text[:30],
)
def test_what_only_looks_like_markup_loses_nothing(text):
    assert read(text, "<b>beside</b> markup") == [text, "beside markup"]


def test_marked_up_answers_give_the_same_analysis_and_a_notice():
    plain = pd.read_csv(ANSWERS)[["Answer"]].assign(Name=[f"Home's {chr(65 + at)}" for at in range(24)])
    marked = plain.assign(
        Answer='&lt;A HREF="x"&gt;' + plain["Answer"] + "&lt;/A&gt;<br>", Name=plain["Name"].str.replace("'", " #39;")
    )
    expected, found = (analyze(table, text="Answer").analysis for table in (plain, marked))
    pd.testing.assert_frame_equal(found.components.loadings, expected.components.loadings)
    assert found.prepared.labels.tolist() == plain["Name"].tolist()
    assert typical_texts(found, "PC1") == typical_texts(expected, "PC1")
    assert hovers(found).tolist() == hovers(expected).tolist()
    said = [ENGLISH(each.message) for each in found.notices if each.code == "markup"]
    assert len(said) == 1 and "Answer" in said[0] and "Name" in said[0] and "passed over" in said[0]
    assert "markup" not in codes(expected.notices)


def test_a_text_of_nothing_but_markup_is_named_by_its_number():
    table = pd.read_csv(ANSWERS)[["Answer"]]
    table.iloc[2, 0] = "<p></p>"
    analysis = analyze(table, text="Answer").analysis
    assert analysis.prepared.labels[analysis.prepared.words.is_blank].tolist() == ["3"]


def test_what_is_left_of_a_text_is_still_escaped():
    table = pd.read_csv(ANSWERS)[["Answer"]]
    table.iloc[0, 0] = "water &lt;blink&gt; <<b>i>x"
    analysis = analyze(table, text="Answer").analysis
    assert analysis.selection.texts.iloc[0] == "water <blink> <i>x"
    assert hovers(analysis)[0] == "water &lt;blink&gt; &lt;i&gt;x"


def test_the_labels_of_a_table_of_numbers_stay_as_written():
    table = pd.DataFrame({"Name": ["<b>x</b>", "a &amp; b", "c", "d"], "u": [1.5, 2, 4, 3], "v": [2.5, 1, 5, 7]})
    assert list(analyze(table).scores.index) == table["Name"].tolist()


def test_the_news_file_shows_no_markup():
    analysis = analyze(real_file("ag_news_1000.csv")).analysis
    assert not [text for text in (*analysis.selection.texts, *analysis.prepared.labels) if MARKUP.search(text)]
    assert not {"href", "quot", "lt", "gt", "amp", "font", "don", "isn"} & set(analysis.prepared.words.names)
    assert "markup" in codes(analysis.notices)
