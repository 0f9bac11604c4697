"""An edit is validated, mends what it outdates and says so, and lands on what it was meant for."""

import io

import numpy as np
import pandas as pd
import pytest

from pca_core import InputError, analyze
from pca_core.analysis import edits
from pca_core.analysis.project.saving import save_project
from pca_core.base.i18n import ENGLISH
from pca_core.spec import JoinSpec, RowFilter
from tests.core.analysis.project.cases import csv_source, differing, district_table, districts, reopened, squares
from tests.core.small_tables import PAIRS, pairs, with_cluster_named, with_component_named
from tests.support import analysis_of, sample_table


def said(analysis):
    return [ENGLISH(each.message) for each in analysis.outdated]


def workbook(**sheets):
    with pd.ExcelWriter(content := io.BytesIO()) as book:
        for name, table in sheets.items():
            table.to_excel(book, sheet_name=name, index=False)
    return content.getvalue()


@pytest.mark.parametrize(
    ("path", "value", "sentence"),
    [
        (
            "components.rotation",
            "varymax",
            "components.rotation must be one of none, varimax and promax, not “varymax”.",
        ),
        ("components.rotatoin", "varimax", "There is no choice named “components.rotatoin”."),
        ("components.count.more", 1, "There is no choice named “components.count.more”."),
        ("components.count", 0, "Keep at least one component, not 0."),
        ("components.threshold", 95, "components.threshold cannot be “95”."),
        ("prepare.logs", "f", "prepare.logs cannot be “f”."),
        ("directions", {"a": "up"}, "directions cannot be “{'a': 'up'}”."),
        ("decision.need_share", np.nan, "decision.need_share cannot be “nan”."),
        ("rows.left_out", [99], "The table has no row 99."),
        ("rows.year", "2011", "The table has no year 2011 to choose among others."),
        ("base_year", "2011", "The table has no year 2011 to choose among others."),
        ("clusters.count", 11, "The number of clusters must be from 2 to 10, not 11."),
        ("sources.later", "next.csv", "There is no choice named “sources.later”."),
    ],
)
def test_a_value_that_a_choice_cannot_have_is_refused_at_once(path, value, sentence):
    with pytest.raises(InputError) as raised:
        districts().choosing(path, value)
    assert str(raised.value) == sentence


@pytest.mark.parametrize(
    ("path", "value"),
    [
        ("prepare.logs", ["F"]),
        ("directions", {"F": "lower"}),
        ("rows.filters", [RowFilter("F", low=1)]),
        ("index.excluded", ["F"]),
    ],
)
def test_a_column_that_the_table_lacks_is_refused(path, value):
    with pytest.raises(InputError, match="no column named “F”"):
        districts().choosing(path, value)


def test_numpy_numbers_and_lists_give_the_same_choices_as_plain_ones():
    given = districts(rows__left_out=list(np.arange(2, 4)), components__count=np.int64(3))
    assert repr(given.spec) == repr(districts(rows__left_out=(2, 3), components__count=3).spec)


def test_each_sheet_comes_back_as_it_was_left():
    table = district_table().replace({"District": {"Bhola": "Bhla"}})
    first = analysis_of(workbook(Main=table, Other=PAIRS), columns__matches={"Bhla": "BD1009"}, prepare__logs=["f"])
    first = first.edited({"columns.weight": "b", "rows.left_out": [5], "reading.last_row": 22})
    first = with_cluster_named(first, 1, "Low")
    other = first.choosing("reading.sheet", "Other")
    assert other.checked().prepared.labels.tolist() == PAIRS["Town"].tolist()
    assert [each.code for each in other.outdated] == ["row_choice_dropped", "names_dropped", "column_choice_dropped"]

    back = reopened(other.choosing("rows.left_out", [2])).choosing("reading.sheet", "Main")
    assert (back.outdated, differing(back, first)) == ((), [])
    assert back.choosing("reading.sheet", "Other").spec.rows.left_out == (2,)


def test_a_row_that_was_left_out_is_not_exchanged_for_another_by_a_new_shape():
    wide = PAIRS.assign(Town=PAIRS["Town"] + " town").to_csv(index=False)
    turned = analysis_of(wide, rows__left_out=[3]).choosing("reading.shape", "transposed")
    assert turned.prepared.labels.tolist() == ["Income", "Poverty", "Doctors", "Roads"]
    assert said(turned) == ["The table's rows have changed, so what you chose for Berg town was dropped."]


@pytest.mark.parametrize(
    ("path", "value"), [("reading.last_row", 20), ("reading.decimal", "."), ("columns.roles", {"Side": "label"})]
)
def test_a_row_stays_left_out_while_it_is_the_same_row(path, value):
    changed = districts(rows__left_out=[3]).choosing(path, value)
    assert (changed.spec.rows.left_out, changed.outdated) == ((3,), ())


def test_rows_chosen_on_a_page_that_showed_another_shape_are_refused():
    shown = pairs(PAIRS.to_csv(index=False))
    with pytest.raises(InputError, match="other rows than that page showed"):
        edits.with_rows(shown.choosing("reading.shape", "transposed"), "rows.left_out", [3], [], shown)


def test_removing_a_file_drops_what_was_chosen_of_its_columns():
    first, people = (
        districts(),
        csv_source("people.csv", district_table()[["District"]].assign(w=range(1, 25), Coast=["yes", "no"] * 12)),
    )
    joined = edits.with_join(first, people, JoinSpec()).choosing("columns.weight", "w")
    removed = edits.with_join(edits.with_filter(joined, "Coast", levels=("yes",)), people, None)
    assert (removed.spec, removed.sources) == (first.spec, first.sources)
    dropped = "What you chose for {} was dropped: the table no longer has the values that it needs."
    assert said(removed) == [dropped.format("w"), dropped.format("Coast")]


def test_boundaries_that_matched_a_removed_file_go_with_it():
    codes = csv_source("codes.csv", PAIRS[["Town"]].assign(Ward=[f"Ward {letter}" for letter in "abcdefgh"]))
    joined = edits.with_boundaries(
        edits.with_join(pairs(), codes, JoinSpec()), squares([f"Ward {letter}" for letter in "abcdefgh"])
    )
    removed = edits.with_join(joined.checked(), codes, None).checked()
    assert (removed.mapped, said(removed)) == (None, ["squares.geojson was removed: it matches no column now."])


def test_a_filter_that_leaves_four_distinct_rows_leaves_four_clusters():
    table = pd.concat([PAIRS.assign(Side="east"), *[PAIRS.iloc[[0, 1, 2, 7]].assign(Side="west")] * 3]).drop(
        columns="Town"
    )
    few = edits.with_filter(pairs(table.to_csv(index=False), clusters__count=6), "Side", levels=("west",))
    assert few.clusters.sizes.tolist() == [3, 3, 3, 3]
    assert said(few) == ["These rows allow 4 clusters at most, so there are no longer 6."]


def test_python_says_what_an_option_outdates_in_a_project(tmp_path):
    (path := tmp_path / "p.pcaatlas").write_bytes(
        save_project(with_cluster_named(districts(clusters__count=2), 1, "Low"))
    )
    assert analyze(path, clusters=9).notices[0]["code"] == "names_set_aside"


@pytest.mark.parametrize(("path", "other"), [("clusters.method", "ward"), ("clusters.count", 7)])
def test_every_clusters_name_is_where_it_was_after_naming_one_in_another_split(path, other):
    named = first = analysis_of(sample_table(), clusters__count=4)
    for number, name in enumerate("ABCD", 1):
        named = with_cluster_named(named, number, name)
    elsewhere = named.choosing(path, other)
    rows = [set(first.clusters.numbers.index[first.clusters.numbers == number]) for number in range(1, 5)]
    numbers = elsewhere.clusters.numbers
    for number in [own for own in numbers.unique() if set(numbers.index[numbers == own]) not in rows]:
        there = with_cluster_named(elsewhere, number, "E")
        back = there.choosing(path, first.choice(path))
        assert back.clusters.given_names == dict(enumerate("ABCD", 1))
        assert back.choosing(path, other).clusters.given_names[number] == "E"


def test_a_name_that_a_like_cluster_inherits_can_be_taken_off_it_alone():
    named = with_cluster_named(analysis_of(sample_table()), 1, "Rural")
    fewer = named.choosing("rows.left_out", [int(named.clusters.numbers.idxmin())])
    assert fewer.clusters.given_names == {1: "Rural"}
    cleared = with_cluster_named(fewer, 1, "")
    assert (cleared.clusters.given_names, cleared.choosing("rows.left_out", []).clusters.given_names) == (
        {},
        {1: "Rural"},
    )


def test_components_keep_their_names_and_flips_across_rotations():
    plain = with_component_named(
        with_component_named(analysis_of(sample_table()), "PC1", "Urban"), "PC2", "Phones", flip=True
    )
    rotated = with_component_named(plain.choosing("components.rotation", "varimax"), "RC1", "Cities", flip=True)
    back = rotated.choosing("components.rotation", "none")
    assert (back.components.names, back.components.flipped) == ({"PC1": "Urban", "PC2": "Phones"}, {"PC2"})
    assert back.choosing("components.rotation", "varimax").components.title("RC1") == "RC1: Cities"


def test_a_name_from_a_page_drawn_before_a_flip_goes_to_the_rows_on_the_card():
    shown = analysis_of(sample_table())
    now = edits.with_cluster_name(with_component_named(shown, "PC1", flip=True), shown, 3, "Cities")
    assert now.clusters.given_names == {1: "Cities"}
    assert (now.clusters.numbers == 1).equals(shown.clusters.numbers == 3)

    both = edits.with_component(now, shown, "PC1", "Rural")
    assert (both.components.names, both.components.flipped) == ({"PC1": "Rural"}, {"PC1"})


def test_a_name_for_a_cluster_that_has_gone_waits_for_it():
    shown = analysis_of(sample_table())
    now = edits.with_cluster_name(shown.choosing("clusters.count", 8), shown, 1, "Rural")
    assert (now.clusters.given_names, said(now)) == (
        {},
        ["The result that you named “Rural” is gone. Its name will return if it does."],
    )
    assert now.choosing("clusters.count", None).clusters.given_names == {1: "Rural"}


def test_themes_leave_ticks_alone_and_a_tick_can_reach_beyond_them():
    directions = {"Income": "higher", "Poverty": "lower", "Doctors": "higher", "Roads": "higher"}
    unticked = edits.with_index(pairs(directions=directions), {"Doctors": False})
    economy = unticked.choosing("index.only_themes", ["economy", "health"])
    assert list(economy.index.weights.index) == ["Income", "Poverty"]
    assert list(economy.choosing("index.only_themes", []).index.weights.index) == ["Income", "Poverty", "Roads"]
    assert list(edits.with_index(economy, {"Roads": True}).index.weights.index) == ["Income", "Poverty", "Roads"]
