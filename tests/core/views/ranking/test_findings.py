"""What is said of the index and the ranks."""

import numpy as np
import pytest

from pca_core.base.i18n import ENGLISH
from pca_core.views.ranking import findings
from pca_core.views.summary import summary
from tests.core.small_tables import (
    DIRECTIONS,
    DISTRICTS,
    FORD_AND_ELM_SWAPPED,
    LADDER,
    RANKS,
    THEMES,
    F,
    G,
    H,
    K,
    copies_and_one_other,
    higher_is_better,
    ladder,
    pairs,
    said,
    town_table,
    with_chances,
    with_covariances,
)

VARIED = (
    "Each interval spans 95% of the resamples and every variant. Varied: the rows, in 200 resamples; all three ways "
    "of weighting; extreme values capped; ranks in place of values and each indicator left out in turn. Survey error "
    "in the data itself is not included."
)


def weighted_as(*axis, **choices):
    """The correlations of any two columns are the product of their entries; so weights rise with the entries."""
    matrix = np.outer(axis, axis)
    np.fill_diagonal(matrix, 1)
    return higher_is_better(with_covariances(matrix), **choices)


@pytest.mark.parametrize(("asked", "count"), [(1, 1), (4, 4), (7, 7), (8, 7), (10, 7)])
def test_the_list_never_holds_all_rows(asked, count):
    assert findings.priority_count(ladder(decision__priority=asked)) == count


@pytest.mark.parametrize(
    ("priority", "rows"), [(1, "Holt"), (2, "Holt and Ford"), (3, "Holt, Ford and Glen"), (5, "Holt, Ford and Glen")]
)
def test_the_headline_names_the_last_three_from_the_bottom(priority, rows):
    assert said(findings.headline(ladder(decision__priority=priority))) == f"Lowest on the index: {rows}."


def test_the_headline_uses_the_users_title():
    analysis = ladder(decision__title="Living {standard}")
    assert said(findings.headline(analysis)) == "Lowest on Living {standard}: Holt, Ford and Glen."


def test_the_headline_stops_at_three_of_those_that_tie():
    analysis = higher_is_better(town_table(a=[1, 1, 1, 1, 5, 6], b=[2, 2, 2, 2, 7, 9]))
    assert said(findings.headline(analysis)) == "Lowest on the index: Alta, Berg and Cove."


def test_the_whole_list_is_named_and_counted_with_its_ties():
    assert said(findings.listed(ladder(decision__priority=4))) == (
        "The lowest 4 on the index, from the bottom: Holt, Ford, Glen and Elm."
    )
    tied = higher_is_better(town_table(a=[1, 1, 4, 5], b=[2, 2, 5, 7]), decision__priority=1)
    assert said(findings.listed(tied)) == "The lowest 2 on the index, from the bottom: Alta and Berg."


def test_the_three_heaviest_indicators_are_named_heaviest_first():
    assert said(findings.meaning(weighted_as(0.7, 0.9, 0.1, 0.75, 0.8, 0.15))) == (
        "It combines 6 indicators; a higher value means doing better, above all on b, e and d. Rank 1 is the highest."
    )


def test_indicators_without_weight_are_not_named():
    assert said(findings.meaning(pairs(directions=DIRECTIONS))) == (  # PC1 is half Income and half Poverty
        "It combines 4 indicators; a higher value means doing better, above all on Income and Poverty. Rank 1 is the "
        "highest."
    )


@pytest.mark.parametrize("count", [3, 4, 6, 7])
def test_equal_weights_put_no_indicator_above_the_others(count):
    assert said(findings.meaning(weighted_as(*np.linspace(0.5, 0.8, count), index__method="equal"))) == (
        f"It combines {count} indicators with equal weight; a higher value means doing better. Rank 1 is the highest."
    )


def test_weights_of_one_size_of_which_one_pulls_the_wrong_way():
    assert said(findings.meaning(weighted_as(0.8, 0.8, 0.8, -0.8))) == (
        "It combines 4 indicators; a higher value means doing better on most. Rank 1 is the highest."
    )


def test_a_contrast_is_called_one():
    analysis = ladder(directions={"Income": "higher", "Poverty": "higher"})  # weights 1/2 and -1/2
    assert said(findings.meaning(analysis)) == (
        "This index is a contrast, not a scale from worse to better: higher means doing better on Income but worse "
        "on Poverty."
    )


def test_a_contrast_names_the_three_strongest_of_each_side():
    assert said(findings.meaning(weighted_as(0.75, -0.5, 0.9, -0.7, 0.8, -0.6, 0.85, -0.65))) == (
        "This index is a contrast, not a scale from worse to better: higher means doing better on c, g and e but "
        "worse on d, h and f."
    )


def test_the_weight_by_theme_runs_from_the_largest_down():
    table = town_table(Roads=F + H, Income=F + G, Wages=F + K, Doctors=F - H, Exports=F - G, Water=F - K, Rain=G)
    analysis = higher_is_better(table, index__method="equal", index__excluded=("Rain",))
    assert said(findings.theme_shares(analysis)) == (
        "Its weight by theme: Economy 50%, Infrastructure 33% and Health 17%."
    )


def test_a_weight_that_pulls_the_wrong_way_counts_by_its_size():
    analysis = ladder(directions={"Income": "higher", "Poverty": "higher"})
    assert said(findings.theme_shares(analysis)) == "Its weight by theme: Economy 100%."


def test_the_last_three_of_the_ladder_are_last_under_any_weights():
    assert said(findings.certainty(ladder())) == (
        "Of the lowest 3, 3 stay there in at least 90% of the variations tried."
    )


@pytest.mark.parametrize(("swaps", "sure"), [(1, 3), (2, 3), (3, 2)])
def test_a_row_is_sure_from_a_chance_of_nine_tenths(swaps, sure):
    # Ford's chance is the mean of 1 and (10 - swaps) / 10.
    analysis = with_chances(ladder(), [RANKS], [RANKS] * (10 - swaps) + [FORD_AND_ELM_SWAPPED] * swaps)
    assert said(findings.certainty(analysis)) == (
        f"Of the lowest 3, {sure} stay there in at least 90% of the variations tried."
    )


def test_one_sure_row_stays():
    analysis = with_chances(ladder(decision__priority=2), [RANKS], [FORD_AND_ELM_SWAPPED])
    assert said(findings.certainty(analysis)) == (
        "Of the lowest 2, 1 stays there in at least 90% of the variations tried."
    )


def test_rows_that_tie_at_the_cut_are_counted_among_the_lowest():
    analysis = higher_is_better(town_table(a=[1, 1, 4, 5, 6, 8], b=[2, 2, 5, 7, 8, 9]), decision__priority=1)
    assert said(findings.certainty(analysis)) == (
        "Of the lowest 2, 2 stay there in at least 90% of the variations tried."
    )


def test_the_worst_on_an_indicator_is_named_until_it_is_on_the_list():
    analysis = ladder(decision__priority=1)
    assert said(findings.overlooked(analysis)) == ["Ford is worst on Poverty, yet ranks 7 and is not on the list."]
    assert said(findings.overlooked_names(analysis)) == ["Worst on one of its indicators, yet not on the list: Ford."]
    longer = ladder(decision__priority=2)
    assert findings.overlooked(longer) == findings.overlooked_names(longer) == []


def test_overlooked_rows_are_told_by_rank_and_listed_by_name():
    # Each column holds 1 to 5, so the ranks follow the sums: 11, 12, 16, 8 and 13.
    table = town_table(a=[1, 5, 4, 2, 3], b=[1, 5, 4, 2, 3], c=[5, 1, 3, 2, 4], d=[4, 1, 5, 2, 3])
    analysis = higher_is_better(table, index__method="equal", decision__priority=1)
    assert said(findings.overlooked(analysis)) == [
        "Berg is worst on c and d, yet ranks 3 and is not on the list.",
        "Alta is worst on a and b, yet ranks 4 and is not on the list.",
    ]
    assert said(findings.overlooked_names(analysis)) == [
        "Worst on one of its indicators, yet not on the list: Alta and Berg."
    ]


def test_what_was_varied():
    assert said(findings.what_varied(ladder())) == VARIED


def test_how_far_the_weightings_agree():
    # The component ranks along F, as 1 to 8. Equal weights by theme follow 0.53 F + G, and give 1, 4, 7, 6, 3, 2, 5,
    # 8. The squared differences sum to 48, so Spearman's correlation is 1 - 6 × 48 / 504 = 0.4286.
    assert said(findings.agreement(pairs(directions=DIRECTIONS, index__themes=THEMES))) == (
        "The three ways of weighting agree with a rank correlation of at least 0.42; they differ most on Cove, by 4 "
        "places."
    )


def test_weightings_that_differ_by_one_place():
    # c is uncorrelated with a and b, so the component follows a. Equal weights follow 2a / 2.92 + c / 1.22, which is
    # 2.74, -0.13, 1.63, -1.50 and -2.74: only Berg and Cove trade places. Spearman's correlation is 1 - 6 × 2 / 120.
    values = np.array([4, 1, 0, -1, -4])
    table = town_table(a=values, b=2 * values, c=[0, -1, 2, -1, 0])
    analysis = higher_is_better(table, index__method="equal")
    assert analysis.ranked.ranks.tolist() == [1, 3, 2, 4, 5]
    assert said(findings.agreement(analysis)) == (
        "The three ways of weighting agree with a rank correlation of at least 0.90; they differ most on Berg, by 1 "
        "place."
    )


def test_weightings_that_agree_differ_on_no_row():
    assert said(findings.agreement(ladder())) == "The three ways of weighting give the same ranks."


@pytest.mark.parametrize(
    ("row", "card"),
    [
        (4, ["Dale ranks 3 of 8 rows, and could be anywhere from 2 to 4.", "Strengths: Poverty and Income."]),
        (6, ["Ford ranks 7 of 8 rows, and could be anywhere from 6 to 8.", "Furthest behind on: Poverty and Income."]),
        (8, ["Holt ranks 8 of 8 rows, and could be anywhere from 7 to 8.", "Furthest behind on: Income and Poverty."]),
    ],
)
def test_a_rows_card(row, card):
    assert said(findings.card(ladder(), row)) == card


def test_a_districts_card():
    assert said(findings.card(ladder(LADDER.assign(Town=DISTRICTS)), 2)[0]) == (
        "Bogura ranks 2 of 8 districts, and could be anywhere from 2 to 3."
    )


def test_a_card_names_three_strengths_and_three_gaps_at_most():
    # Each column is -7, -5, ..., 7 in some order. Alta has 7, 3, 1, 5 and their negatives.
    columns = dict(zip("abcdefgh", [F, G, H, K, -F, -G, -H, -K], strict=True))
    analysis = higher_is_better(town_table(**columns, i=F + G + H + K), index__method="equal", index__excluded=("i",))
    assert said(findings.card(with_chances(analysis, [RANKS], [RANKS]), 1))[1:] == [
        "Strengths: a, d and b.",
        "Furthest behind on: e, h and f.",
    ]


@pytest.mark.parametrize(("sign", "heading"), [(1, "Strengths"), (-1, "Furthest behind on")])
def test_a_card_looks_past_29_indicators_that_say_the_same(sign, heading):
    # One more row stands well out on the copies, the first most, and less so on the other.
    table = copies_and_one_other(29)
    table.loc[32] = sign * np.append(np.linspace(2, 1, 29), 0.1)
    analysis = with_chances(higher_is_better(table, rows__supplementary=(33,)), [range(33)], [range(33)])
    assert said(findings.card(analysis, 33))[1:] == [f"{heading}: copy 0 and other."]


def test_a_row_at_the_average_has_no_strength_and_no_gap():
    analysis = higher_is_better(town_table(a=[0.1, 0.2, 0.3], b=[0.6, 0.7, 0.8]))
    assert findings.card(analysis, 2)[1:] == []


def test_the_ranking_is_said_to_describe_and_not_to_explain():
    assert said(findings.DESCRIBES_ONLY) == (
        "This describes where places stand. It does not show what causes the differences, or what would change them."
    )


# The ladder's columns correlate at -6/7, so PC1 has the variance 13/7, and χ² = (8 - 1 - 1.5) × -ln(13/49) = 7.30.
LADDERS_SUMMARY = """\
8 rows and 2 indicators are ready to analyse.
This table suits PCA only poorly. Leaving out the indicators with the lowest KMO may help.
KMO is 0.50, where 0.6 or more is adequate. Bartlett's test gives χ² = 7.30 on 1 degree of freedom, p = 0.007.
There are only 4.0 rows for each indicator; five or more give steadier loadings.

1 component holds 93% of the differences between rows.

PC1: variance 1.857, or 92.9%
  High PC1 means more Income, and less Poverty.
  Low means the reverse. Highest: Alta, Berg and Dale. Lowest: Holt, Ford and Glen.

The rows fall into 2 clusters, of 4 and 4.

1. High Poverty, low Income
  Elm, Ford, Glen and Holt

2. High Income, low Poverty
  Alta, Berg, Cove and Dale"""


def test_the_summary_without_an_index():
    assert summary(ladder(directions={}, clusters__count=2), ENGLISH) == LADDERS_SUMMARY


def test_the_summary_with_an_index():
    analysis = with_chances(ladder(clusters__count=2, decision__priority=1), [RANKS], [RANKS[::-1]])
    analysis.rank_intervals.what_varied.append("the rows")
    assert summary(analysis, ENGLISH).removeprefix(LADDERS_SUMMARY).split("\n") == [
        "",
        "",
        "Lowest on the index: Holt.",
        "It combines 2 indicators with equal weight; a higher value means doing better. Rank 1 is the highest.",
        "Of the lowest 1, 0 stay there in at least 90% of the variations tried.",
        "Each interval spans 95% of the resamples and every variant. Varied: the rows. Survey error in the data "
        "itself is not included.",
        "Ford is worst on Poverty, yet ranks 7 and is not on the list.",
    ]


def test_the_summary_gives_every_kept_component():
    lines = summary(pairs(), ENGLISH).split("\n")
    assert [line for line in lines if line.startswith("PC")] == [
        "PC1: variance 1.800, or 45.0%",
        "PC2: variance 1.600, or 40.0%",
    ]
