from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from pca_core import InputError
from pca_core.analysis.edits import with_columns
from pca_core.base.i18n import ENGLISH
from pca_core.codebook.directions import suggested_direction
from pca_core.spec import JoinSpec
from tests.support import analysis_of, codes, correlated, sample_table, source_of

RNG = np.random.default_rng(0)
WHOLE, FRACTIONS = RNG.integers(3, 900, 40), RNG.random(40)


@pytest.mark.parametrize(
    "name",
    [
        "HH_ID",
        "Sl. No.",
        "upazila_code",
        "HDI rank",
        "lat",
        "Longitude",
        "Shape_Area",
        "poverty_se",
        "Std. Error",
        "CI lower",
        "95% CI upper",
        "Sample size",
        "Muslim (%)",
        "হিন্দু জনসংখ্যা",
        "Ethnic population share",
        "ক্রমিক",
    ],
)
def test_not_an_indicator(name):
    analysis = analysis_of(correlated(40, 3).assign(**{name: WHOLE}))
    assert name not in analysis.prepared.indicators
    assert any(name in ENGLISH(each.message) for each in analysis.data_notices)
    assert name in with_columns(analysis, {name: "indicator"}).prepared.indicators


@pytest.mark.parametrize(
    "name",
    [
        "Long jump",
        "Weight",
        "Mean years of schooling",
        "Has ID card (%)",
        "Rainfall",
        "CI sheet roof",
        "Poverty, upper line",
        "Acidity",
        "Price index",
        "Rule of law: percentile rank",
        "Household size",
        "UrbanPop",
        "Latrine",
    ],
)
@pytest.mark.parametrize("values", [WHOLE % 90, FRACTIONS], ids=["whole", "fractions"])
def test_any_other_number_is_an_indicator(name, values):
    assert name in analysis_of(correlated(40, 3).assign(**{name: values})).prepared.indicators


def counts_table():
    table = sample_table()
    counts = {
        name: (table[f"{name} (%)"] * table["Population"] / 100).round()
        for name in ("Poverty rate", "Financial account", "Internet use 2022")
    }
    return table[["District", "Population"]].assign(
        Poor=counts["Poverty rate"], Accounts=counts["Financial account"], Online=counts["Internet use 2022"]
    )


def test_counts_become_rates_and_that_can_be_undone():
    table = counts_table()
    analysis = analysis_of(table)
    np.testing.assert_allclose(
        analysis.prepared.original["Accounts (per 1,000)"], 10 * sample_table()["Financial account (%)"], atol=0.01
    )
    assert "rates" in codes(analysis.data_notices)
    assert (
        analysis.choosing("columns.counts", "raw").prepared.original["Accounts"].tolist() == table["Accounts"].tolist()
    )
    other = analysis.choosing("columns.denominator", "Online").prepared.original
    np.testing.assert_allclose(other["Accounts (per 1,000)"], 1000 * table["Accounts"] / table["Online"])


def test_counts_stay_out_beside_rates_unless_asked_for_by_name():
    table = sample_table().assign(Accounts=counts_table()["Accounts"])
    assert len(analysis_of(table).prepared.indicators) == 12
    chosen = analysis_of(table, columns__only=("accounts", "Population")).prepared.original
    assert chosen.to_numpy().tolist() == table[["Population", "Accounts"]].to_numpy().tolist()


def test_of_two_size_columns_the_one_that_counts_follow_is_taken():
    table = counts_table()
    misplaced = table["Population"].to_numpy(copy=True)
    misplaced[[6, 9, 10, 3]] = misplaced[[9, 6, 3, 10]]
    table.insert(1, "Population total", misplaced)
    analysis = analysis_of(table)
    assert analysis.dataset.roles.single("size") == "Population"
    told = next(ENGLISH(each.message) for each in analysis.mistakes if each.code == "near_twins")
    assert told.endswith("{}, {}, {} and {}.".format(*table["District"][[3, 6, 9, 10]]))


@pytest.mark.parametrize(
    ("column", "value", "code"),
    [(6, 180.5, "over_100"), (14, 13890.0, "far_value"), (14, -999.0, "far_value"), (0, "Bhola", "listed_twice")],
)
def test_likely_mistakes_are_pointed_out(column, value, code):
    table = sample_table().assign(**{"P-code": "x"})
    assert analysis_of(table).mistakes == []
    table.iloc[0, column] = value
    assert code in codes(analysis_of(table).mistakes)


def test_mostly_empty_rows_and_columns_are_left_out_and_not_filled():
    table = sample_table()
    table.iloc[:40, 5], table.iloc[50, 6:] = np.nan, np.nan
    analysis = analysis_of(table)
    assert analysis.prepared.values.shape == (63, 11)
    assert {"empty_columns", "empty_rows"} <= set(codes(analysis.data_notices))


def test_the_latest_well_filled_year_is_analysed():
    table = sample_table()
    sparse = table.assign(Year=2023, **dict.fromkeys(table.columns[6:], np.nan))
    analysis = analysis_of(pd.concat([table.assign(Year=2011), table.assign(Year=2022), sparse], ignore_index=True))
    assert (analysis.selection.year, len(analysis.prepared.ids)) == ("2022", 64)
    assert analysis.choosing("rows.year", "2011").prepared.ids[0] == 1


def test_a_survey_year_that_differs_by_row_drops_no_row():
    assert len(analysis_of(sample_table().assign(Year=[2019, 2022] * 32)).prepared.ids) == 64


def test_regions_among_countries_stay_out_of_the_fit():
    names = ["Nepal", "World", "South Africa", "South Asia", "Chad", "High income", "Peru", "Central African Republic"]
    found = analysis_of(correlated(8, 3).assign(Country=names)).prepared.labels
    assert found.tolist() == ["Nepal", "South Africa", "Chad", "Peru", "Central African Republic"]


def test_totals_stand_for_their_urban_and_rural_parts():
    table = pd.concat([sample_table().assign(Area=area) for area in ("Urban", "Total", "Rural")], ignore_index=True)
    assert list(analysis_of(table).prepared.ids) == list(range(65, 129))


@pytest.mark.parametrize(
    ("name", "direction"),
    [
        ("Poverty rate", "lower"),
        ("literacy_7plus_pct", "higher"),
        ("No electricity (%)", "lower"),
        ("Non-poor", "higher"),
        ("Without toilet, open defecation", "lower"),
        ("Sex ratio", "neither"),
        ("দারিদ্র্যের হার", "lower"),
    ],
)
def test_suggested_directions(name, direction):
    assert suggested_direction(name) == direction


def joined(first, second):
    analysis = analysis_of(first)
    sources = type(analysis.sources)(analysis.sources.table, (source_of(second.to_csv(index=False)),))
    return analysis.changed(replace(analysis.spec, joins=(JoinSpec(),)), sources)


def test_a_second_file_joins_on_district_whatever_its_spelling_and_order():
    table = sample_table()
    second = pd.DataFrame(
        {
            "zila": table["District"].replace({"Cumilla": "Comilla", "Bhola": "Atlantis"}).str.upper(),
            "Rain": table.index * 1.5,
        }
    )
    analysis = joined(table, second[::-1])
    np.testing.assert_array_equal(analysis.dataset.table["Rain"], second["Rain"].mask(table["District"] == "Bhola"))
    told = {each.code: ENGLISH(each.message) for each in analysis.data_notices}
    assert told["join_missing"].endswith("Bhola.")
    assert told["join_unused"].endswith("ATLANTIS.")


def test_a_join_on_labels_and_one_that_would_be_a_guess():
    first = correlated(4, 2).assign(name=["São Tomé", "Chad", "Peru", "Fiji"])
    second = pd.DataFrame({"country": ["peru", "SAO TOME", "Chad", "Fiji"], "x": [1.5, 2, 3, 7]})
    assert joined(first, second).dataset.table["x"].tolist() == [2, 3, 1.5, 7]
    with pytest.raises(InputError, match="several rows for peru"):
        joined(first, pd.concat([second, second.head(1)])).checked()
