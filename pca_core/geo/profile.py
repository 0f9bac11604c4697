"""One place's indicators beside those of the whole country and of its division."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd

from pca_core.dataset.reasons import Reason
from pca_core.dataset.selection import indicator_values, rows_of_every_place
from pca_core.geo.regions import Mapped
from pca_core.places.gazetteer import division_of
from pca_core.prepare.prepared import Prepared
from pca_core.spec import RowSpec


@dataclass(frozen=True)
class PlaceProfiles:
    """Places x indicators or, for texts, x components."""

    values: pd.DataFrame  # of the analysed places
    was_filled: pd.DataFrame
    everywhere: pd.DataFrame  # of all the table's places, analysed or not; a gap stays a gap
    is_national: bool  # those are all of the country's
    has_divisions: bool

    @classmethod
    def _among(cls, values: pd.DataFrame, filled: pd.DataFrame, everywhere: pd.DataFrame, wide: Mapped) -> Self:
        filled = filled.reindex(index=values.index, columns=values.columns, fill_value=False)
        return cls(values, filled, everywhere, wide.is_whole_country, wide.regions.level == "district")

    @classmethod
    def of_scores(cls, mapped: Mapped, scores: pd.DataFrame) -> Self:
        values = mapped.mean(scores)
        return cls._among(values, pd.DataFrame(), values, mapped)

    @classmethod
    def of(cls, mapped: Mapped, prepared: Prepared, rows: RowSpec) -> Self:
        """A filter changes which places are analysed, but not the country that they are compared with."""
        dataset, codes, values = prepared.selection.dataset, mapped.regions.codes, mapped.mean(prepared.original)
        wanted = rows_of_every_place(prepared.selection, rows, codes)
        others = wanted[~codes.loc[wanted].isin(values.index)]
        if prepared.steps.fill is None and not len(others):
            return cls._among(values, pd.DataFrame(), values, mapped)
        wide = Mapped.of(mapped.regions, dataset, prepared.ids.append(others))
        counts = dataset.roles.because(Reason.AS_RATE)
        given = indicator_values(dataset.table.numbers, prepared.columns, counts, dataset.denominator)
        filled = mapped.mean(prepared.was_filled.loc[:, prepared.was_filled.any()]) > 0
        return cls._among(values, filled, wide.mean(given.where(np.isfinite(given))), wide)

    def of_place(self, code: str) -> pd.DataFrame:
        """By indicator: the value, whether it was filled, the medians of all places and of its division, and the
        percentile among places of the value and of that division median."""
        places = self.everywhere

        def percentile(values: pd.Series) -> pd.Series:
            return 50 * (1 + np.sign(values - places).mean())

        profile = {
            "value": self.values.loc[code],
            "filled": self.was_filled.loc[code],
            "overall": places.median(),
            "percentile": percentile(self.values.loc[code]),
        }
        if self.has_divisions:
            division = places[places.index.str.startswith(division_of(code))].median()
            profile |= {"division": division, "division_percentile": percentile(division)}
        return pd.DataFrame(profile, self.values.columns)
