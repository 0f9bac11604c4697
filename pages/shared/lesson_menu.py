"""The lessons, in order."""

import streamlit as st

from pca_core.i18n import Translator


def lesson_pages(t: Translator) -> list[st.Page]:
    return []
