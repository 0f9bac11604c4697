"""Every tab here also fails its test on a script error or an outside request."""

import re

import pytest
from playwright.sync_api import expect

from pages.shared.lesson_menu import LESSONS
from pca_core.lessons.direction import ANGLE_STEP


def drag_slider(tab, share):
    """Takes the chart's slider this far along, and keeps hold of it."""
    grip, rail = (tab.page.locator(f".slider-{part}-rect").first.bounding_box() for part in ("grip", "rail"))
    height = grip["y"] + grip["height"] / 2
    tab.page.mouse.move(grip["x"] + grip["width"] / 2, height)
    tab.page.mouse.down()
    tab.page.mouse.move(rail["x"] + share * rail["width"], height, steps=8)


def test_the_line_turns_in_the_browser_and_the_address_keeps_it(server, new_tab):
    tab = new_tab(server)
    sent = []
    tab.page.on("websocket", lambda socket: socket.on("framesent", lambda frame: sent.append(frame)))
    tab.visit().open("Learn").shows("Your line, at 120°")
    gauge = tab.page.locator(".textpoint text").first
    before, messages = gauge.text_content(), len(sent)
    drag_slider(tab, 0.11)
    expect(gauge).not_to_have_text(before)
    assert len(sent) == messages
    assert tab.page.locator(".scatterlayer .point").count() > 500  # the cloud stays while the line moves
    tab.page.mouse.up()
    expect(tab.page).to_have_url(re.compile(r"angle=\d+"))
    angle = re.search(r"angle=(\d+)", tab.page.url)[1]
    tab.press("Over 85%").press("Reveal").shows("Right: Over 85%").shows(f"Your line, at {angle}°")

    student = new_tab(server).visit(tab.page.url.removeprefix(f"{server}/"))
    student.shows("110.52 and 14.48").shows(f"Your line, at {angle}°")
    student.press("Turn the cloud instead").shows("Turned by 0°")
    drag_slider(student, 1)
    student.shows("the correlation is 0.00").page.mouse.up()
    student.press("Reset").shows("Your line, at 120°")
    assert "?" not in student.page.url


def test_an_edited_cell_reaches_the_working_and_the_address(server, new_tab):
    tab = new_tab(server).visit("learn-steps").shows("mean, 2 and 2")
    grid = tab.page.get_by_test_id("stDataFrame").bounding_box()
    tab.page.mouse.dblclick(grid["x"] + 40, grid["y"] + 50, delay=80)
    tab.page.locator(".gdg-input").fill("4")
    tab.page.wait_for_timeout(200)
    tab.page.keyboard.press("Enter")
    tab.shows("mean, 3 and 2")
    expect(tab.page).to_have_url(re.compile("rows=4_1"))


@pytest.mark.parametrize("lesson", LESSONS)
def test_the_lesson_and_the_menu_fit_a_projector(server, new_tab, lesson):
    tab = new_tab(server).visit(f"learn-{lesson}?guess-revealed=1")
    expect(tab.page.locator(".main-svg").first).to_be_visible(timeout=30_000)
    expect(tab.page.locator(".takeaway")).to_be_in_viewport(ratio=1)
    expect(tab.page.get_by_role("button", name="Clear my data").first).to_be_in_viewport(ratio=1)
    expect(tab.page.get_by_test_id("stSidebarNavLink")).to_have_count(11)


def test_a_charts_slider_takes_the_arrow_keys(server, new_tab):
    tab = new_tab(server).visit("learn-direction").shows("Your line, at 120°")
    tab.page.get_by_role("slider", name="Your line").focus()
    tab.page.keyboard.press("Home")
    tab.shows("Your line, at 0°")
    for _ in range(3):
        tab.page.keyboard.press("ArrowRight")
    tab.shows(f"Your line, at {3 * ANGLE_STEP}°")
    expect(tab.page).to_have_url(re.compile(f"angle={3 * ANGLE_STEP}$"))
