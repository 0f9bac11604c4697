"""On every page: whose work is showing, and anything that puts it at risk."""

import html
import json

import streamlit as st

from pages.shared import display
from pages.shared.server import cookies_url
from pages.shared.visit import Visit
from pca_core.analysis.samples import SAMPLES
from pca_core.base.i18n import Message, Verbatim, msg
from pca_core.views import lifetimes

# R is Streamlit's key for drawing the page again.
_REDRAW_ON_RECONNECTING = """
if (!window.connectionWatch) {
  const app = document.querySelector("[data-testid=stApp]");
  window.connectionWatch = new MutationObserver(() => {
    if (app.dataset.testConnectionState !== "CONNECTED") return;
    for (const kind of ["keydown", "keyup"]) app.dispatchEvent(new KeyboardEvent(kind, { key: "r", bubbles: true }));
  });
  window.connectionWatch.observe(app, { attributeFilter: ["data-test-connection-state"] });
}
"""
_ASK_FOR_COOKIES = """
(address, wanted) => {
  if (window.cookiesFor === wanted) return;
  window.cookiesFor = wanted;
  fetch(address, { method: "POST", keepalive: true }).catch(() => delete window.cookiesFor);
}
"""


def badge(visit: Visit, is_lesson: bool) -> None:
    """The name of the work in use. A sample says that it is one, however it has been renamed or reached."""
    work, t = visit.desk.work, visit.t
    kinds = [t("Shared with you")] * bool(work.link)
    kinds += [t("Sample data")] * (work.sample is not None)
    names = [work.name] * bool(work.name) + ([t(SAMPLES[work.sample].title)] if work.sample else [])
    tags = "".join(f'<b class="tag">{html.escape(kind)}</b> ' for kind in kinds)
    name = Verbatim(" · ".join(dict.fromkeys(names)))
    text = t("Table in use: {name}", name=name) if is_lesson else name  # most lessons draw data of their own
    with st.container(key="in-use"):
        st.html(f'<p class="in-use">{tags}{html.escape(text)}</p>')


def _trouble(visit: Visit) -> Message | None:
    desk = visit.desk
    if desk.problem is None:
        return None
    if not desk.is_stored:
        words = msg(
            "{problem} Your work is still here, and will be stored as soon as it can be. To be safe, download its "
            "project from the Report page."
        )
    elif visit.tab.had_work and desk.work.stored is None:
        words = msg("{problem} So your own work cannot be shown just now, and this is a sample.")
    else:
        words = msg("{problem} You can carry on, but nothing is stored until that is mended.")
    return words.filled(problem=desk.problem.message)


def warnings(visit: Visit) -> None:
    """That the work has gone, or is not being stored."""
    if visit.tab.has_lost_work:
        display.caution(visit.t(lifetimes.gone(visit.desk)))
    if (trouble := _trouble(visit)) is not None:
        display.error(visit.t(trouble))


def redraw_on_reconnecting() -> None:
    """Streamlit does not. A restarted server, or another replica, would know no widget and drop the first click."""
    display.run_script(_REDRAW_ON_RECONNECTING, "reconnecting")


def keep_cookies_true(visit: Visit) -> None:
    """Has the browser ask for its cookies anew: once for each tab that has work, and whenever they should change."""
    desk, tab = visit.desk, visit.tab
    wanted = (desk.has_work, bool(desk.is_kept), desk.problem is None)
    tab.needs_cookies |= desk.has_work or tab.has_lost_work
    # It is sent with every run, since a second click can drop any one of them, and asks once for each state.
    script = f"({_ASK_FOR_COOKIES})(...{json.dumps([cookies_url(), repr(wanted)])})"
    display.run_script(script if tab.needs_cookies else "", "cookies")
