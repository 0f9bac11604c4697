import numpy as np
import pandas as pd
import pytest
from scipy.stats import random_correlation

from pca_core import analyze
from pca_core.methods.pca.bootstrap import bootstrap
from tests.support import analysis_of, correlated, sample_table

PLANTED = np.array([4, 2.5, 1.6] + [1.9 / 7] * 7)


def planted_tables(rows, count):
    rng = np.random.default_rng(rows)
    for _ in range(count):
        matrix = random_correlation.rvs(PLANTED, random_state=rng, tol=1e-9)
        values, vectors = np.linalg.eigh(matrix)
        table = pd.DataFrame(rng.multivariate_normal(np.zeros(10), matrix, rows))
        yield analysis_of(table, components__count=3), (vectors * np.sqrt(values))[:, :-4:-1]


@pytest.mark.parametrize("rows", [200, 64])
def test_intervals_cover_the_true_loadings(rows):
    covered = []
    for analysis, truth in planted_tables(rows, 60):
        found = bootstrap(analysis.prepared, analysis.fit, analysis.components, resamples=200)
        truth = truth * np.sign((truth * analysis.components.loadings.to_numpy()).sum(axis=0))
        covered.append(((found.low <= truth) & (truth <= found.high)).to_numpy().mean())
    assert 0.90 <= np.mean(covered) <= 0.98


def test_intervals_from_part_of_a_large_table_are_scaled_to_the_whole():
    covered = []
    for analysis, truth in planted_tables(30_000, 8):
        found = analysis.uncertainty
        truth = truth * np.sign((truth * analysis.components.loadings.to_numpy()).sum(axis=0))
        covered.append(((found.low <= truth) & (truth <= found.high)).to_numpy().mean())
    assert found.rows_drawn == 3000
    assert 0.85 <= np.mean(covered) < 1


def test_parallel_analysis_finds_the_planted_count():
    assert sum(analysis.noise.beaten == 3 for analysis, _ in planted_tables(200, 100)) >= 95


def test_influence_is_the_angle_after_really_leaving_the_row_out():
    table = sample_table()
    analysis = analysis_of(table)
    row = analysis.influence.index[0]
    without = analyze(table.drop(index=row - 1)).axes["PC1"]
    assert analysis.influence[row] == pytest.approx(
        np.degrees(np.arccos(abs(without @ analysis.components.axes["PC1"])))
    )


def test_a_row_off_the_pattern_has_a_large_residual_distance():
    table = correlated(100, 8)
    analysis = analysis_of(table, components__count=2)
    across = np.linalg.svd(analysis.components.axes.to_numpy())[0][:, -1]
    table.iloc[0] = table.mean() + 5 * across * table.std()
    quality = analysis_of(table, components__count=2).quality
    assert quality.distances["residual"].idxmax() == 1
    assert quality.distances.at[1, "score"] < quality.distance_limits[0]
    assert quality.distances.at[1, "residual"] > quality.distance_limits[1]


def test_ways_of_filling_are_compared_with_the_one_in_use():
    table = sample_table()
    table.iloc[[2, 20, 40], 6] = np.nan
    ways = analysis_of(table).fillings
    assert ways.at["group_median", "largest_shift"] == pytest.approx(0, abs=1e-9)
    assert ways.at["drop", "rows"] == 61
    assert ways.at["mean", "moves_most"] in table["District"][[2, 20, 40]].tolist()
