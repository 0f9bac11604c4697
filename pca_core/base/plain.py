"""Typed values to and from plain JSON ones. Pydantic takes a tenth of a second to load, so it waits until asked."""

from functools import cache
from typing import Any

lazy from pydantic import ConfigDict, TypeAdapter


@cache
def _adapter(kind: Any) -> TypeAdapter[Any]:
    config = ConfigDict(extra="forbid", revalidate_instances="always", ser_json_inf_nan="strings")
    return TypeAdapter(tuple[kind], config=config)  # wrapped, since a dataclass itself takes no config


def to_plain(value: object) -> Any:
    """A dataclass as dicts, lists, strings and numbers."""
    return _adapter(type(value)).dump_python((value,), mode="json")[0]  # type: ignore[arg-type]


def typed(kind: Any, value: object) -> Any:
    """`value` as the type `kind`, checked to any depth. Raises `ValueError` where it is no such thing."""
    return _adapter(kind).validate_python((value,))[0]
