"""A reopened project gives the saved results, and then follows each choice as a fresh analysis would."""

import numpy as np
import pandas as pd
import pytest

from pca_core.analysis.project.opening import open_project
from pca_core.analysis.project.saving import save_project
from pca_core.spec import JoinSpec, ReadingSpec, RowFilter
from tests.core.analysis.project.cases import (
    DIRECTIONS,
    afresh,
    csv_source,
    differing,
    district_table,
    districts,
    edited,
    reopened,
    squares,
    with_sources,
)
from tests.core.small_tables import ANSWERS, PAIRS, pairs, texts, with_cluster_named, with_component_named
from tests.support import analysis_of, codes

PEOPLE = np.round(1000 * 1.3 ** np.arange(24))


def with_cell(value):
    table = district_table()
    table.loc[21, "e"] = value
    return analysis_of(table)


def with_counts():
    """Three counts that follow the population, which is 0 for one district."""
    table = district_table().dropna()
    people = PEOPLE[: len(table)]
    counts = table[["a", "b", "d"]].mul(people / 100, axis="index").round()
    return districts(counts.assign(District=table["District"], Population=np.append(people[:-1], 0)))


def with_rain():
    rain = pd.DataFrame({"Zila": district_table()["District"], "Rain": district_table(1)["d"]})[::-1]
    return with_sources(districts(), joined=(csv_source("rain.csv", rain),)).choosing("joins", (JoinSpec(),))


def with_later():
    return with_sources(districts(), later=csv_source("later.csv", district_table(1)))


def with_years(**choices):
    years = [district_table(seed).assign(Year=year) for seed, year in enumerate((2011, 2022))]
    return districts(pd.concat(years), **choices)


def with_models_vectors():
    """No model is loaded for texts whose vectors are known."""
    analysis = texts(text_model="some/model", components__count=2)
    vectors = dict(zip(ANSWERS["Answer"], np.random.default_rng(0).normal(size=(6, 4)), strict=True))
    analysis.embedder.known.update(vectors)
    return analysis


def with_names():
    analysis = districts(components__rotation="varimax", directions=DIRECTIONS, clusters__count=4)
    return with_cluster_named(with_component_named(analysis, "RC2", "Reach", flip=True), 2, "Coast")


# Each with the notice that shows that it is the kind of analysis that it is meant to be.
KINDS = {
    "a frame without gaps": (pairs, "standardized"),
    "division medians": (districts, "filled"),
    "group medians": (lambda: districts(prepare__gaps="group_median", prepare__gap_group="Side"), "filled"),
    "medians": (lambda: districts(prepare__gaps="median"), "filled"),
    "means": (lambda: districts(prepare__gaps="mean"), "filled"),
    "iterative": (lambda: districts(prepare__gaps="iterative", prepare__logs=("f",)), "filled"),
    "dropped rows": (lambda: districts(prepare__gaps="drop", rows__supplementary=(7,)), "rows_with_gaps"),
    "infinite values": (lambda: with_cell(np.inf), "infinite"),
    "minus infinity": (lambda: with_cell(-np.inf), "infinite"),
    "logs": (lambda: districts(prepare__logs=("a", "f")), "logged"),
    "logs of negatives": (
        lambda: districts(district_table().eval("e = e - 10"), prepare__logs=("e",)),
        "logged_signed",
    ),
    "caps": (lambda: districts(prepare__outliers="cap"), "capped"),
    "held out": (lambda: districts(prepare__outliers="hold_out", rows__supplementary=(2,)), "held_out"),
    "robust": (lambda: districts(prepare__robust=True), "held_out"),
    "centred only": (lambda: districts(prepare__standardize=False), "centred"),
    "weights": (lambda: districts(district_table().assign(w=[0, 1, 2, 5] * 6), columns__weight="w"), "weighted"),
    "rates": (with_counts, "rates"),
    "a filter": (lambda: districts(rows__filters=(RowFilter("Side", ("west",)),)), "filtered"),
    "a column that a filter leaves constant": (
        lambda: districts(district_table().assign(g=[1.5, *[2.5] * 23]), rows__left_out=(2,)),
        "left_out_constant",
    ),
    "categories": (lambda: districts(columns__expanded=("Side",)), "expanded"),
    "a division column": (
        lambda: districts(district_table().assign(Region=["Barishal"] * 6 + ["Chattogram"] * 11 + ["Dhaka"] * 7)),
        "filled",
    ),
    "one year": (with_years, "year"),
    "all years": (lambda: with_years(rows__year="all"), "all_years"),
    "a join": (with_rain, "joined"),
    "boundaries": (lambda: with_sources(pairs(), boundaries=squares(PAIRS["Town"][1:])), "standardized"),
    "a later file": (with_later, "filled"),
    "promax and ward": (lambda: districts(components__rotation="promax", clusters__method="ward"), "filled"),
    "names and an index": (with_names, "index_lower"),
    "words": (lambda: texts(rows__supplementary=(1,)), "tf_idf"),
    "a model's vectors": (with_models_vectors, "embedded"),
}


@pytest.mark.parametrize("kind", KINDS)
def test_a_reopened_project_gives_the_saved_results(kind):
    make, code = KINDS[kind]
    analysis = make()
    assert code in codes(analysis.notices)
    opened = reopened(analysis)
    assert opened.spec == analysis.spec
    assert [(each.name, each.file_bytes) for each in opened.sources.all()] == [
        (each.name, each.file_bytes) for each in analysis.sources.all()
    ]
    assert differing(opened, analysis) == []


@pytest.mark.parametrize(
    "choices",
    [
        {"prepare__gaps": "group_median", "prepare__gap_group": "Side"},
        {"prepare__gaps": "iterative"},
        {"prepare__logs": ("a", "f"), "prepare__outliers": "cap"},
    ],
)
def test_the_saved_preparation_serves_a_later_file(choices):
    later = district_table(1)
    later.loc[[0, 1], "f"] = [0, 900]  # one that a log cannot take, and one to cap
    source, analysis = csv_source("later.csv", later), districts(**choices)
    assert differing(with_sources(reopened(analysis), later=source), with_sources(analysis, later=source)) == []


@pytest.fixture(scope="module")
def saved():
    return save_project(districts(components__rule="cumulative", components__threshold=0.9))


CHANGES = [
    ("reading", ReadingSpec(last_row=20)),
    ("columns.roles", {"b": "left_out"}),
    ("columns.only", ("a", "b", "c")),
    ("columns.expanded", ("Side",)),
    ("columns.weight", "f"),
    ("columns.matches", {"Bhola": ""}),
    ("rows.left_out", (2,)),
    ("rows.supplementary", (2,)),
    ("rows.filters", (RowFilter("Side", ("west",)),)),
    ("prepare.gaps", "mean"),
    ("prepare.logs", ("f",)),
    ("prepare.outliers", "cap"),
    ("prepare.outliers", "hold_out"),
    ("prepare.standardize", False),
    ("prepare.robust", True),
    ("components.count", 5),
    ("components.rule", "kaiser"),
    ("components.threshold", 0.99),
    ("components.rotation", "varimax"),
    ("components.rotation", "promax"),
    ("directions", dict.fromkeys("abcdef", "lower")),
    ("clusters.method", "ward"),
    ("clusters.count", 2),
    ("clusters.count", 7),
]


@pytest.mark.parametrize(("path", "value"), CHANGES, ids=[path for path, _ in CHANGES])
def test_a_reopened_project_follows_a_change_of(path, value, saved):
    opened = open_project(saved)
    changed = opened.choosing(path, value)
    expected = afresh(changed)
    assert differing(expected, opened), "this change would show nothing"
    assert differing(changed, expected) == []


@pytest.mark.parametrize(
    "change",
    [
        lambda opened: with_sources(opened, table=csv_source("other.csv", district_table(2))),
        lambda opened: with_sources(opened, joined=(csv_source("other.csv", district_table(2)[["District", "a"]]),)),
        lambda opened: opened.choosing("joins", (JoinSpec(ReadingSpec(last_row=20)),)),
    ],
    ids=["table", "joined file", "its reading"],
)
def test_a_reopened_project_follows_a_change_of_file(change):
    opened = reopened(with_rain())
    changed = change(opened)
    assert "table" in differing(changed, opened)
    assert differing(changed, afresh(changed)) == []


def test_a_reopened_project_follows_a_change_from_a_model_to_words():
    changed = reopened(with_models_vectors()).choosing("text_model", None)
    assert differing(changed, texts(components__count=2)) == []


def test_a_models_saved_vectors_serve_for_fewer_rows():
    analysis = with_models_vectors()
    fewer = [each.choosing("rows.left_out", (2,)) for each in (reopened(analysis), analysis)]
    assert differing(*fewer) == []


@pytest.mark.parametrize("count", [2, 7])
def test_a_saved_number_of_clusters_is_not_taken_for_the_suggested_one(count):
    analysis = districts()
    assert len(analysis.clusters.sizes) != count
    opened = reopened(analysis.choosing("clusters.count", count))
    assert differing(opened.choosing("clusters.count", None), analysis) == []


def test_the_notice_of_a_split_passed_over_is_kept_and_others_are_not_doubled():
    # One far row makes the best split lopsided, and the rest are one cloud.
    table = pd.DataFrame(np.random.default_rng(0).normal(size=(40, 8)), columns=list("abcdefgh"))
    table.loc[0] = 6
    analysis = analysis_of(table, components__count=8)
    for opened in (reopened(analysis), reopened(reopened(analysis))):
        assert codes(opened.clusters.notices) == ["lopsided_split", "weak_clusters"]


# What another release might have worked out for the pairs, put in place of what this one does.


def other_role(document):
    document["dataset"]["roles"]["Town"] = ["left_out", "TEXT"]


def other_year(document):
    document["selection"]["year"] = "1999"


def other_scale(document):
    document["prepared"]["fitted"]["recipe"]["scaling"]["scale"] = [1, 1, 1, 1]


def other_eigenvalues(document):
    document["model"]["eigenvalues"] = [1.5, 1.25]


def other_rotation(document):
    document["model"]["turn"] = [[0, 1], [1, 0]]


def other_clusters(document):
    document["model"]["clusters"] = [1, 2, 2, 2, 2, 2, 2, 1]


STANDING = {
    other_role: lambda opened: opened.dataset.label_column is None,
    other_year: lambda opened: opened.selection.year == "1999",
    other_scale: lambda opened: opened.prepared.scaled(0)[0] == 72 - 50,
    other_eigenvalues: lambda opened: opened.subspace.eigenvalues.tolist() == [1.5, 1.25],
    other_rotation: lambda opened: abs(opened.components.loadings.at["Income", "PC1"]) < 1e-9,
    other_clusters: lambda opened: sorted(opened.clusters.sizes) == [2, 6],
}


@pytest.mark.parametrize(
    ("edit", "kept_by", "dropped_by"),
    [
        (other_role, ("rows.left_out", (8,)), ("columns.counts", "raw")),
        (other_year, ("prepare.gaps", "mean"), ("rows.keep_aggregates", True)),
        (other_scale, ("components.count", 3), ("prepare.gaps", "mean")),
        (other_eigenvalues, ("components.rotation", "varimax"), ("components.threshold", 0.5)),
        (other_rotation, ("clusters.method", "ward"), ("directions", {"Income": "higher"})),
        (other_clusters, ("components.rotation", "varimax"), ("clusters.method", "ward")),
    ],
)
def test_a_saved_result_stands_until_a_choice_that_it_depends_on_changes(edit, kept_by, dropped_by):
    opened, stands = open_project(edited(save_project(pairs(clusters__count=2)), edit)), STANDING[edit]
    assert stands(opened)
    assert stands(opened.choosing("decision.title", "Need"))
    assert stands(opened.choosing(*kept_by))
    assert not stands(changed := opened.choosing(*dropped_by))
    assert stands(changed.choosing(dropped_by[0], opened.choice(dropped_by[0])))


@pytest.mark.parametrize("numbers", [[1, 2, 2, 2, 2, 2, 2, 1], [1, 2, 3, 3, 3, 3, 2, 1], [1, 2, 3, 4, 4, 3, 2, 1]])
def test_a_saved_suggestion_of_clusters_stands_and_other_splits_are_worked_out(numbers):
    opened = open_project(edited(save_project(pairs()), lambda document: document["model"].update(clusters=numbers)))
    assert (pd.factorize(opened.clusters.numbers)[0] + 1).tolist() == numbers
    for count in {2, 3, 4, 5} - {max(numbers)}:
        assert opened.cluster_search.split(count).within_ss == pytest.approx(
            pairs().cluster_search.split(count).within_ss
        )
