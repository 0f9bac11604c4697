"""The tables of the data and its preparation, and the joining and writing that all tables share."""

import numpy as np
import pandas as pd
import pytest

from pca_core.base.i18n import ENGLISH, Translator
from pca_core.base.notices import notice
from pca_core.views.data import tables
from pca_core.views.shared import flat
from tests.core.small_tables import (
    DISTRICTS,
    NAMES,
    PAIRS,
    F,
    G,
    H,
    assert_table,
    exactly,
    given,
    pairs,
    said,
    texts,
    town_table,
    with_component_named,
    with_covariances,
    with_gaps,
)
from tests.support import analysis_of

BANGLA = Translator("bn")
SHOUTING = Translator("bn", names={"Town": "TOWN", "Alta": "ALTA", "Income": "INCOME"})


def facts(table, **choices):
    return tables.column_facts(analysis_of(table, **choices), table.columns)


def test_each_columns_role_direction_and_gaps():
    table = with_gaps(PAIRS.assign(Wealth=7), Town=[0], Income=[1, 2])
    found = facts(table, directions={"Doctors": "lower"})
    assert list(found.columns) == ["role", "reason", "direction", "suggested", "gaps", "skew", "histogram"]
    assert list(found.index) == ["Town", "Income", "Poverty", "Doctors", "Roads", "Wealth"]
    assert found["role"].tolist() == ["label", *["indicator"] * 4, "left_out"]
    assert said([reason.message for reason in found["reason"]]) == [
        "names the rows",
        *["holds numbers"] * 4,
        "the same in every row",
    ]
    assert found["direction"].tolist() == [None, "higher", "lower", "lower", "neither", None]
    assert found["suggested"].tolist() == [False, True, True, False, False, False]
    assert found["gaps"].tolist() == [1, 2, 0, 0, 0, 0]


def test_only_an_indicator_is_offered_a_direction():
    found = facts(PAIRS, columns__roles={"Income": "group", "Poverty": "supplementary"})
    assert found["direction"].tolist() == [None, None, None, "higher", "neither"]


def test_facts_are_given_for_the_columns_asked_for_in_that_order():
    found = tables.column_facts(pairs(with_gaps(PAIRS, Roads=[0])), pd.Index(["Roads", "Town"]))
    assert found["gaps"].to_dict() == {"Roads": 1, "Town": 0}
    assert list(found.index) == ["Roads", "Town"]


def test_a_histogram_has_fourteen_bars_from_the_least_value_to_the_greatest():
    table = pd.DataFrame({"a": [20, 20.5, 23.5, 34, np.nan, np.inf], "flat": 3.0, "none": np.nan})
    found = facts(table)["histogram"]
    assert found.to_dict() == {"a": [2, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1], "flat": [], "none": []}


def test_skewness_passes_over_gaps_and_infinities():
    # One value apart from n - 1 equal ones has the adjusted skewness √n.
    table = pd.DataFrame({"a": [1, 1, 1, np.nan, np.inf, 9], "b": [5, 5, 5, np.nan, -np.inf, 0.5]})
    assert facts(table)["skew"].tolist() == pytest.approx([2, -2])


def test_a_long_columns_histogram_is_of_20000_rows_and_its_gaps_of_all():
    table = with_gaps(pd.DataFrame({"a": np.arange(30_000) % 7 / 2, "b": np.arange(30_000) % 5 / 2}), b=range(900))
    found = facts(table)
    assert (sum(found["histogram"]["a"]), found["gaps"]["b"]) == (20_000, 900)


def test_the_table_of_columns_gives_only_confirmed_directions():
    directions = {"Poverty": "lower", "Doctors": "higher", "Income": "neither"}
    table = PAIRS.assign(Side=["north", "south"] * 4, Rank=F)
    assert_table(
        tables.columns(pairs(table, directions=directions, columns__roles={"Roads": "supplementary"}), ENGLISH),
        {
            "Column": ["Town", "Income", "Poverty", "Doctors", "Roads", "Side", "Rank"],
            "Role": ["Label", "Indicator", "Indicator", "Indicator", "Supplementary", "Group", "Left out"],
            "Why": ["names the rows", *["holds numbers"] * 3, "your choice", "sorts the rows into groups", "ranks"],
            "Direction": [np.nan, "Neither", "Lower is better", "Higher is better", np.nan, np.nan, np.nan],
        },
    )


def test_the_table_as_read_keeps_every_row_column_and_gap():
    table = with_gaps(PAIRS.assign(Rank=F), Income=[2])
    assert_table(tables.as_read(pairs(table, rows__left_out=(1,)), ENGLISH), table)


def test_the_table_as_read_translates_headings_and_row_names_but_no_other_text():
    table = PAIRS.assign(Nearest=["Alta", "Berg"] * 4)
    expected = table.assign(Town=["ALTA", *NAMES[1:]]).rename(columns={"Town": "TOWN", "Income": "INCOME"})
    assert_table(tables.as_read(pairs(table), SHOUTING), expected)


def test_filled_cells_are_named_row_by_row():
    marks = tables.filled_marks(pairs(with_gaps(PAIRS, Income=[0, 3], Roads=[3])), ENGLISH)
    assert {heading: column.to_dict() for heading, column in marks.items()} == {
        "Filled gaps": {1: "Income", 4: "Income; Roads"}
    }
    assert tables.filled_marks(pairs(), ENGLISH) == {}


def test_notes_list_in_full_what_a_page_cuts_short():
    found = [notice("a", "Left out: {rows}.", rows=list("abcdefghijklmn")), notice("b", "Done.")]
    assert_table(
        tables.notices(found, ENGLISH), {"Note": ["Left out: a, b, c, d, e, f, g, h, i, j, k, l, m and n.", "Done."]}
    )


def test_kmo_by_indicator_runs_from_the_lowest_up():
    # b and c are related only through a: r = 0.6, 0.8 and 0.48. Their partial correlation is 0, and the squares of
    # the others are 0.36 × 0.36 / (1 - 0.48²) and 0.64 × 0.64 / (1 - 0.48²).
    table = with_covariances([[1, 0.6, 0.8], [0.6, 1, 0.48], [0.8, 0.48, 1]])
    with_b, with_c, between = 0.36**2 / (1 - 0.48**2), 0.64**2 / (1 - 0.48**2), 0.48**2
    assert_table(
        tables.kmo(exactly(table), ENGLISH),
        {
            "Indicator": ["a", "c", "b"],
            "KMO": [
                1 / (1 + with_b + with_c),
                (0.64 + between) / (0.64 + between + with_c),
                (0.36 + between) / (0.36 + between + with_b),
            ],
        },
    )
    assert tables.kmo(exactly(town_table(a=F, b=G, c=F + G)), ENGLISH).empty


def test_the_correlations():
    assert_table(
        tables.correlations(pairs(), ENGLISH),
        {
            "Indicator": ["Income", "Poverty", "Doctors", "Roads"],
            "Income": [1, -0.8, 0, 0],
            "Poverty": [-0.8, 1, 0, 0],
            "Doctors": [0, 0, 1, 0.6],
            "Roads": [0, 0, 0.6, 1],
        },
    )
    assert tables.correlations(texts(), ENGLISH).empty


def test_a_gap_at_the_centre_is_filled_alike_by_every_way():
    # Dropping the row leaves the divisor 7 for 8, so scores shrink by √(7/8). Alta's, 7 / √21 deviations, moves most.
    centre = pd.DataFrame([["Isle", np.nan, 50, 50, 50]], columns=PAIRS.columns)
    table = pd.concat([PAIRS, centre], ignore_index=True).assign(Side=["in"] * 2 + ["out"] * 4 + ["in"] * 3)
    found = tables.fillings(pairs(table), ENGLISH)
    assert found["Moves most"][4] in ("Alta", "Holt")
    assert_table(
        found.replace("Holt", "Alta"),
        {
            "Gaps": ["Group median", "Median", "Mean", "Iterative PCA", "Drop those rows"],
            "Rows": [9, 9, 9, 9, 8],
            "Likeness of components (1 = same)": [1] * 5,
            "Correlation of PC1 scores": [1] * 5,
            "Largest shift (standard deviations)": [0, 0, 0, 0, 7 / np.sqrt(21) * (1 - np.sqrt(7 / 8))],
            "Moves most": ["", "", "", "", "Alta"],
        },
    )


def test_each_figure_of_a_filling_stands_under_its_own_heading():
    ways = {"rows": [7], "congruence": [0.9], "score_correlation": [0.8], "largest_shift": [2], "moves_most": ["Elm"]}
    assert_table(
        tables.fillings(given(pairs(), fillings=pd.DataFrame(ways, ["drop"])), ENGLISH),
        {
            "Gaps": ["Drop those rows"],
            "Rows": [7],
            "Likeness of components (1 = same)": [0.9],
            "Correlation of PC1 scores": [0.8],
            "Largest shift (standard deviations)": [2],
            "Moves most": ["Elm"],
        },
    )


@pytest.mark.parametrize(
    ("search", "names"),
    [
        ("", ["Town", "Rural income", "Urban Income", "Rural roads"]),
        ("INCOME", ["Rural income", "Urban Income"]),
        ("come  rur", ["Rural income"]),
        ("সড়ক", ["Rural roads"]),
        ("rain", []),
    ],
)
def test_a_column_is_found_by_every_word_as_written_or_as_shown(search, names):
    analysis = exactly(town_table(**{"Rural income": F, "Urban Income": G, "Rural roads": H}))
    t = Translator("bn", names={"Rural roads": "গ্রামের সড়ক"})
    assert list(tables.matching_columns(analysis, search, t)) == names


def test_parts_are_joined_by_id_and_a_repeated_heading_is_told_apart():
    first, second = {"a": pd.Series({1: 10, 3: 30, 5: 50})}, pd.DataFrame({"a": [0.5, 0.1], 7: ["x", "y"]}, [5, 9])
    assert_table(
        flat.side_by_side(pd.Index([5, 1]), first, second), {"a": [50, 10], "a (2)": [0.5, np.nan], "7": ["x", np.nan]}
    )


def test_rows_are_headed_by_their_label_column_or_else_numbered():
    values = {"x": pd.Series({3: 0.3, 2: 0.2})}
    assert_table(
        flat.by_row(pairs(PAIRS[:4], rows__left_out=(1,)), ENGLISH, values),
        {"Town": ["Berg", "Cove", "Dale"], "x": [0.2, 0.3, np.nan]},
    )
    assert_table(
        flat.by_row(pairs(PAIRS[:3].drop(columns="Town")), ENGLISH, values),
        {"Row": ["1", "2", "3"], "x": [np.nan, 0.2, 0.3]},
    )


def test_names_are_given_in_the_readers_language():
    assert flat.by_row(pairs(), SHOUTING).to_dict("list") == {"TOWN": ["ALTA", *NAMES[1:]]}
    assert flat.by_indicator(pd.Index(["Income", "Roads"]), SHOUTING).iloc[:, 0].tolist() == ["INCOME", "Roads"]
    assert flat.named(pd.Series([DISTRICTS[0], None, "Alta"]), BANGLA).fillna("").tolist() == ["ভোলা", "", "Alta"]


def test_components_are_headed_by_their_names():
    analysis, values = with_component_named(pairs(), "PC2", "Services"), pd.DataFrame(columns=["PC1", "PC2"])
    assert list(flat.titled(values, analysis).columns) == ["PC1", "PC2: Services"]
    assert list(flat.titled(values, analysis, "cos²").columns) == ["cos² PC1", "cos² PC2: Services"]


@pytest.mark.parametrize(
    ("values", "written"),
    [
        # Seven or more numbers, the largest from 0.1 to 100, with a fraction among them, get the same decimals.
        ([9.99, 0.5, *[-2] * 5], ["9.99", "0.50", "−2.00"]),
        ([10, 0.5, *[-2] * 5], ["10.0", "0.5", "−2.0"]),
        ([-100, 0.5, *[2] * 6], ["−100.0", "0.5", "2.0"]),
        ([0.1, 0.034, *[0] * 5], ["0.10", "0.03", "0.00"]),
        ([1.5, np.nan, *[2] * 5], ["1.50", "–", "2.00"]),
        # Otherwise each gets the digits that its own size calls for.
        ([9.99, 0.5, *[-2] * 4], ["9.99", "0.50", "−2"]),
        ([100.5, 0.5, *[2] * 5], ["100.5", "0.50", "2"]),
        ([0.099, 0.034, *[0] * 5], ["0.099", "0.034", "0"]),
        ([9.0, 5, *[2] * 5], ["9", "5", "2"]),
        ([np.nan] * 7, ["–", "–", "–"]),
    ],
)
def test_how_a_column_of_numbers_is_written(values, written):
    assert flat.written_rows(pd.DataFrame({"x": values}), ENGLISH)[:3] == [(cell,) for cell in written]


def test_rows_are_written_cell_by_cell_in_the_readers_digits():
    table = pd.DataFrame({"Town": ["Alta", "Ward 9"], "People": [1234567, 20], "Share": [0.25, 12.34]})
    assert flat.written_rows(table, ENGLISH) == [("Alta", "1,234,567", "0.25"), ("Ward 9", "20", "12.3")]
    assert flat.written_rows(table, BANGLA) == [("Alta", "১২,৩৪,৫৬৭", "০.২৫"), ("Ward 9", "২০", "১২.৩")]
