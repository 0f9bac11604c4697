"""Settings kept in the page's address. Anyone can edit an address, so every value read from it is checked.

Each write is a step in the browser's history. Write once for a click, or Back will stop halfway.
"""

import math
from collections.abc import Iterable, Mapping
from typing import TypeVar

import streamlit as st

T = TypeVar("T")
Number = TypeVar("Number", int, float)

LANGUAGE = "lang"  # read on arrival, and written by the browser alone: see language.py


def _written(value: object) -> str:
    if isinstance(value, bool):
        return str(int(value))
    return f"{value:.12g}" if isinstance(value, float) else str(value)


def text(name: str) -> str:
    return st.query_params.get(name, "")


def without(name: str) -> dict[str, str]:
    """The page's other settings."""
    return {other: value for other, value in st.query_params.items() if other not in (name, LANGUAGE)}


def number(name: str, default: Number, low: Number, high: Number, step: Number) -> Number:
    """The nearest of low, low + step, ... high; the default for anything that is not a number."""
    try:
        value = float(text(name))
    except ValueError:
        return default
    if math.isnan(value):
        return default
    steps = round((min(max(value, low), high) - low) / step)
    return min(round(low + steps * step, 10), high)


def option(name: str, options: Iterable[T], default: T) -> T:
    return next((each for each in options if _written(each) == text(name)), default)


def write(name: str, value: object, default: object = None) -> None:
    """A default is left out, to keep the address short."""
    if value is None or value == default:
        st.query_params.pop(name, None)
    else:
        st.query_params[name] = _written(value)


def add(settings: Mapping[str, object]) -> None:
    st.query_params.update({name: _written(value) for name, value in settings.items()})


def replace(settings: Mapping[str, object]) -> None:
    st.query_params.from_dict({name: _written(value) for name, value in settings.items()})


def holds(settings: Mapping[str, object], among: Iterable[str]) -> bool:
    """Whether, of the names `among`, the address has just these settings."""
    return all(text(name) == _written(settings.get(name, "")) for name in among)
