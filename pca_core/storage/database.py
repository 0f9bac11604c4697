"""The connection to SQLite or PostgreSQL, with every failure of theirs as a sentence."""

import errno
import logging
import os
import selectors
import sqlite3
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import platformdirs
from sqlalchemy import URL, Connection, Engine, QueuePool, Row, Select, create_engine, event, func, make_url, select
from sqlalchemy.exc import ArgumentError, DisconnectionError, OperationalError, SQLAlchemyError
lazy from alembic import command
lazy from alembic.config import Config
lazy from alembic.util import CommandError

from pca_core.base.limits import Limit
from pca_core.base.notices import InputError

MIGRATIONS = Path(__file__).with_name("migrations")
IN_MEMORY = "sqlite://"
_SECONDS_BETWEEN_TRIES = 5  # or each click would wait anew for a server that is down
_SECONDS_FOR_A_TURN = 60  # SQLite has one writer at a time, and that may be storing the largest upload
# Without the last three, a server that vanishes is waited for until the system gives up, a quarter of an hour later.
_POSTGRESQL_PATIENCE = {
    "connect_timeout": 3,
    "tcp_user_timeout": 10_000,
    "keepalives_idle": 5,
    "keepalives_interval": 2,
}
_MIGRATION_LOCK = 0x504341  # any number, so long as all replicas use the same
_BEGINNINGS = {  # by whether the transaction writes
    ("sqlite", False): "BEGIN",
    ("sqlite", True): "BEGIN IMMEDIATE",  # one that began by reading could not wait for its turn to write
    ("postgresql", False): "BEGIN ISOLATION LEVEL REPEATABLE READ",  # of one moment, as in SQLite
    ("postgresql", True): "BEGIN ISOLATION LEVEL READ COMMITTED",
}
_SELECTOR = getattr(selectors, "PollSelector", selectors.SelectSelector)  # the default takes four system calls
_CODE_NAMES = ("sqlite_errorname", "sqlstate", "errno")
_SQLITE_SETTINGS = (
    "synchronous = NORMAL",  # a commit outlives the process without waiting for the disk
    "secure_delete = ON",
    "temp_store = MEMORY",  # or pages of visitors' data would pass through the temporary folder
    "foreign_keys = ON",
    "journal_size_limit = 4000000",
)


class StorageError(InputError):
    """The database cannot be used just now. Nothing was changed in it."""


def _sentence_for(error: Exception) -> StorageError:
    cause: Any = getattr(error, "orig", error)
    codes = {getattr(cause, name, None) for name in _CODE_NAMES}
    if codes & {"SQLITE_FULL", "SQLITE_IOERR_WRITE", "SQLITE_IOERR_SHMSIZE", "53100", errno.ENOSPC}:
        return StorageError("disk_full", "The server's disk is full.")
    if isinstance(error, CommandError):
        return StorageError("newer_database", "The server's database was made by a newer PCA Atlas.")
    return StorageError("no_database", "The server's database cannot be reached.")


def _reason_to_log(error: Exception, is_connected: bool) -> str:
    """Without its words, which may quote a visitor's data, unless it is PostgreSQL's refusal of a connection."""
    cause: Any = getattr(error, "orig", error)
    code = next(filter(None, (getattr(cause, name, None) for name in _CODE_NAMES)), None)
    if code is None and not is_connected and isinstance(error, OperationalError):
        code = str(cause).partition("\n")[0]
    return type(cause).__name__ + f": {code}" * (code is not None)


def _until_free(attempt: Callable[[], bool]) -> None:
    """For the two things that SQLite refuses at once, rather than wait, while another connection is doing them."""
    deadline = time.monotonic() + _SECONDS_FOR_A_TURN
    while not attempt() and time.monotonic() < deadline:
        time.sleep(0.02)


def _use_log(connection: sqlite3.Connection) -> bool:
    try:
        connection.execute("PRAGMA journal_mode = WAL")
    except sqlite3.OperationalError as error:
        if error.sqlite_errorname != "SQLITE_BUSY":
            raise
        return False
    return True


def _set_up_sqlite(connection: sqlite3.Connection, _: object) -> None:
    connection.isolation_level = None  # `_begin` begins each transaction, so that migrations are atomic too
    # Only on a new file: setting it is a write, for which a reader would have to wait its turn.
    if connection.execute("PRAGMA page_count").fetchone() == (0,):
        connection.execute("PRAGMA auto_vacuum = FULL")  # so that the file shrinks
    _until_free(lambda: _use_log(connection))
    for setting in _SQLITE_SETTINGS:
        connection.execute(f"PRAGMA {setting}")


def _begin(connection: Connection) -> None:
    """The drivers begin no transaction themselves, so that a lone statement is one round trip."""
    if (writes := connection.get_execution_options().get("writes")) is not None:
        connection.exec_driver_sql(_BEGINNINGS[connection.dialect.name, writes])


def _replace_if_closed(connection: Any, *_: object) -> None:
    """An idle connection hears from PostgreSQL only when it is cut off. Looking for that is quicker than asking."""
    with _SELECTOR() as waiting:
        waiting.register(connection.fileno(), selectors.EVENT_READ)
        if waiting.select(0):
            raise DisconnectionError


def _engine(address: str | URL) -> Engine:
    try:
        url = make_url(address)
    except ValueError as error:
        raise ArgumentError("The port is not a number.") from error
    if url.get_backend_name() != "sqlite":
        engine = create_engine(
            url, hide_parameters=True, isolation_level="AUTOCOMMIT", connect_args=_POSTGRESQL_PATIENCE
        )
        event.listen(engine, "checkout", _replace_if_closed)
        event.listen(engine, "begin", _begin)
        return engine
    if url.database:
        Path(url.database).parent.mkdir(0o700, parents=True, exist_ok=True)
        # Not `touch`: closing a file that SQLite has open would drop its locks.
        if not Path(url.database).exists():
            Path(url.database).touch(0o600)
    # A database in memory lives in its one connection.
    pool = {} if url.database else {"pool_size": 1, "max_overflow": 0}
    arguments = {"timeout": _SECONDS_FOR_A_TURN, "check_same_thread": False}
    engine = create_engine(url, hide_parameters=True, poolclass=QueuePool, connect_args=arguments, **pool)
    event.listen(engine, "connect", _set_up_sqlite)
    event.listen(engine, "begin", _begin)
    return engine


def _migrate(engine: Engine) -> None:
    with engine.connect().execution_options(writes=True) as connection, connection.begin():
        if engine.dialect.name == "postgresql":  # replicas start together
            connection.execute(select(func.pg_advisory_xact_lock(_MIGRATION_LOCK)))
        settings = Config(attributes={"connection": connection})
        settings.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
        command.upgrade(settings, "head")


class Database:
    """The database at a SQLAlchemy `url`. It is made, or brought up to date, at its first use."""

    _migrating = threading.Lock()  # Alembic works through globals

    def __init__(self, url: str | URL) -> None:
        self.url = url
        self._engine: Engine | None = None
        self._outage: tuple[float, Exception] | None = None

    @classmethod
    def from_settings(cls) -> Database:
        """That of `PCA_ATLAS_DATABASE_URL`, or SQLite in the user's data folder; in memory if nothing is to be kept."""
        own_file = URL.create("sqlite", database=str(platformdirs.user_data_path("pca-atlas", False) / "atlas.sqlite"))
        return cls((os.environ.get("PCA_ATLAS_DATABASE_URL") or own_file) if Limit.KEEP_DAYS.most else IN_MEMORY)

    @property
    def is_on_disk(self) -> bool:
        return self.url != IN_MEMORY

    @property
    def is_postgresql(self) -> bool:
        """False until it has been reached."""
        return self._engine is not None and self._engine.dialect.name == "postgresql"

    def _ready(self) -> Engine:
        with self._migrating:
            if self._engine is None:
                _migrate(engine := _engine(self.url))
                self._engine = engine
            return self._engine

    @contextmanager
    def _connection(self) -> Iterator[Connection]:
        if self._outage is not None and time.monotonic() < self._outage[0]:
            raise _sentence_for(self._outage[1])
        is_connected = False
        try:
            with (self._engine or self._ready()).connect() as connection:
                is_connected, self._outage = True, None
                yield connection
        except (SQLAlchemyError, sqlite3.Error, OSError, ImportError, CommandError) as error:
            sentence = _sentence_for(error)
            logging.getLogger("pca_atlas").warning("%s (%s)", sentence, _reason_to_log(error, is_connected))
            if not is_connected:
                self._outage = time.monotonic() + _SECONDS_BETWEEN_TRIES, error.with_traceback(None)
            raise sentence from error

    @contextmanager
    def transaction(self, writes: bool = False) -> Iterator[Connection]:
        """A connection whose changes are all committed at the end of the block, or none. Raises `StorageError`."""
        with self._connection() as connection, connection.execution_options(writes=writes).begin():
            yield connection

    def first(self, query: Select[Any], values: dict[str, Any]) -> Row[Any] | None:
        """The first row of one statement, which needs no transaction around it. Raises `StorageError`."""
        with self._connection() as connection:
            return connection.execute(query, values).first()

    def wipe_traces(self) -> None:
        """Empties SQLite's log, which still holds the pages of what has been deleted. Raises `StorageError`."""
        with self._connection() as connection:
            if connection.dialect.name == "sqlite":
                cursor: Any = connection.connection.cursor()
                _until_free(lambda: not cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()[0][0])

    def close(self) -> None:
        """Closes the connections that are not in use."""
        if self._engine is not None:
            self._engine.dispose()
