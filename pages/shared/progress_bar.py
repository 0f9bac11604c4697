"""Shows how far long work is."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

import streamlit as st

from pca_core.base.i18n import Translator
from pca_core.base.progress import reporting_to


@contextmanager
def progress_bar(t: Translator) -> Iterator[None]:
    """A bar at the foot of the window, once counted work has run for half a second."""
    bar, next_update = None, time.monotonic() + 0.5

    def show(share: float) -> None:
        nonlocal bar, next_update
        if time.monotonic() >= next_update:
            bar = bar or st.bottom.empty()
            bar.progress(share, t("Working…"))
            next_update = time.monotonic() + 0.2

    with reporting_to(show):
        yield
    if bar is not None:
        bar.empty()
