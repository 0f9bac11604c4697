"""The pages, in order, and the link from each to the next."""

import streamlit as st

from pages.shared.lesson_menu import lesson_pages
from pca_core.base.i18n import Translator, msg
from pca_core.base.resources import ROOT

# By address; each is the script of that name in pages/.
PAGES = {
    "upload": (msg("Upload"), "upload_file"),
    "preprocess": (msg("Preprocess"), "tune"),
    "scree": (msg("Scree"), "bar_chart"),
    "biplot": (msg("Biplot"), "scatter_plot"),
    "loadings": (msg("Loadings"), "grid_on"),
    "map": (msg("Map"), "map"),
    "clusters": (msg("Clusters"), "bubble_chart"),
    "ranking": (msg("Ranking"), "format_list_numbered"),
    "trends": (msg("Trends"), "timeline"),
    "versions": (msg("Versions"), "difference"),
    "report": (msg("Report"), "description"),
}


def page(name: str, t: Translator) -> st.Page:
    title, icon = PAGES[name]
    script, is_home = ROOT / "pages" / f"{name}.py", name == "upload"
    return st.Page(script, title=t(title), icon=f":material/{icon}:", url_path=name, default=is_home)


def pages(t: Translator) -> list[st.Page]:
    return [*(page(name, t) for name in PAGES), *lesson_pages(t)]


def link(name: str, label: str, t: Translator) -> None:
    st.page_link(page(name, t), label=label, icon=":material/arrow_forward:", icon_position="right")


def link_to_next(after: str, t: Translator) -> None:
    names = list(PAGES)
    following = names[(names.index(after) + 1) % len(names)]
    link(following, t("Next: {page}", page=PAGES[following][0]), t)
