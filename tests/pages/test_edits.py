"""Choices stay where they were made, refusals stand beside their cause, and every step can be undone."""

import re

import pandas as pd
import pytest

from pages.shared.display import verbatim
from pages.shared.workspaces import WORKSPACES
from pca_core.analysis.edits import with_component
from pca_core.analysis.project.saving import save_project
from tests.core.analysis.project.cases import district_table
from tests.core.analysis.test_edits import workbook
from tests.core.small_tables import PAIRS
from tests.pages.visitor import Visitor
from tests.support import correlated, sample_table

DENSITY = "Population density (per km²)"


def two_tabs(page):
    """Without a browser there is no cookie, so the second is given the first one's workspace."""
    first, second = Visitor(), Visitor()
    WORKSPACES._by_token[second.app.session_state["tab"].id] = first.workspace
    return first.open(page), second.open(page)


def reread(visitor, kind, label, value):
    return visitor.open("upload").unfold("reading").set(kind, label, value)


def logs(visitor, *names):
    return visitor.open("preprocess").set("multiselect", "Take logs", list(names))


def test_undo_and_redo_cover_an_edit_an_upload_and_a_sample():
    visitor = Visitor()
    assert [visitor.widget("button", name).disabled for name in ("Undo", "Redo")] == [True, True]
    logs(visitor, DENSITY).open("upload").upload(correlated(30, 4), "mine.csv").set("selectbox", "Or a sample", "wine")
    assert "In use: mine.csv" in visitor.click("Undo").text
    assert "Undone: Opened the sample “Wine: 178 wines”" in visitor.text
    assert f"Natural logs were taken of {DENSITY}" in visitor.click("Undo").open("preprocess").text
    assert "Undone: Took logs of Population density" in visitor.click("Undo").text
    assert visitor.widget("multiselect", "Take logs").value == []
    assert visitor.click("Redo").widget("multiselect", "Take logs").value == [DENSITY]
    assert "In use: mine.csv" in visitor.click("Redo").text


def test_how_a_chart_is_drawn_is_no_step_but_is_saved():
    visitor = Visitor().open("map").set("selectbox", "Classes", "natural")
    assert visitor.widget("button", "Undo").disabled
    opener = Visitor().upload(save_project(visitor.workspace.analysis, visitor.workspace.desk.work.view), "p.pcaatlas")
    assert opener.open("map").widget("selectbox", "Classes").value == "natural"


def test_clearing_leaves_nothing_to_return_to():
    visitor = Visitor().upload(correlated(30, 4), "mine.csv").click("Clear my data")
    assert [visitor.widget("button", name).disabled for name in ("Undo", "Redo")] == [True, True]


def test_an_earlier_table_leaves_memory_to_make_room_and_undo_still_reaches_it(monkeypatch):
    WORKSPACES.tidy(float("inf"))
    monkeypatch.setenv("PCA_ATLAS_MEMORY_MB", "3.9")  # such a table takes 3.7 until it is read, and then 2
    visitor = Visitor()
    for seed in range(4):
        visitor.upload(correlated(2000, 20, seed), f"{seed}.csv")
        assert visitor.workspace.held_bytes < 3.9 * 2**20
    for seed in (2, 1, 0):
        assert f"In use: {seed}.csv" in visitor.click("Undo").text


@pytest.mark.parametrize("text", ["![](x)", "`a`` [b](c)", "a\n\n# b"])
def test_a_steps_words_cannot_end_their_code_span(text):
    fence, inner = re.fullmatch(r"(`+) (.*) \1", verbatim(text)).groups()
    assert fence not in inner and inner.split() == text.split()


def test_matches_and_logs_outlast_a_look_at_another_sheet():
    table = district_table().replace({"District": {"Bhola": "Bhla"}})
    visitor = Visitor().upload(workbook(Main=table, Other=PAIRS, Notes=pd.DataFrame({"Note": ["none"]})), "book.xlsx")
    visitor.choose("columns.matches", {"Bhla": "BD1009"})
    first = logs(visitor, "f").workspace.analysis
    assert "8 rows and 4 indicators" in reread(visitor, "selectbox", "Sheet", "Other").text
    assert "The data in use is unchanged" in reread(visitor, "selectbox", "Sheet", "Notes").text
    back = visitor.set("selectbox", "Sheet", "Main").workspace.analysis
    assert back.components is first.components and back.dataset.placing.unmatched == []


def test_a_log_taken_while_a_last_row_is_refused_stays_when_that_is_mended():
    visitor = reread(Visitor(), "number_input", "Last row", 2)
    assert "at least three rows" in visitor.text
    logs(visitor, DENSITY).open("upload").set("number_input", "Last row", 41)
    assert "40 districts" in visitor.text and f"Natural logs were taken of {DENSITY}" in visitor.text


def test_a_file_that_is_no_table_gets_a_message_that_can_be_dismissed():
    visitor = Visitor().upload(correlated(30, 4), "mine.csv").upload(b"%PDF-1.7\n\0\1\2 stream", "paper.pdf")
    assert "The data in use is unchanged" in visitor.text
    assert "How the file was read" in [fold.label for fold in visitor.app.expander]
    assert "unchanged" not in visitor.click("Dismiss").text and "In use: mine.csv" in visitor.text


def test_a_row_choice_that_a_new_shape_outdates_is_said_once():
    visitor = Visitor().upload(PAIRS).open("preprocess").unfold("rows").set("multiselect", "Leave out rows", [3])
    assert "what you chose for Berg was dropped" in reread(visitor, "selectbox", "Shape", "transposed").text
    assert "4 rows" in visitor.run().text and "dropped" not in visitor.text


def test_removing_the_file_that_gave_the_weights_gives_the_first_analysis():
    visitor = Visitor()
    first, people = visitor.workspace.analysis, sample_table()[["District"]].assign(Voters=range(1, 65))
    visitor.unfold("join").upload(people, "people.csv", "A file with more")
    visitor.open("preprocess").unfold("rows").set("selectbox", "Weight rows by", "Voters")
    assert "What you chose for Voters was dropped" in visitor.open("upload").unfold("join").click("Remove").text
    assert visitor.workspace.analysis.prepared is first.prepared


def test_two_tabs_keep_each_others_changes_even_to_one_list():
    first, second = two_tabs("preprocess")
    first.set("multiselect", "Take logs", [DENSITY]).set("selectbox", "Outliers", "cap")
    second.set("multiselect", "Take logs", ["Poverty rate (%)"])
    spec = first.workspace.analysis.spec.prepare
    assert (spec.logs, spec.outliers) == ((DENSITY, "Poverty rate (%)"), "cap")


def test_a_name_typed_in_a_tab_made_stale_by_a_flip_goes_to_the_rows_on_the_card():
    first, second = two_tabs("clusters")
    first.workspace.desk.apply(lambda now: with_component(now, now, "PC1", flip=True))
    clusters = second.set("text_input", "Rename cluster 3", "Cities").workspace.analysis.clusters
    assert (clusters.given_names, clusters.sizes[1]) == ({1: "Cities"}, 4)


def test_a_click_in_a_tab_that_shows_a_replaced_table_is_refused_with_the_reason():
    first, second = two_tabs("preprocess")
    first.open("upload").upload(correlated(30, 4))
    assert "that page showed data that is no longer in use" in second.set("selectbox", "Outliers", "cap").text
    assert first.workspace.analysis.spec.prepare.outliers == "keep"


def test_an_unticked_indicator_stays_out_when_a_theme_is_clicked_on_and_off():
    visitor = Visitor()
    visitor.choose("index.excluded", ["Poverty rate (%)"])
    visitor.open("ranking").unfold("index").set("button_group", "Themes", ["economy"])
    assert "Literacy, age 7+ (%)" not in visitor.workspace.analysis.index.weights
    weights = visitor.unfold("index").set("button_group", "Themes", []).workspace.analysis.index.weights
    assert "Literacy, age 7+ (%)" in weights and "Poverty rate (%)" not in weights
