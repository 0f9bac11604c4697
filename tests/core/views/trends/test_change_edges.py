"""Trends and budgets where units, order or the number of files could mislead them."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from pca_core.base.i18n import ENGLISH
from pca_core.sources import Source
from pca_core.spec import JoinSpec
from pca_core.views.omissions import omission
from pca_core.views.ranking.tables import budget
from pca_core.views.trends import findings, tables
from tests.core.small_tables import CLUMPS, LADDER, NAMES, PAIRS, as_received, clumps, ladder, pairs, said
from tests.core.two_years import LATER, PANEL, with_later


def moved(along, across=0, unit=1):
    """The clumps in 2011, which the fit is of, and after these steps in 2022."""
    later = CLUMPS.assign(Along=CLUMPS["Along"] + along, Across=CLUMPS["Across"] + across, Year=2022)
    table = pd.concat([CLUMPS.assign(Year=2011), later], ignore_index=True)
    table[["Along", "Across"]] *= unit
    return clumps(table, columns__only=("Along", "Across"), rows__year="2011", base_year="2011")


@pytest.mark.parametrize("unit", [1e-6, 1.0, 1e6])
def test_a_rise_counts_from_a_billionth_of_the_spread_in_any_unit(unit):
    # The variances are 242.5 and 8/7, so the spread is 15.6.
    analysis = moved(np.array([1.7e-8, 1.4e-8, 1.4e-8, 0, 0, 0, 0, 3]), unit=unit)
    assert said(findings.headline(analysis.all_years)) == "From 2011 to 2022, PC1 rose for 2 of 8; Holt moved most."


def test_movers_are_ordered_by_the_first_component_alone():
    analysis = moved(np.array([1, -2, 3, -4, 5, -6, 7, -8]), across=np.array([9, 0, 0, 0, 0, 0, 0, 0]))
    assert tables.movers(analysis, ENGLISH)["Name"].tolist() == NAMES[::-1]
    assert said(findings.headline(analysis.all_years)) == "From 2011 to 2022, PC1 rose for 4 of 8; Holt moved most."


def test_the_later_file_is_named_and_not_a_joined_one():
    first = pairs(PAIRS.drop(columns="Roads"))
    sources = replace(first.sources, joined=(Source("roads.csv", PAIRS[["Town", "Roads"]]),))
    analysis = with_later(first.changed(replace(first.spec, joins=(JoinSpec(),)), sources), LATER)
    assert said(findings.later_headline(analysis, analysis.projection)).startswith("In next.csv, PC1 rose for 5 of 8")


def test_each_part_that_fails_is_explained_as_that_part():
    analysis = with_later(pairs(), LATER.drop(columns="Roads"))
    assert said(omission(analysis, as_received("projection")).message).startswith("The later file needs an answer")
    table = pd.concat([PANEL, PAIRS[:2].assign(Year=2001)], ignore_index=True)
    found = omission(pairs(table, base_year="2001"), as_received("all_years"))
    assert said(found.message).startswith("The years cannot be compared.")


def test_the_latest_year_is_paid_wherever_it_stands_in_the_file():
    table = pd.concat([LADDER.assign(Year=year) for year in (2011, 2022, 2016)], ignore_index=True)
    found = budget(ladder(table, columns__only=("Income", "Poverty"), rows__year="all", decision__budget=800), ENGLISH)
    assert sorted(found["Town"]) == [f"{name} 2022" for name in NAMES]


@pytest.mark.parametrize("unusable", [np.nan, -0.5])
def test_only_the_rows_without_people_are_named_however_few_the_others_have(unusable):
    table = LADDER.assign(People=[0.5, 1, 2, 0, 3, 4, 5, unusable])
    choices = {"columns__only": ("Income", "Poverty"), "columns__roles": {"People": "size"}}
    assert said(omission(ladder(table, decision__budget=10, **choices), as_received("budget")).message) == (
        "A budget cannot be split: there is no population for Dale and Holt."
    )
