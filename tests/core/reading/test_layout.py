import numpy as np
import pandas as pd
import pytest

from pca_core import InputError
from tests.support import analysis_of, codes, read, sample_table

BODY = "Alta,1.5,20\nBerg,2.5,35\nCove,4,31\nDale,3,18\nEsk,9.5,22\n"


@pytest.mark.parametrize(
    ("text", "code"),
    [
        (f"Report\n\nTown,a,b\n{BODY}", "titles"),
        (f"Exported by,admin\nYear,2022\nTown,a,b\n{BODY}", "titles"),
        (f"Town,a,b\n(1),(2),(3)\n{BODY}", "titles"),
        (f"Town,a,b\nNORTH\n{BODY}", "headings"),
        ("Town,a,b\n" + BODY.replace("Cove", "SOUTH,,\nCove"), "headings"),
        ("Town,a,b\n" + BODY.replace("Cove", "Town,a,b\nCove"), "repeated_header"),
        (f"Town,a,b\n{BODY}Total,20.5,126\n", "total_rows"),
        (f"Town,a,b\n{BODY}সর্বমোট,1,2\n", "total_rows"),
        (f"Town,a,b\nLand,20.5,126\n{BODY}", "total_rows"),
        (f"Town,a,b\n{BODY}\nSource: census, 2022\n", "notes"),
        (f"Town,a,b\n{BODY}\nCrop,area,yield\nRice,5,6\n", "notes"),
        ("Town,a,b,\n" + BODY.replace(",35", ",35,c"), "side_columns"),
    ],
)
def test_what_surrounds_the_table_is_left_out_and_listed(text, code):
    found = read(text)
    assert list(found.columns) == ["Town", "a", "b"]
    assert found.numbers.to_numpy().tolist() == [[1.5, 20], [2.5, 35], [4, 31], [3, 18], [9.5, 22]]
    assert code in codes(found.notices)


@pytest.mark.parametrize(
    ("header", "names"),
    [
        ("", ["Column 1", "Column 2", "Column 3"]),
        ("Town,2011,2022\n", ["Town", "2011", "2022"]),
        ("Town,100m,400m\n", ["Town", "100m", "400m"]),
        ("Town,Area,Rain\n,km2,mm\n", ["Town", "Area km2", "Rain mm"]),
        ("Town,Literacy,\n,Male,Female\n", ["Town", "Literacy Male", "Literacy Female"]),
        ("Town,x,y\n", ["Town", "x", "y"]),
        ("a,b\n", ["Column 1", "a", "b"]),
    ],
)
def test_headers(header, names):
    found = read(header + BODY)
    assert (list(found.columns), len(found.ids)) == (names, 5)


def test_each_guess_can_be_overridden():
    found = read(f"Town,1,7\n{BODY}Total,20.5,126\nZed,1,1\n", header=(1, 1), last_row=7, keep_totals=True)
    assert (list(found.columns), found["Town"].iloc[-1]) == (["Town", "1", "7"], "Total")


def test_a_row_with_a_cell_too_many_is_refused_by_number():
    with pytest.raises(InputError, match="Row 3 has more cells"):
        read("Town,a,b\n" + BODY.replace("2.5", "2,500"))


@pytest.mark.parametrize("mark", ["..", "-", "n/a", "#N/A", "NA", "…", "#DIV/0!"])
def test_gap_marks(mark):
    found = read("Town,a,b\n" + BODY.replace("35", mark))
    assert (found["b"].isna().sum(), found.notices) == (1, ())


@pytest.mark.parametrize("stray", ["about 35", "35 kg", "<5"])
def test_a_stray_word_costs_one_cell(stray):
    found = read("Town,a,b\n" + BODY.replace("35", stray))
    np.testing.assert_array_equal(found["b"], [20, np.nan, 31, 18, 22])
    assert codes(found.notices) == ["stray_text"]


def test_a_truly_ambiguous_column_is_asked_about():
    text = "Town;a;b\nAlta;1,234;5\nBerg;2,500;6\nCove;7,125;4\n"
    with pytest.raises(InputError, match="--decimal"):
        read(text)
    assert read(text, decimal=",")["a"].tolist() == [1.234, 2.5, 7.125]
    assert read(text, decimal=".")["a"].tolist() == [1234, 2500, 7125]
    assert read(text.replace(";5\n", ";5,5\n"))["a"].tolist() == [1.234, 2.5, 7.125]
    assert read(text + "Dale;950;3\n")["a"].tolist() == [1234, 2500, 7125, 950]


def test_mixed_decimal_marks_in_one_column():
    assert read("Town;a;b\nAlta;18,98;1\nBerg;8.97;2\nCove;7.125;4\n")["a"].tolist() == [18.98, 8.97, 7.125]


def test_yes_and_no():
    assert read("Home,tv,fan\nA,Yes,হ্যাঁ\nB,no,না\nC,YES,না\n").numbers.to_numpy().tolist() == [[1, 1], [0, 0], [1, 0]]


@pytest.mark.parametrize("label", ["{} Division", "{} Total", "{}"])
@pytest.mark.parametrize("counts", [True, False])
@pytest.mark.parametrize("first", [True, False])
def test_division_and_national_rows_are_not_districts(label, counts, first):
    table = sample_table().drop(columns=["P-code"] + ([] if counts else ["Population"]))
    parts = []
    for division, rows in table.groupby("Division"):
        total = rows.iloc[:, 2:].mean().round(1).to_frame().T.assign(District=label.format(division))
        total = total.assign(Population=rows["Population"].sum()) if counts else total
        parts += [total, rows] if first else [rows, total]
    saved = pd.concat([total.assign(District="Bangladesh"), *parts])[table.columns].drop(columns="Division")
    found = read(saved.to_csv(index=False)).frame().reset_index(drop=True)
    expected = table.sort_values("Division", kind="stable").drop(columns="Division").reset_index(drop=True)
    if label == "{}" and not counts and not first:
        # A division's seat may itself close its block; the right number of rows must go all the same.
        assert sorted(found["District"]) == sorted(expected["District"])
    else:
        pd.testing.assert_frame_equal(found, expected, check_dtype=False)


def rates():
    return sample_table().drop(columns=["Division", "P-code", "Population"])


@pytest.mark.parametrize("shape", ["long", "long, oddly named", "years", "transposed"])
def test_other_shapes_give_the_same_analysis(shape):
    table = rates()
    long = table.melt("District", var_name="Indicator", value_name="Value")
    saved = {
        "long": long,
        "long, oddly named": long.set_axis(["where", "what", "how much"], axis="columns"),
        "years": long.assign(**{"2020": long["Value"] * 0.5, "2021": long["Value"], "2022": np.nan}).drop(
            columns="Value"
        ),
        "transposed": table.set_index("District").T.reset_index(names="Measure"),
    }[shape]
    found = analysis_of(saved.to_csv(index=False)).prepared
    assert (found.labels.tolist(), list(found.indicators)) == (table["District"].tolist(), list(table.columns[1:]))
    np.testing.assert_allclose(found.values, table.iloc[:, 1:])


def test_two_values_for_one_cell_of_a_long_table_are_refused():
    long = rates().melt("District", var_name="Indicator", value_name="Value")
    with pytest.raises(InputError, match="second, different value"):
        analysis_of(pd.concat([long, long.head(1).assign(Value=1.0)]).to_csv(index=False)).checked()
