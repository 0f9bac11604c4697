"""What only a browser shows: the font, the page's language, and the switch on a phone."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.driver import serving

_LOADED = "[...document.fonts].some(font => font.family.includes('Bengali') && font.status == 'loaded')"


def test_a_bangla_link_under_a_sub_path_on_a_phone(new_tab):
    with serving(base="class/atlas") as (url, _):
        phone, other = new_tab(url, width=390, height=800).visit("scree?lang=bn"), new_tab(url).visit("scree")
        phone.shows("কম্পোনেন্টে").page.wait_for_function(_LOADED)
        expect(phone.page.locator("html")).to_have_attribute("lang", "bn")
        expect(phone.page.locator(".xtitle")).to_have_css("font-family", re.compile("Noto Sans Bengali"))
        other.shows("components hold")

        phone.click(phone.page.get_by_test_id("stExpandSidebarButton"))
        expect(phone.page.get_by_text("English", exact=True)).to_be_in_viewport()
        phone.press("English").shows("components hold")
        expect(phone.page.locator("html")).to_have_attribute("lang", "en")
        phone.page.reload()
        phone.settle().shows("components hold")


@pytest.mark.no_charts
def test_the_file_pickers_own_words_are_replaced(new_tab, server):
    """This rests on Streamlit's markup, which an upgrade may change."""
    picker = new_tab(server).visit("?lang=bn").page.get_by_test_id("stFileUploaderDropzone").first
    for english, bangla in (("Upload", "ফাইল বাছুন"), ("per file", "সর্বোচ্চ")):
        words = picker.get_by_text(english).last
        expect(words).to_have_css("font-size", "0px")
        assert bangla in words.evaluate("words => getComputedStyle(words, '::after').content")
