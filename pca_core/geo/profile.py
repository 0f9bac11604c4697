"""One place's indicators beside those of the whole country and of its division."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from pca_core.geo.regions import Mapped
from pca_core.places.gazetteer import division_of
from pca_core.prepare.prepared import Prepared


@dataclass(frozen=True)
class PlaceProfiles:
    """Places x indicators or, for texts, x components."""

    values: pd.DataFrame
    was_filled: pd.DataFrame
    has_divisions: bool

    @classmethod
    def of(cls, mapped: Mapped, prepared: Prepared, scores: pd.DataFrame) -> "PlaceProfiles":
        values = mapped.mean(scores if prepared.is_text else prepared.original)
        filled = pd.DataFrame(False, values.index, values.columns)
        if prepared.steps.fill is not None:
            with_gaps = prepared.was_filled.loc[:, prepared.was_filled.any()]
            filled[with_gaps.columns] = mapped.mean(with_gaps) > 0
        return cls(values, filled, mapped.regions.level == "district")

    def of_place(self, code: str) -> pd.DataFrame:
        """By indicator: the value, whether it was filled, the medians of all places and of its division, and the
        percentile among places of the value and of that division median."""
        places, at = self.values.to_numpy(), self.values.index.get_loc(code)

        def percentile(values: np.ndarray) -> np.ndarray:
            return 50 * (1 + np.sign(values - places).mean(axis=0))

        profile = {
            "value": places[at],
            "filled": self.was_filled.iloc[at].to_numpy(),
            "overall": np.median(places, axis=0),
            "percentile": percentile(places[at]),
        }
        if self.has_divisions:
            division = np.median(places[self.values.index.str.startswith(division_of(code))], axis=0)
            profile |= {"division": division, "division_percentile": percentile(division)}
        return pd.DataFrame(profile, self.values.columns)
