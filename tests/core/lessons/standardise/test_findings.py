import numpy as np
import pytest

from pca_core.base.i18n import ENGLISH
from pca_core.lessons.shared.plane import Plane
from pca_core.lessons.standardise import findings, tables
from pca_core.lessons.standardise.computation import People, Scree
from pca_core.lessons.standardise.figures import people_to_scale
from tests.core.lessons.reading import assert_columns, said

REAL = Scree(64, np.array([2.4, 1.2, 0.3, 0.1]), np.array([1.5, 1.1, 0.9, 0.8]), beaten=2)
NOISE = Scree(100, np.array([1.4, 1.2, 1.1, 1, 0.3]), np.array([1.6, 1.3, 1.2, 1.1, 0.9]), beaten=0)


def three_people(income, age):
    """On one line, with these standard deviations: so PC1 is made of them in proportion to their squares."""
    values = np.outer([-1, 0, 1], [income, age]) + np.array([100.0, 40.0])
    return People("taka", Plane.fit(values), Plane.fit(values, standardize=True))


@pytest.mark.parametrize(
    ("income", "age", "answer"),
    [(4, 1, "Income"), (1, 4, "Age"), (2.9, 1, "A mix of both"), (1, 2.9, "A mix of both")],  # 16/17; 8.41/9.41
)
def test_a_column_leads_when_it_is_over_nine_tenths_of_pc1(income, age, answer):
    assert said(findings.LEADERS[findings.leader(three_people(income, age))]) == answer


def test_the_takeaway_on_units():
    found = three_people(4, 3)
    assert "deviation of income is 4, and that of age is 3." in said(findings.units_takeaway(found, revealed=False))
    assert said(findings.units_takeaway(found, revealed=True)) == (
        "Centred only, income makes up 64% of PC1, and another unit gives another answer. Standardised, it makes up "
        "50% in any unit. Standardise whenever units differ."
    )


def test_the_takeaway_on_noise():
    assert "districts' first component holds 60%" in said(findings.noise_takeaway(REAL, NOISE, revealed=False))
    assert said(findings.noise_takeaway(REAL, NOISE, revealed=True)) == (
        "Noise slopes too: its PC1 holds 28%, and 3 of its 5 eigenvalues exceed 1. Keep components only until one "
        "falls under the dashed line: 2 for the districts, 0 for this noise."
    )


def test_the_exercises(monkeypatch):
    monkeypatch.setattr(findings, "people", {"lakh": three_people(1, 7)}.get)
    task, answer = map(said, findings.units_exercise())
    assert "in lakhs of taka" in task
    assert answer.startswith("Age, which now has the larger numbers and makes up 98% of PC1.")  # 49/50
    monkeypatch.setattr(findings, "lucky_draws", {"100x5": (7, 31, 90)}.get)
    task, answer = map(said, findings.noise_exercise("100x5"))
    assert "Does the first bar ever clear the dashed line?" in task
    assert "the 95th percentile of noise: try 7, 31 and 90." in answer


def test_the_table_of_people():
    assert_columns(
        tables.incomes(three_people(4, 3), ENGLISH),
        {
            "Income": [96, 100, 104],
            "Age": [37, 40, 43],
            "PC1, centred only": [-5, 0, 5],
            "PC1, standardised": [-(2**0.5), 0, 2**0.5],
        },
    )


def test_the_table_of_eigenvalues():
    assert_columns(
        tables.screes(REAL, NOISE, ENGLISH),
        {
            "Table": ["Districts"] * 4 + ["Noise"] * 5,
            "Component": ["PC1", "PC2", "PC3", "PC4", "PC1", "PC2", "PC3", "PC4", "PC5"],
            "Eigenvalue": [2.4, 1.2, 0.3, 0.1, 1.4, 1.2, 1.1, 1, 0.3],
            "What noise reaches": [1.5, 1.1, 0.9, 0.8, 1.6, 1.3, 1.2, 1.1, 0.9],
        },
    )


@pytest.mark.parametrize(
    ("standardised", "labels"), [(False, ["Income 64%", "Age 36%"]), (True, ["Income 50%", "Age 50%"])]
)
def test_the_bar_says_what_pc1_is_made_of(standardised, labels):
    figure = people_to_scale(three_people(4, 3), standardised, ENGLISH, 400)
    assert [trace.text[0] for trace in figure.data if trace.type == "bar"] == labels
