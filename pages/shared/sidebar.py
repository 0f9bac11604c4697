"""Which data is in use, and the visitor's own settings."""

import streamlit as st

from pages.shared import display, language
from pages.shared.visit import Visit
from pages.shared.widgets import bound, button
from pca_core.base.limits import Limit
from pca_core.views.data.findings import in_use


def show(visit: Visit) -> None:
    t, workspace = visit.t, visit.workspace
    with st.sidebar:
        language.switch(visit)
        language.mark_page(t)
        display.aside(t(in_use(visit.analysis)))
        bound(
            visit,
            st.segmented_control,
            t("Save charts as"),
            "picture_format",
            workspace.picture_format,
            lambda new: setattr(workspace, "picture_format", new),
            options=["png", "svg"],
            format_func=str.upper,
            required=True,
            help=t("Point at a chart and click its camera."),
        )
        kept = t(
            "Your data stays in this server's memory only, until you have been away for {minutes} minutes.",
            minutes=Limit.IDLE_MINUTES.most,
        )
        button(visit, t("Clear my data"), "clear", workspace.clear, icon=":material/delete:", help=kept)
