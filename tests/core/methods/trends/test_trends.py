from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from pca_core import InputError
from pca_core.analysis.project.saving import save_project
from pca_core.analysis.samples import shared_sample
from pca_core.opening import open_file
from pca_core.sources import Source
from tests.support import analysis_of, real_file, sample_table, source_of

LITERACY = "Literacy, age 7+ (%)"


def with_later(analysis, table):
    return analysis.changed(sources=replace(analysis.sources, later=source_of(table.to_csv(index=False))))


def test_the_real_panel_gives_64_paths():
    paths = analysis_of(real_file("bd_districts_2011_2022_panel.csv")).all_years.paths
    assert (len(paths.changes), sorted(paths.scores.index.unique("year"))) == (64, ["2011", "2022"])


def test_gapminder():
    assert shared_sample("gapminder").all_years.paths.scores.shape == (142 * 12, 2)


def test_on_a_base_year_a_change_is_the_axis_times_the_step():
    table = sample_table()
    later = table.assign(Year=2022, **{LITERACY: table[LITERACY] + 2 * table[LITERACY].std()})
    all_years = analysis_of(pd.concat([table.assign(Year=2011), later], ignore_index=True), base_year="2011").all_years
    np.testing.assert_allclose(all_years.fit.eigenvalues, analysis_of(table).fit.eigenvalues)
    np.testing.assert_allclose(all_years.paths.changes, np.tile(2 * all_years.components.axes.loc[LITERACY], (64, 1)))


@pytest.mark.parametrize(
    "choices",
    [
        {},
        {
            "prepare__logs": (LITERACY,),
            "prepare__outliers": "cap",
            "components__rotation": "promax",
            "prepare__gaps": "iterative",
        },
    ],
)
def test_a_table_projected_into_its_own_saved_analysis_gets_its_own_scores(choices):
    table = sample_table()
    table.iloc[[3, 30], 7] = np.nan
    analysis = analysis_of(table, **choices)
    saved = open_file(Source("a.pcaatlas", save_project(analysis)))
    found = with_later(saved, table[::-1].rename(columns=str.upper)).projection
    np.testing.assert_allclose(found.scores[::-1], analysis.components.scores, atol=1e-10)
    assert found.clusters[::-1].tolist() == analysis.clusters.numbers.tolist()
    assert (found.congruence.min(), found.agreement) == (pytest.approx(1), 1)


def test_a_different_structure_does_not_hold():
    table = sample_table()
    scrambled = table.copy()
    scrambled.iloc[:, 4:] = np.random.default_rng(0).permuted(table.iloc[:, 4:].to_numpy(), axis=0)
    found = with_later(analysis_of(table), scrambled).projection
    assert found.congruence.max() < 0.9
    assert found.agreement < 0.3


def test_a_renamed_column_is_named_and_can_be_matched():
    analysis = with_later(
        analysis_of(sample_table()), sample_table().rename(columns={LITERACY: "Literacy rate, 7+ (%)"})
    )
    with pytest.raises(InputError, match=r"Literacy, age 7\+ \(%\) \(perhaps now “Literacy rate, 7\+ \(%\)”\)"):
        _ = analysis.projection
    found = analysis.choosing("later.renamed", {LITERACY: "Literacy rate, 7+ (%)"}).projection
    np.testing.assert_allclose(found.scores, analysis.components.scores, atol=1e-12)
