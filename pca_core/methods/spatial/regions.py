"""The shapes of a map, and the shape that each row lies in."""

import json
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np
import pandas as pd
lazy import geopandas as gpd

from pca_core.base.arrays import Ints
from pca_core.base.resources import DATA
from pca_core.codebook.dataset import Dataset
from pca_core.codebook.placing import Placing
from pca_core.places import gazetteer
from pca_core.places.gazetteer import Level
lazy from pca_core.places.outlines import GeoJson, to_geojson

BOUNDARIES = DATA / "bangladesh"
_BANGLADESH_BOUNDS = (87.95, 20.5, 92.75, 26.7)


type Shapes = gpd.GeoDataFrame  # an alias, since a dataclass would load the lazy import that a field names


@cache
def built_in_geojson(level: Level) -> GeoJson:
    return json.loads((BOUNDARIES / f"{level}s.geojson").read_text(encoding="utf-8"))


@cache
def built_in_shapes(level: Level) -> gpd.GeoDataFrame:
    geojson = built_in_geojson(level)
    return gpd.GeoDataFrame.from_features(geojson, "EPSG:4326").set_axis([each["id"] for each in geojson["features"]])


@dataclass(frozen=True)
class Regions:
    names: dict[str, str]  # by code, for every shape
    codes: pd.Series  # by row id; missing where a row has no shape
    level: Level | None  # None for uploaded boundaries
    uploaded: Shapes | None = None
    field: str | None = None
    column: str | None = None

    @classmethod
    def of(cls, placing: Placing) -> Regions:
        return cls(gazetteer.names(placing.level), placing.codes, placing.level, column=placing.column)

    @property
    def shapes(self) -> gpd.GeoDataFrame:
        return self.uploaded if self.level is None else built_in_shapes(self.level)

    @cached_property
    def geojson(self) -> GeoJson:
        return to_geojson(self.uploaded, decimals=5) if self.level is None else built_in_geojson(self.level)

    @cached_property
    def bounds(self) -> tuple[float, ...]:
        """West, south, east and north, with a thin margin."""
        if self.level is not None:
            return _BANGLADESH_BOUNDS
        west, south, east, north = self.shapes.total_bounds.tolist()
        margin = 0.01 * (north - south) * (east - west < 350)
        return west - margin, max(south - margin, -90), east + margin, min(north + margin, 90)

    @cached_property
    def centres(self) -> pd.DataFrame:
        """Longitude and latitude of a point inside each shape."""
        if self.level is not None:
            return gazetteer.places().loc[list(self.names), ["longitude", "latitude"]]
        points = self.shapes.representative_point()
        return pd.DataFrame({"longitude": points.x, "latitude": points.y})


@dataclass(frozen=True)
class Mapped:
    """The analysed rows on a map. Several rows in one shape are averaged, by weight or else by size."""

    regions: Regions
    codes: pd.Series
    weights: pd.Series
    weighted_by: str | None

    @classmethod
    def of(cls, regions: Regions, dataset: Dataset, ids: pd.Index) -> Mapped:
        codes = regions.codes.loc[ids].dropna()
        weighted_by = dataset.weight or dataset.roles.single("size")
        weights = pd.Series(1.0, codes.index)
        if weighted_by is not None and not codes.is_unique:
            # A trace of weight, so that a shape whose rows all lack one still gets their plain mean.
            weights = dataset.table.numbers.loc[codes.index, weighted_by].fillna(0).clip(lower=1e-12)
        return cls(regions, codes, weights, weighted_by)

    @cached_property
    def is_averaged(self) -> bool:
        return not self.codes.is_unique

    @cached_property
    def without_data(self) -> list[str]:
        present = set(self.codes.unique())
        return [code for code in self.regions.names if code not in present]

    @property
    def is_whole_country(self) -> bool:
        return self.regions.level is not None and not self.without_data

    @cached_property
    def _places(self) -> tuple[Ints, pd.Index]:
        """Each row's position among the codes, and those codes."""
        return pd.factorize(self.codes, sort=True)

    def _own(self, values: pd.Series | pd.DataFrame) -> pd.Series | pd.DataFrame:
        return values if values.index.equals(self.codes.index) else values.loc[self.codes.index]

    def mean(self, values: pd.Series | pd.DataFrame) -> pd.Series | pd.DataFrame:
        """By code."""
        own = self._own(values)
        if not self.is_averaged:
            return own.set_axis(self.codes.to_numpy())
        if isinstance(own, pd.DataFrame):
            return own.apply(self.mean)
        (place, codes), weights = self._places, self.weights.to_numpy() * own.notna().to_numpy()
        sums = pd.Series(np.bincount(place, np.nan_to_num(own.to_numpy(dtype=float)) * weights), codes)
        return sums / np.bincount(place, weights)

    def commonest(self, categories: pd.Series) -> pd.Series:
        """`categories` are whole numbers from 0."""
        own = self._own(categories)
        if not self.is_averaged:
            return own.set_axis(self.codes.to_numpy())
        (place, codes), count = self._places, own.max() + 1
        totals = np.bincount(place * count + own.to_numpy(), self.weights, len(codes) * count)
        return pd.Series(totals.reshape(-1, count).argmax(axis=1), codes)
