"""The container's health check: exits 0 if the dashboard can run its script."""

import os
import sys
from http.client import HTTPConnection
from pathlib import PurePosixPath

port = int(os.environ.get("STREAMLIT_SERVER_PORT") or 8501)
base = os.environ.get("STREAMLIT_SERVER_BASE_URL_PATH", "").strip("/")

server = HTTPConnection("127.0.0.1", port, timeout=8)
# Not /_stcore/health, which answers even when the app cannot be imported.
server.request("GET", str(PurePosixPath("/", base, "_stcore/script-health-check")))
answer = server.getresponse()
# An address that the server does not know is answered with the home page, and status 200.
sys.exit(0 if (answer.status, answer.read()) == (200, b"ok") else f"Unhealthy: status {answer.status}")
