"""A marker file and a loopback server that tell when anything, C libraries included, reaches for them."""

import ctypes
import os
import subprocess
import sys
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

_IN_OPEN = 0x20
# A process of its own, since a library may hold the interpreter's lock while it waits for the answer.
_SERVER = """
import socket
server = socket.create_server(("127.0.0.1", 0))
print(server.getsockname()[1], flush=True)
while True:
    with server.accept()[0] as caller:
        print("called", flush=True)
        caller.recv(65536)
        caller.sendall(b"HTTP/1.0 404 Not Found\\r\\n\\r\\n")
"""


@contextmanager
def mock_server():
    """Its address, and a stream that has something to read once it has been called."""
    with subprocess.Popen([sys.executable, "-c", _SERVER], stdout=subprocess.PIPE, bufsize=0) as process:
        try:
            port = int(process.stdout.readline())
            os.set_blocking(process.stdout.fileno(), False)
            yield f"http://127.0.0.1:{port}", process.stdout
        finally:
            process.kill()


def openings_in(folder):
    """A stream that has something to read once the folder, or a file in it, has been opened. Linux only."""
    libc = ctypes.CDLL(None)
    events = libc.inotify_init1(os.O_NONBLOCK)
    assert libc.inotify_add_watch(events, os.fsencode(folder), _IN_OPEN) >= 0
    return os.fdopen(events, "rb", buffering=0)


@dataclass
class Outside:
    marker: Path
    address: str
    openings: BinaryIO
    calls: BinaryIO

    def reached(self):
        """What has been reached since this was last asked."""
        streams = {"marker": self.openings, "server": self.calls}
        return [name for name, stream in streams.items() if stream.read(2**20)]

    @contextmanager
    def unreached(self):
        """Reports what was reached even where the library then fails on what it found."""
        try:
            yield
        finally:
            assert not (reached := self.reached()), f"reached: {reached}"
