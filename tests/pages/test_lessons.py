import pytest

from pages.shared.lesson_menu import LESSONS
from tests.pages.visitor import Visitor
from tests.support import correlated, hostile_table

REVEALED = {"guess-revealed": "1"}
VIEWS = [
    ("direction", {}),
    ("direction", {"rotate": "1"}),
    ("direction", {"data": "table"}),
    ("steps", {}),
    ("standardise", {}),
    ("standardise", {"part": "noise"}),
    ("solvers", {}),
    ("solvers", {"part": "time"}),
]
SETTINGS = [
    "r",
    "variance",
    "angle",
    "turn",
    "x",
    "y",
    "rows",
    "step",
    "unit",
    "shape",
    "draw",
    "power",
    "side",
    "guess",
]


def at(lesson, settings=None, visitor=None):
    visitor = (visitor or Visitor()).open(f"learn/{lesson}")
    visitor.app.query_params.update(settings or {})
    return visitor.run()


def address(visitor):
    return {name: value if isinstance(value, str) else value[-1] for name, value in visitor.app.query_params.items()}


@pytest.mark.parametrize(("lesson", "settings"), VIEWS)
def test_a_lesson_has_all_its_parts(lesson, settings):
    visitor = at(lesson, settings | REVEALED).unfold()
    assert visitor.app.get("plotly_chart") and visitor.app.get("download_button") and visitor.app.latex
    assert "Exercise" in visitor.text
    snippet, printed = visitor.app.code
    assert "import numpy" in snippet.value and printed.value
    assert len(visitor.app.get("page_link")) == len(LESSONS) + 1


@pytest.mark.parametrize(("lesson", "settings"), VIEWS)
def test_no_address_breaks_a_lesson(lesson, settings):
    visitor = at(lesson, settings | REVEALED)
    for value in ("nan", "-inf", "1e300", "0.123", "<b>", "৩"):
        visitor.app.query_params.update(dict.fromkeys(SETTINGS, value))
        assert visitor.run().app.get("plotly_chart")


def test_numbers_from_the_address_are_clamped_to_the_controls():
    assert [each.value for each in at("direction", {"r": "7", "variance": "33"}).app.slider] == [0.95, 35]


def test_the_answer_waits_for_the_reveal():
    visitor = at("direction").set("radio", "How much", "low")
    assert "110.52" not in visitor.text
    text = visitor.click("Reveal").text
    assert "the population's are 110.52 and 14.48" in text
    assert "The answer: Over 85%." in text and "Your guess: Under 65%." in text
    assert "Right: Over 85%." in at("direction", REVEALED | {"guess": "high"}).text


def test_controls_and_presets_write_the_address_and_reset_clears_it():
    visitor = at("direction").set("slider", "Correlation", -0.3)
    assert address(visitor) == {"r": "-0.3"}
    assert visitor.widget("selectbox", "Preset").value is None
    visitor.click("Reveal").set("selectbox", "Preset", "round")
    assert address(visitor) == {"r": "0", "variance": "100"}
    assert address(visitor.click("Reset")) == {}
    assert visitor.widget("slider", "Correlation").value == 0.6


def test_the_first_lesson_runs_on_an_upload_and_keeps_its_names_out_of_the_address():
    visitor = at("direction", {"data": "table"}, Visitor().upload(hostile_table()))
    assert len(visitor.widget("selectbox", "Horizontal").options) == len(visitor.workspace.analysis.prepared.indicators)
    assert address(visitor.set("selectbox", "Horizontal", 1)) == {"data": "table", "x": "1"}


def test_the_first_lesson_runs_on_two_columns_that_lie_on_a_line():
    table = correlated(30, 3).assign(v1=lambda table: 2 * table["v0"] + 1)
    visitor = at("direction", {"data": "table", "rotate": "1"} | REVEALED, Visitor().upload(table))
    assert "The eigenvalues are 2.00 and 0.00." in visitor.text


def test_rows_are_added_and_removed_within_limits():
    visitor = at("steps", {"step": "svd"})
    assert "2.000² / 2 = 2.000" in visitor.text and visitor.widget("button", "Remove").disabled
    assert address(visitor.click("Add a row"))["rows"] == "1_1~2_2~3_3~0_0"
    assert address(visitor.click("Remove")) == {"step": "svd"}


def test_times_stay_put_until_measured_again():
    visitor = at("solvers", {"part": "time"})
    first = visitor.app.session_state["solver-timings"][300]
    assert visitor.click("Reveal").app.session_state["solver-timings"][300].equals(first)
    assert not visitor.click("Measure again").app.session_state["solver-timings"][300].equals(first)
