"""Every example in docs/command-line.md, run as it is written there."""

import re
import shlex

import pytest

from pca_core.cli import main
from tests.support import ROOT

PAGE = (ROOT / "docs" / "command-line.md").read_text(encoding="utf-8")


def blocks(language):
    return "".join(re.findall(rf"```{language}\n(.*?)```", PAGE, re.DOTALL))


@pytest.fixture(autouse=True)
def in_a_clone(tmp_path, monkeypatch):
    (tmp_path / "data").symlink_to(ROOT / "data")
    monkeypatch.chdir(tmp_path)


def test_each_command_succeeds_and_prints(capsys):
    commands = [shlex.split(line, comments=True)[1:] for line in blocks("sh").splitlines()]
    commands.remove(["--port", "8600"])  # tests/browser starts the dashboard
    assert len(commands) == 8
    for arguments in commands:
        assert main(arguments) == 0, arguments
        assert capsys.readouterr().out.strip(), arguments


def test_the_python_prints_the_figures_in_its_comments():
    printed = []
    exec(blocks("python"), {"print": printed.append})
    explained, _, sizes, _, _, count, _, dropped = printed
    assert re.findall(r"\)  # (.*)", blocks("python")) == [
        ", ".join(f"{share:.3f}" for share in explained),
        ", ".join(map(str, sizes)),
        str(count),
        ", ".join(dropped),
    ]
