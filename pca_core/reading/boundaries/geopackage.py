"""A GeoPackage's areas, read as plain SQLite tables.

GDAL never gets the file: it would run its views and virtual tables, which can read other files, and would hand its
coordinate systems to PROJ as they stand.
"""

import io
import sqlite3
from contextlib import closing
from typing import Any

import pandas as pd
lazy import geopandas as gpd

SIGNATURE = b"SQLite format 3\0"
_AREA_TYPES = ("POLYGON", "MULTIPOLYGON", "CURVEPOLYGON", "MULTISURFACE", "GEOMETRY")
_JOURNAL_MODE = slice(18, 20)  # in SQLite's header
_MOST_ENTRIES = 10_000  # of layers, or of coordinate systems
_BARE_GEOPACKAGE = """
PRAGMA application_id = 0x47504B47;
PRAGMA user_version = 10200;
CREATE TABLE gpkg_spatial_ref_sys (srs_name, srs_id, organization, organization_coordsys_id, definition);
CREATE TABLE gpkg_contents (table_name, data_type, identifier, description, min_x, min_y, max_x, max_y, srs_id);
CREATE TABLE gpkg_geometry_columns (table_name, column_name, geometry_type_name, srs_id, z, m);
CREATE TABLE shapes (fid INTEGER PRIMARY KEY, geom GEOMETRY);
INSERT INTO gpkg_contents (table_name, data_type) VALUES ('shapes', 'features');
INSERT INTO gpkg_geometry_columns VALUES ('shapes', 'geom', 'GEOMETRY', -1, 2, 2);
"""

Row = dict[str, Any]


def _only_stored_tables(action: int, table: str | None, _column: object, _database: object, view: str | None) -> int:
    """Refuses functions, views, and the statements with which a virtual table starts."""
    is_reading = action in (sqlite3.SQLITE_SELECT, sqlite3.SQLITE_READ)
    is_listing = (action, table) == (sqlite3.SQLITE_PRAGMA, "table_info")
    return sqlite3.SQLITE_OK if (is_reading or is_listing) and view is None else sqlite3.SQLITE_DENY


def _in_memory(content: bytes) -> sqlite3.Connection:
    image = bytearray(content)
    image[_JOURNAL_MODE] = b"\1\1"  # QGIS may leave a file in WAL mode, which needs a disk
    database = sqlite3.connect(":memory:")
    database.deserialize(image)
    database.text_factory = lambda text: text.decode(errors="replace")
    database.set_authorizer(_only_stored_tables)
    return database


def _quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def _columns(database: sqlite3.Connection, table: str) -> dict[str, bool]:
    """Whether each is the row number. Only stored columns are listed, and not ones that the file would compute."""
    listed = database.execute(f"PRAGMA table_info({_quoted(table)})")
    return {name: bool(is_key) and kind.upper() == "INTEGER" for _, name, kind, *_, is_key in listed}


def _rows(database: sqlite3.Connection, table: str, most: int) -> list[Row]:
    names = list(_columns(database, table))
    rows = database.execute(f"SELECT {', '.join(map(_quoted, names))} FROM {_quoted(table)} LIMIT ?", [most])
    return [dict(zip(names, row, strict=True)) for row in rows]


def _decoded(geometries: list[bytes | None]) -> gpd.GeoSeries:
    """By GDAL, which can turn curves into lines, from a GeoPackage of our own that holds nothing else."""
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as database:
        database.executescript(_BARE_GEOPACKAGE)
        database.executemany("INSERT INTO shapes (geom) VALUES (?)", zip(geometries))
        content = io.BytesIO(database.serialize())
    return gpd.read_file(content, engine="pyogrio").geometry.set_crs(None, allow_override=True)


def _definition(system: Row) -> str:
    if str(system.get("organization")).upper() == "EPSG":
        return f"EPSG:{system['organization_coordsys_id']}"
    wkt = (system.get("definition_12_063"), system.get("definition"))
    return next((text for text in wkt if text and text != "undefined"), "")


def read_geopackage(content: bytes, most: int) -> tuple[gpd.GeoDataFrame, str]:
    """Up to `most` features of the first layer of areas, and the definition of its coordinate system."""
    with closing(_in_memory(content)) as database:
        layers = _rows(database, "gpkg_geometry_columns", _MOST_ENTRIES)
        layer, *_ = (each for each in layers if each["geometry_type_name"].upper() in _AREA_TYPES)
        systems = {each["srs_id"]: each for each in _rows(database, "gpkg_spatial_ref_sys", _MOST_ENTRIES)}
        features = _rows(database, layer["table_name"], most)
        row_numbers = [name for name, is_number in _columns(database, layer["table_name"]).items() if is_number]
    shapes = _decoded([feature.pop(layer["column_name"]) for feature in features])
    fields = pd.DataFrame(features).drop(columns=row_numbers, errors="ignore")
    return gpd.GeoDataFrame(fields, geometry=shapes), _definition(systems.get(layer["srs_id"], {}))
