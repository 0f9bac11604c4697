"""Settings kept in the page's address. Anyone can edit an address, so every value read from it is checked.

Each write is a step in the browser's history. Write once for a click, or Back will stop halfway.
"""

import math
from collections.abc import Iterable, Mapping

import streamlit as st

LANGUAGE = "lang"  # read on arrival, and written by the browser alone: see language.py
_TRAIL = "address-trail"  # the last address that the browser is known to have had, and those written since


def _written(value: object) -> str:
    if isinstance(value, bool):
        return str(int(value))
    return f"{value:.12g}" if isinstance(value, float) else str(value)


def text(name: str) -> str:
    return st.query_params.get(name, "")


def _settings() -> dict[str, str]:
    return {name: value for name, value in st.query_params.items() if name != LANGUAGE}


def without(name: str) -> dict[str, str]:
    """The settings in the address, but for this one."""
    return {other: value for other, value in _settings().items() if other != name}


def number[Number: (int, float)](name: str, default: Number, low: Number, high: Number, step: Number) -> Number:
    """The nearest of low, low + step, ... high; the default for anything that is not a number."""
    try:
        value = float(text(name))
    except ValueError:
        return default
    if math.isnan(value):
        return default
    steps = round((min(max(value, low), high) - low) / step)
    return min(round(low + steps * step, 10), high)


def option[T](name: str, options: Iterable[T], default: T) -> T:
    """The one of `options` that the address names, or else `default`."""
    return next((each for each in options if _written(each) == text(name)), default)


def write(name: str, value: object, default: object = None) -> None:
    """A default is left out, to keep the address short."""
    if value is None or value == default:
        replace(without(name))
    else:
        add({name: value})


def add(settings: Mapping[str, object]) -> None:
    replace({**_settings(), **settings})


def replace(settings: Mapping[str, object]) -> None:
    """Makes these the only settings in the address."""
    written = {name: _written(value) for name, value in settings.items()}
    st.session_state.setdefault(_TRAIL, [_settings()]).append(written)
    st.query_params.from_dict(written)


def catch_up(was_clicked: bool) -> None:
    """At the top of a run. A click made before the last answer arrived brings the old address, and gets the new one.

    An old address with no click is Back, and stands.
    """
    trail = st.session_state.get(_TRAIL, [])
    if was_clicked and _settings() in trail[:-1]:
        st.query_params.from_dict(trail[-1])
    else:
        st.session_state.pop(_TRAIL, None)


def holds(settings: Mapping[str, object], among: Iterable[str]) -> bool:
    """Whether, of the names `among`, the address has just these settings."""
    return all(text(name) == _written(settings.get(name, "")) for name in among)
