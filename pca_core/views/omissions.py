"""Parts of an analysis that can fail on their own. Everything else is still given, with the reason for the gap."""

from typing import Literal, get_args

from pca_core.analysis import Analysis
from pca_core.base.notices import InputError, Notice, warning

Part = Literal["budget", "all_years", "projection"]  # each is a stage of `Analysis`


def omission(analysis: Analysis, part: Part) -> Notice | None:
    """Why this part cannot be given; None where it can, or was not asked for."""
    try:
        getattr(analysis, part)
    except InputError as error:
        code, reason = error.notice.code, error.notice.message
        if part == "all_years":
            return warning(code, "The years cannot be compared. {reason}", reason=reason)
        if part == "projection":
            return warning(code, "The later file needs an answer on the Trends page. {reason}", reason=reason)
        return error.notice
    return None


def omissions(analysis: Analysis) -> list[Notice]:
    """A notice for each part that was asked for and cannot be given."""
    return [found for part in get_args(Part) if (found := omission(analysis, part)) is not None]
