"""Links, at both ends: the Share button, and the opening of a link that is in the address."""

from typing import NoReturn

import streamlit as st

from pages.shared import address, display, language, link_panel, menu
from pages.shared.link_address import SHARE
from pages.shared.visit import Visit
from pages.shared.widgets import button
from pca_core.base.i18n import msg
from pca_core.base.notices import InputError, Notice
from pca_core.storage.locker import digest_of

_OPENED = "link-opened"  # in the session: the token that this tab has opened


def _drop_token() -> None:
    address.replace(address.without(SHARE))


def _open(visit: Visit, token: str) -> Notice | None:
    """Why it could not be opened, if it could not."""
    try:
        visit.desk.open_link(token, visit.check)
    except InputError as error:
        return error.notice
    return None


def _stop_at(visit: Visit, problem: Notice) -> NoReturn:
    """In place of the page, whose results would be taken for those that were sent. A refresh tries again."""
    t = visit.t
    display.apply_style()
    st.navigation(menu.pages(t), position="hidden")
    language.mark_page(t)
    with st.container(key="dead-link"):
        display.finding(t("What was shared with you cannot be shown."))
        display.error(t(problem.message))
        is_own = visit.desk.has_work and not visit.desk.work.is_untouched_sample
        label = t("Go to my own work instead") if is_own else t("Look at a sample instead")
        button(visit, label, "link-leave", _drop_token)
    visit.end()
    st.stop()


def open_from_address(visit: Visit) -> None:
    """At the top of a run: takes the visitor's copy of the link in the address into use, or ends the run."""
    if SHARE not in st.query_params:
        return
    token = address.text(SHARE)
    if token == st.session_state.get(_OPENED):
        # Back leads here. Writing the address again would undo that step, and Back could never leave.
        if visit.desk.work.link != digest_of(token):
            _drop_token()
        return
    if (problem := visit.attempt(_open, visit, token)) is not None:
        _stop_at(visit, problem)
    visit.tab.had_work, visit.tab.has_lost_work = True, False
    _drop_token()
    st.session_state[_OPENED] = token
    visit.tab.reply("done", msg("This is your own copy. Nothing that you change reaches its sender."))


def show(visit: Visit, page: st.Page) -> None:
    """The button, into the strip at the top. Nothing is worked out until it is opened."""
    panel = st.popover(visit.t("Share"), key="share", on_change="rerun", type="tertiary", icon=":material/share:")
    if not panel.open:
        # Or, opened after more edits, it would show the old link as if that held them.
        link_panel.Panel.current().shown = None
        return
    with panel, st.container(key="share-panel"):
        link_panel.show(visit, page.url_path)
