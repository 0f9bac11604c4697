import numpy as np
import pandas as pd
import pytest

from pca_core import analyze
from pca_core.methods.pca.components import signs
from pca_core.methods.pca.decomposition import decompose
from pca_core.prepare.numbers.noise import of_correlations
from pca_core.prepare.scaling import Scaling
from tests.support import analysis_of, assert_same_up_to_sign, correlated, reference_table, sample_table


def test_three_points_on_a_line():
    result = analyze(pd.DataFrame({"x": [1, 2, 3], "y": [1, 2, 3]}), standardize=False)
    np.testing.assert_allclose(result.eigenvalues, [2, 0], atol=1e-12)
    np.testing.assert_allclose(result.scores["PC1"], [-np.sqrt(2), 0, np.sqrt(2)], atol=1e-12)
    assert result.to_dict()["clusters"] in ([1, 1, 2], [1, 2, 2])


@pytest.mark.parametrize(
    ("rows", "columns", "rank"), [(500, 8, 8), (12, 300, 11), (60, 9, 4), (70_000, 6, 6), (9, 60_000, 8)]
)
def test_solvers_agree_with_each_other_and_with_a_plain_svd(rows, columns, rank):
    rng = np.random.default_rng(1)
    values = rng.normal(size=(rows, rank)) @ rng.normal(size=(rank, columns)) + 100
    scaling = Scaling.fit(values, None, standardize=True)
    _, singular, axes = np.linalg.svd((values - values.mean(0)) / values.std(0, ddof=1), full_matrices=False)
    for solver in ("svd", "product", "auto"):
        fit = decompose(values, scaling, solver=solver)
        np.testing.assert_allclose(fit.eigenvalues, singular[: min(rows - 1, columns)] ** 2 / (rows - 1), atol=1e-8)
        assert_same_up_to_sign(fit.axes(3), axes[:3].T)
    assert fit.rank == rank


def test_small_singular_values_are_kept():
    rng = np.random.default_rng(2)
    left = rng.normal(size=(200, 10))
    left, right = np.linalg.qr(left - left.mean(0))[0], np.linalg.qr(rng.normal(size=(10, 10)))[0]
    singular = np.logspace(0, -9, 10)
    found = analyze(pd.DataFrame(left * singular @ right), standardize=False).eigenvalues
    np.testing.assert_allclose(np.sqrt(found * 199), singular, rtol=1e-5)


def test_sign_rule():
    names = pd.Index(["b", "a", "c"])
    loadings = np.array([[-0.5, 0.8, 0.5], [-0.6, -0.4, -0.5], [0.7, -0.4, 0]])
    assert signs(loadings, names).tolist() == [-1, 1, -1]
    assert signs(loadings, names, negated=np.array([True, True, False]))[0] == 1


def test_the_rules_for_k():
    analysis = analysis_of(reference_table("usarrests"))  # R's shares accumulate to 62.0, 86.8 and 95.7%
    assert [analysis.count_by("cumulative", share) for share in (0.6, 0.86, 0.95, 0.99)] == [1, 2, 3, 4]
    assert (analysis.noise.beaten, analysis.count) == (1, 2)


def test_centred_only_data_has_its_own_null():
    assert analysis_of(sample_table(), prepare__standardize=False).noise.beaten <= 1


@pytest.mark.parametrize(("rows", "columns"), [(40, 6), (10, 30), (10, 900)])
def test_null_eigenvalues_are_those_of_real_noise(rows, columns):
    noise = np.random.default_rng(5).normal(size=(600, rows, columns))
    noise = (noise - noise.mean(1, keepdims=True)) / noise.std(1, ddof=1, keepdims=True)
    expected = np.quantile(np.linalg.svd(noise, compute_uv=False)[:, :3] ** 2 / (rows - 1), 0.95, axis=0)
    found = np.quantile(of_correlations(rows, columns, 2000)[:, :3], 0.95, axis=0)
    np.testing.assert_allclose(found, expected, rtol=0.025)


def test_whole_number_weights_are_repeated_rows():
    table, weights = correlated(40, 5), np.resize([1, 3, 2, 5], 40)
    for standardize in (True, False):
        weighted = analyze(table.assign(w=weights), weight="w", components=3, standardize=standardize)
        repeated = analyze(table.loc[table.index.repeat(weights)], components=3, standardize=standardize)
        np.testing.assert_allclose(weighted.axes, repeated.axes, atol=1e-10)


def test_the_scale_of_weights_changes_nothing():
    table = sample_table()
    table.iloc[3, 7] = np.nan
    first, second = (analyze(table.assign(w=table["Population"] * factor), weight="w") for factor in (1, 1000))
    assert (first.components, first.clusters.tolist()) == (second.components, second.clusters.tolist())
    assert first.bartlett.chi2 == pytest.approx(second.bartlett.chi2)
    for part in (lambda r: r.scores, lambda r: r.analysis.uncertainty.low, lambda r: r.analysis.noise.limits):
        np.testing.assert_allclose(part(first), part(second), atol=1e-9)


def test_all_components_rebuild_the_table_and_parts_sum_to_the_score():
    table = reference_table("usarrests")
    analysis = analysis_of(table, components__count=4, prepare__logs=("Rape",))
    np.testing.assert_allclose(analysis.quality.rebuilt(), table.iloc[:, 1:], atol=1e-9)
    assert analysis.quality.score_parts(5, "PC2").sum() == pytest.approx(analysis.components.scores.at[5, "PC2"])


def test_rebuilding_error_is_what_the_dropped_components_held():
    table = reference_table("usarrests")
    quality = analysis_of(table, components__count=2).quality
    expected = table.iloc[:, 1:].std(ddof=0) * np.sqrt(1 - quality.communalities)
    np.testing.assert_allclose(quality.rebuilding_errors, expected)
