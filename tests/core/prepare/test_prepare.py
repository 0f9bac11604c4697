import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from pca_core import InputError
from pca_core.analysis.edits import with_suggestions
from pca_core.base.arrays import column_quantiles
from pca_core.spec import RowFilter
from tests.support import analysis_of, assert_same_up_to_sign, codes, correlated, sample_table

LITERACY = "Literacy, age 7+ (%)"


@pytest.mark.parametrize("way", ["auto", "median", "mean"])
def test_a_gap_gets_the_stated_value(way):
    table = sample_table()
    table.loc[0, LITERACY] = np.nan
    expected = {
        "auto": table[LITERACY][table["Division"] == "Barishal"].median(),
        "median": table[LITERACY].median(),
        "mean": table[LITERACY].mean(),
    }
    prepared = analysis_of(table, prepare__gaps=way).prepared
    assert prepared.original.at[1, LITERACY] == pytest.approx(expected[way])
    assert prepared.was_filled.to_numpy().sum() == 1


def test_other_groups_do_not_fill_gaps_unasked():
    table = correlated(30, 3).assign(kind=["a", "b"] * 15)
    table.iloc[0, 0] = np.nan
    assert analysis_of(table).prepared.original.iat[0, 0] == pytest.approx(table["v0"].median())


def test_iterative_filling_recovers_a_low_rank_table():
    rng = np.random.default_rng(0)
    truth = pd.DataFrame(rng.normal(size=(80, 2)) @ rng.normal(size=(2, 9)) + 0.01 * rng.normal(size=(80, 9)))
    found = analysis_of(truth.mask(rng.random(truth.shape) < 0.08), prepare__gaps="iterative").prepared.original
    np.testing.assert_allclose(found, truth, atol=0.08)


def test_logs_keep_the_order_of_zeros_and_negatives():
    table = correlated(6, 2).assign(plain=[1, 10, 100, 3, 7, 50.5], signed=[-500, -1, 0, 2, 30, 9000.5])
    analysis = analysis_of(table, prepare__logs=("plain", "signed"))
    np.testing.assert_allclose(analysis.prepared.values[:, 2], np.log(table["plain"]))
    signed = analysis.prepared.values[:, 3]
    assert (np.diff(signed) > 0).all()
    assert signed[5] - signed[4] == pytest.approx(np.log(9000.5 / 30), abs=0.01)
    assert {"logged", "logged_signed"} <= set(codes(analysis.data_notices))


def test_caps_are_three_interquartile_ranges_out():
    table = pd.DataFrame({"a": [1.5, 2, 3, 4, 100], "b": [0, 0, 0, 0, 1.0], "c": [3, 1, 2, 5.5, 4]})
    analysis = analysis_of(table, prepare__outliers="cap")
    assert analysis.prepared.values[4].tolist() == [4 + 3 * 2, 1, 4]
    assert "capped" in codes(analysis.data_notices)


def test_held_out_rows_are_projected_and_shape_nothing():
    table = sample_table()
    analysis = analysis_of(table, prepare__outliers="hold_out", components__count=2)
    held = analysis.prepared.held_out
    distances = np.linalg.norm(stats.zscore(table.iloc[:, 4:], ddof=1), axis=1)
    lower, upper = np.quantile(distances, [0.25, 0.75])
    assert held.any()
    assert held.tolist() == (distances > max(upper + 3 * (upper - lower), 1.5 * upper)).tolist()
    rest = analysis_of(table[~held], components__count=2)
    np.testing.assert_allclose(analysis.fit.eigenvalues, rest.fit.eigenvalues)
    values = table.iloc[:, 4:]
    expected = (values - values[~held].mean()) / values[~held].std() @ rest.components.axes
    np.testing.assert_allclose(analysis.components.scores, expected, atol=1e-10)


def test_a_robust_fit_ignores_a_cluster_of_outliers():
    clean = correlated(200, 4)
    dirty = pd.concat([clean, correlated(20, 4, seed=9) * 0.2 + [30, 30, -30, -30]], ignore_index=True)
    expected = analysis_of(clean).components.axes[["PC1"]]
    assert_same_up_to_sign(analysis_of(dirty, prepare__robust=True).components.axes[["PC1"]], expected, 0.08)
    assert abs(analysis_of(dirty).components.axes["PC1"] @ expected["PC1"]) < 0.9


def test_a_robust_fit_with_too_few_rows_names_the_way_out():
    with pytest.raises(InputError, match="cap or hold out"):
        analysis_of(correlated(20, 12), prepare__robust=True).checked()


def test_suggestions_are_applied_only_on_request_and_then_stop():
    analysis = analysis_of(sample_table())
    values = sample_table().iloc[:, 4:]
    is_helped = (values.skew() > 2) & (np.log(values).skew().abs() < 0.8 * values.skew())
    assert list(analysis.suggestions.logs) == list(values.columns[is_helped]) != []
    assert not len(analysis.prepared.steps.logged)
    applied = with_suggestions(analysis)
    assert applied.spec.directions["Poverty rate (%)"] == "lower"
    assert applied.suggestions.reasons == []


def test_filters():
    table = sample_table()
    rules = (RowFilter("Division", ("Dhaka", "Khulna")), RowFilter(LITERACY, low=75))
    expected = table["District"][table["Division"].isin(["Dhaka", "Khulna"]) & (table[LITERACY] >= 75)]
    assert analysis_of(table, rows__filters=rules).prepared.labels.tolist() == expected.tolist()


@pytest.mark.parametrize("unit", [1e-12, 1, 1e12])
def test_a_log_is_suggested_for_a_skewed_column_in_any_unit(unit):
    table = correlated(200, 3).assign(v2=lambda table: unit * np.exp(table["v2"]))
    assert stats.skew(table["v2"]) > 2 > stats.skew(table[["v0", "v1"]]).max()
    assert analysis_of(table).suggestions.logs == ["v2"]


@given(st.lists(st.tuples(st.integers(-50, 50), st.integers(1, 5)), min_size=1, max_size=12))
def test_a_weighted_median_is_the_median_of_repeated_rows(rows):
    values, weights = np.array(rows, dtype=float).T
    assert column_quantiles(values[:, None], weights, [0.5])[0, 0] == np.median(values.repeat(weights.astype(int)))
