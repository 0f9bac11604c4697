"""The Share panel: what a link would carry, the link once it is made, and the visitor's live links."""

import html
import time
from dataclasses import dataclass, replace
from functools import partial

import streamlit as st

from pages.shared import address, clock, display, lesson_sharing, link_address
from pages.shared.progress_bar import progress_bar
from pages.shared.visit import Visit
from pages.shared.widgets import bound, button, select
from pca_core.analysis import Analysis
from pca_core.analysis.snapshot import snapshot_of
from pca_core.analysis.snapshot_contents import contents_of
from pca_core.base.i18n import Translator, Verbatim, msg
from pca_core.storage.database import StorageError
from pca_core.storage.expiry import SECONDS_A_DAY
from pca_core.storage.links import Landing, Link, links_of, note_landing
from pca_core.views import sharing

_MOST_NAMED = 1000  # columns; a whole census fits, and a picture's pixels need not


@dataclass
class Panel:
    """One tab's. An object, since a second click can stop a run wherever it writes to Streamlit's own state."""

    shown: str | None = None  # the token of the link that is showing
    lifetime: int = 7 * SECONDS_A_DAY

    @classmethod
    def current(cls) -> Panel:
        """That of the tab which this run serves."""
        return st.session_state.setdefault("link-panel", cls())


def _make(visit: Visit, analysis: Analysis, name: str, page: str, group: str | None) -> None:
    """Of the `analysis` that the panel described, even if another tab has since changed it."""
    if (panel := Panel.current()).shown:  # the second half of a double click
        return
    with progress_bar(visit.t):
        snapshot = snapshot_of(analysis, name, group, visit.view)
    landing = Landing(page, lesson_sharing.settings_for(page, address.without(link_address.SHARE), snapshot, group))
    panel.shown = visit.desk.keep("link", snapshot, name, time.time() + panel.lifetime)
    note_landing(visit.desk.locker.database, visit.desk.locker.visitor, panel.shown, landing)


def _withdraw(visit: Visit, token: str) -> None:
    visit.desk.locker.drop("link", token)
    visit.tab.reply("done", msg("The link is withdrawn. Whoever has opened it keeps their copy."))


def _columns(names: list[str], t: Translator) -> None:
    if names:
        listed = html.escape(replace(t, most_listed=_MOST_NAMED).listing(list(names)))
        st.html(f'<p class="link-columns" tabindex="0">{listed}</p>')


def _early_end(visit: Visit, seconds: float) -> None:
    desk, t = visit.desk, visit.t
    (display.aside if desk.is_kept else display.caution)(t(sharing.early_end(desk, seconds)))
    if not desk.is_kept and desk.locker.database.is_on_disk:
        bound(visit, st.toggle, t("This is my own computer"), "link-own", False, desk.say_own_computer)


def _offer(visit: Visit, page: str) -> None:
    analysis, t, panel = visit.analysis, visit.t, Panel.current()
    name, group = t.written(visit.desk.work.title), lesson_sharing.group_in_use(page, analysis)
    contents = contents_of(analysis, group)
    display.heading(t(sharing.size(contents)))
    _columns(contents.columns, t)
    display.aside(t(sharing.also_carried(analysis, contents, name)))
    with st.container(key="link-behind"):
        display.sentence(t(sharing.left_behind(analysis, contents)))
        _columns(contents.columns_left, t)
    display.sentence(
        *([t(lesson_sharing.what_opens(page))] if lesson_sharing.is_lesson(page) else []),
        t(
            "Anyone with the link can see and download what it carries. They change their own copy, never yours, and "
            "keep it after the link has ended."
        ),
    )
    _early_end(visit, panel.lifetime)
    with st.container(horizontal=True, vertical_alignment="bottom", horizontal_alignment="distribute"):
        options, choose = sharing.lifetimes(), partial(setattr, panel, "lifetime")
        select(visit, t("Expires after"), "link-lifetime", options, panel.lifetime, choose, buttons=True)
        make = partial(visit.attempt, _make, visit, analysis, name, page, group)
        button(visit, t("Make the link"), "link-make", make, type="primary")


def _times(link: Link, t: Translator) -> dict[str, str]:
    return {"made": clock.written(link.made_at, t), "expires": clock.written(link.expires_at, t)}


def _made(visit: Visit, link: Link) -> None:
    t = visit.t
    url = link_address.written(link, t.language)
    display.heading(t("Link to “{name}”", name=Verbatim(link.name)))
    st.code(url, language=None, wrap_lines=True)
    if link_address.is_local(url):
        display.caution(
            t(
                "This address works on this computer only. For others to open it, PCA Atlas must run on a server that "
                "they can reach, and you must open it by that server's address."
            )
        )
    with st.container(horizontal=True, key="link-code"):
        if code := link_address.qr_code(url, t):
            st.html(code, width="content")
        with st.container():
            display.sentence(
                t("It shows the analysis as it was at {made}, and expires at {expires}.", **_times(link, t))
            )
            display.aside(t(sharing.early_end(visit.desk, link.expires_at - time.time())))
            button(visit, t("Make another link"), "link-another", partial(setattr, Panel.current(), "shown", None))


def _row(visit: Visit, link: Link, is_shown: bool) -> None:
    t = visit.t
    with st.container(horizontal=True, vertical_alignment="center", wrap=False, gap="small"):
        when = t("made {made}, until {expires}", **_times(link, t))
        st.html(f'<p class="link-row"><b>{html.escape(link.name)}</b><br>{html.escape(when)}</p>')
        show = partial(setattr, Panel.current(), "shown", link.token)
        button(visit, t("Show link"), f"link-show-{link.token}", show, type="tertiary", disabled=is_shown)
        withdraw = partial(visit.attempt, _withdraw, visit, link.token)
        button(visit, t("Withdraw"), f"link-withdraw-{link.token}", withdraw, type="tertiary")


def show(visit: Visit, page: str) -> None:
    """Into the container in use, on the page with this address."""
    locker, t = visit.desk.locker, visit.t
    try:
        links = links_of(locker.database, locker.visitor)
    except StorageError as error:
        display.error(t("Links cannot be made or listed just now. {problem}", problem=error.notice.message))
        return
    shown = next((link for link in links if link.token == Panel.current().shown), None)
    with st.container():
        if shown is None:
            Panel.current().shown = None
            _offer(visit, page)
        else:
            _made(visit, shown)
    if links:
        with st.container(key="links"):
            display.heading(t("Your links ({count})", count=len(links)))
            for link in links:
                _row(visit, link, link is shown)
