"""Charts on a screen 390 pixels wide, under a finger; and the same charts under a mouse."""

import pytest
from playwright.sync_api import expect

from tests.browser.driver import Tab

WIDTH, HEIGHT = 390, 844
CHARTS = ".js-plotly-plot:visible"
SWIPED = ["learn-steps", "learn-standardise", "biplot", "map"]


@pytest.fixture
def phone(browser, server):
    context = browser.new_context(viewport={"width": WIDTH, "height": HEIGHT}, has_touch=True, is_mobile=True)
    tab = Tab(context, server)
    yield tab
    context.close()
    assert tab.faults == []


def centred_chart(tab):
    chart = tab.page.locator(CHARTS).first
    expect(chart.locator(".modebar-btn").first).to_be_attached()
    chart.evaluate("chart => chart.scrollIntoView({block: 'center'})")
    return chart


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def swipe(tab, start, end):
    touch, steps = tab.page.context.new_cdp_session(tab.page).send, 8
    for step in range(steps + 1):
        x, y = (a + (b - a) * step / steps for a, b in zip(start, end, strict=True))
        touch(
            "Input.dispatchTouchEvent",
            {"type": "touchMove" if step else "touchStart", "touchPoints": [{"x": x, "y": y}]},
        )
    touch("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def view_of(chart):
    return chart.evaluate("({_fullLayout: drawn}) => [drawn.yaxis?.range, drawn.geo?.center]")


@pytest.mark.parametrize("address", SWIPED)
def test_a_swipe_over_a_chart_scrolls_the_page_and_its_toolbar_covers_nothing(phone, address):
    chart = centred_chart(phone.visit(address))
    toolbar, drawing = (chart.locator(part).first.bounding_box() for part in (".modebar", ".main-svg"))
    assert toolbar["y"] + toolbar["height"] <= drawing["y"]
    before, (_, y), page = view_of(chart), middle(chart), phone.page.get_by_test_id("stMain")
    top = page.evaluate("page => page.scrollTop")
    swipe(phone, (WIDTH / 2, y), (WIDTH / 2, y - 150))
    phone.page.wait_for_function("([page, top]) => page.scrollTop > top + 50", arg=[page.element_handle(), top])
    assert view_of(chart) == before


def test_a_finger_still_moves_a_slider_and_taps_a_point_and_a_place(phone):
    chart = centred_chart(phone.visit("learn-failures?example=outlier"))
    x, y = middle(chart.locator(".slider-grip-rect"))
    swipe(phone, (x, y), (5, y))
    phone.shows("At a distance of 0,")

    chart = centred_chart(phone.visit("learn-solvers"))
    phone.page.touchscreen.tap(*middle(chart.locator(".scatterlayer .point").nth(4)))
    expect(chart.locator(".hovertext")).to_contain_text("SVD")

    chart = centred_chart(phone.visit("map"))
    place = chart.locator(".choroplethlocation").evaluate_all(
        "places => places.findIndex((place) => place.__data__.htx?.includes('Mymensingh<'))"
    )
    phone.page.touchscreen.tap(*middle(chart.locator(".choroplethlocation").nth(place)))
    expect(phone.page.get_by_role("combobox", name="Profile")).to_have_value("Mymensingh")


@pytest.mark.parametrize(
    ("address", "last_panel"),
    [
        ("learn-models?part=regression", "Error on new rows"),
        ("learn-failures?guess-revealed=1", "then LDA"),
        ("learn-failures?example=table", "t-SNE"),
        ("learn-pictures?example=digits", "PC4"),
    ],
)
def test_every_panel_of_a_lesson_lies_within_the_screen(phone, address, last_panel):
    chart = phone.visit(address).page.locator(CHARTS)
    expect(chart.locator(".annotation").filter(has_text=last_panel)).to_be_visible(timeout=60_000)
    for box in (part.bounding_box() for part in (chart, *chart.locator(".annotation").all())):
        assert 0 <= box["x"] <= box["x"] + box["width"] <= WIDTH


def test_a_mouse_still_zooms(server, new_tab):
    tab = new_tab(server).visit("learn-steps")
    chart = centred_chart(tab)
    (low, high), _ = view_of(chart)
    x, y = middle(chart)
    tab.page.mouse.move(x - 50, y - 50)
    tab.page.mouse.down()
    tab.page.mouse.move(x + 50, y + 50, steps=4)
    tab.page.mouse.up()
    tab.page.wait_for_function(
        "([{_fullLayout: {yaxis}}, span]) => yaxis.range[1] - yaxis.range[0] < span / 2",
        arg=[chart.element_handle(), high - low],
    )


def test_a_shared_link_goes_from_a_projector_to_a_phone(server, new_tab):
    owner = new_tab(server).visit("report")
    owner.click(owner.page.get_by_role("button", name="Share")).press("Make the link")
    link = owner.page.locator(".st-key-share-panel code").inner_text()
    assert link.startswith(f"{server}/report?share=")
    owner.page.locator(".qr").click()
    assert owner.page.locator("#qr-large img").bounding_box()["height"] > 600

    reader = new_tab(server, width=390).visit(link.removeprefix(f"{server}/")).shows("Shared with you")
    expect(reader.page).to_have_url(f"{server}/report")
    expect(reader.page.locator(".st-key-share [data-testid=stIconMaterial]").first).to_be_in_viewport(ratio=1)
