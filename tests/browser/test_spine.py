import sys

import pytest
from playwright.sync_api import expect

from tests.browser.driver import serving
from tests.browser.slow_line import SlowLine
from tests.support import REAL_FILES, correlated, hostile_table, sample_table


@pytest.fixture
def districts(tmp_path):
    """The real census rates where they are at hand; otherwise the sample, saved under their name."""
    path = REAL_FILES / "bd_districts_2022.csv"
    if not path.exists():
        sample_table().to_csv(path := tmp_path / path.name, index=False)
    return path


def test_from_upload_to_map_and_named_clusters(server, new_tab, districts):
    tab = new_tab(server).visit().shows("64 districts and 12 indicators").upload(districts)
    tab.shows("In use: bd_districts_2022.csv")
    for link, words in [
        ("Preprocess", "put on one scale"),
        ("Scree", "components hold"),
        ("Biplot", "This view shows"),
        ("Loadings", "High PC1 means"),
        ("Map", "PC1 is highest in"),
    ]:
        tab.press(f"Next: {link}").shows(words)
    assert tab.assert_map_is_districts() > 30
    tab.choose("Classes", "Natural breaks")
    assert tab.assert_map_is_districts() >= 4

    tab.press("Next: Clusters").shows("The districts fall into").shows("1. ")
    assert tab.assert_map_is_districts() >= 2
    tab.page.get_by_label("Rename cluster 1").fill("River districts")
    tab.page.keyboard.press("Enter")
    tab.shows("1. River districts")

    tab.page.reload()
    tab.settle().shows("1. River districts").shows("In use: bd_districts_2022.csv")
    assert tab.page.url == f"{server}/clusters"
    assert "pca_atlas" not in tab.page.evaluate("document.cookie")
    other = new_tab(server).visit("clusters").shows("In use: bangladesh_districts.csv")
    assert "River districts" not in other.page.inner_text("body")


def click_on(tab, shape):
    box = shape.bounding_box()
    tab.page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2, steps=3)
    tab.page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2, delay=60)


def test_a_click_on_a_district_shows_its_profile(server, new_tab):
    tab = new_tab(server).visit("map")
    tab.assert_map_is_districts()
    position = sorted(sample_table()["P-code"]).index("BD4561")
    click_on(tab, tab.page.locator(".choroplethlayer .trace").first.locator("path").nth(position))
    tab.page.locator(".legendtext", has_text="Mymensingh").wait_for()
    tab.shows("Division median")


def test_a_click_on_a_grey_district_says_that_it_has_no_data(server, new_tab, tmp_path):
    sample_table().query("District != 'Mymensingh'").to_csv(tmp_path / "most.csv", index=False)
    tab = new_tab(server).visit().upload(tmp_path / "most.csv").open("Map").shows("Median of 63 places")
    click_on(tab, tab.page.locator(".choroplethlayer .trace").nth(1).locator("path"))
    tab.shows("Mymensingh has no data").settle()
    assert "Division median" not in tab.page.inner_text("body")


def test_a_deep_link_on_a_cold_server(new_tab):
    with serving([sys.executable, "-m", "streamlit", "run", "app.py"]) as (url, _):
        tab = new_tab(url).visit("map").shows("PC1 is highest in Dhaka")
        assert tab.assert_map_is_districts() > 30


@pytest.mark.no_charts
def test_a_stale_tab_writes_no_old_choice_back(server, new_tab, tmp_path):
    old = new_tab(server).visit("scree")
    correlated(30, 5).to_csv(tmp_path / "new.csv", index=False)
    new = new_tab(server, beside=old).visit().upload(tmp_path / "new.csv").shows("In use: new.csv")
    old.press("Cumulative share:").shows("In use: new.csv")
    new.open("Scree").shows("2 components hold")


@pytest.mark.no_charts
def test_a_click_that_outruns_the_last_answer_writes_no_old_choice_back(server, new_tab):
    tab = new_tab(server)
    line = SlowLine(tab)
    tab.visit("scree").shows("2 components hold")
    line.hold()
    tab.page.get_by_text("Kaiser:").click()
    line.wait_for_held("Next: Biplot")
    tab.page.get_by_text("SVG", exact=True).click()  # while the box for the number of components still says 2
    line.wait_for_held("svg")
    line.let_through()
    expect(tab.settle().page.get_by_label("Components to keep")).to_have_value("4")
    tab.open("Loadings").shows("High PC4 means")


@pytest.mark.no_charts
def test_a_dropped_connection_keeps_the_choices(server, new_tab):
    tab = new_tab(server)
    tab.page.add_init_script(
        "window.WebSocket = class extends WebSocket { constructor(...a) { super(...a); window.socket = this; } };"
    )
    tab.visit("scree").press("Kaiser:").shows("4 components hold")
    tab.page.evaluate("window.first = window.socket; window.socket.close()")
    tab.page.wait_for_function("window.socket !== window.first && window.socket.readyState === 1")
    tab.settle().open("Loadings").shows("High PC4 means")


def test_downloads_and_hostile_names(server, new_tab, tmp_path):
    hostile_table().to_csv(tmp_path / "names.csv", index=False)
    tab = new_tab(server).visit().upload(tmp_path / "names.csv").shows("In use: names.csv")
    assert "\n'=1+1," in tab.download(tab.page.get_by_role("button", name="Download CSV").filter(visible=True)).decode(
        "utf-8-sig"
    )
    tab.open("Loadings").shows("<b>x</b>").shows("![](x)")
    assert tab.page.locator("[data-testid=stMain] img").count() == 0
    tab.open("Map").assert_map_is_districts()
    camera = tab.page.locator(".modebar-btn[data-title^='Download plot']")
    assert tab.download(camera).startswith(b"\x89PNG")
    tab.click(tab.page.get_by_text("SVG", exact=True)).assert_map_is_districts()
    assert tab.download(camera).count(b"choroplethlocation") >= 64


def test_names_on_the_biplot_do_not_overlap(server, new_tab):
    tab = new_tab(server).visit("biplot").shows("Sunamganj")
    boxes = tab.page.eval_on_selector_all(
        ".textpoint text, .annotation-text", "all => all.map(e => e.getBoundingClientRect().toJSON())"
    )
    assert len(boxes) > 25
    for at, a in enumerate(boxes):
        for b in boxes[:at]:
            assert (
                min(a["right"], b["right"]) - max(a["left"], b["left"]) < 2
                or min(a["bottom"], b["bottom"]) - max(a["top"], b["top"]) < 4
            )


@pytest.mark.no_charts
def test_a_fault_is_logged_without_the_visitors_data(new_tab, tmp_path):
    script = tmp_path / "faulty.py"
    script.write_text(
        "import pca_core.views.components.findings as findings\n"
        "findings.retained = lambda analysis: {}[analysis.prepared.labels.iloc[0]]\n"
        "from pca_core.cli import main\n"
        "main([])\n"
    )
    with (
        pytest.raises(AssertionError, match="Unexpected KeyError") as logged,
        serving([sys.executable, script]) as (url, _),
    ):
        tab = new_tab(url)
        tab.page.goto(f"{url}/scree")
        tab.shows("Your data and choices are kept")
    assert sample_table()["District"][0] not in str(logged.value)
