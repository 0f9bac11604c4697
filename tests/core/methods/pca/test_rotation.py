from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from scipy.optimize import minimize_scalar

from pca_core import analyze
from pca_core.methods.pca.bootstrap import match, rotated_like
from pca_core.methods.pca.rotation import rotate
from tests.support import REFERENCE, ROOT, answers

STALLS = REFERENCE / "varimax_stalls.csv"
SAVED_OFF_THE_MAXIMUM = ROOT / "tests" / "projects" / "stalled-varimax.pcaatlas"
FROM_R = {name: {key: np.array(value) for key, value in case.items()} for name, case in answers("rotation").items()}
SEVERAL_MAXIMA = ["several_maxima", "several_maxima_tall"]


def criterion(loadings):
    return (loadings**2 / (loadings**2).sum(axis=1, keepdims=True)).var(axis=0).sum()


def turn_by(angle):
    return np.array([[np.cos(angle), -np.sin(angle)], [np.sin(angle), np.cos(angle)]])


def assert_same_components(found, expected, tolerance=1e-6):
    expected = np.asarray(expected)
    np.testing.assert_allclose(match(expected, np.asarray(found)[None])[0][0], expected, atol=tolerance, rtol=0)


def table_with(loadings, rows=200):
    """A table whose covariance matrix is exactly `loadings @ loadings.T`."""
    noise = np.random.default_rng(0).normal(size=(rows, loadings.shape[1]))
    factors = np.linalg.qr(noise - noise.mean(axis=0)).Q * np.sqrt(rows - 1)
    return pd.DataFrame(factors @ loadings.T, columns=[f"v{at}" for at in range(len(loadings))])


def noisy_table(seed, rows=80, columns=40):
    """So little structure that ten components have several maxima."""
    return pd.DataFrame(np.random.default_rng(seed).normal(size=(rows, columns))).add_prefix("v")


def test_the_table_on_which_rs_own_varimax_stalls():
    loadings = analyze(STALLS, components=2, rotate="varimax").loadings
    assert loadings.loc["aa1"].tolist() == pytest.approx([0.175, 0.958], abs=5e-4)
    assert_same_components(loadings, FROM_R["stalls"]["varimax"])


@pytest.mark.parametrize("seed", range(40))
def test_two_factors_equal_a_search_over_angles(seed):
    rng = np.random.default_rng(seed)
    factors = rng.normal(size=(200, 2)) @ [[1, rng.uniform(0, 0.6)], [0, 1]]
    values = np.tile(factors, 3 + seed % 4)
    table = pd.DataFrame(values + rng.uniform(0.2, 0.6) * rng.normal(size=values.shape)).add_prefix("v")
    eigenvalues, axes = np.linalg.eigh(table.corr())
    unrotated = axes[:, -2:] * np.sqrt(eigenvalues[-2:])

    def fall(angle):
        return -criterion(unrotated @ turn_by(angle))

    rough = min(np.radians(np.arange(90)), key=fall)
    best = minimize_scalar(fall, bounds=(rough - 0.02, rough + 0.02), options={"xatol": 1e-10}).x
    assert_same_components(analyze(table, components=2, rotate="varimax").loadings, unrotated @ turn_by(best))


@pytest.mark.parametrize("rotation", ["varimax", "promax"])
@pytest.mark.parametrize("name", FROM_R)
def test_equal_to_gparotation_from_many_starts(name, rotation):
    r = FROM_R[name]
    assert_same_components(r["unrotated"] @ rotate(r["unrotated"], rotation), r[rotation])


@pytest.mark.parametrize("name", SEVERAL_MAXIMA)
def test_a_single_start_would_find_a_lesser_maximum(name):
    r, unrotated = FROM_R[name], FROM_R[name]["unrotated"]
    assert r["from_one_start"] < r["highest"] - 1e-4
    assert criterion(unrotated @ rotate(unrotated, "varimax", near=unrotated)) < r["highest"] - 1e-4
    assert criterion(unrotated @ rotate(unrotated, "varimax")) == pytest.approx(r["highest"], abs=1e-9)


def test_a_stack_is_rotated_as_each_would_be():
    unrotated = FROM_R["four_factors"]["unrotated"]
    stack = np.array([unrotated, unrotated[:, ::-1], -unrotated])
    for found in stack @ rotate(stack, "varimax"):
        assert_same_components(found, FROM_R["four_factors"]["varimax"])


@pytest.mark.parametrize("seed", range(3))
def test_the_order_of_rows_and_columns_changes_nothing(seed):
    # More maxima than there are starts: which is found then depends on the starts being the same.
    table = noisy_table(seed, 150, 120)
    plain, shuffled = (
        analyze(each, components=25, rotate="varimax", index="handbook", columns=list(table))
        for each in (table, table.sample(frac=1, random_state=0).sample(frac=1, random_state=0, axis="columns"))
    )
    np.testing.assert_allclose(shuffled.loadings.loc[table.columns], plain.loadings, atol=1e-7)
    np.testing.assert_allclose(shuffled.index_weights[table.columns], plain.index_weights, atol=1e-8)


def test_loadings_with_no_best_angle_are_left_alone():
    evenly_spread = np.array([turn_by(angle)[0] for angle in np.radians([10, 70, 130])])
    np.testing.assert_array_equal(rotate(evenly_spread, "varimax"), np.eye(2))


def test_an_indicator_that_loads_on_nothing_has_no_direction_to_count():
    unrotated = FROM_R["three_factors"]["unrotated"]
    turns = [rotate(np.vstack([unrotated, row]), "varimax") for row in ([0, 0, 0], [1e-17, -2e-17, 1e-17])]
    assert_same_components(*turns, 1e-9)


@pytest.mark.parametrize("rotation", ["varimax", "promax"])
@pytest.mark.parametrize("name", ["stalls", *SEVERAL_MAXIMA])
def test_refits_reach_the_matching_maximum_from_any_axes(name, rotation):
    unrotated = FROM_R[name]["unrotated"]
    size = unrotated.shape[1]
    components = analyze(table_with(unrotated), components=size, standardize=False, rotate=rotation).analysis.components
    refits = unrotated @ np.linalg.qr(np.random.default_rng(0).normal(size=(20, size, size))).Q
    for found in rotated_like(components, refits):
        np.testing.assert_allclose(found, components.loadings, atol=0.01)
    assert_same_components(components.loadings, FROM_R[name][rotation], 1e-5)


def test_rotated_intervals_cover_the_true_loadings_and_are_narrow():
    truth = np.tile([[0.93, 0.17], [0.17, 0.93]], (3, 1))
    rng, covered = np.random.default_rng(0), []
    # By symmetry the first two axes are the sum and the difference of the two sets, and varimax turns them by 45°.
    covariance = truth @ truth.T + np.diag(1 - (truth**2).sum(axis=1))
    larger, smaller = np.sqrt(np.linalg.eigvalsh(covariance)[:-3:-1] / 12)
    expected = np.tile([[larger + smaller, larger - smaller], [larger - smaller, larger + smaller]], (3, 1))
    for _ in range(20):
        table = pd.DataFrame(rng.multivariate_normal(np.zeros(6), covariance, 200))
        result = analyze(table, components=2, rotate="varimax")
        found, true = result.analysis.uncertainty, match(result.loadings.to_numpy(), expected[None])[0][0]
        covered.append(((found.low <= true) & (true <= found.high)).to_numpy().mean())
        assert (found.high - found.low).max(axis=None) < 4 / np.sqrt(200)  # that of a correlation of zero
    assert 0.88 <= np.mean(covered) < 1


def test_the_handbooks_weights_by_arithmetic():
    # Indicators at 0°, 30°, 60° and 90° in a plane. The principal axes lie at 45°, where the criterion is least, and
    # varimax lays them along the outer two: the largest squared loadings are 1, cos² 30°, cos² 30° and 1.
    angles = np.radians([0, 30, 60, 90])
    table = table_with(np.column_stack([np.cos(angles), np.sin(angles)]))
    weights = analyze(table, components=2, index="handbook", columns=list(table)).index_weights
    np.testing.assert_allclose(weights, np.array([1, 0.75, 0.75, 1]) / 3.5, atol=1e-10)


def test_the_handbooks_weights_equal_rs():
    weights = analyze(STALLS, components=2, index="handbook", columns=list(pd.read_csv(STALLS))).index_weights
    np.testing.assert_allclose(weights, FROM_R["stalls"]["handbook_weights"], atol=1e-7)


def test_a_rank_resample_finds_the_handbooks_maximum_again():
    table = noisy_table(0, 150, 120)
    index = analyze(table, components=25, index="handbook", columns=list(table)).analysis.index
    nudged = index.values + np.random.default_rng(0).normal(scale=1e-4, size=index.values.shape)
    np.testing.assert_allclose(index.refitting.fit(nudged, None)[1], index.weights, rtol=0.01)


def test_rank_intervals_where_every_component_is_kept():
    table = noisy_table(0, columns=3)
    analysis = analyze(table, components=3, index="handbook", columns=list(table)).analysis
    found = analysis.rank_intervals
    assert ((found.low <= analysis.index.ranks) & (analysis.index.ranks <= found.high)).all()


def test_a_project_keeps_its_saved_rotation_until_another_is_chosen():
    saved = analyze(SAVED_OFF_THE_MAXIMUM)
    assert saved.loadings.loc["aa1"].tolist() == pytest.approx([0.472, 0.852], abs=5e-4)
    again = saved.analysis.choosing("components.rotation", "promax").components
    assert_same_components(again.loadings, FROM_R["stalls"]["promax"])


def test_intervals_around_a_saved_rotation_show_only_what_the_rows_do():
    saved = analyze(SAVED_OFF_THE_MAXIMUM)
    found = saved.analysis.uncertainty
    assert ((found.low < saved.loadings) & (saved.loadings < found.high)).all(axis=None)
    assert (found.high - found.low).max(axis=None) < 4 / np.sqrt(200)  # the way to the maximum, 0.3, is not in it
    assert not found.unsteady.any(axis=None)


def test_a_saved_rotation_still_holds_for_its_own_table_as_a_later_file():
    saved = analyze(SAVED_OFF_THE_MAXIMUM).analysis
    projection = saved.changed(sources=replace(saved.sources, later=saved.sources.table)).projection
    np.testing.assert_allclose(projection.congruence, 1, atol=1e-6)


def test_a_project_whose_handbook_weights_are_corrected_says_so():
    told = analyze(SAVED_OFF_THE_MAXIMUM).notices
    assert sum("The Handbook's weights are computed afresh" in each["message"] for each in told) == 1
    assert "Handbook" not in str(analyze(ROOT / "tests" / "projects" / "version-1.pcaatlas").notices)
