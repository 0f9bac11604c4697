"""How far ranks can move, against the same steps done plainly with pandas."""

import json

import numpy as np
import pandas as pd
import pytest

from pca_core import Result
from pca_core.base.i18n import ENGLISH
from pca_core.export.geojson import results_geojson
from pca_core.methods.pca.bootstrap import draws
from pca_core.methods.ranking import intervals
from pca_core.views.ranking.figures import rank_chart
from tests.core.small_tables import DISTRICTS, LADDER, RANKS, higher_is_better, ladder, said, with_chances, with_gaps
from tests.support import correlated

ALWAYS = ["the rows, in 200 resamples", "all three ways of weighting"]
CAPPED, RANKED, EACH = "extreme values capped", "ranks in place of values", "each indicator left out in turn"


def skewed(rows=40):
    """Three columns that rise together, each with a long tail."""
    rng = np.random.default_rng(0)
    return pd.DataFrame(np.exp(rng.normal(size=(rows, 1)) + rng.normal(size=(rows, 3))), columns=list("abc"))


def equally_weighted(table, **choices):
    return higher_is_better(table, index__method="equal", **choices)


def ranks(scores):
    return pd.Series(scores).rank(ascending=False, method="min").astype(int).tolist()


def equal_ranks(table):
    return ranks((table / table.std()).sum(axis="columns"))


def variant(analysis, description):
    """Three variants come from the weightings; each later one has its own description."""
    found = analysis.rank_intervals
    return found.varied[said(found.what_varied).index(description) + 1].tolist()


def resamples(analysis, count=200):
    """The positions drawn each time, which are those of the fitted rows in the order of their scores."""
    order = np.argsort(analysis.ranked.scores.to_numpy())
    return draws(order[analysis.prepared.active[order]], count, 5000)


def test_the_ladders_intervals_run_between_the_ranks_by_each_column_alone():
    found = ladder().rank_intervals
    assert found.low.tolist() == [1, 2, 3, 2, 5, 6, 6, 7]
    assert found.high.tolist() == [1, 3, 4, 4, 5, 8, 7, 8]
    assert found.varied.tolist() == [*[RANKS] * 5, [1, 3, 4, 2, 5, 8, 6, 7], [1, 2, 3, 4, 5, 6, 7, 8]]


def test_python_the_geojson_and_the_chart_give_the_best_rank_first():
    analysis = ladder(LADDER.assign(Town=DISTRICTS))  # the fourth, Feni, ranks 3, and could be from 2 to 4
    found = Result(analysis).index.loc["Feni"]
    features = json.loads(results_geojson(analysis, analysis.mapped, ENGLISH))["features"]
    mapped = next(each["properties"] for each in features if each["properties"]["name"] == "Feni")
    for given in (found, mapped):
        assert (given["rank"], given["rank_low"], given["rank_high"]) == (3, 2, 4)
    hovers = [text for trace in rank_chart(analysis, ENGLISH, 8).data for text in trace.hovertext or ()]
    assert hovers[5] == "Rank 3, from 2 to 4"


def test_each_resample_is_standardised_afresh_and_then_ranks_every_row():
    table = skewed()
    analysis = equally_weighted(table, rows__supplementary=(1, 2))
    expected = [ranks((table / table.iloc[taken].std()).sum(axis="columns")) for taken in resamples(analysis)]
    assert analysis.rank_intervals.resampled.tolist() == expected


def test_each_resample_refits_the_component_with_its_rows_weights():
    table, weights = skewed(), np.resize([1.0, 2, 5], 40)
    analysis = higher_is_better(table.assign(w=weights), columns__only=tuple(table), columns__weight="w")
    found, along = analysis.rank_intervals.resampled, analysis.ranked.weights.to_numpy()
    for taken, given in zip(resamples(analysis, 20), found, strict=False):
        covariances = np.cov(table.iloc[taken].T, aweights=weights[taken])
        spreads = np.sqrt(np.diag(covariances))
        axes = np.linalg.eigh(covariances / np.outer(spreads, spreads))[1][:, 1:]
        axis = axes[:, np.abs(along @ axes).argmax()]
        assert given.tolist() == ranks(table / spreads @ axis * np.sign(along @ axis))


def test_an_interval_spans_the_middle_190_of_200_resamples_and_every_variant():
    found = equally_weighted(skewed(150)).rank_intervals
    middle = np.sort(found.resampled, axis=0)[5:195]
    spanned = np.concatenate([middle, found.varied])
    assert (found.low.tolist(), found.high.tolist()) == (spanned.min(axis=0).tolist(), spanned.max(axis=0).tolist())


def test_the_five_best_and_five_worst_resamples_are_passed_over(monkeypatch):
    # The ladder's variants give Elm rank 5 alone. Here it is first 5 times and second once, and likewise at the end.
    elm = [9] * 5 + [7.5] + [4] * 188 + [1.5] + [0] * 5
    monkeypatch.setattr(intervals, "_resampled", lambda *_: (np.array([8, 7, 6, 5, own, 3, 2, 1.0]) for own in elm))
    found = ladder().rank_intervals
    assert (found.low[5], found.high[5]) == (2, 7)


def test_a_large_table_is_resampled_in_part_and_the_change_scaled_to_the_whole():
    # 1e7 / 80,000 rows gives 125 resamples, of 5,000 rows. That is a sixteenth, so errors are four times too large.
    table = skewed(80_000)[["a", "b"]]
    analysis = equally_weighted(table)
    whole, part = 1 / table.std(), 1 / table.iloc[next(resamples(analysis))].std()
    found = analysis.rank_intervals
    assert said(found.what_varied[0]) == "the rows, in 125 resamples"
    expected = ranks(table @ (whole + (part - whole) / 4))
    np.testing.assert_allclose(found.resampled[0], expected, atol=1)  # two of so many rows can tie to ten places


@pytest.mark.parametrize(
    ("choices", "others"),
    [
        ({}, [CAPPED, RANKED]),
        ({"prepare__logs": ("a",)}, ["no logs or caps", CAPPED, RANKED]),
        ({"prepare__outliers": "cap"}, ["no logs or caps", RANKED]),
    ],
)
def test_what_is_varied_follows_the_preparation(choices, others):
    found = equally_weighted(skewed(), **choices).rank_intervals
    assert said(found.what_varied) == [*ALWAYS, *others, EACH]
    assert len(found.varied) == 3 + len(others) + 3


def test_each_other_preparation_gives_its_own_ranks():
    table = skewed()
    lower, upper = table.quantile(0.25), table.quantile(0.75)
    capped = table.clip(upper=upper + 3 * (upper - lower), axis="columns")
    analysis = equally_weighted(table)
    assert variant(analysis, CAPPED) == equal_ranks(capped) != equal_ranks(table)
    assert variant(analysis, RANKED) == ranks(table.rank().sum(axis="columns"))
    assert variant(equally_weighted(table, prepare__logs=("a", "b")), "no logs or caps") == equal_ranks(table)


@pytest.mark.parametrize(("chosen", "other"), [("median", "mean"), ("iterative", "mean"), ("mean", "median")])
def test_gaps_are_also_filled_another_way(chosen, other):
    table = with_gaps(skewed(), a=[3, 7], c=[11])
    directions = {"a": "lower", "b": "higher", "c": "higher"}
    analysis = equally_weighted(table, prepare__gaps=chosen, directions=directions)
    assert variant(analysis, "gaps filled another way") == equal_ranks(table.fillna(table.agg(other)) * [-1, 1, 1])


@pytest.mark.parametrize(("most", "others"), [(17, [CAPPED, RANKED]), (16, [CAPPED, RANKED]), (15, [])])
def test_a_table_of_too_many_cells_is_not_prepared_in_other_ways(most, others, monkeypatch):
    monkeypatch.setattr(intervals, "_MOST_CELLS_RANKED", most)  # the ladder has 16
    assert said(ladder().rank_intervals.what_varied) == [*ALWAYS, *others, EACH]


def test_indicators_are_left_out_from_the_heaviest_down():
    table = skewed()
    analysis = equally_weighted(table, index__themes={"a": "economy", "b": "economy", "c": "health"})
    without = [equal_ranks(table.drop(columns=name)) for name in "cab"]
    assert analysis.rank_intervals.varied[-3:].tolist() == without


def test_a_contrast_keeps_its_direction_when_an_indicator_is_left_out():
    # Without one of the two that rise together, the component is (1, -1) or its reverse: only the whole can say which.
    table = correlated(30, 1).assign(a=lambda t: -t["v0"] + 0.3 * correlated(30, 1, 1)["v0"])
    table["b"] = table["v0"] + 0.3 * correlated(30, 1, 2)["v0"]
    found = higher_is_better(table).rank_intervals.varied[-3:].tolist()
    assert sorted(found) == sorted(equal_ranks((table * [1, -1, 1]).drop(columns=name)) for name in table)


@pytest.mark.parametrize(
    ("columns", "told"), [(100, EACH), (101, "each of the 100 heaviest indicators left out in turn")]
)
def test_at_most_a_hundred_indicators_are_left_out(columns, told):
    found = equally_weighted(correlated(6, columns)).rank_intervals
    assert (said(found.what_varied[-1]), len(found.varied)) == (told, 3 + 2 + 100)


def test_a_vast_table_gets_fewer_variants(monkeypatch):
    # It has 2.5 million cells, and 100 million in all may be ranked.
    monkeypatch.setattr(intervals, "_resampled", lambda _, index: [index.scores.to_numpy()])
    found = equally_weighted(correlated(25_000, 100)).rank_intervals
    assert said(found.what_varied[1:]) == [ALWAYS[1], "each of the 40 heaviest indicators left out in turn"]


def test_the_last_rows_of_a_long_ranking_are_those_with_the_largest_ranks():
    order = np.random.default_rng(0).permutation(1000) + 1
    found = with_chances(equally_weighted(skewed(1000)), [order], [order]).rank_intervals
    for count in (1, 10, 300):
        assert found.chance_among_last(count).tolist() == (order > 1000 - count).tolist()


def test_resamples_and_variants_have_half_the_say_each_in_a_chance():
    resampled = [[1, 2, 3, 4]] * 3 + [[1, 4, 2, 3]]
    varied = [[1, 2, 4, 3], [1, 2, 3, 3]]  # in the second, two tie for last
    found = with_chances(ladder(LADDER[:4]), resampled, varied).rank_intervals
    assert found.chance_among_last(1).to_dict() == {1: 0, 2: (1 / 4 + 0) / 2, 3: (0 + 1) / 2, 4: (3 / 4 + 1 / 2) / 2}
    assert found.chance_among_last(2).tolist() == [0, 1 / 8, 7 / 8, 1]
    assert found.chance_among_last(3).tolist() == [0, 1, 1, 1]
    assert found.chance_among_last(1).tolist() == [0, 1 / 8, 1 / 2, 5 / 8]
