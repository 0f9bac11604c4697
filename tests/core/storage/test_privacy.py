"""Work is for its owner alone, lasts as long as promised, and leaves nothing behind."""

import subprocess
import sys
import time

import pytest

from pca_core.base.notices import InputError
from pca_core.storage import expiry
from pca_core.storage.database import Database
from pca_core.storage.desk import Desk
from pca_core.storage.links import open_link
from pca_core.storage.work import Work
from tests.core.storage.stores import ANN, BOB, EMPTY, choose, names, retitle, titles, upload, whole

DAY = expiry.SECONDS_A_DAY
MARKER = "Zq7marker"


def share(desk, seconds=DAY):
    return desk.keep("link", desk.work.history.analysis, "For the class", time.time() + seconds)


def files_with(word, folder):
    """Read by another process, since closing a file here would drop SQLite's locks on it."""
    script = f"import os; print(*(name for name in os.listdir() if b'{word}' in open(name, 'rb').read()))"
    return subprocess.check_output([sys.executable, "-S", "-c", script], cwd=folder, text=True).split()


def test_no_id_reaches_anothers_work(store):
    ann, bob = store.desk(ANN), store.desk(BOB)
    own = upload(ann, "hers")
    ids = [own, f"{own}-0", ann.keep("version", ann.work.history.analysis, "Sent"), share(ann)]
    upload(bob, "his")
    before, locker = store.rows(), bob.locker
    attempts = [
        *(locker.load, locker.delete, locker.version, bob.open, bob.delete, bob.version),
        lambda target: locker.rename(target, "Mine"),
        lambda target: bob.rename(target, "Mine"),
        lambda target: locker.copy(target, "Mine"),
        lambda target: locker.keep("version", target, bob.work.history.analysis, "Mine"),
        lambda target: locker.keep("link", target, bob.work.history.analysis, "Mine"),
        lambda target: locker.drop("version", target),
        lambda target: locker.drop("link", target),
    ]
    for attempt in attempts:
        for target in [*ids, "never-was", "", "%", "' OR 1=1 --", "nul\0", "\ud800"]:
            with pytest.raises(InputError) as refusal:
                attempt(target)
            assert refusal.value.notice.code == "not_stored", target
    for target in ids[:-1]:
        with pytest.raises(InputError, match="This link has expired"):
            bob.open_link(target)
    assert (names(bob), locker.kept("version"), locker.kept("link")) == (["his"], [], [])
    assert store.rows() == before


def test_storing_under_anothers_id_leaves_theirs_alone(store):
    ann, bob = store.desk(ANN), store.desk(BOB)
    upload(ann, "hers")
    retitle(ann, "Her title")
    upload(bob, "his", seed=1)
    hers = ann.work
    forged = Work(bob.work.history, "forged", id=hers.id, stored=hers.stored, revision=hers.revision, came_from=hers.id)
    bob.locker.store([forged], forged)
    assert forged.id != hers.id
    assert whole(store.desk(ANN).work) == whole(hers)
    with pytest.raises(InputError, match="no longer stored"):
        store.desk(BOB).undo()


def test_clearing_takes_all_of_one_visitor_and_nothing_of_another_with_the_same_file(store):
    ann, bob = store.desk(ANN), store.desk(BOB)
    upload(bob)
    his = store.rows()
    upload(ann)
    link = share(ann)
    ann.clear()
    ann.catch_up()
    assert (store.rows(), ann.has_work, ann.work.sample) == (his, False, "bangladesh")
    with pytest.raises(InputError, match="This link has expired"):
        open_link(store.database, link)


def test_the_cookie_is_not_stored(store):
    upload(desk := store.desk())
    share(desk)
    stored = repr([tuple(row) for rows in store.rows().values() for row in rows])
    assert ANN not in stored and desk.locker.visitor in stored
    assert not store.desk(desk.locker.visitor).has_work


@pytest.mark.parametrize("ending", ["clear", "delete", "sweep", "late return"])
def test_what_is_deleted_is_in_no_file(sqlite, ending):
    ann, bob = sqlite.desk(ANN), sqlite.desk(BOB)
    own = upload(ann, MARKER, rows=2000, marker=MARKER)
    upload(bob)  # so that pages are shared, and the file does not simply end sooner
    sqlite.database.wipe_traces()
    for desk in (ann, bob, ann):
        retitle(desk, *(f"{MARKER * (desk is ann)} {at}" for at in range(10)))
        desk.undo()
    choose(ann, "prepare.logs", (f"{MARKER} rate",))
    ann.keep("version", ann.work.history.analysis, MARKER)
    share(ann)
    assert sorted(files_with(MARKER, sqlite.folder)) == ["atlas.sqlite", "atlas.sqlite-wal"]

    if ending in ("sweep", "late return"):
        sqlite.stays_away(DAY + 1)
    endings = {"clear": ann.clear, "delete": lambda: ann.delete(own), "late return": ann.catch_up}
    endings.get(ending, lambda: expiry.sweep(sqlite.database))()
    assert files_with(MARKER, sqlite.folder) == []
    assert whole(sqlite.desk(BOB).work) == whole(bob.work)


def test_only_the_servers_user_can_read_the_files(sqlite):
    upload(sqlite.desk())
    modes = {path.name: path.stat().st_mode & 0o777 for path in (sqlite.folder, *sqlite.folder.iterdir())}
    assert modes == {"store": 0o700, "atlas.sqlite": 0o600, "atlas.sqlite-wal": 0o600, "atlas.sqlite-shm": 0o600}


@pytest.mark.parametrize("is_swept", [True, False])
def test_work_lasts_a_day_or_on_ones_own_computer_180(store, is_swept):
    for is_kept, days in [(None, 1), (False, 1), (True, 180)]:
        desk = store.desk()
        desk.is_kept = is_kept
        upload(desk)
        for away, is_there in [(days * DAY - 600, True), (days * DAY - 600, True), (days * DAY + 1, False)]:
            store.stays_away(away)  # the second passes only because the first return counted as a visit
            if is_swept:
                expiry.sweep(store.database)
                assert (store.counts() != EMPTY) == is_there
            desk.catch_up()
            assert (desk.has_work, desk.work.sample is None, store.counts() != EMPTY) == (is_there,) * 3


def test_a_link_ends_at_its_time_when_withdrawn_and_with_its_owners_work(store):
    desk = store.desk()
    upload(desk)
    before = store.counts()
    expired, withdrawn = share(desk, -1), share(desk)
    assert [each.id for each in desk.locker.kept("link")] == [withdrawn]
    assert open_link(store.database, withdrawn)[0] == "For the class"
    desk.locker.drop("link", withdrawn)

    def assert_dead(link):
        with pytest.raises(InputError, match="This link has expired"):
            open_link(store.database, link)

    assert_dead(expired)
    assert_dead(withdrawn)
    expiry.sweep(store.database)
    assert store.counts() == before
    orphan = share(desk, 30 * DAY)
    store.stays_away(DAY + 1)
    assert_dead(orphan)


def test_with_no_days_to_keep_no_file_is_written(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    monkeypatch.setenv("PCA_ATLAS_DATABASE_URL", f"sqlite:///{tmp_path}/named.sqlite")
    monkeypatch.setenv("PCA_ATLAS_KEEP_DAYS", "0")
    upload(desk := Desk(database := Database.from_settings(), ANN))
    retitle(desk, "Ours")
    desk.rest()
    expiry.sweep(database)
    assert (titles(desk.work), database.is_on_disk, list(tmp_path.iterdir())) == (["", "Ours"], False, [])
    database.close()


@pytest.mark.skipif(sys.platform != "linux", reason="each system has a data folder of its own")
def test_without_settings_the_file_is_in_the_users_data_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    monkeypatch.delenv("PCA_ATLAS_DATABASE_URL")
    upload(Desk(database := Database.from_settings(), ANN))
    database.close()
    assert list(tmp_path.rglob("*.*")) == [tmp_path / "pca-atlas" / "atlas.sqlite"]
