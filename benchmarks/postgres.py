"""A throw-away PostgreSQL on loopback, for the benchmarks and the tests."""

import os
import pwd
import secrets
import shutil
import signal
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import psycopg

from benchmarks.servers import free_port


def programs() -> Path | None:
    """The folder of PostgreSQL's server: that on the PATH, or else Debian's latest. None if there is neither."""
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"), key=lambda path: float(path.parts[-3]))
    found = shutil.which("initdb") or next(reversed(debian), None)
    return Path(found).resolve().parent if found else None


class Cluster:
    """Made in the empty `folder`, and not yet started. `settings` are those of postgresql.conf."""

    def __init__(self, folder: Path, **settings: str) -> None:
        if (found := programs()) is None:
            raise FileNotFoundError("PostgreSQL's initdb is neither on the PATH nor in /usr/lib/postgresql.")
        self._programs, self._folder = found, folder
        self._process: subprocess.Popen[bytes] | None = None
        port, password = free_port(), secrets.token_hex()
        self._server = f"postgresql://atlas:{password}@127.0.0.1:{port}"
        self._settings = {"port": port, "listen_addresses": "127.0.0.1", "unix_socket_directories": ""} | settings
        self._as_owner: dict[str, Any] = {"cwd": folder}
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root
            owner = pwd.getpwnam("nobody")
            os.chown(folder, owner.pw_uid, owner.pw_gid)
            self._as_owner |= {"user": owner.pw_uid, "group": owner.pw_gid, "extra_groups": []}
        (folder / "password").write_text(password)
        (folder / "password").chmod(0o644)  # for the owner, whose folder nobody else can enter
        options = ["--username=atlas", "--pwfile=password", "--auth=password", "--encoding=UTF8", "--no-locale"]
        subprocess.run(
            [found / "initdb", "--no-sync", *options, "data"], check=True, stdout=subprocess.DEVNULL, **self._as_owner
        )

    def start(self) -> None:
        """Returns once it takes connections."""
        options = [f"--{name}={value}" for name, value in self._settings.items()]
        with (self._folder / "log").open("a") as log:
            process = subprocess.Popen(
                [self._programs / "postgres", "-D", "data", *options], stdout=log, stderr=log, **self._as_owner
            )
        self._process = process
        for _ in range(3000):
            try:
                return psycopg.connect(f"{self._server}/postgres").close()
            except psycopg.OperationalError:
                if process.poll() is not None:
                    break
                time.sleep(0.02)
        raise RuntimeError(f"PostgreSQL did not start:\n{(self._folder / 'log').read_text()}")

    def stop(self) -> None:
        """Cuts its clients off, and returns once it has ended."""
        if self._process is not None:
            self._process.send_signal(signal.SIGINT)
            self._process.wait(60)

    def new_database(self) -> str:
        """The URL of an empty one."""
        name = f"atlas_{secrets.token_hex(4)}"
        with psycopg.connect(f"{self._server}/postgres", autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return f"{self._server}/{name}"


@contextmanager
def running(**settings: str) -> Iterator[Cluster]:
    """A started `Cluster`, of which nothing is left afterwards."""
    with tempfile.TemporaryDirectory(prefix="atlas-postgres-") as folder:
        cluster = Cluster(Path(folder), **settings)
        try:
            cluster.start()
            yield cluster
        finally:
            cluster.stop()
