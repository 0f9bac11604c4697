import streamlit as st

from pages.shared import address
from pages.shared.lesson import PICTURE_HEIGHT, Lesson
from pages.shared.widgets import button
from pca_core.base.i18n import msg
from pca_core.lessons.solvers import computation as solvers
from pca_core.lessons.solvers import findings, tables
from pca_core.lessons.solvers.figures import error_lines, time_lines

QUESTIONS = {
    "error": msg("Which solver stays right when a table is nearly flat?"),
    "time": msg("Which solver is fastest, and on what shape of table?"),
}
part = address.option("part", QUESTIONS, "error")
lesson = Lesson.begin("solvers", QUESTIONS[part])
t, height = lesson.t, PICTURE_HEIGHT + 20


def accuracy() -> None:
    errors = solvers.errors()
    lowest, *_, highest = solvers.POWERS
    power = lesson.slider(t("Condition number, as a power of ten"), "power", 8, lowest, highest, 1)
    revealed = lesson.guess(t("Which is furthest off here?"), findings.NAMES, errors.loc[power].idxmax())
    figure = error_lines(errors, power, revealed, t, height)
    description = t("Each solver's error as the condition number grows")
    lesson.chart("solver-errors", figure, description, lambda: tables.correct_digits(errors, t))
    lesson.conclude(findings.error_takeaway(errors, power, revealed), findings.error_exercise(errors))


def speed() -> None:
    # Kept for this tab, so that the answer does not change between the guess and the reveal.
    measured = st.session_state.setdefault("solver-timings", {})
    side = lesson.choice(t("Cells in each table"), "side", {side: t.number(side**2) for side in solvers.SIDES})
    if side not in measured:
        measured[side] = solvers.timings(side)
    timings = measured[side]
    fastest = timings.loc[side, side].idxmin()
    revealed = lesson.guess(t("Which is fastest on the square table?"), findings.NAMES, fastest)
    with lesson.controls:
        button(lesson.visit, t("Measure again"), "solvers-again", measured.clear, icon=":material/timer:")
    figure = time_lines(timings, revealed, t, height)
    description = t("Each solver's time as the table goes from tall to wide")
    lesson.chart("solver-times", figure, description, lambda: tables.milliseconds(timings, t))
    lesson.conclude(findings.time_takeaway(timings, revealed), findings.time_exercise(timings))


lesson.presets({"error": (msg("Error"), {}), "time": (msg("Time"), {"part": "time"})}, tabs=True)
(accuracy if part == "error" else speed)()
lesson.mathematics(
    [
        r"\kappa = \frac{s_1}{s_5}, \qquad \delta_{\mathrm{SVD}} \approx \varepsilon\,\kappa, \qquad "
        r"\delta_{X^\top X} \approx \varepsilon\,\kappa^2, \qquad \varepsilon \approx 10^{-16}"
    ],
    [
        msg(
            "The tables are built from known singular values s, so the relative error δ is measured against the truth."
        ),
        msg("On a wide table, the covariance route multiplies rows instead of columns (the Gram matrix)."),
        msg("Power iteration multiplies a vector by the table until it stops turning."),
        msg("The randomized solver decomposes a small random sketch of the table."),
        msg("Incremental PCA reads the rows in batches, and keeps only five components between them."),
        msg("ARPACK needs only products with the table, which suits sparse ones; here it gets the same dense table."),
    ],
    solvers.SNIPPET,
)
lesson.end()
