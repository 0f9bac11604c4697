"""Which data is in use, and the visitor's own settings."""

from functools import partial

import streamlit as st

from pages.shared import display, language
from pages.shared.visit import Visit
from pages.shared.widgets import button, confirmed_button, select
from pca_core.base.notices import InputError
from pca_core.storage.database import StorageError
from pca_core.views import lifetimes
from pca_core.views.data.findings import in_use


def _clear(visit: Visit) -> None:
    visit.workspace.drop_loose_files()
    try:
        visit.desk.clear()
    except StorageError as error:
        raise InputError(
            "not_cleared",
            "What you have stored could not be deleted, so try again later. {problem}",
            problem=error.notice.message,
        ) from error
    visit.tab.had_work = visit.tab.has_lost_work = False


def show(visit: Visit) -> None:
    t, workspace = visit.t, visit.workspace
    with st.sidebar:
        language.switch(visit)
        language.mark_page(t)
        display.aside(t(in_use(visit.analysis)))
        formats, choose = {"png": "PNG", "svg": "SVG"}, partial(setattr, workspace, "picture_format")
        label, hint = t("Save charts as"), t("Point at a chart and click its camera.")
        select(visit, label, "picture_format", formats, workspace.picture_format, choose, buttons=True, help=hint)
        label, promise = t("Clear my data"), t(lifetimes.promise(visit.desk))
        clear = partial(visit.attempt, _clear, visit)
        # On a shared computer it is one click, as leaving should be. On one's own it may be months of work.
        if visit.desk.is_kept:
            asked = t("Delete all your analyses, versions and links from this server? This cannot be undone.")
            confirmed_button(visit, label, "clear", asked, clear, help=promise)
        else:
            button(visit, label, "clear", clear, icon=":material/delete:", help=promise)
