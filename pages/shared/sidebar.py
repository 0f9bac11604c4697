"""Which data is in use, and the visitor's own settings."""

from functools import partial

import streamlit as st

from pages.shared import display, language
from pages.shared.visit import Visit
from pages.shared.widgets import button, select
from pca_core.base.limits import Limit
from pca_core.views.data.findings import in_use


def show(visit: Visit) -> None:
    t, workspace = visit.t, visit.workspace
    with st.sidebar:
        language.switch(visit)
        language.mark_page(t)
        display.aside(t(in_use(visit.analysis)))
        formats, choose = {"png": "PNG", "svg": "SVG"}, partial(setattr, workspace, "picture_format")
        label, hint = t("Save charts as"), t("Point at a chart and click its camera.")
        select(visit, label, "picture_format", formats, workspace.picture_format, choose, buttons=True, help=hint)
        kept = t(
            "Your data stays in this server's memory only, until you have been away for {minutes} minutes.",
            minutes=Limit.IDLE_MINUTES.most,
        )
        button(visit, t("Clear my data"), "clear", workspace.clear, icon=":material/delete:", help=kept)
