import io
import json
import subprocess
import sys

import pandas as pd
import pytest

from pca_core.cli import main
from tests.support import HOSTILE_NAMES, SAMPLE, answers, hostile_table, sample_table


def run(capsys, *arguments):
    return main(list(map(str, arguments))), *capsys.readouterr()


def test_read_prints_the_table_and_lists_what_it_left_out(capsys, tmp_path):
    (tmp_path / "t.csv").write_text("A title\n\nTown;a;b\nAlta;1,5;20\nBerg;2,25;35\nCove;3;9\nTotal;6,75;64\n")
    status, out, err = run(capsys, "read", tmp_path / "t.csv")
    assert (status, out) == (0, "Town,a,b\nAlta,1.5,20\nBerg,2.25,35\nCove,3,9\n")
    assert "A title" in err
    assert "Total (row 7)" in err


def test_read_gives_a_spreadsheet_no_formula(capsys, tmp_path):
    hostile_table().to_csv(tmp_path / "t.csv", index=False)
    found = pd.read_csv(io.StringIO(run(capsys, "read", tmp_path / "t.csv")[1]))
    assert found["Name"][:4].tolist() == ["'=1+1", *HOSTILE_NAMES[1:]]
    assert "'=1+1" in found.columns


def test_json(capsys):
    status, out, err = run(
        capsys, "analyze", SAMPLE, "--json", "--clusters", 4, "--column", "poverty rate (%)", "--column", "Population"
    )
    found = json.loads(out)
    assert (status, err) == (0, "")
    assert found["indicators"] == ["Population", "Poverty rate (%)"]
    assert found["districts"] == sample_table()["P-code"].tolist()
    assert (set(found["clusters"]), sum(found["explained"])) == ({1, 2, 3, 4}, pytest.approx(1))


def test_summary(capsys):
    status, out, err = run(capsys, "analyze", SAMPLE)
    assert status == 0
    share = sum(answers("bangladesh")["eigenvalues"][:2]) / 12
    assert f"2 components hold {share:.0%} of the differences between districts." in out
    assert "standardised" in err


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["nowhere.csv"], "cannot be opened"),
        ([SAMPLE, "--column", "Rain"], "no column named “Rain”"),
        ([SAMPLE, "--components", 0], "at least one"),
        ([SAMPLE, "--weight", "District"], "holds text"),
        ([SAMPLE, "--year", 1999], "no year 1999"),
    ],
)
def test_unusable_input_exits_2(capsys, arguments, words):
    status, out, err = run(capsys, "analyze", *arguments)
    assert (status, out) == (2, "")
    assert words in err


def test_the_command_starts_without_the_slow_libraries():
    slow = ["geopandas", "matplotlib", "plotly", "polars", "pydantic", "scipy", "shapely", "sklearn", "streamlit"]
    program = f"import sys, pca_core.cli, pca_core.api; print([name for name in {slow} if name in sys.modules])"
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "[]"
