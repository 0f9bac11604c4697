import numpy as np
import pandas as pd
import pytest
import shapely

from pca_core.base.i18n import ENGLISH
from pca_core.methods.spatial.classes import class_edges, class_of
from pca_core.places.geography import Geography
from pca_core.views.places.figures import MapView, choropleth
from pca_core.views.shared.colouring import colouring
from tests.support import analysis_of, sample_table


def test_the_boundaries_are_64_clockwise_districts_of_the_right_area():
    shapes = Geography.built_in("district").shapes
    assert (len(shapes), len(Geography.built_in("division").shapes)) == (64, 8)
    assert not shapes.explode().exterior.is_ccw.any()
    assert shapes.to_crs("ESRI:54009").area.sum() / 1e6 == pytest.approx(147_570, rel=0.06)
    west, south, east, north = Geography.built_in("district").bounds
    assert shapely.box(west, south, east, north).contains(shapely.box(*shapes.total_bounds))


def test_dhaka_does_not_wash_out_the_map():
    analysis = analysis_of(sample_table())
    fill = choropleth(analysis.mapped, colouring(analysis, "component:PC1", ENGLISH), MapView(), ENGLISH).data[0]
    assert fill.zmax == -fill.zmin == pytest.approx(np.quantile(np.abs(fill.z), 0.9))
    assert (np.abs(fill.z) > 0.25 * fill.zmax).sum() >= 32


def test_classes():
    values = np.array([1, 2, 3, 20, 21, 50, 52, 100, 101, 400.0])
    assert class_of(values, class_edges(values, "natural")).tolist() == [0, 0, 0, 1, 1, 2, 2, 3, 3, 4]
    assert class_of(values, class_edges(values, "quantiles")).tolist() == [0, 0, 1, 1, 2, 2, 3, 3, 4, 4]


def test_a_profile_against_national_and_division_medians():
    table, analysis = sample_table(), analysis_of(sample_table())
    found = analysis.place_profiles.of_place("BD1009").loc["Poverty rate (%)"]
    poverty = table["Poverty rate (%)"]
    assert found[["value", "overall", "parent"]].tolist() == [
        27.0,
        poverty.median(),
        poverty[table["Division"] == "Barishal"].median(),
    ]


def test_several_rows_in_a_district_are_averaged_by_weight():
    table = pd.DataFrame(
        {"zila": ["Bhola", "Bhola", "Feni", "Feni"], "a": [10, 20, 1, 2.0], "b": [3, 1, 4, 9], "w": [3, 1, 1, 1]}
    )
    analysis = analysis_of(table, columns__weight="w")
    assert analysis.mapped.mean(analysis.prepared.original["a"]).to_dict() == {"BD1009": 12.5, "BD2030": 1.5}
