"""Tables and comparisons that many tests share."""

import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from pca_core.opening import open_file
from pca_core.reading.files import read_source
from pca_core.sources import Source
from pca_core.spec import ReadingSpec

ROOT = Path(__file__).parent.parent
REFERENCE = ROOT / "tests" / "reference"
REAL_FILES = ROOT.parent / "shared" / "real_files"
SAMPLE = ROOT / "data" / "samples" / "bangladesh_districts.csv"
ANSWERS = ROOT / "tests" / "core" / "text" / "answers.csv"  # made up, and model-translated
REFERENCES = ["usarrests", "decathlon", "bangladesh"]
HOSTILE_NAMES = ["=1+1", "<b>x</b>", "![](x)", "'); print(1) #"]


def real_file(name):
    if not (REAL_FILES / name).exists():
        pytest.skip("other people's files are not part of the project, and ../shared/real_files is absent")
    return REAL_FILES / name


def answers(name):
    return json.loads((REFERENCE / f"{name}.json").read_text(encoding="utf-8"))


def reference_table(name):
    return pd.read_csv(REFERENCE / f"{name}.csv")


def sample_table():
    return pd.read_csv(SAMPLE)


def source_of(content):
    if isinstance(content, Path):
        return Source.from_path(content)
    return Source("table.csv", content.encode() if isinstance(content, str) else content)


def read(content, **spec):
    return read_source(source_of(content), ReadingSpec(**spec)).table


def analysis_of(content, **choices):
    """Choices are given as section__field=value."""
    return open_file(source_of(content)).edited({path.replace("__", "."): value for path, value in choices.items()})


def codes(notices):
    return [notice.code for notice in notices]


def signed_like(expected, found):
    """`found` with each column's sign turned to match."""
    found = np.asarray(found)
    return found * np.sign((found * np.asarray(expected)).sum(axis=0))


def assert_same_up_to_sign(found, expected, tolerance=1e-8):
    np.testing.assert_allclose(signed_like(expected, found), expected, atol=tolerance, rtol=0)


def correlated(rows, columns, seed=0):
    rng = np.random.default_rng(seed)
    values = rng.normal(size=(rows, 2)) @ rng.normal(size=(2, columns)) + rng.normal(size=(rows, columns))
    return pd.DataFrame(values, columns=[f"v{at}" for at in range(columns)])


def hostile_table():
    """The sample, with a formula, a tag, Markdown and code among its column, row and group names."""
    table = sample_table().drop(columns="P-code")
    table = table.rename(columns=dict(zip(table.columns[[3, 4, 8, 12]], HOSTILE_NAMES, strict=True)))
    table.insert(0, "Name", [*HOSTILE_NAMES, *table["District"][4:]])
    return table.assign(Kind=HOSTILE_NAMES * 16)


def many_texts(count=300):
    """Three topics, each leaning on its own third of 240 made-up words."""
    rng, topics = np.random.default_rng(0), np.arange(count) % 3
    drawn = np.where(
        rng.random((count, 12)) < 0.6,
        80 * topics[:, None] + rng.integers(80, size=(count, 12)),
        rng.integers(240, size=(count, 12)),
    )
    return pd.DataFrame(
        {
            "Topic": np.array(["north", "south", "east"])[topics],
            "Answer": [" ".join(f"word{at}" for at in row) for row in drawn],
        }
    )
