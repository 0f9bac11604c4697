"""What only a browser can show about stored work: its cookies, and a tab that stays open while the server changes."""

import sqlite3
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.browser.driver import serving
from tests.browser.test_downloads import assert_a_sentence_and_no_file
from tests.support import correlated


def reopened(tab):
    """The same browser after it has been closed, which drops the cookies that have no date."""
    lasting = [cookie for cookie in tab.page.context.cookies() if cookie["expires"] > 0]
    tab.page.context.clear_cookies()
    tab.page.context.add_cookies(lasting)
    return tab.visit()


@pytest.mark.no_charts
def test_work_outlives_the_browser_only_on_ones_own_computer_and_its_going_is_told(new_tab, tmp_path):
    correlated(30, 5).to_csv(path := tmp_path / "বন্যা.csv", index=False)
    with serving(PCA_ATLAS_DATABASE_URL=f"sqlite:///{tmp_path}/atlas.sqlite") as (url, _):
        tab = new_tab(url).visit().upload(path).shows("Is this your own computer?")
        expect(reopened(tab).page.locator(".in-use")).to_contain_text("Sample data")

        tab.upload(path)
        with tab.page.expect_response("**/cookies"):
            tab.press("Yes, it is mine")
        reopened(tab).shows("In use: বন্যা.csv").open("Report")
        with tab.page.expect_download() as waiting:
            tab.page.get_by_role("button", name="Project").click()
        assert waiting.value.suggested_filename.startswith("বন্যা-20")

        with closing(sqlite3.connect(tmp_path / "atlas.sqlite")) as database, database:
            database.execute("UPDATE visitors SET seen_at = seen_at - 181 * 86400")
        assert_a_sentence_and_no_file(tab.settle(), "Project", "No file was made")
        tab.shows("Your earlier work is gone").page.close()
