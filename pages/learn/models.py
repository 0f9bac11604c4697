from functools import partial

import streamlit as st

from pages.shared import address
from pages.shared.lesson import PICTURE_HEIGHT, Lesson, Presets
from pca_core.base.i18n import msg
from pca_core.lessons.models import computation as models
from pca_core.lessons.models import findings, tables
from pca_core.lessons.models.figures import accuracy_and_time, coefficients_and_error
from pca_core.lessons.pictures.computation import DIGITS_CREDIT

PARTS: Presets = {"neighbours": (msg("Neighbours"), {}), "regression": (msg("Regression"), {"part": "regression"})}

lesson = Lesson.begin("models", msg("Does a model do better on a few components?"))
t = lesson.t


def neighbours() -> None:
    sizes = {side: msg("{side} × {side} pixels", side=side) for side in (8, 16, 32)}
    side = lesson.choice(t("Size of each digit"), "side", sizes, 32, st.radio)
    noise = lesson.slider(t("Noise (% of white)"), "noise", 50, 0, 100, 25)
    lesson.note(t(DIGITS_CREDIT))
    trial = models.neighbours_on_digits(side, noise / 100)
    draw = partial(accuracy_and_time, trial, t, PICTURE_HEIGHT)
    description = t("Accuracy and time of nearest neighbours, against the number of components")
    lesson.chart("neighbours", draw(), description, partial(tables.neighbours, trial, t), draw(narrow=True))
    lesson.conclude(findings.neighbours_takeaway(trial), findings.neighbours_exercise(trial))
    lesson.mathematics(findings.NEIGHBOURS_FORMULAS, findings.NEIGHBOURS_METHOD, models.NEIGHBOURS_SNIPPET)


def regression() -> None:
    correlation = lesson.slider(t("Correlation between inputs"), "r", 0.95, 0.0, 0.99, 0.01)
    count = lesson.slider(t("Components, k"), "k", 1, 1, len(models.COEFFICIENTS), 1)
    trial = models.try_regression(correlation)
    draw = partial(coefficients_and_error, trial, count, t, PICTURE_HEIGHT)
    description = t("Coefficients and error of least squares, and of regression on components")
    lesson.chart("regression", draw(), description, partial(tables.regression, trial, t), draw(narrow=True))
    lesson.conclude(findings.regression_takeaway(trial, count), findings.regression_exercise())
    lesson.mathematics(findings.REGRESSION_FORMULAS, findings.REGRESSION_METHOD, models.REGRESSION_SNIPPET)


lesson.presets(PARTS, tabs=True)
(regression if address.text("part") == "regression" else neighbours)()
lesson.end()
