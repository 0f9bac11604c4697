"""Times as the visitor's own clock shows them."""

import datetime

import streamlit as st

from pca_core.base.i18n import Translator


def _zone() -> datetime.tzinfo:
    minutes_behind = st.context.timezone_offset
    # The browser says it, so it may be anything.
    is_usable = isinstance(minutes_behind, int) and abs(minutes_behind) < 24 * 60
    return datetime.timezone(-datetime.timedelta(minutes=(minutes_behind or 0) if is_usable else 0))


def now() -> datetime.datetime:
    """In the visitor's time zone."""
    return datetime.datetime.now(_zone())


def written(seconds: float, t: Translator) -> str:
    """A time in seconds since 1970, as the day and minute."""
    return t.digits(f"{datetime.datetime.fromtimestamp(seconds, _zone()):%Y-%m-%d %H:%M}")
