"""How texts become numbers: by their words, or through a language model."""

from pathlib import PurePath

import streamlit as st

from pages.parts import row_choices
from pages.shared import display
from pages.shared.visit import Visit
from pages.shared.widgets import pick
from pca_core.prepare.texts import models


def show(visit: Visit) -> None:
    t, in_use = visit.t, visit.analysis.spec.text_model
    names = [*(models.offered() if models.is_installed() else []), *filter(None, [in_use])]
    options = {"": t("Their words (TF-IDF)")} | {
        name: t("Their meaning, by the model {model}", model=PurePath(name).name) for name in names
    }
    with st.container(horizontal=True):
        row_choices.year(visit)
        pick(visit, t("Compare texts by"), "text_model", options, automatic="", width=520)
    if not models.is_installed():
        display.aside(
            t("A language model would compare texts by meaning, even across languages."), t(models.HOW_TO_INSTALL)
        )
    elif names:
        display.aside(t("A model is downloaded at its first use, and then runs on this server. No text leaves it."))
