"""One type for built-in and uploaded maps."""

from collections import Counter

import pytest
import shapely

from pca_core.analysis.store import bytes_in
from pca_core.base.i18n import ENGLISH
from pca_core.places import gazetteer
from pca_core.places.geography import Geography
from tests.core.reading.boundaries.boundary_files import NAMES, squares

DISTRICTS, DIVISIONS = Geography.built_in("district"), Geography.built_in("division")


def uploaded():
    return Geography.uploaded(squares().set_axis(list("abcde")), "NAME")


def test_the_64_districts_lie_in_the_8_divisions():
    assert DISTRICTS.parent is DIVISIONS
    assert (DIVISIONS.parent, DIVISIONS.parent_codes) == (None, {})
    division = {DISTRICTS.names[code]: DIVISIONS.names[parent] for code, parent in DISTRICTS.parent_codes.items()}
    assert Counter(division.values()) == {
        "Barishal": 6,
        "Chattogram": 11,
        "Dhaka": 13,
        "Khulna": 10,
        "Mymensingh": 4,
        "Rajshahi": 8,
        "Rangpur": 8,
        "Sylhet": 4,
    }
    assert [division[name] for name in ("Kishoreganj", "Sherpur", "Kurigram")] == ["Dhaka", "Mymensingh", "Rangpur"]


def test_the_districts_at_the_ends_of_the_country():
    latitudes = DISTRICTS.centres["latitude"].rename(DISTRICTS.names)
    assert (latitudes.idxmax(), latitudes.idxmin()) == ("Panchagarh", "Cox's Bazar")
    assert DISTRICTS.shapes.contains(shapely.Point(90.41, 23.73)).rename(DISTRICTS.names).idxmax() == "Dhaka"


def test_what_built_in_places_are_called():
    assert [*map(ENGLISH, DISTRICTS.words)] == ["districts", "Districts found", "Division median"]
    assert (ENGLISH(DIVISIONS.words.plural), DIVISIONS.words.parent_median) == ("divisions", None)
    assert (DISTRICTS.level, ENGLISH(DISTRICTS.code_name), DISTRICTS.is_country) == ("district", "P-code", True)
    assert "BBS and OCHA" in ENGLISH(DISTRICTS.credit)


@pytest.mark.parametrize("level", [*gazetteer.places()["level"].unique(), None])
def test_names_shapes_and_centres_agree(level):
    geography = Geography.built_in(level) if level else uploaded()
    codes, centres = list(geography.names), shapely.points(geography.centres[["longitude", "latitude"]])
    assert [each["id"] for each in geography.geojson["features"]] == codes
    assert list(geography.shapes.index) == list(geography.centres.index) == codes
    assert shapely.contains(geography.shapes.geometry.array, centres).all()
    assert geography.shapes.within(shapely.box(*geography.bounds)).all()
    assert (geography.words.parent_median is None) == (geography.parent is None)
    if geography.parent is not None:
        parents = geography.parent.shapes.geometry[[geography.parent_codes[code] for code in codes]]
        assert shapely.contains(parents.array, centres).all()


def test_an_uploaded_row_of_squares():
    geography = uploaded()
    assert geography.names == dict(zip("abcde", NAMES, strict=True))
    assert geography.centres.loc["a"].to_dict() == {"longitude": 90.25, "latitude": 23.25}
    assert geography.bounds == pytest.approx((89.995, 22.995, 92.505, 23.505))
    assert not shapely.geometry.shape(geography.geojson["features"][0]["geometry"]).exterior.is_ccw
    assert {geography.level, geography.parent, geography.code_name, geography.credit, geography.file} == {None}
    assert not geography.is_country


def test_a_map_of_the_world_gets_no_margin():
    world = squares().head(1).set_geometry([shapely.box(-180, -90, 180, 84)])
    assert Geography.uploaded(world, "NAME").bounds == (-180, -90, 180, 84)


def test_only_uploaded_shapes_count_towards_a_results_size():
    def growth_by_drawing(geography):
        before = bytes_in(geography, set())
        _ = geography.shapes, geography.geojson
        return bytes_in(geography, set()) - before

    assert growth_by_drawing(DISTRICTS) == 0
    assert bytes_in(DISTRICTS, set()) < 100_000
    assert growth_by_drawing(Geography.uploaded(DISTRICTS.shapes.assign(name="x"), "name")) > 500_000
