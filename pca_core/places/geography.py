"""The places that a map can show, whether they are built in or uploaded."""

import json
from dataclasses import dataclass, field
from functools import cache, cached_property
from typing import NamedTuple

import pandas as pd
lazy import geopandas as gpd

from pca_core.base.i18n import Message, msg
from pca_core.places import gazetteer
from pca_core.places.gazetteer import FOLDER, Level
lazy from pca_core.places.outlines import GeoJson, to_geojson

type Shapes = gpd.GeoDataFrame  # an alias, since a dataclass would load the lazy import that a field names


class Words(NamedTuple):
    """What the places of a map are called."""

    plural: Message
    found: Message  # heads the number of them in a table
    parent_median: Message | None = None  # of the places that share a parent


_WORDS: dict[Level, Words] = {
    "district": Words(msg("districts"), msg("Districts found"), msg("Division median")),
    "division": Words(msg("divisions"), msg("Divisions found")),
}
_PLAIN_WORDS = Words(msg("rows"), msg("Rows"))  # a file of boundaries does not say what its places are
_BANGLADESH_BOUNDS = (87.95, 20.5, 92.75, 26.7)
_MARGIN = 0.01  # of an uploaded map's height
_ROUND_THE_WORLD = 350  # degrees of longitude; a margin would make such a map overlap itself


@dataclass(frozen=True, eq=False)
class Geography:
    """Places that tile a map, each known by a code. Get one from `built_in` or `uploaded`.

    Built-in shapes are held by this module and not by the instance, so no result is charged for their memory.
    """

    names: dict[str, str]  # by code
    centres: pd.DataFrame  # by code, the longitude and latitude of a point inside the shape
    bounds: tuple[float, ...]  # west, south, east and north, with a thin margin
    level: Level | None = None
    words: Words = _PLAIN_WORDS
    parent: Geography | None = None  # the larger places that these lie in
    parent_codes: dict[str, str] = field(default_factory=dict)  # by code
    code_name: Message | None = None  # where the codes are official, and so worth showing
    credit: Message | None = None
    is_country: bool = False  # whether the places are known to make up a whole country
    file: str | None = None  # in `FOLDER`, which the server offers to browsers
    _own_shapes: Shapes | None = None

    @staticmethod
    @cache
    def built_in(level: Level) -> Geography:
        """Bangladesh's places at this level, from places.csv. Their shapes are read only when asked for."""
        places, names = gazetteer.places(), gazetteer.names(level)
        parents = places.loc[list(names), "parent"].dropna()
        return Geography(
            names,
            places.loc[list(names), ["longitude", "latitude"]],
            _BANGLADESH_BOUNDS,
            level,
            _WORDS[level],
            parent=Geography.built_in(places.at[parents.iloc[0], "level"]) if len(parents) else None,
            parent_codes=parents.to_dict(),
            code_name=msg("P-code"),
            credit=msg("Boundaries: BBS and OCHA, 2023."),
            is_country=True,
            file=f"{level}s.geojson",
        )

    @staticmethod
    def uploaded(shapes: Shapes, name_field: str) -> Geography:
        """The user's own places. `shapes` are in degrees, one for each code in their index."""
        points = shapes.representative_point()
        centres = pd.DataFrame({"longitude": points.x, "latitude": points.y})
        west, south, east, north = shapes.total_bounds.tolist()
        margin = _MARGIN * (north - south) if east - west < _ROUND_THE_WORLD else 0
        bounds = west - margin, max(south - margin, -90), east + margin, min(north + margin, 90)
        return Geography(shapes[name_field].to_dict(), centres, bounds, _own_shapes=shapes)

    @property
    def shapes(self) -> Shapes:
        """By code, in degrees."""
        return self._own_shapes if self.file is None else _shapes_in(self.file)

    @property
    def geojson(self) -> GeoJson:
        """The shapes as Plotly takes them, with each code as its feature's id."""
        return self._own_geojson if self.file is None else _geojson_in(self.file)

    @cached_property
    def _own_geojson(self) -> GeoJson:
        return to_geojson(self._own_shapes, decimals=5)


@cache
def _geojson_in(file: str) -> GeoJson:
    return json.loads((FOLDER / file).read_text(encoding="utf-8"))


@cache
def _shapes_in(file: str) -> Shapes:
    features = _geojson_in(file)["features"]
    return gpd.GeoDataFrame.from_features(features, "EPSG:4326").set_axis([each["id"] for each in features])
