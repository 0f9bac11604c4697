"""The link to what the last edit changed."""

import streamlit as st

from pages.shared import menu
from pages.shared.visit import Visit


def link(visit: Visit) -> None:
    """Into the strip at the top, once there is an earlier step. A phone shows only its icon."""
    # Always there, so that the buttons beside it keep their places in Streamlit's tree, and an open one stays open.
    with st.container(key="what-changed", width="content"):
        if visit.workspace.history.neighbour(-1) is not None:
            st.page_link(menu.page("versions", visit.t), label=visit.t("What changed?"))
