"""The language switch, and the parts of the page that Streamlit writes in English itself."""

import json
from pathlib import Path
from typing import Any

import streamlit as st

from pages.shared import address, display
from pages.shared.visit import Visit
from pages.shared.widgets import select
from pca_core.base.i18n import ENGLISH, Translator, languages, own_name
from pca_core.base.limits import Limit

_STYLE = Path(__file__).with_name("language.css").read_text(encoding="utf-8")
_MOST_BUTTONS = 2

# Streamlit empties the address on a change of page. If the server put the language back, that would be a second step
# in the history, on which Back would do nothing. So the browser adds it to each address as that is written.
_MARK_PAGE = """
(tag, setting, value) => {
  document.documentElement.lang = tag;
  const markHere = () => history.replaceState(history.state, "", location.href);
  if (!window.withLanguage) {
    for (const name of ["pushState", "replaceState"]) {
      const write = history[name].bind(history);
      history[name] = (state, title, address) => {
        const marked = window.withLanguage(address ?? location.href);
        if (name === "replaceState" || marked.href !== location.href) write(state, title, marked);
      };
    }
    window.addEventListener("popstate", markHere);
  }
  window.withLanguage = (address) => {
    const marked = new URL(address, location.href);
    const others = marked.search.slice(1).split("&").filter((part) => part && !part.startsWith(`${setting}=`));
    marked.search = (value ? [...others, `${setting}=${value}`] : others).join("&");
    return marked;
  };
  markHere();
}
"""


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
    t, names = visit.t, {code: own_name(code) for code in languages()}
    looks: dict[str, Any] = {"buttons": len(names) <= _MOST_BUTTONS, "label_visibility": "collapsed"}
    with st.container(key="language", gap=None):
        select(visit, t("Language"), "language", names, t.language, visit.speak, **looks)


def mark_page(t: Translator) -> None:
    """Names the language in the page's `lang`, for screen readers and language.css, and in its address, for a copy."""
    st.html(f"<style>{_streamlits_words(t)}\n{_STYLE}</style>")
    settings = [t.language.replace("_", "-"), address.LANGUAGE, "" if t.language == ENGLISH.language else t.language]
    display.run_script(f"({_MARK_PAGE})(...{json.dumps(settings)})", "language")
