from dataclasses import replace

import numpy as np
import pytest

from pca_core.base.i18n import ENGLISH
from pca_core.lessons.failures import findings, tables
from pca_core.lessons.failures.computation import Classes, Pull, Split
from pca_core.lessons.failures.embeddings import Cloud, View
from pca_core.lessons.failures.figures import classes_figure, outlier_figure, views_figure
from tests.core.lessons.reading import assert_columns, captions, said, slider_labels

POINTS = np.arange(10.0).reshape(5, 2)
ACROSS, UP = np.eye(2)
# Kernel PCA classifies best after PCA itself, and t-SNE keeps the most neighbours.
VIEWS = [
    View("pca", POINTS, kept=0.4, accuracy=0.95, seconds=0.001),
    View("kernel", POINTS, kept=0.3, accuracy=0.9, seconds=0.02),
    View("tsne", POINTS, kept=0.8, accuracy=0.7, seconds=0.5),
]
UNGROUPED = [replace(view, accuracy=np.nan) for view in VIEWS]


def classes(lda, both):
    by_pca, by_lda, by_both = (Split(POINTS[:, 0], accuracy) for accuracy in (0.52, lda, both))
    return Classes(POINTS, np.arange(5) % 2, 0.93, ACROSS, UP, 2, by_pca=by_pca, by_lda=by_lda, by_both=by_both)


def pull(outliers, kept, distance=12):
    return Pull(distance, POINTS, outliers, np.array(kept, dtype=bool), UP, ACROSS, plain_turn=70, robust_turn=4)


@pytest.mark.parametrize(
    ("both", "ending"),
    [
        (0.86, "LDA alone now fits the noise; after PCA it gets 86%."),
        (0.84, "PCA keeps the direction with the most variance, which need not be the one that matters."),
    ],
)
def test_the_takeaway_on_classes_credits_pca_only_with_a_clear_lead(both, ending):
    assert said(findings.classes_takeaway(classes(lda=0.8, both=both))) == (
        f"PC1 alone classifies 52% of new rows correctly, about as a coin would; LDA gets 80%. {ending}"
    )


def test_the_exercise_on_classes(monkeypatch):
    monkeypatch.setattr(findings, "separate_classes", lambda *asked: {(200, 2): classes(lda=0.6, both=0.97)}[asked])
    task, answer = map(said, findings.classes_exercise())
    assert task.startswith("Add 200 columns of noise, and keep two components.")
    assert "LDA fits the noise and gets 60%." in answer and "LDA on them gets 97%." in answer


def test_the_best_rival_is_set_beside_pca():
    assert said(findings.rings_takeaway(VIEWS)).endswith(
        "its plane gets 95% of rows right. The best method that can bend them, Kernel PCA, gets 90%."
    )
    assert said(findings.roll_takeaway(UNGROUPED)).endswith(
        "keeps 40% of each point's neighbours. The best method that can bend, t-SNE, keeps 80%."
    )
    assert said(findings.table_takeaway(VIEWS)).endswith(
        "give its group correctly 95% of the time. The best of the others, Kernel PCA, reaches 90%."
    )
    assert said(findings.table_takeaway(UNGROUPED)) == (
        "PCA's plane keeps 40% of each row's neighbours. The best of the others, t-SNE, keeps 80%."
    )


@pytest.mark.parametrize(
    ("outliers", "kept", "plain", "robust"),
    [
        (1, [1, 1, 1, 1, 0], "1 row in 5 turns", ", which sets far rows aside,"),
        (2, [0, 1, 1, 1, 0], "2 rows in 5 turn", " takes in 1 added row, and"),
        (2, [1, 1, 1, 1, 1], "2 rows in 5 turn", " takes in 2 added rows, and"),
    ],
)
def test_the_takeaway_on_outliers_says_whether_they_are_set_aside(outliers, kept, plain, robust):
    assert said(findings.outlier_takeaway(pull(outliers, kept))) == (
        f"At a distance of 12, {plain} PC1 by 70°. The robust fit{robust} turns by 4°."
    )


def test_the_fixed_sentences_give_the_examples_sizes():
    assert "fitted on 200 rows, and drawn and judged on 1,000 new ones." in said(findings.CLASSES_METHOD)
    assert "each row's 10 nearest" in said(findings.VIEWS_METHOD)
    assert "Beside these 30 rows it withstands 10 distant outliers, but not 11." in said(findings.OUTLIER_EXERCISE)


def test_the_table_of_splits():
    assert_columns(
        tables.splits(classes(lda=0.8, both=0.9), ENGLISH),
        {"Method": ["PC1 alone", "LDA", "PCA then LDA"], "Accuracy (%)": [52, 80, 90]},
    )


def test_the_table_of_methods_has_accuracy_only_with_groups():
    methods = {"Method": ["PCA", "Kernel PCA", "t-SNE"]}
    rest = {"Neighbours kept (%)": [40, 30, 80], "Time to fit (ms)": [1, 20, 500]}
    assert_columns(tables.scores(VIEWS, ENGLISH), methods | {"Accuracy (%)": [95, 90, 70]} | rest)
    assert_columns(tables.scores(UNGROUPED, ENGLISH), methods | rest)


def test_the_table_of_turns():
    assert_columns(
        tables.turns([pull(1, [0, 1, 1, 1, 0])], ENGLISH),
        {
            "Distance": [12],
            "Turn of PC1 (degrees)": [70],
            "Turn of robust PC1 (degrees)": [4],
            "Rows that the robust fit sets aside": [2],
        },
    )


@pytest.mark.parametrize("narrow", [False, True])
def test_the_panels_captions(narrow):
    assert captions(classes_figure(classes(lda=0.8, both=0.9), True, ENGLISH, 400, narrow)) == [
        "PC1 holds 93% of the variance",
        "PC1 alone: 52% right",
        "LDA: 80% right",
        "PCA with k = 2, then LDA: 90% right",
    ]
    figure = views_figure(Cloud(POINTS), [VIEWS[0], UNGROUPED[2]], ENGLISH, 400, POINTS, narrow=narrow)
    assert captions(figure) == ["The data", "PCA | 95% right", "t-SNE | 80% of neighbours kept"]


def test_the_sliders_caption():
    figure = outlier_figure([pull(1, [1] * 5)], 12, ENGLISH, 400)
    assert slider_labels(figure) == {12: "Distance 12: PC1 turns by 70°, robust PC1 by 4°"}
