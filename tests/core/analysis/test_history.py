"""Undo, Redo, and the words for each step."""

import threading
import time
from dataclasses import fields, is_dataclass

import pytest

from pca_core import InputError
from pca_core.analysis import edits, step_words
from pca_core.analysis.history import MOST_STEPS, History
from pca_core.analysis.samples import shared_sample
from pca_core.base.i18n import ENGLISH, Translator
from pca_core.spec import JoinSpec, Spec
from pca_core.storage.database import IN_MEMORY, Database
from pca_core.storage.desk import Desk
from pca_core.storage.work import Work
from tests.core.analysis.project.cases import csv_source, district_table, districts, reopened, squares
from tests.core.small_tables import pairs

RAIN = csv_source("rain.csv", district_table()[["District"]].assign(Rain=district_table(1)["d"]))


def choosing(path, value):
    return lambda now: now.choosing(path, value)


def words(history):
    return [ENGLISH(step.sentence) for step in history.steps]


def test_undo_and_redo_go_through_edits_uploads_and_samples():
    desk, said = Desk(Database(IN_MEMORY), "token"), []
    desk.start(Work.of(shared_sample("wine")))
    desk.start(Work.of(districts()))
    desk.apply(choosing("prepare.logs", ["f"]))
    desk.start(Work.of(reopened(pairs(csv_source("t", district_table()).content))))
    assert (desk.can_redo, desk.redo()) == (False, None)
    while desk.can_undo:
        said.append(ENGLISH(desk.undo().sentence))
    assert said == [
        "Opened a project of table.csv",
        "Took logs of f",
        "Opened table.csv",
        "Opened the sample “Wine: 178 wines”",
    ]
    assert (desk.work.sample, desk.undo()) == ("bangladesh", None)
    assert [ENGLISH(desk.redo().sentence) for _ in range(3)] == said[:0:-1]
    assert desk.work.history.analysis.spec.prepare.logs == ("f",)


def test_redo_returns_to_the_upload_that_was_undone_and_not_to_an_older_step():
    desk = Desk(Database(IN_MEMORY), "token")
    desk.apply(choosing("prepare.outliers", "cap"))
    desk.undo()
    desk.start(Work.of(districts()))
    desk.undo()
    assert ENGLISH(desk.redo().sentence) == "Opened table.csv"
    desk.undo()
    desk.apply(choosing("prepare.standardize", False))
    assert not desk.can_redo and [each.title for each in desk.locker.analyses()][1:] == ["table"]


def test_a_run_of_like_steps_is_one_change():
    history = History(districts())
    assert history.before_last_change() is None
    capped = history.apply(choosing("prepare.outliers", "cap"))
    assert history.before_last_change() is history.steps[0]
    for name in "abc":
        history.apply(lambda now, name=name: edits.with_columns(now, {name: "left_out"}))
    assert history.before_last_change() is capped


def test_a_new_edit_takes_the_place_of_undone_steps():
    history = History(districts())
    undone = history.apply(choosing("prepare.logs", ["f"]))
    history.undo()
    history.apply(choosing("prepare.outliers", "cap"))
    assert words(history) == ["Opened table.csv", "Capped extreme values"]
    assert history.go_to(undone) is None and history.analysis.spec.prepare.logs == ()


def test_a_refused_edit_and_one_that_changes_nothing_are_no_steps():
    history = History(first := districts())
    with pytest.raises(InputError, match="at least three rows"):
        history.apply(lambda now: edits.with_filter(now, "b", low=99))
    assert history.apply(choosing("prepare.outliers", "keep")) is None
    assert (len(history.steps), history.analysis) == (1, first)


def test_the_view_belongs_to_its_table_and_is_not_undone():
    desk = Desk(Database(IN_MEMORY), "token")
    desk.start(Work.of(districts()))
    desk.apply(choosing("prepare.logs", ["f"]))
    desk.work.view["map.place"] = "BD1009"
    desk.start(Work.of(pairs()))
    assert desk.work.view == {}
    desk.undo()
    desk.undo()
    assert (desk.work.history.analysis.spec, desk.work.view) == (Spec(), {"map.place": "BD1009"})


def test_edits_made_at_once_all_hold():
    history, start = History(districts()), threading.Barrier(4)

    def log(name):
        start.wait()
        history.apply(lambda now: (time.sleep(0.02), edits.with_items(now, "prepare.logs", [name]))[1])

    threads = [threading.Thread(target=log, args=[name]) for name in "abef"]
    for act in (threading.Thread.start, threading.Thread.join):
        list(map(act, threads))
    assert (sorted(history.analysis.spec.prepare.logs), len(history.steps)) == (list("abef"), 5)


def test_the_oldest_steps_go_at_the_limit():
    history = History(districts())
    for amount in range(1, MOST_STEPS + 1):
        history.apply(choosing("decision.budget", amount))
    assert (len(history.steps), words(history)[0]) == (MOST_STEPS, "Set the amount to split to 1")


@pytest.mark.parametrize(
    ("edit", "sentence", "reverse"),
    [
        (choosing("prepare.logs", ["a", "f"]), "Took logs of a and f", "Stopped taking logs of a and f"),
        (
            choosing("directions", dict.fromkeys("abcd", "higher")),
            "Set the directions of 4 indicators",
            "Reset the direction of a, b, c and d",
        ),
        (choosing("rows.left_out", [4]), "Left out Bhola", "Put back Bhola"),
        (choosing("columns.weight", "b"), "Weighted rows by b", "Stopped weighting rows"),
        (
            choosing("prepare.gaps", "mean"),
            "Set the handling of gaps to: Mean",
            "Set the handling of gaps to: Automatic",
        ),
        (
            choosing("components.threshold", 0.8),
            "Set the cumulative threshold to 80%",
            "Set the cumulative threshold to 95%",
        ),
        (choosing("clusters.count", 3), "Set the number of clusters to 3", "Took the suggested number of clusters"),
        (choosing("index.only_themes", ["health"]), "Limited the index to Health", "Used all themes in the index"),
        (choosing("report.title", "Dhaka"), "Titled the report “Dhaka”", "Removed the report's title"),
        (lambda now: edits.with_filter(now, "b", low=9), "Filtered rows by b", "Removed the filter on b"),
        (lambda now: edits.with_join(now, RAIN, JoinSpec()), "Joined rain.csv", "Removed rain.csv"),
        (
            lambda now: edits.with_boundaries(now, squares(["Bhola"])),
            "Added the boundaries squares.geojson",
            "Removed squares.geojson",
        ),
        (lambda now: edits.with_component(now, now, "PC2", flip=True), "Flipped PC2", "Flipped PC2"),
        (lambda now: edits.with_component(now, now, "PC1", "Reach"), "Named PC1 “Reach”", "Removed a name"),
        (lambda now: edits.with_cluster_name(now, now, 1, "Low"), "Named a cluster “Low”", "Removed a name"),
        (
            lambda now: edits.with_columns(now, {"a": "left_out"}, {"b": "lower"}),
            "Set the role of a to: Left out; Set the direction of b to: Lower is better",
            "Reset the role of a; Reset the direction of b",
        ),
    ],
)
def test_a_step_is_told_in_plain_words(edit, sentence, reverse):
    history = History(first := districts())
    step = history.apply(edit)
    asked = history.analysis.asked
    history.apply(lambda now: now.edited({path: first.choice(path) for path in asked}))
    assert words(history)[1:] == [sentence, reverse]
    assert sentence.split()[0] not in Translator("bn")(step.sentence)


def test_every_choice_has_words():
    def paths(whole, prefix=""):
        for each in fields(whole):
            path, value = prefix + each.name, getattr(whole, each.name)
            if path not in step_words._SET | step_words._LISTED:
                yield from paths(value, f"{path}.") if is_dataclass(value) else [path]

    assert list(paths(Spec())) == ["reading.sheet", "component_tags", "cluster_tags", "other_sheets"]  # told apart
