"""Which rows of two analyses are taken for the same ones. A file's first row of data has the id 2."""

import numpy as np
import pandas as pd

from pca_core.analysis.pairing import pair_rows
from tests.core.small_tables import ANSWERS, DISTRICTS, NAMES, PAIRS, F, G, exactly, pairs, texts
from tests.support import analysis_of

UNNAMED = PAIRS.drop(columns="Town")
PANEL = pd.concat([PAIRS.assign(Year=2011), PAIRS[::-1].assign(Year=2022, Income=PAIRS["Income"] + F)])
REVERSED = {2 + at: 9 - at for at in range(8)}


def as_file(table, **choices):
    return analysis_of(table.to_csv(index=False), **choices)


def test_within_one_table_a_row_is_known_by_its_id_even_where_names_repeat():
    table = PAIRS.assign(Town=["Alta", "Alta", *NAMES[2:]])
    found = pair_rows(as_file(table, rows__left_out=(9,)), as_file(table, rows__left_out=(2,)))
    assert (found.by, found.earlier.to_dict()) == (("id",), {row: row for row in range(3, 9)})
    assert (list(found.before.alone), list(found.after.alone)) == ([2], [9])


def test_another_file_is_matched_by_name_whatever_the_order_and_case():
    later = PAIRS[::-1].assign(Town=lambda table: table["Town"].str.upper(), Income=lambda table: table["Income"] + 1)
    found = pair_rows(as_file(PAIRS), as_file(later))
    assert (found.by, found.earlier.to_dict(), found.is_complete) == (("name",), REVERSED, True)


def test_places_are_matched_in_any_spelling():
    old_spellings = ["Bhola", "Bogra", "Comilla", "Feni", "Gazipur", "Jessore", "Natore", "Pabna"]
    later = (UNNAMED + 1).assign(Zila=old_spellings)[::-1]
    found = pair_rows(as_file(UNNAMED.assign(District=DISTRICTS)), as_file(later))
    assert (found.by, found.earlier.to_dict()) == (("place",), REVERSED)


def test_a_repeated_name_is_not_guessed_at_and_not_called_absent():
    table = PAIRS.assign(Town=["Alta", "Alta", *NAMES[2:]])
    roles = {"columns__roles": {"Town": "label"}}
    later = table.assign(Income=table["Income"] + 1, Town=[*table["Town"][:7], "Isle"])
    found = pair_rows(as_file(table, **roles), as_file(later, **roles))
    assert list(found.ids) == [4, 5, 6, 7, 8]
    assert (list(found.before.unsure), list(found.after.unsure)) == ([2, 3], [2, 3])
    assert (list(found.before.alone), list(found.after.alone)) == ([9], [9])


def test_a_group_tells_apart_the_rows_of_one_place():
    table = UNNAMED.assign(District=np.repeat(DISTRICTS[:4], 2), Area=["Urban", "Rural"] * 4)
    roles = {"columns__roles": {"District": "district", "Area": "group"}}
    found = pair_rows(as_file(table, **roles), as_file(table.assign(Income=table["Income"] + 1)[::-1], **roles))
    assert found.earlier.to_dict() == REVERSED


def test_the_households_of_two_surveys_are_not_paired_by_their_district():
    places = ["Bhola"] * 4 + ["Feni"] * 3 + ["Pabna"]  # one household in Pabna each time
    roles = {"columns__roles": {"District": "district"}}
    first, second = (as_file((UNNAMED + more).assign(District=places), **roles) for more in (0, 100))
    assert len(pair_rows(first, second).ids) == 0


def test_one_year_is_matched_with_another_by_name_and_with_all_years_by_id():
    early, late, both = (as_file(PANEL, rows__year=year) for year in ("2011", "2022", "all"))
    assert pair_rows(early, late).earlier.to_dict() == {10 + at: 9 - at for at in range(8)}
    found = pair_rows(late, both)
    assert (found.by, list(found.ids), list(found.after.alone)) == (("id",), [*range(10, 18)], [*range(2, 10)])


def test_all_years_of_two_files_are_matched_by_name_and_year():
    later = PANEL.assign(Roads=PANEL["Roads"] + 1)[::-1]
    found = pair_rows(as_file(PANEL, rows__year="all"), as_file(later, rows__year="all"))
    assert found.earlier.to_dict() == {2 + at: 17 - at for at in range(16)}


def test_rows_without_names_are_found_by_their_values_and_never_by_position():
    assert pair_rows(as_file(UNNAMED), as_file(UNNAMED[::-1])).earlier.to_dict() == REVERSED
    assert pair_rows(as_file(UNNAMED), as_file(UNNAMED.drop(columns="Roads"))).by == ("id",)
    assert len(pair_rows(as_file(UNNAMED), as_file(UNNAMED + 100)).ids) == 0


def test_one_equal_row_in_two_other_tables_is_a_coincidence():
    other = pd.concat([UNNAMED[:1], UNNAMED[1:] + 100])
    assert len(pair_rows(pairs(UNNAMED), pairs(other)).ids) == 0


def test_numbers_under_other_headings_are_not_names():
    first, second = (
        exactly(
            pd.DataFrame({heading: range(1, 9), "x": F + more, "y": G + more}),
            columns__only=("x", "y"),
            columns__roles={heading: "label"},
        )
        for heading, more in (("Household", 0), ("School", 100))
    )
    assert len(pair_rows(first, second).ids) == 0


def test_texts_are_matched_by_what_they_say():
    found = pair_rows(texts(), texts(ANSWERS[::-1].reset_index(drop=True)))
    assert list(found.earlier) == list(found.ids[::-1]) and len(found.ids) == 6
