"""CSV and other delimited text."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

lazy from bs4.dammit import UnicodeDammit

from pca_core.base.limits import Limit, check_shape
from pca_core.base.notices import InputError, Notice, notice
from pca_core.reading.cells import TOP_ROWS, Cells, Sheet
from pca_core.reading.number_text import Kind, read_text
from pca_core.reading.regular_text import read_regular_body
from pca_core.spec import ReadingSpec

_SEPARATORS = ("\t", ";", "|", ",", " ")
# Tried in order, after any byte-order mark. Statistical detectors misread short Western and Bijoy text.
_ENCODINGS = ["utf-8", "cp1252", "latin-1"]
_CONTROL = re.compile("[\x00-\x08\x0e-\x1a\x1c-\x1f]")
_SEPARATOR_LINE = re.compile(r'"?sep=(.)"?\s', re.IGNORECASE)
_LARGE_BYTES = 2**21  # past this, Polars is worth loading
_CHECKED_EVERY = 1024  # rows, so that a table past the limits is refused before all of it is split

csv.field_size_limit(2**24)


def _decode(content: bytes, encoding: str | None) -> tuple[str, str]:
    decoded = UnicodeDammit(content, [encoding] if encoding else None, user_encodings=_ENCODINGS)
    text = decoded.unicode_markup or ""
    if len(_CONTROL.findall(text[:4096])) > 0.02 * len(text[:4096]) + 1:
        raise InputError(
            "not_a_table",
            "This file is not a table: it is neither text nor a workbook that can be read. "
            "If it is a picture or a PDF, find the spreadsheet that it was made from.",
        )
    return text, decoded.original_encoding or ""


def _split(text: str, separator: str) -> Iterator[list[str]]:
    if separator == " ":
        text = re.sub(r"(?m)^[ \t]+|[ \t]+(?=\r?$)", "", text).replace("\t", " ")
    return csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)


def _choose_separator(text: str) -> str:
    """The one that cuts most lines into the same number of cells, and most of those cells into numbers."""
    if declared := _SEPARATOR_LINE.match(text):
        return declared[1]

    def merit(separator: str) -> float:
        rows = [row for row in islice(_split(text[:_LARGE_BYTES], separator), 60) if "".join(row).strip()]
        widths = Counter(len(row) for row in rows if len(row) > 1)
        if not widths:
            return 0.0
        width, count = widths.most_common(1)[0]
        cells = [cell.strip() for row in rows if len(row) == width for cell in row[:20]]
        numbers = sum(read_text(cell).kind == Kind.NUMBER for cell in cells) / len(cells)
        if numbers < 0.1 and (separator == " " or (separator == "," and width <= 5 and count < 0.8 * len(rows))):
            return 0.0  # the spaces and commas of sentences, one to a line
        # Commas and spaces also stand inside names and numbers, so they must do better than the others.
        return count / len(rows) * (0.2 + numbers) * {",": 0.75, " ": 0.45}.get(separator, 1)

    return max(_SEPARATORS, key=merit)


def _rows(text: str, separator: str) -> list[list[str]]:
    rows, width = [], 0
    for number, row in enumerate(_split(text, separator), start=1):
        rows.append(row)
        width = max(width, len(row))
        if not number % _CHECKED_EVERY:
            check_shape(number - TOP_ROWS, width)
        if row and row[-1].count("\n") > 2 and row[-1].count(separator) > 2 * max(len(rows[0]) - 1, 1):
            raise InputError(
                "open_quote", "A quotation mark in row {row:d} is never closed, so the rows run together.", row=number
            )
    return rows


def _encoding_notices(encoding: str) -> Iterator[Notice]:
    if not encoding.startswith("utf"):
        yield notice(
            "encoding",
            "The file is not Unicode and was read as {encoding}. If names look wrong, save it as UTF-8.",
            encoding=encoding,
        )


def read_delimited(content: bytes, spec: ReadingSpec) -> tuple[Sheet, list[Notice]]:
    """The cells of a text file, and what was assumed about it. A large file's body is split only when asked for."""
    head = content if len(content) <= _LARGE_BYTES else content[: content.rfind(b"\n", 0, _LARGE_BYTES) + 1]
    text, encoding = _decode(head if head and b"\0" not in head else content, spec.encoding)
    separator, notices = spec.separator or _choose_separator(text), list(_encoding_notices(encoding))
    if len(content) <= _LARGE_BYTES:
        return Sheet.from_rows(_rows(text, separator), separator=separator), notices

    Limit.COLUMNS.check(content.count(separator.encode(), 0, len(head) or len(content)) / max(head.count(b"\n"), 1))
    top = list(islice(_split(text, separator), TOP_ROWS))

    def body(start: int) -> Cells:
        regular = encoding == "utf-8" and separator != " " and spec.decimal != ","
        cells = read_regular_body(content, separator, start, top[start:]) if regular else None
        return cells or Sheet.from_rows(_rows(_decode(content, spec.encoding)[0], separator)).body(start)

    return Sheet(top, body, separator=separator), notices
