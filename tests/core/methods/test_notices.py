"""Doubts about components and clusters, and the refusals of `analyze`."""

from dataclasses import replace

import numpy as np
import pytest

from pca_core import analyze
from pca_core.methods.pca.retention import Noise
from tests.core.small_tables import (
    PAIRS,
    clumps,
    equally_correlated,
    exactly,
    given,
    noticed,
    pairs,
    refusal,
    said,
    with_cluster_named,
    with_component_named,
)
from tests.core.two_years import PANEL
from tests.support import correlated


@pytest.mark.parametrize(
    ("beaten", "close_call", "sentences"),
    [
        (2, None, []),
        (1, None, ["Components that beat noise: 1 of the 2 kept."]),
        (0, None, ["No component beats noise: random numbers would show patterns as strong as these."]),
        (2, 3, ["Component 3 is a close call: it lies at the edge of what noise gives in 500 draws."]),
    ],
)
def test_the_kept_components_are_set_against_noise(beaten, close_call, sentences):
    analysis = given(pairs(), noise=Noise(np.ones(4), beaten, close_call, 500))
    assert said([each.message for each in analysis.component_notices]) == sentences


@pytest.mark.parametrize(("count", "sentence"), [(4, None), (5, "This table gives only 4 components; all are kept.")])
def test_asking_for_more_components_than_there_are(count, sentence):
    assert noticed(pairs(components__count=count).component_notices, "fewer_components") == sentence


def test_a_name_or_flip_that_no_longer_fits_is_said_to_be_set_aside():
    others = ("Doctors", "Roads")  # PC1 is Income against Poverty
    named = with_component_named(pairs(), "PC1", "Wealth").choosing("columns.only", others)
    set_aside = "The result that you named “{}” is gone. Its name will return if it does."
    assert noticed(named.outdated, "names_set_aside") == set_aside.format("Wealth")
    flipped = with_component_named(pairs(), "PC1", flip=True).choosing("columns.only", others)
    assert noticed(flipped.outdated, "flip_set_aside") == "A flip is set aside until that component comes back."
    assert named.components.names == {} and not flipped.components.flipped

    split = with_cluster_named(clumps(), 2, "Large").choosing("clusters.count", 6)
    assert noticed(split.outdated, "names_set_aside") == set_aside.format("Large")


def test_clusters_are_weak_below_a_silhouette_of_a_quarter():
    clusters = clumps().clusters
    assert list(clusters.search.notices(replace(clusters.split, silhouette=0.25))) == []
    assert noticed(clusters.search.notices(replace(clusters.split, silhouette=0.2)), "weak_clusters") == (
        "The clusters are weak (silhouette 0.20): they cut up one cloud, with no gaps between them."
    )


def test_eight_rows_make_at_most_seven_clusters():
    assert refusal(lambda: pairs(clusters__count=8).clusters) == "The number of clusters must be from 2 to 7, not 8."


@pytest.mark.parametrize(
    ("rows", "method", "is_sampled"), [(41, "ward", True), (40, "ward", False), (41, "kmeans", False)]
)
def test_wards_tree_says_when_it_is_built_on_a_sample(monkeypatch, rows, method, is_sampled):
    monkeypatch.setattr("pca_core.methods.clusters.ward.MOST_ROWS", 40)
    clusters = exactly(correlated(rows, 3), clusters__method=method, clusters__count=2).clusters
    sentence = "Ward's tree is built on a sample of 40 rows; the others join their nearest cluster."
    assert noticed(clusters.notices, "ward_sample") == (sentence if is_sampled else None)


@pytest.mark.parametrize(
    ("table", "options", "sentence"),
    [
        (PAIRS, {"index": "best"}, "index must be one of pc1, handbook and equal, not “best”."),
        (PANEL, {"year": 1999}, "The table has no year 1999 to choose among others."),
        (
            PAIRS,
            {"higher_is_better": ["Income", "Roads"], "lower_is_better": ["Roads"]},
            "“Roads” cannot be both higher and lower is better.",
        ),
    ],
)
def test_an_option_that_cannot_hold_is_named(table, options, sentence):
    assert refusal(lambda: analyze(table, **options)) == sentence


def test_a_folder_that_cannot_be_written_to_is_named(tmp_path):
    (taken := tmp_path / "results").touch()
    result = analyze(equally_correlated(3, 0.5))
    assert refusal(lambda: result.save(taken)) == f"{taken} cannot be written to: File exists."
