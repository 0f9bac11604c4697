import sys
import types

import numpy as np
import pytest
from scipy.stats import norm
from sklearn.decomposition import PCA

from pca_core.base.notices import InputError
from pca_core.base.progress import reporting_to
from pca_core.lessons.failures import computation as failures
from pca_core.lessons.failures import embeddings, table_comparison
from pca_core.lessons.failures.embeddings import UNLABELLED, Cloud, neighbours_kept, view
from pca_core.lessons.failures.table_comparison import compare_on_table, usable_groups
from tests.core.lessons.reading import said
from tests.support import analysis_of, assert_same_up_to_sign, codes, correlated


@pytest.fixture(autouse=True)
def without_umap(monkeypatch):
    monkeypatch.setattr(embeddings, "has_umap", lambda: False)  # where installed, it takes long to compile


def compared(table, group=None):
    return compare_on_table(analysis_of(table.to_csv(index=False)), group, 30)


def by_method(views):
    return {each.method: each for each in views}


def test_one_component_is_at_chance_and_lda_above_95_percent():
    found = failures.separate_classes(0, 2)
    assert found.by_pca.accuracy == pytest.approx(0.5, abs=0.04)
    assert found.by_lda.accuracy == pytest.approx(norm.cdf(1 / 0.4), abs=0.01)
    assert found.by_lda.accuracy > 0.95
    assert found.explained == pytest.approx(16 / (16 + 1 + 0.4**2), abs=0.02)
    assert abs(found.pc1 @ found.discriminant) < 0.1


def test_pca_rescues_lda_from_noise_only_if_it_keeps_the_gap():
    two, one = (failures.separate_classes(failures.TRAINING_ROWS, count) for count in (2, 1))
    assert two.by_lda.accuracy < 0.75
    assert two.by_both.accuracy > 0.95
    assert one.by_both.accuracy == pytest.approx(0.5, abs=0.04)


def test_kernel_pca_and_tsne_separate_the_rings():
    shares = []
    with reporting_to(shares.append):
        views = by_method(failures.shape_views("rings", 30))
    assert shares == [0, 0.25, 0.5, 0.75]
    assert views["pca"].kept == 1  # a rotation
    assert views["pca"].accuracy < 0.6
    assert min(views["kernel"].accuracy, views["tsne"].accuracy) > 0.98
    assert all(view(failures.shape("rings"), "kernel", reach).accuracy < 0.8 for reach in (10, 100))


def test_tsne_keeps_the_neighbours_that_pca_loses_on_the_roll():
    views = by_method(failures.shape_views("roll", 30))
    assert views["pca"].kept < 0.5 and views["tsne"].kept > 0.75


def test_neighbours_kept_runs_from_chance_to_one():
    values, unrelated = np.random.default_rng(0).normal(size=(2, 501, 2))
    assert neighbours_kept(values, 3 * values[:, ::-1]) == 1
    assert neighbours_kept(values, unrelated) == pytest.approx(10 / 500, abs=0.01)


def test_autoencoder_recovers_a_plane():
    random = np.random.default_rng(0)
    assert view(Cloud(random.normal(size=(80, 2)) @ random.normal(size=(2, 6))), "autoencoder", 10).kept > 0.7


def test_lda_gets_no_credit_for_memorising_random_groups():
    cloud = Cloud(np.random.default_rng(0).normal(size=(40, 30)), np.arange(40) % 2)
    assert view(cloud, "lda", 10).accuracy < 0.7


def test_one_outlier_turns_pc1_but_not_the_robust_fit():
    pull = failures.pull_outliers(1)[-1]
    with_it, without = (PCA(1).fit(rows).components_[0] for rows in (pull.points, pull.points[:-1]))
    assert pull.plain_turn == pytest.approx(np.degrees(np.arccos(abs(with_it @ without))))
    assert pull.plain_turn > 45 and pull.robust_turn < 6 and not pull.kept[-1]


def test_the_robust_fit_gives_way_past_a_quarter():
    # 10 of 40 rows are a quarter; of 42 rows the fit must keep 31, which is more than the 30 ordinary ones.
    for held, overrun in zip(failures.pull_outliers(10)[10:], failures.pull_outliers(12)[10:], strict=True):
        assert not held.kept[-10:].any() and held.robust_turn < 6
        assert overrun.kept[-12:].any() and overrun.robust_turn > 45


def test_a_table_is_compared_as_prepared_whatever_its_order():
    table = correlated(45, 4).assign(Kind=["a", "b"] * 21 + ["rare", "rare", None])
    found = compared(table, "Kind")
    assert list(by_method(found.views)) == ["pca", "robust", "lda", "pca_lda", "kernel", "autoencoder", "tsne"]
    assert (found.cloud.labels == UNLABELLED).sum() == 3 and codes(found.notices) == ["rows_not_scored"]
    assert said(found.notices[0].message) == (
        "Rows with no group, or in one of under 3 rows, are grey and not classified."
    )
    np.testing.assert_allclose(found.cloud.values.std(axis=0, ddof=1), 1)
    expected = PCA(2).fit_transform(found.cloud.values / found.cloud.values.std())
    assert_same_up_to_sign(found.views[0].points, expected)
    assert [each.accuracy for each in compared(table[::-1], "Kind").views[:5]] == [
        each.accuracy for each in found.views[:5]
    ]


def test_a_table_whose_groups_are_all_smaller_than_the_number_of_folds_is_scored():
    found = by_method(compared(correlated(10, 3).assign(Kind=list("aaabbbcccc")), "Kind").views)
    assert all(0 <= found[method].accuracy <= 1 for method in ("pca", "lda", "pca_lda"))


def test_a_large_table_is_cut_down_and_says_so(monkeypatch):
    monkeypatch.setattr(table_comparison, "MOST_ROWS", 40)
    found = compared(correlated(300, 50))
    assert found.cloud.values.shape == (40, 30)
    assert codes(found.notices) == ["rows_sampled", "columns_reduced", "methods_left_out"]
    assert "robust" not in by_method(found.views)
    assert said(each.message for each in found.notices) == (
        "A random 40 of the 300 rows are used. Every method starts from the first 30 components. These cannot be "
        "fitted to this table: Robust PCA."
    )


def test_rows_that_repeat_within_their_groups_leave_lda_out():
    table = correlated(3, 3).assign(Kind=list("abc")).iloc[[0, 1, 2] * 12]
    assert {"pca", "kernel", "tsne"} <= set(by_method(compared(table, "Kind").views)) - {"lda"}


def test_a_tiny_table_is_refused_and_many_groups_are_not_offered():
    with pytest.raises(InputError, match="at least 10 rows"):
        compared(correlated(6, 3))
    table = correlated(120, 3).assign(Few=list("ab") * 60, Many=list("abcdefghijkl") * 10)
    assert usable_groups(analysis_of(table.to_csv(index=False))) == ["Few"]


def test_umap_joins_in_where_it_is_installed(monkeypatch):
    def stand_in(**_):
        return PCA(2)

    monkeypatch.setattr(embeddings, "has_umap", lambda: True)
    monkeypatch.setitem(sys.modules, "umap", types.SimpleNamespace(UMAP=stand_in))
    assert compared(correlated(20, 3)).views[-1].method == "umap"
    monkeypatch.setitem(sys.modules, "umap", None)
    assert codes(compared(correlated(20, 3)).notices) == ["methods_left_out"]


def test_the_row_on_the_robust_fits_limit_is_kept_at_every_distance():
    # The upper quartile of 41 distances is the 31st, which is that of the nearest of 11 outliers beside 30 rows.
    assert {int(pull.kept.sum()) for pull in failures.pull_outliers(11)[10:]} == {31}
