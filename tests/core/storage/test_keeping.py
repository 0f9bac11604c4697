"""What is stored comes back as it was, and takes its room once."""

import json
import math

import pytest

from pca_core.analysis import history
from pca_core.analysis.edits import with_boundaries, with_filter, with_join, with_later_file
from pca_core.analysis.project.opening import open_project
from pca_core.analysis.project.saving import save_project
from pca_core.analysis.samples import shared_sample
from pca_core.base.notices import InputError
from pca_core.spec import JoinSpec
from pca_core.storage import records
from pca_core.storage.tables import files
from pca_core.storage.work import MOST_LETTERS, Work
from tests.core.analysis.project.cases import csv_source, differing, district_table, districts, edited, squares
from tests.core.storage.stores import EMPTY, choose, look_at, names, retitle, table, titles, upload, whole
from tests.support import HOSTILE_NAMES, analysis_of, hostile_table

RAIN = csv_source("rain.csv", district_table()[["District"]].assign(Rain=district_table(1)["d"]))


def held_files(store):
    return {row.digest for row in store.rows()[files.name]}


def test_history_position_view_name_and_added_files_come_back(store):
    desk = store.desk()
    desk.start(Work.of(districts()))
    desk.apply(lambda now: with_join(now, RAIN, JoinSpec()))
    desk.apply(lambda now: with_filter(now, "Rain", low=0))
    assert desk.apply(lambda now: with_join(now, RAIN, None)).outdated
    desk.apply(lambda now: with_later_file(now, csv_source("later.csv", district_table(1))))
    desk.apply(lambda now: with_boundaries(now, squares(district_table()["District"])))
    desk.go_to(2)
    desk.rename(desk.work.id, "জেলার হিসাব")
    desk.work.view |= {"biplot.x": "PC2", "biplot.arrows": 3, "biplot.names": False, "biplot.z": None, "share": 0.1}
    desk.is_kept, desk.language = True, "bn"
    desk.store()

    again = store.desk(database=store.replica())
    assert whole(again.work) == whole(desk.work)
    assert (again.is_kept, again.language, again.is_stored, again.problem) == (True, "bn", True, None)
    assert differing(again.work.history.analysis, desk.work.history.analysis) == []


def test_an_opened_projects_saved_results_still_stand(store):
    def swap_two_rows(document):  # so that no fresh computation could give these clusters
        clusters = document["model"]["clusters"]
        other = next(at for at, number in enumerate(clusters) if number != clusters[0])
        clusters[0], clusters[other] = clusters[other], clusters[0]

    project = open_project(edited(save_project(districts(), {"biplot.x": "PC2"}), swap_two_rows))
    assert "rows" in differing(project, districts())
    desk = store.desk()
    desk.start(Work.of(project))
    retitle(desk, "Ours")
    copy = desk.locker.copy(desk.work.id, "Copy")

    for work in (store.desk().work, store.desk().locker.load(copy)):
        assert differing(work.history.analysis, project) == []
        assert work.view == {"biplot.x": "PC2"}


def test_a_project_made_from_a_sample_is_the_visitors_own_work(store):
    desk = store.desk()
    desk.start(Work.of(open_project(save_project(shared_sample("usarrests").choosing("components.count", 3)))))
    assert [each.id for each in desk.locker.analyses()] == [desk.work.id]


def test_versions_come_back_as_they_were_named(store):
    desk = store.desk()
    upload(desk)
    first = desk.keep("version", sent := desk.work.history.analysis, "Sent to the ministry")
    choose(desk, "prepare.standardize", False)
    second = desk.keep("version", desk.work.history.analysis, "Raw")

    again = store.desk()
    listed = [(each.id, each.title, each.analysis) for each in again.locker.kept("version")]
    assert listed == [(second, "Raw", desk.work.id), (first, "Sent to the ministry", desk.work.id)]
    assert differing(again.version(first), sent) == differing(again.version(second), desk.work.history.analysis) == []
    again.delete_version(first)
    with pytest.raises(InputError, match="no longer stored"):
        again.version(first)


def test_a_version_of_the_untouched_sample_lists_it(store):
    desk = store.desk()
    desk.keep("version", desk.work.history.analysis, "As it came")
    assert [each.id for each in store.desk().locker.analyses()] == [desk.work.id] == [store.desk().work.id]


def test_a_large_file_is_stored_once_and_goes_with_its_last_user(store, monkeypatch):
    monkeypatch.setattr(records, "_PART_BYTES", 10_000)
    desk, large = store.desk(), table(rows=500)

    def copies():
        parts = [row.content for row in store.rows()[files.name] if row.digest == large.digest]
        return sum(map(len, parts)) / len(large.content)

    first = upload(desk, rows=500)
    retitle(desk, "a", "b")
    desk.keep("version", desk.work.history.analysis, "Sent")
    copy, again = desk.locker.copy(first, "Copy"), upload(desk, "under another name", rows=500)
    assert copies() == 1
    desk.delete(first)
    desk.delete(again)
    (version,) = desk.locker.kept("version")
    assert (copies(), version.analysis) == (1, copy)
    assert store.desk().version(version.id).sources.table.content == large.content
    desk.delete(copy)
    assert held_files(store) == {shared_sample("bangladesh").sources.table.digest}


def test_a_file_goes_with_the_last_step_that_had_it(store):
    desk = store.desk()
    desk.start(Work.of(districts()))
    desk.apply(lambda now: with_join(now, RAIN, JoinSpec()))
    desk.undo()
    assert RAIN.digest in held_files(store)
    retitle(desk, "Another way")
    assert RAIN.digest not in held_files(store)
    assert whole(store.desk().work) == whole(desk.work)


def test_a_long_history_loses_its_oldest_steps_on_the_disk_too(store, monkeypatch):
    monkeypatch.setattr(history, "MOST_STEPS", 3)
    desk = store.desk()
    upload(desk)
    retitle(desk, *"abcde")
    assert titles(store.desk().work) == ["c", "d", "e"]


@pytest.mark.parametrize("between", ["nothing", "rest", "restart"])
def test_undo_and_redo_cross_uploads(store, between):
    desk = store.desk()
    for name in ("first", "second"):
        upload(desk, name)
        retitle(desk, name.upper())

    def walk(move, desk):
        while getattr(desk, f"can_{move}"):
            getattr(desk, move)()
            if between == "rest":
                desk.rest()
            desk = store.desk() if between == "restart" else desk
            yield desk, (desk.work.name, desk.work.history.analysis.spec.report.title)

    desks, back = zip(*walk("undo", desk), strict=True)
    assert back == (("second", ""), ("first", "FIRST"), ("first", ""), ("", ""))
    assert [place for _, place in walk("redo", desks[-1])] == [*back[-2::-1], ("second", "SECOND")]


def test_an_edit_ends_the_way_forward_to_an_undone_upload(store):
    desk = store.desk()
    upload(desk, "first")
    upload(desk, "second")
    desk.undo()
    retitle(desk, "Another way")
    desk.undo()
    desk = store.desk()
    desk.redo()
    assert (desk.work.name, desk.can_redo, names(desk)) == ("first", False, ["first", "second"])


def test_looking_at_the_sample_stores_nothing(store):
    desk = store.desk()
    desk.work.view["biplot.x"], desk.language = "PC2", "bn"
    desk.catch_up()
    assert (store.counts(), desk.has_work) == (EMPTY, False)


def test_samples_that_were_only_looked_at_do_not_pile_up_or_leave_undo_a_dead_end(store):
    desk = store.desk()
    own = upload(desk)
    for sample in ["usarrests", "wine"] * 6:
        look_at(desk, sample)
    assert (store.counts()["analyses"], names(desk)) == (11, ["ours"])
    assert shared_sample("bangladesh").sources.table.digest not in held_files(store)
    while desk.can_undo:
        desk.undo()
    look_at(desk, "wine")
    desk.undo()
    again = store.desk()
    assert (again.work.id, again.problem) == (desk.work.id, None)
    again.open(own)
    assert not again.can_undo


@pytest.mark.parametrize("is_resting", [False, True])
def test_deleting_the_work_in_use_opens_the_latest_other(store, is_resting):
    desk = store.desk()
    first, second = upload(desk, "first"), upload(desk, "second")
    if is_resting:
        desk.rest()
    desk.delete(second)
    desk.catch_up()
    assert (desk.work.id, store.desk().work.id, desk.problem) == (first, first, None)


def test_hostile_names_are_stored_as_text(store):
    desk = store.desk()
    desk.start(Work.of(analysis_of(hostile_table().to_csv(index=False))))
    choose(desk, "prepare.logs", (HOSTILE_NAMES[1],))
    retitle(desk, "nul \0 in a title")
    unchanged = [*HOSTILE_NAMES, "'; DROP TABLE files; --", "%s %(who)s :who ?", "{name}", "\\u0000", "🗺️ র‍্যাব"]
    cleaned = {"a\0b\nc\ud800d": "a b c d", "x" * 10_000: "x" * MOST_LETTERS}
    for name, kept in ({name: name for name in unchanged} | cleaned).items():
        desk.rename(desk.work.id, name)
        desk.locker.rename(copy := desk.locker.copy(desk.work.id, name), name)
        version = desk.keep("version", desk.work.history.analysis, name)
        assert (names(desk)[:2], desk.locker.kept("version")[0].title) == ([kept, kept], kept)
        desk.delete_version(version)
        desk.delete(copy)
    assert whole(store.desk().work) == whole(desk.work)


def test_a_project_whose_view_is_not_json_is_stored(store):
    project = edited(save_project(districts()), lambda document: document.update(view={"a": math.nan, "b\0": "\0"}))
    desk = store.desk()
    desk.start(Work.of(open_project(project)))
    assert (desk.problem, json.dumps(store.desk().work.view)) == (None, json.dumps({"b\0": "\0"}))
