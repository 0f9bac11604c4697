import streamlit as st

from pages.shared import address
from pages.shared.lesson import PICTURE_HEIGHT, Lesson, Presets
from pages.shared.number_cells import number_cells
from pages.shared.widgets import button
from pca_core.base.i18n import msg
from pca_core.lessons.steps import computation as steps
from pca_core.lessons.steps import findings, tables
from pca_core.lessons.steps.figures import step_figure

PRESETS: Presets = {
    "line": (msg("Three points on a line"), {}),
    "scattered": (msg("Five scattered points"), {"rows": "2_1~3_4~5_2~7_6~8_5"}),
    "square": (msg("The corners of a square"), {"rows": "1_1~1_3~3_3~3_1"}),
}

lesson = Lesson.begin("steps", msg("What does PCA do to a table, step by step?"))
visit, t = lesson.visit, lesson.t
rows = steps.rows_from(address.text("rows"))
working = steps.work_out(rows)


def keep(changed: steps.Rows) -> None:
    address.write("rows", steps.rows_as_text(changed), steps.rows_as_text(steps.PRESET))


lesson.presets(PRESETS, keep=["step"])
with lesson.controls:
    typed = number_cells(visit, tables.COLUMNS, rows, keep)
    with st.container(horizontal=True):
        is_full, is_least = len(rows) == steps.MOST_ROWS, len(rows) == steps.FEWEST_ROWS
        button(visit, t("Add a row"), "steps-add", lambda: keep((*typed(), (0, 0))), disabled=is_full)
        button(visit, t("Remove one"), "steps-remove", lambda: keep(typed()[:-1]), disabled=is_least)

as_a_bar = {"place": lesson.picture, "label_visibility": "collapsed", "width": "stretch", "wrap": True}
step = lesson.choice(t("Step"), "step", findings.STEPS, "centre", st.segmented_control, **as_a_bar)
left, right = lesson.picture.columns([4, 3], gap="medium")
figure = step_figure(working, step, t, PICTURE_HEIGHT - 30)
description = t("The rows as points, with what this step adds")
lesson.chart("steps", figure, description, lambda: tables.points(working, t), place=left)
with right:
    for title, numbers in tables.working_of(working, step, t).items():
        lesson.numbers(title, numbers)

lesson.conclude(findings.takeaway(working, step), findings.exercise())
lesson.mathematics(
    [
        r"Z = X - \bar{x}, \qquad S = \frac{Z^\top Z}{n-1}, \qquad S\,v_j = \lambda_j v_j, \qquad T = Z\,V",
        r"Z = U \operatorname{diag}(s)\, V^\top \quad\Rightarrow\quad \lambda_j = \frac{s_j^2}{n-1}",
    ],
    msg(
        "PCA Atlas turns each axis so that its entries add up to a positive number. scikit-learn makes the "
        "largest entry positive, so rounding decides a tie. NumPy's SVD leaves the sign as it falls."
    ),
    steps.SNIPPET,
)
lesson.end()
