"""The budget's table and its rule."""

import numpy as np
import pandas as pd

from pca_core.base.i18n import ENGLISH
from pca_core.views.omissions import omission, omissions
from pca_core.views.ranking.findings import budget_rule
from pca_core.views.ranking.tables import budget
from tests.core.small_tables import DISTRICTS, LADDER, NAMES, assert_table, ladder, said

# The index follows 70, 40, 20, 30, -10, -50, -40, -60, so the shortfalls are these over 130. They sum to 560.
BEHIND = np.array([0, 30, 50, 40, 80, 120, 110, 130])
PEOPLE = np.array([3000, 1000, 1000, 1000, 1000, 1000, 1000, 1000])
RULE = (
    "25% is split by population, and 75% by population × shortfall. Shortfall runs from 0, for the highest index, to "
    "1, for the lowest."
)
SIZED = {"columns__roles": {"People": "size", "Income": "indicator", "Poverty": "indicator"}, "columns__counts": "raw"}


def split(table, amount, need_share=0.75, **choices):
    return ladder(table, decision__budget=amount, decision__need_share=need_share, **choices)


def test_amounts_by_population_and_shortfall_from_the_largest():
    analysis = split(LADDER.assign(People=PEOPLE), 22_400, **SIZED)
    # 5,600 goes to 10,000 people, and 16,800 to 560 points of shortfall.
    amounts = 0.56 * PEOPLE + 30 * BEHIND
    expected = {"Town": NAMES, "Population": PEOPLE, "Shortfall": BEHIND / 130, "Amount": amounts}
    found = budget(analysis, ENGLISH)
    assert_table(found.reset_index(drop=True), pd.DataFrame(expected).iloc[[7, 5, 6, 4, 2, 3, 0, 1]].to_dict("list"))
    assert found["Amount"].dtype == np.int64
    assert said(budget_rule(analysis)) == [RULE]


def test_without_a_population_every_row_counts_as_one():
    analysis = split(LADDER, 560, 1.0)
    assert budget(analysis, ENGLISH).set_index("Town")["Amount"][NAMES].tolist() == BEHIND.tolist()
    assert said(budget_rule(analysis))[1:] == ["The table gives no population, so every row counts as one."]


def test_there_is_no_budget_until_there_is_an_amount_and_an_index():
    assert budget(split(LADDER, 0), ENGLISH).empty and budget(split(LADDER, 100, directions={}), ENGLISH).empty
    assert budget(split(LADDER, 1), ENGLISH)["Amount"].tolist() == [1, 0, 0, 0, 0, 0, 0, 0]


def test_a_blank_population_is_named_and_an_empty_place_gets_nothing():
    analysis = split(LADDER.assign(People=[*PEOPLE[:7], np.nan]), 1000, **SIZED)
    assert said(omission(analysis, "budget").message) == "A budget cannot be split: there is no population for Holt."
    assert omissions(analysis) == [omission(analysis, "budget")]
    empty = budget(split(LADDER.assign(People=[*PEOPLE[:7], 0]), 1000, **SIZED), ENGLISH)
    assert empty.iloc[-1].tolist() == ["Holt", 0, 1, 0]


def two_years(earlier, later):
    return pd.concat([earlier.assign(Year=2011), later.assign(Year=2022)], ignore_index=True)


def test_with_all_years_each_place_is_paid_once_on_its_latest_figures():
    # In 2011 the towns stood the other way round; Alta has no row for 2022, and keeps that of 2011.
    earlier = LADDER.assign(Town=["Alta", *NAMES[:0:-1]])
    analysis = split(two_years(earlier, LADDER[1:]), 560, 1.0, rows__year="all", index__method="equal")
    found = budget(analysis, ENGLISH).set_index("Town")
    assert sorted(found.index) == ["Alta 2011", *(f"{name} 2022" for name in NAMES[1:])]
    assert (found["Amount"].sum(), found["Amount"].idxmax(), found.at["Alta 2011", "Amount"]) == (560, "Holt 2022", 0)
    assert said(budget_rule(analysis))[-1] == "Each is paid once, on its latest year's figures."


def test_rows_that_are_new_each_year_are_paid_only_in_the_latest():
    renamed = LADDER.assign(Town=[f"Old {name}" for name in NAMES])
    found = budget(
        split(two_years(renamed, LADDER), 560, 1.0, rows__year="all", columns__roles={"Year": "year"}), ENGLISH
    )
    assert found.set_index("Town")["Amount"][[f"{name} 2022" for name in NAMES]].tolist() == BEHIND.tolist()


def test_a_district_spelt_two_ways_is_paid_once():
    old, new = (LADDER.assign(Town=names) for names in (["Bhola", "Bogra", "Comilla", *DISTRICTS[3:]], DISTRICTS))
    found = budget(split(two_years(old, new), 560, rows__year="all"), ENGLISH)
    assert sorted(found["Town"]) == [f"{name} 2022" for name in DISTRICTS]


def test_a_new_household_whose_district_is_unknown_is_paid_with_the_rest_of_its_year():
    old, new = (
        LADDER.assign(Town=[f"{name} {round_}" for name in NAMES], District=DISTRICTS) for round_ in ("I", "II")
    )
    new.loc[7, "District"] = "Nowhere"
    roles = {"Town": "label", "District": "district", "Year": "year"}
    found = budget(split(two_years(old, new), 560, rows__year="all", columns__roles=roles), ENGLISH)
    # Pabna has no later household, so its earlier one stands for it.
    assert sorted(found["Town"]) == sorted(["Holt I 2011", *(f"{name} II 2022" for name in NAMES)])
