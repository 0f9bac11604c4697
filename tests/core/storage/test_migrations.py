"""The tables' versions, and a database of the first release that stored work."""

import shutil
import subprocess
import sys

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from pca_core.base.i18n import ENGLISH
from pca_core.storage.database import MIGRATIONS
from pca_core.storage.links import open_link
from pca_core.storage.tables import METADATA
from tests.core.storage.stores import EMPTY, retitle, titles, upload
from tests.support import ROOT

RELEASED = ROOT / "tests" / "projects" / "databases"  # made by example.py
# Processes, since threads would take turns at Alembic anyway. They are forked once the libraries are loaded.
START_TOGETHER = """
import multiprocessing, sys
import alembic.command, alembic.config, psycopg
from pca_core.storage.database import Database

def start(together):
    together.wait()
    with Database(sys.argv[1]).transaction():
        pass

forking = multiprocessing.get_context("fork")
together = forking.Barrier(4)
replicas = [forking.Process(target=start, args=[together]) for _ in range(4)]
for replica in replicas:
    replica.start()
for replica in replicas:
    replica.join()
sys.exit(any(replica.exitcode for replica in replicas))
"""


def test_the_migrations_make_the_tables_that_the_code_describes(store):
    with store.database.transaction() as connection:
        assert compare_metadata(MigrationContext.configure(connection), METADATA) == []


def test_replicas_may_all_start_at_once(store):
    subprocess.run([sys.executable, "-c", START_TOGETHER, store.url], cwd=ROOT, check=True, timeout=120)
    assert store.counts() == EMPTY


def test_a_newer_database_is_refused_and_left_alone(store):
    upload(store.desk())
    store.run("UPDATE alembic_version SET version_num = '9999'")
    before = store.rows()
    upload(desk := store.desk(database=store.replica()), "in hand")
    assert ENGLISH(desk.problem.message) == "The server's database was made by a newer PCA Atlas."
    assert (desk.work.name, store.rows()) == ("in hand", before)


@pytest.mark.parametrize("migration", sorted(path.name[:4] for path in MIGRATIONS.glob("versions/*.py")))
def test_a_database_of_each_earlier_version_opens_whole(sqlite, migration, monkeypatch):
    monkeypatch.setenv("PCA_ATLAS_KEEP_DAYS", "1000000")
    sqlite.folder.mkdir()
    shutil.copy(RELEASED / f"{migration}.sqlite", sqlite.file)
    work = (desk := sqlite.desk()).work
    assert (desk.is_kept, desk.language, work.name, work.view) == (True, "bn", "জেলা", {"biplot.x": "PC3"})
    assert [ENGLISH(step.sentence) for step in work.history.steps] == [
        "Opened table.csv",
        "Joined rain.csv",
        "Set the number of components to 3",
        "Titled the report “Undone”",
    ]
    assert (work.history.step.number, titles(work)[-1]) == (2, "Undone")

    (version,), (link,) = desk.locker.kept("version"), desk.locker.kept("link")
    assert (version.title, link.title) == ("Sent to the ministry", "For the class")
    for analysis in (work.history.analysis, desk.version(version.id), open_link(sqlite.database, link.id)[1]):
        assert [source.name for source in analysis.sources.all()] == ["table.csv", "rain.csv"]
        assert analysis.components.subspace.eigenvalues == pytest.approx([4.004284, 2.201466, 0.629329], abs=1e-6)
    works = {each.title: desk.locker.load(each.id) for each in desk.locker.analyses()}
    assert {name: len(each.history.analysis.prepared.ids) for name, each in works.items()} == {
        "last": 20,
        "জেলা": 24,
        "A project": 24,
    }
    assert works["A project"].history.analysis.saved and work.came_from == works["A project"].id
    retitle(desk, "Today")
    assert titles(sqlite.desk().work)[-1] == "Today"
