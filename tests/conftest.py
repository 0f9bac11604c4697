import gc
import os
import tempfile

import pytest
from hypothesis import settings
from threadpoolctl import threadpool_limits

lazy from benchmarks import postgres

_FOLDER = tempfile.TemporaryDirectory(prefix="atlas-tests-")
# No test may touch the data folder of whoever runs it.
os.environ["PCA_ATLAS_DATABASE_URL"] = f"sqlite:///{_FOLDER.name}/atlas.sqlite"

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


def pytest_sessionstart():
    threadpool_limits(1)  # the test processes already fill the cores
    gc.set_threshold(50_000)  # with every library loaded, the usual 2,000 has the collector search them all too often


@pytest.fixture(scope="session")
def cluster():
    """A real PostgreSQL of the tests' own."""
    if postgres.programs() is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("no initdb on PATH or in /usr/lib/postgresql")
    with postgres.running(fsync="off") as started:
        yield started
