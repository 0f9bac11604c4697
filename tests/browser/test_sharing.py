"""A link in a real address bar, under a sub-path, from a projector to a phone."""

from playwright.sync_api import expect

from tests.browser.driver import serving


def test_a_link_opens_its_page_on_a_phone(browser, new_tab):
    with serving(base="poverty-map") as (url, _):
        owner = new_tab(url).visit("report")
        owner.click(owner.page.get_by_role("button", name="Share")).press("Make the link")
        link = owner.page.locator(".st-key-share-panel code").inner_text()
        assert link.startswith(f"{url}/report?share=")
        owner.page.locator(".qr").click()
        assert owner.page.locator("#qr-large img").bounding_box()["height"] > 600

        reader = new_tab(url, width=390).visit(link.removeprefix(f"{url}/")).shows("Shared with you")
        expect(reader.page).to_have_url(f"{url}/report")
        expect(reader.page.get_by_role("button", name="Share")).to_be_in_viewport(ratio=1)
