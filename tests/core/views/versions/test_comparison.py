"""What the user is told of two analyses, on tables whose differences are there by construction."""

import numpy as np
import pandas as pd
import plotly.graph_objects as go
import pytest

from pca_core.analysis import edits
from pca_core.analysis.comparison import Comparison
from pca_core.base.i18n import ENGLISH
from pca_core.export.comparison import comparison_document, comparison_files
from pca_core.export.document import Chart
from pca_core.views.places.figures import MapView
from pca_core.views.versions import figures, findings, tables
from pca_core.views.versions.names import translator_for_both
from tests.core.small_tables import (
    ANSWERS,
    CLUMPS,
    DIRECTIONS,
    DISTRICTS,
    LADDER,
    NAMES,
    PAIRS,
    F,
    G,
    H,
    assert_table,
    clumps,
    exactly,
    higher_is_better,
    ladder,
    pairs,
    said,
    texts,
    town_table,
    with_component_named,
)

# Elm and Ford trade figures, and so the ranks 5 and 7. The list is the last three.
SWAPPED = LADDER.assign(Town=["Alta", "Berg", "Cove", "Dale", "Ford", "Elm", "Glen", "Holt"])
COS, SIN = np.cos(np.radians(30)), np.sin(np.radians(30))


def centred(**columns):
    return exactly(town_table(**columns), prepare__standardize=False, components__count=2, clusters__count=2)


def without(analysis, *towns):
    return analysis.choosing("rows.left_out", tuple(map(analysis.prepared.find, towns)))


def in_districts(table):
    return table.assign(Town=table["Town"].map(dict(zip(NAMES, DISTRICTS, strict=True)))).rename(
        columns={"Town": "District"}
    )


@pytest.fixture(scope="module")
def swap():
    return Comparison(ladder(), ladder(SWAPPED))


def test_the_same_table_and_choices_twice_differ_in_nothing():
    same = Comparison(ladder(), ladder(LADDER.copy()))
    assert findings.summary(same, ENGLISH) == "Nothing differs: the two have the same data, choices and results."


def test_a_choice_without_effect_is_named_and_the_results_are_called_the_same():
    found = Comparison(ladder(), ladder(report__title="Draft"))
    assert said(findings.headline(found)) == "No component turned, and no rank or cluster changed."
    assert said(found.choices) == ["Titled the report “Draft”"]


def test_choices_are_told_from_the_first_to_the_second_however_they_came_about():
    first = ladder(prepare__logs=("Income",))
    second = without(ladder(decision__priority=4, prepare__outliers="cap"), "Alta", "Berg")
    assert said(Comparison(first, second).choices) == [
        "Left out Alta and Berg",
        "Stopped taking logs of Income",
        "Capped extreme values",
        "Set the priority list to 4; it was 3",
    ]
    assert said(Comparison(second, first).choices)[:2] == ["Put back Alta and Berg", "Took logs of Income"]


def test_a_row_left_out_of_two_files_is_compared_by_its_name_and_not_its_number():
    first = without(ladder(), "Elm")
    assert said(Comparison(first, without(ladder(SWAPPED), "Elm")).choices) == ["Used another table of the same name"]
    assert said(Comparison(first, without(ladder(SWAPPED), "Ford")).choices)[1:] == ["Left out Ford", "Put back Elm"]


def test_who_entered_and_left_the_list_and_how_far_they_moved(swap):
    assert said(findings.headline(swap)).startswith("Elm entered the priority list, and Ford left it; ")
    assert said(findings.coverage(swap)) == ["8 rows were matched by name."]
    assert said(findings.priority_list(swap)) == ["Entered the list: Elm.", "Left the list: Ford.", "2 stayed on it."]
    assert said(findings.rank_moves(swap)) == [
        "2 of 8 rows changed rank on the index.",
        "Ford rose most, by 2 places.",
        "Elm fell most, by 2 places.",
    ]
    table = tables.rows(swap, ENGLISH).drop(columns=["Cluster before", "Cluster after", "Changed cluster"])
    assert table[:3].to_numpy().tolist() == [
        ["Ford", 7, 5, 2, "Left the list"],
        ["Elm", 5, 7, -2, "Entered the list"],
        ["Alta", 1, 1, 0, ""],
    ]


# The columns are one ladder, so the order is the file's whatever the weights.
STAIRS = town_table(Income=50 + 3 * F, Poverty=50 - 2 * F + H / 10)


def test_leaving_out_the_top_moves_nobody():
    found = Comparison(ladder(STAIRS), without(ladder(STAIRS), "Alta", "Berg"))
    assert said(findings.coverage(found)) == ["Analysed only before: Alta and Berg."]
    assert said(findings.rank_moves(found)) == ["The 6 rows stand in the same order on the index."]
    assert said(findings.headline(found)).startswith("The priority list has the same members; ")
    table = tables.rows(found, ENGLISH).set_index("Name")
    assert table.loc["Holt"].tolist()[:3] == [8, 6, 0]
    assert table.loc["Alta", "Rank before"] == 1 and table.loc["Alta"].isna()["Rank after"]


def test_a_row_that_is_left_out_leaves_the_list_for_that_reason():
    found = Comparison(ladder(STAIRS), without(ladder(STAIRS), "Holt"))
    assert said(findings.priority_list(found))[:2] == [
        "Entered the list: Elm.",
        "Off the list, as no longer analysed: Holt.",
    ]


def test_a_longer_list_is_counted_and_loses_nobody():
    found = Comparison(ladder(), ladder(decision__priority=6))
    assert said(findings.headline(found)) == "3 rows entered the priority list; none of the 8 rows changed cluster."


def test_a_change_in_the_weights_is_told(swap):
    first = pairs(directions=DIRECTIONS, index__method="equal")
    assert said(findings.weight_change(Comparison(first, first.choosing("index.excluded", ("Roads",))))) == [
        "The weights in the index changed too, most for Roads: from 25% to 0%."
    ]
    assert findings.weight_change(swap) == []


def test_years_are_named_and_a_country_in_two_years_is_two_rows():
    countries = PAIRS.rename(columns={"Town": "Country"})
    late = pairs(pd.concat([countries.assign(Year=2011), countries.assign(Year=2022)], ignore_index=True))
    assert said(findings.coverage(Comparison(late.choosing("rows.year", "2011"), late))) == [
        "The year is 2011 before, and 2022 after.",
        "8 countries were matched by name.",
    ]
    both = late.choosing("rows.year", "all")
    assert "The 16 rows stand" in findings.summary(Comparison(both, both.choosing("components.count", 3)), ENGLISH)


def test_there_is_no_list_unless_both_have_an_index():
    found = Comparison(ladder(directions={}), ladder())
    assert said(findings.priority_list(found)) == [
        "There was no index before, so there is no priority list to compare."
    ]
    assert said(findings.rank_moves(found)) == ["The 8 rows stand in the same order on PC1."]
    assert "Priority list" not in tables.rows(found, ENGLISH)


def test_with_the_same_indicators_the_angle_is_between_loadings():
    turned = centred(x=3 * F * COS - G * SIN, y=3 * F * SIN + G * COS)
    found = Comparison(centred(x=3 * F, y=G), turned)
    assert said(findings.headline(found)) == "PC1 turned by 30°; none of the 8 rows changed cluster."
    assert "between their loadings" in said(findings.what_is_measured(found, found.turns))
    expected = {"Before": ["PC1", "PC2"], "After": ["PC1", "PC2"], "Turned by (°)": 30, "Correlation of scores": 1}
    shares = {"Variance before (%)": [90, 10], "Variance after (%)": [90, 10]}
    assert_table(tables.components(found, ENGLISH), expected | shares)


def test_with_other_indicators_it_is_between_scores():
    found = Comparison(centred(x=3 * F, y=G), centred(z=3 * (F * COS + H * SIN), y=G))
    assert said(findings.component_turns(found)) == ["PC1 turned by 30°.", "PC2 did not turn."]
    assert "between their scores on the 8 rows in both" in said(findings.what_is_measured(found, found.turns))
    assert said(findings.coverage(found)) == ["Indicators only before: x.", "Indicators only after: z."]


def test_components_that_trade_places_have_not_turned():
    found = Comparison(centred(x=3 * F, y=G), centred(x=F, y=3 * G))
    assert said(findings.component_turns(found)) == ["No component turned.", "PC1 is now PC2.", "PC2 is now PC1."]
    assert said(findings.rank_moves(found)) == ["The 8 rows stand in the same order on PC2."]


def test_a_flip_turns_nothing_and_moves_nobody():
    first = clumps(components__count=2)
    found = Comparison(first, with_component_named(first, "PC1", flip=True))
    assert said(found.choices) == ["Flipped PC1"]
    assert said(findings.headline(found)) == "PC1 did not turn; none of the 8 rows changed cluster."
    assert said(findings.component_turns(found))[1] == "Sign reversed, which changes no meaning: PC1."
    assert not found.has_moved_ranks


def test_a_component_more_has_no_counterpart():
    found = Comparison(pairs(), pairs(components__count=3))
    assert said(findings.component_turns(found))[-1] == "Kept after, with no counterpart before: PC3."


def test_clusters_are_matched_by_their_rows_and_not_their_numbers():
    mirrored = CLUMPS.assign(Along=50 - CLUMPS["Along"])
    assert not len(Comparison(clumps(), clumps(mirrored)).changed_cluster)
    mirrored.loc[2, "Along"] = 11  # Cove joins the five
    found = Comparison(clumps(), clumps(mirrored))
    assert said(findings.headline(found)).endswith("; 1 of 8 rows changed cluster.")
    assert said(findings.cluster_changes(found)) == ["Changed cluster: Cove."]
    assert said(findings.cluster_notes(found))[1] == "Renumbered: 1 is now 2 and 2 is now 1."
    # It is in cluster 1 both times.
    assert [cell[:2] for cell in tables.cluster_moves(found, ENGLISH).iloc[0, :2]] == ["1.", "1."]


def test_of_a_cluster_that_is_split_the_smaller_part_has_changed():
    table = CLUMPS.assign(Along=[11, 10, 9, 100, 101, 102, 120, 121])
    found = Comparison(clumps(table), clumps(table, clusters__count=3))
    assert said(findings.cluster_changes(found)) == [
        "There were 2 clusters before, and are 3 after.",
        "Changed cluster: Glen and Holt.",
    ]


def test_tables_with_nothing_in_common_get_one_sentence():
    found = Comparison(pairs(), texts())
    assert said(findings.headline(found)) == (
        "No row could be found in both, and their indicators differ, so the results cannot be compared."
    )
    assert list(comparison_files(found, ("a", "b"), ENGLISH)) == ["comparison.html"]


def test_other_rows_on_the_same_indicators_still_have_components_to_compare():
    others = PAIRS.assign(Town=PAIRS["Town"] + "ville", Income=2 * PAIRS["Income"] + 1000)
    assert said(findings.headline(Comparison(pairs(), pairs(others)))) == (
        "No row could be found in both; PC1 did not turn."
    )


def test_rows_are_called_what_they_are():
    assert "8 districts were matched by place." in findings.summary(
        Comparison(ladder(in_districts(LADDER)), ladder(in_districts(SWAPPED))), ENGLISH
    )
    households = ladder(STAIRS.drop(columns="Town").assign(District=["Bhola", "Feni"] * 4))
    found = Comparison(households, households.choosing("decision.priority", 4))
    row = households.prepared.ids[4]
    assert said(findings.headline(found)) == (
        f"Bhola, row {row} entered the priority list; none of the 8 rows changed cluster."
    )
    assert said(Comparison(households, households.choosing("rows.left_out", (row,))).choices) == [
        f"Left out Bhola, row {row}"
    ]
    answers = texts(pd.concat([ANSWERS, pd.DataFrame({"Answer": ["water well new"]})], ignore_index=True))
    assert said(findings.coverage(Comparison(texts(), answers)))[1] == "Analysed only after: “water well new”."


def test_the_slope_chart_names_those_who_entered_and_left(swap):
    chart = figures.slope_chart(swap, ENGLISH)
    go.Figure(chart.to_dict())  # the app skips Plotly's validation
    assert [(trace.name, list(trace.y[:2])) for trace in chart.data[1:]] == [
        ("Entered the list", [5, 7]),
        ("Left the list", [7, 5]),
    ]
    assert [label.text for label in chart.layout.annotations] == ["Ford: 7 → 5", "Elm: 5 → 7"]
    assert chart.layout.yaxis.range[0] > 8 and chart.layout.yaxis.range[1] < 1  # rank 1 is at the top


def test_a_long_table_gets_few_labels_and_says_what_is_not_drawn():
    line = np.arange(300.0)
    table = pd.DataFrame({"Town": [f"Town {at}" for at in range(300)], "a": line, "b": line**2})
    found = Comparison(
        *(higher_is_better(table, clusters__count=2, directions={"a": way, "b": way}) for way in ("higher", "lower"))
    )
    assert said(findings.headline(found)).startswith("10 rows entered the priority list, and 10 left it; ")
    assert len(figures.slope_chart(found, ENGLISH).layout.annotations) == 4 + 4 + 2
    assert said(figures.slope_notes(found)) == [
        "Of each colour, the 4 that moved furthest are named.",
        "The grey lines are 150 rows, spread evenly over the ranks.",
    ]


@pytest.mark.parametrize(
    ("wanted", "places"),
    [([10, 50, 90], [10, 50, 90]), ([50, 50, 50], [30, 50, 70]), ([100, 100, 100], [60, 80, 100]), ([0, 1], [0, 20])],
)
def test_labels_give_way_only_as_far_as_they_must(wanted, places):
    assert figures.spread_apart(np.array(wanted, dtype=float), 20, 100).tolist() == places


def test_the_map_colours_each_place_by_its_move_and_marks_who_entered():
    found = Comparison(ladder(in_districts(LADDER)), ladder(in_districts(SWAPPED)))
    chart = figures.rank_map(found, found.mapped, MapView(), ENGLISH)
    hover = dict(zip(chart.data[0].hovertext, chart.data[0].z, strict=True))
    assert hover["<b>Jashore</b><br>Places risen: 2"] == 0 and hover["<b>Gazipur</b><br>Places risen: −2"] == 4
    keys = [trace.name for trace in chart.data if trace.type == "scattergeo"]
    assert keys == ["Rose by 2 or more", "Same rank", "Fell by 2 or more", "No data", "Entered the list"]


def test_the_file_has_both_names_as_text_and_both_charts():
    first = ladder(in_districts(LADDER))
    found = Comparison(first, edits.with_items(ladder(in_districts(SWAPPED)), "rows.left_out", first.prepared.ids[:1]))
    ranks = next(each for each in comparison_document(found, ("a", "b"), ENGLISH).sections if each.title == "Ranks")
    assert sum(isinstance(block, Chart) for block in ranks.blocks) == 2
    page = comparison_files(found, ("<b>Draft</b>", "Final"), ENGLISH)["comparison.html"]().decode()
    assert "<li>Before: &lt;b&gt;Draft&lt;/b&gt;</li><li>After: Final</li>" in page


def test_a_users_word_in_either_table_is_not_translated():
    own, other = pairs(PAIRS.rename(columns={"Income": "Murder"})), pairs()
    assert translator_for_both(Comparison(own, other), "bn").name("Murder") == "Murder"
    assert translator_for_both(Comparison(other, other), "bn").name("Murder") != "Murder"


def test_the_largest_move_between_clusters_comes_first_and_its_long_list_is_counted():
    def at(corners):
        centres = np.array([[0, 0], [100, 0], [0, 100]])[corners] + np.arange(len(corners))[:, None] * [0.01, 0.013]
        towns = pd.DataFrame(centres, columns=["x", "y"]).assign(Town=[f"Town {number}" for number in range(90)])
        return exactly(towns, prepare__standardize=False, components__count=2, clusters__count=3)

    before = np.repeat([0, 1, 2], 30)
    after = before.copy()
    after[[0, 30, 31]], after[60:71] = [1, 2, 2], 0
    moves = tables.cluster_moves(Comparison(at(before), at(after)), ENGLISH.briefly)
    assert moves["Number"].tolist() == [11, 2, 1]
    assert moves["Names"].tolist() == ["Town 60, Town 61, Town 62, Town 63 and 7 more", "Town 30 and Town 31", "Town 0"]
