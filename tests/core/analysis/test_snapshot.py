"""A snapshot holds only what was analysed, and gives the same results."""

from dataclasses import fields, replace

import numpy as np
import pandas as pd
import pytest

from pca_core.analysis import Analysis, edits, snapshot
from pca_core.analysis.project.opening import open_project
from pca_core.analysis.project.saving import project_members, save_project
from pca_core.analysis.samples import sample_in_use, shared_sample
from pca_core.analysis.snapshot import snapshot_of
from pca_core.analysis.snapshot_contents import contents_of
from pca_core.base.i18n import ENGLISH
from pca_core.base.notices import InputError
from pca_core.spec import RowFilter, SheetChoices
from pca_core.views import sharing
from pca_core.views.own_words import translator_for
from tests.core.analysis.marked import CARRIED, is_marked, marked_analysis, marked_table
from tests.core.two_years import CHANGES, PANEL, panel
from tests.support import analysis_of, correlated, many_texts, sample_table


def of_table(table, **choices):
    return analysis_of(table.to_csv(index=False), **{"components__count": 2, "clusters__count": 2} | choices)


def sent(analysis):
    """As its reader gets it, and computes it afresh."""
    opened = open_project(save_project(snapshot_of(analysis, "Towns")))
    return Analysis(opened.sources, opened.spec)


def assert_same_scores(found, expected):
    assert found.prepared.labels.tolist() == expected.prepared.labels.tolist()
    np.testing.assert_allclose(found.components.scores, expected.components.scores, atol=1e-9)


@pytest.fixture(scope="module")
def marked():
    original = marked_analysis()
    spec = original.spec
    other = SheetChoices(replace(spec.reading, sheet="zebra"), spec.columns, spec.rows, spec.cluster_tags)
    return original.changed(replace(spec, other_sheets=(other,)))


def test_nothing_that_was_left_out_is_in_any_member(marked):
    assert all(map(is_marked, project_members(marked).values()))  # or the search would prove nothing
    assert not is_marked(save_project(snapshot_of(marked, "Towns")))


def test_it_gives_the_same_results_under_the_same_names(marked):
    found = sent(marked)
    assert found.prepared.labels.tolist() == CARRIED
    assert_same_scores(found, marked)
    assert (found.components.names, found.components.flipped) == ({"PC1": "Wealth"}, {"PC1"})
    assert found.clusters.given_names == {1: "The first"}
    assert found.spec.decision.tier_names == {"tiers-3": "First to help"}
    # Income and Poverty share the theme Economy, although the only theme that was given stayed behind.
    assert found.index.weights.to_dict() == {"Income": 0.25, "Literacy": 0.5, "Poverty": 0.25}
    assert found.budget["amount"].tolist() == marked.budget["amount"].tolist()
    assert list(found.regions.names.values()) == [*CARRIED, "No data"]


def test_the_panel_is_told_exactly_what_goes(marked):
    contents = contents_of(marked)
    assert contents.columns == list(sent(marked).dataset.table.columns) == list(marked_table().columns[:5])
    assert contents.columns_left == ["zebra_debt", "zebra_beside", "zebra_kind", "zebra_joined"]
    assert ENGLISH(sharing.size(contents)) == "The link carries 22 rows, in 5 columns:"
    assert ENGLISH(sharing.also_carried(marked, contents, "Towns")) == (
        "With them go the name “Towns”, your choices, the names that you gave, the budget and your boundaries with "
        "their field “town”."
    )
    assert ENGLISH(sharing.left_behind(marked, contents)) == (
        "Staying behind: your files, the history, what the later file shows, 2 rows that are left out and 4 columns:"
    )


def test_the_readers_choices_give_what_they_would_give_the_sender(marked):
    changes = {"prepare.logs": (), "prepare.standardize": False, "components.rotation": "varimax"}
    assert_same_scores(sent(marked).edited(changes), marked.edited(changes))


def test_a_choice_that_is_not_listed_stays_behind(marked):
    behind = {"joins", "later", "other_sheets"}
    spec = snapshot_of(marked, "Towns").spec
    assert all(getattr(spec, each.name) == each.default for each in fields(spec) if each.name in behind)


def test_rates_go_divided_and_the_population_only_once_a_ranking_counts_it():
    people = np.arange(1, 13) ** 2 * 1000
    table = correlated(12, 2).assign(Population=people, **{"Number of clinics": people // 1000 * np.arange(20, 32)})
    original = of_table(table, columns__counts="rates")
    found = sent(original).dataset.table
    assert list(found.columns) == ["Row", "v0", "v1", "Number of clinics (per 1,000)"]
    np.testing.assert_allclose(found["Number of clinics (per 1,000)"], np.arange(20, 32))

    ranked = sent(original.choosing("directions", {"v0": "higher", "Number of clinics": "lower"}))
    assert ranked.spec.directions == {"v0": "higher", "Number of clinics (per 1,000)": "lower"}
    assert ranked.dataset.sizes.tolist() == people.tolist()
    np.testing.assert_allclose(ranked.prepared.original.iloc[:, -1], np.arange(20, 32))


def test_rows_without_names_keep_their_numbers_and_their_part():
    found = sent(of_table(correlated(8, 3), rows__left_out=(3,), rows__supplementary=(5,)))
    assert found.prepared.labels.tolist() == ["2", "4", "5", "6", "7", "8", "9"]
    assert found.prepared.labels[~found.prepared.active].tolist() == ["5"]


def test_names_that_look_like_numbers_stay_as_written():
    names = ["007", "008", "009", "010", None, "a", "b", "c", "d", "e"]
    original = of_table(correlated(10, 3).assign(Name=names), columns__roles={"Name": "label"})
    found = sent(original.choosing("rows.left_out", (7, 8, 9, 10, 11)))
    assert found.prepared.labels.tolist() == ["007", "008", "009", "010", "6"]


def test_a_weight_and_the_group_that_fills_gaps_go_only_where_they_are_used():
    table = correlated(12, 3).assign(Kind=["hill", "plain"] * 6, w=[1.5, 2, 3] * 4)
    table.loc[0, "v0"] = np.nan
    plain = of_table(table, columns__roles={"w": "left_out"}, prepare__gap_group="Kind")
    assert contents_of(plain).columns_left == ["Kind", "w"]
    found = sent(plain.edited({"prepare.gaps": "group_median", "columns.weight": "w"}))
    assert (found.prepared.gap_group, found.dataset.weight) == ("Kind", "w")
    assert np.isnan(found.dataset.table["v0"].iloc[0])
    assert found.prepared.original["v0"].iloc[0] in table["v0"][2::2].round(12).map(pytest.approx).tolist()


def test_a_panel_keeps_its_trends():
    original = panel(PANEL.assign(zebra="zebra"))
    found = sent(original)
    assert ENGLISH(sharing.size(contents_of(original))).startswith("The link carries 16 rows from 2 years")
    assert found.selection.year == "2022"
    changes = found.choosing("base_year", "2011").all_years.paths.changes["PC1"]
    np.testing.assert_allclose(np.sort(changes), np.sort(CHANGES), atol=1e-9)


def test_districts_that_bear_their_divisions_names_stay_districts():
    table = sample_table().drop(columns=["P-code", "Division"]).rename(columns={"District": "Place"})
    wanted = ("Barishal", "Dhaka", "Khulna", "Rangpur", "Sylhet")
    found = sent(of_table(table, rows__filters=(RowFilter("Place", wanted),)))
    assert (found.dataset.placing.level, sorted(found.dataset.placing.names)) == ("district", list(wanted))


def test_texts_go_with_their_models_vectors():
    table = many_texts(30)
    assert_same_scores(sent(words := of_table(table)), words)
    assert contents_of(words).columns == ["Answer"]

    original = words.changed(replace(words.spec, text_model="a/model-that-is-not-here"))
    original.embedder.known.update(zip(table["Answer"], correlated(30, 5).to_numpy(), strict=True))
    opened = open_project(save_project(snapshot_of(original, "Answers")))
    assert_same_scores(opened.choosing("rows.left_out", (1,)), original.choosing("rows.left_out", (2,)))


def test_a_sample_is_still_the_sample_in_every_language():
    original = shared_sample("bangladesh")
    found = sent(edits.with_columns(original, {"Poverty rate (%)": "left_out"}))
    assert (sample_in_use(found), found.sources.table.credit) == ("bangladesh", original.sources.table.credit)
    name = "Urban population (%)"
    assert translator_for(found, "bn").name(name) == translator_for(original, "bn").name(name) != name


def test_one_that_would_give_other_numbers_is_refused(monkeypatch):
    original = of_table(pd.DataFrame(np.exp(correlated(12, 3))), prepare__logs=("v0",))
    monkeypatch.setattr(snapshot, "_prepare", lambda spec, _: replace(spec, logs=()))
    with pytest.raises(InputError, match=r"No link was made.*would give other components"):
        snapshot_of(original, "Towns")


def test_a_row_does_not_become_mostly_empty_because_a_constant_column_stays_behind():
    table = correlated(12, 3).assign(same=np.r_[1.0, np.full(11, 2.0)])
    table.iloc[5, :2] = np.nan  # two gaps in four columns, and then in three
    original = of_table(table, columns__only=tuple(table), rows__left_out=(2,))
    assert (len(original.prepared.ids), list(original.prepared.indicators)) == (11, ["v0", "v1", "v2"])
    np.testing.assert_allclose(snapshot_of(original, "Towns").components.scores, original.components.scores)
