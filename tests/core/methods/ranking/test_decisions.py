"""What the list misses, whom to learn from, and where clusters are behind."""

import numpy as np
import pandas as pd
import pytest

from pca_core.methods.ranking import decisions
from tests.core.small_tables import LADDER, assert_table, higher_is_better, ladder, town_table, with_gaps


def peers(table, row, indicator, **options):
    analysis = higher_is_better(table)
    return analysis.prepared.labels[decisions.to_learn_from(analysis.ranked, row, indicator, **options)].tolist()


@pytest.mark.parametrize(
    ("listed", "missed"), [([], {8: ["Income"], 6: ["Poverty"]}), ([8], {6: ["Poverty"]}), ([6, 8], {})]
)
def test_the_worst_rows_that_a_list_misses(listed, missed):
    assert decisions.worst_but_not_listed(ladder().ranked, pd.Index(listed, dtype=int)) == missed


def test_a_worst_value_that_four_rows_share_singles_out_none():
    table = town_table(a=[1, 1, 1, 2, 3], b=[5, 1, 1, 1, 1], c=[2, 0, 1, 3, 4])
    found = decisions.worst_but_not_listed(higher_is_better(table).ranked, pd.Index([3]))
    assert found == {1: ["a"], 2: ["a", "c"]}


def test_peers_are_nearest_in_everything_else_however_far_ahead_they_are():
    table = town_table(goal=[0, 100, 20, 30, 40, -50], other=[0, 1, -4, 3, 2, 0])
    assert peers(table, 1, "goal") == ["Berg", "Elm", "Dale"]
    assert peers(table, 1, "goal", count=9) == ["Berg", "Elm", "Dale", "Cove"]
    assert peers(table, 2, "goal") == []


def test_nearness_is_the_straight_distance_in_standard_deviations():
    # a and b hold the same numbers, but for their unit. From Alta: Berg and Cove are 5 away, Dale √18 and Elm √32.
    table = town_table(goal=[0, 9, 9, 9, 9], a=np.array([0, 5, 0, 3, -4]) + 10, b=1000 * np.array([0, 0, 5, 3, -4]))
    found = peers(table, 1, "goal", count=4)
    assert (found[0], found[3]) == ("Dale", "Elm")


def test_a_peer_is_at_least_a_quarter_of_a_standard_deviation_better():
    # The squares sum to 96 + 0.96² + 1.04² = 98.0 and the values to 2, so the deviation is √((98.0 - 4/7) / 6) = 4.03.
    table = town_table(goal=[0, 0.96, 1.04, 48**0.5, -(48**0.5), 0, 0], other=[0, 1, 2, 3, 4, 5, 6.5])
    assert peers(table, 1, "goal") == ["Cove", "Dale"]


def test_exactly_a_quarter_is_enough_for_a_peer():
    # The mean is 0 and the variance (16 + 9 + 49 + 1 + 1 + 4) / 5 = 16.
    table = town_table(goal=[-4, -3, 7, 1, 1, -2], other=[0, 1, 2, 3, 4, 5.5])
    assert peers(table, 1, "goal", count=1) == ["Berg"]


def test_a_filled_value_makes_no_peer():
    assert peers(with_gaps(town_table(other=[1, 2, 3, 4, 6], goal=[0, 5, 6, 7, 8]), goal=[1]), 1, "goal") == [
        "Cove",
        "Dale",
        "Elm",
    ]


def test_peers_are_alike_in_indicators_outside_the_index_too():
    table = town_table(rain=[0, 9, 0, 0], goal=[0, 5, 5, 5], other=[0, 1, 2, -20])
    analysis = higher_is_better(table, index__excluded=("rain",))
    assert list(decisions.to_learn_from(analysis.ranked, 1, "goal", count=1)) == [3]


def test_a_rows_population_is_its_size_or_else_its_weight():
    table = LADDER.assign(People=np.arange(8.0) + 0.5, w=[2, 1] * 4)
    choices = {"columns__only": ("Income", "Poverty"), "rows__left_out": (1,)}
    sized = ladder(table, columns__roles={"People": "size"}, columns__weight="w", **choices)
    assert decisions.populations(sized.ranked).tolist() == table["People"][1:].tolist()
    weighted = ladder(table.drop(columns="People"), columns__weight="w", **choices)
    assert decisions.populations(weighted.ranked).tolist() == [1, 2, 1, 2, 1, 2, 1]
    assert decisions.populations(ladder().ranked) is None


def shortfalls(table, clusters, **choices):
    analysis = higher_is_better(table, **choices)
    return decisions.cluster_shortfalls(analysis.ranked, pd.Series(clusters, analysis.prepared.ids))


def halves(behind, unit=1):
    """Four rows with the mean 10 and the deviation 1, whose first two are so far behind."""
    apart = np.sqrt(1 - behind**2)
    return unit * (10 + behind * np.array([-1, -1, 1, 1]) + apart * np.array([1, -1, 1, -1]))


def test_each_cluster_gets_its_three_largest_shortfalls_in_standard_deviations():
    table = town_table(a=halves(0.2, 1000), b=halves(0.8), c=halves(-0.5), d=halves(0.4, 10), e=halves(0.6, 0.1))
    assert_table(
        shortfalls(table, [1, 1, 2, 2]),
        {
            "cluster": [1, 1, 1, 2],
            "population": [np.nan] * 4,
            "indicator": ["b", "e", "d", "c"],
            "here": [9.2, 0.94, 96, 9.5],
            "overall": [10, 1, 100, 10],
        },
    )


def test_a_shortfall_counts_from_a_twentieth_of_a_standard_deviation():
    found = shortfalls(town_table(a=halves(0.049), b=halves(0.051), c=halves(0)), [1, 1, 2, 2])
    assert found[["cluster", "indicator"]].to_numpy().tolist() == [[1, "b"]]


def test_shortfalls_are_in_the_tables_units_and_only_of_the_indexs_indicators():
    table = town_table(rain=halves(0.9), a=[1, 100, 1000, 1000], b=halves(0.5))
    found = shortfalls(table, [1, 1, 2, 2], index__excluded=("rain",), prepare__logs=("a",))
    assert found[["indicator", "here", "overall"]].to_numpy().tolist() == [
        ["a", 50.5, 525.25],
        ["b", pytest.approx(9.5), pytest.approx(10)],
    ]


def test_a_row_of_unknown_size_counts_for_nobody():
    table = town_table(a=[1, 50, 5, 9], b=[8, 1, 7, 9], People=[2, np.nan, 1, 1])
    found = shortfalls(table, [1, 1, 2, 2], columns__only=("a", "b"), columns__roles={"People": "size"})
    assert_table(found, {"cluster": [1], "population": [2], "indicator": ["a"], "here": [1], "overall": [16 / 4]})


def test_a_cluster_with_no_known_size_gets_its_plain_mean():
    table = town_table(a=[1, 3, 5, 9], b=[8, 9, 7, 9], People=[np.nan, np.nan, 1, 3])
    found = shortfalls(table, [1, 1, 2, 2], columns__only=("a", "b"), columns__roles={"People": "size"})
    assert_table(found, {"cluster": [1], "population": [0], "indicator": ["a"], "here": [2], "overall": [32 / 4]})


@pytest.mark.parametrize(
    ("total", "shares", "amounts"),
    [
        (100, [1, 1, 2], [25, 25, 50]),
        (10, [14, 47, 39], [1, 5, 4]),  # 1.4, 4.7 and 3.9: the two left over go to the largest remainders
        (10, [36, 33, 31], [4, 3, 3]),
        (10, [1, 1, 1], [4, 3, 3]),
        (1, [0, 2, 3], [0, 0, 1]),
        (0, [1, 2], [0, 0]),
        (3 * 10**15, [1, 2], [10**15, 2 * 10**15]),
    ],
)
def test_whole_amounts_go_by_largest_remainder(total, shares, amounts):
    assert decisions.whole_amounts(total, np.array(shares, dtype=float)) == amounts
