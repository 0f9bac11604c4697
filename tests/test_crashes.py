"""The real server, killed at seeded moments of uploading and editing. `KILLS=50 pytest -s` runs the full count."""

import asyncio
import os
import random
import re
import signal
import sqlite3
import subprocess
import sys
from collections import Counter
from contextlib import closing, contextmanager, suppress

import pytest
import requests
from websockets import ConnectionClosed

from benchmarks.servers import free_port, wait_until_healthy
from benchmarks.visitor import visiting
from pages.shared.workspaces import new_token
from pca_core.storage.database import Database
from pca_core.storage.locker import Locker
from tests.support import ROOT, correlated

KILLS = int(os.environ.get("KILLS") or 8)


@pytest.fixture
def file(tmp_path):
    return tmp_path / "atlas.sqlite"


@pytest.fixture
def new_server(file, tmp_path):
    """Gives its address, and what kills it."""
    settings = os.environ | {"PCA_ATLAS_DATABASE_URL": f"sqlite:///{file}", "OMP_NUM_THREADS": "1"}
    command = [sys.executable, "-m", "tests.forking_server"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}

    @contextmanager
    def start():
        print(port := free_port(), file=forker.stdin, flush=True)
        process = int(forker.stdout.readline())  # its id stays taken until the next start, so it can be killed twice
        try:
            wait_until_healthy(url := f"http://127.0.0.1:{port}")
            yield url, lambda: os.kill(process, signal.SIGKILL)
        finally:
            os.kill(process, signal.SIGKILL)

    with (
        (tmp_path / "log").open("w") as log,
        subprocess.Popen(command, cwd=ROOT, env=settings, stderr=log, **pipes) as forker,
    ):
        yield start
    logged = (tmp_path / "log").read_text()
    assert "Traceback" not in logged and "Unexpected" not in logged, logged


def count_on(visitor):
    """By the sentence at the top of the page, which is the first of it to arrive; None until it has."""
    return next(map(int, re.findall(r'class="finding">(\d+) component', visitor.html)), None)


class Analyst:
    """Knows what the pages have shown: for each upload, the number of components that each of its steps set."""

    def __init__(self, file):
        self.token, self.file, self.choices = new_token(), file, random.Random(13)
        self.shown, self.files = {}, {}
        self.asked = None  # what would have been shown, had the server lived
        self.seconds, self.outcomes = {}, Counter()

    async def act(self, visitor, kind, kill=None, share=0):
        """With `kill`, calls it after this `share` of the time that such an action last took."""
        await visitor.open("upload" if kind == "upload" else "scree")
        if kind == "upload":
            name = f"table-{len(self.files):03}"
            content = self.files[name] = correlated(1000, 8, len(self.files)).to_csv(index=False).encode()
            action, self.asked = visitor.upload(f"{name}.csv", content), self.shown | {name: [None]}
        else:
            name = max(self.shown)
            count = self.choices.choice([each for each in range(1, 7) if each != count_on(visitor)])
            action, self.asked = (
                visitor.enter("Components to keep", count),
                self.shown | {name: [*self.shown[name], count]},
            )
        if kill is None:
            self.seconds[kind] = await action
        else:
            asyncio.get_running_loop().call_later(share * self.seconds[kind], kill)
            with suppress(ConnectionClosed, requests.ConnectionError):
                await action
                await visitor.closed()
        # Even half a page counts, if it has the change on it.
        is_shown = name in visitor.html if kind == "upload" else count_on(visitor) == count
        assert is_shown or kill
        if is_shown:
            self.shown, self.asked = self.asked, None

    async def check(self, visitor, interrupted):
        await visitor.open("scree")  # first, so that it is the server that recovers the file
        locker = Locker(database := Database(f"sqlite:///{self.file}"), self.token)
        works = [locker.load(each.id) for each in locker.analyses()]
        database.close()
        stored = {work.name: [step.analysis.spec.components.count for step in work.history.steps] for work in works}
        assert stored in (self.shown, self.asked) and len(stored) == len(works)
        assert all(work.history.analysis.sources.table.content == self.files[work.name] for work in works)
        assert max(stored) in visitor.html and stored[max(stored)][-1] in (None, count_on(visitor))
        outcome = "shown" if self.asked is None else "stored, not yet shown" if stored == self.asked else "not stored"
        self.outcomes[interrupted, outcome] += 1
        self.shown = stored


def test_every_edit_that_the_page_had_shown_outlives_a_kill(new_server, file):
    analyst, moments = Analyst(file), random.Random(50)

    async def work():
        interrupted = None
        for kills_left in range(KILLS, -1, -1):
            with new_server() as (url, kill):
                async with visiting(url, analyst.token) as visitor:
                    if interrupted:
                        await analyst.check(visitor, interrupted)
                    for kind in (
                        moments.choices(["edit"] * 3 + ["upload"], k=2) if interrupted else ["upload", "edit"] * 2
                    ):
                        await analyst.act(visitor, kind)
                    if kills_left:
                        interrupted = ("upload", "edit")[kills_left % 2]
                        # From before the server has heard of it until just after the page is whole.
                        await analyst.act(visitor, interrupted, kill, moments.uniform(0, 1.2) ** 2)

    asyncio.run(work())
    with closing(sqlite3.connect(file)) as connection:
        assert connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
    assert analyst.outcomes.total() == KILLS
    print(sorted(analyst.outcomes.items()))
