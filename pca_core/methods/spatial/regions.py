"""The shapes of a map, and the shape that each row lies in."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from pca_core.base.arrays import Ints
from pca_core.codebook.dataset import Dataset
from pca_core.codebook.placing import Placing
from pca_core.places.geography import Geography


@dataclass(frozen=True)
class Regions:
    """A map's places, and the one that each row of the table lies in."""

    geography: Geography
    codes: pd.Series  # by row id; missing where a row has no shape
    column: str  # of the table, which the codes come from
    field: str | None = None  # of uploaded boundaries, which that column was matched with

    @classmethod
    def of(cls, placing: Placing) -> Regions:
        """On the built-in map that a table's column of places was matched to."""
        return cls(placing.geography, placing.codes, placing.column)

    @property
    def names(self) -> dict[str, str]:
        """By code, for every place, with rows or without."""
        return self.geography.names


@dataclass(frozen=True)
class Mapped:
    """The analysed rows on a map. Several rows in one shape are averaged, by weight or else by size."""

    regions: Regions
    codes: pd.Series
    weights: pd.Series
    weighted_by: str | None

    @classmethod
    def of(cls, regions: Regions, dataset: Dataset, ids: pd.Index) -> Mapped:
        """Those of the rows `ids` that lie in a shape."""
        codes = regions.codes.loc[ids].dropna()
        weighted_by = dataset.weight or dataset.roles.single("size")
        weights = pd.Series(1.0, codes.index)
        if weighted_by is not None and not codes.is_unique:
            # A trace of weight, so that a shape whose rows all lack one still gets their plain mean.
            weights = dataset.table.numbers.loc[codes.index, weighted_by].fillna(0).clip(lower=1e-12)
        return cls(regions, codes, weights, weighted_by)

    @cached_property
    def is_averaged(self) -> bool:
        """Whether any place has several rows."""
        return not self.codes.is_unique

    @cached_property
    def without_data(self) -> list[str]:
        """The codes of the places that have no analysed row."""
        present = set(self.codes.unique())
        return [code for code in self.regions.names if code not in present]

    @property
    def is_whole_country(self) -> bool:
        """Whether the map is of a country, and every place in it has data."""
        return self.regions.geography.is_country and not self.without_data

    @cached_property
    def _places(self) -> tuple[Ints, pd.Index]:
        """Each row's position among the codes, and those codes."""
        return pd.factorize(self.codes, sort=True)

    def _own(self, values: pd.Series | pd.DataFrame) -> pd.Series | pd.DataFrame:
        return values if values.index.equals(self.codes.index) else values.loc[self.codes.index]

    def mean(self, values: pd.Series | pd.DataFrame) -> pd.Series | pd.DataFrame:
        """From values by row id, their weighted mean by code, passing over gaps."""
        own = self._own(values)
        if not self.is_averaged:
            return own.set_axis(self.codes.to_numpy())
        if isinstance(own, pd.DataFrame):
            return own.apply(self.mean)
        (place, codes), weights = self._places, self.weights.to_numpy() * own.notna().to_numpy()
        sums = pd.Series(np.bincount(place, np.nan_to_num(own.to_numpy(dtype=float)) * weights), codes)
        return sums / np.bincount(place, weights)

    def commonest(self, categories: pd.Series) -> pd.Series:
        """From whole numbers from 0 by row id, the one with most weight by code."""
        own = self._own(categories)
        if not self.is_averaged:
            return own.set_axis(self.codes.to_numpy())
        (place, codes), count = self._places, own.max() + 1
        totals = np.bincount(place * count + own.to_numpy(), self.weights, len(codes) * count)
        return pd.Series(totals.reshape(-1, count).argmax(axis=1), codes)
