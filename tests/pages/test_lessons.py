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
    assert visitor.app.get("plotly_chart") and visitor.widget("button", "Download CSV") and visitor.app.latex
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


@pytest.mark.parametrize("is_revealed_first", [True, False])
@pytest.mark.parametrize(
    ("lesson", "prompt", "guess", "change", "then", "now"),
    [
        ("standardise", "Unstandardised", "income", ("radio", "Income is", "lakh"), "Income", "Age"),
        # Of the population's variance 110.52 / 125, and without correlation 100 / 125.
        ("direction", "How much", "high", ("slider", "Correlation", 0.0), "Over 85%", "From 65% to 85%"),
        ("solvers", "Which is furthest", "covariance", ("slider", "Condition", 2), "Covariance", "Incremental"),
    ],
)
def test_a_guess_is_judged_as_it_was_asked(lesson, prompt, guess, change, then, now, is_revealed_first):
    visitor = at(lesson).set("radio", prompt, guess)
    assert address(visitor) == {"guess": guess}  # which does not give the answer away
    if is_revealed_first:
        assert "when you guessed" not in visitor.click("Reveal").text
        visitor.set(*change)
    else:
        visitor.set(*change).click("Reveal")
    for each in (visitor, at(lesson, address(visitor))):
        assert f"Right: {then}." in each.text and f"For what is shown now: {now}." in each.text


def test_a_wrong_guess_stays_wrong_and_a_new_one_is_judged_anew():
    visitor = at("standardise").set("radio", "Unstandardised", "age").click("Reveal").set("radio", "Income is", "lakh")
    assert "The answer: Income." in visitor.text and "Your guess: Age." in visitor.text
    visitor.click("Reset").set("radio", "Income is", "lakh").set("radio", "Unstandardised", "age")
    assert "Right: Age." in visitor.click("Reveal").text


def test_without_a_guess_the_answer_follows_the_settings():
    text = at("standardise").click("Reveal").set("radio", "Income is", "lakh").text
    assert "The answer: Age." in text and "guess" not in text


def test_a_cell_shows_the_number_that_the_lesson_uses():
    visitor = at("steps").set("number_input", "y1", 5000).set("number_input", "x2", 0.456)
    assert [cell.value for cell in visitor.app.number_input] == [1, 1000, 0.46, 2, 3, 3]


def test_large_numbers_in_the_working_lose_their_decimals():
    assert "1,000,000 1,000.000" in " ".join(
        at("steps", {"rows": "-1000_-1~0_0~1000_1", "step": "covariance"}).text.split()
    )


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
