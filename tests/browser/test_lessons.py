"""Every tab here also fails its test on a script error or an outside request."""

import re

import pytest
from playwright.sync_api import expect

from pages.shared.lesson_menu import LESSONS
from pca_core.lessons.direction.computation import ANGLE_STEP
from tests.browser.slow_line import SlowLine


def move_along_slider(tab, share, below=0):
    rail = tab.page.locator(".slider-rail-rect:visible").bounding_box()
    tab.page.mouse.move(rail["x"] + share * rail["width"], rail["y"] + below, steps=8)


def drag_slider(tab, share):
    """Takes the chart's slider this far along, and keeps hold of it."""
    tab.page.locator(".slider-grip-rect:visible").hover()
    tab.page.mouse.down()
    move_along_slider(tab, share)


def test_the_line_turns_in_the_browser_and_the_address_keeps_it(server, new_tab):
    tab = new_tab(server)
    line = SlowLine(tab)
    tab.visit().open("Learn").shows("Your line, at 120°")
    gauge = tab.page.locator(".textpoint text").first
    before = gauge.text_content()
    line.hold()
    drag_slider(tab, 0.11)
    expect(gauge).not_to_have_text(before)
    assert tab.page.locator(".scatterlayer .point").count() > 500  # the cloud stays while the line moves
    line.let_through()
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


@pytest.mark.parametrize(
    ("address", "first", "second", "last"),
    [
        ("learn-pictures", "With k = 1,", "With k = 2,", "With k = 64,"),
        ("learn-pictures?example=digits", "Keeping 1 in", "Keeping 2 in", "keeps 100%"),
        ("learn-failures?example=outlier", "At a distance of 0,", "At a distance of 1,", "At a distance of 24,"),
    ],
)
def test_the_takeaway_follows_a_charts_slider_and_never_interrupts_it(server, new_tab, address, first, second, last):
    tab = new_tab(server)
    line, takeaway = SlowLine(tab), tab.page.locator(".takeaway")
    tab.visit(address)
    line.hold()
    drag_slider(tab, 0)
    tab.page.mouse.up()
    drag_slider(tab, 0.5)
    line.let_through()  # the answer to the first drag comes in the middle of the second
    tab.settle()
    move_along_slider(tab, 0.995)
    expect(takeaway).to_contain_text(last)
    tab.page.mouse.up()

    tab.page.locator(".slider-group:visible").focus()
    for key, words in (("Home", first), ("ArrowRight", second)):
        tab.page.keyboard.press(key)
        expect(takeaway).to_contain_text(words)


def test_a_charts_slider_follows_reset_and_back_and_keeps_the_language(server, new_tab):
    tab = new_tab(server).visit("learn-direction?angle=40&lang=bn").shows("৪০°")
    drag_slider(tab, 1)
    move_along_slider(tab, 1, below=100)
    tab.page.mouse.up()  # outside the chart, which must end the drag all the same
    move_along_slider(tab, 0.5)
    expect(tab.page.get_by_role("slider", name="১৮০°")).to_be_visible()
    assert tab.page.url.endswith("?angle=180&lang=bn")
    tab.settle().click(tab.page.locator("[class*=st-key-direction-reset] button:visible")).shows("১২০°")
    expect(tab.page).to_have_url(re.compile(r"\?lang=bn$"))
    tab.page.go_back()
    tab.shows("১৮০°")
    expect(tab.page.get_by_role("slider", name="১৮০°")).to_be_visible()


def test_numbers_typed_down_a_column_all_arrive_and_the_focus_stays(server, new_tab):
    tab = new_tab(server).visit("learn-steps").shows("mean, 2 and 2")
    cells = [tab.page.get_by_role("spinbutton", name=f"x{row}") for row in (1, 2, 3)]
    cells[0].click()
    tab.page.keyboard.type("95\n")
    tab.shows("mean, 33.3 and 2")  # (95 + 2 + 3) / 3
    tab.page.keyboard.type("250\n500\n")
    tab.shows("mean, 281.7 and 2")  # 845 / 3
    expect(tab.page).to_have_url(re.compile("rows=95_1~250_2~500_3"))
    assert [cell.input_value() for cell in cells] == ["95", "250", "500"]
    expect(cells[-1]).to_be_focused()


@pytest.mark.no_charts
def test_a_grid_keeps_the_focus_from_one_edit_to_the_next(server, new_tab):
    tab = new_tab(server).visit("ranking")
    tab.press("What the index measures")
    grid = tab.page.get_by_test_id("stDataFrame").first
    grid.click(position={"x": 200, "y": 50}, delay=80)
    for key in ("ArrowLeft", "Enter", "ArrowDown", "Enter"):
        tab.page.keyboard.press(key)
        tab.settle()
    for row, is_used in enumerate(("false", "false", "true")):
        expect(grid.get_by_test_id(f"glide-cell-0-{row}")).to_have_text(is_used)


def test_each_lesson_and_the_menu_fit_a_projector(server, new_tab):
    tab, questions = new_tab(server).visit("report"), set()
    for lesson in LESSONS:
        questions.add(tab.move_to(f"learn-{lesson}?guess-revealed=1").page.inner_text(".finding"))
        expect(tab.page.locator(".main-svg").first, lesson).to_be_visible()
        expect(tab.page.locator(".finding"), lesson).to_be_in_viewport(ratio=1)
        expect(tab.page.locator(".takeaway"), lesson).to_be_in_viewport(ratio=1)
        expect(tab.page.get_by_role("button", name="Reveal"), lesson).to_have_count(0)
        expect(tab.page.get_by_role("button", name="Clear my data").first).to_be_in_viewport(ratio=1)
        expect(tab.page.get_by_test_id("stSidebarNavLink")).to_have_count(12)
    assert len(questions) == len(LESSONS)


def test_a_charts_slider_takes_the_arrow_keys(server, new_tab):
    tab = new_tab(server).visit("learn-direction").shows("Your line, at 120°")
    tab.page.get_by_role("slider", name="Your line").focus()
    tab.page.keyboard.press("Home")
    tab.shows("Your line, at 0°")
    for _ in range(3):
        tab.page.keyboard.press("ArrowRight")
    tab.shows(f"Your line, at {3 * ANGLE_STEP}°")
    expect(tab.page).to_have_url(re.compile(f"angle={3 * ANGLE_STEP}$"))
