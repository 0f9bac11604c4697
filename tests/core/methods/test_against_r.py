import json
import re
import shutil
import subprocess

import numpy as np
import pytest
from sklearn.metrics import adjusted_rand_score

from pca_core import analyze
from pca_core.cli import main
from tests.support import (
    REFERENCE,
    REFERENCES,
    ROOT,
    SAMPLE,
    analysis_of,
    answers,
    assert_same_up_to_sign,
    reference_table,
    signed_like,
)

each_table = pytest.mark.parametrize("name", REFERENCES)


def three_components(name, **choices):
    return analysis_of(REFERENCE / f"{name}.csv", components__count=3, **choices)


@each_table
def test_python_gives_rs_eigenvalues_loadings_and_scores(name):
    result, r = analyze(REFERENCE / f"{name}.csv", components=3), answers(name)
    assert list(result.scores.index) == r["rows"]
    np.testing.assert_allclose(result.eigenvalues, r["eigenvalues"], atol=1e-8, rtol=0)
    assert_same_up_to_sign(result.loadings, r["loadings"])
    assert_same_up_to_sign(result.scores, r["scores"])


@each_table
def test_command_line_gives_rs_figures(name, capsys):
    assert main(["analyze", str(REFERENCE / f"{name}.csv"), "--json", "--components", "3"]) == 0
    found, r = json.loads(capsys.readouterr().out), answers(name)
    assert (found["rows"], found["indicators"]) == (r["rows"], r["indicators"])
    np.testing.assert_allclose(found["eigenvalues"], r["eigenvalues"], atol=1e-8, rtol=0)
    assert_same_up_to_sign(found["loadings"], r["loadings"])
    assert_same_up_to_sign(found["scores"], r["scores"])
    assert found["kmo"] == pytest.approx(r["kmo"], abs=1e-8)
    assert found["bartlett"] == pytest.approx(r["bartlett"], rel=1e-9, abs=0)


@each_table
def test_centred_only(name):
    found = analyze(reference_table(name), standardize=False).eigenvalues
    np.testing.assert_allclose(found, answers(name)["eigenvalues_unstandardized"], rtol=1e-9)


@each_table
def test_four_clusters_reach_rs_best_sum_of_squares(name):
    result = analyze(reference_table(name), components=3, clusters=4)
    within = result.scores - result.scores.groupby(result.clusters.to_numpy()).transform("mean")
    assert (within**2).to_numpy().sum() <= 1.005 * answers(name)["kmeans4_within_ss"]


@each_table
def test_ward_gives_rs_partition(name):
    clusters = three_components(name, clusters__method="ward", clusters__count=4).clusters
    assert adjusted_rand_score(answers(name)["ward4"], clusters.numbers) == 1


@each_table
def test_kmo_contributions_and_cos2(name):
    analysis, r = three_components(name), answers(name)
    np.testing.assert_allclose(analysis.adequacy.kmo_by_indicator, r["kmo_by_indicator"], atol=1e-8, rtol=0)
    for measure in ("indicator_contributions", "indicator_cos2", "row_contributions", "row_cos2"):
        np.testing.assert_allclose(getattr(analysis.quality, measure), r[measure], atol=1e-8, rtol=0)
    np.testing.assert_allclose(analysis.quality.communalities, np.sum(r["indicator_cos2"], axis=1), atol=1e-8)


@each_table
def test_weighted_eigenvalues(name):
    table = reference_table(name)
    found = analyze(table.assign(w=np.resize([1, 2, 3, 4], len(table))), weight="w").eigenvalues
    np.testing.assert_allclose(found, answers(name)["eigenvalues_weighted_1234"], atol=1e-8, rtol=0)


@each_table
def test_varimax(name):
    table = reference_table(name)
    result = analyze(table, components=3, rotate="varimax")
    assert_same_up_to_sign(result.loadings, answers(name)["varimax_loadings"], 1e-4)
    correlations = np.corrcoef(result.scores.T, table.iloc[:, 1:].T)
    np.testing.assert_allclose(correlations[:3, :3], np.eye(3), atol=1e-10)
    np.testing.assert_allclose(correlations[3:, :3], result.loadings, atol=1e-10)


@each_table
def test_promax(name):
    kept, r = three_components(name, components__rotation="promax").components, answers("more")["promax"][name]
    assert_same_up_to_sign(kept.loadings, r["pattern"], 1e-4)
    signs = np.sign((kept.loadings.to_numpy() * r["pattern"]).sum(axis=0))
    np.testing.assert_allclose(kept.correlations * np.outer(signs, signs), r["correlations"], atol=1e-4)
    np.testing.assert_allclose(kept.scores.corr(), kept.correlations, atol=1e-10)


def test_supplementary_indicator_and_group_do_not_shape_the_fit():
    r = answers("more")
    table = reference_table("decathlon").assign(Points=r["points"], Competition=r["competition"])
    analysis = analysis_of(table, components__count=3, columns__roles={"Points": "supplementary"})
    np.testing.assert_allclose(analysis.fit.eigenvalues, answers("decathlon")["eigenvalues"], atol=1e-8)
    found = analysis.quality.supplementary_loadings.loc["Points"].abs()
    assert found["PC1"] == pytest.approx(0.956, abs=5e-4)
    np.testing.assert_allclose(found, np.abs(r["points_correlations"]), atol=1e-8)
    centres = analysis.quality.group_centres(analysis.dataset.groups["Competition"])
    assert_same_up_to_sign(centres * np.sqrt(41 / 40), r["competition_centres"])


def test_supplementary_rows():
    analysis = analysis_of(reference_table("decathlon"), components__count=3, rows__supplementary=(38, 39, 40, 41))
    expected = answers("more")["last_four_as_supplementary"]
    found = analysis.components.scores.iloc[37:] * np.sqrt(37 / 36)
    np.testing.assert_allclose(signed_like(expected, found), expected, atol=1e-8)


def recipe(language):
    return "".join(
        re.findall(rf"```{language}\n(.*?)```", (ROOT / "docs" / "methods.md").read_text("utf-8"), re.DOTALL)
    )


def test_the_manuals_recipes_keep_as_many_components_as_we_do():
    kept = analyze(SAMPLE).components
    assert f"/CRITERIA=FACTORS({kept})" in recipe("spss") and f"k <- {kept}\n" in recipe("r")


@pytest.mark.skipif(not shutil.which("pspp"), reason="PSPP is not installed")
def test_the_manuals_spss_recipe_gives_our_loadings(tmp_path):
    (syntax := tmp_path / "recipe.sps").write_text(recipe("spss"), "utf-8")
    printed = subprocess.check_output(["pspp", "-O", "format=csv", syntax], cwd=ROOT, text=True)
    for title, rotation in {"Component Matrix": None, "Rotated Component Matrix": "varimax"}.items():
        lines = printed.split(f"Table: {title}\n")[1].split("\n\n")[0].splitlines()[2:]
        theirs = np.array([line.split(",")[1:] for line in lines], dtype=float)
        assert_same_up_to_sign(analyze(SAMPLE, rotate=rotation).loadings, theirs, 1e-6)
