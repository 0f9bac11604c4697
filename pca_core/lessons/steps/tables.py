"""The working of lesson 2, step by step."""

import numpy as np
import pandas as pd

from pca_core.base.i18n import Translator
from pca_core.lessons.steps.computation import Working

COLUMNS = ["x", "y"]
_COMPONENTS = ["PC1", "PC2"]


def points(working: Working, t: Translator) -> pd.DataFrame:
    """A line for each row: as given, centred, and as scores."""
    plane = working.plane
    columns = [*COLUMNS, t("Centred x"), t("Centred y"), *_COMPONENTS]
    return pd.DataFrame(np.hstack([plane.values, plane.centred, plane.scores]), columns=columns)


def _comparison(working: Working, t: Translator) -> dict[str, pd.DataFrame]:
    routes = (working.plane, working.svd, working.scikit_learn())
    names = [t("Covariance"), "SVD", "scikit-learn"]
    tables = {t("Eigenvalues"): pd.DataFrame([route.eigenvalues for route in routes], names, _COMPONENTS).T}
    for at, component in enumerate(_COMPONENTS):
        axes = pd.DataFrame([route.axes[:, at] for route in routes], names, COLUMNS)
        tables[t("Axis of {component}", component=component)] = axes.T
    return tables


def working_of(working: Working, step: str, t: Translator) -> dict[str, pd.DataFrame]:
    """What a step starts from and what it gives, by title."""
    if step == "compare":
        return _comparison(working, t)
    plane = working.plane
    rows = [t.number(number) for number in range(1, len(plane.values) + 1)]
    means = {t("Means"): pd.DataFrame([plane.scaling.centre], [""], COLUMNS)}
    centred = {t("Centred table"): pd.DataFrame(plane.centred, rows, COLUMNS)}
    covariance = {t("Covariance matrix"): pd.DataFrame(plane.covariance, COLUMNS, COLUMNS)}
    eigenvalues = {t("Eigenvalues"): pd.DataFrame([plane.eigenvalues], ["λ"], _COMPONENTS)}
    axes = {t("Axes (unit eigenvectors)"): pd.DataFrame(plane.axes, COLUMNS, _COMPONENTS)}
    scores = {t("Scores"): pd.DataFrame(plane.scores, rows, _COMPONENTS)}
    singular = [working.singular_values, working.singular_values**2, working.svd.eigenvalues]
    by_svd = {
        t("Singular values"): pd.DataFrame(singular, ["s", "s²", "s²/(n − 1)"], _COMPONENTS),
        t("Axes (right singular vectors)"): pd.DataFrame(working.svd.axes, COLUMNS, _COMPONENTS),
    }
    return {
        "centre": means | centred,
        "covariance": centred | covariance,
        "eigenvectors": covariance | eigenvalues | axes,
        "projection": axes | scores,
        "svd": by_svd,
    }[step]
