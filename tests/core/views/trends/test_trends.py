"""What is said of change: between a table's years, and in a later file."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from pca_core import InputError
from pca_core.base.i18n import ENGLISH, Translator
from pca_core.methods.trends.scales import ScaleChange, scale_changes
from pca_core.views.clusters import findings as clusters
from pca_core.views.components import findings as components
from pca_core.views.components import tables as component_tables
from pca_core.views.data import findings as data
from pca_core.views.omissions import omission, omissions
from pca_core.views.ranking import findings as ranking
from pca_core.views.trends import findings, tables
from tests.core.small_tables import (
    CLUMPS,
    DIRECTIONS,
    NAMES,
    PAIRS,
    PC1,
    PC2,
    assert_table,
    clumps,
    pairs,
    said,
    with_cluster_named,
    with_component_named,
)
from tests.core.two_years import CHANGES, LATER, PANEL, panel, with_later

ON_2011 = {"rows__year": "2011", "base_year": "2011"}


def test_the_headline_counts_the_rises_and_names_the_largest_move_of_either_sign():
    # Five rose, one stayed and two fell, Holt by the most.
    assert said(findings.headline(panel(**ON_2011).all_years)) == (
        "From 2011 to 2022, PC1 rose for 5 of 8; Holt moved most."
    )
    flipped = with_component_named(panel(**ON_2011), "PC1", "Need", flip=True)
    assert said(findings.headline(flipped.all_years)) == (
        "From 2011 to 2022, PC1: Need rose for 2 of 8; Holt moved most."
    )


def test_the_headline_spans_only_the_years_in_which_something_is_followed():
    early = pd.DataFrame({"Town": ["Zed"], "Income": 50, "Poverty": 50, "Doctors": 50, "Roads": 50, "Year": 2001})
    late = PANEL[PANEL["Town"] == "Ford"].tail(1).assign(Year=2030)
    table = pd.concat([early, PANEL, late], ignore_index=True)
    assert said(findings.headline(panel(table, **ON_2011).all_years)).startswith("From 2011 to 2030, PC1 rose for 5 of")


def test_rows_that_never_come_back_have_no_trend():
    table = PANEL.assign(Town=[*NAMES, *(f"New {name}" for name in NAMES)])
    assert (
        said(findings.headline(panel(table, columns__roles={"Year": "year"}).all_years))
        == "No row appears in more than one year."
    )


def test_paths_and_movers_hold_each_years_scores_and_their_changes():
    analysis = panel(**ON_2011)
    paths, movers = tables.paths(analysis, ENGLISH), tables.movers(analysis, ENGLISH)
    assert_table(
        paths.drop(columns="Cluster"),
        {
            "Name": np.repeat(NAMES, 2),
            "Year": ["2011", "2022"] * 8,
            "PC1": np.c_[PC1, PC1 + CHANGES].ravel(),
            "PC2": np.repeat(PC2, 2),
        },
    )
    assert list(paths) == ["Name", "Year", "Cluster", "PC1", "PC2"]
    assert list(movers)[3:] == ["From", "To", "Cluster before", "Cluster after"]
    assert movers["Name"].tolist()[:5] == ["Holt", "Alta", "Berg", "Cove", "Dale"]
    by_name = movers.set_index("Name").loc[NAMES].reset_index(drop=True).iloc[:, :4]
    assert_table(by_name, {"Change in PC1": CHANGES, "Change in PC2": 0.0, "From": "2011", "To": "2022"})


def moved_clumps(**choices):
    """Alta and Berg go from the three towns about 10 to the five about 40, and Holt goes the other way."""
    later = CLUMPS.assign(Along=[41, 39, 9, 40, 42, 40, 40, 10], Year=2022)
    table = pd.concat([CLUMPS.assign(Year=2011), later], ignore_index=True)
    return clumps(table, **{"columns__only": ("Along", "Across")} | choices)


def test_moves_between_clusters_are_counted_from_rows_to_columns():
    analysis = with_cluster_named(with_cluster_named(moved_clumps(**ON_2011), 1, "Near"), 2, "Far")
    assert said(findings.cluster_moves(analysis.all_years)) == "3 of 8 ended in another cluster than they began in."
    assert_table(
        tables.cluster_moves(analysis, ENGLISH),
        {"Cluster before": ["1. Near", "2. Far"], "To cluster 1": [1, 1], "To cluster 2": [2, 4]},
    )
    movers = tables.movers(analysis, ENGLISH).set_index("Name")[["Cluster before", "Cluster after"]]
    assert movers.loc[["Alta", "Cove", "Holt"]].to_numpy().tolist() == [[1, 2], [1, 1], [2, 1]]
    assert tables.paths(analysis, ENGLISH)["Cluster"].tolist()[:6] == [1, 2, 1, 2, 1, 1]


def test_the_analysis_own_fit_keeps_its_labels_and_names():
    analysis = with_component_named(panel(**ON_2011), "PC1", "Wealth")
    assert said(findings.which_fit(analysis, analysis.all_years)) == [
        "All years are placed in a fit on 2011, so they can be compared."
    ]
    assert list(tables.paths(analysis, ENGLISH))[3:] == ["PC1: Wealth", "PC2"]
    assert tables.trend_loadings(analysis, ENGLISH).empty
    pooled = panel(rows__year="all")
    assert said(findings.which_fit(pooled, pooled.all_years)) == ["All years share one fit, so they can be compared."]


def test_another_fit_has_labels_of_its_own_and_no_name():
    analysis = with_cluster_named(with_component_named(moved_clumps(), "PC1", "Distance"), 1, "Near")
    assert said(findings.which_fit(analysis, analysis.all_years)) == [
        "All years share one fit, so they can be compared.",
        "Everything else is fitted on 2022 alone, so the components here are called TC1 and so on, and the clusters "
        "have letters.",
    ]
    assert list(tables.paths(analysis, ENGLISH))[3:] == ["TC1", "TC2"]
    assert list(tables.movers(analysis, ENGLISH).set_index("Name").loc["Alta"])[-2:] == ["A", "B"]
    moves = tables.cluster_moves(analysis, ENGLISH)
    assert list(moves) == ["Cluster before", "To cluster A", "To cluster B"]
    assert [title[:6] for title in moves["Cluster before"]] == ["A. Low", "B. Hig"]


def test_a_base_year_beside_an_analysis_of_all_years():
    analysis = panel(rows__year="all", base_year="2011")
    assert said(findings.which_fit(analysis, analysis.all_years))[1] == (
        "Everything else is fitted on all years together, so the components here are called TC1 and so on, and the "
        "clusters have letters."
    )
    # A loading is the axis 1 / √2 times √1.8 or √1.6.
    assert_table(
        tables.trend_loadings(analysis, ENGLISH),
        {
            "Indicator": ["Income", "Poverty", "Doctors", "Roads"],
            "TC1": np.sqrt(0.9) * np.array([1, -1, 0, 0]),
            "TC2": np.sqrt(0.8) * np.array([0, 0, 1, 1]),
            "Communality": [0.9, 0.9, 0.8, 0.8],
        },
    )


@pytest.mark.parametrize(
    "make", [tables.paths, tables.movers, tables.cluster_moves, tables.trend_loadings, tables.projected]
)
def test_one_point_in_time_has_no_table_of_change(make):
    assert make(pairs(), ENGLISH).empty


@pytest.mark.parametrize(
    ("year", "rows", "when"), [("2011", 8, "in 2011"), (None, 8, "in 2022"), ("all", 16, "over 2011 to 2022")]
)
def test_each_finding_of_a_panel_names_its_year(year, rows, when):
    analysis = panel(rows__year=year, directions=DIRECTIONS, decision__priority=2)
    assert said(data.in_use(analysis)) == f"In use: table.csv, with {rows} rows {when} and 4 indicators."
    assert said(data.understood(analysis)) == f"{rows} rows {when} and 4 indicators are ready to analyse."
    assert said(components.retained(analysis)).endswith(f"between rows {when}.")
    assert f"between rows {when};" in said(components.plane(analysis, ["PC1", "PC2"]))
    assert said(clusters.grouping(analysis)).startswith(f"The rows {when} fall into 2 clusters")
    assert said(ranking.headline(analysis)).startswith(f"Lowest on the index {when}: ")
    assert said(ranking.listed(analysis)).startswith(f"The lowest 2 on the index {when}, from the bottom: ")
    assert data.dated_title(analysis, "{x}", ENGLISH) == f"{{x}} {when}"


def test_a_panels_tables_name_the_year_and_other_tables_none():
    assert_table(
        component_tables.scores(panel(rows__year="2011"), ENGLISH),
        {"Town": NAMES, "Year": "2011", "PC1": PC1, "PC2": PC2},
    )
    assert data.dated_title(pairs(), "PC1", ENGLISH) == "PC1"
    assert data.dated_title(panel(), "PC1", Translator("bn")) == "২০২২ সালের PC1"


def test_a_base_year_that_cannot_be_fitted_is_an_omission():
    table = pd.concat([PANEL, PAIRS.head(2).assign(Year=2001)], ignore_index=True)
    assert omissions(panel(table)) == []
    assert said([each.message for each in omissions(panel(table, base_year="2001"))]) == [
        "The years cannot be compared. PCA needs at least three rows of data, and there are 2."
    ]


def test_a_later_file_gets_its_scores_and_changes_by_name():
    analysis = with_later(pairs(clusters__count=2), LATER[::-1])
    # The steps sum to 4, so their mean is 0.5 / √480.
    assert said(findings.later_headline(analysis, analysis.projection)) == (
        "In next.csv, PC1 rose for 5 of 8, and changed by +0.02 on average."
    )
    found = tables.projected(analysis, ENGLISH)
    assert list(found)[:2] == ["Name", "Cluster"]
    expected = {"Name": NAMES, "PC1": PC1 + CHANGES, "PC2": PC2, "Change in PC1": CHANGES, "Change in PC2": 0.0}
    assert_table(found.drop(columns="Cluster")[::-1].reset_index(drop=True), expected)
    assert list(tables.projected(analysis, ENGLISH, ["PC2"])) == ["Name", "Cluster", "PC2", "Change in PC2"]


def test_a_later_row_goes_to_the_nearest_cluster():
    analysis = with_later(clumps(), CLUMPS.assign(Along=[41, 39, 9, 40, 42, 40, 40, 10]))
    assert tables.projected(analysis, ENGLISH)["Cluster"].tolist() == [2, 2, 1, 2, 2, 2, 2, 1]


def test_later_rows_with_new_names_have_scores_but_no_changes():
    analysis = with_later(pairs(), LATER.assign(Town=[f"New {name}" for name in NAMES]))
    assert said(findings.later_headline(analysis, analysis.projection)) == (
        "The 8 rows of next.csv have scores, but none could be paired by name with an analysed row."
    )
    assert list(tables.projected(analysis, ENGLISH)) == ["Name", "Cluster", "PC1", "PC2"]


HOLD, SAME = (
    "The components still hold (lowest congruence 0.95).",
    "The clusters still hold (adjusted Rand index 0.65).",
)


@pytest.mark.parametrize(
    ("congruence", "agreement", "expected"),
    [
        ([0.99, 0.95], 0.65, [HOLD, SAME]),
        ([0.95, 1], 0.64, [HOLD, "The clusters have changed (adjusted Rand index 0.64, where 1 means the same)."]),
        (
            [0.99, 0.94],
            0.65,
            [
                "Not every component still holds. Changed: PC2 (congruence down to 0.94, where 0.95 means the same).",
                SAME,
            ],
        ),
        (None, None, ["The later file has too few rows to say whether the components and clusters still hold."]),
    ],
)
def test_whether_the_analysis_still_holds(congruence, agreement, expected):
    congruence = congruence and pd.Series(congruence, ["PC1", "PC2"])
    projection = replace(with_later(pairs(), LATER).projection, congruence=congruence, agreement=agreement)
    assert said(findings.still_holds(projection)) == expected


def test_percentages_given_as_fractions_are_asked_about_and_converted():
    analysis = with_later(pairs(), LATER.assign(Poverty=LATER["Poverty"] / 100))
    # Poverty is 30, 32, 46, 40, 60, 54, 68 and 70.
    assert said(omission(analysis, "projection").message) == (
        "The later file needs an answer on the Trends page. The later file seems to use other units: Poverty "
        "(typically 50, now 0.50)."
    )
    converted = analysis.choosing("later.factors", {"Poverty": 100.0}).projection
    np.testing.assert_allclose(converted.scores["PC1"], PC1 + CHANGES)
    assert said([each.message for each in converted.notices]) == [
        "In the later file, these were multiplied by 100: Poverty."
    ]
    real = analysis.choosing("later.factors", {"Poverty": 1.0}).projection
    np.testing.assert_allclose(real.scores["PC1"], PC1 + CHANGES + 0.99 * PAIRS["Poverty"] / np.sqrt(480))
    assert real.notices == ()


@pytest.mark.parametrize(
    ("earlier", "later", "factor"),
    [
        ([20, 40, 60], [0.2, 0.4, 0.6], 100),
        ([0.2, 0.4, 0.6], [20, 40, 60], 0.01),
        ([2, 4, 6], [0.5, 0.8, 0.9], 100),  # from 4% to 80%, as fractions
        ([2000, 4000, 6000], [3, 5, 7], 1000),
        ([2, 4, 6], [16, 32, 48], 0.1),
        ([2, 4, 6], [15, 31, 47], None),
        ([1.5, 2, 2.5], [0.5, 0.8, 1], None),
        ([0, 0, 0, 40], [0, 0, 0, 45], None),
        ([20, 40, 60], [0, 0, np.nan], None),
    ],
)
def test_which_changes_look_like_another_unit(earlier, later, factor):
    found = scale_changes(pd.DataFrame({"a": earlier}), pd.DataFrame({"a": later}))
    assert found == ([] if factor is None else [ScaleChange("a", earlier[1], later[1], factor)])


def test_a_later_file_stays_while_its_reading_can_be_corrected_and_is_refused_otherwise():
    unclear = b"Town;Income;Poverty;Doctors;Roads\nAlta;72,000;30;61;51\nBerg;62,000;32;45;59\nCove;64,000;46;35;37\n"
    analysis = with_later(pairs(), unclear).checked()
    assert "can be read two ways" in said(omission(analysis, "projection").message)
    with_comma = analysis.choosing("later.reading", replace(analysis.spec.later.reading, decimal=","))
    np.testing.assert_allclose(with_comma.projection.scores["PC1"], PC1[:3])
    with pytest.raises(InputError, match="empty"):
        with_later(pairs(), b"").checked()
