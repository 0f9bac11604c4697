"""The fit over all years is reused only while the choices that it follows stay as they are."""

import pandas as pd
import pytest

from pca_core.spec import BoundarySpec, ReadingSpec, RowFilter
from tests.core.analysis.project.cases import (
    afresh,
    csv_source,
    differing,
    district_table,
    districts,
    reopened,
    squares,
    with_sources,
)
from tests.core.small_tables import with_component_named


def panel(first_seed=0):
    return pd.concat([district_table(first_seed + at).assign(Year=year) for at, year in enumerate((2011, 2022))])


@pytest.fixture(scope="module")
def analysis():
    found = districts(panel(), components__rule="cumulative", components__threshold=0.9, clusters__count=3)
    assert len(found.all_years.prepared.ids) == 48
    return found


CHANGES = [
    ("reading", ReadingSpec(last_row=45)),
    ("columns.roles", {"b": "left_out"}),
    ("base_year", "2011"),
    ("rows.left_out", (2,)),
    ("rows.supplementary", (2,)),
    ("rows.filters", (RowFilter("Side", ("west",)),)),
    ("prepare.gaps", "mean"),
    ("prepare.logs", ("f",)),
    ("prepare.standardize", False),
    ("components.count", 5),
    ("components.rule", "kaiser"),
    ("components.threshold", 0.99),
    ("components.rotation", "varimax"),
    ("directions", dict.fromkeys("abcdef", "lower")),
    ("clusters.method", "ward"),
    ("clusters.count", 4),
]


@pytest.mark.parametrize(("path", "value"), CHANGES, ids=[path for path, _ in CHANGES])
def test_all_years_follows_a_change_of(path, value, analysis):
    changed = analysis.choosing(path, value)
    expected = afresh(changed).all_years
    assert differing(expected, analysis.all_years), "this change would show nothing"
    assert differing(changed.all_years, expected) == []


def test_all_years_follows_a_new_file(analysis):
    changed = with_sources(analysis, table=csv_source("other.csv", panel(2)))
    assert differing(changed.all_years, afresh(changed).all_years) == []


def test_all_years_follows_a_name_and_a_flip():
    analysis = districts(panel(), base_year="2022")  # the analysed year, so that the two fits are one
    before = analysis.all_years.components
    after = with_component_named(analysis, "PC1", "Reach", flip=True).all_years.components
    assert after.title("PC1") == "PC1: Reach"
    pd.testing.assert_series_equal(after.scores["PC1"], -before.scores["PC1"])


def test_all_years_follows_uploaded_boundaries(analysis):
    assert analysis.all_years.mapped.codes.nunique() == 24
    changed = with_sources(analysis, boundaries=squares(["Barguna", "Bhola", "Feni"]))
    assert changed.all_years.mapped.codes.nunique() == 3
    assert changed.choosing("boundaries", BoundarySpec("side", "Side")).all_years.mapped.codes.nunique() == 1


def test_all_years_of_a_reopened_project_is_not_the_saved_years_fit(analysis):
    assert differing(reopened(analysis).all_years, analysis.all_years) == []


def test_all_years_is_not_fitted_again_for_a_change_of_view(analysis):
    assert analysis.choosing("report.title", "Ours").all_years.fit is analysis.all_years.fit
