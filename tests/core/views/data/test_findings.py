"""What is said of the table, its preparation and its fitness for PCA."""

import numpy as np
import pandas as pd
import pytest

from pca_core.analysis import Analysis
from pca_core.base.i18n import msg
from pca_core.sources import Source, Sources
from pca_core.views.data import findings
from tests.core.small_tables import (
    DISTRICTS,
    DIVISIONS,
    PAIRS,
    F,
    G,
    H,
    K,
    clumps,
    equally_correlated,
    exactly,
    given,
    pairs,
    said,
    texts,
    town_table,
    with_covariances,
    with_gaps,
)
from tests.support import analysis_of, correlated, sample_table

COUNTRIES = ["Chad", "Fiji", "Iran", "Laos", "Mali", "Oman", "Peru", "Togo"]

WELL = "This table suits PCA well: its indicators have much in common."
ENOUGH = "This table suits PCA: its indicators have enough in common."
POORLY = "This table suits PCA only poorly. Leaving out the indicators with the lowest KMO may help."
BARELY = "The indicators are barely related, so components will not summarise them well."


def labelled(heading, names):
    return pairs(PAIRS.assign(Town=names).rename(columns={"Town": heading}))


def fitness(table):
    return said(findings.fitness(exactly(table)))


@pytest.mark.parametrize(
    ("heading", "names", "noun"),
    [
        ("Town", PAIRS["Town"], "rows"),
        ("Place", DISTRICTS, "districts"),
        ("Place", DIVISIONS, "divisions"),
        ("Country", COUNTRIES, "countries"),
        ("COUNTRY NAME", COUNTRIES, "countries"),
        ("Country", ["Chad", *COUNTRIES[:7]], "rows"),
        ("Country", DISTRICTS, "districts"),
    ],
)
def test_what_the_rows_are_called(heading, names, noun):
    assert said(findings.understood(labelled(heading, names))) == f"8 {noun} and 4 indicators are ready to analyse."


def test_rows_without_names_are_rows():
    assert said(findings.rows_noun(pairs(PAIRS.drop(columns="Town")))) == "rows"


@pytest.mark.parametrize(("repeats", "noun"), [(2, "districts"), (3, "rows")])
def test_rows_are_districts_while_at_most_a_tenth_repeat_one(repeats, noun):
    names = sample_table()["District"].tolist()
    table = correlated(20, 2).assign(District=names[: 20 - repeats] + names[:repeats])
    assert said(findings.rows_noun(analysis_of(table))) == noun


def test_what_is_in_use_counts_only_what_is_analysed():
    analysis = pairs(rows__left_out=(1,), columns__roles={"Roads": "left_out"})
    assert said(findings.in_use(analysis)) == "In use: table.csv, with 7 rows and 3 indicators."
    assert said(findings.understood(analysis)) == "7 rows and 3 indicators are ready to analyse."


def test_what_is_said_of_texts():
    analysis = texts()
    assert said(findings.in_use(analysis)) == "In use: table.csv, with 6 texts."
    assert said(findings.understood(analysis)) == "6 texts are ready to analyse."
    # water, well, school, teacher and books
    assert said(analysis.prepared.summary()) == "Each text is turned into 5 numbers, so that texts can be compared."
    assert findings.fitness(analysis) == []


@pytest.mark.parametrize(
    ("gaps", "standardize", "sentence"),
    [
        ({}, True, "4 indicators are put on one scale, with no gaps to fill."),
        ({}, False, "4 indicators keep their own scales, with no gaps to fill."),
        ({"Income": [0]}, True, "4 indicators are put on one scale, with 1 gap filled."),
        ({"Income": [0, 3], "Roads": [3]}, False, "4 indicators keep their own scales, with 3 gaps filled."),
    ],
)
def test_the_preparation(gaps, standardize, sentence):
    analysis = pairs(with_gaps(PAIRS, **gaps), prepare__standardize=standardize)
    assert said(analysis.prepared.summary()) == sentence
    assert findings.gap_count(analysis) == sum(map(len, gaps.values()))


def test_gaps_in_a_column_that_is_left_out_are_not_said_to_be_filled():
    # Without Alta, Ports is the same wherever it is known.
    table = with_gaps(PAIRS.assign(Ports=[9, 2, 2, 2, 2, 2, 2, 2]), Ports=[4, 5], Income=[3])
    analysis = exactly(table, rows__left_out=(1,))
    assert said(analysis.prepared.summary()) == "4 indicators are put on one scale, with 1 gap filled."


def test_the_fitness_of_two_pairs():
    # Within a pair the partial correlation is the correlation, so KMO is a half. The determinant is 0.36 × 0.64, so
    # χ² = (8 - 1 - 13 / 6) × 1.468 = 7.10, and its tail on 6 degrees is exp(-3.548) (1 + 3.548 + 3.548² / 2) = 0.312.
    assert fitness(PAIRS) == [
        BARELY,
        "KMO is 0.50, where 0.6 or more is adequate. Bartlett's test gives χ² = 7.10 on 6 degrees of freedom, "
        "p = 0.312.",
        "There are only 2.0 rows for each indicator; five or more give steadier loadings.",
    ]


def table_with_kmo(kmo):
    """Four columns with one correlation r have partial correlations r / (1 + 2r), so KMO's odds are (1 + 2r)²."""
    return equally_correlated(4, (np.sqrt(kmo / (1 - kmo)) - 1) / 2, rows=400)


@pytest.mark.parametrize(
    ("kmo", "verdict"),
    [(0.85, WELL), (0.803, WELL), (0.79, ENOUGH), (0.603, ENOUGH), (0.59, POORLY)],
)
def test_the_verdict_follows_kmo(kmo, verdict):
    found = fitness(table_with_kmo(kmo))
    assert (found[0], found[1].partition(",")[0]) == (verdict, f"KMO is {kmo:.2f}")


def test_the_verdict_agrees_with_the_kmo_that_is_printed():
    found = fitness(table_with_kmo(0.597))
    assert (found[0], found[1].partition(",")[0]) == (ENOUGH, "KMO is 0.60")


def test_the_fitness_of_a_table_that_suits_pca():
    # r = 0.6: KMO is 2.2² / (1 + 2.2²) = 0.829, and χ² = (20 - 1 - 13 / 6) × -ln(2.8 × 0.4³) = 28.9.
    assert fitness(equally_correlated(4, 0.6)) == [
        WELL,
        "KMO is 0.83, where 0.6 or more is adequate. Bartlett's test gives χ² = 28.9 on 6 degrees of freedom, "
        "p < 0.001.",
        "There are 5.0 rows for each indicator.",
    ]


@pytest.mark.parametrize(
    ("chi2", "verdict", "figures"),
    [
        # From a table of χ² on one degree of freedom.
        (3.808, BARELY, "χ² = 3.81 on 1 degree of freedom, p = 0.051."),
        (3.875, POORLY, "χ² = 3.88 on 1 degree of freedom, p = 0.049."),
        (10.6, POORLY, "χ² = 10.6 on 1 degree of freedom, p = 0.001."),
        (11.1, POORLY, "χ² = 11.1 on 1 degree of freedom, p < 0.001."),
    ],
)
def test_bartletts_test_on_both_sides_of_its_levels(chi2, verdict, figures):
    # For two columns of 20 rows, χ² = -17.5 ln(1 - r²).
    found = fitness(equally_correlated(2, np.sqrt(1 - np.exp(-(chi2 + 1e-4) / 17.5))))
    assert found[:2] == [verdict, f"KMO is 0.50, where 0.6 or more is adequate. Bartlett's test gives {figures}"]


@pytest.mark.parametrize(
    ("rows", "columns", "sentence"),
    [
        (49, 10, "There are only 4.9 rows for each indicator; five or more give steadier loadings."),
        (104, 21, "There are 5.0 rows for each indicator."),
        (50, 10, "There are 5.0 rows for each indicator."),
        (51, 2, "There are 25.5 rows for each indicator."),
    ],
)
def test_rows_for_each_indicator(rows, columns, sentence):
    assert fitness(equally_correlated(columns, 0.5, rows))[2:] == [sentence]


@pytest.mark.parametrize(
    ("table", "why"),
    [
        (town_table(a=F, b=G, c=H, d=K), "no two indicators are correlated"),
        (town_table(a=F, b=G, c=H, d=F + G), "these columns can be computed exactly from one another: a, b and d"),
        (town_table(a=F[:3], b=G[:3], c=H[:3]), "they need more rows (3) than indicators (3)"),
    ],
)
def test_an_undefined_kmo_says_why(table, why):
    assert fitness(table)[0] == f"KMO and Bartlett's test are undefined: {why}. PCA itself still works."


def test_near_duplicates_are_named_from_the_closest_down():
    matrix = np.eye(6)
    matrix[[0, 1, 2, 3, 4, 5], [1, 0, 3, 2, 5, 4]] = np.repeat([0.96, -0.98, 0.94], 2)
    assert fitness(with_covariances(matrix))[3:] == [
        "Near duplicates, which count one thing twice: c with d and a with b."
    ]


HARDLY = "The way of filling gaps hardly matters here: all give the same components."
CHANGES = "The way of filling gaps changes the result here. Say in your report which you used."


@pytest.mark.parametrize(
    ("congruence", "correlation", "sentence"),
    [(0.95, 0.98, HARDLY), (0.99, 0.999, HARDLY), (0.949, 1, CHANGES), (1, 0.979, CHANGES)],
)
def test_the_least_like_way_of_filling_decides_whether_it_matters(congruence, correlation, sentence):
    ways = pd.DataFrame({"congruence": [1, congruence], "score_correlation": [1, correlation]})
    assert said(findings.filling_effect(given(pairs(), fillings=ways))) == sentence


def test_a_gap_at_the_centre_is_filled_alike_by_every_way():
    table = pd.concat([PAIRS, town_table(Income=[np.nan], Poverty=[50], Doctors=[50], Roads=[50])], ignore_index=True)
    assert said(findings.filling_effect(pairs(table))) == HARDLY


def test_the_row_that_turns_pc1_most():
    # Without Cove, PC1 lies along a. With it the centred sums of squares are 60 and 12.8, and that of products 16,
    # so PC1 lies at half of arctan(2 × 16 / (60 - 12.8)), which is 17.07°.
    table = town_table(a=[-4, -2, 5, 2, 4], b=[0, 0, 4, 0, 0])
    analysis = clumps(table, components__count=1)
    assert said(findings.influence(analysis)) == "Without Cove, PC1 turns by 17°; no other row moves it more."


@pytest.mark.parametrize(
    ("credit", "joined", "line"),
    [
        (None, [], "Source: towns.csv."),
        (msg("The town hall."), [], "Source: The town hall."),
        (None, ["rain.csv"], "Source: towns.csv and rain.csv."),
        (msg("The town hall."), ["rain.csv"], "Source: The town hall. Also rain.csv."),
    ],
)
def test_the_source_line(credit, joined, line):
    sources = Sources(Source("towns.csv", PAIRS, credit), tuple(Source(name, PAIRS) for name in joined))
    assert said(findings.source_line(Analysis(sources))) == line
