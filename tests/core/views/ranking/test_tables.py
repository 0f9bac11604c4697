"""The tables of the ranking."""

import numpy as np
import pandas as pd
import pytest

from pca_core.base.i18n import ENGLISH
from pca_core.views.ranking import tables
from pca_core.views.ranking.figures import rank_chart
from tests.core.small_tables import (
    DIRECTIONS,
    DISTRICTS,
    DIVISIONS,
    FORD_AND_ELM_SWAPPED,
    LADDER,
    NAMES,
    RANKS,
    THEMES,
    assert_table,
    higher_is_better,
    ladder,
    pairs,
    with_chances,
    with_gaps,
)


def test_the_ranking_runs_from_the_lowest_up_with_each_rows_best_and_worst_rank():
    # Any weights give a rank between those by Income alone and by Poverty alone. Thirds of 8 rows hold 3, 2 and 3.
    assert_table(
        tables.ranking(ladder(), ENGLISH).reset_index(drop=True),
        {
            "Town": ["Holt", "Ford", "Glen", "Elm", "Cove", "Dale", "Berg", "Alta"],
            "Rank": [8, 7, 6, 5, 4, 3, 2, 1],
            "Best rank": [7, 6, 6, 5, 3, 2, 2, 1],
            "Worst rank": [8, 8, 7, 5, 4, 4, 3, 1],
            "Index": np.array([-6, -5, -4, -1, 2, 3, 4, 7]) / np.sqrt(156 / 7),
            "Chance of lowest 3 (%)": [100, 100, 100, 0, 0, 0, 0, 0],
            "Tier": ["Tier 3: highest priority"] * 3
            + ["Tier 2: middle priority"] * 2
            + ["Tier 1: lowest priority"] * 3,
        },
    )


def test_chances_are_whole_percentages_and_tiers_take_the_users_names():
    analysis = ladder(decision__tier_names={"tiers-3": "First in line"})
    analysis = with_chances(analysis, [RANKS], [RANKS, RANKS, FORD_AND_ELM_SWAPPED])
    found = tables.ranking(analysis, ENGLISH)
    assert found["Chance of lowest 3 (%)"].tolist() == [100, 83, 100, 17, 0, 0, 0, 0]  # 5/6 and 1/6
    assert found["Tier"][:4].tolist() == ["First in line"] * 3 + ["Tier 2: middle priority"]
    assert tables.priority_list(analysis, ENGLISH)["Chance (%)"].tolist() == [100, 83, 100]


def test_the_chart_and_the_tables_keep_0_and_100_for_never_and_always():
    analysis = with_chances(ladder(), [RANKS] * 199 + [FORD_AND_ELM_SWAPPED], [RANKS])  # 99.75% and 0.25%
    assert tables.ranking(analysis, ENGLISH)["Chance of lowest 3 (%)"].tolist() == [100, 99, 100, 1, 0, 0, 0, 0]
    assert tables.priority_list(analysis, ENGLISH)["Chance (%)"].tolist() == [100, 99, 100]
    assert list(rank_chart(analysis, ENGLISH, 5)["layout"]["yaxis2"]["ticktext"]) == ["100%", "99%", "100%", "1%", "0%"]


def test_the_priority_list():
    assert_table(
        tables.priority_list(ladder(), ENGLISH),
        {
            "Name": ["Holt", "Ford", "Glen"],
            "Rank": [8, 7, 6],
            "Could be": ["7 to 8", "6 to 8", "6 to 7"],
            "Chance (%)": [100, 100, 100],
            "Furthest behind on": ["Income; Poverty", "Poverty; Income", "Income; Poverty"],
        },
    )


@pytest.mark.parametrize(("length", "is_whole"), [(70, True), (71, False)])
def test_the_priority_list_shortens_a_name_of_over_70_letters(length, is_whole):
    name = ("Income of the household " * 3)[: length - 1] + "s"
    analysis = ladder(LADDER.rename(columns={"Income": name}), directions={name: "higher", "Poverty": "lower"})
    found = tables.priority_list(with_chances(analysis, [RANKS], [RANKS]), ENGLISH)
    assert (found["Furthest behind on"][0] == f"{name}; Poverty") is is_whole


def test_the_priority_list_explains_the_last_hundred():
    steps = np.arange(120.0)
    analysis = higher_is_better(pd.DataFrame({"a": steps, "b": steps**2}), decision__priority=110)
    found = tables.priority_list(with_chances(analysis, [120 - steps], [120 - steps]), ENGLISH)
    assert found["Rank"].tolist() == list(range(120, 20, -1))


def test_the_weights_of_all_three_methods_from_the_chosen_ones_heaviest_down():
    # The Handbook's are the squared loadings, 0.9 and 0.8, over their sum.
    themes = THEMES | {"Income": "health", "Doctors": "health", "Roads": "health"}
    analysis = pairs(directions=DIRECTIONS, index__method="equal", index__themes=themes)
    found = tables.weights(analysis, ENGLISH)
    assert found["Indicator"][0] == "Poverty"
    assert_table(
        found.sort_values("Indicator", ignore_index=True),
        {
            "Indicator": ["Doctors", "Income", "Poverty", "Roads"],
            "Direction": ["Higher is better", "Higher is better", "Lower is better", "Higher is better"],
            "Principal component": [0, 0.5, 0.5, 0],
            "OECD/JRC Handbook": np.array([0.8, 0.9, 0.9, 0.8]) / 3.4,
            "Equal weights": [1 / 6, 1 / 6, 1 / 2, 1 / 6],
        },
    )


def test_the_ranks_by_each_method():
    # A pair's standardised sum is 1.90 F or 1.79 G. So the three indices follow F, 1.19 F + G and 0.53 F + G.
    assert_table(
        tables.ranks_by_method(pairs(directions=DIRECTIONS, index__themes=THEMES), ENGLISH),
        {
            "Town": NAMES,
            "Principal component": [1, 2, 3, 4, 5, 6, 7, 8],
            "OECD/JRC Handbook": [1, 2, 5, 6, 3, 4, 7, 8],
            "Equal weights": [1, 4, 7, 6, 3, 2, 5, 8],
        },
    )


def test_the_peers_are_the_nearest_in_income_of_those_with_less_poverty():
    assert_table(
        tables.to_learn_from(ladder(), ENGLISH, 8, "Poverty"),
        {"Name": ["Holt", "Glen", "Elm", "Dale"], "Poverty": [70, 60, 50, 20], "Rank": [8, 6, 5, 3]},
    )


def test_a_row_whose_value_was_filled_is_marked_among_its_peers():
    # Cove gets the median of the others' Poverty, 50, and still ranks fourth.
    assert_table(
        tables.to_learn_from(ladder(with_gaps(LADDER, Poverty=[2])), ENGLISH, 3, "Poverty").drop(columns="Rank"),
        {"Name": ["Cove", "Berg", "Dale", "Alta"], "Poverty": [50, 30, 20, 10], "Filled": [True, False, False, False]},
    )


def test_where_each_cluster_is_behind():
    # The lower half has the means 25 and 65, against 45 and 45; the upper half is behind on nothing.
    found = tables.cluster_shortfalls(ladder(clusters__count=2), ENGLISH)
    assert_table(
        found.sort_values("Indicator", ignore_index=True),
        {
            "Cluster": ["1. High Poverty, low Income"] * 2,
            "Indicator": ["Income", "Poverty"],
            "Here": [25, 65],
            "All": [45, 45],
        },
    )


def test_shortfalls_are_weighted_by_population():
    # Ford counts three times. That adds 60 to each sum of Income, and 160 to each of Poverty.
    table = LADDER.assign(People=[100.1] * 5 + [300.3, 100.1, 100.1])
    assert_table(
        tables.cluster_shortfalls(
            ladder(table, columns__roles={"People": "size"}, columns__counts="raw", clusters__count=2), ENGLISH
        ),
        {
            "Cluster": ["1. High Poverty, low Income"] * 2,
            "Population": [601, 601],
            "Indicator": ["Poverty", "Income"],
            "Here": [70, 160 / 6],
            "All": [52, 42],
        },
    )


@pytest.mark.parametrize(
    ("places", "role", "heading"),
    [(DIVISIONS, "size", "National figure"), (DIVISIONS, "left_out", "All"), (DISTRICTS, "size", "All")],
)
def test_only_the_mean_over_the_whole_countrys_people_is_called_national(places, role, heading):
    table = LADDER.assign(Town=places, People=[100.5] * 7 + [200])
    analysis = ladder(table, columns__roles={"People": role}, columns__counts="raw", clusters__count=2)
    assert list(tables.cluster_shortfalls(analysis, ENGLISH).columns)[-3:] == ["Indicator", "Here", heading]
