"""The lessons, in order: one entry in the menu, and a row of links on each lesson."""

from itertools import pairwise

import streamlit as st

from pca_core.base.i18n import Translator, msg
from pca_core.base.resources import ROOT

# By address; each is the script of that name in pages/learn/.
LESSONS = {
    "direction": msg("Find the direction"),
    "steps": msg("Step by step"),
    "standardise": msg("Why standardise"),
    "solvers": msg("Which solver"),
    "pictures": msg("Pictures"),
    "models": msg("Before a model"),
    "failures": msg("Where PCA fails"),
}


def _page(name: str, t: Translator) -> st.Page:
    is_first = name == next(iter(LESSONS))
    return st.Page(
        ROOT / "pages" / "learn" / f"{name}.py",
        title=t("Learn") if is_first else t(LESSONS[name]),
        icon=":material/school:" if is_first else None,
        url_path=f"learn-{name}",
        visibility="visible" if is_first else "hidden",
    )


def lesson_pages(t: Translator) -> list[st.Page]:
    """A page for each lesson, of which the menu shows only the first."""
    return [_page(name, t) for name in LESSONS]


def lesson_links(current: str, t: Translator) -> None:
    """A numbered link to each lesson, with the `current` one in bold."""
    with st.container(horizontal=True, gap="xxsmall", key="lesson-links"):
        for number, (name, title) in enumerate(LESSONS.items(), 1):
            label = t("{number} · {title}", number=number, title=title)
            st.page_link(_page(name, t), label=f"**{label}**" if name == current else label, icon="")


def link_to_next_lesson(after: str, t: Translator) -> None:
    """Draws nothing after the last lesson."""
    if following := dict(pairwise(LESSONS)).get(after):
        label = t("Next: {page}", page=LESSONS[following])
        st.page_link(_page(following, t), label=label, icon=":material/arrow_forward:", icon_position="right")
