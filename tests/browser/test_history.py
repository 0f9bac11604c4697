"""The address holds the language, and each click is one step in the history, so that one Back undoes it."""

import re

import pytest
from playwright.sync_api import expect

from pca_core.base.i18n import Translator
from tests.browser.slow_line import SlowLine

START = "learn-direction?angle=40"
RESET = "[class*=st-key-direction-reset] button:visible"
# What to do, and the address that it leads to.
CLICKS = {
    "reset": (lambda tab, t: tab.click(tab.page.locator(RESET)), "learn-direction"),
    "preset": (lambda tab, t: tab.choose(t("Preset"), t("A round cloud")), "learn-direction?r=0&variance=100"),
    "menu": (lambda tab, t: tab.open(t("Scree")), "scree"),
    "link": (lambda tab, t: tab.press(t("Where PCA fails")), "learn-failures"),
}


def is_at(tab, address, language):
    """Waits for this page and these settings, in any order, with the language unless it is English."""
    page, _, settings = address.partition("?")
    wanted = sorted([*filter(None, settings.split("&")), *([] if language == "en" else [f"lang={language}"])])
    tab.page.wait_for_function(
        "([page, wanted]) => location.pathname == page && location.search.slice(1).split('&').sort() == wanted",
        arg=[f"/{page}", ",".join(wanted)],
    )
    return tab.settle()


def steps(tab):
    return tab.page.evaluate("history.length")


@pytest.mark.parametrize("language", ["en", "bn"])
def test_one_back_undoes_reset_a_preset_and_a_change_of_page(server, new_tab, language):
    t = Translator(language)
    tab = new_tab(server).visit(START if language == "en" else f"{START}&lang={language}")
    before, takeaway = steps(tab), tab.page.inner_text(".takeaway")
    for name, (click, address) in CLICKS.items():
        click(tab, t)
        assert steps(is_at(tab, address, language)) == before + 1, name
        tab.page.go_back()
        is_at(tab, START, language)
        expect(tab.page.locator(".takeaway")).to_have_text(takeaway)


@pytest.mark.no_charts
def test_one_back_hides_the_answer_and_keeps_the_guess(server, new_tab):
    tab = new_tab(server).visit("learn-direction").press("Over 85%")
    expect(tab.page).to_have_url(re.compile("guess="))
    guessed = tab.page.url
    tab.press("Reveal").shows("Right: Over 85%").page.go_back()
    expect(tab.page.get_by_role("radio", name="Over 85%")).to_be_checked()
    assert tab.page.url == guessed


@pytest.mark.parametrize("language", ["en", "bn"])
@pytest.mark.no_charts
def test_clicks_that_outrun_the_servers_answers_all_count(server, new_tab, language):
    t, tab = Translator(language), new_tab(server)
    line = SlowLine(tab)
    before = steps(is_at(tab.visit(f"{START}&lang={language}"), START, language))
    line.hold()
    for slider, written in (("Correlation", "r=0.65"), ("Variance of y", "variance=30")):
        tab.page.get_by_role("slider", name=t(slider)).press("ArrowRight")
        line.wait_for_held(written)
    line.let_through()
    assert steps(is_at(tab, f"{START}&r=0.65&variance=30", language)) == before + 2

    tab.page.go_back()  # a click after Back starts from there, though the server has seen that address replaced
    is_at(tab, f"{START}&r=0.65", language).press(t("Reveal"))
    is_at(tab, f"{START}&r=0.65&guess-revealed=1", language)


@pytest.mark.parametrize("address", ["map", START])
@pytest.mark.no_charts
def test_the_address_says_the_language_so_that_a_copy_opens_in_it(server, new_tab, address):
    tab = new_tab(server).visit(address).open("Scree")
    before = steps(tab)
    assert steps(is_at(tab.press("বাংলা"), "scree", "bn")) == before
    tab.page.go_back()  # to an address from before the switch
    copied = is_at(tab, address, "bn").page.url.removeprefix(f"{server}/")
    expect(new_tab(server).visit(copied).page.locator("html")).to_have_attribute("lang", "bn")

    beside = new_tab(server, beside=tab).visit(address)
    assert steps(is_at(beside, address, "bn")) == before - 1
    is_at(tab.press("English"), address, "en")
