"""The index: its weights, scores, ranks and notes; and the tiers and themes."""

from dataclasses import FrozenInstanceError, replace

import numpy as np
import pandas as pd
import pytest

from pca_core.base.i18n import ENGLISH
from pca_core.methods.ranking.index import Weighting, ranks_of
from pca_core.methods.ranking.themes import THEME_NAMES, suggested_theme
from pca_core.methods.ranking.tiers import Tiers
from tests.core.small_tables import (
    ANSWERS,
    DIRECTIONS,
    LADDER,
    RANKS,
    THEMES,
    F,
    G,
    H,
    K,
    as_received,
    equally_correlated,
    higher_is_better,
    ladder,
    pairs,
    said,
    texts,
    town_table,
    with_covariances,
    with_gaps,
)
from tests.support import correlated

# The pairs with Poverty turned round. Their axes are (1, 1, 0, 0), (0, 0, 1, 1), (0, 0, 1, -1) and (1, -1, 0, 0).
TURNED = np.column_stack([3 * F + H, 3 * F - H, 2 * G + K, 2 * G - K]).astype(float)
BY_COMPONENT = Weighting("component", 1, 2, pd.Index(list("abcd")), None)


def weights_of(**choices):
    return pairs(**{"directions": DIRECTIONS} | choices).ranked.weights.tolist()


@pytest.mark.parametrize(
    ("choices", "weights"),
    [
        ({}, [0.5, 0.5, 0, 0]),
        ({"index__component": 2}, [0, 0, 0.5, 0.5]),
        ({"index__component": 3}, [0, 0, 0.5, -0.5]),
        ({"index__component": 9}, [0.5, -0.5, 0, 0]),  # the last there is
        ({"index__excluded": ("Income",)}, [0, 0.5, 0.5]),  # fitted on its own indicators
        ({"index__method": "equal"}, [0.25] * 4),
        ({"index__method": "equal", "index__themes": THEMES}, [1 / 6, 1 / 6, 1 / 3, 1 / 3]),
        ({"index__method": "equal", "index__themes": {"Roads": "economy"}}, [1 / 6, 1 / 6, 1 / 2, 1 / 6]),
        ({"index__method": "handbook"}, np.array([0.9, 0.9, 0.8, 0.8]) / 3.4),  # the squared loadings
        ({"index__method": "handbook", "components__count": 1}, [0.5, 0.5, 0, 0]),
    ],
)
def test_the_weights(choices, weights):
    assert weights_of(**choices) == pytest.approx(weights, abs=1e-7)


def test_the_handbooks_weights_are_each_indicators_largest_squared_loading():
    # Three alike (0.8) and two alike (0.8), with no tie between them, load √(2.6 / 3) and √(1.8 / 2) on their own.
    matrix = np.eye(5) * 0.2
    matrix[:3, :3] += 0.8
    matrix[3:, 3:] += 0.8
    analysis = higher_is_better(with_covariances(matrix), components__count=2, index__method="handbook")
    assert analysis.ranked.weights.tolist() == pytest.approx(np.array([2.6 / 3] * 3 + [0.9] * 2) / 4.4)


@pytest.mark.parametrize("method", ["component", "handbook"])
def test_no_more_components_are_used_than_the_indexs_indicators_give(method):
    found = weights_of(index__method=method, components__count=4, index__excluded=("Doctors", "Roads"))
    assert found == pytest.approx([0.5, 0.5])


def test_three_rows_give_two_components_to_weigh_by():
    # a and b are alike, and so are c and d, and the two pairs correlate at 0.5. So PC2 sets one against the other.
    table = town_table(a=[1, 0, -1], b=[2, 0, -2], c=[1, -1, 0], d=[3, -3, 0])
    index = higher_is_better(table, index__component=4).ranked
    assert index.weighting.component == 2
    assert index.weights.tolist() == pytest.approx([0.25, 0.25, -0.25, -0.25])
    found = replace(index.weighting, component=4).fit(index.values, None)[1]
    assert found.tolist() == pytest.approx([0.25, 0.25, -0.25, -0.25])


def test_the_handbook_rotates_both_components_of_three_rows():
    # a, b and e are alike, and so are c and d, and the two sets are uncorrelated: each loads 1 on its own component.
    table = town_table(a=[1, 0, -1], b=[2, 0, -2], c=[1, -2, 1], d=[5, -10, 5], e=[3, 0, -3])
    index = higher_is_better(table, index__method="handbook", components__count=2).ranked
    assert index.weights.tolist() == pytest.approx([0.2] * 5)


@pytest.mark.parametrize(("rows", "components"), [(3, 2), (4, 3), (5, 4), (7, 5)])
def test_the_handbook_rotates_no_more_components_than_the_rows_and_columns_give(rows, components):
    index = higher_is_better(correlated(rows, 5), index__method="handbook").ranked
    assert replace(index.weighting, factors=9).rotated(index.values, index.scaling, None).shape == (5, components)


@pytest.mark.parametrize("method", ["component", "handbook", "equal"])
def test_a_refit_remembers_the_weights_and_for_the_handbook_the_loadings(method):
    index = pairs(directions=DIRECTIONS, index__method=method).ranked
    assert index.refitting.like.tolist() == index.weights.tolist()
    assert index.refitting.fit(index.values, None)[1] == pytest.approx(index.weights.to_numpy(), abs=1e-7)
    assert (index.refitting.near is None) == (method != "handbook")
    if method == "handbook":
        assert np.sort(index.refitting.near**2).ravel() == pytest.approx([0, 0.9, 0, 0.9, 0, 0.8, 0, 0.8])


@pytest.mark.parametrize(("chosen", "used"), [(1, 1), (4, 4), (5, 4)])
def test_the_component_used_is_at_most_the_last(chosen, used):
    assert pairs(directions=DIRECTIONS, index__component=chosen).ranked.weighting.component == used


@pytest.mark.parametrize(
    ("component", "like", "weights"),
    [
        (1, [0.6, 0.3, 0.1, 0], [0.5, 0.5, 0, 0]),
        (1, [-0.6, -0.3, 0.1, 0], [-0.5, -0.5, 0, 0]),
        (1, [0.1, 0, 0.6, 0.3], [0, 0, 0.5, 0.5]),  # it has slipped one place
        (1, [0.1, 0, -0.6, -0.3], [0, 0, -0.5, -0.5]),
        (1, [0.1, 0, 0.5, -0.5], [0.5, 0.5, 0, 0]),  # two places are too far
        (2, [0.1, 0, 0.5, -0.5], [0, 0, 0.5, -0.5]),
        (2, [0.5, -0.5, 0.1, 0.1], [0, 0, 0.5, 0.5]),
        (3, [0.5, -0.5, 0.1, 0.1], [0.5, -0.5, 0, 0]),
        (4, [-0.5, 0.5, 0.1, 0.1], [-0.5, 0.5, 0, 0]),
    ],
)
def test_a_refit_finds_the_component_again_by_its_likeness(component, like, weights):
    weighting = replace(BY_COMPONENT, component=component, like=np.array(like))
    assert weighting.fit(TURNED, None)[1].tolist() == pytest.approx(weights, abs=1e-9)


def test_leaving_an_indicator_out_drops_its_theme_and_its_weight():
    weighting = replace(BY_COMPONENT, method="equal", themes=np.array(list("xxyy")), like=np.arange(4.0))
    fewer = weighting.only(np.array([True, False, True, True]))
    assert (list(fewer.indicators), fewer.like.tolist()) == (["a", "c", "d"], [0, 2, 3])
    assert fewer.fit(TURNED[:, [0, 2, 3]], None)[1].tolist() == [0.5, 0.25, 0.25]


def test_a_lone_indicator_has_all_the_weight_whatever_it_had_before():
    weighting = replace(BY_COMPONENT, indicators=pd.Index(["a"]), like=np.array([-0.5]))
    assert weighting.fit(TURNED[:, :1], None)[1].tolist() == [1]


@pytest.mark.parametrize(
    ("scores", "ranks"),
    [
        ([0.5, 2, -1], [2, 1, 3]),
        ([3, 5, 3, 1, 5], [3, 1, 3, 5, 1]),
        ([1, 1 + 3e-11, 0], [1, 1, 3]),  # rounding noise
        ([1, 1 + 3e-10, 0], [2, 1, 3]),
        ([7], [1]),
    ],
)
def test_rank_one_is_the_highest_and_ties_share_the_better_rank(scores, ranks):
    assert ranks_of(np.array(scores, dtype=float)).tolist() == ranks


def test_the_ladders_scores_and_ranks():
    index = ladder().ranked
    assert index.scores.tolist() == pytest.approx(np.array([7, 4, 2, 3, -1, -5, -4, -6]) / np.sqrt(156 / 7))
    assert index.ranks.to_dict() == dict(enumerate(RANKS, 1))


def test_the_index_is_standardised_even_where_the_components_are_not():
    analysis = ladder(LADDER.assign(Income=1000 * LADDER["Income"]), prepare__standardize=False)
    assert analysis.ranked.scores.tolist() == pytest.approx(ladder().ranked.scores.tolist())


def test_a_row_outside_the_fit_is_ranked_but_shapes_nothing():
    table = pd.concat([LADDER, pd.DataFrame([["Isle", 900, 100]], columns=LADDER.columns)], ignore_index=True)
    index = ladder(table, rows__supplementary=(9,)).ranked
    assert index.scores.tolist() == pytest.approx(np.array([7, 4, 2, 3, -1, -5, -4, -6, 80]) / np.sqrt(156 / 7))
    assert index.ranks.tolist() == [*np.add(RANKS, 1), 1]


def test_weighted_scores_have_the_weighted_mean_0_and_deviation_1():
    # The weighted mean is 1. With weights scaled to 1.5, 0.75 and 0.75, the variance is (1.5 + 0 + 3) / 2.
    table = town_table(a=[0, 1, 3], b=[0, 2, 6], w=[2, 1, 1])
    analysis = higher_is_better(table, columns__only=("a", "b"), columns__weight="w")
    assert analysis.ranked.scores.tolist() == pytest.approx([-1 / 1.5, 0, 2 / 1.5])


def test_indicators_that_cancel_give_every_row_the_score_0():
    index = higher_is_better(town_table(a=[1, 2, 3], b=[3, 2, 1]), index__method="equal").ranked
    assert (index.scores.tolist(), index.ranks.tolist()) == ([0, 0, 0], [1, 1, 1])


def test_a_rows_standing_is_in_standard_deviations_with_higher_as_better():
    assert ladder().ranked.standing(6).to_dict() == pytest.approx({"Income": -15 / 600**0.5, "Poverty": -35 / 600**0.5})


def test_the_worst_rows_follow_each_direction_and_pass_over_columns_outside_the_index():
    table = LADDER.assign(Rain=G)[["Town", "Rain", "Income", "Poverty"]]
    assert {name: list(ids) for name, ids in ladder(table).ranked.worst_rows.items()} == {"Income": [8], "Poverty": [6]}


def test_the_worst_row_is_the_worst_by_however_little():
    found = ladder(town_table(Income=[0.3, 0.2, 0.4], Poverty=[0.2, 0.3, 0.4])).ranked.worst_rows
    assert {name: list(ids) for name, ids in found.items()} == {"Income": [2], "Poverty": [3]}


def test_a_filled_value_is_nobodys_record_and_ten_are_named_at_most():
    table = with_gaps(pd.DataFrame({"a": [0.0] * 12 + [1, 2], "b": np.arange(14.0)}), a=[1])
    assert list(higher_is_better(table).ranked.worst_rows["a"]) == [1, *range(3, 12)]


@pytest.mark.parametrize(
    ("count", "towns"),
    [
        (1, ["Elm"]),
        (2, ["Elm", "Alta", "Zed"]),
        (3, ["Elm", "Alta", "Zed"]),
        (4, ["Elm", "Alta", "Zed", "Berg"]),
        (9, ["Elm", "Alta", "Zed", "Berg", "Cove"]),
    ],
)
def test_the_lowest_rows_keep_ties_together_in_the_order_of_their_names(count, towns):
    table = pd.DataFrame({"Town": ["Zed", "Berg", "Alta", "Cove", "Elm"], "a": [2, 5, 2, 7, 1], "b": [3, 4, 3, 9, 0]})
    analysis = higher_is_better(table)
    assert analysis.prepared.labels[analysis.ranked.lowest(count)].tolist() == towns


@pytest.mark.parametrize(("against", "of", "is_contrast"), [(0, 3, False), (3, 10, False), (3, 8, True)])
def test_an_index_is_a_contrast_once_over_a_third_of_its_weight_pulls_the_wrong_way(against, of, is_contrast):
    table = equally_correlated(of, 0.5) * np.where(np.arange(of) < against, -1, 1)  # all weights are of one size
    index = higher_is_better(table).ranked
    assert (index.against, index.is_contrast) == (list("abc"[:against]), is_contrast)


def notes(analysis):
    return [(each.level, said(each.message)) for each in analysis.ranked.notices]


def test_the_notes_give_each_indicators_direction():
    assert notes(pairs(directions=DIRECTIONS)) == [
        ("info", "In the index, higher is better for Income, Doctors and Roads."),
        ("info", "In the index, lower is better for Poverty."),
    ]


def test_the_notes_name_what_is_left_out_and_what_pulls_the_wrong_way():
    directions = {"Income": "higher", "Poverty": "higher", "Doctors": "higher"}
    assert notes(pairs(directions=directions, index__excluded=("Doctors",))) == [
        ("info", "In the index, higher is better for Income and Poverty."),
        ("info", "Not in the index, by choice or for want of a direction: Doctors and Roads."),
        (
            "warning",
            "Doing better on Poverty lowers this index. Equal or Handbook weights never pull against a direction.",
        ),
    ]


def test_the_notes_where_lower_is_always_better():
    analysis = ladder(directions={"Income": "lower", "Poverty": "lower"}, index__method="equal")
    assert notes(analysis) == [("info", "In the index, lower is better for Income and Poverty.")]


@pytest.mark.parametrize(
    ("directions", "excluded", "indicators"),
    [
        ({}, (), None),
        ({"Income": "higher", "Roads": "neither"}, (), None),
        ({"Income": "higher", "Town": "lower"}, (), None),
        ({"Income": "higher", "Roads": "lower"}, ("Roads",), None),
        ({"Roads": "lower", "Income": "higher"}, (), ["Income", "Roads"]),
        ({"Poverty": "lower", "Roads": "lower", "Income": "neither"}, (), ["Poverty", "Roads"]),
        (DIRECTIONS, ("Poverty",), ["Income", "Doctors", "Roads"]),
    ],
)
def test_an_index_needs_two_indicators_with_a_direction(directions, excluded, indicators):
    index = pairs(directions=directions, index__excluded=excluded).index
    assert (index and list(index.weights.index)) == indicators


def test_texts_have_no_index():
    assert (
        texts(ANSWERS.assign(a=range(6), b=[3, 1, 4, 1, 5, 9]), directions={"a": "higher", "b": "higher"}).index is None
    )


def test_results_that_visitors_share_cannot_be_changed():
    analysis = ladder()
    for result, name in [
        (analysis.ranked, "signs"),
        (analysis.ranked.weighting, "method"),
        (analysis.rank_intervals, "low"),
        (analysis.tiers, "numbers"),
    ]:
        with pytest.raises(FrozenInstanceError):
            setattr(result, name, None)


@pytest.mark.parametrize(
    ("scores", "weights", "grouping", "numbers"),
    [
        ([6, 1, 5, 2, 4, 3], None, "tiers", [1, 3, 1, 3, 2, 2]),
        (range(10), None, "quintiles", [1, 1, 2, 2, 3, 3, 4, 4, 5, 5]),
        # A row goes where the middle of its weight falls: here at 1/8, 3/8, 5/8 and 7/8.
        ([1, 2, 3, 4], None, "tiers", [3, 2, 2, 1]),
        ([1, 2, 3, 4], None, "quintiles", [1, 2, 4, 5]),
        ([1, 2, 3, 4], [7, 1, 1, 1], "tiers", [2, 1, 1, 1]),  # 35%, 75%, 85% and 95%
        ([1, 2, 3], [0.1, 0.2, 0.3], "tiers", [3, 2, 1]),  # the second's is exactly a third, which is the next part
        ([1, 2, 3], [1, 1, 0], "quintiles", [2, 4, 5]),  # and the very top belongs to the last
        ([1, 2, 3], [1, 1, 0], "tiers", [3, 1, 1]),
        ([1, 1 + 3e-11, 2], None, "tiers", [2, 2, 1]),  # a tie but for rounding noise
        ([1, 1 + 3e-10, 2], None, "tiers", [3, 2, 1]),
    ],
)
def test_tiers_count_from_the_top_and_quintiles_from_the_bottom(scores, weights, grouping, numbers):
    scores = pd.Series(scores, range(10, 10 + len(scores)), dtype=float)
    found = Tiers.of(scores, None if weights is None else np.array(weights, dtype=float), as_received(grouping))
    assert found.numbers.to_dict() == dict(enumerate(numbers, 10))


@pytest.mark.parametrize(("rows", "grouping"), [(999, "tiers"), (1000, "quintiles"), (1001, "quintiles")])
def test_a_thousand_rows_are_taken_for_a_survey(rows, grouping):
    assert Tiers.of(pd.Series(np.arange(float(rows))), None, as_received("auto")).grouping == grouping


def test_the_names_of_tiers_and_quintiles():
    given = {"tiers-2": "Watch", "quintiles-1": "Poorest", "quintiles-2": ""}
    assert ladder().tiers.names(given, ENGLISH) == {
        1: "Tier 1: lowest priority",
        2: "Watch",
        3: "Tier 3: highest priority",
    }
    quintiles = ladder(decision__grouping="quintiles").tiers
    assert list(quintiles.names(given, ENGLISH).values())[:2] == ["Poorest", "Quintile 2"]
    assert list(quintiles.names({}, ENGLISH).values()) == [
        "Quintile 1: highest priority",
        "Quintile 2",
        "Quintile 3",
        "Quintile 4",
        "Quintile 5: lowest priority",
    ]
    assert quintiles.numbers.tolist() == [5, 5, 3, 4, 3, 1, 2, 1]  # the middles of eighths, in fifths


@pytest.mark.parametrize(
    ("name", "theme"),
    [
        ("Illiteracy (%)", "Education"),
        ("school_attendance", "Education"),
        ("সাক্ষরতার হার", "Education"),
        ("Life expectancy", "Health"),
        ("শিশু মৃত্যু", "Health"),
        ("Unemployment rate", "Economy"),
        ("দারিদ্র্যের হার", "Economy"),
        ("Tap water", "Infrastructure"),
        ("বিদ্যুৎ সংযোগ", "Infrastructure"),
        ("Mobile banking", "Economy"),  # of two themes, the earlier
        ("Bread price", "Society"),  # "read" is only a part of that word
        ("Sex ratio", "Society"),
    ],
)
def test_a_theme_is_suggested_from_the_name(name, theme):
    assert said(THEME_NAMES[suggested_theme(name)]) == theme
