"""Both databases behind one face, with what can befall them; and work to put in them."""

from contextlib import contextmanager

from sqlalchemy import Engine, event, func, select, text, update

from pca_core.analysis.samples import shared_sample
from pca_core.base.i18n import ENGLISH
from pca_core.opening import open_file
from pca_core.sources import Source
from pca_core.storage.database import Database
from pca_core.storage.desk import Desk
from pca_core.storage.locker import digest_of
from pca_core.storage.tables import METADATA, visitors
from pca_core.storage.work import Work
from tests.support import correlated

ANN, BOB = "ann-" + "a" * 39, "bob-" + "b" * 39
EMPTY = dict.fromkeys(METADATA.tables, 0)


class Store:
    def __init__(self, url):
        self.url, self._databases = url, []
        self.database = self.replica()

    def replica(self):
        self._databases.append(Database(self.url))
        return self._databases[-1]

    def desk(self, token=ANN, database=None):
        """As after a restart, or at another replica: it holds nothing in common with any other."""
        desk = Desk(database or self.database, token)
        desk.catch_up()
        return desk

    def rows(self):
        with self.database.transaction() as connection:
            return {name: sorted(connection.execute(select(table)), key=str) for name, table in METADATA.tables.items()}

    def counts(self):
        with self.database.transaction() as connection:
            tables = METADATA.tables.items()
            return {name: connection.scalar(select(func.count()).select_from(table)) for name, table in tables}

    def run(self, *statements):
        with self.database.transaction(writes=True) as connection:
            for statement in statements:
                connection.execute(text(statement) if isinstance(statement, str) else statement)

    def stays_away(self, seconds, token=ANN):
        self.run(update(visitors).where(visitors.c.id == digest_of(token)).values(seen_at=visitors.c.seen_at - seconds))

    def close(self):
        for database in self._databases:
            database.close()


class SQLite(Store):
    def __init__(self, folder):
        self.folder, self.file = folder, folder / "atlas.sqlite"
        super().__init__(f"sqlite:///{self.file}")

    @contextmanager
    def full(self):
        """The file cannot grow."""

        def cap(connection):
            connection.connection.cursor().execute("PRAGMA max_page_count = 1")  # SQLite raises it to the present size

        event.listen(Engine, "engine_connect", cap)
        yield
        event.remove(Engine, "engine_connect", cap)
        self.close()  # the cap goes with the connections

    @contextmanager
    def stopped(self):
        """As when its volume has gone."""
        self.close()
        away = self.file.rename(self.folder / "away")
        self.file.mkdir()
        yield
        self.file.rmdir()
        away.rename(self.file)


class PostgreSQL(Store):
    def __init__(self, cluster):
        self.cluster = cluster
        super().__init__(cluster.new_database())

    @contextmanager
    def full(self):
        """New files meet the error that PostgreSQL gives on a full disk."""
        self.run(
            "CREATE FUNCTION no_room() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE disk_full; END'",
            "CREATE TRIGGER no_room BEFORE INSERT ON files EXECUTE FUNCTION no_room()",
        )
        yield
        self.run("DROP FUNCTION no_room CASCADE")

    @contextmanager
    def stopped(self):
        self.cluster.stop()
        try:
            yield
        finally:
            self.cluster.start()


def table(name="ours", rows=20, seed=0, marker="plain"):
    """The `marker` is in a column's name and in a cell of every row."""
    frame = correlated(rows, 5, seed).rename(columns={"v0": f"{marker} rate"})
    return Source(
        f"{name}.csv", frame.assign(Name=[f"{marker} {at}" for at in range(rows)]).to_csv(index=False).encode()
    )


def upload(desk, name="ours", **table_settings):
    desk.start(Work.of(open_file(table(name, **table_settings))))
    return desk.work.id


def look_at(desk, sample):
    desk.start(Work.of(shared_sample(sample)))


def choose(desk, path, value):
    return desk.apply(lambda now: now.choosing(path, value))


def retitle(desk, *titles):
    """Edits that cost no arithmetic."""
    for title in titles:
        choose(desk, "report.title", title)


def titles(work):
    return [step.analysis.spec.report.title for step in work.history.steps]


def names(desk):
    return [ENGLISH(each.title) if not isinstance(each.title, str) else each.title for each in desk.locker.analyses()]


def whole(work):
    """All of a work, in a form that can be compared."""
    steps = [
        (
            (step.number, step.asked, step.analysis.spec, step.analysis.sources),
            [ENGLISH.in_full(each) for each in (*step.words, *(notice.message for notice in step.outdated))],
        )
        for step in work.history.steps
    ]
    return work.id, work.name, work.view, work.came_from, work.link, work.sample, work.history.step.number, steps
