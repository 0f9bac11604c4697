import numpy as np
import pytest

from pca_core import analyze
from pca_core.base.i18n import ENGLISH
from tests.core.small_tables import with_cluster_named, with_component_named
from tests.support import analysis_of, codes, correlated, sample_table


def test_a_change_redoes_only_what_follows_it():
    analysis = analysis_of(sample_table())
    clusters = analysis.clusters
    assert analysis.choosing("report.title", "Ours").clusters is clusters
    more = analysis.choosing("components.count", 4)
    assert more.fit is analysis.fit
    assert more.clusters is not clusters
    centred = analysis.choosing("prepare.standardize", False)
    assert centred.selection is analysis.selection
    assert analysis.fit.total_variance == pytest.approx(12)
    assert centred.fit.total_variance == pytest.approx(sample_table().iloc[:, 4:].var().sum())


def test_a_one_cell_edit_of_a_large_table_is_seen():
    table = correlated(60_000, 10)
    before = analyze(table, components=2)
    table.iloc[31_234, 3] += 50
    assert not np.allclose(analyze(table, components=2).scores.iloc[31_234], before.scores.iloc[31_234])


def test_a_frames_own_index_labels_the_result():
    table = correlated(20, 3).set_axis(range(100, 120))
    assert list(analyze(table).scores.index) == list(range(100, 120))


def test_a_name_and_a_flip_survive_a_small_change_but_not_a_new_result():
    plain = analysis_of(sample_table())
    named = with_component_named(plain, "PC1", "Urban", flip=True)
    np.testing.assert_allclose(named.components.scores["PC1"], -plain.components.scores["PC1"])
    np.testing.assert_allclose(named.uncertainty.high["PC1"], -plain.uncertainty.low["PC1"])
    assert named.clusters.numbers.tolist() == (len(plain.clusters.sizes) + 1 - plain.clusters.numbers).tolist()
    similar = named.choosing("rows.left_out", (1,))
    assert similar.components.title("PC1") == "PC1: Urban"
    assert similar.components.loadings.at["Urban population (%)", "PC1"] < 0
    different = named.choosing("prepare.standardize", False)
    assert different.components.names == {}
    assert "names_set_aside" in codes(different.outdated)


def test_flipping_twice_changes_nothing():
    analysis = analysis_of(sample_table())
    once = with_component_named(analysis, "PC2", flip=True)
    assert with_component_named(once, "PC2", flip=True).spec == analysis.spec


def test_a_clusters_name_follows_its_members():
    plain = analysis_of(sample_table())
    named = with_cluster_named(plain, 3, "Big cities")
    flipped = with_component_named(named, "PC1", flip=True)
    assert flipped.clusters.titles(ENGLISH)[1] == "1. Big cities"
    assert "names_set_aside" in codes(with_cluster_named(plain, 1, "Rural").choosing("clusters.count", 8).outdated)
