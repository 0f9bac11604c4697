"""Faults that users of other PCA tools report, each with its right result."""

import numpy as np
import pandas as pd
import pytest
from sklearn.datasets import load_iris, load_wine

from pca_core import InputError, analyze
from pca_core.analysis.samples import shared_sample
from pca_core.base.i18n import ENGLISH
from pca_core.views.components.biplot import BiplotView, biplot
from pca_core.views.components.heatmaps import loadings_heatmap
from pca_core.views.components.scree import scree
from pca_core.views.shared.colouring import colouring
from tests.support import analysis_of, codes, correlated, read, reference_table, sample_table


def said(result, code):
    return next(each["message"] for each in result.notices if each["code"] == code)


@pytest.mark.parametrize("how", ["left out", "dropped for a gap"])
def test_other_rows_keep_their_own_results_when_the_first_goes(how):
    table = sample_table()
    expected = analysis_of(table.iloc[1:])
    if how == "left out":
        found = analysis_of(table, rows__left_out=(1,))
    else:
        table.iloc[0, 6] = np.nan
        found = analysis_of(table, prepare__gaps="drop")
    assert found.prepared.labels.tolist() == table["District"][1:].tolist()
    np.testing.assert_allclose(found.components.scores, expected.components.scores, atol=1e-12)
    assert found.clusters.numbers.tolist() == expected.clusters.numbers.tolist()
    on_map = found.mapped.mean(found.components.scores["PC1"])
    np.testing.assert_allclose(on_map[table["P-code"][1:]], expected.components.scores["PC1"], atol=1e-12)
    assert found.mapped.without_data == [table["P-code"][0]]


def test_usarrests_eigenvalues_and_kaiser():
    # R: summary(prcomp(USArrests, scale. = TRUE)), and then without scaling.
    result = analyze(reference_table("usarrests"))
    assert result.eigenvalues.round(3).tolist()[:2] == [2.480, 0.990]
    assert result.analysis.count_by("kaiser", 0.95) == 1
    assert result.explained["PC1"] == pytest.approx(0.620, abs=5e-4)
    centred = analyze(reference_table("usarrests"), standardize=False)
    assert centred.explained["PC1"] == pytest.approx(0.9655, abs=5e-5)
    assert centred.analysis.count_by("kaiser", 0.95) is None


def test_a_loading_is_not_an_axis():
    # R's rotation has 0.536, and times the root of 2.480 that is 0.844.
    result = analyze(reference_table("usarrests"))
    assert result.loadings.at["Murder", "PC1"] == pytest.approx(0.844, abs=5e-4)
    assert result.axes.at["Murder", "PC1"] == pytest.approx(0.536, abs=5e-4)


@pytest.mark.parametrize(
    "choices", [{}, {"prepare__standardize": False}, {"clusters__count": 6}, {"components__rotation": "varimax"}]
)
@pytest.mark.parametrize("seed", [1, 2])
def test_order_of_rows_and_columns_changes_nothing(seed, choices):
    table = sample_table()
    shuffled = table.sample(frac=1, random_state=seed).sample(frac=1, axis="columns", random_state=seed)

    def results(frame):
        analysis = analysis_of(frame, **choices)
        by_row = analysis.components.scores.assign(
            cluster=analysis.clusters.numbers,
            confidence=analysis.stability.confidence,
            colour=colouring(analysis, "group:Division", ENGLISH).values,
        )
        by_indicator = pd.concat([analysis.components.loadings, analysis.uncertainty.low], axis="columns")
        return by_row.set_axis(analysis.prepared.labels).sort_index(), by_indicator.sort_index()

    for found, expected in zip(results(shuffled), results(table), strict=True):
        pd.testing.assert_frame_equal(found, expected, atol=1e-6)


@pytest.mark.parametrize("name", ["Id", "x", "Unnamed: 0"])
def test_a_serial_column_stays_out(name):
    iris = load_iris(as_frame=True).data.assign(**{name: range(1, 151)}).sample(frac=1, random_state=0)
    result = analyze(iris, standardize=False)
    assert name not in result.indicators
    assert result.explained["PC1"] == pytest.approx(0.9246, abs=1e-4)  # R: summary(prcomp(iris[, 1:4]))


def test_constant_empty_and_repeated_columns_are_named_and_the_analysis_goes_on():
    table = reference_table("usarrests")
    table = table.assign(Flat=7, Blank=np.nan, Again=table["Murder"], Other=table["Rape"][::-1].to_numpy())
    result = analysis_of(table.rename(columns={"Other": "Rape"}).to_csv(index=False))
    assert list(result.prepared.indicators) == ["Murder", "Assault", "UrbanPop", "Rape", "Rape (2)"]
    told = {each.code: ENGLISH(each.message) for each in result.notices}
    for code, column in [
        ("left_out_constant", "Flat"),
        ("left_out_empty", "Blank"),
        ("left_out_repeat", "Again"),
        ("repeated_name", "Rape (2)"),
    ]:
        assert column in told[code]


def test_four_rows_give_three_components():
    result = analyze(correlated(4, 17))
    assert len(result.eigenvalues) == 3
    assert result.eigenvalues.sum() == pytest.approx(17)
    assert result.to_dict()["kmo"] is None


def test_pure_noise_is_called_noise_and_still_drawn():
    analysis = analysis_of(pd.DataFrame(np.random.default_rng(3).normal(size=(64, 10))))
    assert "only_noise" in codes(analysis.notices)
    assert analysis.count == 2
    picture, _ = biplot(analysis, BiplotView(("PC1", "PC2")), colouring(analysis, "cluster:", ENGLISH), ENGLISH)
    assert all(
        figure.data
        for figure in (picture, scree(analysis, ENGLISH), loadings_heatmap(analysis, ["PC1", "PC2"], ENGLISH))
    )


def test_decathlons_second_component_is_a_close_call():
    # In R, 5.8% of 20,000 tables of 41 x 10 normal numbers had a second eigenvalue as large.
    result = analyze(reference_table("decathlon"))
    assert result.analysis.noise.draws >= 1000
    assert said(result, "close_call").startswith("Component 2 is a close call")


def test_ten_gaps_are_filled_and_listed():
    table = sample_table()
    for row in range(10):
        table.iloc[6 * row, 5 + row] = np.nan
    result = analyze(table)
    assert len(result.scores) == 64
    for row in range(10):
        assert f"{table['District'][6 * row]}, {table.columns[5 + row]}" in said(result, "filled")


def test_biplot_of_unscaled_iris():
    analysis = analysis_of(load_iris(as_frame=True).data, prepare__standardize=False, components__count=2)
    figure, _ = biplot(analysis, BiplotView(("PC1", "PC2")), colouring(analysis, "cluster:", ENGLISH), ENGLISH)
    assert figure.layout.yaxis.scaleanchor == "x"
    shafts = figure.data[0]  # for each arrow: the origin, its tip, and a break
    tips = dict(zip(shafts.hovertext[1::3], np.column_stack([shafts.x, shafts.y])[1::3], strict=True))
    assert {note.text for note in figure.layout.annotations} == set(tips)
    drawn, loadings = (
        np.array([tips[name] for name in analysis.prepared.indicators]),
        analysis.components.loadings.to_numpy(),
    )
    np.testing.assert_allclose(drawn / loadings, drawn[0, 0] / loadings[0, 0])
    for along, (low, high) in zip(drawn.T, (figure.layout.xaxis.range, figure.layout.yaxis.range), strict=True):
        assert low < along.min() < along.max() < high
    sepal, petal = tips["sepal length (cm)"], tips["petal length (cm)"]
    correlation = load_iris(as_frame=True).data.corr().at["sepal length (cm)", "petal length (cm)"]
    assert sepal @ petal / np.linalg.norm(sepal) / np.linalg.norm(petal) == pytest.approx(correlation, abs=0.03)


def test_labels_may_repeat():
    table = reference_table("usarrests")
    table.loc[1:3, "State"] = "Alabama"
    assert analyze(table).to_dict()["rows"][:5] == ["Alabama"] * 4 + ["California"]


def test_sample_with_defaults():
    # In R the eigenvalues are 4.38, 2.72 and 1.18, against 1.99, 1.71 and 1.50 for noise. On two components,
    # kmeans(nstart = 500) has its best silhouette with 59 and 5 districts (0.61), and its next with these (0.43).
    analysis = shared_sample("bangladesh")
    assert analysis.count == 2
    assert analysis.clusters.sizes.tolist() == [40, 20, 4]
    assert next(ENGLISH(each.message) for each in analysis.notices if each.code == "lopsided_split") == (
        "A split into 2 has a better silhouette, but was passed over: one of its clusters holds 92% of the rows."
    )
    assert analysis.components.scores["PC1"].groupby(analysis.clusters.numbers).mean().is_monotonic_increasing


def test_semicolons_with_decimal_commas():
    assert read("name;a;b\nx;0,435;1\ny;1,286;2\n").numbers["a"].tolist() == [0.435, 1.286]


@pytest.mark.parametrize(
    ("cell", "value"),
    [("42%", 42), (" 67,311,748 ", 67311748), ("12,34,567", 1234567), ("৭৪.৬৬", 74.66), ("−3.2", -3.2)],
)
def test_numbers_as_people_type_them(cell, value):
    assert read(f'name,a,b\nx,"{cell}",1\ny,5,2\n').numbers["a"].tolist() == [value, 5]


def places_of(column, name="place"):
    return analysis_of(correlated(len(column), 3).assign(**{name: column})).dataset.placing


def test_names_are_matched_by_rule_and_not_by_likeness():
    found = places_of(["Nawabganj", "Meherpur", "Sherpur", "Chittagong", "Habiganj"])
    assert found.names.tolist() == ["Chapainababganj", "Meherpur", "Sherpur", "Chattogram", "Habiganj"]


def test_the_eight_division_names_are_divisions():
    found = places_of(["Barisal", "Chittagong", "Dhaka", "Khulna", "Mymensingh", "Rajshahi", "Rangpur", "Sylhet"])
    assert found.level == "division"
    assert found.codes.tolist() == ["BD10", "BD20", "BD30", "BD40", "BD45", "BD50", "BD55", "BD60"]


def test_a_serial_column_is_not_district_codes():
    assert places_of(list(range(1, 65)), "district_code") is None


def test_codes_from_before_mymensingh_division():
    assert places_of([3039, 3061, 3072, 3089], "geocode").codes.tolist() == ["BD4539", "BD4561", "BD4572", "BD4589"]


def test_a_sum_of_other_columns_leaves_kmo_undefined_and_says_why():
    table = reference_table("usarrests")
    result = analyze(table.assign(Violent=table["Murder"] + table["Assault"] + table["Rape"]))
    assert (result.kmo, result.bartlett, result.eigenvalues.iloc[-1]) == (None, None, 0)
    assert ENGLISH(result.analysis.adequacy.why_undefined).endswith("Murder, Assault, Rape and Violent")


def test_a_group_of_two_gets_no_ellipse():
    analysis = analysis_of(correlated(30, 4).assign(kind=["pair"] * 2 + ["rest"] * 28))
    view = BiplotView(("PC1", "PC2"), ellipses=True)
    figure, notes = biplot(analysis, view, colouring(analysis, "group:kind", ENGLISH), ENGLISH)
    assert "No ellipse for groups of fewer than 4 rows: pair." in map(ENGLISH, notes)
    assert "Covers about 95% of a group's rows" in [trace.name for trace in figure.data]


def test_varimax_variances_stand_beside_the_unrotated():
    # R: colSums(varimax(loadings, eps = 1e-14)$loadings^2)
    kept = analyze(reference_table("usarrests"), components=2, rotate="varimax").analysis.components
    assert kept.variances.round(3).tolist() == [2.261, 1.209]
    assert kept.subspace.eigenvalues.round(3).tolist() == [2.480, 0.990]


def test_bootstrap_matches_components_that_trade_places():
    analysis = analysis_of(load_wine(as_frame=True).data.sample(64, random_state=0), components__count=5)
    found = analysis.uncertainty
    assert found.moved[0] < 0.05
    assert found.moved[3:5].max() > 0.25
    assert {(3, 4), (4, 5), (5, 6)} & set(found.too_close)
    # Unmatched signs would stretch the strongest loading's interval across zero.
    assert found.low.at["flavanoids", "PC1"] * found.high.at["flavanoids", "PC1"] > 0.5


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"", "empty"),
        (b"a,b,c\n", "no rows"),
        (b"a,b,c\n1,2,3\n", "at least three rows"),
        (b"name,a\nx,1.5\ny,2.5\nz,7\n", "Only one column"),
        (b"name,kind\nx,u\ny,v\nz,w\n", "only text"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)) * 9, "not a table"),
        (b"\xff\xd8\xff\xe0\0\x10JFIF\0" + np.random.default_rng(0).bytes(3000), "not a table"),
        (b"PK\x03\x04 cut short", "cannot be read as a workbook"),
    ],
    ids=["empty", "header only", "one row", "one number column", "text only", "png", "jpeg", "broken workbook"],
)
def test_unusable_input_gets_a_sentence(content, words):
    with pytest.raises(InputError, match=words):
        analysis_of(content).checked()
