"""Run by test_models: uses two cached models while a loopback hub keeps a third waiting, and prints what it saw."""

import json
import os
import threading
from concurrent.futures import ThreadPoolExecutor, wait
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from pca_core import analyze
from tests.support import ANSWERS

PATIENCE = 120  # seconds, spent only when the test fails
requests, downloading, released = [], threading.Event(), threading.Event()


class Hub(BaseHTTPRequestHandler):
    def do_GET(self):
        requests.append(self.path)
        if "own/slow" in self.path:
            downloading.set()
            released.wait()
        self.send_error(404)

    do_HEAD = do_GET


def use(name):
    return analyze(ANSWERS, text="Answer", model=name)


hub = ThreadingHTTPServer(("127.0.0.1", 0), Hub)
threading.Thread(target=hub.serve_forever, daemon=True).start()
os.environ |= {"HF_ENDPOINT": f"http://127.0.0.1:{hub.server_port}", "HF_HUB_ETAG_TIMEOUT": str(2 * PATIENCE)}

use("own/loaded")
seen = {"requests for a cached model": requests.copy()}
with ThreadPoolExecutor() as visitors:
    slow = visitors.submit(use, "own/slow")
    assert downloading.wait(PATIENCE)
    others = {name: visitors.submit(use, name) for name in ("own/loaded", "own/cached")}
    finished = wait(others.values(), PATIENCE).done
    seen["served during the download"] = [
        name for name, visit in others.items() if visit in finished and visit.result() and not slow.done()
    ]
    released.set()
seen["asked about another model"] = [path for path in requests if "own/slow" not in path]
seen["the download ended in"] = slow.exception().notice.code
print(json.dumps(seen))
