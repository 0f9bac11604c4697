"""What is said of places: on a map, and in one place's profile."""

import numpy as np
import pandas as pd
import pytest
from matplotlib.colors import to_hex
from matplotlib.figure import Figure

from pca_core.base.i18n import ENGLISH
from pca_core.export.print_map import print_map
from pca_core.spec import RowFilter
from pca_core.views.places import findings, tables
from pca_core.views.shared.colouring import colouring
from pca_core.views.shared.theme import NO_DATA
from tests.core.small_tables import ANSWERS as TEXTS
from tests.core.small_tables import DIVISIONS, PAIRS, assert_table, pairs, said, texts, with_gaps
from tests.core.two_years import PANEL, panel
from tests.support import analysis_of, sample_table

# Income is 72, 62, 64, 46, 54, 36, 38 and 28, from Barishal to Sylhet.
BY_DIVISION = PAIRS.assign(Town=DIVISIONS).rename(columns={"Town": "Division"})
CODES = dict(zip(DIVISIONS, ["BD10", "BD20", "BD30", "BD40", "BD45", "BD50", "BD55", "BD60"], strict=True))
CREDIT = "Boundaries: BBS and OCHA, 2023."
LITERACY = "Literacy, age 7+ (%)"


def extremes(analysis, key):
    colours = colouring(analysis, key, ENGLISH)
    return said(findings.extremes(analysis.mapped, colours.values, colours.title))


def test_the_highest_and_lowest_place():
    assert extremes(pairs(BY_DIVISION), "indicator:Income") == "Income is highest in Barishal and lowest in Sylhet."
    assert extremes(pairs(BY_DIVISION), "indicator:Poverty") == "Poverty is highest in Sylhet and lowest in Barishal."


def test_a_panels_map_names_its_years():
    table = PANEL.assign(Town=DIVISIONS * 2).rename(columns={"Town": "Division"})
    assert extremes(panel(table), "indicator:Income") == "Income in 2022 is highest in Barishal and lowest in Sylhet."
    assert extremes(panel(table, rows__year="all"), "component:PC1").startswith("PC1 over 2011 to 2022 is highest in")


def printed(monkeypatch, analysis, key):
    """The print map as Matplotlib holds it when it is saved."""
    figures = []
    monkeypatch.setattr(Figure, "savefig", lambda figure, *_, **__: figures.append(figure))
    print_map(analysis, analysis.mapped, colouring(analysis, key, ENGLISH), ENGLISH)
    return figures[0]


def test_the_print_maps_title_legend_names_and_source(monkeypatch):
    table = PANEL.assign(Town=DIVISIONS * 2).rename(columns={"Town": "Division"})
    analysis = panel(table[~table["Division"].isin(["Rangpur", "Sylhet"])], rows__year="2011")
    figure = printed(monkeypatch, analysis, "indicator:Income")
    title, notes = (" ".join(text.get_text().split()) for text in figure.texts)
    assert title == "Income in 2011"
    assert notes == f"Source: table.csv. Grey, with no data: Rangpur and Sylhet. {CREDIT}"

    # The fifths of six values fall on the values themselves: 36, 46, 54, 62, 64 and 72.
    (axes,) = figure.axes
    legend = axes.get_legend()
    keys = {
        to_hex(patch.get_facecolor()): text.get_text()
        for patch, text in zip(legend.get_patches(), legend.texts, strict=True)
    }
    assert list(keys.values()) == ["36 to 46", "46 to 54", "54 to 62", "62 to 64", "64 to 72", "No data"]
    assert keys[to_hex(NO_DATA)] == "No data"

    areas = axes.collections[0]
    read_off = {
        name.get_text(): keys[to_hex(colour)]
        for name in axes.texts
        for outline, colour in zip(areas.get_paths(), areas.get_facecolors(), strict=True)
        if outline.contains_point(name.get_position())
    }
    expected = ["64 to 72", "54 to 62", "62 to 64", "36 to 46", "46 to 54", "36 to 46", "No data", "No data"]
    assert read_off == dict(zip(DIVISIONS, expected, strict=True))


def test_the_notes_name_grey_places_and_say_how_rows_are_averaged():
    assert said(findings.map_notes(pairs(BY_DIVISION).mapped)) == [CREDIT]
    shared = BY_DIVISION.assign(Division=[*DIVISIONS[:6], "Barishal", "Barishal"], Weight=[1.5, 1, 1, 1, 1, 1, 3, 6])
    only = {"columns__only": ("Income", "Poverty", "Doctors", "Roads"), "columns__roles": {"Division": "district"}}
    grey = "Grey, with no data: Rangpur and Sylhet."
    plain, weighted = pairs(shared.drop(columns="Weight"), **only), pairs(shared, columns__weight="Weight", **only)
    assert said(findings.map_notes(plain.mapped)) == [
        "A place with several rows shows their average, or their commonest group.",
        grey,
        CREDIT,
    ]
    assert said(findings.map_notes(weighted.mapped))[0] == (
        "A place with several rows shows their average, or their commonest group, weighted by “Weight”."
    )
    # Barishal is (72 + 38 + 28) / 3 = 46, or by weight (1.5 × 72 + 3 × 38 + 6 × 28) / 10.5 = 37.1.
    assert plain.place_profiles.of_place("BD10").at["Income", "value"] == pytest.approx(46)
    assert weighted.place_profiles.of_place("BD10").at["Income", "value"] == pytest.approx(390 / 10.5)


def test_why_a_place_is_grey():
    mapped = pairs(BY_DIVISION.head(7), rows__left_out=(1,)).mapped
    assert (
        said(findings.no_data(mapped, CODES["Sylhet"])) == "Sylhet has no data: no row of the table was matched to it."
    )
    assert said(findings.no_data(mapped, CODES["Barishal"])) == (
        "Barishal has no data here: it is in the table, but not among the rows analysed."
    )


def test_a_place_that_is_absent_from_the_middle_of_the_list_has_no_row():
    mapped = pairs(BY_DIVISION.drop(index=3)).mapped
    assert said(findings.no_data(mapped, CODES["Khulna"])).endswith("no row of the table was matched to it.")


def test_the_caption_gives_the_values_at_which_colours_stop():
    assert said(findings.saturation(pd.Series(range(0, 201, 2)), centred=False)) == [
        "Colours stop at the 5th and 95th percentiles, 10 and 190, so that extremes do not wash out the rest."
    ]
    # The distances from zero are 0 to 100.
    assert said(findings.saturation(pd.Series(np.arange(101) * (-1) ** np.arange(101)), centred=True)) == [
        "Colours stop at −90 and 90, the 90th percentile of distance from zero, so that extremes do not wash out the "
        "rest."
    ]
    assert findings.saturation(pd.Series([1] * 5 + [2] * 5), centred=False) == []


def test_the_maps_table_has_every_place_with_its_code():
    analysis = pairs(BY_DIVISION.head(7))
    income = analysis.mapped.mean(analysis.prepared.original["Income"])
    assert_table(
        tables.by_place(analysis, ENGLISH, {"Income": income}),
        {"Place": DIVISIONS, "P-code": list(CODES.values()), "Income": [72, 62, 64, 46, 54, 36, 38, np.nan]},
    )
    assert tables.by_place(pairs(), ENGLISH, {}).empty


def profile(analysis, code):
    profiles = analysis.place_profiles
    medians = findings.median_name(profiles), profiles.geography.words.parent_median
    return tables.profile(profiles.of_place(code), ENGLISH, *medians)


@pytest.mark.parametrize("choices", [{}, {"rows__left_out": (2, 3)}, {"rows__filters": (RowFilter("Income", (), 40),)}])
def test_the_national_median_is_the_same_whichever_places_are_analysed(choices):
    analysis = pairs(BY_DIVISION, **choices)
    assert_table(
        profile(analysis, "BD10"),
        {
            "Indicator": ["Income", "Poverty", "Doctors", "Roads"],
            "Value": [72, 30, 61, 51],
            "National median": BY_DIVISION.median(numeric_only=True).to_numpy(),
            "Filled": False,
        },
    )
    # Above seven of the eight and level with itself; and below seven.
    assert analysis.place_profiles.of_place("BD10")["percentile"].tolist()[:2] == [93.75, 6.25]


def test_one_divisions_districts_are_still_compared_with_the_country():
    table = sample_table()
    found = profile(analysis_of(table, rows__filters=(RowFilter("Division", ("Rangpur",)),)), "BD5549")
    literacy = found.set_index("Indicator").loc[LITERACY]
    assert literacy["Value"] == table.set_index("District").at["Kurigram", LITERACY]
    assert literacy["National median"] == table[LITERACY].median()
    assert literacy["Division median"] == table.loc[table["Division"] == "Rangpur", LITERACY].median()


def test_a_filter_within_places_and_the_year_hold_for_the_median_too():
    income = BY_DIVISION["Income"]
    parts = [
        BY_DIVISION.assign(Year=year, Area=area, Income=income + extra)
        for year, area, extra in [
            (2011, "Town", 0),
            (2011, "Village", 100),
            (2022, "Town", 200),
            (2022, "Village", 300),
        ]
    ]
    filters = (RowFilter("Area", ("Village",)), RowFilter("Poverty", (), None, 55))
    analysis = pairs(pd.concat(parts, ignore_index=True), rows__year="2011", rows__filters=filters)
    assert profile(analysis, "BD10").iloc[0].tolist()[:3] == ["Income", 172, 150]


def test_a_median_of_some_places_is_not_called_national_and_leaves_out_filled_values():
    found = profile(pairs(with_gaps(BY_DIVISION.head(7), Income=[0])), "BD10")
    # The other six have 62, 64, 46, 54, 36 and 38.
    assert found.iloc[0].to_dict() == {"Indicator": "Income", "Value": 50, "Median of 7 places": 50, "Filled": True}
    assert found["Filled"].tolist() == [True, False, False, False]
    assert profile(pairs(with_gaps(BY_DIVISION, Income=[0]), prepare__gaps="mean"), "BD10").iloc[0, 2] == 46


def test_texts_are_profiled_by_their_scores():
    analysis = texts(TEXTS.assign(District=["Bhola", "Bhola", "Feni", "Feni", "Pabna", "Pabna"]))
    found = profile(analysis, "BD1009")
    # The two kinds of answer are √2 apart, and the mean is a third of the way from the commoner.
    assert list(found)[:3] == ["Indicator", "Value", "Median of 3 places"]
    np.testing.assert_allclose(np.abs(found.iloc[0, 1:3].to_numpy(dtype=float)), np.sqrt(2) / 3)
