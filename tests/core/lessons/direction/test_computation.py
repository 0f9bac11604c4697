import numpy as np
import plotly.graph_objects as go
import pytest

from pca_core.base.i18n import ENGLISH
from pca_core.lessons.direction import computation as direction
from pca_core.lessons.direction.figures import turning_cloud, turning_line
from pca_core.lessons.shared.snippets import output_of
from tests.support import analysis_of, correlated


def test_the_preset_has_the_eigenvalues_of_its_covariance_matrix():
    cloud = direction.normal_cloud()
    root = np.hypot(37.5, 30)  # of [[100, 30], [30, 25]], whose mean eigenvalue is 62.5
    assert cloud.population == pytest.approx([62.5 + root, 62.5 - root])
    assert list(cloud.population.round(2)) == [110.52, 14.48]
    assert cloud.plane.values.shape == (500, 2)
    assert cloud.plane.scaling.centre == pytest.approx([15, 230], abs=1.5)
    assert cloud.plane.eigenvalues == pytest.approx(cloud.population, rel=0.15)
    assert cloud.plane.angle == pytest.approx(np.degrees(np.arctan(60 / 75)) / 2, abs=3)


def test_a_line_holds_the_variance_of_the_projections_and_pc1_the_most():
    cloud = direction.normal_cloud()
    x, y = cloud.plane.values.T
    assert cloud.view(45).along == pytest.approx(np.var(x + y, ddof=1) / 2)
    assert cloud.view(45).across == pytest.approx(np.var(x - y, ddof=1) / 2)
    best = cloud.view(cloud.plane.angle)
    assert [best.along, best.across] == pytest.approx(cloud.plane.eigenvalues)
    assert all(view.along <= best.along for view in cloud.lines())


@pytest.mark.parametrize("correlation", [0.6, -0.95])
def test_turning_the_cloud_removes_its_correlation(correlation):
    cloud = direction.normal_cloud(correlation)
    first, *_, last = cloud.turns()
    assert first.correlation == pytest.approx(np.corrcoef(cloud.plane.values.T)[0, 1])
    assert last.correlation == pytest.approx(0, abs=1e-12)
    assert abs(last.angle) <= 90
    assert np.abs(cloud.shown @ last.basis) == pytest.approx(np.abs(cloud.plane.scores))


def test_two_standardised_columns_give_one_plus_and_minus_r_from_all_rows():
    table = correlated(3000, 4)
    cloud = direction.table_cloud(analysis_of(table).prepared, 1, 3)
    r = abs(table["v1"].corr(table["v3"]))
    assert cloud.plane.eigenvalues == pytest.approx([1 + r, 1 - r])
    assert len(cloud.shown) == 500


def test_arrows_are_one_standard_deviation_long_and_pc1_waits_for_the_reveal():
    cloud = direction.normal_cloud()
    traces = {trace.name: trace for trace in turning_line(cloud, 0, True, ENGLISH, 400).data}
    for name, variance in zip(("PC1", "PC2"), cloud.plane.eigenvalues, strict=True):
        assert np.hypot(np.diff(traces[name].x)[0], np.diff(traces[name].y)[0]) == pytest.approx(variance**0.5)
    assert "PC1" not in [trace.name for trace in turning_line(cloud, 0, False, ENGLISH, 400).data]


def test_figures_are_valid_and_keep_column_names_as_text():
    table = correlated(50, 3).rename(columns={"v0": "<b>x</b>"})
    cloud = direction.table_cloud(analysis_of(table).prepared, 0, 1)
    assert go.Figure(turning_line(cloud, 0, True, ENGLISH, 400).to_dict()).layout.xaxis.title.text.startswith("&lt;b")
    go.Figure(turning_cloud(cloud, 0, ENGLISH, 400).to_dict())


def test_the_snippet_runs():
    assert "population eigenvalues: [110.52  14.48]" in output_of(direction.SNIPPET)
