from dataclasses import replace

import numpy as np
import pytest

from pca_core.base.i18n import ENGLISH
from pca_core.lessons.models import findings, tables
from pca_core.lessons.models.computation import NeighbourTrial, RegressionTrial
from tests.core.lessons.reading import assert_columns, said

# 4 components come within a point of the best, which is at 8.
NEIGHBOURS = NeighbourTrial(
    columns=64,
    counts=[2, 4, 8, 16],
    accuracies=np.array([0.6, 0.945, 0.95, 0.93]),
    seconds=np.array([0.01, 0.02, 0.03, 0.04]),
    plain_accuracy=0.9,
    plain_seconds=0.07,
    pca_seconds=0.3,
)
# Four samples, the same for each of six inputs. The true coefficients are positive.
ESTIMATES = np.array([[1, 1, 1, 1], [-1, 3, 3, 3], [2, 2, 2, 2], [-3, -3, -3, 3]], dtype=float)
REGRESSION = RegressionTrial(np.dstack([ESTIMATES] * 6), errors=np.array([2.5, 1.1, 1.501, 1.5]))


def test_the_takeaway_on_neighbours_is_at_the_fewest_components_that_do():
    assert said(findings.neighbours_takeaway(NEIGHBOURS)[0]) == (
        "With k = 4, 94.5% of digits are named correctly in 20 ms; with all 64 columns, 90.0% in 70 ms."
    )


@pytest.mark.parametrize(
    ("plain_seconds", "words"),
    [
        (0.015, "and saves no time here."),
        (0.0202, "and saves no time here."),
        (0.021, "which pays off only over many predictions."),
        (0.32, "which pays off only over many predictions."),
        (0.321, "which is less than it saved."),
    ],
)
def test_pcas_own_time_is_set_against_what_it_saves(plain_seconds, words):
    _, cost = findings.neighbours_takeaway(replace(NEIGHBOURS, plain_seconds=plain_seconds))
    assert said(cost) == f"PCA itself took 300 ms, {words}"


@pytest.mark.parametrize(
    ("count", "wrong", "ending"),
    [
        (1, "0%", "2.50. Here the dropped components held part of the answer."),
        (2, "25%", "1.10. Here the dropped components held mostly noise."),
        (3, "0%", "1.50."),
    ],
)
def test_the_takeaway_on_regression(count, wrong, ending):
    assert said(findings.regression_takeaway(REGRESSION, count)) == (
        f"Least squares gives 75% of coefficients the wrong sign; with k = {count} it is {wrong}. "
        f"The error on new rows goes from 1.50 to {ending}"
    )


def test_all_components_are_least_squares():
    assert said(findings.regression_takeaway(REGRESSION, 4)) == (
        "With every component kept, regression on components is least squares. Keep fewer."
    )


def test_long_times_are_given_to_the_millisecond():
    slow = replace(NEIGHBOURS, seconds=np.arange(1.0, 5), plain_seconds=7, pca_seconds=30)
    result, cost = map(said, findings.neighbours_takeaway(slow))
    assert "in 2,000 ms;" in result and result.endswith("in 7,000 ms.") and "took 30,000 ms" in cost


def test_the_exercises(monkeypatch):
    task, answer = map(said, findings.neighbours_exercise(NEIGHBOURS))
    assert "noise up to 100%" in task and answer.endswith("accuracy peaks at k = 8, with 95.0%.")
    monkeypatch.setattr(findings, "try_regression", {0: replace(REGRESSION, errors=np.array([2.5, 1.1, 1.3, 1.5]))}.get)
    task, answer = map(said, findings.regression_exercise())
    assert task.startswith("Set the correlation to 0 and keep one component.")
    assert answer.startswith("Least squares, with an error of 1.50 against 2.50.")


def test_the_methods_give_the_trials_sizes():
    assert "its 5 nearest neighbours, in 5-fold cross-validation" in said(findings.NEIGHBOURS_METHOD)
    assert "200 samples of 20 rows are drawn, with 6 equally" in said(findings.REGRESSION_METHOD)


def test_the_table_of_neighbours():
    assert_columns(
        tables.neighbours(NEIGHBOURS, ENGLISH),
        {
            "Components": ["2", "4", "8", "16", "No PCA"],
            "Accuracy (%)": [60, 94.5, 95, 93, 90],
            "Time to classify (ms)": [10, 20, 30, 40, 70],
        },
    )


def test_the_table_of_regressions():
    assert_columns(
        tables.regression(REGRESSION, ENGLISH),
        {
            "Components": [1, 2, 3, 4],
            "Error on new rows": [2.5, 1.1, 1.501, 1.5],
            "Standard deviation of a coefficient": [0, 2, 0, 3],  # half the distance of the odd one of four
            "Coefficients with the wrong sign (%)": [0, 25, 0, 75],
        },
    )
