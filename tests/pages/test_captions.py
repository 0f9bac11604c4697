"""The sentences that page scripts write: each shows where it is true, with the figures of the table at hand."""

import numpy as np
import pandas as pd
import pytest

from tests.core.reading.boundaries.boundary_files import geojson, squares
from tests.core.small_tables import DISTRICTS, PAIRS, equally_correlated
from tests.core.two_years import PANEL
from tests.pages.visitor import Visitor
from tests.support import ANSWERS, correlated

BY_DISTRICT = PAIRS.assign(Town=DISTRICTS).rename(columns={"Town": "District"})


def test_the_upload_pages_counts():
    table = BY_DISTRICT.replace({"Feni": "Atlantis"}).assign(Roads=[np.nan, np.nan, *PAIRS["Roads"][2:]])
    shown = {metric.label: metric.value for metric in Visitor().upload(table).app.metric}
    assert shown == {"Rows": "8", "Indicators": "4", "Gaps": "2", "Districts found": "7"}


def test_a_refused_file_says_that_the_data_is_unchanged():
    visitor = Visitor().upload(PAIRS, "mine.csv").upload(b" ")
    assert "The file is empty. The data in use is unchanged." in visitor.text
    assert "In use: mine.csv, with 8 rows and 4 indicators." in visitor.text


def test_the_promise_of_how_long_data_is_kept_follows_the_setting(monkeypatch):
    monkeypatch.setenv("PCA_ATLAS_IDLE_MINUTES", "45")
    visitor = Visitor()
    for kind, label in (("file_uploader", "Your table"), ("button", "Clear my data")):
        assert visitor.widget(kind, label).help.endswith("it is deleted 45 minutes after your last visit.")


def test_a_similar_name_is_proposed_and_not_used():
    sentence = "A similar name is only a proposal, and is not used until you confirm it."
    assert sentence not in Visitor().upload(BY_DISTRICT).unfold("places").text
    visitor = Visitor().upload(BY_DISTRICT.replace({"Gazipur": "Gazipr town"})).unfold("places")
    matches = visitor.table("proposal")
    assert sentence in visitor.text
    assert matches.iloc[0][["written", "proposal"]].tolist() == ["Gazipr town", "Gazipur"]
    assert visitor.workspace.analysis.dataset.placing.unmatched == ["Gazipr town"]


def test_a_long_list_of_columns_says_how_many_are_shown():
    visitor = Visitor().upload(correlated(5, 501)).open("preprocess")
    assert "The first 500 of 501 columns are shown; search to reach the others." in visitor.text
    assert len(visitor.table("role")) == 500
    assert "columns are shown" not in visitor.set("text_input", "Search", "v50").text


def test_each_rule_stands_over_its_own_count_and_meaning():
    # The eigenvalues are 1.8, 1.6, 0.4 and 0.2: two exceed 1, and three hold 95%.
    visitor = Visitor().upload(PAIRS).open("scree")
    meanings = {
        column.button[0].label.split(":")[0]: (column.button[0].label.split(": ")[1], column.get("html")[0].proto.body)
        for column in visitor.app.columns
        if column.button
    }
    for rule, count, words in [
        ("Parallel analysis", None, "that beat random numbers"),
        ("Elbow", 2, "before the bars level off"),
        ("Kaiser", 2, "worth more than one indicator"),
        ("Cumulative share", 3, "to reach the threshold"),
    ]:
        assert words in meanings[rule][1]
        assert count is None or meanings[rule][0] == f"**{count}**"


def test_kaisers_rule_is_off_for_centred_data_and_rules_keep_two():
    visitor = Visitor().upload(equally_correlated(4, 0.9)).open("scree").click("Kaiser")
    assert "Rules keep at least two, so that there is a plane to draw." in visitor.text
    assert visitor.workspace.analysis.count == 2  # only 3.7 exceeds 1
    visitor.choose("prepare.standardize", False)
    assert visitor.run().widget("button", "Kaiser").disabled


def test_the_hint_on_a_third_axis_goes_once_there_is_one():
    visitor = Visitor().upload(PAIRS).open("biplot")
    assert visitor.widget("selectbox", "Depth").help == "Keep three or more components on the Scree page."
    visitor.open("scree").set("number_input", "Components to keep", 3).open("biplot")
    assert not visitor.widget("selectbox", "Depth").help


def test_a_found_row_is_headed_by_its_score():
    # Alta has F = 7, so its score is 7 √(1.8 / 24).
    visitor = Visitor().upload(PAIRS).open("biplot")
    visitor.choose("directions", {"Poverty": "lower"})
    assert "Why Alta scores 1.92 on PC1" in visitor.run().set("selectbox", "Find a row", 2).text


def test_uploaded_boundaries_name_the_rows_that_they_lack():
    visitor = Visitor().upload(PAIRS).open("map")
    assert "A map needs a column of places and their boundaries." in visitor.text
    visitor.upload(geojson("EPSG:4326"), "shapes.geojson", "Your own boundaries").unfold("boundaries")
    assert "they are analysed but not drawn: Elm, Ford, Glen and Holt." in visitor.text  # CÔVE is Cove


@pytest.mark.parametrize(
    ("content", "sentence"),
    [
        (b"not a map", "These boundaries cannot be read. Give a GeoJSON file,"),
        (squares().boundary.to_json().encode(), "Boundaries must hold from 1 to 10,000 areas; points and lines cannot"),
        (
            squares().assign(NAME=list("VWXYZ")).to_json(drop_id=True).encode(),
            "shares its names with a column of the table. Their fields are n and NAME.",
        ),
        (geojson("unheard of", "EPSG:3857"), "These boundaries do not name a projection that can be used."),
    ],
    ids=["unreadable", "lines", "other names", "no projection"],
)
def test_refused_boundaries_get_their_reason(content, sentence):
    assert sentence in Visitor().upload(PAIRS).open("map").upload(content, "shapes.geojson", "Your own boundaries").text


@pytest.mark.parametrize("table", [PAIRS, PAIRS.assign(Year=[2011, 2022] * 4)], ids=["no years", "each in one year"])
def test_trends_say_when_no_row_returns(table):
    text = Visitor().upload(table).open("trends").text
    assert "No row here can be followed over time. Add a later file to see what changed." in text
    assert "It is placed in the present analysis without refitting." in text


@pytest.mark.parametrize(("most", "is_said"), [(7, True), (8, False)])
def test_trends_say_when_only_the_longest_paths_are_drawn(monkeypatch, most, is_said):
    monkeypatch.setattr("pca_core.views.trends.figures.MOST_PATHS", most)
    text = Visitor().upload(PANEL).open("trends").text
    assert (f"The {most} longest paths are drawn." in text) == is_said
    assert "can be followed" not in text


def test_texts_are_told_why_they_have_no_ranking_or_trends():
    visitor = Visitor().upload(pd.read_csv(ANSWERS)[["Answer"]])
    assert "Texts have no better or worse, so there is nothing to rank." in visitor.open("ranking").text
    assert "Trends need a table of numbers." in visitor.open("trends").text


@pytest.mark.parametrize(("table", "has_map"), [(PAIRS, False), (BY_DISTRICT, True)], ids=["towns", "districts"])
def test_the_report_page_describes_only_the_files_that_it_offers(table, has_map):
    visitor = Visitor().upload(table).open("report")
    assert "Your report is ready to download." in visitor.text
    labels = [button.label for button in visitor.app.main.button]
    for label, words, is_offered in [
        ("Report", "Opens offline in any browser", True),
        ("Workbook", "Every table, for Excel.", True),
        ("Map for print", "With names, legend and source", has_map),
        ("GeoJSON", "Results with their boundaries", has_map),
        ("Project", "Your data and every choice.", True),
        ("Python script", "Gets the same scores again.", True),
    ]:
        assert (label in labels, words in visitor.text) == (is_offered, is_offered)
