import pytest

from tests.core.storage.stores import PostgreSQL, SQLite


@pytest.fixture
def sqlite(tmp_path):
    yield (store := SQLite(tmp_path / "store"))
    store.close()


@pytest.fixture
def postgresql(cluster):
    yield (store := PostgreSQL(cluster))
    store.close()


@pytest.fixture(params=["sqlite", "postgresql"])
def store(request):
    return request.getfixturevalue(request.param)
