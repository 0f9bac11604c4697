"""Starts the real server on each port that it reads, and prints the process's id.

Each is forked from this process, which has loaded the libraries but has no thread and has not touched the database.
"""

import os
import sys
from contextlib import suppress
from importlib import import_module

from pages.shared import server
from pca_core.cli import main

LOADED_LATE = ["alembic.config", "sqlalchemy.dialects.sqlite", "streamlit.emojis", "streamlit.web.cli", "uvicorn"]

if __name__ == "__main__":
    for module in LOADED_LATE:
        import_module(module)
    server._warm_up()
    for port in sys.stdin:
        with suppress(ChildProcessError):
            os.wait()  # until the last one is quite dead
        if (process := os.fork()) == 0:
            os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
            sys.argv[1:] = ["--port", port.strip()]
            sys.exit(main())
        print(process, flush=True)
