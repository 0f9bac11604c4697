"""What a map shows."""

import pandas as pd

from pca_core.geo.regions import Mapped
from pca_core.i18n import Message, msg


def extremes(mapped: Mapped, values: pd.Series, title: str) -> Message:
    places = mapped.mean(values).dropna()
    names = mapped.regions.names
    return msg(
        "{title} is highest in {high} and lowest in {low}.",
        title=title,
        high=names[places.idxmax()],
        low=names[places.idxmin()],
    )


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
