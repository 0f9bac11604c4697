"""Prepares boundaries for drawing."""

from typing import Any

lazy import geopandas as gpd

GeoJson = dict[str, Any]


def simplified(shapes: gpd.GeoDataFrame, tolerance: float) -> gpd.GeoDataFrame:
    """Fewer points, with neighbours still sharing their borders, so that no slivers open between them."""
    return shapes.set_geometry(shapes.simplify_coverage(tolerance))


def to_geojson(shapes: gpd.GeoDataFrame, decimals: int = 4) -> GeoJson:
    """Features named by the index. Plotly paints the outside of a counter-clockwise ring, so these run clockwise."""
    clockwise = shapes.geometry.orient_polygons(exterior_cw=True).transform(lambda xy: xy.round(decimals))
    return gpd.GeoDataFrame(geometry=clockwise).to_geo_dict()
