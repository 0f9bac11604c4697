from dataclasses import replace

import numpy as np
import pytest

from pca_core.base.i18n import ENGLISH
from pca_core.lessons.steps import tables
from pca_core.lessons.steps.computation import Route, Working, work_out
from pca_core.lessons.steps.findings import exercise, takeaway
from tests.core.lessons.reading import assert_columns, said
from tests.core.small_tables import as_received

# About the means (10, 20): 10 times ±(0.8, 0.6), and 5 times ±(-0.6, 0.8). The sums of squares are 200 and 50.
ROWS = ((18, 26), (2, 14), (7, 24), (13, 16), (10, 20))
CENTRED = {"x": [8, -8, -3, 3, 0], "y": [6, -6, 4, -4, 0]}
COVARIANCE = {"x": [146 / 4, 72 / 4], "y": [72 / 4, 104 / 4]}
AXES = {"PC1": [0.8, 0.6], "PC2": [-0.6, 0.8]}
SCORES = {"PC1": [10, -10, 0, 0, 0], "PC2": [0, 0, 5, -5, 0]}
WORKING = work_out(ROWS)


def with_signs(monkeypatch, by_svd, by_scikit_learn):
    """Each library's signs are its own affair, so they are set here."""
    svd, scikit_learn = (
        Route(WORKING.svd.eigenvalues, WORKING.plane.axes * signs) for signs in (by_svd, by_scikit_learn)
    )
    monkeypatch.setattr(Working, "scikit_learn", lambda _: scikit_learn)
    return replace(WORKING, svd=svd)


@pytest.mark.parametrize(
    ("step", "words"),
    [
        ("centre", "Subtract each column's mean, 10 and 20."),
        ("covariance", "divide by n − 1 = 4."),
        ("eigenvectors", "The eigenvalues, 50.000 and 12.500, are the variances along them."),
        ("projection", "PC1 alone keeps 80% of the variance."),
        ("svd", "An eigenvalue is s²/(n − 1): 14.142² / 4 = 50.000."),
    ],
)
def test_each_steps_takeaway(step, words):
    assert words in said(takeaway(WORKING, as_received(step)))


def test_the_divisor_is_one_less_than_an_even_number_of_rows_too():
    four = work_out(ROWS[:4])
    assert "divide by n − 1 = 3." in said(takeaway(four, "covariance"))
    assert "14.142² / 3 = 66.667." in said(takeaway(four, "svd"))


@pytest.mark.parametrize(
    ("by_svd", "by_scikit_learn", "words"),
    [
        ([1, 1], [1, 1], "All three agree, here even in sign."),
        ([-1, 1], [1, 1], "All three agree, but for the sign of PC1."),
        ([1, 1], [1, -1], "All three agree, but for the sign of PC2."),
        ([1, -1], [-1, -1], "All three agree, but for the sign of PC1 and PC2."),
    ],
)
def test_a_flipped_sign_is_named(monkeypatch, by_svd, by_scikit_learn, words):
    assert said(takeaway(with_signs(monkeypatch, by_svd, by_scikit_learn), as_received("compare"))).startswith(words)


def test_a_square_and_a_single_point_are_explained():
    assert "any two perpendicular axes" in said(takeaway(work_out(((1, 1), (1, 3), (3, 3), (3, 1))), "compare"))
    for step in ("centre", "compare"):
        assert said(takeaway(work_out(((1, 2),) * 3), step)).startswith("All rows are the same")


def test_doubling_y_gives_variances_of_one_and_four():
    task, answer = map(said, exercise())
    assert "double every y" in task
    assert "from 45° to 63°, and its eigenvalue grows from 2 to 5" in answer  # tan 63° = 2


def test_the_table_of_points():
    given = {"x": [18, 2, 7, 13, 10], "y": [26, 14, 24, 16, 20]}
    centred = {"Centred x": CENTRED["x"], "Centred y": CENTRED["y"]}
    assert_columns(tables.points(WORKING, ENGLISH), given | centred | SCORES)


NUMBERED, XY = ["1", "2", "3", "4", "5"], ["x", "y"]
SHOWN = {
    "Means": ([""], {"x": [10], "y": [20]}),
    "Centred table": (NUMBERED, CENTRED),
    "Covariance matrix": (XY, COVARIANCE),
    "Eigenvalues": (["λ"], {"PC1": [50], "PC2": [12.5]}),
    "Axes (unit eigenvectors)": (XY, AXES),
    "Scores": (NUMBERED, SCORES),
    "Singular values": (["s", "s²", "s²/(n − 1)"], {"PC1": [200**0.5, 200, 50], "PC2": [50**0.5, 50, 12.5]}),
    "Axes (right singular vectors)": (XY, {"PC1": [-0.8, -0.6], "PC2": [-0.6, 0.8]}),
}


@pytest.mark.parametrize(
    ("step", "titles"),
    [
        ("centre", ["Means", "Centred table"]),
        ("covariance", ["Centred table", "Covariance matrix"]),
        ("eigenvectors", ["Covariance matrix", "Eigenvalues", "Axes (unit eigenvectors)"]),
        ("projection", ["Axes (unit eigenvectors)", "Scores"]),
        ("svd", ["Singular values", "Axes (right singular vectors)"]),
    ],
)
def test_each_steps_working(monkeypatch, step, titles):
    shown = tables.working_of(with_signs(monkeypatch, [-1, 1], [1, 1]), as_received(step), ENGLISH)
    assert list(shown) == titles
    for title, table in shown.items():
        rows, columns = SHOWN[title]
        assert list(table.index) == rows
        assert_columns(table, columns)


def test_the_three_routes_side_by_side(monkeypatch):
    shown = tables.working_of(with_signs(monkeypatch, [-1, 1], [1, -1]), as_received("compare"), ENGLISH)
    assert {title: list(table.index) for title, table in shown.items()} == {
        "Eigenvalues": ["PC1", "PC2"],
        "Axis of PC1": XY,
        "Axis of PC2": XY,
    }
    first, second = map(np.array, AXES.values())
    assert_columns(shown["Eigenvalues"], {route: [50, 12.5] for route in ("Covariance", "SVD", "scikit-learn")})
    assert_columns(shown["Axis of PC1"], {"Covariance": first, "SVD": -first, "scikit-learn": first})
    assert_columns(shown["Axis of PC2"], {"Covariance": second, "SVD": second, "scikit-learn": -second})
