"""Streamlit servers on loopback, each for the length of one measurement."""

import os
import socket
import subprocess
import sys
import tempfile
import time
import urllib.request
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from pca_core.base.resources import ROOT

ATLAS = ROOT / "app.py"
PLAIN = Path(__file__).with_name("plain_app.py")


@dataclass(frozen=True)
class Server:
    url: str
    process_id: int


def free_port() -> int:
    """One that nothing on loopback listens on just now."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def wait_until_healthy(url: str) -> None:
    """Raises `TimeoutError` if no server answers there within a minute."""
    for _ in range(3000):
        try:
            urllib.request.urlopen(f"{url}/_stcore/health", timeout=5).close()
            return
        except OSError:
            time.sleep(0.02)
    raise TimeoutError(f"No server answered at {url}.")


@contextmanager
def serving(script: Path, streamlit: str = "streamlit", /, **environment: str) -> Iterator[Server]:
    """On a temporary database, unless `environment` names one. Fails afterwards if the server logged an error.

    `streamlit` is the module that takes Streamlit's command line.
    """
    port = free_port()
    command = [sys.executable, "-m", streamlit, "run", str(script), f"--server.port={port}"]
    with tempfile.TemporaryFile("w+") as log, tempfile.TemporaryDirectory() as data:
        settings = os.environ | {"PCA_ATLAS_DATABASE_URL": f"sqlite:///{data}/atlas.sqlite"} | environment
        process = subprocess.Popen(
            [*command, "--server.address=127.0.0.1"], cwd=ROOT, env=settings, stdout=log, stderr=log
        )
        try:
            server = Server(f"http://127.0.0.1:{port}", process.pid)
            wait_until_healthy(server.url)
            yield server
        finally:
            process.kill()
            process.wait()
        log.seek(0)
        logged = log.read()
    if "Traceback" in logged or "Unexpected" in logged:
        raise RuntimeError(f"The server logged an error:\n{logged}")
