import csv
import io

import numpy as np
import pandas as pd
import pyreadstat
import pytest
import xlsxwriter
from hypothesis import given, settings
from hypothesis import strategies as st

from pca_core import InputError
from pca_core.opening import open_file, pasted
from tests.support import analysis_of, codes, correlated, read, sample_table


def workbook(sheets, merges=()):
    content = io.BytesIO()
    with xlsxwriter.Workbook(content) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for merge in merges:
                sheet.merge_range(merge, "")
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row)
    return content.getvalue()


@pytest.mark.parametrize("suffix", ["xlsx", "ods", "parquet"])
def test_other_formats_read_like_csv(suffix, tmp_path):
    table, path = sample_table(), tmp_path / f"table.{suffix}"
    table.to_parquet(path) if suffix == "parquet" else table.to_excel(path, index=False)
    pd.testing.assert_frame_equal(read(path).frame().reset_index(drop=True), table, check_dtype=False)


@pytest.mark.parametrize("write", [pyreadstat.write_sav, pyreadstat.write_dta])
def test_labelled_codes_never_enter_as_numbers(write, tmp_path):
    table = pd.DataFrame({"age": [30.0, 41, 99, 52, 27, 35], "roof": [1.0, 2, 3, 1, 2, 1], "tv": [1.0, 2, 1, 2, 2, 1]})
    labels = {"age": {99: "Don't know"}, "roof": {1: "Tin", 2: "Straw", 3: "Cement"}, "tv": {1: "Yes", 2: "No"}}
    write(table, str(tmp_path / "survey"), column_labels=["Age of head", None, None], variable_value_labels=labels)
    analysis = analysis_of(tmp_path / "survey")
    found = analysis.dataset.table
    np.testing.assert_array_equal(found[found.find("age")], [30, 41, np.nan, 52, 27, 35])
    assert found["tv"].tolist() == [1, 0, 1, 0, 0, 1]
    assert list(analysis.prepared.indicators) == ["Age of head [age]", "tv"]
    assert analysis.choosing("columns.expanded", ("roof",)).prepared.original["roof: Tin"].tolist() == [
        1,
        0,
        0,
        1,
        0,
        1,
    ]


def test_a_workbook_opens_on_its_data_and_not_its_cover():
    table = sample_table()
    content = workbook(
        {"Front": [["Yearbook"], ["Published", 2024]], "T1": [list(table.columns), *table.to_numpy().tolist()]}
    )
    assert len(read(content).ids) == 64
    with pytest.raises(InputError, match="The sheets are Front and T1"):
        read(content, sheet="T2")


def test_merged_headers_and_merged_names():
    rows = [["Table 3"], ["Region", "Town", "Literacy", "", "Income"], ["", "", "Male", "Female", ""]]
    rows += [["North", "Alta", 70, 65, 9], ["", "Berg", 72, 66, 8], ["South", "Cove", 60, 61, 7]]
    found = read(workbook({"S": rows}, ["A1:E1", "C2:D2", "A2:A3", "A4:A5"]))
    assert list(found.columns) == ["Region", "Town", "Literacy Male", "Literacy Female", "Income"]
    assert found["Region"].tolist() == ["North", "North", "South"]


def test_a_pasted_block():
    cells = "জেলা\tক\tখ\nঢাকা\t১,২৩৪.৫\t2\nভোলা\t3\t4\nফেনী\t5\t7"
    assert open_file(pasted(cells)).dataset.table["ক"].tolist() == [
        1234.5,
        3,
        5,
    ]


@pytest.mark.parametrize("dirt", ["", "gap", "word", "total", "notes", "accent"])
def test_a_large_file_reads_as_a_small_one_would(dirt):
    table = correlated(30_000, 12).round(4).assign(kind=["a", "b", "c"] * 10_000)
    lines = ["A title", "", *table.to_csv(index=False).splitlines()]
    if dirt in ("gap", "word"):
        lines[20_003] = ("n/a" if dirt == "gap" else "oops") + lines[20_003][lines[20_003].index(",") :]
        table.iloc[20_000, 0] = np.nan
    if dirt == "accent":
        lines[-1], table.iloc[-1, -1] = lines[-1][:-1] + "é", "é"
    lines += {"total": [",".join(["1"] * 12 + ["Total"])], "notes": ["", "Source: a survey"]}.get(dirt, [])
    found = read("\r\n".join(lines).encode("cp1252"))
    pd.testing.assert_frame_equal(found.frame().reset_index(drop=True), table, check_dtype=False)
    assert found.ids[0] == 4
    assert ("stray_text" in codes(found.notices)) == (dirt == "word")


def written(value, style):
    plain = f"{value:,.2f}"
    return {
        "plain": plain.replace(",", ""),
        "thousands": plain,
        "comma": plain.replace(",", "").replace(".", ","),
        "continental": plain.translate(str.maketrans(",.", ".,")),
        "spaces": plain.translate(str.maketrans(",.", "\u00a0,")),
        "currency": f"৳ {plain}".replace("-", "−"),
        "percent": f"{plain}%",
        "bangla": plain.translate(str.maketrans("0123456789", "০১২৩৪৫৬৭৮৯")),
    }[style]


@given(
    seed=st.integers(0, 10**6),
    shape=st.tuples(st.integers(3, 12), st.integers(2, 6)),
    style=st.sampled_from(["plain", "thousands", "comma", "continental", "spaces", "currency", "percent", "bangla"]),
    separator=st.sampled_from(",;\t|"),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "xlsx"]),
    line_end=st.sampled_from(["\n", "\r\n", "\r"]),
    above=st.sampled_from([[], [["Table 1: figures, by place"]], [["Survey"], [], ["Year:", "2022"], []]]),
    below=st.sampled_from([[], [[], ["Source: a survey, 2022"]], [["* provisional"]]]),
)
@settings(max_examples=250)
def test_a_table_in_any_style_reads_back_the_same(seed, shape, style, separator, encoding, line_end, above, below):
    rng = np.random.default_rng(seed)
    values = (rng.normal(size=shape) * 10.0 ** rng.integers(0, 7, size=shape[1])).round(2)
    names, labels = (
        [f"Measure {'ABCDEF'[at]}, net" for at in range(shape[1])],
        [f"Gâon {at}a" for at in range(shape[0])],
    )
    body = [[label, *(written(value, style) for value in row)] for label, row in zip(labels, values, strict=True)]
    rows, text = [*above, ["Place", *names], *body, *below], io.StringIO()
    csv.writer(text, delimiter=separator, lineterminator=line_end).writerows(rows)
    found = read(workbook({"S": rows}) if encoding == "xlsx" else text.getvalue().encode(encoding))
    assert (list(found.columns), found["Place"].tolist()) == (["Place", *names], labels)
    np.testing.assert_array_equal(found.numbers, values)


PIECES = [
    *'0123456789,,,;;\t\n\n\n\r" .-%e',
    "Total",
    "Dhaka",
    "Bhola",
    "2020",
    "year",
    "value",
    "yes",
    "n/a",
    "ক",
    "1e308",
    "\0",
]
STARTS = [b"", b"", b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"PAR1\0", b"$FL2", b"<stata_dta>", b"\xff\xfe"]
CELLS = st.sampled_from(
    [
        "",
        "1",
        "2",
        "3.5",
        "0",
        "-4",
        "1,234",
        "2020",
        "2021",
        "Total",
        "Dhaka",
        "Bhola",
        "a",
        "b",
        "yes",
        "no",
        "..",
        "year",
        "value",
        "population",
        "indicator",
    ]
)


@given(
    st.tuples(st.sampled_from(STARTS), st.binary(max_size=300)).map(b"".join)
    | st.lists(st.sampled_from(PIECES), max_size=120).map(lambda pieces: "".join(pieces).encode())
    | st.integers(1, 5)
    .flatmap(lambda width: st.lists(st.lists(CELLS, min_size=width, max_size=width), max_size=9))
    .map(lambda rows: "\n".join(map(";".join, rows)).encode())
)
@settings(max_examples=700)
def test_any_bytes_give_a_result_or_our_own_error(content):
    try:
        analysis = analysis_of(content)
        assert analysis.notices
        assert np.isfinite(analysis.components.scores.to_numpy()).all()
    except InputError as error:
        assert len(str(error)) > 10
