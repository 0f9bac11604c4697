"""Text on the page. Streamlit reads Markdown almost everywhere, so anything with users' words goes through here."""

import html
import re
import time
from collections.abc import Iterable
from pathlib import Path

import streamlit as st

from pages.shared.visit import Visit
from pca_core.base.i18n import Message, Translator
from pca_core.base.notices import Notice

_SHEETS = ("style", "failures", "undo", "sharing", "versions")
_STYLE = "".join(Path(__file__).with_name(f"{name}.css").read_text(encoding="utf-8") for name in _SHEETS)
_MOST_WARNINGS = 2
_REPLY_STYLES = {"refused": "error", "outdated": "", "done": "passing"}  # the gravest first
# Beneath a control at the foot of the window, a reply would be out of sight.
_REVEAL_REPLIES = """
window.revealReply ??= (event) => event.animationName === "reply" && event.target.scrollIntoView({ block: "nearest" });
document.addEventListener("animationstart", window.revealReply);
"""
# Plotly takes any drag for a zoom, and has no setting that tells a finger from a mouse, so touches are kept from it.
# A tap still hovers and clicks, since the browser repeats it as mouse events. In full screen nothing else scrolls.
_SWIPES_SCROLL = """
if (!window.scrollsOverCharts) {
  window.scrollsOverCharts = true;
  const keepFromChart = (event) => {
    const chart = event.target.closest?.(".js-plotly-plot");
    if (!chart || event.target.closest(".slider-group")) return;
    const frame = chart.closest('[data-testid="stFullScreenFrame"]');
    if (!frame || getComputedStyle(frame).position !== "fixed") event.stopPropagation();
  };
  for (const type of ["touchstart", "touchmove", "touchend"]) {
    window.addEventListener(type, keepFromChart, { capture: true, passive: true });
  }
}
"""


def apply_style() -> None:
    """The style sheets, and the scripts that every page needs."""
    st.html(f"<style>{_STYLE}</style>")
    run_script(_REVEAL_REPLIES + _SWIPES_SCROLL, "page")


def run_script(code: str, name: str) -> None:
    """For the product's own JavaScript, never for anything with users' words in it. It takes no room."""
    with st.container(key=f"script-{name}"):
        st.html(f"<script>{code}</script>", unsafe_allow_javascript=True)


def finding(text: str) -> None:
    """The one sentence that a page opens with."""
    st.html(f'<h1 class="finding">{html.escape(text)}</h1>')


def heading(text: str, colour: str | None = None) -> None:
    swatch = "" if colour is None else f'<span class="swatch" style="background: {colour}"></span>'
    st.html(f'<h2 class="heading">{swatch}{html.escape(text)}</h2>')


def sentence(*texts: str) -> None:
    if texts:
        st.html(f'<p class="sentence">{html.escape(" ".join(texts))}</p>')


def aside(*texts: str) -> None:
    if texts:
        st.html(f'<p class="aside">{html.escape(" ".join(texts))}</p>')


def bullets(messages: Iterable[Message], t: Translator) -> None:
    if items := "".join(f"<li>{html.escape(t(message))}</li>" for message in messages):
        st.html(f'<ul class="notes">{items}</ul>')


def quotes(title: str, texts: Iterable[str]) -> None:
    items = "".join(f"<li>{html.escape(text)}</li>" for text in texts)
    st.html(f'<p class="aside"><b>{html.escape(title)}</b></p><ul class="notes aside">{items}</ul>')


def method(formula: str, words: Message, t: Translator) -> None:
    """A fold with a LaTeX `formula`, and the `words` that explain it."""
    with st.expander(t("How this is computed")):
        st.latex(formula)
        sentence(t(words))


def caution(text: str) -> None:
    st.html(f'<p class="notice" role="status">{html.escape(text)}</p>')


def error(text: str, in_view: bool = False) -> None:
    """With `in_view` it lies over the foot of the window, however far the page is scrolled."""
    st.html(f'<p class="notice error{" in-view" * in_view}" role="alert">{html.escape(text)}</p>')


def replies(visit: Visit, key: str | None = None, all_left: bool = False) -> None:
    """What came of using the widget with this `key`. With `all_left`, the rest, over the foot of the window."""
    taken = visit.tab.take_replies(lambda reply: all_left or (reply.widget == key and reply.kind != "done"))
    if taken:
        kind = min((reply.kind for reply in taken), key=list(_REPLY_STYLES).index)
        shown = [reply for reply in taken if reply.kind != "done" or reply is taken[-1]]
        text = " ".join(visit.t(sentence) for reply in shown for sentence in reply.sentences)
        role, style = "alert" if kind == "refused" else "status", _REPLY_STYLES[kind] + " in-view" * all_left
        name = f"reply-{time.monotonic_ns()}"  # new each time, so that the same words again are seen to arrive
        st.html(f'<p class="notice reply {style}" role="{role}" id="{name}">{html.escape(text)}</p>')


def verbatim(text: str) -> str:
    """Markdown that shows `text` as it is, for a label that must be Markdown: a code span, which nothing can end."""
    fence = "`" * (1 + max(map(len, re.findall("`+", text)), default=0))
    return f"{fence} {' '.join(text.split())} {fence}"


def notices(found: Iterable[Notice], t: Translator) -> None:
    """Warnings stand out; the rest are an aside. No sentence is said twice."""
    levels = {t(each.message): each.level for each in found}
    warnings = [text for text, level in levels.items() if level == "warning"][:_MOST_WARNINGS]
    for text in warnings:
        caution(text)
    aside(*(text for text in levels if text not in warnings))


def unexpected_error(_: Exception) -> bool:
    """Shows a sentence in place of a traceback. True tells Streamlit that it is dealt with."""
    error(
        Visit.current().t("This page could not be drawn, through a fault of PCA Atlas. Your data and choices are kept.")
    )
    return True
