import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pca_core import InputError, analyze
from pca_core.analysis.samples import shared_sample
from pca_core.base.i18n import ENGLISH
from pca_core.methods.ranking import decisions
from pca_core.methods.ranking.tiers import Tiers
from pca_core.views.ranking import findings
from tests.support import analysis_of, answers, codes, correlated, real_file, reference_table, sample_table

POVERTY = "Poverty rate (%)"


@pytest.fixture
def sample():
    return shared_sample("bangladesh")


def test_the_handbooks_published_weights():
    found = analyze(real_file("oecd_handbook_tai.csv"), components=4, index="handbook").index_weights
    np.testing.assert_allclose(found, [0.17, 0.15, 0.11, 0.07, 0.08, 0.12, 0.14, 0.16], atol=0.01)


def test_weights_from_rs_loadings():
    table, r = reference_table("usarrests"), answers("usarrests")
    weights = {
        method: analyze(table, components=3, columns=r["indicators"], index=method).index_weights
        for method in ("pc1", "handbook", "equal")
    }
    first, largest = np.abs(r["loadings"])[:, 0], (np.array(r["varimax_loadings"]) ** 2).max(axis=1)
    np.testing.assert_allclose(weights["pc1"], first / first.sum(), atol=1e-8)
    np.testing.assert_allclose(weights["handbook"], largest / largest.sum(), atol=1e-4)
    assert weights["equal"].tolist() == [0.25] * 4


@pytest.mark.parametrize("method", ["pc1", "handbook", "equal"])
def test_negating_an_indicator_and_marking_it_lower_is_better_changes_no_rank(method):
    table = sample_table()
    table.iloc[5, 6] = np.nan
    names = list(table.columns[4:])
    plain = analyze(table, columns=names, index=method)
    negated = analyze(
        table.assign(**{names[2]: -table[names[2]]}), columns=names, index=method, lower_is_better=[names[2]]
    )
    pd.testing.assert_frame_equal(negated.index, plain.index)
    assert plain.index["rank"].iloc[plain.index["score"].argmax()] == 1


def test_only_confirmed_directions_enter():
    analysis = analysis_of(sample_table())
    assert analysis.index is None
    assert list(
        analysis.choosing("directions", {POVERTY: "lower", "Financial account (%)": "higher"}).index.weights.index
    ) == [POVERTY, "Financial account (%)"]
    with pytest.raises(InputError, match="at least two indicators with a direction"):
        analyze(correlated(20, 3), index="pc1")


def test_an_indicator_that_pulls_the_wrong_way_is_named():
    table = correlated(60, 1).assign(
        b=lambda t: t["v0"] + correlated(60, 1, 1)["v0"] * 0.3, c=lambda t: -t["v0"] + correlated(60, 1, 2)["v0"]
    )
    index = analysis_of(table, directions=dict.fromkeys(table.columns, "higher")).index
    assert index.against == ["c"]
    assert "index_against" in codes(index.notices)


def test_the_poorest_district_is_named_beside_the_list_and_the_index_is_not_called_poverty(sample):
    said = [ENGLISH(each) for each in findings.overlooked(sample)]
    poorest = sample_table().set_index("District")[POVERTY].idxmax()
    assert any(sentence.startswith(f"{poorest} is worst on Poverty rate") for sentence in said)
    assert not {"need", "poverty", "poor"} & set(ENGLISH(findings.headline(sample)).lower().split())


def test_equal_weights_go_by_theme_once_themes_are_set(sample):
    weights = sample.edited(
        {"index.method": "equal", "index.only_themes": ["education", "infrastructure"]}
    ).index.weights
    assert weights.to_dict() == {
        "Literacy, age 7+ (%)": 0.5,
        "Internet use 2022 (%)": 0.25,
        "Internet use 2024-25 (%)": 0.25,
    }


def test_intervals_span_every_method_and_every_indicator_left_out(sample):
    intervals, index = sample.rank_intervals, sample.index
    others = [sample.choosing("index.method", method) for method in ("component", "handbook", "equal")]
    others += [sample.choosing("index.excluded", (name,)) for name in index.weights.index]
    for other in others:
        assert other.index.ranks.between(intervals.low, intervals.high).all()
    assert intervals.chance_among_last(10).sum() == pytest.approx(10, abs=0.1)


def test_quintiles_hold_equal_weight_and_keep_ties_together():
    scores = pd.Series([1.0, 2, 3, 4, 5, 6, 7])
    assert Tiers.of(scores, np.array([1, 1, 2, 2, 2, 1, 1.0]), "quintiles").numbers.tolist() == [1, 1, 2, 3, 4, 5, 5]
    assert Tiers.of(pd.Series([1.0, 1, 1, 2, 3, 4]), None, "tiers").numbers.tolist() == [3, 3, 3, 2, 1, 1]


@given(st.integers(0, 10**15), st.lists(st.floats(1e-3, 1e6), min_size=1, max_size=30))
def test_amounts_add_up_exactly(total, shares):
    amounts = decisions.whole_amounts(total, np.array(shares))
    assert sum(amounts) == total
    np.testing.assert_allclose(amounts, total * np.array(shares) / sum(shares), atol=1.5)


def test_the_budget_follows_its_formula(sample):
    people, scores = sample_table()["Population"].to_numpy(), sample.index.scores.to_numpy()
    needs = people * (scores.max() - scores)
    expected = 1e9 * (0.7 * people / people.sum() + 0.3 * needs / needs.sum())
    np.testing.assert_allclose(decisions.split_budget(sample.index, 10**9, 0.3)["amount"], expected, atol=1)


def test_peers_do_better_and_shortfalls_are_behind(sample):
    table = sample_table().set_axis(sample.prepared.ids)
    row = table[POVERTY].idxmax()
    peers = decisions.to_learn_from(sample.index, row, POVERTY)
    assert len(peers) == 3
    assert (table[POVERTY][peers] < table[POVERTY][row]).all()
    first = decisions.cluster_shortfalls(sample.index, sample.clusters.numbers).iloc[0]
    own = table[sample.clusters.numbers == 1]
    assert first["population"] == own["Population"].sum()
    assert first["here"] == pytest.approx(np.average(own[first["indicator"]], weights=own["Population"]))
    assert first["here"] < first["overall"]
