"""A sentence with its parameters, not yet in any language."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Message:
    text: str
    params: Mapping[str, object] = field(default_factory=dict)
    plural_text: str | None = None


class Verbatim(str):
    """A parameter that keeps its exact spelling in every language, such as a cell quoted from a file."""


def msg(text: str, /, **params: object) -> Message:
    return Message(text, params)


def plural(one: str, many: str, /, count: int, **params: object) -> Message:
    return Message(one, {"count": count, **params}, many)
