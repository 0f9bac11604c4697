import streamlit as st

from pages.shared import address
from pages.shared.lesson import PICTURE_HEIGHT, Lesson
from pages.shared.number_cells import number_cells
from pages.shared.widgets import button
from pca_core.base.i18n import msg
from pca_core.lessons.steps import computation as steps
from pca_core.lessons.steps import findings, tables
from pca_core.lessons.steps.figures import step_figure

lesson = Lesson.begin("steps", msg("What does PCA do to a table, step by step?"))
visit, t = lesson.visit, lesson.t
rows = steps.rows_from(address.text("rows"))
working = steps.work_out(rows)


def keep(changed: steps.Rows) -> None:
    address.write("rows", steps.rows_as_text(changed), steps.rows_as_text(steps.PRESET))


with lesson.controls:
    lesson.presets(
        {
            "line": (msg("Three points on a line"), {}),
            "scattered": (msg("Five scattered points"), {"rows": "2_1~3_4~5_2~7_6~8_5"}),
            "square": (msg("The corners of a square"), {"rows": "1_1~1_3~3_3~3_1"}),
        },
        keep=["step"],
    )
    typed = number_cells(visit, tables.COLUMNS, rows, keep)
    with st.container(horizontal=True):
        is_full, is_least = len(rows) == steps.MOST_ROWS, len(rows) == steps.FEWEST_ROWS
        button(visit, t("Add a row"), "steps-add", lambda: keep((*typed(), (0, 0))), disabled=is_full)
        button(visit, t("Remove one"), "steps-remove", lambda: keep(typed()[:-1]), disabled=is_least)

with lesson.picture:
    step = lesson.choice(
        t("Step"),
        "step",
        findings.STEPS,
        widget=st.segmented_control,
        label_visibility="collapsed",
        width="stretch",
        wrap=True,
    )
    left, right = st.columns([4, 3], gap="medium")
    with left:
        lesson.chart(
            "steps",
            step_figure(working, step, t, PICTURE_HEIGHT - 30),
            t("The rows as points, with what this step adds"),
            lambda: tables.points(working, t),
        )
    with right:
        for title, numbers in tables.working_of(working, step, t).items():
            lesson.numbers(title, numbers)

lesson.takeaway(t(findings.takeaway(working, step)))
lesson.exercise(*map(t, findings.exercise()))
lesson.mathematics(
    [
        r"Z = X - \bar{x}, \qquad S = \frac{Z^\top Z}{n-1}, \qquad S\,v_j = \lambda_j v_j, \qquad T = Z\,V",
        r"Z = U \operatorname{diag}(s)\, V^\top \quad\Rightarrow\quad \lambda_j = \frac{s_j^2}{n-1}",
    ],
    [
        t(
            "PCA Atlas turns each axis so that its entries add up to a positive number. scikit-learn makes the "
            "largest entry positive, so rounding decides a tie. NumPy's SVD leaves the sign as it falls."
        )
    ],
    steps.SNIPPET,
)
lesson.end()
