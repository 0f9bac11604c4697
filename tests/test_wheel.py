"""The wheel carries the whole dashboard, and nothing that happens to lie beside it."""

import shutil
import subprocess
import sys
import zipfile

import pytest

from tests.support import ROOT, SAMPLE

DASHBOARD = "pca_core/dashboard/"
ADDED = ["pages/deep/deeper/page.py", "data/fonts/added.woff2", "data/pictures/added.png"]
STRAY = [
    "pca_core/__pycache__/cli.cpython-311.pyc",
    "pages/__pycache__/map.cpython-311.pyc",
    "pages/map.py.orig",
    "data/pictures/.DS_Store",
    "data/pictures/__pycache__/build.cpython-311.pyc",
    "data/private.csv",
    ".streamlit/secrets.toml",
]


def files_in(root, folder):
    return {path.relative_to(root).as_posix() for path in (root / folder).rglob("*") if path.is_file()}


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    copy = tmp_path_factory.mktemp("source")
    for folder in ("pca_core", "pages", "data", "packaging", ".streamlit"):
        shutil.copytree(ROOT / folder, copy / folder, ignore=shutil.ignore_patterns("__pycache__", ".*"))
    for file in ("app.py", "pyproject.toml", "README.md", "LICENSE", ".gitignore"):
        shutil.copy(ROOT / file, copy)
    for file in ADDED + STRAY:
        (copy / file).parent.mkdir(parents=True, exist_ok=True)
        (copy / file).touch()
    return copy


@pytest.fixture(scope="module")
def wheel(source):
    subprocess.run([sys.executable, "-m", "uv", "build", "--wheel", "--quiet"], cwd=source, check=True, timeout=180)
    with zipfile.ZipFile(next((source / "dist").glob("*.whl"))) as archive:
        yield archive


def test_the_wheel_holds_the_core_and_the_dashboard_and_no_more(source, wheel):
    dashboard = files_in(source, "pages") | files_in(source, "data") | {"app.py", ".streamlit/config.toml"}
    dashboard -= {*STRAY, *(name for name in files_in(source, "data") if name.endswith(".py"))}
    expected = (files_in(source, "pca_core") - set(STRAY)) | {DASHBOARD + name for name in dashboard}
    assert {name for name in wheel.namelist() if ".dist-info/" not in name} == expected


def test_the_unpacked_wheel_finds_its_own_data(wheel, tmp_path):
    wheel.extractall(tmp_path)
    script = (
        "import sys, pca_core; from pca_core.base.resources import ROOT; "
        "print(ROOT); print(pca_core.analyze(sys.argv[1]).districts.nunique())"
    )
    printed = subprocess.check_output([sys.executable, "-c", script, SAMPLE], cwd=tmp_path, text=True, timeout=60)
    assert printed.splitlines() == [str(tmp_path.resolve() / DASHBOARD), "64"]


def test_the_unpacked_wheel_makes_its_database(wheel, tmp_path):
    wheel.extractall(tmp_path)
    script = (
        "from pca_core.storage import database, expiry; "
        "expiry.sweep(database.Database('sqlite:///made.sqlite')); print(database.MIGRATIONS)"
    )
    printed = subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, text=True, timeout=60)
    assert printed.strip() == str(tmp_path.resolve() / "pca_core" / "storage" / "migrations")
