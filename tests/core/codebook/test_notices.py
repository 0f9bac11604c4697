"""What the user is told of the columns, rows and values that were changed, left out or doubted."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from pca_core.analysis.edits import with_suggestions
from pca_core.base.i18n import ENGLISH
from pca_core.export.report import default_title
from pca_core.sources import Source
from pca_core.spec import JoinSpec, RowFilter
from pca_core.views.data.findings import in_use, understood
from tests.core.small_tables import (
    ANSWERS,
    DISTRICTS,
    LADDER,
    NAMES,
    PAIRS,
    F,
    G,
    chosen,
    exactly,
    noticed,
    refusal,
    said,
    texts,
    town_table,
    with_gaps,
)
from tests.core.two_years import PANEL, with_later

ZONES = ["North", "North", "north", "North", "South", "South", "South.", "South"]
PEOPLE = np.array([8000, 1000, 6000, 2000, 7000, 3000, 5000, 4000])
BY_DISTRICT = PAIRS.drop(columns="Town").assign(District=DISTRICTS)


def told(analysis, code):
    return noticed(analysis.data_notices, code)


@pytest.mark.parametrize(
    ("rule", "words", "kept"),
    [
        (RowFilter("Income", low=30, high=60), "Income is from 30 to 60", ["Cove", "Dale", "Elm", "Ford"]),
        (RowFilter("Income", low=60), "Income is at least 60", ["Alta", "Berg", "Cove"]),
        (RowFilter("Income", high=30), "Income is at most 30", ["Ford", "Glen", "Holt"]),
        (RowFilter("Zone", ("South",)), "Zone is one of South", ["Elm", "Ford", "Glen", "Holt"]),
    ],
)
def test_a_filter_is_described_as_it_works(rule, words, kept):
    analysis = exactly(LADDER.assign(Zone=ZONES), rows__filters=(rule,))
    assert told(analysis, "filtered") == f"Only rows where {words} are analysed."
    assert analysis.prepared.labels.tolist() == kept


# A frame's rows are numbered from 1.
@pytest.mark.parametrize(
    ("table", "choices", "code", "sentence"),
    [
        (PAIRS, {"rows__left_out": (2, 8)}, "rows_left_out", "Rows left out (your choice): Berg and Holt."),
        (PAIRS, {"rows__supplementary": (3,)}, "supplementary_rows", "Projected without shaping the fit: Cove."),
        (PAIRS.assign(W=[1, 2] * 4), {"columns__weight": "W"}, "weighted", "Rows are weighted by “W”."),
        (
            PAIRS.assign(W=[1, 2, 3, 0] * 2),
            {"columns__weight": "W"},
            "supplementary_rows",
            "Projected without shaping the fit: Dale and Holt.",
        ),
        (PANEL, {}, "year", "The table has 2 years; 2022 is analysed."),
        (PANEL, {"rows__year": "2011"}, "year", "The table has 2 years; 2011 is analysed."),
        (
            PAIRS.assign(Roads=[np.inf, *PAIRS["Roads"][1:]]),
            {},
            "infinite",
            "Infinite values were read as gaps in Roads.",
        ),
        (
            PAIRS.assign(Zone=ZONES),
            {},
            "groups_merged",
            "Spellings of one group were merged: South. as South and north as North.",
        ),
        (
            PAIRS.assign(Zone=ZONES),
            {"columns__expanded": ("Zone",)},
            "expanded",
            "Each category of “Zone” became a column of 1 and 0.",
        ),
        (PAIRS.assign(Population=PEOPLE), {}, "size", "“Population” is taken as each row's size, not as an indicator."),
        (
            town_table(Population=PEOPLE, Pupils=PEOPLE * (20 + F) // 100, Farmers=PEOPLE * (30 + G) // 100),
            {},
            "rates",
            "Counts that follow size were turned into rates per 1,000 of “Population”: Pupils and Farmers.",
        ),
        (
            BY_DISTRICT.replace({"Bogura": "Bogra", "Cumilla": "Comilla"}),
            {},
            "respelt",
            "Other spellings were matched: Bogra as Bogura and Comilla as Cumilla.",
        ),
        (
            BY_DISTRICT.replace({"Feni": "Atlantis"}),
            {},
            "unmatched_places",
            "These names match no place on the map; they are analysed but not drawn: Atlantis.",
        ),
        (BY_DISTRICT.replace({"Feni": "Bhola"}), {}, "listed_twice", "Listed more than once: Bhola."),
        (
            PAIRS.assign(**{"Literacy (%)": [61.5, 72.5, 640.5, 55.5, 80.5, 77.5, 69.5, 101.5]}),
            {},
            "over_100",
            "These percentages are far above 100: Cove, Literacy (%) (640.5).",
        ),
        (
            PAIRS.assign(Roads=[*PAIRS["Roads"][:7], -999]),
            {},
            "far_value",
            "These values are far from the rest of their column, as if mistyped or a code for a gap: Holt, Roads "
            "(−999).",
        ),
        # Without Alta's 80, the incomes are 10 to 70.
        (with_gaps(LADDER, Income=[0]), {}, "filled", "Gaps (1) were filled with the median: Alta, Income (40)."),
        (
            with_gaps(LADDER, Income=[0]),
            {"prepare__gaps": "drop"},
            "rows_with_gaps",
            "Rows left out (they have gaps): Alta.",
        ),
        (PAIRS, {"prepare__logs": ("Roads",)}, "logged", "Natural logs were taken of Roads."),
        (
            PAIRS.assign(Balance=F),
            {"prepare__logs": ("Balance", "Roads")},
            "logged_signed",
            "A log that allows zeros and negatives (asinh) was taken of Balance.",
        ),
        (PAIRS, {}, "standardized", "Each indicator was standardised to mean 0 and standard deviation 1."),
        (PAIRS, {}, "centred", None),
        (
            PAIRS,
            {"prepare__standardize": False},
            "centred",
            "Each indicator was centred only, so those with large numbers count for more.",
        ),
    ],
)
def test_what_was_done_or_is_doubted(table, choices, code, sentence):
    assert told(chosen(table, **choices), code) == sentence


def test_a_filter_with_neither_end_drops_only_the_gaps():
    analysis = exactly(with_gaps(LADDER, Income=[0]), rows__filters=(RowFilter("Income"),))
    assert told(analysis, "filtered") == "Only rows where Income has a value are analysed."
    assert analysis.prepared.labels.tolist() == NAMES[1:]


def test_two_columns_that_differ_in_two_swapped_rows():
    values = np.arange(20) ** 2 + 0.5
    table = pd.DataFrame({"Name": list("ABCDEFGHIJKLMNOPQRST"), "Income": values, "Earnings": values})
    table.loc[[3, 11], "Earnings"] = values[[11, 3]]
    assert told(exactly(table), "near_twins") == (
        "“Income” and “Earnings” agree in every row but these, where one of them may be misplaced: D and L."
    )


# Nineteen rows on a small grid, and T a long way out in both columns.
ONE_FAR = pd.DataFrame(
    {
        "Name": list("ABCDEFGHIJKLMNOPQRST"),
        "Across": [*(np.arange(19) % 4 - 1.5), -40],
        "Along": [*(np.arange(19) // 4 - 2), -40],
    }
)


def test_a_far_row_is_suggested_for_capping_and_named_when_held_out():
    assert said(exactly(ONE_FAR).suggestions.reasons) == ["Cap extreme values, to limit the pull of T."]
    analysis = exactly(ONE_FAR, prepare__outliers="hold_out")
    assert told(analysis, "held_out") == "Outliers were held out of the fit and projected afterwards: T."
    assert analysis.suggestions.reasons == []


def test_logs_and_directions_are_suggested_until_they_are_taken():
    table = town_table(Poverty=50 + F, Width=[1.0, 2, 4, 3, 6, 5, 8, 60])
    analysis = exactly(table)
    assert said(analysis.suggestions.reasons) == [
        "Take logs of Width: a few very large values would dominate.",
        "Accept the directions suggested for Poverty.",
    ]
    assert with_suggestions(analysis).suggestions.reasons == []


@pytest.mark.parametrize(
    ("table", "choices", "sentence"),
    [
        (PAIRS, {"columns__roles": {"Town": "indicator"}}, "The column “Town” holds text, not numbers."),
        (PAIRS, {"columns__weight": "Town"}, "The column “Town” holds text, not numbers."),
        (PAIRS, {"columns__roles": {"Roads": "text"}}, "The column “Roads” holds numbers, not text."),
        (PAIRS.assign(W=F), {"columns__weight": "W"}, "Weights cannot be negative, but “W” has some."),
        (town_table(Zone=ZONES), {}, "The table has only text, and no sentences in it."),
        (
            pd.DataFrame({"Kind": [f"k{at}" for at in range(41)], "a": np.arange(41) ** 0.5}),
            {"columns__expanded": ("Kind",)},
            "“Kind” has more than 40 different values, too many for a column each.",
        ),
        (
            town_table(Income=50 + F, Roads=[1.5] * 7 + [2.5]),
            {"rows__left_out": (8,)},
            "Fewer than two indicators vary among the rows that are analysed.",
        ),
        (town_table(Income=F * 1e200, Roads=G), {}, "Some values are too large to compute with."),
        (
            town_table(Income=[1.5] * 7 + [9.5], Roads=[2.5] * 7 + [4.5]),
            {"prepare__robust": True},
            "Most rows are identical, so a robust fit is undefined.",
        ),
    ],
)
def test_a_refusal_names_its_cause(table, choices, sentence):
    assert refusal(lambda: chosen(table, **choices).prepared).startswith(sentence)


def joined(other):
    analysis, source = chosen(PAIRS), Source("rain.csv", other.to_csv(index=False).encode())
    return analysis.changed(replace(analysis.spec, joins=(JoinSpec(),)), replace(analysis.sources, joined=(source,)))


def test_a_join_says_which_side_each_unmatched_row_is_on():
    analysis = joined(pd.DataFrame({"Town": [*NAMES[:6], "Ivel"], "Rain": G[:7] + 0.5}))
    assert told(analysis, "joined") == "rain.csv was joined: 6 of 8 rows found a match."
    assert told(analysis, "join_missing") == "Not found in rain.csv: Glen and Holt."
    assert told(analysis, "join_unused") == "Only in rain.csv, and so not used: Ivel."


@pytest.mark.parametrize(
    ("other", "sentence"),
    [
        ({"Rain": F + 0.5, "Sun": G}, "rain.csv cannot be joined: the two tables share no column of places or names."),
        ({"Town": [*NAMES[:7], "Berg"], "Rain": F + 0.5}, "rain.csv has several rows for Berg, so there is no telling"),
        (
            {"Town": [f"New {name}" for name in NAMES], "Rain": F + 0.5},
            "No row of rain.csv matches a row of the table.",
        ),
    ],
)
def test_a_refused_join_names_its_cause(other, sentence):
    assert refusal(lambda: joined(pd.DataFrame(other)).dataset).startswith(sentence)


def test_a_later_zero_under_a_log_is_scored_as_the_smallest_value():
    analysis = exactly(LADDER, prepare__logs=("Income",))
    projection = with_later(analysis, LADDER.assign(Income=[80, 70, 60, 50, 40, 30, 20, 0])).projection
    assert noticed(projection.notices, "later_floored") == (
        "Zeros and negatives in Income were raised to the analysis's smallest value, to take logs."
    )
    np.testing.assert_allclose(projection.scores, analysis.components.scores, atol=1e-12)


def test_how_texts_were_read():
    # Water, well, school, teacher and books are the words that two answers use.
    analysis = texts(ANSWERS.assign(Age=[31.5, 45, 28, 60, 52, 39]))
    assert told(analysis, "texts") == "The text in Answer is what is analysed."
    assert told(analysis, "beside_text") == "Shown beside the text, without shaping the fit: Age."
    assert told(analysis, "tf_idf").startswith("Each text became weights for 5 words (TF-IDF), which were centred")
    assert [told(analysis, code) for code in ("markup", "negations", "no_known_words")] == [None] * 3


@pytest.mark.parametrize(
    ("answer", "code", "sentence"),
    [
        ("<b>water</b> well", "markup", "Web markup in Answer was passed over: tags were dropped"),
        ("water not well", "negations", "Negations, such as “not”, were kept even where only one text has them."),
        ("bridge broken", "no_known_words", "These share no word with any other text: bridge broken."),
    ],
)
def test_what_one_text_brings_about(answer, code, sentence):
    assert told(texts(pd.DataFrame({"Answer": [*ANSWERS["Answer"], answer]})), code).startswith(sentence)


@pytest.mark.parametrize(
    ("answers", "sentence"),
    [
        (["water well"] * 4, "These texts all use the same words, so there is nothing to compare."),
        (["water", "school", "bridge", "clinic"], "These texts have too few words in common to be compared."),
    ],
)
def test_texts_that_cannot_be_compared(answers, sentence):
    assert refusal(lambda: texts(pd.DataFrame({"Answer": answers})).prepared) == sentence


def test_sentences_beside_numbers_are_offered():
    table = pd.DataFrame({"a": np.arange(12) ** 0.5, "b": np.arange(12) % 5 + 0.5})
    analysis = chosen(table.assign(Remark=[f"the road was shut for {at} days" for at in range(12)]))
    assert told(analysis, "has_sentences") == (
        "“Remark” holds sentences. To analyse them instead of the numbers, give it the role Text."
    )


def test_texts_of_one_year_among_several_are_dated():
    table = pd.concat([ANSWERS.assign(Year=2011), ANSWERS[1:].assign(Year=2022)])
    analysis = texts(table, columns__roles={"Answer": "text", "Year": "year"}, rows__year="2022")
    assert said(understood(analysis)) == "5 texts in 2022 are ready to analyse."
    assert said(in_use(analysis)) == "In use: table.csv, with 5 texts in 2022."
    assert default_title(analysis, ENGLISH) == "5 texts in 2022 compared"
