"""The sentences and tables of the clusters."""

import numpy as np
import pandas as pd
import pytest

from pca_core.base.i18n import ENGLISH, Translator
from pca_core.methods.clusters.stability import Stability
from pca_core.views.clusters import findings, tables
from tests.core.small_tables import (
    CLUMPS,
    NAMES,
    assert_table,
    clumps,
    given,
    said,
    texts,
    town_table,
    with_cluster_named,
    with_component_named,
)

STABLE = "The clustering is stable: every cluster comes back when the rows are resampled."
NOT_SEPARATE = "Stable does not mean separate: even one smooth cloud can be cut the same way each time."
CONFIDENCE = [1, 0.9, 0.8, 0.7, 0.6, 0.5, 0.4, 0.3]


def with_overlaps(*overlaps):
    analysis = clumps(clusters__count=len(overlaps))
    jaccard = pd.Series(overlaps, range(1, len(overlaps) + 1))
    return given(analysis, stability=Stability(jaccard, pd.Series(CONFIDENCE, analysis.prepared.ids)))


def two_heaps(rows):
    """Every other row at one of two far places."""
    return clumps(pd.DataFrame({"a": np.arange(rows) % 2 * 100.0, "b": np.arange(rows) % 3}))


def test_the_sizes_are_given_in_the_clusters_order():
    assert said(findings.grouping(clumps())) == "The rows fall into 2 clusters, of 3 and 5."
    flipped = with_component_named(clumps(), "PC1", flip=True)
    assert said(findings.grouping(flipped)) == "The rows fall into 2 clusters, of 5 and 3."
    assert said(findings.grouping(texts())) == "The texts fall into 2 clusters, of 4 and 2."


def test_three_clusters():
    analysis = clumps(town_table(a=[50, 51, 90, 1, 2, 3, 52, 53], b=[1, 2, 1, 2, 1, 2, 1, 2]), clusters__count=3)
    assert said(findings.grouping(analysis)) == "The rows fall into 3 clusters, of 3, 4 and 1."
    assert [findings.members(analysis, number, ENGLISH) for number in (1, 2, 3)] == [
        "Dale, Elm and Ford",
        "Alta, Berg, Glen and Holt",
        "Cove",
    ]


@pytest.mark.parametrize(
    ("overlap", "word"),
    [(1, "stable"), (0.85, "stable"), (0.84, "fairly stable"), (0.6, "fairly stable"), (0.59, "unstable")],
)
def test_the_word_for_an_overlap(overlap, word):
    assert said(findings.stability_word(overlap)) == word


@pytest.mark.parametrize(
    ("overlaps", "verdict"),
    [
        ((0.85, 1), STABLE),
        ((0.85, 0.84), "The clustering is not fully stable: cluster 2 shifts when the rows are resampled."),
        ((0.2, 0.9, 0.7), "The clustering is not fully stable: clusters 1 and 3 shift when the rows are resampled."),
    ],
)
def test_the_clusters_that_shift_are_named(overlaps, verdict):
    assert said(findings.stability(with_overlaps(*overlaps))) == [verdict, NOT_SEPARATE]


@pytest.mark.parametrize(
    ("rows", "more"),
    [(40, []), (600, []), (601, ["Stability is judged on a sample of 600 rows, which understates it."])],
)
def test_two_far_heaps_are_stable_and_a_sample_is_owned_up_to(rows, more):
    assert said(findings.stability(two_heaps(rows))) == [STABLE, NOT_SEPARATE, *more]


def test_each_clusters_note():
    analysis = with_overlaps(0.7, 0.9)  # Berg and Ford lie exactly at the centres
    assert said([findings.cluster_note(analysis, number) for number in (1, 2)]) == [
        "Members: 3. Most typical: Berg. This cluster is fairly stable (overlap 0.70).",
        "Members: 5. Most typical: Ford. This cluster is stable (overlap 0.90).",
    ]


def test_members_are_in_alphabetical_order():
    analysis = clumps(CLUMPS.assign(Town=["Zed", "el Paso", "Cove", *NAMES[3:]]))
    assert findings.members(analysis, 1, ENGLISH) == "Cove, el Paso and Zed"


def test_members_beyond_the_list_are_counted():
    assert findings.members(clumps(), 2, Translator(most_listed=2)) == "Dale, Elm and 3 more"


def test_of_a_vast_cluster_the_first_2000_are_sorted_and_all_are_counted():
    names = [f"Town {number:04}" for number in range(2060, 0, -1)]  # the 2,000th is number 61
    table = pd.DataFrame({"Town": names, "a": [0.0] * 2055 + [100] * 5, "b": np.arange(2060) % 2})
    assert findings.members(clumps(table), 1, Translator(most_listed=2)) == "Town 0061, Town 0062 and 2,053 more"


def test_the_table_of_members():
    analysis = with_cluster_named(with_overlaps(0.7, 0.9), 2, "East")
    assert_table(
        tables.members(analysis, ENGLISH),
        {
            "Town": NAMES,
            "Cluster": [1, 1, 1, 2, 2, 2, 2, 2],
            "Name": ["Low Along"] * 3 + ["East"] * 5,
            "Confidence (%)": [100, 90, 80, 70, 60, 50, 40, 30],
            "PC1": CLUMPS["Along"] - 230 / 8,
            "PC2": CLUMPS["Across"] - 20,
        },
    )


def test_the_overview():
    assert_table(
        tables.overview(with_overlaps(0.5, 0.9), ENGLISH),
        {
            "Cluster": ["1. Low Along", "2. High Along"],
            "Members": [3, 5],
            "Most typical": ["Berg", "Ford"],
            "Stability": ["unstable", "stable"],
            "Mean Jaccard": [0.5, 0.9],
        },
    )


def test_the_profiles_are_means_in_the_tables_units():
    assert_table(
        tables.profiles(clumps(), ENGLISH),
        {"Indicator": ["Along", "Across"], "All": [230 / 8, 20], "1. Low Along": [10, 20], "2. High Along": [40, 20]},
    )


def test_the_traits_run_from_the_most_distinctive_down():
    # Each column is a step between the halves, plus its own contrast within them: the larger the step, the more it
    # sets the halves apart.
    half = np.repeat([0, 1], 4)
    own = [[1, 1, -1, -1] * 2, [1, -1, 1, -1] * 2, [1, -1, -1, 1] * 2, [1, 1, -1, -1, -1, -1, 1, 1]]
    own.append([1, -1, 1, -1, -1, 1, -1, 1])
    steps = {"a": 1, "b": 5, "c": -4, "d": 2, "e": 3}
    table = town_table(**{name: 10 + step * half + part for (name, step), part in zip(steps.items(), own, strict=True)})
    analysis = clumps(table, components__count=1)
    assert_table(
        tables.traits(analysis, ENGLISH, 2),
        {"Indicator": ["b", "c", "e", "d"], "Here": [15, 6, 13, 12], "All": [12.5, 8, 11.5, 11]},
    )
    assert_table(tables.traits(analysis, ENGLISH, 1, most=1), {"Indicator": ["b"], "Here": [10], "All": [12.5]})


def test_the_traits_of_texts_are_shares_of_texts_with_the_word():
    assert_table(
        tables.traits(texts(), ENGLISH, 1, most=2),
        {"Word": ["water", "well"], "Texts here (%)": [100, 100], "All texts (%)": [400 / 6, 400 / 6]},
    )


def test_the_table_of_splits():
    # Points at 0, 2, 10 and 14. A silhouette is 1 - (mean distance to its own) / (to the next cluster), or 0 alone.
    analysis = clumps(town_table(a=0.6 * np.array([0, 2, 10, 14]), b=0.8 * np.array([0, 2, 10, 14])))
    assert_table(
        tables.choices(analysis, ENGLISH),
        {
            "Clusters": [2, 3],
            "Silhouette": [(10 / 12 + 8 / 10 + 5 / 9 + 9 / 13) / 4, (8 / 10 + 6 / 8) / 4],
            "Within-cluster sum of squares": [1 + 1 + 4 + 4, 1 + 1],
            "Largest cluster (%)": [50, 50],
        },
    )


def test_splits_are_shown_up_to_eight_clusters():
    analysis = clumps(pd.DataFrame({"a": np.arange(12.0) ** 2, "b": np.arange(12) % 2}), clusters__method="ward")
    assert tables.choices(analysis, ENGLISH)["Clusters"].tolist() == [2, 3, 4, 5, 6, 7, 8]
