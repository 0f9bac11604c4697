"""What charts are labelled with, and what is said beneath them."""

from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest

from pca_core.base.i18n import ENGLISH
from pca_core.views.components import findings, tables
from pca_core.views.components.biplot import BiplotView, biplot, correlation_circle
from pca_core.views.components.heatmaps import component_batches, loadings_heatmap
from pca_core.views.components.scree import scree
from pca_core.views.places.figures import MapView, choropleth, profile_chart
from pca_core.views.ranking.figures import chance_colouring, rank_chart
from pca_core.views.shared.colouring import colouring
from tests.core.small_tables import (
    DIVISIONS,
    FORD_AND_ELM_SWAPPED,
    PAIRS,
    PC1,
    PC2,
    RANKS,
    given,
    ladder,
    pairs,
    said,
    texts,
    with_chances,
    with_covariances,
)
from tests.support import analysis_of, correlated


def drawn(analysis, keys, colour="cluster:", **view):
    return biplot(analysis, BiplotView(keys, **view), colouring(analysis, colour, ENGLISH), ENGLISH)


def test_the_biplots_axes_and_arrows():
    figure, notes = drawn(pairs(), ("PC1", "PC2"))
    assert (figure.layout.xaxis.title.text, figure.layout.yaxis.title.text) == ("PC1 (45.0%)", "PC2 (40.0%)")
    # The longest arrow is √0.9, and reaches 0.9 of the way to the 95th percentile of the rows' distances.
    stretch = 0.9 * np.quantile(np.hypot(PC1, PC2), 0.95) / np.sqrt(0.9)
    assert said(notes) == [
        f"Arrows are loadings, stretched {stretch:.2f} times: indicators that point the same way rise together."
    ]


def test_the_biplot_says_what_it_leaves_out():
    analysis = pairs(PAIRS.assign(Kind=["old"] * 6 + ["new"] * 2))
    notes = drawn(analysis, ("PC1", "PC2"), "group:Kind", arrows=0, ellipses=True)[1]
    assert said(notes) == ["No ellipse for groups of fewer than 4 rows: new."]
    figure, notes = drawn(analysis_of(correlated(3000, 3), clusters__count=2), ("PC1", "PC2"), arrows=0)
    shown = sum(len(trace.x) for trace in figure.data if trace.hovertext)
    assert said(notes) == [f"{shown:,} of 3,000 rows are drawn: a random sample, and the extremes."]


@pytest.mark.parametrize("keys", [("PC1",), ("PC1", "PC2"), ("PC1", "PC2", "PC3")])
def test_a_found_row_is_named_at_its_point_even_with_names_off(keys):
    figure, _ = drawn(pairs(components__count=len(keys)), keys, names=False, found=3)
    labels = figure.layout.scene.annotations if len(keys) == 3 else figure.layout.annotations
    assert [label.x for label in labels if label.text == "Cove"] == [pytest.approx(PC1[2])]


def test_a_found_row_is_named_once_however_crowded_its_place():
    table = correlated(300, 4).assign(Town=[f"Town {chr(65 + at // 26)}{chr(97 + at % 26)}" for at in range(300)])
    analysis = analysis_of(table)
    for row in (analysis.components.scores.pow(2).sum(axis=1).agg(end) for end in ("idxmin", "idxmax")):
        figure, _ = drawn(analysis, ("PC1", "PC2"), found=row)
        names = [label.text for label in figure.layout.annotations] + list(figure.data[-1].text)
        assert names.count(table["Town"][row - 1]) == 1


@pytest.mark.parametrize("choices", [{"components__rotation": "promax"}, {"prepare__standardize": False}])
def test_the_correlation_circle_and_its_table_both_give_correlations_with_the_scores(choices):
    alike = np.kron([[0.7, 0.3], [0.3, 0.6]], np.ones((2, 2)))
    table = with_covariances(np.where(np.eye(4), 1, alike)) * [1, 2, 3, 4]
    table["Extra"] = table["a"] - table["c"]
    analysis = analysis_of(table, components__count=2, columns__roles={"Extra": "supplementary"}, **choices)
    keys = analysis.components.keys[::-1]
    expected = np.corrcoef(table.T, analysis.components.scores[keys].T)[:5, 5:]
    found = tables.circle(analysis, ENGLISH, keys).set_index("Indicator")
    assert list(found) == [f"Correlation with {key}" for key in keys] and list(found.index) == list(table)
    np.testing.assert_allclose(found, expected)
    arrows = [trace for trace in correlation_circle(analysis, keys, ENGLISH).data if trace.hovertext]
    tips = {trace.hovertext[at]: (trace.x[at], trace.y[at]) for trace in arrows for at in range(1, len(trace.x), 3)}
    np.testing.assert_allclose([tips[name] for name in table], expected)


def test_loadings_are_called_correlations_only_where_they_are():
    assert said(findings.loadings_are(pairs(components__rotation="varimax"))) == (
        "A loading is an indicator's correlation with the component, if standardised. An axis is its weight in the "
        "score."
    )
    assert said(findings.loadings_are(pairs(components__rotation="promax"))) == (
        "These are pattern loadings: what a component adds to an indicator, with the others held still. An axis is "
        "the indicator's weight in the score."
    )
    assert said(findings.loadings_are(texts())) == (
        "A word with a positive loading is used more in texts that score high on the component."
    )


def test_the_heatmap_writes_each_loading_and_shows_any_batch_of_components():
    figure = loadings_heatmap(given(pairs(), uncertainty=None), ["PC2"], ENGLISH)
    assert list(figure.layout.xaxis.ticktext) == ["PC2<br>40%"]
    cells = dict(zip(figure.layout.yaxis.ticktext, figure.data[0].text, strict=True))
    assert {name: row[0] for name, row in cells.items()} == {
        "Doctors": "0.89",  # √0.8
        "Roads": "0.89",
        "Income": "0.00",
        "Poverty": "0.00",
    }
    assert component_batches(list(range(28))) == [list(range(12)), list(range(12, 24)), list(range(24, 28))]


def steadiness(too_close, rows_drawn=None):
    uncertainty = SimpleNamespace(too_close=too_close, rows_drawn=rows_drawn)
    return said(findings.steadiness(given(pairs(), uncertainty=uncertainty)))


def test_components_that_are_too_close_are_told_in_one_sentence():
    ending = "are too close to tell apart: with other rows they could trade places. Read them together."
    assert steadiness([]) == []
    assert steadiness([(2, 3)]) == [f"PC2 and PC3 {ending}"]
    assert steadiness([(at, at + 1) for at in range(5, 17)]) == [f"PC5 to PC17 {ending}"]
    assert steadiness([(1, 2), (3, 4), (4, 5), (9, 10)]) == [
        "Within each of these groups the components are too close to tell apart, and with other rows could trade "
        "places: (PC1 and PC2), (PC3 to PC5) and (PC9 and PC10). Read each group together."
    ]


def test_what_is_said_of_intervals_that_are_partial_or_absent():
    assert steadiness([], 3000) == ["Intervals come from resamples of 3,000 rows, scaled to the whole table."]
    assert said(findings.steadiness(pairs(PAIRS.head(7)))) == [
        "There are too few rows, or too many indicators, to resample this table for intervals."
    ]
    assert said(findings.steadiness(texts())) == ["Texts differ in many small ways, so small shares are usual."]


def test_the_scree_plot_tells_kept_from_not_kept():
    traces = scree(pairs(), ENGLISH).data
    assert [(trace.name, list(trace.hovertext)) for trace in traces[:2]] == [
        ("Kept", ["PC1: 1.8", "PC2: 1.6"]),
        ("Not kept", ["PC3: 0.4", "PC4: 0.2"]),
    ]
    assert list(traces[-2].hovertext)[1:] == ["PC1–PC2: 85.0%", "PC1–PC3: 95.0%", "PC1–PC4: 100.0%"]


def test_the_rank_chart_and_the_map_of_chances():
    # Ford is among the lowest three in half the resamples and in the one variant: 75%.
    analysis = with_chances(ladder(), [RANKS, FORD_AND_ELM_SWAPPED], [RANKS])
    figure = rank_chart(analysis, ENGLISH, 4)
    assert list(figure.layout.yaxis.ticktext) == ["Holt", "Ford", "Glen", "Elm"]
    assert list(figure.layout.yaxis2.ticktext) == ["100%", "75%", "100%", "25%"]
    assert [(trace.name, list(trace.hovertext)) for trace in figure.data if trace.hovertext] == [
        ("Lowest 3", ["Rank 8, from 8 to 8", "Rank 7, from 5 to 7", "Rank 6, from 6 to 6"]),
        ("Next", ["Rank 5, from 5 to 7"]),
    ]
    colours = chance_colouring(analysis, ENGLISH)
    assert colours.title == "Chance of being among the lowest 3"
    assert [colours.categories[at] for at in colours.values[3:7]] == [
        "Under 10%",
        "10% to 50%",
        "50% to 90%",
        "90% or more",
    ]


def test_a_maps_hover_and_scale_and_a_profiles_legend():
    analysis = pairs(PAIRS.assign(Town=DIVISIONS).head(7))
    filled, grey = choropleth(
        analysis.mapped, colouring(analysis, "indicator:Income", ENGLISH), MapView(), ENGLISH
    ).data[:2]
    assert (filled.hovertext[0], list(grey.hovertext)) == ("<b>Barishal</b><br>72", ["Sylhet: no data"])
    # Of 36, 38, 46, 54, 62, 64 and 72, the 5th percentile is 36.6 and the 95th 69.6.
    assert list(filled.colorbar.ticktext) == ["≤ 36.6", "53.1", "≥ 69.6"]
    profile = pd.DataFrame({"value": [72], "filled": [True], "overall": [54], "percentile": [90]}, ["Income"])
    place, middle = profile_chart(profile, "Barishal", "Median of 7 places", ENGLISH).data[:2]
    assert (place.name, middle.name) == ("Barishal", "Median of 7 places")
    assert list(place.hovertext) == ["72 (filled)<br>Median of 7 places: 54"]
