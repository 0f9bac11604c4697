"""`pca-atlas compare` and `pca_core.compare`."""

import json

import pandas as pd
import pytest

from pca_core import analyze, compare
from pca_core.analysis.project.saving import save_project
from pca_core.cli import main
from tests.core.small_tables import LADDER, PAIRS, ladder

# Elm and Ford trade figures, and so the ranks 5 and 7. The list is the last three.
SWAPPED = LADDER.assign(Town=["Alta", "Berg", "Cove", "Dale", "Ford", "Elm", "Glen", "Holt"])


@pytest.fixture(scope="module")
def projects(tmp_path_factory):
    folder = tmp_path_factory.mktemp("projects")
    for name, table in (("a", LADDER), ("b", SWAPPED)):
        (folder / f"{name}.pcaatlas").write_bytes(save_project(ladder(table)))
    return [str(folder / f"{name}.pcaatlas") for name in "ab"]


def test_two_projects_as_json_and_files(projects, tmp_path, capsys):
    assert main(["compare", *projects, "--json", "--out", str(tmp_path)]) == 0
    found = json.loads(capsys.readouterr().out)
    assert (found["entered"], found["left"], found["only_before"]) == (["Elm"], ["Ford"], [])
    assert (found["identical"], found["matched_by"], found["ranked_on"]) == (False, ["name"], "index")
    elm = next(row for row in found["rows"] if row["row"] == "Elm")
    assert (elm["rank_before"], elm["rank_after"], elm["rise"], elm["priority"]) == (5, 7, -2, "entered")
    assert "Before: a.pcaatlas" in (tmp_path / "comparison.html").read_text(encoding="utf-8")
    assert pd.read_csv(tmp_path / "compared-rows.csv")["Places risen"].tolist() == [2, -2, 0, 0, 0, 0, 0, 0]


def test_the_summary_in_both_languages(projects, capsys):
    assert main(["compare", *projects]) == 0
    assert capsys.readouterr().out.startswith("Elm entered the priority list, and Ford left it; ")
    assert main(["compare", *projects, "--language", "bn"]) == 0
    out = capsys.readouterr().out
    assert "Elm" in out and "৮" in out and "priority" not in out


def test_a_file_that_cannot_be_used_is_pointed_out(projects, capsys):
    assert main(["compare", projects[0], "nowhere.csv"]) == 2
    assert "The second cannot be used. nowhere.csv cannot be opened" in capsys.readouterr().err


def test_frames_and_results_keep_their_own_labels():
    frame = PAIRS.drop(columns="Town").set_axis(range(10, 90, 10))
    assert compare(frame, analyze(frame.copy())).identical
    changes = compare(frame, frame.drop(index=30))
    assert changes.rows.index.tolist() == [10, 20, 40, 50, 60, 70, 80, 30]
    assert (changes.only_before, changes.only_after, changes.entered) == ([30], [], None)


def test_nothing_in_common_is_still_json():
    found = compare(PAIRS, LADDER.assign(Town=LADDER["Town"] + "ville")).to_dict()
    assert json.loads(json.dumps(found, allow_nan=False))["rows"] is None and found["components"] is None
