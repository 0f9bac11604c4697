"""The lessons on pictures, models and where PCA fails."""

import io
import json

import numpy as np
import plotly.graph_objects as go
import pytest
from PIL import Image

from pages.shared.workspaces import WORKSPACES
from pca_core.base.limits import MEGABYTE
from pca_core.lessons.failures import embeddings
from tests.pages.visitor import Visitor
from tests.support import correlated, hostile_table, many_texts


@pytest.fixture(autouse=True)
def without_umap(monkeypatch):
    monkeypatch.setattr(embeddings, "has_umap", lambda: False)  # where installed, it takes long to compile


def at_lesson(name, visitor=None, **settings):
    visitor = (visitor or Visitor()).open(f"learn/{name}")
    visitor.app.query_params.update({key.replace("_", "-"): str(value) for key, value in settings.items()})
    return visitor.run()


def picture(seed, name=None):
    file = io.BytesIO()
    Image.fromarray(np.random.default_rng(seed).integers(0, 256, (40, 30, 3), dtype=np.uint8)).save(file, "PNG")
    return name or f"{seed}.png", file.getvalue(), "image/png"


def chart(visitor):
    return json.loads(visitor.app.get("plotly_chart")[0].proto.spec)


@pytest.mark.parametrize(
    ("name", "settings", "words"),
    [
        ("pictures", {}, "danielbuechele on Flickr, CC BY 2.0"),
        ("pictures", {"example": "flower", "guess_revealed": 1}, "PCA has to store its own patterns"),
        ("pictures", {"k": 3}, "With k = 3,"),
        ("pictures", {"example": "digits", "kept": 7000}, "in place of 64"),
        ("pictures", {"example": "digits", "noise": 5, "kept": 1}, "no better than"),
        ("pictures", {"example": "digits", "noise": 25}, "cuts the error"),
        ("models", {"side": 8, "noise": 0}, "with all 64 columns"),
        ("models", {"part": "regression"}, "held mostly noise"),
        ("models", {"part": "regression", "r": 0}, "held part of the answer"),
        ("models", {"part": "regression", "k": 99, "r": "nonsense"}, "is least squares. Keep fewer"),
        ("failures", {}, "Can the classes still be told apart?"),
        ("failures", {"guess_revealed": 1, "noise": 200}, "LDA alone now fits the noise"),
        ("failures", {"example": "rings"}, "To add UMAP"),
        ("failures", {"example": "roll"}, "t-SNE, keeps"),
        ("failures", {"example": "outlier", "distance": 9}, "of 9, 1 row in 31 turns PC1"),
        ("failures", {"example": "table"}, "give its group correctly"),
        ("failures", {"example": "table", "groups": 1}, "of each row's neighbours"),
    ],
)
def test_every_example_has_a_valid_chart_its_table_and_code_that_runs(name, settings, words):
    visitor = at_lesson(name, **settings)
    assert words in visitor.text
    for layout in visitor.app.get("plotly_chart"):
        go.Figure(json.loads(layout.proto.spec))
    visitor.unfold()
    assert len(visitor.app.dataframe[0].value) >= 3
    assert any(character.isdigit() for character in visitor.app.code[-1].value)


def test_the_class_guesses_before_the_jpeg_is_shown():
    visitor = at_lesson("pictures")
    assert "JPEG" not in str(chart(visitor)["layout"]["annotations"])
    visitor.set("radio", "For the same bytes", "jpeg").click("Reveal")
    figure = chart(visitor)
    assert "JPEG" in str(figure["layout"]["annotations"])
    assert len(figure["layout"]["sliders"][0]["steps"]) > 10


def test_a_charts_own_slider_changes_the_words_but_not_the_figure():
    visitor = at_lesson("failures", example="outlier", distance=9)
    drawn = chart(visitor)
    assert drawn["layout"]["sliders"][0]["active"] == 9
    visitor.app.query_params["distance"] = "3"
    assert "At a distance of 3," in visitor.run().text and chart(visitor) == drawn
    assert chart(visitor.set("slider", "Outliers", 2))["layout"]["sliders"][0]["active"] == 3


def test_pictures_are_one_visitors_own_counted_and_cleared():
    visitor = at_lesson("pictures", example="set")
    before = visitor.workspace.held_bytes
    files = [*map(picture, range(5)), ("<b>x</b>.png", b"no picture", "image/png")]
    visitor.set("file_uploader", "Your pictures", files)
    assert "these 5 pictures" in visitor.text and "unreadable: <b>x</b>.png" in visitor.text
    assert visitor.workspace.held_bytes > before + 2 * 5 * 40 * 30 * 3
    assert "these 1,797 pictures" in at_lesson("pictures", example="set").text
    visitor.click("Clear my data")
    assert visitor.workspace.lesson_bytes == 0
    assert "these 1,797 pictures" in visitor.text


def test_a_bad_photo_is_refused_and_the_last_one_stays():
    visitor = at_lesson("pictures", example="photo").set("file_uploader", "Your photo", picture(0))
    assert "Flickr" not in visitor.text
    visitor.set("file_uploader", "Your photo", ("notes.jpg", b"no picture", "image/jpeg"))
    assert "notes.jpg is damaged" in visitor.text and "Flickr" not in visitor.text


def test_pictures_are_refused_when_memory_is_full(monkeypatch):
    visitor = at_lesson("pictures", example="set")
    held = sum(workspace.held_bytes for workspace in WORKSPACES._by_token.values())
    monkeypatch.setenv("PCA_ATLAS_MEMORY_MB", str(held / MEGABYTE + 0.1))
    visitor.set("file_uploader", "Your pictures", list(map(picture, range(3))))
    assert "There is no room" in visitor.text
    assert visitor.workspace.lesson_bytes == visitor.workspace.reserved_bytes == 0


def test_the_comparison_follows_the_loaded_table_and_keeps_its_names_as_text():
    visitor = at_lesson("failures", Visitor().upload(hostile_table()), example="table", groups=1)
    assert "&lt;b&gt;x&lt;/b&gt;" in [trace["name"] for trace in chart(visitor)["data"]]
    assert "<b>x" not in str(chart(visitor))
    kept = visitor.workspace.lesson_results["comparison"]
    assert visitor.run().workspace.lesson_results["comparison"] is kept
    visitor.choose("prepare.standardize", False)
    assert visitor.run().workspace.lesson_results["comparison"] is not kept
    visitor.open("upload").upload(correlated(6, 3))
    assert visitor.workspace.lesson_bytes == 0
    assert "needs at least 10 rows" in at_lesson("failures", visitor, example="table").text


@pytest.mark.parametrize(("lesson", "setting"), [("failures", "example"), ("direction", "data")])
def test_lessons_on_the_loaded_table_take_texts_too(lesson, setting):
    visitor = Visitor().upload(many_texts(150)).open(f"learn/{lesson}")
    visitor.app.query_params[setting] = "table"
    assert visitor.run().app.get("plotly_chart") and "could not be drawn" not in visitor.text
