import numpy as np
import pytest
from sklearn.decomposition import PCA
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import cross_val_predict
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline

from pca_core.lessons.models import computation as models
from pca_core.lessons.shared.fitting import folds
from tests.support import correlated


def held_out(labels):
    """Folds x rows, after checking that each fold trains on all the other rows."""
    rows = np.arange(len(labels))
    assert all(sorted([*train, *held]) == list(rows) for train, held in folds(labels))
    return np.array([np.isin(rows, held) for _, held in folds(labels)])


@pytest.mark.filterwarnings("error")
def test_folds_hold_out_every_row_once_and_share_out_each_class():
    labels = np.repeat([0, 1, 2], [50, 10, 3])
    held = held_out(labels)
    assert (held.sum(axis=0) == 1).all()
    assert held[:, labels == 1].sum(axis=1).tolist() == [2] * 5
    assert held[:, labels == 2].sum(axis=1).max() == 1


@pytest.mark.parametrize("sizes", [(3, 3), (4, 4), (3, 3, 3), (3, 3, 4), (5, 3), (4,) * 10])
def test_classes_smaller_than_the_number_of_folds_still_get_five(sizes):
    labels = np.repeat(np.arange(len(sizes)), sizes)
    held = held_out(labels)
    assert len(held) == 5 and (held.sum(axis=0) == 1).all()
    assert all(len(set(labels[~rows])) >= 2 for rows in held)


def test_accuracy_is_that_of_a_pipeline_with_pca_inside_each_fold():
    values = np.random.default_rng(0).normal(size=(120, 70))
    labels = (values[:, :20].sum(axis=1) > 0).astype(int)
    trial, splits = models.try_neighbours(values, labels), folds(labels)

    def accuracy(inputs, *steps):
        return np.mean(
            cross_val_predict(make_pipeline(*steps, KNeighborsClassifier()), inputs, labels, cv=splits) == labels
        )

    np.testing.assert_allclose(trial.accuracies, [accuracy(values, PCA(k, svd_solver="full")) for k in trial.counts])
    assert trial.plain_accuracy == accuracy(values)
    # The test can tell: fitting PCA once, on all rows, gives other figures.
    assert not np.allclose(trial.accuracies, [accuracy(PCA(k).fit_transform(values)) for k in trial.counts])


def test_a_few_components_beat_all_the_pixels_of_noisy_digits():
    trial = models.neighbours_on_digits(16, 0.5)
    assert trial.columns == 16 * 16
    assert trial.counts[trial.enough] < 8 * 8  # the enlarged digits hold no more than their own pixels
    assert trial.accuracies[trial.enough] > trial.plain_accuracy + 0.02
    assert (trial.seconds > 0).all()


def test_accuracy_falls_again_in_full_noise_as_the_exercise_says():
    accuracies = models.neighbours_on_digits(16, 1.0).accuracies
    assert max(accuracies[0], accuracies[-1]) < accuracies.max() - 0.05


def test_regression_on_components_matches_scikit_learn():
    table = correlated(30, 5).to_numpy()
    inputs, outcome = table[:, :4] + 10, table[:, 4] + 3
    found = models.component_regressions(inputs, outcome)
    np.testing.assert_allclose(found[-1], LinearRegression().fit(inputs, outcome).coef_)
    pipeline = make_pipeline(PCA(2), LinearRegression()).fit(inputs, outcome)
    np.testing.assert_allclose(found[1], pipeline[1].coef_ @ pipeline[0].components_)


@pytest.mark.parametrize("correlation", [0.0, 0.95])
def test_least_squares_errs_and_varies_as_theory_says(correlation):
    trial, n, p = models.try_regression(correlation), models.ROWS, len(models.COEFFICIENTS)
    precision = np.linalg.inv(correlation + (1 - correlation) * np.eye(p))[0, 0]
    assert trial.errors[-1] ** 2 == pytest.approx((1 + 1 / n) * (n - 2) / (n - p - 2), rel=0.05)
    assert trial.spreads[-1] ** 2 == pytest.approx(precision / (n - p - 2), rel=0.1)
    assert (trial.errors[0] < trial.errors[-1]) == (correlation > 0)
