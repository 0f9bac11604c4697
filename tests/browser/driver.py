"""A real server on loopback, and tabs that record everything that must not happen."""

import io
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
import urllib.request
from contextlib import contextmanager
from pathlib import Path

import numpy as np
from PIL import Image
from playwright.sync_api import expect

from benchmarks.servers import free_port
from tests.support import ROOT

_BROWSERS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")  # the first opens tabs fastest
CHROMIUM = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, _BROWSERS)), None)
FLAGS = [
    *("--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"),
    "--force-prefers-reduced-motion",  # Streamlit's transitions, drawn in software, take a sixth of a test's time
    # Without the first, under Playwright, Plotly is parsed twice at each load. No tab lives to repay the optimisers.
    "--js-flags=--no-enable-lazy-source-positions --no-maglev --no-turbofan",
]
_TRACEBACK = ("Traceback", "could not be drawn", "Uncaught")
_PATIENCE_MS = 60_000  # these tests check what happens, not how soon; benchmarks/ has the times
# The page looks at rest from a click until the server begins to answer it.
_WATCHED_SOCKET = """
window.WebSocket = class extends WebSocket {
  constructor(...settings) {
    super(...settings);
    this.addEventListener("message", () => (window.heardAt ??= performance.now()));
  }
  send(data) {
    window.heardAt = null;
    super.send(data);
  }
};
"""

expect.set_options(timeout=_PATIENCE_MS)


def wait_for(url):
    for _ in range(1200):
        try:
            return urllib.request.urlopen(url, timeout=5).read()
        except OSError:
            time.sleep(0.05)
    raise TimeoutError(url)


@contextmanager
def serving(command=None, folder=ROOT, base="", **environment):
    """Yields the address and the process. Fails afterwards if the server logged an error."""
    port = int(environment.get("STREAMLIT_SERVER_PORT") or free_port())
    command = command or [Path(sys.executable).with_name("pca-atlas")]
    settings = os.environ | {"STREAMLIT_SERVER_PORT": str(port), "STREAMLIT_SERVER_BASE_URL_PATH": base} | environment
    with tempfile.TemporaryFile("w+") as log, tempfile.TemporaryDirectory() as data:
        settings["PCA_ATLAS_DATABASE_URL"] = environment.get("PCA_ATLAS_DATABASE_URL", f"sqlite:///{data}/atlas.sqlite")
        process = subprocess.Popen(command, cwd=folder, env=settings, stdout=log, stderr=log)
        try:
            url = f"http://127.0.0.1:{port}/{base}".rstrip("/")
            wait_for(f"{url}/_stcore/health")
            yield url, process
        finally:
            process.terminate()
            process.wait(20)
        log.seek(0)
        logged = log.read()
    assert "Traceback" not in logged and "Unexpected" not in logged, logged


class Tab:
    def __init__(self, context, url):
        self.page, self.url, self.faults, self.clicks = context.new_page(), url, [], 0
        self.page.set_default_timeout(_PATIENCE_MS)
        self.page.add_init_script(_WATCHED_SOCKET)
        self.page.on("request", self._check_request)
        self.page.on("pageerror", lambda error: self.faults.append(str(error)))
        self.page.on("console", lambda line: "Content Security Policy" in line.text and self.faults.append(line.text))

    def _check_request(self, request):
        if not request.url.startswith((self.url[: self.url.index(":", 6) + 6], "data:", "blob:")):
            self.faults.append(f"outside request: {request.url}")

    def settle(self):
        self.page.wait_for_timeout(250)
        self.page.wait_for_function("() => window.heardAt && performance.now() > heardAt + 100")
        self.page.wait_for_selector("[data-testid=stApp][data-test-script-state=notRunning] .finding")
        self.page.wait_for_selector("[data-stale=true]", state="detached")
        text = self.page.inner_text("body")
        self.faults += [word for word in _TRACEBACK if word in text]
        return self

    def visit(self, address=""):
        self.page.goto(f"{self.url}/{address}")
        return self.settle()

    def move_to(self, address):
        """As Forward would: the app is not loaded again, which takes seconds."""
        move = "(to) => { history.pushState({}, '', to); dispatchEvent(new PopStateEvent('popstate')); }"
        self.page.evaluate(move, f"{self.url}/{address}")
        return self.settle()

    def click(self, locator):
        self.clicks += 1
        locator.first.click()
        return self.settle()

    def open(self, title):
        return self.click(self.page.get_by_test_id("stSidebarNav").get_by_role("link", name=title))

    def press(self, label):
        return self.click(self.page.get_by_text(label))

    def choose(self, label, option):
        self.page.get_by_role("combobox", name=label).first.click()
        self.clicks += 1
        self.page.get_by_role("combobox", name=label).first.fill(option)
        return self.click(self.page.get_by_role("option", name=option))

    def upload(self, path, position=0):
        """Waits until the server has taken the file, which it shows by drawing a picker with a new key."""
        self.clicks += 1
        picker = self.page.locator(".stElementContainer:has(input[type=file])").nth(position)
        key = re.search(r"st-key-\S+", picker.get_attribute("class"))[0]
        picker.locator("input[type=file]").set_input_files(path)
        expect(self.page.locator(f".{key}")).to_have_count(0, timeout=120_000)
        return self.settle()

    def download(self, locator):
        self.clicks += 1
        with self.page.expect_download() as waiting:
            locator.first.click()
        return Path(waiting.value.path()).read_bytes()

    def shows(self, words):
        expect(self.page.get_by_test_id("stApp")).to_contain_text(words, timeout=60_000)
        return self

    def assert_map_is_districts(self):
        """A map with its rings the wrong way round is a solid rectangle that still has 64 paths."""
        layer = self.page.locator(".choroplethlayer .trace").first
        expect(layer.locator("path.choroplethlocation")).to_have_count(64)
        layer.scroll_into_view_if_needed()
        box = layer.bounding_box()
        pixels = np.array(Image.open(io.BytesIO(self.page.screenshot(clip=box))).convert("RGB")).astype(int)
        painted = (np.abs(pixels - pixels[-2, 2]).sum(axis=2) > 12).mean()
        assert 1.2 < box["height"] / box["width"] < 1.6  # the country's proportions
        assert 0.33 < painted < 0.55  # it fills about 45% of its bounding box
        colours, counts = np.unique(pixels.reshape(-1, 3), axis=0, return_counts=True)
        return len(colours[counts > 100]) - 1
