import hashlib
import io
import json
import re
import resource
import signal
import subprocess
import sys
import zipfile
from itertools import takewhile

import geopandas as gpd
import numpy as np
import openpyxl
import pandas as pd
import pytest
from bs4 import BeautifulSoup
from PIL import Image

from pca_core import InputError, Result, analyze
from pca_core.analysis.project import schema
from pca_core.analysis.project.saving import save_project
from pca_core.analysis.samples import SAMPLES, shared_sample
from pca_core.base.i18n import ENGLISH
from pca_core.cli import main
from pca_core.codebook import vocabulary
from pca_core.export.files import exports
from pca_core.export.html import to_html
from pca_core.export.report import report
from pca_core.export.script import reproducing_script
from pca_core.export.workbook import workbook
from pca_core.opening import open_file, pasted
from pca_core.sources import Source
from pca_core.spec import RowFilter
from tests.core.small_tables import (
    DIRECTIONS,
    DISTRICTS,
    FORD_AND_ELM_SWAPPED,
    LADDER,
    NAMES,
    PAIRS,
    PC1,
    RANKS,
    given,
    higher_is_better,
    ladder,
    pairs,
    texts,
    with_chances,
    with_cluster_named,
    with_component_named,
    with_gaps,
)
from tests.core.two_years import CHANGES, LATER, PANEL, panel, with_later
from tests.support import (
    HOSTILE_NAMES,
    ROOT,
    SAMPLE,
    analysis_of,
    answers,
    assert_same_up_to_sign,
    correlated,
    hostile_table,
    sample_table,
)


def reopened(content):
    return open_file(Source("saved.pcaatlas", content))


def run_script(*arguments):
    done = subprocess.run([sys.executable, *arguments], capture_output=True, check=True, cwd=ROOT)
    assert done.stderr == b""
    return pd.read_csv(io.BytesIO(done.stdout))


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
    )
    analysis = with_component_named(analysis, "RC2", HOSTILE_NAMES[3], flip=True)
    return with_cluster_named(analysis, 1, "Coast")


def test_the_workbook_has_numbers_as_numbers_and_no_formula(written):
    folder, result = written
    book = openpyxl.load_workbook(folder / "results.xlsx")
    cells = [cell for sheet in book for row in sheet.iter_rows() for cell in row]
    assert not [cell for cell in cells if cell.data_type == "f" or cell.hyperlink]
    assert set(HOSTILE_NAMES) <= {cell.value for cell in cells}
    np.testing.assert_allclose(
        pd.read_excel(folder / "results.xlsx", "Scores", engine="openpyxl")["PC1"], result.scores["PC1"]
    )


def report_page(content):
    return BeautifulSoup(content.split("<script>")[0], "html.parser")


def section(page, title):
    """The blocks under this heading, up to the next."""
    blocks = page.find("h2", string=title).find_next_siblings()
    return list(takewhile(lambda block: block.name != "h2", blocks))


def words_of(page, title):
    return " ".join(block.get_text(" ", strip=True) for block in section(page, title))


def sheets_of(analysis, t=ENGLISH):
    return pd.read_excel(io.BytesIO(workbook(analysis, t)), None, engine="openpyxl")


def test_the_report_keeps_names_as_text_and_has_its_sections(written):
    content = (written[0] / "report.html").read_text(encoding="utf-8")
    page = report_page(content)
    assert not page.find("b") and "<b>x</b>" in page.get_text()
    assert [heading.string for heading in page("h2")] == [
        "Findings",
        "Map",
        "Ranking",
        "Clusters",
        "Components",
        "Appendix: data and methods",
    ]


def test_the_report_and_the_workbook_have_every_notice():
    table = with_gaps(PAIRS.assign(Flat=7), Roads=[0])
    choices = {"rows__left_out": (8,), "prepare__logs": ("Income",), "directions": DIRECTIONS | {"Roads": "neither"}}
    analysis = pairs(table, **choices)
    page, notes = report_page(to_html(report(analysis, ENGLISH))), sheets_of(analysis)["Notes"]["Note"].tolist()
    listed = [item.string for item in page.find("h3", string="Everything done to the data").find_next("ul")("li")]
    assert listed == notes == [each["message"] for each in Result(analysis).notices]
    for done in [
        "Flat.",
        "Rows left out (your choice): Holt.",
        # Roads is 59, 37, 37, 63, 63 and 41 in the other six towns.
        "Gaps (1) were filled with the median: Alta, Roads (50).",
        "Natural logs were taken of Income.",
        "Each indicator was standardised to mean 0 and standard deviation 1.",
        "In the index, higher is better for Income and Doctors.",
        "In the index, lower is better for Poverty.",
        "Not in the index, by choice or for want of a direction: Roads.",
    ]:
        assert any(notice.endswith(done) for notice in listed), done


@pytest.mark.parametrize(
    ("choices", "kept", "rotation", "clustering", "weights"),
    [
        (
            {"components__count": None, "components__rule": "kaiser"},
            "2 (Kaiser)",
            "None",
            "K-Means",
            "Principal component",
        ),
        (
            {
                "components__count": 3,
                "components__rotation": "promax",
                "clusters__method": "ward",
                "index__method": "equal",
            },
            "3 (your choice)",
            "promax",
            "Ward",
            "Equal weights",
        ),
    ],
)
def test_the_appendix_names_the_file_and_the_methods_that_were_used(choices, kept, rotation, clustering, weights):
    content = PAIRS.to_csv(index=False)
    page = report_page(to_html(report(pairs(content, directions=DIRECTIONS, **choices), ENGLISH)))
    words = words_of(page, "Appendix: data and methods")
    assert words.startswith(
        f"Source: table.csv. SHA-256 of table.csv: {hashlib.sha256(content.encode()).hexdigest()}. "
        "Indicators: Income, Poverty, Doctors and Roads."
    )
    assert (
        f"Number kept: {kept}. Rotation: {rotation}. Clusters were formed on the kept scores by {clustering}," in words
    )
    assert f"higher is better. Weights: {weights}." in words


def test_every_file_gives_the_same_ranks_from_the_best_to_the_worst():
    analysis = with_chances(ladder(LADDER.assign(Town=DISTRICTS)), [RANKS, FORD_AND_ELM_SWAPPED], [RANKS])
    # Gazipur stands where Elm does: fifth, or seventh when it changes places with Ford.
    features = json.loads(exports(analysis, ENGLISH)["results.geojson"]())["features"]
    found = next(each["properties"] for each in features if each["properties"]["name"] == "Gazipur")
    assert [found[name] for name in ("rank", "rank_low", "rank_high", "tier", "Income")] == [5, 5, 7, 2, 40]
    sheet = sheets_of(analysis)["Ranking"].set_index("Town")
    assert sheet.loc["Gazipur", ["Rank", "Best rank", "Worst rank"]].tolist() == [5, 5, 7]
    assert Result(analysis).index.loc["Gazipur", ["rank", "rank_low", "rank_high"]].tolist() == [5, 5, 7]
    page = report_page(to_html(report(analysis, ENGLISH)))
    assert re.search(r"Rank Best rank Worst rank .* Gazipur 5 5 7 ", words_of(page, "Ranking"))
    assert words_of(page, "Findings").startswith(
        "The lowest 3 on the index, from the bottom: Pabna, Jashore and Natore."
    )


def test_a_table_that_is_cut_short_says_so(monkeypatch):
    analysis = higher_is_better(correlated(75, 3))
    assert "The first 70 of 75 rows; the workbook has all." in words_of(
        report_page(to_html(report(analysis, ENGLISH))), "Ranking"
    )
    assert len(sheets_of(analysis)["Ranking"]) == 75
    monkeypatch.setattr("pca_core.export.workbook._MOST_CELLS", 40)  # ten rows of a name and three indicators
    cut = sheets_of(analysis)["Original values"]
    assert (len(cut), cut.iloc[-1, 0]) == (11, "This sheet is cut short here. The table's CSV download has all of it.")


@pytest.mark.parametrize("room", [100, 3000, 20_000])
def test_a_temporary_folder_that_fills_up_gets_a_sentence_and_no_traceback(tmp_path, room):
    def limit_files():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))

    code = "import sys; from pca_core.cli import main; sys.exit(main())"
    command = [sys.executable, "-B", "-c", code, "analyze", SAMPLE, "--out", tmp_path]
    done = subprocess.run(command, capture_output=True, text=True, cwd=ROOT, preexec_fn=limit_files)
    assert done.returncode == 2 and "Traceback" not in done.stderr, done.stderr
    assert "pca-atlas: A workbook needs room in the temporary folder" in done.stderr


def test_a_budget_that_cannot_be_split_costs_no_file_and_each_says_why():
    table = sample_table()
    table.loc[table["District"] == "Feni", "Population"] = np.nan
    analysis = analysis_of(table, directions=SAMPLES["bangladesh"].spec.directions, decision__budget=1000)
    why = "A budget cannot be split: there is no population for Feni."
    assert all(make() for make in exports(analysis, ENGLISH).values())
    assert f"Budget {why}" in words_of(report_page(to_html(report(analysis, ENGLISH))), "Ranking")
    assert sheets_of(analysis)["Budget"].to_dict("list") == {"Note": [why]}


def test_a_later_file_is_in_the_report_and_the_workbook():
    analysis = with_later(pairs(), LATER)
    page, sheet = report_page(to_html(report(analysis, ENGLISH))), sheets_of(analysis)["Later file"]
    finding = "In next.csv, PC1 rose for 5 of 8, and changed by +0.02 on average."
    assert finding in words_of(page, "Findings") and finding in words_of(page, "Later file")
    # Alta's score was 7 √(1.8 / 24) = 1.92, and gains 4 / √480 = 0.18.
    assert re.search(r"Change in PC1 Change in PC2 Alta \d 2.10 0.77 0.18", words_of(page, "Later file"))
    np.testing.assert_allclose(sheet[["PC1", "Change in PC1"]], np.c_[PC1 + CHANGES, CHANGES], atol=1e-12)


def test_a_later_file_that_needs_an_answer_costs_no_file_and_each_says_why():
    analysis = with_later(pairs(), LATER.drop(columns="Roads"))
    why = (
        "The later file needs an answer on the Trends page. The later file lacks columns that the analysis needs: "
        "Roads."
    )
    assert words_of(report_page(to_html(report(analysis, ENGLISH))), "Later file") == why
    assert sheets_of(analysis)["Later file"].to_dict("list") == {"Note": [why]}


def test_in_a_panels_workbook_one_label_has_one_meaning():
    analysis = with_cluster_named(with_component_named(panel(), "PC1", "Wealth"), 1, "Poor")
    sheets = sheets_of(analysis)
    assert list(sheets["Scores"]) == ["Town", "Year", "PC1: Wealth", "PC2"]
    assert list(sheets["Trends"]) == ["Name", "Year", "Cluster", "TC1", "TC2"]
    assert list(sheets["Trend loadings"]) == ["Indicator", "TC1", "TC2", "Communality"]
    assert set(sheets["Trends"]["Cluster"]) == {"A", "B"} and set(sheets["Members"]["Cluster"]) == {1, 2}
    assert any("called TC1" in note for note in sheets["Notes"]["Note"])


def test_a_panels_report_and_geojson_name_the_year():
    analysis = panel(PANEL.assign(Town=DISTRICTS * 2), directions=DIRECTIONS, decision__priority=2)
    page = report_page(to_html(report(analysis, ENGLISH)))
    assert page.h1.string == "8 districts in 2022 compared on 4 indicators"
    assert words_of(page, "Findings").startswith("The lowest 2 on the index in 2022, from the bottom:")
    assert words_of(page, "Map").startswith("Index in 2022 is highest in")
    features = json.loads(exports(analysis, ENGLISH)["results.geojson"]())["features"]
    assert {each["properties"]["year"] for each in features} == {"2022"}


@pytest.mark.parametrize(("count", "heatmaps", "last_told"), [(12, 1, 12), (28, 3, 28), (50, 4, 48)])
def test_the_report_shows_every_component_or_says_where_it_is(count, heatmaps, last_told):
    analysis = analysis_of(correlated(60, 50), components__count=count)
    page = report_page(to_html(report(given(analysis, uncertainty=None), ENGLISH)))
    words = words_of(page, "Components")
    assert re.findall(r"High PC(\d+) means", words) == [str(number + 1) for number in range(last_told)]
    assert sum('"heatmap"' in block.get("data-figure", "") for block in section(page, "Components")) == heatmaps
    assert ("The workbook has the components from PC49 on." in words) == (count > last_told)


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


def saved_script(analysis, folder):
    (folder / "reproduce.py").write_text(reproducing_script(analysis), encoding="utf-8")
    return folder / "reproduce.py"


def test_the_script_of_a_sample_runs_by_itself(tmp_path):
    scores = run_script(saved_script(shared_sample("usarrests"), tmp_path))
    assert_same_up_to_sign(scores.iloc[:, 1:], np.array(answers("usarrests")["scores"])[:, :2])


def test_the_script_of_pasted_cells_runs_by_itself(tmp_path):
    analysis = open_file(pasted(PAIRS.assign(Town=[*NAMES[:7], "'''ঢাকা"]).to_csv(sep="\t", index=False)))
    np.testing.assert_allclose(run_script(saved_script(analysis, tmp_path))["PC1"], PC1)


def test_the_script_of_a_frame_finds_it_in_the_project_beside_it(tmp_path):
    analyze(PAIRS).save(tmp_path)
    np.testing.assert_allclose(run_script(tmp_path / "reproduce.py")["PC1"], PC1)


def test_the_script_takes_only_the_same_file_unless_it_is_given_another(tmp_path):
    script, path = saved_script(analysis_of(PAIRS.to_csv(index=False)), tmp_path), tmp_path / "table.csv"
    PAIRS[::-1].to_csv(path, index=False)
    refused = subprocess.run([sys.executable, script], capture_output=True, text=True, cwd=ROOT)
    assert (refused.returncode, refused.stdout) == (1, "")
    assert refused.stderr.startswith("table.csv was not found as it was when it was analysed. Put it, or")
    assert "Alta" not in script.read_text(encoding="utf-8")
    np.testing.assert_allclose(run_script(script, path)["PC1"], PC1[::-1])
    LATER.to_csv(path, index=False)
    other = subprocess.run([sys.executable, script, path], capture_output=True, text=True, check=True, cwd=ROOT)
    assert other.stderr.startswith("These are other scores than the analysis had")


def test_the_script_does_not_load_a_model_that_only_a_project_names():
    analysis = texts()
    stranger = given(analysis.choosing("text_model", "some/folder"), prepared=analysis.prepared)
    assert "offer(" not in reproducing_script(stranger)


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
    if version >= 2:  # its later file is the same table, with literacy as a fraction
        np.testing.assert_allclose(analysis.projection.scores, result.scores, atol=1e-10)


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
