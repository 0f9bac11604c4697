"""What release 0.1.0 stored. It wrote everything in tests/projects/released, its own results included."""

import io
import json
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest

from pca_core.analysis.project.opening import open_project
from pca_core.spec import ReportSpec
from tests.core.analysis.project.cases import reopened
from tests.support import ROOT

FOLDER = ROOT / "tests" / "projects" / "released"
RESULTS = json.loads((FOLDER / "results.json").read_text(encoding="utf-8"))


def opened(name):
    return open_project((FOLDER / f"{name}.pcaatlas").read_bytes())


@pytest.mark.parametrize("name", RESULTS)
def test_a_project_opens_to_the_same_numbers_and_names_and_keeps_them_when_saved_again(name):
    then = RESULTS[name]
    for now in (opened(name), reopened(opened(name))):
        np.testing.assert_allclose(now.components.scores, then["scores"], atol=1e-9, rtol=0)
        assert list(map(now.components.title, now.components.keys)) == then["titles"]
        assert now.clusters.numbers.tolist() == then["clusters"]
        assert list(now.clusters.given_names.values()) == then["names"]
        assert (now.index and now.index.ranks.tolist()) == then["ranks"]


def test_the_reports_title_becomes_a_choice_and_the_rest_of_the_view_is_kept_apart():
    for analysis in (opened("names"), reopened(opened("names"))):
        assert analysis.spec.report == ReportSpec("Our districts", "cluster:")
        assert analysis.saved.view == {"map.classes": "natural"}


def test_its_script_still_gives_its_scores():
    command = [sys.executable, FOLDER / "reproduce.txt", FOLDER / "iterative.pcaatlas"]
    scores = pd.read_csv(io.BytesIO(subprocess.check_output(command, timeout=60)), index_col=0)
    np.testing.assert_allclose(scores, RESULTS["iterative"]["scores"], atol=1e-7, rtol=0)
