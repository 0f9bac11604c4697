"""The tables of the components."""

from types import SimpleNamespace

import numpy as np
import pandas as pd

from pca_core.base.i18n import ENGLISH
from pca_core.views.components import tables
from tests.core.small_tables import (
    ANSWERS,
    DISTRICTS,
    NAMES,
    PAIRS,
    PC1,
    PC2,
    F,
    G,
    H,
    K,
    assert_table,
    clumps,
    exactly,
    given,
    pairs,
    texts,
    town_table,
    with_component_named,
    with_covariances,
    with_gaps,
)

INDICATORS = ["Income", "Poverty", "Doctors", "Roads"]
ON_PC1, ON_PC2 = np.array([1, -1, 0, 0]), np.array([0, 0, 1, 1])
LOADINGS = {"PC1": np.sqrt(0.9) * ON_PC1, "PC2": np.sqrt(0.8) * ON_PC2}
COMMUNALITIES = [0.9, 0.9, 0.8, 0.8]
LEFT_OVER = (0.4 * K**2 + 0.2 * H**2) / 24  # each row's squared scores on PC3 and PC4


def two_blocks(**choices):
    """Pairs that correlate at 0.8 within and 0.3 between: eigenvalues 1.8 ± 0.6, with all four loading alike."""
    matrix = [[1, 0.8, 0.3, 0.3], [0.8, 1, 0.3, 0.3], [0.3, 0.3, 1, 0.8], [0.3, 0.3, 0.8, 1]]
    return exactly(with_covariances(matrix), components__count=2, **choices)


def test_the_eigenvalues_with_their_noise_limits_and_intervals():
    uncertainty = SimpleNamespace(eigenvalue_intervals=np.array([[1.1, 2.9], [1.0, 2.5]]))
    analysis = given(pairs(), noise=SimpleNamespace(limits=np.array([2.5, 1.5, 0.9, 0.5])), uncertainty=uncertainty)
    assert_table(
        tables.eigenvalues(analysis, ENGLISH),
        {
            "Component": ["PC1", "PC2", "PC3", "PC4"],
            "Eigenvalue": [1.8, 1.6, 0.4, 0.2],
            "Share (%)": [45, 40, 10, 5],
            "Cumulative (%)": [45, 85, 95, 100],
            "Noise limit": [2.5, 1.5, 0.9, 0.5],
            "95% low": [1.1, 1.0, np.nan, np.nan],
            "95% high": [2.9, 2.5, np.nan, np.nan],
        },
    )


def test_each_eigenvalue_lies_within_its_own_interval():
    found = tables.eigenvalues(two_blocks(), ENGLISH)
    assert ((found["95% low"] < found["Eigenvalue"]) & (found["Eigenvalue"] < found["95% high"])).all()


def test_the_eigenvalues_of_texts_have_no_noise_limit_and_no_intervals():
    # Two points √2 apart, with 4 and 2 texts: the variance is 2 × (4 × 2 / 6) / 5.
    assert_table(
        tables.eigenvalues(texts(), ENGLISH)[:1],
        {
            "Component": ["PC1"],
            "Eigenvalue": [8 / 15],
            "Share (%)": [100],
            "Cumulative (%)": [100],
            "95% low": [np.nan],
            "95% high": [np.nan],
        },
    )


def test_varimax_shares_the_variance_equally_between_two_like_pairs():
    analysis = with_component_named(two_blocks(components__rotation="varimax"), "RC2", "Second")
    assert_table(
        tables.rotation(analysis, ENGLISH),
        {
            "Component": ["RC1", "RC2: Second"],
            "Variance before rotation": [2.4, 1.2],
            "Variance after rotation": [1.8, 1.8],
        },
    )


def test_promax_adds_the_components_correlations():
    # Varimax gives the loadings (a, b) and (b, a), where a, b = (√0.6 ± √0.3) / √2. Promax fits them exactly to
    # (a⁴, b⁴) and (b⁴, a⁴). So the pattern is in proportion to (1, q), q = (b / a)⁴, and the two pairs' correlation
    # of 0.3 / 0.9 is (2q + r (1 + q²)) / (1 + q² + 2qr).
    q = ((np.sqrt(2) - 1) / (np.sqrt(2) + 1)) ** 4
    r = (1 + q**2 - 6 * q) / (3 * (1 + q**2) - 2 * q)
    assert_table(
        tables.rotation(two_blocks(components__rotation="promax"), ENGLISH),
        {
            "Component": ["RC1", "RC2"],
            "Variance before rotation": [2.4, 1.2],
            "Variance after rotation": [1.8, 1.8],
            "Correlation with RC1": [1, r],
            "Correlation with RC2": [r, 1],
        },
    )


def test_the_loadings():
    assert_table(tables.loadings(pairs(), ENGLISH), {"Indicator": INDICATORS, **LOADINGS, "Communality": COMMUNALITIES})


def test_the_loadings_of_words_have_no_communality():
    # The axis joins the two points: its entries are 1 / √6 and -1 / 2.
    axis = np.array([1 / np.sqrt(6)] * 3 + [-1 / 2] * 2)
    assert_table(
        tables.loadings(texts(), ENGLISH),
        {"Indicator": ["books", "school", "teacher", "water", "well"], "PC1": axis * np.sqrt(8 / 15)},
    )


def test_the_axes_have_length_one_and_follow_a_name_and_a_flip():
    assert_table(
        tables.axes(with_component_named(pairs(), "PC1", "Need", flip=True), ENGLISH),
        {"Indicator": INDICATORS, "PC1: Need": -ON_PC1 / np.sqrt(2), "PC2": ON_PC2 / np.sqrt(2)},
    )


def test_each_loading_stands_before_its_interval():
    loadings = pd.DataFrame(LOADINGS, INDICATORS)
    analysis = given(pairs(), uncertainty=SimpleNamespace(low=loadings - 0.2, high=loadings + 0.05))
    assert_table(
        tables.loading_intervals(analysis, ENGLISH),
        {
            "Indicator": INDICATORS,
            "PC1": LOADINGS["PC1"],
            "95% low PC1": LOADINGS["PC1"] - 0.2,
            "95% high PC1": LOADINGS["PC1"] + 0.05,
            "PC2": LOADINGS["PC2"],
            "95% low PC2": LOADINGS["PC2"] - 0.2,
            "95% high PC2": LOADINGS["PC2"] + 0.05,
        },
    )


def test_seven_rows_are_too_few_for_intervals():
    assert tables.loading_intervals(pairs(PAIRS[:7]), ENGLISH).empty


def test_the_quality_of_indicators():
    assert_table(
        tables.indicator_quality(pairs(), ENGLISH),
        {
            "Indicator": INDICATORS,
            "Communality": COMMUNALITIES,
            "Contribution (%) PC1": [50, 50, 0, 0],
            "Contribution (%) PC2": [0, 0, 50, 50],
            "cos² PC1": [0.9, 0.9, 0, 0],
            "cos² PC2": [0, 0, 0.8, 0.8],
        },
    )


def test_the_quality_of_rows():
    squared_lengths = PC1**2 + PC2**2 + LEFT_OVER
    assert_table(
        tables.row_quality(pairs(), ENGLISH),
        {
            "Town": NAMES,
            "Contribution (%) PC1": 100 * F**2 / 168,
            "Contribution (%) PC2": 100 * G**2 / 168,
            "cos² PC1": PC1**2 / squared_lengths,
            "cos² PC2": PC2**2 / squared_lengths,
        },
    )


def test_the_scores():
    assert_table(tables.scores(pairs(), ENGLISH), {"Town": NAMES, "PC1": PC1, "PC2": PC2})


def test_the_scores_of_districts_come_with_codes_and_groups():
    assert_table(
        tables.scores(pairs(PAIRS.assign(Town=DISTRICTS, Coast=["sea", "land"] * 4)), ENGLISH),
        {
            "Town": DISTRICTS,
            "P-code": ["BD1009", "BD5010", "BD2019", "BD2030", "BD3033", "BD4041", "BD5069", "BD5076"],
            "Division": ["Barishal", "Rajshahi", "Chattogram", "Chattogram", "Dhaka", "Khulna", "Rajshahi", "Rajshahi"],
            "Coast": ["sea", "land"] * 4,
            "PC1": PC1,
            "PC2": PC2,
        },
    )


def test_a_row_outside_the_fit_is_marked_among_the_scores():
    # Isle is built as the others are, from F = 2 and G = -1.
    table = pd.concat([PAIRS, pd.DataFrame([["Isle", 56, 44, 48, 48]], columns=PAIRS.columns)], ignore_index=True)
    assert_table(
        tables.scores(pairs(table, rows__supplementary=(9,)), ENGLISH),
        {
            "Town": [*NAMES, "Isle"],
            "PC1": [*PC1, 2 * np.sqrt(1.8 / 24)],
            "PC2": [*PC2, -np.sqrt(1.6 / 24)],
            "In the fit": [True] * 8 + [False],
        },
    )


def test_the_scores_of_texts_come_with_the_texts():
    answers = ANSWERS["Answer"].tolist()
    assert_table(
        tables.scores(texts(), ENGLISH),
        {"Row": answers, "Text": answers, "PC1": np.sqrt(2) * np.array([-1, -1, -1, -1, 2, 2]) / 3},
    )


def test_the_table_for_regression_has_the_rows_as_read():
    table = PAIRS.assign(Rank=[3, 1, 2, 4, 8, 7, 6, 5])
    assert_table(tables.for_regression(pairs(table), ENGLISH), table.assign(PC1=PC1, PC2=PC2))


def test_promax_scores_give_way_to_uncorrelated_ones_for_regression():
    found = tables.for_regression(two_blocks(components__rotation="promax"), ENGLISH)
    assert list(found.columns) == ["a", "b", "c", "d", "PC1", "PC2"]
    np.testing.assert_allclose(found[["PC1", "PC2"]].cov(), [[2.4, 0], [0, 1.2]], atol=1e-9)


def test_the_distances():
    analysis = given(pairs(), influence=pd.Series([30.0, 20.0], [5, 2]))
    assert_table(
        tables.distances(analysis, ENGLISH),
        {
            "Town": NAMES,
            "Score distance": np.sqrt((F**2 + G**2) / 24),
            "Residual distance": np.sqrt(LEFT_OVER),
            "PC1 turns without it (°)": [np.nan, 20, np.nan, np.nan, 30, np.nan, np.nan, np.nan],
        },
    )


def test_a_supplementary_indicator_gets_its_correlations():
    analysis = pairs(PAIRS.assign(Rain=50 + 3 * F - 4 * G), columns__roles={"Rain": "supplementary"})
    assert_table(tables.supplementary(analysis, ENGLISH), {"Indicator": ["Rain"], "PC1": [0.6], "PC2": [-0.8]})
    assert tables.supplementary(pairs(), ENGLISH).empty


def test_each_group_lies_at_its_rows_mean():
    table = PAIRS.assign(Side=["north"] * 4 + ["south"] * 4, Coast=["sea"] * 2 + ["land"] * 6)
    assert_table(
        tables.group_centres(pairs(table), ENGLISH),
        {
            "Column": ["Side", "Side", "Coast", "Coast"],
            "Group": ["north", "south", "land", "sea"],
            "PC1": np.array([4, -4, -2, 6]) * np.sqrt(1.8 / 24),
            "PC2": np.array([-2, 2, -2 / 3, 2]) * np.sqrt(1.6 / 24),
        },
    )
    assert tables.group_centres(pairs(), ENGLISH).empty


def test_the_parts_of_a_score_run_from_the_largest_in_size_down():
    # Centred only, with every row on the line (2, -3, 6) / 7: PC1 is that line, and Alta is 21 down it.
    steps = np.array([-3, 1, 2, 0])
    table = with_gaps(town_table(a=10 + 2 * steps, b=20 - 3 * steps, c=30 + 6 * steps), b=[3])
    analysis = clumps(table, prepare__gaps="mean", components__count=1)
    assert_table(
        tables.score_parts(analysis, ENGLISH, 1, "PC1"),
        {
            "Indicator": ["c", "b", "a"],
            "Value": [12, 29, 4],
            "Filled": [False] * 3,
            "Adds to the score": -3 * np.array([36, 9, 4]) / 7,
        },
    )
    assert tables.score_parts(analysis, ENGLISH, 4, "PC1").query("Filled")[
        ["Indicator", "Value"]
    ].to_numpy().tolist() == [["b", 20]]


def test_the_rebuilt_table_keeps_f_and_g_and_loses_h_and_k():
    assert_table(
        tables.rebuilt(pairs(), ENGLISH),
        {"Town": NAMES, "Income": 50 + 3 * F, "Poverty": 50 - 3 * F, "Doctors": 50 + 2 * G, "Roads": 50 + 2 * G},
    )


def test_the_rebuilt_table_marks_filled_gaps():
    found = tables.rebuilt(pairs(with_gaps(PAIRS, Roads=[1])), ENGLISH)
    assert list(found.columns) == ["Town", "Filled gaps", *INDICATORS]
    assert found["Filled gaps"].dropna().to_dict() == {1: "Roads"}


def test_the_errors_of_rebuilding():
    assert_table(
        tables.rebuilding_errors(pairs(), ENGLISH),
        {
            "Indicator": INDICATORS,
            "Typical error, in its own units": [np.sqrt(168 / 8)] * 4,  # H or K is what is lost
            "Variance kept (%)": [90, 90, 80, 80],
        },
    )
    assert tables.rebuilding_errors(texts(), ENGLISH).empty
