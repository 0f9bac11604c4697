import struct
import zipfile
from dataclasses import replace

import pyproj
import pytest

from pca_core import InputError
from pca_core.methods.spatial.uploaded import read_boundaries
from tests.core.reading.boundaries.boundary_files import (
    BTM,
    NAMES,
    geojson,
    geopackage,
    geopackage_defining,
    only_layer,
    shapefile,
    written,
    zipped,
)
from tests.support import analysis_of, correlated, source_of

UTM = "EPSG:32646"
BTM_OPTIONS = (
    "+proj=tmerc +lon_0=90 +k=0.9996 +x_0=500000 +y_0=-2000000 +a=6377276.345 +rf=300.8017 "
    "+towgs84=283.729,735.942,261.143 +units=m +no_defs"
)
A_METRE = 1e-5  # in degrees; leaving out BTM's datum shift would cost 300 of them


def wkt(crs, version):
    return pyproj.CRS(crs).to_wkt(version)


def with_boundaries(content):
    analysis = analysis_of(correlated(4, 3).assign(town=["Dale", "Cove", "Alta", "Berg"], id=[1, 2, 3, 4]))
    return analysis.changed(sources=replace(analysis.sources, boundaries=source_of(content)))


def assert_the_squares(content, within=A_METRE):
    shapes = read_boundaries(source_of(content))
    assert shapes["NAME"].tolist() == NAMES
    assert shapes.total_bounds == pytest.approx([90, 23, 92.5, 23.5], abs=within)


@pytest.mark.parametrize("make", [lambda: written("geojson", UTM)["geojson"], geopackage, shapefile])
def test_each_format_is_matched_to_the_table(make):
    mapped = with_boundaries(make()).mapped
    assert mapped.codes.map(mapped.regions.names).tolist() == ["DALE", "CÔVE", "ALTA", "BERG"]
    assert [mapped.regions.names[code] for code in mapped.without_data] == ["ESK"]


@pytest.mark.parametrize("make", [geopackage, shapefile])
@pytest.mark.parametrize("crs", ["EPSG:4326", UTM, "EPSG:3857", "EPSG:3106", "EPSG:9678", "ESRI:54009"])
def test_files_as_gdal_writes_them(make, crs):
    assert_the_squares(make(crs=crs))


@pytest.mark.parametrize("version", ["WKT1_GDAL", "WKT2_2019"])
@pytest.mark.parametrize("crs", [BTM, "EPSG:3857", "EPSG:32646+5773"], ids=["BTM", "Web Mercator", "with heights"])
def test_systems_that_are_spelt_out(crs, version):
    assert_the_squares(shapefile(crs, prj="\ufeff" + wkt(crs, version)))
    assert_the_squares(geopackage_defining(wkt(crs, version).replace("'", "''"), crs))


@pytest.mark.parametrize(
    ("name", "crs"),
    [
        ("urn:ogc:def:crs:EPSG::32646", UTM),
        ("urn:ogc:def:crs:EPSG:6.6:32646", UTM),
        ("http://www.opengis.net/def/crs/EPSG/0/32646", UTM),
        ("epsg:32646", UTM),
        ("+init=epsg:32646", UTM),
        (32646, UTM),
        ("+proj=utm +zone=46 +datum=WGS84", UTM),
        (BTM_OPTIONS, BTM),
        ("urn:ogc:def:crs:OGC:1.3:CRS84", "EPSG:4326"),
        ("CRS84", "EPSG:4326"),
        (None, "EPSG:4326"),
    ],
)
def test_the_names_that_geojson_gives_its_system(name, crs):
    assert_the_squares(geojson(name, crs))


def test_a_grid_is_left_out_and_the_rest_of_the_system_is_kept():
    extension = f'EXTENSION["PROJ4","{BTM_OPTIONS} +nadgrids=local.gsb"]'
    assert_the_squares(shapefile(BTM, prj=f"{BTM[:-1]},{extension}]"))


@pytest.mark.parametrize(
    "make",
    [
        lambda: geojson(None).replace(b'{"type": "name", "properties": {"name": null}}', b"null"),
        lambda: geopackage("UPDATE gpkg_geometry_columns SET srs_id = -1"),
        lambda: geopackage_defining('LOCAL_CS["Undefined",UNIT["metre",1]]'),
        lambda: shapefile(prj=""),
    ],
)
def test_degrees_need_no_system(make):
    assert_the_squares(make())


@pytest.mark.parametrize(
    "prj", ["", "PROJCS[", "PROJCS[" * 2000, "EPSG:1", "+proj=utm +zone=46 +unheard=1"], ids=lambda text: text[:20]
)
def test_metres_need_a_system_that_can_be_used(prj):
    with pytest.raises(InputError, match="do not name a projection"):
        read_boundaries(source_of(shapefile(UTM, prj=prj)))


def test_a_geopackage_left_in_wal_mode():
    assert_the_squares(geopackage("PRAGMA journal_mode = WAL"))


def test_a_geopackages_fields_are_its_stored_columns():
    content = geopackage("ALTER TABLE shapes ADD COLUMN computed TEXT AS (upper(NAME))")
    shapes = read_boundaries(source_of(content))
    assert shapes.columns.tolist() == ["n", "NAME", "geometry"]
    assert shapes["n"].tolist() == ["1", "2", "3", "4", "5"]


def test_a_geopackages_curves_become_lines():
    # A curve polygon (10) whose ring is one circular string (8): the circle through (90, 23) and (92, 23).
    circle = b"GP\0\1" + struct.pack("<iBIIBII6d", 4326, 1, 10, 1, 1, 8, 3, 90, 23, 92, 23, 90, 23)
    content = geopackage(
        f"CREATE TABLE round (fid INTEGER PRIMARY KEY, geom CURVEPOLYGON, NAME TEXT);"
        f"INSERT INTO round VALUES (1, x'{circle.hex()}', 'ALTA'); {only_layer('round')};"
        "UPDATE gpkg_geometry_columns SET geometry_type_name = 'CURVEPOLYGON'"
    )
    assert read_boundaries(source_of(content)).total_bounds == pytest.approx([90, 22, 92, 24], abs=0.01)


def test_a_geopackages_view_is_not_run():
    content = geopackage(f"CREATE VIEW seen AS SELECT * FROM shapes; {only_layer('seen')}")
    with pytest.raises(InputError, match="cannot be read"):
        read_boundaries(source_of(content))


def test_a_shapefiles_encoding_is_followed():
    assert_the_squares(shapefile(**written("shp", encoding="cp850")))


@pytest.mark.parametrize(
    "content",
    [
        b"",
        b"[1]",
        b'{"type": "FeatureCollection", "features": []}',
        b"<OGRVRTDataSource/>",
        b"PK\x03\x04",
        b"SQLite format 3\0",
        zipped({"shapes.shp": b"", "shapes.shx": b"", "shapes.dbf": b""}),
    ],
    ids=range(7),
)
def test_bad_boundaries_get_a_sentence(content):
    with pytest.raises(InputError, match=r"[Bb]oundaries"):
        with_boundaries(content).checked()


def test_a_zip_whose_size_cannot_be_bounded_is_refused():
    content = zipped({f"shapes.{suffix}": part for suffix, part in written("shp").items()}, zipfile.ZIP_BZIP2)
    with pytest.raises(InputError, match="cannot be read"):
        read_boundaries(source_of(content))
