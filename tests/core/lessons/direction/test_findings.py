from dataclasses import replace

import numpy as np
import pytest

from pca_core.base.i18n import ENGLISH
from pca_core.lessons.direction import findings, tables
from pca_core.lessons.direction.computation import Cloud
from pca_core.lessons.direction.figures import turning_cloud, turning_line
from pca_core.lessons.shared.plane import Plane
from tests.core.lessons.reading import assert_columns, said, slider_labels

# Variances of 10/4 and a covariance of 6/4, so the eigenvalues are 4 and 1, and PC1 lies at 45°.
POINTS = np.array([(2, 2), (-2, -2), (1, -1), (-1, 1), (0, 0)], dtype=float)
RISING, FALLING = Cloud(Plane.fit(POINTS)), Cloud(Plane.fit(POINTS * [1, -1]))


@pytest.mark.parametrize(
    ("percent", "answer"),
    [(64, "Under 65%"), (65, "From 65% to 85%"), (85, "From 65% to 85%"), (86, "Over 85%")],
)
def test_the_right_guess_names_the_range_of_pc1s_share(percent, answer):
    cloud = Cloud(replace(RISING.plane, eigenvalues=np.array([percent, 100 - percent])))
    assert said(findings.GUESSES[findings.right_guess(cloud)]) == answer


def test_before_the_reveal_only_the_total_is_told():
    assert said(findings.takeaway(RISING, revealed=False, rotated=False)) == (
        "Drag the slider to turn the line. The variance along it and the residual variance always add up to 5.00: "
        "what one gains, the other loses."
    )


@pytest.mark.parametrize(("cloud", "angle"), [(RISING, 45), (FALLING, 135)])
def test_pc1s_angle_share_and_eigenvalues(cloud, angle):
    assert said(findings.takeaway(cloud, revealed=True, rotated=False)) == (
        f"PC1, at {angle}°, holds the most variance (80.0%) and so leaves the smallest residuals. "
        "The eigenvalues are 4.00 and 1.00."
    )


def test_a_turned_sample_beside_its_population():
    assert said(findings.takeaway(replace(RISING, population=np.array([6, 2])), revealed=True, rotated=True)) == (
        "PCA only turns the cloud: no distance changes, and the correlation falls to zero. "
        "The sample's eigenvalues are 4.00 and 1.00; the population's are 6.00 and 2.00."
    )


@pytest.mark.parametrize("angle", [3, 177])
def test_the_exercise_measures_the_tilt_from_the_axis_either_way(monkeypatch, angle):
    cosine, sine = np.cos(np.radians(angle)), np.sin(np.radians(angle))
    uncorrelated = {0: Cloud(replace(RISING.plane, axes=np.array([[cosine, -sine], [sine, cosine]])))}
    monkeypatch.setattr(findings, "normal_cloud", lambda correlation: uncorrelated[correlation])
    task, answer = map(said, findings.exercise())
    assert "set the correlation to 0" in task
    assert answer.startswith(
        "Along the variable with the larger variance: 3° from its axis in this sample, holding 80%."
    )


def test_the_table_of_lines():
    angles = np.arange(0, 181, 2)
    swing = 1.5 * np.sin(np.radians(2 * angles))
    assert_columns(
        tables.lines(RISING, ENGLISH),
        {"Angle (degrees)": angles, "Variance along the line": 2.5 + swing, "Residual variance": 2.5 - swing},
    )


@pytest.mark.parametrize(("cloud", "correlation"), [(RISING, 0.6), (FALLING, -0.6)])
def test_the_table_of_turns_from_first_to_last(cloud, correlation):
    assert_columns(
        tables.turns(cloud, ENGLISH).iloc[[0, -1]],
        {
            "Angle (degrees)": [0, 45],
            "Horizontal variance": [2.5, 4],
            "Vertical variance": [2.5, 1],
            "Correlation": [correlation, 0],
        },
    )


def test_the_sliders_captions():
    lines = slider_labels(turning_line(RISING, 0, True, ENGLISH, 400))
    assert lines[30] == "Your line, at 30°, holds 76.0%"  # (2.5 + 1.5 sin 60°) / 5
    first, *_, last = slider_labels(turning_cloud(FALLING, 0, ENGLISH, 400)).values()
    assert (first, last) == ("Turned by 0°, the correlation is −0.60", "Turned by 45°, the correlation is 0.00")
