"""One visitor at two replicas, each with its own desk."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from sqlalchemy import Engine, event

from pca_core.storage import quick_step
from tests.core.storage.stores import EMPTY, look_at, names, retitle, titles, upload, whole


@pytest.fixture
def desks(store):
    return [store.desk(database=store.replica()) for _ in range(2)]


def at_once(desks, action):
    start = threading.Barrier(len(desks))

    def run(at):
        start.wait()
        action(at, desks[at])

    with ThreadPoolExecutor(len(desks)) as threads:
        list(threads.map(run, range(len(desks))))


def histories(desk):
    return sorted(titles(desk.locker.load(each.id)) for each in desk.locker.analyses())


def test_each_follows_the_other(store, desks):
    for turn, action in enumerate(
        [
            lambda desk: upload(desk, "first"),
            lambda desk: retitle(desk, "a", "b"),
            lambda desk: desk.undo(),
            lambda desk: (desk.work.view.update(x=1), setattr(desk, "is_kept", True), desk.store()),
            lambda desk: desk.rename(desk.work.id, "renamed"),
            lambda desk: upload(desk, "second"),
            lambda desk: desk.undo(),
            lambda desk: desk.redo(),
            lambda desk: desk.delete(desk.work.id),
        ]
    ):
        acting, following = desks[turn % 2], desks[1 - turn % 2]
        action(acting)
        following.catch_up()
        assert (whole(following.work), following.is_kept) == (whole(acting.work), acting.is_kept)
    assert (names(desks[0]), titles(desks[0].work), desks[0].is_kept) == (["renamed"], ["", "a", "b"], True)
    desks[0].clear()
    desks[1].catch_up()
    assert (desks[1].has_work, desks[1].is_kept, store.counts()) == (False, None, EMPTY)


def test_edits_that_cross_are_both_kept(store, desks):
    upload(desks[0])
    desks[1].catch_up()
    assert desks[1].work.name == "ours"
    desks[0].is_kept = True
    retitle(desks[0], "here")
    retitle(desks[1], "there")
    assert (histories(again := store.desk()), again.is_kept) == ([["", "here"], ["", "there"]], True)


def test_work_cleared_at_one_is_not_taken_for_stored_at_the_other(store, desks):
    upload(desks[0], "first")
    desks[1].catch_up()
    assert desks[1].work.name == "first"
    desks[0].clear()
    desks[1].language = "bn"
    desks[1].store()
    for desk in (desks[1], store.desk()):
        desk.catch_up()
        assert (desk.work.sample, desk.problem) == ("bangladesh", None)


def test_no_edit_is_lost_in_a_race(store, desks):
    upload(desks[0])

    def edit(at, desk):
        for number in range(15):
            desk.catch_up()
            retitle(desk, f"{at}-{number}")
            assert desk.problem is None and desk.work.name == "ours"

    at_once(desks, edit)
    kept = {title for history in histories(store.desk()) for title in history}
    assert kept == {"", *(f"{at}-{number}" for at in range(2) for number in range(15))}


def test_a_visitors_very_first_edits_may_come_at_once(store):
    for token in "abcde":
        desks = [store.desk(token) for _ in range(2)]
        at_once(desks, lambda at, desk: retitle(desk, str(at)))
        assert ([desk.problem for desk in desks], histories(desks[0])) == ([None, None], [["", "0"], ["", "1"]])


def test_work_is_read_as_it_stood_at_one_moment(desks):
    own, interruptions = upload(desks[0]), ["meanwhile"]
    retitle(desks[0], "before")

    def interrupt(connection, cursor, statement, *_):
        if "FROM projects" in statement and interruptions:
            title = interruptions.pop()
            desks[0].undo()
            retitle(desks[0], title)

    event.listen(Engine, "before_cursor_execute", interrupt)
    try:
        assert (titles(desks[1].locker.load(own)), interruptions) == (["", "before"], [])
    finally:
        event.remove(Engine, "before_cursor_execute", interrupt)


def test_an_edit_leaves_the_same_rows_by_postgresqls_quick_way_as_by_the_usual(postgresql, monkeypatch):
    def rows_after_an_edit(token):
        look_at(desk := postgresql.desk(token), "usarrests")
        postgresql.stays_away(600, token)
        before, start = desk.locker.revision, time.time()
        desk.work.view["biplot.x"] = "PC2"
        retitle(desk, "Ours")
        rows, own = postgresql.rows(), desk.work.id
        (visitor,) = (row for row in rows["visitors"] if row.in_use == own)
        (analysis,) = (row for row in rows["analyses"] if row.id == own)
        (step,) = (row for row in rows["projects"] if row.id == f"{own}-1")
        assert (visitor.revision, desk.locker.revision, analysis.revision) == (
            before + 1,
            before + 1,
            desk.work.revision,
        )
        assert min(visitor.seen_at, analysis.changed_at, step.made_at) >= start
        differing = {"id", "visitor", "analysis", "in_use", "came_from", "revision", "seen_at", "changed_at", "made_at"}
        return [
            {name: row._mapping[name] for name in set(row._fields) - differing} for row in (visitor, analysis, step)
        ]

    answers, store = [], quick_step.store
    monkeypatch.setattr(quick_step, "store", lambda *given: answers.append(store(*given)) or answers[-1])
    quick = rows_after_an_edit("quick")
    assert answers[-1] is not None
    monkeypatch.setattr(quick_step, "store", lambda *_: None)
    assert rows_after_an_edit("usual") == quick
