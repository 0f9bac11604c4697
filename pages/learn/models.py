from functools import partial

import streamlit as st

from pages.shared import address, display
from pages.shared.lesson import PICTURE_HEIGHT, Lesson
from pca_core.base.i18n import msg
from pca_core.lessons.models import computation as models
from pca_core.lessons.models import findings, tables
from pca_core.lessons.models.figures import accuracy_and_time, coefficients_and_error
from pca_core.lessons.pictures.computation import DIGITS_CREDIT

lesson = Lesson.begin("models", msg("Does a model do better on a few components?"))
t = lesson.t


def neighbours() -> None:
    with lesson.controls:
        sizes = {side: msg("{side} × {side} pixels", side=side) for side in (8, 16, 32)}
        side = lesson.choice(t("Size of each digit"), "side", sizes, 32, st.radio)
        noise = lesson.slider(t("Noise (% of white)"), "noise", 50, 0, 100, 25)
        display.aside(t(DIGITS_CREDIT))
    trial = models.neighbours_on_digits(side, noise / 100)
    with lesson.picture:
        draw = partial(accuracy_and_time, trial, t, PICTURE_HEIGHT)
        lesson.chart(
            "neighbours",
            draw(),
            t("Accuracy and time of nearest neighbours, against the number of components"),
            partial(tables.neighbours, trial, t),
            draw(narrow=True),
        )
    lesson.takeaway(*map(t, findings.neighbours_takeaway(trial)))
    lesson.exercise(*map(t, findings.neighbours_exercise(trial)))
    lesson.mathematics(findings.NEIGHBOURS_FORMULAS, [t(findings.NEIGHBOURS_METHOD)], models.NEIGHBOURS_SNIPPET)


def regression() -> None:
    with lesson.controls:
        correlation = lesson.slider(t("Correlation between inputs"), "r", 0.95, 0.0, 0.99, 0.01)
        count = lesson.slider(t("Components, k"), "k", 1, 1, len(models.COEFFICIENTS), 1)
    trial = models.try_regression(correlation)
    with lesson.picture:
        draw = partial(coefficients_and_error, trial, count, t, PICTURE_HEIGHT)
        lesson.chart(
            "regression",
            draw(),
            t("Coefficients and error of least squares, and of regression on components"),
            partial(tables.regression, trial, t),
            draw(narrow=True),
        )
    lesson.takeaway(*map(t, findings.regression_takeaway(trial, count)))
    lesson.exercise(*map(t, findings.regression_exercise()))
    lesson.mathematics(findings.REGRESSION_FORMULAS, [t(findings.REGRESSION_METHOD)], models.REGRESSION_SNIPPET)


with lesson.controls:
    lesson.presets(
        {"neighbours": (msg("Neighbours"), {}), "regression": (msg("Regression"), {"part": "regression"})}, tabs=True
    )
(regression if address.text("part") == "regression" else neighbours)()
lesson.end()
