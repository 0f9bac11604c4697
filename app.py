"""PCA Atlas: the server, the menu, and the one place that shows errors."""

import streamlit as st
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect

from pages.shared import display, downloads, failed_uploads, menu, server, sharing, sidebar, status, undo, what_changed
from pages.shared.progress_bar import progress_bar
from pages.shared.visit import Visit
from pca_core.base.notices import InputError


def main() -> None:
    st.set_page_config("PCA Atlas", "🗺️", layout="wide", initial_sidebar_state=230)
    visit = Visit.begin()
    sharing.open_from_address(visit)
    display.apply_style()
    page = st.navigation(menu.pages(visit.t), expanded=True)
    sidebar.show(visit)
    status.redraw_on_reconnecting()
    with st.container(key="undo", horizontal=True, wrap=False, width="content", gap=None):
        what_changed.link(visit)
        undo.show(visit)
        sharing.show(visit, page)
    status.badge(visit, is_lesson=page.url_path.startswith("learn-"))
    status.keep_cookies_true(visit)
    failed_uploads.explain(visit.t)
    # Always there, so that the page below keeps its place whether or not there is a message.
    with st.container():
        status.warnings(visit)
        display.replies(visit)
    with progress_bar(visit.t):
        try:
            page.run()
        except InputError as error:
            display.error(visit.t(error.notice.message))
        display.replies(visit, all_left=True)
        visit.end()
        downloads.deliver(visit)


# A callable, not a path: with a folder named pages/, a deep link on a cold server would skip this file.
app = st.App(
    main,
    lifespan=server.lifespan,
    routes=server.routes(),
    middleware=[Middleware(server.VisitorHeaders)],
    exception_handlers={ClientDisconnect: server.upload_was_cut},
    on_script_error=display.unexpected_error,
)
