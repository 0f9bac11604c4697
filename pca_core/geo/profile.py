"""One place's indicators beside those of the whole country and of its division."""

import pandas as pd

from pca_core.geo.regions import Mapped
from pca_core.places.gazetteer import division_of
from pca_core.prepare.prepared import Prepared


def place_profile(mapped: Mapped, prepared: Prepared, scores: pd.DataFrame, code: str) -> pd.DataFrame:
    """By indicator (for texts, by component): the value, whether it was filled, the medians of all places and of
    its division, and the percentile among places of the value and of that division median."""
    places = mapped.mean(scores if prepared.is_text else prepared.original)
    own = places.loc[code]

    def percentile(values: pd.Series) -> pd.Series:
        return 100 * ((places < values).mean() + (places == values).mean() / 2)

    was_filled = not prepared.is_text and prepared.was_filled.loc[mapped.codes.index[mapped.codes == code]].any()
    profile = pd.DataFrame(
        {"value": own, "filled": was_filled, "overall": places.median(), "percentile": percentile(own)}
    )
    if mapped.regions.level == "district":
        profile["division"] = places[places.index.str.startswith(division_of(code))].median()
        profile["division_percentile"] = percentile(profile["division"])
    return profile
