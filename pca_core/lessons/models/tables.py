"""The numbers behind the lesson on models."""

import pandas as pd

from pca_core.base.i18n import Translator
from pca_core.lessons.models.computation import NeighbourTrial, RegressionTrial


def neighbours(trial: NeighbourTrial, t: Translator) -> pd.DataFrame:
    """A row for each count of components, and a last for no PCA."""
    columns = {
        t("Components"): [*map(t.number, trial.counts), t("No PCA")],
        t("Accuracy (%)"): [*100 * trial.accuracies, 100 * trial.plain_accuracy],
        t("Time to classify (ms)"): [*1000 * trial.seconds, 1000 * trial.plain_seconds],
    }
    return pd.DataFrame(columns)


def regression(trial: RegressionTrial, t: Translator) -> pd.DataFrame:
    """A row for each count of components; the last is least squares."""
    columns = {
        t("Components"): range(1, len(trial.errors) + 1),
        t("Error on new rows"): trial.errors,
        t("Standard deviation of a coefficient"): trial.spreads,
        t("Coefficients with the wrong sign (%)"): 100 * trial.wrong_signs,
    }
    return pd.DataFrame(columns)
