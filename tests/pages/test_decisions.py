import io
import re

import numpy as np
import pandas as pd

from pca_core.analysis.project.saving import save_project
from tests.core.small_tables import PAIRS
from tests.core.two_years import CHANGES, LATER, PANEL
from tests.pages.visitor import Visitor
from tests.support import ANSWERS, correlated, sample_table


def test_no_ranking_until_directions_are_confirmed():
    visitor = Visitor().upload(sample_table()).open("ranking")
    assert "First say what the index should measure" in visitor.text
    visitor.click("Confirm these directions")
    assert "Lowest on the index" in visitor.text and "Madaripur is worst on Poverty rate" in visitor.text
    assert "Its weight by theme" in visitor.text and "Furthest behind on" in visitor.text


def test_indicators_are_taken_and_dropped_by_search():
    table = correlated(40, 18).set_axis([f"{kind} {at}x" for kind in ("Literacy", "Income") for at in range(9)], axis=1)
    visitor = Visitor().upload(table).open("ranking").click("Use none of them")
    visitor.set("text_input", "Search the columns", "literacy").click("Use these 9").click("Confirm these directions")
    assert list(visitor.workspace.analysis.ranked.weights.index) == list(table.columns[:9])


def test_a_budget_adds_up_on_the_page():
    visitor = Visitor().open("ranking").unfold("budget").set("number_input", "Amount to split", 1_000_003)
    amounts = next(table.value["Amount"] for table in visitor.unfold("budget").app.dataframe if "Amount" in table.value)
    assert amounts.sum() == 1_000_003


def test_a_later_file_with_a_renamed_column_is_asked_about():
    later = sample_table().rename(columns={"Poverty rate (%)": "Headcount"})
    visitor = Visitor().open("trends").upload(later, "next.csv", "Next year's file")
    assert "lacks" in visitor.text and "Poverty rate" in visitor.text
    visitor.set("selectbox", "Its name in the later file", "Headcount")
    assert "The components still hold (lowest congruence 1.00" in visitor.text


def test_a_project_brings_back_its_choices():
    saver = Visitor().open("loadings").set("text_input", "Name for PC1", "Reach")
    opener = Visitor().upload(save_project(saver.workspace.analysis), "mine.pcaatlas").open("map")
    assert "PC1: Reach is highest in Dhaka" in opener.text


def test_texts_show_typical_ones_as_text():
    table = pd.read_csv(ANSWERS)[["Topic", "Answer"]]
    table["Answer"] += " <own>x</own> ![](x)"  # a tag of HTML's own would be passed over as markup
    visitor = Visitor().upload(table).open("loadings")
    assert "Typical of high" in visitor.text and "<own>x</own> ![](x)" in visitor.text


def test_a_later_workbook_has_the_choices_of_the_upload_page():
    with pd.ExcelWriter(book := io.BytesIO(), engine="openpyxl") as writer:
        PAIRS.to_excel(writer, sheet_name="Old", index=False)
        LATER.to_excel(writer, sheet_name="New", index=False)
    visitor = Visitor().upload(PAIRS).open("trends").upload(book.getvalue(), "next.xlsx", "Next year's file")
    assert "Of 2 sheets, “Old” was read." in visitor.text and "PC1 rose for 0 of 8" in visitor.text
    assert "PC1 rose for 5 of 8" in visitor.set("selectbox", "Sheet", "New").text


def test_a_later_files_unclear_decimal_mark_is_settled_after_the_upload():
    unclear = LATER.assign(Income=LATER["Income"].map("{:.3f}".format).str.replace(".", ","))
    visitor = Visitor().upload(PAIRS).open("trends")
    visitor.upload(unclear.to_csv(sep=";", index=False).encode(), "next.csv", "Next year's file")
    assert "can be read two ways" in visitor.text
    visitor.set("selectbox", "Decimal mark", ",")
    np.testing.assert_allclose(visitor.table("Change in PC1")["Change in PC1"], CHANGES, atol=1e-12)


def test_a_later_file_in_fractions_gets_no_scores_until_its_unit_is_settled():
    visitor = Visitor().upload(PAIRS).open("trends")
    visitor.upload(LATER.assign(Poverty=LATER["Poverty"] / 100), "next.csv", "Next year's file")
    assert "Poverty (typically 50, now 0.50)" in visitor.text and not visitor.app.get("plotly_chart")
    assert "part of it is missing" in visitor.open("report").text
    visitor.open("trends").click("Convert them")
    np.testing.assert_allclose(visitor.table("Change in PC1")["Change in PC1"], CHANGES, atol=1e-12)
    assert "multiplied by 100" not in visitor.unfold("later-units").set("selectbox", "Unit in the later", 1.0).text


def test_a_budget_that_cannot_be_split_is_explained_on_its_page_and_on_the_reports():
    table = sample_table()
    table.loc[table["District"] == "Feni", "Population"] = np.nan
    visitor = Visitor().upload(table).open("ranking").click("Confirm these directions").unfold("budget")
    visitor.set("number_input", "Amount to split", 1000).unfold("budget")
    assert "there is no population for Feni" in visitor.text and visitor.app.get("page_link")
    assert re.search(r"part of it is missing.\s+A budget cannot be split", visitor.open("report").text)


def test_a_base_year_that_cannot_be_fitted_can_be_changed_back():
    table = pd.concat([PANEL, PAIRS.head(2).assign(Year=2001)], ignore_index=True)
    visitor = Visitor().upload(table).open("trends").set("selectbox", "Fit on", "2001")
    assert "The years cannot be compared." in visitor.text
    assert ", PC1 rose for" in visitor.set("selectbox", "Fit on", "2022").text


def test_every_one_of_28_components_can_be_seen_and_a_warning_is_said_once():
    visitor = Visitor().upload(correlated(60, 28)).open("scree").set("number_input", "Components to keep", 28)
    seen = set(re.findall(r"High (PC\d+) means", visitor.open("loadings").text))
    assert visitor.text.count("too close to tell apart") == 1
    for first in ("PC13", "PC25"):
        seen |= set(re.findall(r"High (PC\d+) means", visitor.set("button_group", "Which of the 28", first).text))
    assert seen == {f"PC{number + 1}" for number in range(28)}


def test_a_place_with_no_data_shows_no_other_places_profile():
    visitor = Visitor().upload(sample_table().query("District != 'Feni'")).open("map")
    visitor.set("selectbox", "Profile", "BD2030")
    assert "Feni has no data: no row of the table was matched to it." in visitor.text
    assert len(visitor.app.get("plotly_chart")) == 1
