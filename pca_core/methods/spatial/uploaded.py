"""Boundaries that the user brings: GeoJSON, GeoPackage or a zipped shapefile, in any projection."""

import json
import sqlite3
import warnings
from itertools import product

import pandas as pd
lazy import geopandas as gpd
lazy from shapely.errors import ShapelyError

from pca_core.base.limits import ZIP_DAMAGE
from pca_core.base.notices import InputError
from pca_core.codebook.dataset import Dataset
from pca_core.methods.spatial.regions import Regions
from pca_core.places.geography import Geography
from pca_core.places.spelling import label_key
from pca_core.reading.boundaries.geopackage import SIGNATURE, read_geopackage
from pca_core.reading.boundaries.projections import in_degrees
from pca_core.reading.boundaries.shapefile import read_shapefile
from pca_core.reading.cells import cell_text
from pca_core.sources import Source
from pca_core.spec import BoundarySpec
lazy from pca_core.places.outlines import simplified

MOST_SHAPES = 10_000
_PIXELS = 1200  # across a map; finer detail is dropped
_DAMAGE = (*ZIP_DAMAGE, sqlite3.Error, LookupError, TypeError, AttributeError, OverflowError)


def _read_geojson(content: bytes) -> tuple[gpd.GeoDataFrame, str]:
    document = json.loads(content)
    shapes = gpd.GeoDataFrame.from_features(document["features"])
    ids = [feature.get("id") for feature in document["features"]]
    definition = str((document.get("crs") or {}).get("properties", {}).get("name") or "")
    return shapes if "id" in shapes or None in ids else shapes.assign(id=ids), definition


def _read(content: bytes) -> tuple[gpd.GeoDataFrame, str]:
    """The features, with no CRS set, and the file's own definition of it."""
    if content.startswith(SIGNATURE):
        return read_geopackage(content, MOST_SHAPES + 1)
    if content.startswith(b"PK"):
        return read_shapefile(content, MOST_SHAPES + 1)
    return _read_geojson(content)


def read_boundaries(source: Source) -> gpd.GeoDataFrame:
    """Valid polygons in longitude and latitude, with their fields as text."""
    try:
        with warnings.catch_warnings(action="ignore"):
            shapes, definition = _read(source.file_bytes)
        shapes = shapes[shapes.geom_type.isin(["Polygon", "MultiPolygon"])]
    except (*_DAMAGE, ShapelyError) as error:
        raise InputError(
            "bad_boundaries",
            "These boundaries cannot be read. Give a GeoJSON file, a GeoPackage, or a zip that holds a shapefile "
            "with its .shp, .shx, .dbf and .prj parts.",
        ) from error
    if not 0 < len(shapes) <= MOST_SHAPES:
        raise InputError(
            "shape_count",
            "Boundaries must hold from 1 to {most} areas; points and lines cannot be coloured.",
            most=MOST_SHAPES,
        )
    areas = in_degrees(shapes.geometry.force_2d(), definition).make_valid(method="structure", keep_collapsed=False)
    fields = shapes.drop(columns=shapes.geometry.name).map(cell_text).rename(columns=str)
    return fields.set_geometry(areas)


def fields_of(shapes: gpd.GeoDataFrame) -> list[str]:
    """The names of all columns but the geometry."""
    return [name for name in shapes.columns if name != shapes.geometry.name]


def _keys(values: pd.Series) -> pd.Series:
    return values.map({value: label_key(value).lstrip("0") for value in values.dropna().unique()})


def _best_pair(shapes: gpd.GeoDataFrame, dataset: Dataset, spec: BoundarySpec) -> tuple[str, str]:
    """The field and the column that share the most names or codes, unless the user has chosen them."""
    table = dataset.table
    fields = [spec.field] if spec.field in fields_of(shapes) else fields_of(shapes)
    coded = [name for name in table.numbers.columns[:200] if dataset.roles.role[name] != "indicator"]
    columns = [spec.column] if spec.column and spec.column in table.columns else [*table.texts.columns, *coded]
    field_keys = {name: set(_keys(shapes[name])) for name in fields}
    column_keys = {name: set(_keys(table.as_text(name)).dropna().unique()) - {""} for name in columns}

    def merit(pair: tuple[str, str]) -> float:
        shared = field_keys[pair[0]] & column_keys[pair[1]]
        # Two serial numbers always match each other, and mean nothing by it.
        is_serial = all(key.isdigit() and int(key) <= 2 * len(shapes) for key in shared)
        return 0 if is_serial and not (spec.field and spec.column) else len(shared) - all(map(str.isdigit, shared)) / 2

    pair = max(product(fields, columns), key=merit, default=None)
    if pair is None or merit(pair) <= 0:
        raise InputError(
            "boundaries_unmatched",
            "No field of these boundaries shares its names with a column of the table. Their fields are {fields}.",
            fields=fields_of(shapes),
        )
    return pair


def place_in(shapes: gpd.GeoDataFrame, dataset: Dataset, spec: BoundarySpec) -> Regions:
    """Puts each row in the shape that bears its name or code. Shapes that bear the same one become one place."""
    field, column = _best_pair(shapes, dataset, spec)
    areas = shapes[[field, shapes.geometry.name]].set_axis(_keys(shapes[field]).to_numpy())
    areas = areas if areas.index.is_unique else areas.dissolve(level=0)
    west, south, east, north = areas.total_bounds
    areas = simplified(areas[~areas.is_empty], max(east - west, north - south) / _PIXELS)
    codes = _keys(dataset.table.as_text(column))
    return Regions(Geography.uploaded(areas, field), codes.where(codes.isin(areas.index)), column, field)
