import pandas as pd

from pca_core.project.saving import save_project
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
    assert "The components still hold (congruence 1.00" in visitor.text


def test_a_project_brings_back_its_choices():
    saver = Visitor().open("loadings").set("text_input", "Name for PC1", "Reach")
    opener = Visitor().upload(save_project(saver.workspace.analysis), "mine.pcaatlas").open("map")
    assert "PC1: Reach is highest in Dhaka" in opener.text


def test_texts_show_typical_ones_as_text():
    table = pd.read_csv(ANSWERS)[["Topic", "Answer"]]
    table["Answer"] += " <b>x</b> ![](x)"
    visitor = Visitor().upload(table).open("loadings")
    assert "Typical of high" in visitor.text and "<b>x</b> ![](x)" in visitor.text
