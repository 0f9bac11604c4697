import json

import numpy as np
import pandas as pd
import plotly.graph_objects as go
import pytest

from pages.shared.menu import PAGES
from pages.shared.workspaces import WORKSPACES
from tests.pages.visitor import Visitor
from tests.support import ANSWERS, HOSTILE_NAMES, correlated, hostile_table, many_texts, real_file, sample_table


def with_gaps():
    table = sample_table()
    table.iloc[[1, 9, 30], [5, 8]] = np.nan
    return table


TABLES = {
    "sample": sample_table,
    "gaps": with_gaps,
    "hostile": hostile_table,
    "tiny": lambda: pd.DataFrame({"x": [1, 2, 3], "y": [1, 2, 3]}),
    "wide": lambda: correlated(4, 17),
    "long": lambda: correlated(4000, 5),
    "divisions": lambda: sample_table().groupby("Division").median(numeric_only=True).reset_index(),
    "years": lambda: pd.concat([sample_table().assign(Year=2011), with_gaps().assign(Year=2022)]),
    "texts": lambda: many_texts().assign(District=["Dhaka", "Khulna", "Sylhet"] * 100, Age=np.arange(300) % 47 + 0.5),
    "few texts": lambda: pd.read_csv(ANSWERS)[["Answer"]],
    "census": lambda: real_file("bd_census2022_district_445cols.csv").read_bytes(),
}


def charts(visitor):
    return [json.loads(chart.proto.spec) for chart in visitor.app.get("plotly_chart")]


def walk_everything(visitor):
    for page in PAGES:
        visitor.open(page).unfold()
        assert all(fold.children for fold in visitor.app.expander), "a fold stayed shut"
        assert 'class="notice error"' not in str([element.proto.body for element in visitor.app.get("html")]), page
        for chart in charts(visitor):
            go.Figure(chart)  # the app skips Plotly's validation, so it happens here
        yield page


@pytest.mark.parametrize("name", TABLES)
def test_every_page_and_fold_draws(name):
    visitor = Visitor().upload(TABLES[name]())
    assert visitor.workspace.pending is None
    assert list(walk_everything(visitor)) == list(PAGES)


@pytest.mark.parametrize(
    "choices",
    [
        {"components.count": 1, "prepare.standardize": False},
        {
            "components.count": 4,
            "components.rotation": "promax",
            "view.biplot.z": "RC3",
            "clusters.method": "ward",
            "view.map.classes": "natural",
        },
        {
            "columns.weight": "Population",
            "prepare.gaps": "iterative",
            "prepare.outliers": "cap",
            "clusters.method": "ward",
            "view.biplot.ellipses": True,
            "view.biplot.row": 19,
            "view.map.colour": "cluster:",
        },
        {
            "prepare.robust": True,
            "columns.roles": {"Poverty rate (%)": "supplementary"},
            "view.map.classes": "quantiles",
            "view.loadings.axes": True,
            "view.biplot.colour": "indicator:Urban population (%)",
        },
    ],
)
def test_every_page_draws_under_other_choices(choices):
    visitor = Visitor().upload(with_gaps())
    for path, value in choices.items():
        visitor.choose(path, value)
    assert list(walk_everything(visitor)) == list(PAGES)


def test_users_text_reaches_no_markdown_and_no_chart_markup():
    visitor = Visitor().upload(hostile_table(), name="![](x).csv")
    for _ in walk_everything(visitor):
        markdown = [getattr(element, "label", "") for element in visitor.app.main if element.type != "selectbox"]
        markdown += [element.value for element in visitor.app.markdown]
        assert not any(name in str(text) for name in HOSTILE_NAMES for text in markdown)
        assert "<b>x</b>" not in str([element.proto.body for element in visitor.app.get("html")]) + str(charts(visitor))


def test_the_sample_is_there_on_arrival_with_its_credit():
    text = Visitor().text
    assert "64 districts and 12 indicators" in text
    assert "Bangladesh Bureau of Statistics" in text
    assert "Deshi Startup" in text


def test_a_bad_file_is_explained_and_the_data_stays():
    visitor = Visitor().upload(correlated(30, 4), "mine.csv").upload(b"name,a\nx,1.5\ny,2.5\nz,7\n")
    assert "Only one column" in visitor.text
    assert "In use: mine.csv" in visitor.text


def test_an_ambiguous_file_is_asked_about_and_then_loads():
    visitor = Visitor().upload(b"Town;a;b\nAlta;1,234;5\nBerg;2,500;6\nCove;7,125;4\n")
    assert "can be read two ways" in visitor.text
    visitor.set("selectbox", "Decimal mark", ",")
    assert visitor.workspace.analysis.prepared.original["a"].tolist() == [1.234, 2.5, 7.125]


def test_a_choice_that_leaves_nothing_is_refused_and_undone():
    visitor = Visitor().open("preprocess").set("selectbox", "Role for all", "left_out")
    assert "at least two indicators" in visitor.text
    assert len(visitor.workspace.analysis.prepared.indicators) == 12


def test_search_and_change_all_matches():
    visitor = (
        Visitor()
        .open("preprocess")
        .set("text_input", "Search", "internet use")
        .set("selectbox", "Role for all 2", "left_out")
    )
    assert "10 indicators" in visitor.text


def test_suggestions_apply_in_one_click():
    assert (
        "Natural logs were taken of Population density" in Visitor().open("preprocess").click("Apply suggestions").text
    )


def test_a_name_and_k_carry_to_other_pages():
    visitor = Visitor().open("scree").click("Kaiser").open("loadings").set("text_input", "Name for PC1", "Urban")
    assert visitor.workspace.analysis.count == 4
    assert charts(visitor.open("biplot"))[0]["layout"]["xaxis"]["title"]["text"] == "PC1: Urban (36.5%)"
    assert "PC1: Urban is highest in Dhaka" in visitor.open("map").text
    assert "lowest in Dhaka" in visitor.open("loadings").click("Flip").open("map").text


def test_a_table_without_places_gets_an_explanation():
    visitor = Visitor().set("selectbox", "Or a sample", "wine").open("map")
    assert "no places to draw" in visitor.text
    assert "Wine" in visitor.widget("selectbox", "Or the column").options


def test_a_second_file_is_joined():
    second = pd.DataFrame({"zila": sample_table()["District"], "Rain": np.arange(64) ** 1.5})
    visitor = Visitor().unfold("join").upload(second, "rain.csv", "A file with more")
    assert "64 of 64 rows found a match" in visitor.text
    assert "13 indicators" in visitor.text


def test_visitors_are_apart_and_clearing_is_at_once():
    first, second = Visitor().upload(correlated(30, 4), "mine.csv"), Visitor()
    assert "mine.csv" not in second.text
    assert "bangladesh_districts.csv" in first.click("Clear my data").text


def test_what_was_typed_or_pasted_is_not_kept_after_clearing():
    visitor = Visitor().set("text_area", "Paste the cells", correlated(30, 4).add_prefix("Secret ").to_csv(sep="\t"))
    assert "Secret" in str(visitor.workspace.analysis.prepared.indicators)
    assert "Secret" not in str(visitor.app.session_state.to_dict())
    visitor.open("report").set("text_input", "Title", "Secret plans")
    assert "Secret" not in str(visitor.click("Clear my data").app.session_state.to_dict())


def test_a_full_budget_refuses_the_newcomer_until_the_other_visitor_is_away(monkeypatch):
    WORKSPACES.tidy(float("inf"))
    monkeypatch.setenv("PCA_ATLAS_MEMORY_MB", "4")  # room for one such table
    first = Visitor().upload(correlated(2000, 20), "first.csv")
    second = Visitor().upload(correlated(2000, 20), "second.csv")
    assert "PCA_ATLAS_MEMORY_MB" in second.text
    first.workspace.last_seen -= 120
    assert "In use: second.csv" in second.upload(correlated(2000, 20), "second.csv").text
    assert "In use: first.csv" in first.run().text
