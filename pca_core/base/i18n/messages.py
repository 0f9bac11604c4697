"""A sentence with its parameters, not yet in any language."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace


@dataclass(frozen=True)
class Message:
    text: str
    params: Mapping[str, object] = field(default_factory=dict)
    plural_text: str | None = None

    def filled(self, **params: object) -> Message:
        """The same sentence with these parameters. It need not use them all."""
        return replace(self, params=params)


class Verbatim(str):
    """A parameter that keeps its exact spelling in every language, such as a cell quoted from a file."""


def msg(text: str, /, **params: object) -> Message:
    """Marks `text`, which must be a literal, for translation. `params` fill its braces."""
    return Message(text, params)


def plural(one: str, many: str, /, count: int, **params: object) -> Message:
    """As `msg`, with the wording for a `count` of one and for any other."""
    return Message(one, {"count": count, **params}, many)
