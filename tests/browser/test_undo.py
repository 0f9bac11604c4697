"""What only a browser can show about edits: where things stand on the screen, and what quick clicks do."""

import pytest
from playwright.sync_api import expect

from tests.support import hostile_table


def test_the_history_lists_steps_as_text_and_returns_to_one(server, new_tab, tmp_path):
    hostile_table().to_csv(path := tmp_path / "a `b` ![](x).csv", index=False)
    tab = new_tab(server).visit().upload(path).open("Preprocess").choose("Outliers", "Cap extreme values")
    undo = tab.page.get_by_role("button", name="Undo", exact=True)

    tab.click(tab.page.get_by_text("Filter and weight rows"))
    tab.page.get_by_role("combobox", name="Filter rows by").scroll_into_view_if_needed()
    tab.choose("Filter rows by", "Poverty rate")
    (low := tab.page.get_by_role("spinbutton", name="From")).fill("999")
    low.press("Enter")
    refusal = tab.page.get_by_role("alert").filter(has_text="at least three rows")
    expect(refusal).to_be_in_viewport(ratio=1)
    assert 0 < refusal.bounding_box()["y"] - low.bounding_box()["y"] < 100
    expect(undo).to_be_in_viewport(ratio=1)

    tab.settle().click(undo).shows("Undone: Capped extreme values")
    tab.click(tab.page.get_by_role("button", name="History"))
    steps = tab.page.locator(".st-key-steps button")
    expect(steps).to_have_text(["Capped extreme values", f"Opened {path.name}"])
    tab.click(steps.first).shows("were capped")


@pytest.mark.no_charts
def test_a_name_typed_just_before_a_click_on_another_number_stays_with_its_rows(server, new_tab):
    tab = new_tab(server).visit("clusters")
    tab.page.get_by_role("textbox", name="Rename cluster 1").fill("The forty")
    tab.click(tab.page.get_by_role("radio", name="8", exact=True)).shows("8 clusters")
    expect(tab.page.locator(".heading", has_text="The forty")).to_have_count(0)
    tab.click(tab.page.get_by_role("radio", name="Suggested")).shows("1. The forty")


def test_what_changed_is_one_click_from_an_edit_even_on_a_phone(server, new_tab):
    tab = new_tab(server, width=390).visit("preprocess").choose("Outliers", "Cap extreme values")
    link = tab.page.get_by_role("link", name="What changed?")
    expect(link).to_be_in_viewport(ratio=1)
    assert link.bounding_box()["width"] < 45  # its icon alone, which leaves room for the buttons
    tab.click(link).shows("Capped extreme values").shows("changed cluster")
