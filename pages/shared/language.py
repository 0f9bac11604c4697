"""The language switch, and the parts of the page that Streamlit writes in English itself."""

import json
from pathlib import Path
from typing import Any

import streamlit as st

from pages.shared import display
from pages.shared.visit import Visit
from pages.shared.widgets import bound
from pca_core.i18n import Translator, languages, own_name
from pca_core.limits import Limit

_STYLE = Path(__file__).with_name("language.css").read_text(encoding="utf-8")
_MOST_BUTTONS = 2


def _streamlits_words(t: Translator) -> str:
    """As CSS variables, which language.css draws in place of the English."""
    words = {
        "upload": t("Choose a file"),
        "upload-limit": t("Up to {size} MB", size=max(int(Limit.UPLOAD_MB.most), 1)),
        "drop": t("Drop the file here"),
        "apply": t("Press Enter to apply"),
        "apply-lines": t("Press Ctrl+Enter to apply"),
        "no-results": t("Nothing matches"),
    }
    # CSS reads JSON's quotes and backslashes; a "<" could end the style element.
    quoted = {name: json.dumps(text, ensure_ascii=False).replace("<", r"\3c ") for name, text in words.items()}
    return ":root { " + " ".join(f"--say-{name}: {text};" for name, text in quoted.items()) + " }"


def switch(visit: Visit) -> None:
    t = visit.t
    has_buttons = len(languages()) <= _MOST_BUTTONS
    widget: Any = st.segmented_control if has_buttons else st.selectbox
    with st.container(key="language", gap=None):
        bound(
            visit,
            widget,
            t("Language"),
            "language",
            t.language,
            visit.speak,
            options=languages(),
            format_func=own_name,
            label_visibility="collapsed",
            **{"required": True} if has_buttons else {},
        )


def mark_page(t: Translator) -> None:
    """Screen readers choose their voice, and language.css its rules, by the page's `lang`."""
    st.html(f"<style>{_streamlits_words(t)}\n{_STYLE}</style>")
    display.run_script(f"document.documentElement.lang = {json.dumps(t.language.replace('_', '-'))}", "language")
