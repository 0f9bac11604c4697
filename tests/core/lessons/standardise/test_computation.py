import numpy as np
import plotly.graph_objects as go
import pytest

from pca_core.base.i18n import ENGLISH
from pca_core.lessons.shared.snippets import output_of
from pca_core.lessons.standardise import computation as standardise
from pca_core.lessons.standardise import figures
from pca_core.lessons.standardise.findings import leader
from tests.support import sample_table


def beaten_by_simulation(eigenvalues, rows):
    """Horn's parallel analysis at the 95th percentile, in plain NumPy."""
    tables = np.random.default_rng(1).normal(size=(500, len(eigenvalues), rows))
    limits = np.quantile([np.linalg.eigvalsh(np.corrcoef(table))[::-1] for table in tables], 0.95, axis=0)
    return np.cumprod(eigenvalues > limits).sum()


# The standard deviation of age is 40/√12 = 11.5, and that of income about 9,000 taka: 9 thousands, or 0.09 lakhs.
@pytest.mark.parametrize(("unit", "leads"), [("taka", "income"), ("thousand", "both"), ("lakh", "age")])
def test_the_unit_decides_pc1_unless_columns_are_standardised(unit, leads):
    found = standardise.people(unit)
    r = np.corrcoef(found.centred.values.T)[0, 1]
    assert leader(found) == leads
    assert standardise.makeup(found.standardised) == pytest.approx([0.5, 0.5])
    assert found.standardised.eigenvalues == pytest.approx([1 + r, 1 - r])


@pytest.mark.parametrize(("shape", "size"), standardise.SHAPES.items())
def test_noise_slopes_within_the_marchenko_pastur_edge(shape, size):
    noise, (rows, columns) = standardise.noise(shape, 1), size
    assert (noise.rows, noise.eigenvalues.sum()) == (rows, pytest.approx(columns))
    assert 1 < noise.eigenvalues[0] < (1 + np.sqrt(columns / rows)) ** 2
    assert noise.beaten == beaten_by_simulation(noise.eigenvalues, rows)


def test_about_one_draw_in_twenty_beats_the_line():
    lucky = {shape: standardise.lucky_draws(shape) for shape in standardise.SHAPES}
    assert 7 <= sum(map(len, lucky.values())) <= 23  # of 300
    assert all(standardise.noise(shape, draws[0]).beaten for shape, draws in lucky.items())


def test_the_districts_are_those_of_the_sample():
    real = standardise.districts()
    assert real.eigenvalues == pytest.approx(np.linalg.eigvalsh(sample_table().iloc[:, 4:].corr())[::-1])
    assert real.beaten == beaten_by_simulation(real.eigenvalues, 64)


def test_figures_are_valid():
    found = standardise.people("taka")
    for figure in (
        figures.people_as_usual(found, ENGLISH, 400),
        figures.people_to_scale(found, False, ENGLISH, 400),
        figures.scree_panel(standardise.noise("100x5", 1), "", 4, True, True, ENGLISH, 400),
        figures.scree_panel(standardise.noise("100x5", 1), "", 4, False, False, ENGLISH, 400),
    ):
        go.Figure(figure.to_dict())


def test_the_snippet_runs():
    assert "standardised PC1: [0.707 0.707]" in output_of(standardise.SNIPPET)
