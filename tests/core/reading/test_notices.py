"""What the user is told of how a file was read: every row and column is named as the sheet has it."""

import pytest

from pca_core.base.i18n import Message, Translator
from tests.core.small_tables import noticed, refusal
from tests.support import analysis_of, read

HEADER = "Town,Income,Roads\n"
ROWS = ["Alta,10.5,3.5\n", "Berg,20.5,1.5\n", "Cove,40.5,2.5\n", "Dale,30.5,7.5\n"]
BODY = "".join(ROWS)
LONG = "Town,Indicator,Value\nAlta,Income,1.5\nAlta,Roads,2.5\nBerg,Income,3.5\nBerg,Roads,4.5\n"


def test_a_clean_table_gets_no_notice():
    assert read(HEADER + BODY).notices == ()


@pytest.mark.parametrize(
    ("content", "code", "sentence"),
    [
        (
            f"Table 4,,\nTowns compared,,\n,,\n{HEADER}{BODY}",
            "titles",
            "Lines above the table were skipped: Table 4 and Towns compared.",
        ),
        (f"{HEADER}{BODY},,\nSource: a survey,,\n", "notes", "Lines below the table were skipped: Source: a survey."),
        (BODY, "no_header", "No header was found, so the columns are numbered."),
        (f"Town,Income,Income\n,urban,rural\n{BODY}", "header_rows", "Rows 1 to 2 are the header."),
        (
            HEADER + ROWS[0] + ROWS[1] + HEADER + ROWS[2] + ROWS[3],
            "repeated_header",
            "The header is repeated in row 4, which was skipped.",
        ),
        (
            HEADER + ROWS[0] + ROWS[1] + HEADER + ROWS[2] + HEADER + ROWS[3],
            "repeated_header",
            "The header is repeated in rows 4 and 6, which were skipped.",
        ),
        (
            HEADER + ROWS[0] + ROWS[1] + "Hill towns,,\n" + ROWS[2] + ROWS[3],
            "headings",
            "Rows with a heading and no values were skipped: Hill towns.",
        ),
        (
            "Town,Income,,Roads\nAlta,10.5,a,3.5\nBerg,20.5,,1.5\nCove,40.5,b,2.5\nDale,30.5,,7.5\n",
            "side_columns",
            "Column 3 holds only footnote marks or side notes, and was skipped.",
        ),
        (
            "Town,Income,,Roads,\nAlta,10.5,a,3.5,\nBerg,20.5,,1.5,c\nCove,40.5,b,2.5,\nDale,30.5,,7.5,\n",
            "side_columns",
            "Columns 3 and 5 hold only footnote marks or side notes, and were skipped.",
        ),
        (
            f"Zone,{HEADER}North,{ROWS[0]},{ROWS[1]}South,{ROWS[2]},{ROWS[3]}",
            "filled_down",
            "Blank cells in Zone took the name above them.",
        ),
        (f"Town,Income,Income\n{BODY}", "repeated_name", "Columns that share a name were told apart as Income (2)."),
        (
            f"{HEADER}{BODY}Total,102,15\n",
            "total_rows",
            "Total and summary rows were left out (1): Total (row 6).",
        ),
        (
            HEADER + ROWS[0] + "Elm,flooded,4.5\n" + "".join(ROWS[1:]),
            "stray_text",
            "Text among numbers was read as a gap: “flooded” (Income, row 3).",
        ),
        (
            "Town,Income,Port\nAlta,10.5,yes\nBerg,20.5,no\nCove,40.5,no\nDale,30.5,yes\n",
            "yes_no",
            "Yes and no became 1 and 0 in Port.",
        ),
        (
            f"{HEADER}{BODY}Évry,5.5,6.5\n".encode("cp1252"),
            "encoding",
            "The file is not Unicode and was read as cp1252. If names look wrong, save it as UTF-8.",
        ),
    ],
)
def test_what_was_done_in_reading(content, code, sentence):
    assert noticed(read(content).notices, code) == sentence


@pytest.mark.parametrize(
    ("content", "code", "sentence"),
    [
        (LONG, "long_table", "Each value of “Indicator” became a column of its own."),
        (
            "Town,Indicator,Value,Clerk\nAlta,Income,1.5,P\nAlta,Roads,2.5,Q\nBerg,Income,3.5,Q\nBerg,Roads,4.5,R\n",
            "not_reshaped",
            "These columns have no place in the reshaped table: Clerk.",
        ),
        (
            "Town,Indicator,2011,2022\nAlta,Income,1.5,2\nAlta,Roads,2.5,3\nBerg,Income,3.5,4\nBerg,Roads,4.5,5\n",
            "year_columns",
            "Years were moved into rows, and each value of “Indicator” became a column.",
        ),
        (
            "Indicator,Alta,Berg,Cove\nIncome,1.5,2.5,4.5\nRoads,3.5,1.5,2.5\n",
            "transposed",
            "The indicators were in rows, so the table was turned on its side.",
        ),
    ],
)
def test_how_a_table_was_reshaped(content, code, sentence):
    table = analysis_of(content).dataset.table
    assert noticed(table.notices, code) == sentence
    assert {"Income", "Roads"} <= set(table.numbers.columns)


@pytest.mark.parametrize(
    ("content", "shape", "sentence"),
    [
        (" \n,,\n", "auto", "The file is empty."),
        (HEADER, "auto", "The file has a header but no rows of data under it."),
        (bytes(range(32)) * 20, "auto", "This file is not a table: it is neither text nor a workbook"),
        (b"PK\x03\x04 cut short", "auto", "This file cannot be read as a workbook. It may be damaged"),
        (
            HEADER + ROWS[0] + '"' + BODY,
            "auto",
            "A quotation mark in row 3 is never closed, so the rows run together.",
        ),
        (
            LONG + "Berg,Roads,9.5\n",
            "auto",
            "Row 6 gives a second, different value of “Roads” for Berg. Remove one of the two.",
        ),
        (HEADER + BODY, "years", "The table does not have the shape that was chosen for it."),
        (
            "Indicator,Value\nIncome,1.5\nRoads,2.5\nIncome,3.5\nRoads,4.5\n",
            "long",
            "The table cannot be reshaped: no column says what each row is about.",
        ),
    ],
)
def test_a_refusal_names_its_cause(content, shape, sentence):
    assert refusal(lambda: analysis_of(content, reading__shape=shape).dataset).startswith(sentence)


def test_a_long_table_is_not_keyed_by_a_column_with_more_values_than_it_has_towns():
    rows = LONG.splitlines()
    content = "".join(f"{note},{row}\n" for note, row in zip(["Remark", *"PQRS"], rows, strict=True))
    table = analysis_of(content).dataset.table
    assert table.frame().to_dict("list") == {"Town": ["Alta", "Berg"], "Income": [1.5, 3.5], "Roads": [2.5, 4.5]}


@pytest.mark.parametrize(
    ("usual", "typed"), [("Income", "INCOME"), ("Income", "Income."), ("Income", "Ｉｎｃｏｍｅ"), ("Alta", "alta")]
)
def test_another_spelling_in_a_long_table_gives_the_clean_result(usual, typed):
    clean = LONG + "Cove,Income,5.5\nCove,Roads,6.5\n"
    table = analysis_of(clean.replace(usual, typed, 1)).dataset.table
    assert table.frame().to_dict("list") == {
        "Town": ["Alta", "Berg", "Cove"],
        "Income": [1.5, 3.5, 5.5],
        "Roads": [2.5, 4.5, 6.5],
    }
    assert noticed(table.notices, "groups_merged") == f"Spellings of one group were merged: {typed} as {usual}."


@pytest.mark.parametrize("usual", ["Rate per 1,000", "GDP"])
def test_so_does_another_spelling_of_a_short_name_or_one_with_digits(usual):
    clean = (LONG + "Cove,Income,5.5\nCove,Roads,6.5\n").replace("Income", f'"{usual}"')
    assert analysis_of(clean.replace(usual, usual.lower(), 1)).dataset.table[usual].tolist() == [1.5, 3.5, 5.5]


@pytest.mark.parametrize(
    ("content", "columns"),
    [
        (LONG.replace("Roads", "INCOME"), ["Income", "INCOME"]),
        (LONG.replace("Income", "Pay ($)", 1).replace("Income", "Pay (£)"), ["Pay ($)", "Roads", "Pay (£)"]),
    ],
    ids=["each has its own values", "another unit"],
)
def test_indicators_that_only_look_alike_stay_apart(content, columns):
    content += content.split("\n", 1)[1].replace("Alta", "Cove").replace("Berg", "Dale")
    assert list(analysis_of(content).dataset.table.numbers.columns) == columns


def test_a_sentence_saved_by_its_plural_form_alone_is_translated():
    saved = Message("The header is repeated in rows {rows:d}, which were skipped.", {"rows": [4, 6]})
    assert Translator("bn")(saved).startswith("৪ ও ৬ নম্বর সারিতে")


def test_a_limit_is_stated_with_the_amount_and_its_setting(monkeypatch):
    monkeypatch.setenv("PCA_ATLAS_COLUMNS", "2")
    assert refusal(lambda: read(HEADER + BODY)) == (
        "This is past the limit on number of columns: 3, where the most is 2. Whoever runs PCA Atlas can raise it "
        "with PCA_ATLAS_COLUMNS."
    )
