import numpy as np
import plotly.graph_objects as go
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pca_core.base.i18n import ENGLISH
from pca_core.lessons.shared.snippets import output_of
from pca_core.lessons.steps import computation as steps
from pca_core.lessons.steps.figures import step_figure
from pca_core.lessons.steps.findings import STEPS, takeaway
from pca_core.lessons.steps.tables import working_of
from tests.support import assert_same_up_to_sign

ROOT_2 = np.sqrt(2)
SCATTERED = ((2, 1), (3, 4), (5, 2), (7, 6), (8, 5))
SQUARE = ((1, 1), (1, 3), (3, 3), (3, 1))


def test_three_points_on_a_line_by_hand():
    working = steps.work_out(steps.PRESET)
    plane = working.plane
    assert plane.centred.tolist() == [[-1, -1], [0, 0], [1, 1]]
    assert plane.covariance == pytest.approx(np.ones((2, 2)))
    assert plane.eigenvalues == pytest.approx([2, 0])
    assert plane.axes[:, 0] == pytest.approx([1 / ROOT_2, 1 / ROOT_2])
    assert plane.scores[:, 0] == pytest.approx([-ROOT_2, 0, ROOT_2])
    assert working.singular_values == pytest.approx([2, 0])


def test_the_three_routes_agree_up_to_sign():
    working = steps.work_out(SCATTERED)
    root = np.hypot(1.1, 4)  # of [[6.5, 4], [4, 4.3]]
    for route in (working.plane, working.svd, working.scikit_learn()):
        assert route.eigenvalues == pytest.approx([5.4 + root, 5.4 - root])
        assert_same_up_to_sign(route.axes, working.plane.axes)


@pytest.mark.parametrize("rows", [steps.PRESET, SCATTERED, SQUARE, ((0.1, 0.7),) * 3, ((0, 0),) * 3])
@pytest.mark.parametrize("step", STEPS)
def test_every_step_can_be_shown(rows, step):
    working = steps.work_out(rows)
    go.Figure(step_figure(working, step, ENGLISH, 400).to_dict())
    assert ENGLISH(takeaway(working, step))
    assert all(np.isfinite(table).all(axis=None) for table in working_of(working, step, ENGLISH).values())


@given(st.text("0123456789_~-.einfa", max_size=40))
def test_any_address_gives_a_small_table_that_can_be_written_back(written):
    rows = steps.rows_from(written)
    assert 3 <= len(rows) <= 6
    assert steps.rows_from(steps.rows_as_text(rows)) == rows


def test_long_tables_are_cut_and_large_numbers_clamped():
    assert steps.rows_from("inf_-1e9~" * 500) == ((1000, -1000),) * 6


def test_the_snippet_runs():
    assert "by SVD: [2. 0.]" in output_of(steps.SNIPPET)
