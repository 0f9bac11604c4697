import numpy as np
import pandas as pd
import pytest
from scipy.cluster import hierarchy
from sklearn.cluster import KMeans
from sklearn.metrics import adjusted_rand_score

from pca_core import InputError, analyze
from pca_core.methods.clusters import ward
from tests.support import analysis_of, codes, correlated, sample_table

CORNERS = np.array([[0, 0], [6, 0], [0, 6], [6, 6]])


def four_clusters(points, **choices):
    return analysis_of(pd.DataFrame(points), components__count=2, clusters__count=4, **choices)


@pytest.mark.parametrize("rows", [64, 200])
def test_separate_clusters_are_stable_and_a_cut_cloud_is_not(rows):
    clouds = np.random.default_rng(rows).normal(size=(100, rows, 2))
    assert sum(four_clusters(cloud + CORNERS[np.arange(rows) % 4]).stability.is_stable for cloud in clouds) >= 95
    assert sum(not four_clusters(cloud).stability.is_stable for cloud in clouds) >= 95


@pytest.mark.parametrize("method", ["kmeans", "ward"])
def test_a_row_between_two_clusters_is_borderline(method):
    points = np.random.default_rng(0).normal(size=(81, 2)) * 0.8 + CORNERS[np.arange(81) % 4]
    points[80] = (points[0:80:4].mean(axis=0) + points[1:80:4].mean(axis=0)) / 2
    confidence = four_clusters(points, clusters__method=method).stability.confidence
    assert confidence.idxmin() == 81
    assert confidence.median() == 1


def test_weighted_ward_is_ward_on_repeated_rows():
    points, weights = np.random.default_rng(1).normal(size=(30, 3)), np.resize([1, 2, 4], 30)
    repeated = hierarchy.linkage(points.repeat(weights, axis=0), "ward")
    tree = ward.linkage(points, weights.astype(float))
    assert hierarchy.is_valid_linkage(tree)
    np.testing.assert_allclose(tree[:, 2], repeated[-29:, 2])
    assert adjusted_rand_score(ward.cut(tree, 5).repeat(weights), hierarchy.fcluster(repeated, 5, "maxclust")) == 1


@pytest.mark.parametrize("weights", [None, np.full(16, 0.5)])
def test_ward_gives_the_number_asked_for_where_merges_tie(weights):
    grid = np.indices((4, 2)).reshape(2, -1).T.repeat(2, axis=0).astype(float)
    tree = ward.linkage(grid, weights)
    assert hierarchy.fcluster(tree, 6, "maxclust").max() < 6  # a cut by height falls short
    for count in range(1, 17):
        assert np.unique(ward.cut(tree, count)).tolist() == list(range(count))


def test_wards_clusters_are_numbered_in_the_order_that_they_formed():
    tree = ward.linkage(np.array([[0], [2], [10], [11], [40.0]]), None)
    assert ward.cut(tree, 3).tolist() == [2, 2, 1, 1, 0]


def test_weighted_kmeans_and_profiles_are_those_of_repeated_rows():
    table, weights = correlated(40, 4), np.resize([1, 6, 2], 40)
    weighted = analyze(table.assign(w=weights), weight="w", components=2, clusters=3)
    repeated = analyze(table.loc[table.index.repeat(weights)], components=2, clusters=3)
    assert weighted.clusters.repeat(weights).tolist() == repeated.clusters.tolist()
    np.testing.assert_allclose(weighted.analysis.clusters.profiles.means, repeated.analysis.clusters.profiles.means)


def test_a_large_table_does_as_well_as_scikit_learn():
    analysis = four_clusters(correlated(20_000, 5).to_numpy())
    best = KMeans(4, n_init=10, random_state=0).fit(analysis.components.scores).inertia_
    assert analysis.clusters.split.within_ss <= 1.005 * best
    assert "silhouette_sample" in codes(analysis.clusters.notices)


def test_profiles_are_means_in_original_units_and_the_typical_member_is_central():
    table = sample_table()
    analysis = analysis_of(table, prepare__logs=("Population density (per km²)",))
    clusters, scores = analysis.clusters, analysis.components.scores
    np.testing.assert_allclose(clusters.profiles.means, table.iloc[:, 4:].groupby(clusters.numbers.to_numpy()).mean())
    own = scores[clusters.numbers == 1]
    assert clusters.typical[1] == ((own - own.mean()) ** 2).sum(axis="columns").idxmin()


def test_too_many_clusters_are_refused():
    with pytest.raises(InputError, match="from 2 to 4, not 7"):
        _ = analyze(correlated(5, 3), clusters=7).clusters
