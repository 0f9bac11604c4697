"""The limits on disk, a full disk, and a database that stops."""

from contextlib import contextmanager
from dataclasses import replace

import pytest

from pca_core.analysis import Analysis
from pca_core.analysis.edits import with_later_file
from pca_core.analysis.samples import SAMPLES
from pca_core.base.i18n import ENGLISH
from pca_core.base.limits import MEGABYTE
from pca_core.base.notices import InputError
from pca_core.sources import Sources
from pca_core.storage import database
from pca_core.storage.database import Database, StorageError
from pca_core.storage.desk import Desk
from pca_core.storage.work import Work
from tests.core.storage.stores import ANN, BOB, look_at, names, retitle, table, titles, upload, whole

FULL, UNREACHABLE = "The server's disk is full.", "The server's database cannot be reached."


@pytest.fixture(autouse=True)
def no_pause_between_tries(monkeypatch):
    monkeypatch.setattr(database, "_SECONDS_BETWEEN_TRIES", 0)


def said(desk):
    return desk.problem and ENGLISH(desk.problem.message)


@pytest.mark.parametrize("limit", ["PCA_ATLAS_VISITOR_DISK_MB", "PCA_ATLAS_DISK_MB"])
def test_past_a_limit_the_new_file_is_refused_and_the_work_goes_on(store, monkeypatch, limit):
    ann, bob = store.desk(ANN), store.desk(BOB)
    first = upload(ann, rows=300)
    monkeypatch.setenv(limit, str((ann.locker.bytes_held() + 1000) / MEGABYTE))
    before, other = store.rows(), table(rows=200, seed=1)
    passed_off_as_a_sample = Analysis(Sources(replace(other, credit=SAMPLES["wine"].credit)))
    for adding in (
        lambda: upload(ann, rows=200, seed=1),
        lambda: ann.start(Work.of(passed_off_as_a_sample)),
        lambda: ann.apply(lambda now: with_later_file(now, other)),
        lambda: ann.keep("version", ann.work.history.analysis, "Sent"),
        lambda: ann.locker.copy(first, "Copy"),
    ):
        with pytest.raises(InputError, match=f"There is no room.*{limit}"):
            adding()
    assert (ann.work.id, store.rows()) == (first, before)

    retitle(ann, "Still editing")
    look_at(ann, "wine")
    same_file = upload(ann, "again", rows=300)
    assert ann.is_stored
    if limit == "PCA_ATLAS_DISK_MB":
        with pytest.raises(InputError, match=limit):
            upload(bob)
    else:
        upload(bob)
    ann.delete(first)
    ann.delete(same_file)
    upload(ann, rows=100, seed=1)


@pytest.mark.parametrize(("trouble", "sentence"), [("full", FULL), ("stopped", UNREACHABLE)], ids=["full", "stopped"])
def test_work_stays_in_hand_and_is_stored_afterwards(store, trouble, sentence):
    desk = store.desk()
    upload(desk, "first")
    with getattr(store, trouble)():
        for seed, name in enumerate(["second", "third", "fourth"], 1):
            upload(desk, name, rows=300, seed=seed)
            retitle(desk, name.upper())
            desk.rest()
            desk.catch_up()
            assert (said(desk), desk.is_stored, titles(desk.work)) == (sentence, False, ["", name.upper()])
        with pytest.raises(StorageError, match=sentence):
            desk.keep("version", desk.work.history.analysis, "Sent")
    desk.catch_up()
    assert (desk.problem, desk.is_stored) == (None, True)
    again = store.desk()
    assert whole(again.work) == whole(desk.work)
    kept = {each.title: titles(again.locker.load(each.id))[-1] for each in again.locker.analyses()}
    assert kept == {"first": "", "second": "SECOND", "third": "THIRD", "fourth": "FOURTH"}


def test_visitors_who_come_while_it_is_stopped_lose_nothing_by_it(store):
    desks = {token: store.desk(token) for token in ("looks", "uploads", "rests", "clears", "answers")}
    for token, desk in desks.items():
        desk.is_kept, desk.language = token != "answers", "bn"
        upload(desk, token)
    desks["rests"].rest()
    with store.stopped():
        desks |= {token: store.desk(token, store.replica()) for token in ("looks", "uploads")}
        for token in ("looks", "uploads", "rests"):
            desks[token].catch_up()
            assert (desks[token].work.sample, said(desks[token])) == ("bangladesh", UNREACHABLE)
        upload(desks["uploads"], "meanwhile")
        with pytest.raises(StorageError):
            desks["clears"].clear()
        desks["answers"].is_kept = True
        desks["answers"].store()
        assert not desks["answers"].is_stored
    retitle(desks["uploads"], "Before", "the next click")
    for token, desk in desks.items():
        desk.catch_up()
        for each in (desk, store.desk(token)):
            in_use = "meanwhile" if token == "uploads" else token
            assert (each.work.name, each.is_kept, each.language, each.problem) == (in_use, True, "bn", None)
    assert names(desks["uploads"]) == ["meanwhile", "uploads"]


def test_work_can_be_read_while_nothing_can_be_written(store, monkeypatch):
    own, transaction = upload(store.desk()), store.database.transaction
    store.stays_away(3600)

    def only_reading(writes=False):
        if writes:
            raise StorageError("disk_full", FULL)
        return transaction()

    monkeypatch.setattr(store.database, "transaction", only_reading)
    assert store.desk().work.id == own


def test_a_commit_whose_answer_is_lost_loses_no_edit(store, monkeypatch):
    desk, transaction = store.desk(), store.database.transaction
    upload(desk)

    @contextmanager
    def cut_off(writes=False):
        with transaction(writes) as connection:
            yield connection
        raise StorageError("no_database", UNREACHABLE)

    with monkeypatch.context() as patch:
        patch.setattr(store.database, "transaction", cut_off)
        retitle(desk, "a")
    retitle(desk, "b")
    desk.catch_up()
    assert titles(desk.work) == titles(store.desk().work) == ["", "a", "b"]


def test_a_database_that_is_down_is_not_asked_at_every_click(sqlite, monkeypatch, caplog):
    monkeypatch.setattr(database, "_SECONDS_BETWEEN_TRIES", 3600)
    upload(desk := sqlite.desk())
    with sqlite.stopped():
        retitle(desk, "a", "b", "c")
    assert (said(desk), len(caplog.records)) == (UNREACHABLE, 1)


def test_reading_does_not_wait_for_a_writer(store, monkeypatch):
    monkeypatch.setattr(database, "_SECONDS_FOR_A_TURN", 0)
    own = upload(store.desk())
    store.desk(database=(replica := store.replica()))
    replica.close()  # so that the reader needs a new connection
    with store.database.transaction(writes=True):
        assert store.desk(database=replica).work.id == own


@pytest.mark.parametrize(
    "url", ["nonsense s3cret", "postgresql://me:s3cret@127.0.0.1:s3cret/x", "unknown://me:s3cret@/x"]
)
def test_a_mistaken_url_gets_the_sentence_and_its_password_is_not_logged(url, caplog):
    upload(desk := Desk(Database(url), ANN))
    assert (said(desk), desk.work.name) == (UNREACHABLE, "ours")
    assert caplog.text and "s3cret" not in caplog.text


def test_the_log_says_why_postgresql_refuses(postgresql, caplog):
    Desk(Database(postgresql.url.replace("atlas:", "atlas:s3cret")), ANN).catch_up()
    assert "password authentication failed" in caplog.text and "s3cret" not in caplog.text


def test_a_restart_of_postgresql_between_two_clicks_goes_unnoticed(postgresql, caplog):
    upload(desk := postgresql.desk())
    with postgresql.stopped():
        pass
    retitle(desk, "After")
    assert (desk.is_stored, caplog.text) == (True, "")
