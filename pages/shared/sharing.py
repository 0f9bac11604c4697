"""Links."""

import streamlit as st

from pages.shared.visit import Visit


def open_from_address(visit: Visit) -> None:
    """At the top of a run."""


def show(visit: Visit, page: st.Page) -> None:
    """Into the strip at the top."""
