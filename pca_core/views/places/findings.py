"""What a map shows."""

import pandas as pd

from pca_core.base.i18n import Message, msg
from pca_core.methods.spatial.classes import colour_range
from pca_core.methods.spatial.profile import PlaceProfiles
from pca_core.methods.spatial.regions import Mapped

_SCALE_STOPS = msg(
    "Colours stop at the 5th and 95th percentiles, {low} and {high}, so that extremes do not wash out the rest."
)
_CENTRED_SCALE_STOPS = msg(
    "Colours stop at {low} and {high}, the 90th percentile of distance from zero, so that extremes do not wash out "
    "the rest."
)
_AVERAGED = msg("A place with several rows shows their average, or their commonest group.")
_WEIGHTED = msg("A place with several rows shows their average, or their commonest group, weighted by “{column}”.")


def extremes(mapped: Mapped, values: pd.Series, title: str) -> Message:
    """Where `values`, given by row id, are highest and lowest."""
    places = mapped.mean(values).dropna()
    high, low = mapped.regions.names[places.idxmax()], mapped.regions.names[places.idxmin()]
    return msg("{title} is highest in {high} and lowest in {low}.", title=title, high=high, low=low)


def saturation(shown: pd.Series, centred: bool) -> list[Message]:
    """Where a continuous scale for these values stops short of the extremes; nothing where it does not."""
    low, high = colour_range(shown.to_numpy(dtype=float), centred)
    sentence = _CENTRED_SCALE_STOPS if centred else _SCALE_STOPS
    return [] if shown.between(low, high).all() else [sentence.filled(low=low, high=high)]


def median_name(profiles: PlaceProfiles) -> Message:
    """What to call the median of all the table's places."""
    if profiles.is_national:
        return msg("National median")
    return msg("Median of {count} places", count=len(profiles.everywhere))


def no_data(mapped: Mapped, code: str) -> Message:
    """Why a place is grey."""
    name = mapped.regions.names[code]
    if (mapped.regions.codes == code).any():
        return msg("{place} has no data here: it is in the table, but not among the rows analysed.", place=name)
    return msg("{place} has no data: no row of the table was matched to it.", place=name)


def map_notes(mapped: Mapped) -> list[Message]:
    """The small print under a map: how rows were averaged, what is grey, and whose the boundaries are."""
    notes, geography = [], mapped.regions.geography
    if mapped.is_averaged:
        notes.append(_AVERAGED if mapped.weighted_by is None else _WEIGHTED.filled(column=mapped.weighted_by))
    if grey := [geography.names[code] for code in mapped.without_data]:
        notes.append(msg("Grey, with no data: {places}.", places=grey))
    return notes if geography.credit is None else [*notes, geography.credit]
