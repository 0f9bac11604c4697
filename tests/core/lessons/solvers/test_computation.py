import numpy as np
import plotly.graph_objects as go
import pytest

from pca_core.base.i18n import ENGLISH
from pca_core.base.progress import reporting_to
from pca_core.lessons.shared.snippets import output_of
from pca_core.lessons.solvers import computation as solvers
from pca_core.lessons.solvers.figures import error_lines, time_lines


@pytest.mark.parametrize("name", solvers.SOLVERS)
def test_every_solver_finds_the_eigenvalues_of_an_easy_table(name):
    values, truth = solvers.known_table(16)
    assert truth == pytest.approx(np.array([1, 1 / 4, 1 / 16, 1 / 64, 1 / 256]) / 199)
    assert solvers.SOLVERS[name](values + 3) == pytest.approx(truth, rel=0.02 if name == "incremental" else 1e-8)


def test_covariance_loses_digits_twice_as_fast_as_svd():
    errors = solvers.errors()
    for power in solvers.POWERS:
        assert errors.loc[power, "svd"] < 1e-14 * 10**power
        assert errors.loc[power, "covariance"] < 1e-14 * 100**power
    assert errors.loc[9, "covariance"] > 0.5


def test_timing_covers_every_shape_and_solver_and_reports_progress():
    shares = []
    with reporting_to(shares.append):
        timings = solvers.timings(300)
    assert [rows * columns for rows, columns in timings.index] == [90_000] * 5
    assert (timings > 0).all(axis=None) and len(shares) == timings.size == 30
    assert len(go.Figure(time_lines(timings, True, ENGLISH, 400).to_dict()).data) == 6


def test_only_svd_is_drawn_before_the_reveal():
    figure = go.Figure(error_lines(solvers.errors(), 8, False, ENGLISH, 400).to_dict())
    assert [trace.name for trace in figure.data] == ["SVD"]


def test_the_snippet_shows_the_loss():
    covariance, svd = (float(line.split(": ")[1]) for line in output_of(solvers.SNIPPET).splitlines())
    assert abs(svd / 1e-18 - 1) < 1e-5 < abs(covariance / 1e-18 - 1)
