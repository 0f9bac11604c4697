import os

import pytest
from playwright.sync_api import sync_playwright

from tests.browser.driver import CHROMIUM, FLAGS, Tab, serving

_NO_CHARTS = {"content_type": "text/javascript", "body": "export default () => null;"}


@pytest.fixture(scope="module")
def browser():
    if CHROMIUM is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("no Chromium on PATH, and CHROMIUM is not set")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=FLAGS)


@pytest.fixture(scope="session")
def server():
    with serving() as (url, _):
        yield url


@pytest.fixture
def new_tab(browser, request):
    """Each tab is another visitor, unless it is given an earlier tab to sit `beside`."""
    tabs = []

    def open_tab(url, beside=None, width=1366, height=768):
        context = beside.page.context if beside else browser.new_context(viewport={"width": width, "height": height})
        if beside is None and request.node.get_closest_marker("no_charts"):
            context.route("**/PlotlyChart.*.js", lambda route: route.fulfill(**_NO_CHARTS))
        tabs.append(Tab(context, url))
        return tabs[-1]

    yield open_tab
    for tab in tabs:
        tab.page.context.close()
    assert [fault for tab in tabs for fault in tab.faults] == []
