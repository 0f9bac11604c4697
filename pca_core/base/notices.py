"""What the analysis has to tell the user: things done to the data, doubts, and input to mend."""

from dataclasses import dataclass
from typing import Literal

from pca_core.base.i18n import ENGLISH, Message


@dataclass(frozen=True)
class Notice:
    code: str
    message: Message
    level: Literal["info", "warning"] = "info"


def notice(code: str, text: str, /, **params: object) -> Notice:
    """Something that was done to the data."""
    return Notice(code, Message(text, params))


def warning(code: str, text: str, /, **params: object) -> Notice:
    """Something that the user should look at."""
    return Notice(code, Message(text, params), "warning")


class InputError(Exception):
    """Input that cannot be used until the user mends it or makes a choice."""

    def __init__(self, code: str, text: str, /, **params: object) -> None:
        self.notice = warning(code, text, **params)
        super().__init__(ENGLISH(self.notice.message))
