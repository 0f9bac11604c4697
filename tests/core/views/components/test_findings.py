"""What is said of the components."""

from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest

from pca_core.views.components import findings
from pca_core.views.components.quotes import typical_texts
from pca_core.views.own_words import translator_for
from tests.core.small_tables import (
    ANSWERS,
    PAIRS,
    F,
    G,
    H,
    clumps,
    copies_and_one_other,
    equally_correlated,
    exactly,
    given,
    pairs,
    said,
    texts,
    town_table,
    with_component_named,
    with_covariances,
)


def along(*axis):
    """Centred only, with the covariances axis axisᵀ + 50 I: PC1's loadings are in proportion to the axis."""
    matrix = np.outer(axis, axis) + 50 * np.eye(len(axis))
    return exactly(with_covariances(matrix), prepare__standardize=False, components__count=1)


@pytest.mark.parametrize(
    ("count", "sentence"),
    [
        (1, "1 component holds 45% of the differences between rows."),  # 1.8 / 4
        (2, "2 components hold 85% of the differences between rows."),  # (1.8 + 1.6) / 4
        (3, "3 components hold 95% of the differences between rows."),
    ],
)
def test_the_share_that_is_kept(count, sentence):
    assert said(findings.retained(pairs(components__count=count))) == sentence


@pytest.mark.parametrize("language", ["en", "bn"])
def test_a_sentence_tells_apart_long_names_that_differ_only_in_the_middle(language):
    names = [f"Level of schooling reached: {level} completed by the adults of the home" for level in ("all", "none")]
    analysis = exactly(equally_correlated(2, -0.8).set_axis(names, axis="columns"), components__count=1)
    sentence = translator_for(analysis, language)(findings.meaning(analysis, "PC1"))
    assert "Level of schooling reached: all…" in sentence and "Level of schooling reached: none…" in sentence


def test_nearly_all_is_not_called_all():
    one_of_two = exactly(equally_correlated(2, 0.992), components__count=1)  # (1 + 0.992) / 2
    assert said(findings.retained(one_of_two)) == "1 component holds 99.6% of the differences between rows."


def test_the_share_of_texts_that_lie_on_two_points():
    assert said(findings.retained(texts())) == "1 component holds 100% of the differences between texts."


def test_what_a_component_means():
    assert said(findings.meaning(pairs(), "PC1")) == "High PC1 means more Income, and less Poverty."
    assert said(findings.meaning(pairs(), "PC2")) == "High PC2 means more Doctors and Roads."


def test_the_meaning_follows_a_flip_and_a_name():
    analysis = with_component_named(with_component_named(pairs(), "PC1", "Need", flip=True), "PC2", flip=True)
    assert said(findings.meaning(analysis, "PC1")) == "High PC1: Need means more Poverty, and less Income."
    assert said(findings.meaning(analysis, "PC2")) == "High PC2 means less Doctors and Roads."


def test_units_are_dropped_from_names_in_a_sentence():
    analysis = pairs(PAIRS.rename(columns={"Poverty": "Poverty (%)"}))
    assert said(findings.meaning(analysis, "PC1")) == "High PC1 means more Income, and less Poverty."


def test_a_component_with_no_variance_has_no_meaning_and_no_ends():
    analysis = exactly(town_table(a=F, b=G, c=F + G), components__count=3)
    assert said(findings.meaning(analysis, "PC3")) == "PC3 holds no variance."
    assert said(findings.ends(analysis, "PC3")) == "All rows score the same on it."


def test_the_three_strongest_of_each_side_are_named_strongest_first():
    analysis = along(7, -6.5, 10, -8.5, 8, -7.5, 9, -6)
    assert findings.leading_indicators(analysis, "PC1") == (["c", "g", "e"], ["d", "f", "b"])
    assert said(findings.meaning(analysis, "PC1")) == "High PC1 means more c, g and e, and less d, f and b."


def test_an_indicator_is_named_from_55_percent_of_the_strongest_loading():
    assert findings.leading_indicators(along(10, 5.4, 5.6, -5.4, -5.6), "PC1") == (["a", "c"], ["e"])


@pytest.mark.parametrize(("loading", "named"), [(0.31, ["a", "b", "c"]), (0.29, ["a", "b"])])
def test_where_no_loading_reaches_three_tenths_only_two_are_named(loading, named):
    # Sixteen equal loadings, each the root of (1 + 15 r) / 16.
    analysis = exactly(equally_correlated(16, (16 * loading**2 - 1) / 15), components__count=1)
    assert findings.leading_indicators(analysis, "PC1") == (named, [])


def test_of_two_indicators_that_say_the_same_only_one_is_named():
    # a and b correlate at 0.95, and load more than c, which correlates with each at 0.7.
    analysis = exactly(with_covariances([[1, 0.95, 0.7], [0.95, 1, 0.7], [0.7, 0.7, 1]]), components__count=1)
    assert said(findings.meaning(analysis, "PC1")) == "High PC1 means more a and c."


def test_an_indicator_is_named_behind_29_that_say_the_same():
    rising, _ = findings.leading_indicators(exactly(copies_and_one_other(29), components__count=1), "PC1")
    assert rising == ["copy 0", "other"]


def test_the_highest_and_lowest_rows():
    assert said(findings.ends(pairs(), "PC1")) == (  # along F
        "Low means the reverse. Highest: Alta, Berg and Cove. Lowest: Holt, Glen and Ford."
    )
    assert said(findings.ends(pairs(), "PC2")) == (  # along G
        "Low means the reverse. Highest: Ford, Elm and Alta. Lowest: Cove, Dale and Holt."
    )


def test_a_flip_swaps_the_ends():
    assert said(findings.ends(with_component_named(pairs(), "PC1", flip=True), "PC1")) == (
        "Low means the reverse. Highest: Holt, Glen and Ford. Lowest: Alta, Berg and Cove."
    )


@pytest.mark.parametrize(
    ("values", "ends"),
    [
        ([1, 9, 8], "Highest: Berg. Lowest: Alta."),
        ([1, 9, 8, 2, 7], "Highest: Berg and Cove. Lowest: Alta and Dale."),
    ],
)
def test_an_end_names_at_most_half_of_the_rows(values, ends):
    analysis = exactly(town_table(a=values, b=2 * np.array(values)), components__count=1)
    assert said(findings.ends(analysis, "PC1")) == f"Low means the reverse. {ends}"


def test_no_row_is_at_both_ends():
    analysis = exactly(town_table(a=[7, 7, 7, 7, 7, 1], b=[5, 5, 5, 5, 5, 2]), components__count=1)
    assert said(findings.ends(analysis, "PC1")) == "Low means the reverse. Highest: Alta, Berg and Cove. Lowest: Ford."


def test_the_view_names_its_share_and_the_row_furthest_out_in_it():
    # Uncorrelated columns with mean 0, so they are the components. Their squares sum to 56, 26 and 18, of 100.
    table = town_table(a=[6, -4, -2, 0, 0, 0, 0, 0], b=[0, 0, 0, -4, 3, 1, 0, 0], c=[0, 0, 0, 0, 0, 0, 3, -3])
    analysis = clumps(table, components__count=3)
    assert said(findings.plane(analysis, ["PC1", "PC2"])) == (
        "This view shows 82% of the differences between rows; Alta stands furthest from the rest."
    )
    assert said(findings.plane(analysis, ["PC2", "PC3"])) == (
        "This view shows 44% of the differences between rows; Dale stands furthest from the rest."
    )


def test_furthest_is_measured_in_a_straight_line():
    # Uncorrelated, with mean 0. Alta is 10 from the centre; Berg and Cove are 9.2, but 13 along the axes.
    table = town_table(a=[-10, 7, 7, -4, 0], b=[0, 6, -6, 0, 0])
    assert said(findings.plane(clumps(table, components__count=2), ["PC1", "PC2"])) == (
        "This view shows 100% of the differences between rows; Alta stands furthest from the rest."
    )


def test_the_view_of_texts():
    assert said(findings.plane(texts(), ["PC1"])) == (
        "Texts that lie close together here say similar things. Point at one to read it."
    )


@pytest.mark.parametrize(("shown", "has_any"), [(None, True), (["PC2"], True), (["PC1"], False)])
def test_brackets_are_explained_only_where_some_are_shown(shown, has_any):
    unsteady = pd.DataFrame({"PC1": [False, False], "PC2": [False, True]})
    found = said(findings.brackets(given(pairs(), uncertainty=SimpleNamespace(unsteady=unsteady)), shown))
    assert found == (["Values in brackets are unsteady: with other rows they could be zero."] if has_any else [])


def test_too_few_rows_to_resample_give_no_brackets():
    assert findings.brackets(pairs(PAIRS[:7])) == []


def test_unrotated_loadings_are_called_correlations():
    assert said(findings.loadings_are(pairs())).startswith("A loading is an indicator's correlation with the component")


def test_the_best_and_worst_rebuilt_indicators():
    # PC1 is F, which holds all of a, half of b and c, and none of d.
    analysis = exactly(town_table(b=F + H, a=F, c=F - H, d=G), components__count=1)
    assert said(findings.rebuilding(analysis)) == (
        "The kept components rebuild a best (100% of its variance) and d worst (0%)."
    )


@pytest.mark.parametrize(("count", "share"), [(1, "90%"), (2, "100%")])
def test_indicators_that_are_rebuilt_alike_have_no_best_or_worst(count, share):
    analysis = pairs(PAIRS[["Town", "Income", "Poverty"]], components__count=count)  # 1.8 / 2, and then all
    assert said(findings.rebuilding(analysis)) == f"The kept components rebuild {share} of each indicator's variance."


@pytest.mark.parametrize(
    ("held", "ending"),
    [
        ([0.904, 0.896], "90% of each indicator's variance."),
        ([0.904, 0.894], "a best (90% of its variance) and b worst (89%)."),
        ([0.896, 0.906], "b best (91% of its variance) and a worst (90%)."),
    ],
)
def test_alike_means_the_same_whole_percentage(held, ending):
    analysis = given(pairs(), quality=SimpleNamespace(communalities=pd.Series(held, ["a", "b"])))
    assert said(findings.rebuilding(analysis)) == f"The kept components rebuild {ending}"


def test_the_words_at_each_end_of_a_component():
    # Three loadings of 1 / √3 outweigh two of 1 / √2, so the schools' end is the high one.
    rising, falling = findings.leading_indicators(texts(), "PC1")
    assert (sorted(rising), sorted(falling)) == (["books", "school", "teacher"], ["water", "well"])


def test_at_most_four_words_are_quoted_for_each_end_the_most_used_first():
    fruit = " ".join(["plum"] * 5 + ["pear"] * 4 + ["fig"] * 3 + ["lime"] * 2 + ["date"])
    analysis = texts(pd.DataFrame({"Answer": [fruit, fruit, "rain rain wind", "rain rain wind"]}))
    assert said(findings.meaning(analysis, "PC1")) == (
        "Texts high on PC1 say “plum”, “pear”, “fig” and “lime”; low ones say “rain” and “wind”."
    )


def test_typical_texts_come_from_their_own_end():
    assert typical_texts(texts(), "PC1") == (ANSWERS["Answer"][4:].tolist(), ANSWERS["Answer"][:3].tolist())


def test_a_repeated_text_is_given_once():
    answers = ["school teacher books"] * 4 + ["water well"] * 4
    assert typical_texts(texts(pd.DataFrame({"Answer": answers})), "PC1") == (["school teacher books"], ["water well"])


@pytest.mark.parametrize(("repeats", "texts_given"), [(49, 2), (50, 1)])
def test_typical_texts_are_sought_among_the_fifty_furthest_out(repeats, texts_given):
    answers = ["school teacher books"] * repeats + ["school teacher"] + ["water well"] * 60
    high, _ = typical_texts(texts(pd.DataFrame({"Answer": answers})), "PC1")
    assert high == ["school teacher books", "school teacher"][:texts_given]


def test_of_five_texts_an_end_gives_two_at_most():
    table = ANSWERS[1:]
    assert typical_texts(texts(table), "PC1") == (table["Answer"][3:].tolist(), table["Answer"][:2].tolist())


@pytest.mark.parametrize(("length", "is_cut"), [(170, False), (171, True)])
def test_a_text_of_over_170_letters_is_cut_at_a_word(length, is_cut):
    long = "school teacher books ".ljust(length, "z")
    high, _ = typical_texts(texts(pd.DataFrame({"Answer": [long, long, "water well", "water well"]})), "PC1")
    assert high == ["school teacher books…" if is_cut else long]
