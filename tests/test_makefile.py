"""The Makefile's choice of interpreter, in a copy with stand-ins that install nothing."""

import os
import shutil
import subprocess
import sys

import pytest

from tests.support import ROOT

pytestmark = pytest.mark.skipif(shutil.which("make") is None, reason="needs make")

# Runs -c as the version that it stands for. Its environments hold itself, and programs that only log their names.
INTERPRETER = """#!/bin/sh
if [ "$1" = -c ]; then exec "{python}" -S -c "import sys; sys.version_info = {version}; $2"; fi
case "$*" in *--clear*) rm -rf .venv ;; esac
mkdir -p .venv/bin
[ -e .venv/bin/python ] || cp "$0" .venv/bin/python
for name in pip pca-atlas pytest ruff mypy lint-imports; do
  printf '#!/bin/sh\\necho "%s $1" | tee -a log\\n' $name > .venv/bin/$name
  chmod +x .venv/bin/$name
done
"""
PROGRAMS = {"run": "pca-atlas", "test": "pytest", "lint": "ruff"}


@pytest.fixture
def clone(tmp_path):
    for name in ("Makefile", "pyproject.toml", "requirements.txt", "requirements-dev.txt"):
        shutil.copy2(ROOT / name, tmp_path)
    for name, version in {"python3": (3, 14), "python3.15": (3, 15)}.items():
        (tmp_path / name).write_text(INTERPRETER.format(python=sys.executable, version=version))
        (tmp_path / name).chmod(0o755)
    return tmp_path


def make(clone, *arguments):
    (clone / "log").write_text("")
    # Nothing of the make that may be running these tests is passed on.
    environment = {"PATH": f"{clone}{os.pathsep}{os.environ['PATH']}"}
    return subprocess.run(["make", *arguments], cwd=clone, env=environment, capture_output=True, text=True)


def log(clone):
    return (clone / "log").read_text()


@pytest.mark.parametrize("target", PROGRAMS)
def test_an_old_python_gets_one_sentence_whose_advice_works(clone, target):
    refused = make(clone, target)
    (sentence,) = (refused.stdout + refused.stderr).splitlines()
    assert refused.returncode != 0
    assert "needs Python 3.15 or later" in sentence
    assert f"make {target} PYTHON=python3.15" in sentence
    assert not (clone / ".venv").exists()

    assert make(clone, target, "PYTHON=python3.15").returncode == 0
    assert PROGRAMS[target] in log(clone)


def test_a_python_that_is_absent_gets_the_sentence(clone):
    (sentence,) = make(clone, "run", "PYTHON=absent").stderr.splitlines()
    assert '"absent" is not' in sentence


@pytest.mark.parametrize(
    "spoil",
    [
        lambda clone: shutil.copy(clone / "python3", clone / ".venv/bin/python"),
        lambda clone: (clone / ".venv/bin/python").unlink(),
        lambda clone: (clone / ".venv/bin/pip").unlink(),
    ],
    ids=["old Python", "no Python", "no pip"],
)
def test_an_unusable_environment_is_made_again(clone, spoil):
    make(clone, "test", "PYTHON=python3.15")
    spoil(clone)
    assert make(clone, "test", "PYTHON=python3.15").returncode == 0
    assert (clone / ".venv/bin/python").read_text() == (clone / "python3.15").read_text()
    assert log(clone).count("pip install") == 3  # the requirements, the project, and the tools


def test_a_usable_environment_is_kept_whatever_python3_is(clone):
    make(clone, "run", "PYTHON=python3.15")
    assert make(clone, "run").returncode == 0
    assert "pip install" not in log(clone)
    assert "pca-atlas" in log(clone)
