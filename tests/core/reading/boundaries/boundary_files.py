"""Five squares as each kind of boundary file, and ways to alter those files."""

import io
import json
import sqlite3
import tempfile
import zipfile
from contextlib import closing
from functools import cache
from pathlib import Path

import geopandas as gpd
import shapely

NAMES = ["ALTA", "BERG", "CÔVE", "DALE", "ESK"]
# Bangladesh Transverse Mercator, which has no EPSG code.
BTM = (
    'PROJCS["BTM",GEOGCS["Everest 1830",DATUM["Everest_Bangladesh",SPHEROID["Everest",6377276.345,300.8017],'
    'TOWGS84[283.729,735.942,261.143,0,0,0,0]],PRIMEM["Greenwich",0],UNIT["Degree",0.0174532925199433]],'
    'PROJECTION["Transverse_Mercator"],PARAMETER["latitude_of_origin",0],PARAMETER["central_meridian",90],'
    'PARAMETER["scale_factor",0.9996],PARAMETER["false_easting",500000],PARAMETER["false_northing",-2000000],'
    'UNIT["Meter",1]]'
)


def squares(crs="EPSG:4326"):
    """In a row from 90° to 92.5° east, between 23° and 23.5° north."""
    boxes = [shapely.box(90 + at / 2, 23, 90.5 + at / 2, 23.5) for at in range(5)]
    return gpd.GeoDataFrame({"n": range(1, 6), "NAME": NAMES}, geometry=boxes, crs="EPSG:4326").to_crs(crs)


def zipped(members, packing=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(content := io.BytesIO(), "w", packing) as archive:
        for name, member in members.items():
            archive.writestr(name, member)
    return content.getvalue()


@cache
def written(suffix, crs="EPSG:4326", **options):
    """The files that GDAL writes for the squares, by their suffixes."""
    with tempfile.TemporaryDirectory() as folder:
        squares(crs).to_file(Path(folder) / f"shapes.{suffix}", **options)
        return {path.suffix[1:]: path.read_bytes() for path in Path(folder).iterdir()}


def shapefile(crs="EPSG:4326", stem="inner/shapes", **parts):
    return zipped({f"{stem}.{suffix}": part for suffix, part in (written("shp", crs) | parts).items()})


def geojson(name, crs="EPSG:4326"):
    return json.dumps(squares(crs).to_geo_dict() | {"crs": {"type": "name", "properties": {"name": name}}}).encode()


def geopackage(script="", crs="EPSG:4326"):
    """After running `script` on it. Its one layer is called shapes."""
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder) / "shapes.gpkg").write_bytes(written("gpkg", crs)["gpkg"])
        with closing(sqlite3.connect(path)) as database:
            database.executescript(script)
        return path.read_bytes()


def geopackage_defining(definition, crs="EPSG:4326"):
    script = f"UPDATE gpkg_spatial_ref_sys SET organization = 'NONE', definition = '{definition}'"
    return geopackage(script, crs)


def only_layer(name):
    """SQL that lists the table `name` in place of shapes."""
    return f"UPDATE gpkg_contents SET table_name = '{name}'; UPDATE gpkg_geometry_columns SET table_name = '{name}'"
