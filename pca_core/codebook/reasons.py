"""Why a column has its role."""

from enum import Enum

from pca_core.base.i18n import Message, msg


class Reason(Enum):
    """Each is worded for the user, and saved in a project under its name."""

    CHOSEN = msg("your choice")
    NOT_CHOSEN = msg("not among the chosen indicators")
    NUMBERS = msg("holds numbers")
    AS_RATE = msg("a count, turned into a rate")
    RAW_COUNT = msg("a count, kept raw")
    COUNT = msg("counts that follow size")
    SIZE = msg("the size of each row")
    WEIGHT = msg("row weights")
    IDENTIFIER = msg("ids or codes")
    YEAR = msg("years")
    RANK = msg("ranks")
    COORDINATE = msg("coordinates or shape measures")
    ERROR = msg("standard errors, confidence limits or sample sizes")
    BELIEF = msg("religion or ethnicity, which should not shape a result unasked")
    CONSTANT = msg("the same in every row")
    EMPTY = msg("empty")
    REPEAT = msg("exact repeats of another column")
    PLACE = msg("names places on the map")
    SAME_PLACE = msg("the same places again")
    LABEL = msg("names the rows")
    GROUP = msg("sorts the rows into groups")
    TEXT = msg("text")
    SENTENCES = msg("holds sentences")
    BESIDE_TEXT = msg("numbers beside the analysed text")

    @property
    def message(self) -> Message:
        """As the user is told it."""
        return self.value
