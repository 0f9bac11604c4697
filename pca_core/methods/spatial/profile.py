"""One place's indicators beside those of the whole country and of the larger place that it lies in."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd

from pca_core.codebook.reasons import Reason
from pca_core.codebook.selection import indicator_values, rows_of_every_place
from pca_core.methods.spatial.regions import Mapped
from pca_core.places.geography import Geography
from pca_core.prepare.prepared import Prepared
from pca_core.spec import RowSpec


def _left_out_places(mapped: Mapped, prepared: Prepared, rows: RowSpec) -> Iterator[pd.DataFrame]:
    """The indicators of the table's places that are not analysed, if there are any."""
    dataset, codes = prepared.selection.dataset, mapped.regions.codes
    if not mapped.without_data:
        return
    wanted = rows_of_every_place(prepared.selection, rows, codes)
    if len(ids := wanted[codes.loc[wanted].isin(mapped.without_data)]):
        counts = dataset.roles.because(Reason.AS_RATE)
        given = indicator_values(dataset.table.numbers.loc[ids], prepared.columns, counts, dataset.denominator)
        yield Mapped.of(mapped.regions, dataset, ids).mean(given.where(np.isfinite(given)))


@dataclass(frozen=True)
class PlaceProfiles:
    """Places x indicators or, for texts, x components."""

    values: pd.DataFrame  # of the analysed places
    was_filled: pd.DataFrame
    everywhere: pd.DataFrame  # of all the table's places, analysed or not; a gap stays a gap
    geography: Geography

    @classmethod
    def of_scores(cls, mapped: Mapped, scores: pd.DataFrame) -> Self:
        """From rows x components, for data that has no indicators to show."""
        values = mapped.mean(scores)
        return cls(values, pd.DataFrame(False, values.index, values.columns), values, mapped.regions.geography)

    @classmethod
    def of(cls, mapped: Mapped, prepared: Prepared, rows: RowSpec) -> Self:
        """A filter changes which places are analysed, but not the country that they are compared with."""
        values = mapped.mean(prepared.original)
        filled, as_given = pd.DataFrame(False, values.index, values.columns), values.copy()
        if prepared.has_filled_gaps:
            for name in values.columns[prepared.was_filled.any()]:
                filled[name] = mapped.mean(prepared.was_filled[name]) > 0
                as_given[name] = mapped.mean(prepared.original[name].mask(prepared.was_filled[name]))
        everywhere = pd.concat([as_given, *_left_out_places(mapped, prepared, rows)])
        return cls(values, filled, everywhere, mapped.regions.geography)

    @property
    def is_national(self) -> bool:
        """Whether the table has every place of the country."""
        return self.geography.is_country and len(self.everywhere) == len(self.geography.names)

    def of_place(self, code: str) -> pd.DataFrame:
        """By indicator: the value, whether it was filled, the medians of all places and of those in its parent, and the
        percentile among places of the value and of that parent's median."""
        places, parents = self.everywhere, self.geography.parent_codes

        def percentile(values: pd.Series) -> pd.Series:
            return 50 * (1 + np.sign(values - places).mean())

        profile = {
            "value": self.values.loc[code],
            "filled": self.was_filled.loc[code],
            "overall": places.median(),
            "percentile": percentile(self.values.loc[code]),
        }
        if self.geography.parent is not None:
            parent = places[places.index.map(parents) == parents[code]].median()
            profile |= {"parent": parent, "parent_percentile": percentile(parent)}
        return pd.DataFrame(profile, self.values.columns)
