"""The coordinate system that a boundary file declares, and the way from it to longitude and latitude.

PROJ opens any file that a definition names, and a definition has many places to name one. So PROJ never sees the
file's own text, only a definition written afresh from listed keywords, numbers and plain words.
"""

import re
from collections.abc import Iterator

lazy import geopandas as gpd
lazy from pyproj import network

from pca_core.base.notices import InputError

_DEGREES = "EPSG:4326"
_FARTHEST_DEGREES = (360.1, 90.1, 360.1, 90.1)
_LONGEST_DEFINITION = 20_000

# As in EPSG:32646, +init=epsg:32646, urn:ogc:def:crs:OGC:1.3:CRS84 and http://www.opengis.net/def/crs/EPSG/0/32646.
_CODE = re.compile(r"\b(EPSG|ESRI|OGC|IGNF)[:/](?!def:)(?:[\d.]*[:/])?(\w+)", re.ASCII | re.IGNORECASE)
_NAME = re.compile(r"[\w ]+", re.ASCII)

_OPTION = re.compile(r"\+?(\w+)(?:=([\w.,+-]+))?", re.ASCII)
_OPTIONS = re.compile(
    r"proj|type|datum|ellps|towgs84|pm|units|to_meter|vunits|axis|zone|south|over|no_defs|wktext|no_uoff|no_rot|czech"
    r"|[abfhkR]|rf|es|R_A|k_0|[xyh]_0|(?:lat|lon)_(?:[012]|ts|wrap)|lonc|alpha|gamma|hyperbolic"
)
# A grid moves a border by a few metres, or a few hundred, which no map of areas shows.
_GRID_OPTION = re.compile(r"\+?(?:nadgrids|geoidgrids)=\S*")

_WKT_START = re.compile(r"\w+\s*[\[(]")
_WKT_TOKEN = re.compile(r'"(?:[^"]|"")*"|[\w.+-]+|[\[\]()]', re.ASCII)
_WKT_KEYWORDS = re.compile(
    r"(?:GEOG|PROJ|COMPD_|VERT_?)CS|(?:BASE)?(?:GEOG|GEOD|PROJ)CRS|(?:COMPOUND|VERT|BOUND|SOURCE|TARGET)CRS"
    r"|(?:V|VERT_)?DATUM|ENSEMBLE|MEMBER|ENSEMBLEACCURACY|SPHEROID|ELLIPSOID|PRIMEM|TOWGS84|ABRIDGEDTRANSFORMATION"
    r"|PROJECTION|CONVERSION|METHOD|PARAMETER|(?:ANGLE|LENGTH|SCALE)?UNIT|CS|AXIS|MERIDIAN|ORDER|AUTHORITY|ID"
)
# PROJ reads options out of some names, such as a method called "PROJ tmerc nadgrids=...". Those need spaces.
_NOT_IN_A_NAME = re.compile(r"[^\w().-]+", re.ASCII)


def _rewritten_options(text: str) -> str:
    """A PROJ string. Raises ValueError for an option that is not listed, since leaving it out could move the map."""
    options = _GRID_OPTION.sub("", text).split()
    for option in options:
        if not ((found := _OPTION.fullmatch(option)) and _OPTIONS.fullmatch(found[1])):
            raise ValueError("an option that is not listed")
    return " ".join(f"+{option.removeprefix('+')}" for option in options)


def _rewritten_nodes(tokens: Iterator[str]) -> list[str]:
    """The WKT up to the next closing bracket, without the nodes that are not listed."""
    items: list[str] = []
    for token in tokens:
        if token in ("]", ")"):
            break
        if token not in ("[", "("):
            items.append(f'"{_NOT_IN_A_NAME.sub("_", token[1:-1])}"' if token.startswith('"') else token)
        elif (keyword := items.pop().upper()) == "EXTENSION":
            items += _rewritten_extension(tokens)
        elif (inner := _rewritten_nodes(tokens)) and _WKT_KEYWORDS.fullmatch(keyword):
            items.append(f"{keyword}[{','.join(inner)}]")
    return items


def _rewritten_extension(tokens: Iterator[str]) -> list[str]:
    """WKT 1 cannot describe some systems, Web Mercator among them, and carries a PROJ string for those."""
    kind, text, _ = (next(tokens, "").strip('"') for _ in range(3))
    return [f'EXTENSION["PROJ4","{_rewritten_options(text)}"]'] if kind == "PROJ4" else []


def _rewritten(definition: str) -> str:
    if _WKT_START.match(definition):
        return ",".join(_rewritten_nodes(iter(_WKT_TOKEN.findall(definition))))
    if code := _CODE.search(definition):
        return f"{code[1].upper()}:{code[2]}"
    return definition if _NAME.fullmatch(definition) else _rewritten_options(definition)


def _transformed(shapes: gpd.GeoSeries, definition: str) -> gpd.GeoSeries:
    # Otherwise a code alone would fetch its grids, wherever PROJ_NETWORK is on.
    network.set_network_enabled(False)  # type: ignore[attr-defined]
    try:
        return shapes.set_crs(_rewritten(definition.strip()[:_LONGEST_DEFINITION])).to_crs(_DEGREES)
    except ValueError, LookupError, RuntimeError:
        return shapes.set_crs(_DEGREES)


def in_degrees(shapes: gpd.GeoSeries, definition: str) -> gpd.GeoSeries:
    """`shapes`, which have no CRS yet, in longitude and latitude.

    `definition` is the file's own code, WKT or PROJ string. Where it is empty or cannot be used, the shapes must be
    in degrees already.
    """
    shapes = _transformed(shapes, definition)
    if not (abs(shapes.total_bounds) <= _FARTHEST_DEGREES).all():
        raise InputError(
            "no_projection",
            "These boundaries do not name a projection that can be used. Save them in WGS 84 (EPSG:4326) or, for a "
            "shapefile, add its .prj part.",
        )
    return shapes
