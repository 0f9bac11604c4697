"""The sentences that differ between kinds of data. The views fill in their parameters."""

from dataclasses import dataclass

from pca_core.base.i18n import Message, msg


@dataclass(frozen=True)
class Wording:
    """The defaults are for a table of indicators."""

    rows: Message | None = None  # what the rows are, where the kind settles that
    term: Message = msg("Indicator")
    terms: Message = msg("Indicators")
    in_group: Message = msg("Here")
    in_all: Message = msg("All")
    in_use: Message = msg("In use: {file}, with {rows} and {indicators} indicators.")
    understood: Message = msg("{rows} and {indicators} indicators are ready to analyse.")
    title: Message = msg("{rows} compared on {indicators} indicators")
    meaning: Message = msg("High {component} means more {up:short}, and less {down:short}.")
    plane: Message = msg(
        "This view shows {share:.0%} of the differences between {rows}; {row} stands furthest from the rest."
    )
    loadings: Message | None = None  # what readable loadings are, where they are not the fit's own
    no_intervals: Message = msg("There are too few rows, or too many indicators, to resample this table for intervals.")
    # For a kind that lacks that feature.
    usual_count: Message = msg("the usual number")
    no_adequacy: Message = msg("they do not apply to this kind of data")
    no_ranking: Message = msg("This kind of data cannot be ranked.")
    no_trends: Message = msg("Trends need a table of numbers.")
