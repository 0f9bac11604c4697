"""What a map shows."""

import pandas as pd

from pca_core.base.i18n import Message, msg
from pca_core.methods.spatial.classes import colour_range
from pca_core.methods.spatial.profile import PlaceProfiles
from pca_core.methods.spatial.regions import Mapped


def extremes(mapped: Mapped, values: pd.Series, title: str) -> Message:
    places = mapped.mean(values).dropna()
    names = mapped.regions.names
    return msg(
        "{title} is highest in {high} and lowest in {low}.",
        title=title,
        high=names[places.idxmax()],
        low=names[places.idxmin()],
    )


def saturation(shown: pd.Series, centred: bool) -> list[Message]:
    """Where a continuous scale for these values stops short of the extremes; nothing where it does not."""
    low, high = colour_range(shown.to_numpy(dtype=float), centred)
    if shown.between(low, high).all():
        return []
    if centred:
        return [
            msg(
                "Colours stop at {low} and {high}, the 90th percentile of distance from zero, so that extremes do not "
                "wash out the rest.",
                low=low,
                high=high,
            )
        ]
    return [
        msg(
            "Colours stop at the 5th and 95th percentiles, {low} and {high}, so that extremes do not wash out the "
            "rest.",
            low=low,
            high=high,
        )
    ]


def median_name(profiles: PlaceProfiles) -> Message:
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
    notes = []
    if mapped.is_averaged:
        notes.append(
            msg("A place with several rows shows their average, or their commonest group.")
            if mapped.weighted_by is None
            else msg(
                "A place with several rows shows their average, or their commonest group, weighted by “{column}”.",
                column=mapped.weighted_by,
            )
        )
    if mapped.without_data:
        notes.append(
            msg("Grey, with no data: {places}.", places=[mapped.regions.names[code] for code in mapped.without_data])
        )
    if mapped.regions.level is not None:
        notes.append(msg("Boundaries: BBS and OCHA, 2023."))
    return notes
