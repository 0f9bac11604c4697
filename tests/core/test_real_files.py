"""Other people's files as they saved them, each with the reading that its publisher meant."""

import pandas as pd
import pytest

from pca_core import analyze
from pca_core.base.i18n import ENGLISH
from pca_core.places import gazetteer
from tests.support import analysis_of, read, real_file

CENSUS, WORKBOOK = "bd_census2022_district_445cols.csv", "bd_worldbank_2011_zila_indicators.xlsx"
READINGS = [
    (CENSUS, 64, {"District": "Barguna"}, "Population Density", 552),
    ("bd_districts_2011_2022_panel.csv", 128, {"district": "Bhola", "year": 2011}, "urban_pct", 13.66),
    (WORKBOOK, 64, {"Zila Name": "KURIGRAM"}, "Poverty headcount ratio (%)", 63.7),
    ("bd_worldbank_2011_upazila_indicators.xlsx", 544, {"Upazila Name": "AGAILJHARA"}, "Total Population (N)", 148820),
    ("bd_poverty_map_2022_2010_district.csv", 64, {"name": "Madaripur"}, "poverty_rate_2022", 54.4),
    ("bd_district_population_1991_2022_bangla_names.csv", 64, {"Name": "Barguna"}, "Population_2022", 1035596),
    ("bd_districts_headerless_bangla.csv", 64, {"Column 3": "Cumilla"}, "Column 1", 1),
    ("bd_district_weather_2008_2011.csv", 256, {"zila": "Bagerhat", "year": 2008}, "rainfall", 1596),
    ("bd_upazila_pop_literacy_1981_2011.csv", 550 - 63 - 3, {"upazila": "Bagerhat Sadar"}, "literacy_rate_2011", 63.6),
    ("bd_bank_economic_trends_2012sep.xls", 43, {"End of Period": "1993-94"}, "Currency in Circulation Total", 6107.5),
    ("undp_hdr2122_hdi_table.xlsx", 195, {"Country": "Bangladesh"}, "Life expectancy at birth (years) 2021", 72.3811),
    (
        "wdi_databank_extract_policy.xlsx",
        500,
        {"Country Code": "EGY", "Series Code": "EG.CFT.ACCS.ZS"},
        "2015 [YR2015]",
        99.8,
    ),
    ("wdi_api_life_expectancy.csv", 264, {"Country Name": "Bangladesh"}, "2014", 71.63),
    ("gdl_subnational_hdi.csv", 1972, {"GDLCODE": "BGDt"}, "1990", 0.397),
    (
        "un_yearbook_crime_long.csv",
        4240,
        {"Intentional homicides and other crimes": "Bangladesh", "Year": 2005},
        "Value",
        2.5,
    ),
    ("spss_world95.sav", 109, {"COUNTRY": "Bangladesh"}, "People who read (%) [LITERACY]", 35),
    ("ag_news_1000.csv", 1000, {"test_row": 6}, "class_index", 4),
]


@pytest.mark.parametrize(("name", "rows", "where", "column", "value"), READINGS, ids=[case[0] for case in READINGS])
def test_right_reading(name, rows, where, column, value):
    table = read(real_file(name)).frame()
    assert len(table) == rows
    assert table[(table[list(where)] == pd.Series(where)).all(axis="columns")][column].iloc[0] == pytest.approx(
        value, abs=0.05
    )


def test_decimal_commas_and_points_in_one_column():
    poverty = read(real_file("indonesia_districts_semicolon_decimal_comma.csv")).numbers.iloc[:, 0]
    assert (len(poverty), poverty.iloc[0], poverty.iloc[75]) == (514, 18.98, 8.97)


def test_the_banks_header_and_data_rows():
    reading = analysis_of(real_file("bd_bank_economic_trends_2012sep.xls"), reading__sheet="Table IA").reading
    assert (list(reading.header_rows), list(reading.table.ids)) == ([4, 5, 6], list(range(8, 51)))


@pytest.mark.parametrize(
    "name",
    [case[0] for case in READINGS if case[0].startswith("bd_") and "bank_e" not in case[0]]
    + ["bd_codps_adm2_2022.csv"],
)
def test_every_district_is_placed(name):
    placing = analysis_of(real_file(name)).dataset.placing
    assert (placing.level, placing.unmatched) == ("district", [])
    assert placing.codes.nunique() == len(placing.matches) >= 63


def test_all_spellings():
    spellings = pd.read_csv(real_file("district_spellings.csv"))
    assert spellings["spelling"].map(gazetteer.match).tolist() == spellings["pcode"].tolist()


def test_clean_district_rates():
    result = analyze(real_file("bd_districts_2022.csv"))
    assert len(result.indicators) == 28
    assert (100 * result.explained[:4]).round(1).tolist() == [40.9, 16.4, 13.5, 7.7]


@pytest.mark.parametrize("name", [CENSUS, WORKBOOK, "bd_codps_adm2_2022.csv"])
def test_pc1_is_not_size(name):
    analysis = analysis_of(real_file(name))
    assert not analysis.prepared.indicators.str.contains("code|rank|religio|_Re_|ethnic|shape|_id", case=False).any()
    assert abs(analysis.components.scores["PC1"].corr(analysis.dataset.sizes, method="spearman")) < 0.7


def test_the_census_files_misplaced_rows():
    analysis = analysis_of(real_file(CENSUS))
    assert analysis.dataset.sizes[analysis.dataset.labels == "Cumilla"].item() == 6_212_216
    told = next(ENGLISH(each.message) for each in analysis.mistakes if each.code == "near_twins")
    assert told.endswith("Cumilla, Cox's Bazar, Chapainababganj, Joypurhat, Naogaon and Natore.")


def test_sizes_and_shapes():
    assert analysis_of(real_file("bd_codps_adm2_2022.csv")).dataset.sizes.sum() == 165_650_475
    assert len(analyze(real_file(WORKBOOK)).indicators) == 31
    assert len(analyze(real_file("un_yearbook_crime_long.csv")).indicators) == 7
    assert analyze(real_file("gdl_subnational_hdi.csv")).districts is None
    assert analyze(real_file("oecd_handbook_tai.csv")).kmo == pytest.approx(0.50, abs=0.005)
