import io
import json
import subprocess
import sys
import zipfile

import geopandas as gpd
import numpy as np
import openpyxl
import pandas as pd
import pytest
from PIL import Image

from pca_core import InputError, Result, analyze
from pca_core.cli import main
from pca_core.clusters.clustering import rename
from pca_core.dataset import vocabulary
from pca_core.export.script import reproducing_script
from pca_core.i18n import ENGLISH
from pca_core.opening import open_file
from pca_core.pca.naming import retag
from pca_core.project import schema
from pca_core.project.saving import save_project
from pca_core.sources import Source
from pca_core.spec import RowFilter
from tests.support import HOSTILE_NAMES, ROOT, analysis_of, answers, assert_same_up_to_sign, hostile_table


def reopened(content):
    return open_file(Source("saved.pcaatlas", content))


def run_script(path):
    printed = subprocess.run([sys.executable, path], capture_output=True, check=True, cwd=ROOT).stdout
    return pd.read_csv(io.BytesIO(printed))


@pytest.fixture(scope="module")
def written(tmp_path_factory):
    folder = tmp_path_factory.mktemp("out")
    hostile_table().to_csv(folder / "'); print(1) #.csv", index=False)
    arguments = ["--index", "equal", "--higher-is-better", HOSTILE_NAMES[0], "--lower-is-better", HOSTILE_NAMES[1]]
    assert main(["analyze", str(folder / "'); print(1) #.csv"), "--out", str(folder / "results"), *arguments]) == 0
    return folder / "results", analyze(folder / "results" / "analysis.pcaatlas")


@pytest.fixture
def elaborate(tmp_path):
    """An analysis with nearly every kind of choice made."""
    table = hostile_table()
    table.iloc[[2, 40], 6] = np.nan
    table.to_csv(tmp_path / "table.csv", index=False)
    analysis = analysis_of(
        tmp_path / "table.csv",
        columns__weight="Population",
        rows__filters=(RowFilter("Division", ("Dhaka", "Khulna", "Rangpur", "Barishal", "Chattogram")),),
        rows__left_out=(7,),
        rows__supplementary=(9,),
        prepare__logs=(HOSTILE_NAMES[0],),
        prepare__outliers="cap",
        components__count=3,
        components__rotation="varimax",
        clusters__method="ward",
        directions={HOSTILE_NAMES[1]: "higher", HOSTILE_NAMES[3]: "higher", "Poverty rate (%)": "lower"},
        decision__title="Reach",
        view__map__colour="cluster:",
    )
    analysis = analysis.choosing("component_tags", retag(analysis.components, "RC2", HOSTILE_NAMES[3], flip=True))
    return analysis.choosing("cluster_tags", rename(analysis.clusters, 1, "Coast"))


def test_the_workbook_has_numbers_as_numbers_and_no_formula(written):
    folder, result = written
    book = openpyxl.load_workbook(folder / "results.xlsx")
    cells = [cell for sheet in book for row in sheet.iter_rows() for cell in row]
    assert not [cell for cell in cells if cell.data_type == "f" or cell.hyperlink]
    assert set(HOSTILE_NAMES) <= {cell.value for cell in cells}
    np.testing.assert_allclose(
        pd.read_excel(folder / "results.xlsx", "Scores", engine="openpyxl")["PC1"], result.scores["PC1"]
    )


def test_the_report_keeps_names_as_text_and_has_every_notice(written):
    folder, result = written
    page = (folder / "report.html").read_text(encoding="utf-8").split("<script>")[0]
    assert "<b>x</b>" not in page
    assert "&lt;b&gt;x&lt;/b&gt;" in page
    assert page.count("<li>") > len(result.notices) > 4
    assert [part.split("<")[0] for part in page.split("<h2>")[1:]] == [
        "Findings",
        "Map",
        "Ranking",
        "Clusters",
        "Components",
        "Appendix: data and methods",
    ]


def test_the_maps(written):
    folder, result = written
    shapes = gpd.read_file(folder / "results.geojson").set_index("code").loc[result.districts]
    np.testing.assert_allclose(shapes["PC1"], result.scores["PC1"])
    assert shapes["rank"].tolist() == result.index["rank"].tolist()
    assert Image.open(folder / "map.png").size == (1950, 2700)


def test_the_script_gives_the_same_scores(written):
    folder, result = written
    np.testing.assert_allclose(run_script(folder / "reproduce.py").iloc[:, 1:], result.scores, atol=1e-9)


def test_the_script_follows_every_choice(elaborate, tmp_path):
    (tmp_path / "reproduce.py").write_text(reproducing_script(elaborate), encoding="utf-8")
    np.testing.assert_allclose(
        run_script(tmp_path / "reproduce.py").iloc[:, 1:], elaborate.components.scores, atol=1e-9
    )


def test_a_project_restores_every_choice_name_and_number(elaborate):
    opened = reopened(save_project(elaborate))
    assert opened.spec == elaborate.spec
    assert (opened.components.title("RC2"), opened.clusters.name(1, ENGLISH)) == (f"RC2: {HOSTILE_NAMES[3]}", "Coast")
    found, expected = Result(opened).to_dict(), Result(elaborate).to_dict()
    for key in ("rows", "indicators", "clusters", "districts", "notices"):
        assert found[key] == expected[key]
    np.testing.assert_allclose(found["scores"], expected["scores"], atol=1e-12)
    pd.testing.assert_frame_equal(Result(opened).index, Result(elaborate).index)
    assert len(opened.choosing("rows.filters", ()).prepared.ids) == 63


def test_later_guesses_cannot_change_a_saved_result(monkeypatch):
    analysis = analysis_of(hostile_table())
    content = save_project(analysis)
    monkeypatch.setattr(vocabulary, "RANK", vocabulary.any_word("internet|poverty"))
    monkeypatch.setattr("pca_core.places.gazetteer.match", lambda *_: None)
    assert len(analysis_of(hostile_table()).prepared.indicators) < 12
    opened = reopened(content)
    np.testing.assert_allclose(opened.components.scores, analysis.components.scores, atol=1e-12)
    assert opened.mapped.without_data == []


@pytest.mark.parametrize("version", range(1, schema.VERSION + 1))
def test_a_saved_example_of_each_format_opens_whole(version):
    result, r = analyze(ROOT / "tests" / "projects" / f"version-{version}.pcaatlas"), answers("bangladesh")
    assert_same_up_to_sign(result.scores, r["scores"])
    analysis = result.analysis
    assert (analysis.components.title("PC1"), analysis.clusters.name(1, ENGLISH)) == ("PC1: Urban reach", "First")
    assert analysis.components.flipped == {"PC2"}
    assert (analysis.spec.index.method, analysis.spec.decision.budget, len(analysis.clusters.sizes)) == (
        "equal",
        1000,
        4,
    )
    assert result.districts.count() == 64


def rewritten(content, change):
    source, target = zipfile.ZipFile(io.BytesIO(content)), io.BytesIO()
    with zipfile.ZipFile(target, "w") as archive:
        for name in source.namelist():
            archive.writestr(
                name, json.dumps(change(json.loads(source.read(name)))) if name == "project.json" else source.read(name)
            )
    return target.getvalue()


@pytest.mark.parametrize(
    ("damage", "words"),
    [
        (lambda content: content[: len(content) // 2], "damaged"),
        (lambda content: content[:200] + b"xx" + content[202:], "damaged"),
        (lambda content: b"", "damaged"),
        (lambda content: rewritten(content, lambda saved: saved | {"version": 99}), "newer PCA Atlas"),
        (lambda content: rewritten(content, lambda saved: saved | {"spec": {"prepare": {"gaps": "magic"}}}), "damaged"),
        (
            lambda content: rewritten(content, lambda saved: saved | {"model": saved["model"] | {"axes": [[1.0]]}}),
            "damaged",
        ),
        (lambda content: rewritten(content, lambda saved: [1]), "damaged"),
    ],
)
def test_a_damaged_or_newer_project_gets_a_sentence(damage, words):
    with pytest.raises(InputError, match=words):
        reopened(damage((ROOT / "tests" / "projects" / "version-1.pcaatlas").read_bytes()))
