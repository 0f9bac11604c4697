"""Reads any supported source. The format is told from the content, since people rename files."""

from dataclasses import dataclass, replace
from typing import Literal

import pandas as pd

from pca_core.base.limits import MEGABYTE, Limit
from pca_core.base.notices import InputError, Notice
from pca_core.reading.cells import Sheet, cell_text
from pca_core.reading.delimited import read_delimited
from pca_core.reading.frames import read_statistics_file, table_from_frame
from pca_core.reading.layout import extract_table
from pca_core.reading.parquet import read_parquet
from pca_core.reading.table import Table
from pca_core.reading.totals import without_totals
from pca_core.reading.workbooks import read_workbook
from pca_core.sources import Source
from pca_core.spec import ReadingSpec

_SHOWN_COLUMNS = 60
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_STATA = (b"<stata_dta>", *(bytes([version, order, 1, 0]) for version in (113, 114, 115) for order in (1, 2)))


@dataclass(frozen=True)
class Opened:
    """A source opened at one sheet, or as a frame where its format names the columns."""

    content: Sheet | pd.DataFrame
    sheet_names: tuple[str, ...] = ()
    sheet_name: str | None = None
    notices: tuple[Notice, ...] = ()


@dataclass(frozen=True)
class RawSheet:
    """The first cells as the file has them, by row number; none where the format has no layout to guess."""

    cells: pd.DataFrame | None
    sheet_names: tuple[str, ...]
    sheet_name: str | None
    separator: str | None

    @classmethod
    def of(cls, opened: Opened) -> RawSheet:
        if not isinstance(opened.content, Sheet):
            return cls(None, (), None, None)
        rows = [[cell_text(cell) for cell in row[:_SHOWN_COLUMNS]] for row in opened.content.top]
        width = max(map(len, rows), default=0)
        padded = [row + [""] * (width - len(row)) for row in rows]
        cells = pd.DataFrame(padded, range(1, len(rows) + 1), [str(at + 1) for at in range(width)])
        return cls(cells, opened.sheet_names, opened.sheet_name, opened.content.separator)


@dataclass(frozen=True)
class Reading:
    """The table in a source, before any reshaping."""

    table: Table
    raw: RawSheet
    header_rows: range  # from 1

    def use_of(self, row: int) -> Literal["header", "data", "skipped"]:
        return "header" if row in self.header_rows else "data" if row in self.table.ids else "skipped"


def open_source(source: Source, spec: ReadingSpec) -> Opened:
    content = source.content
    if isinstance(content, pd.DataFrame):
        return Opened(content)
    Limit.UPLOAD_MB.check(len(content) / MEGABYTE)
    if not content[:65536].strip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n,;"):
        raise InputError("empty_file", "The file is empty.")
    if content.startswith(_WORKBOOKS):
        sheet, names, name, notices = read_workbook(content, spec.sheet)
        return Opened(sheet, tuple(names), name, tuple(notices))
    if content.startswith(b"PAR1") and b"\0" in content[:200]:
        return Opened(read_parquet(content))
    if content.startswith((b"$FL2", b"$FL3")):
        return Opened(read_statistics_file(content, "SPSS"))
    if content.startswith(_STATA):
        return Opened(read_statistics_file(content, "Stata"))
    sheet, notices = read_delimited(content, spec)
    return Opened(sheet, notices=tuple(notices))


def read_source(source: Source, spec: ReadingSpec) -> Reading:
    opened = open_source(source, spec)
    header_rows = range(0)
    if not (opened.content.size if isinstance(opened.content, pd.DataFrame) else any(opened.content.top)):
        raise InputError("empty_file", "The file is empty.")
    if isinstance(opened.content, Sheet):
        table, header_rows = extract_table(opened.content, spec)
    else:
        table = table_from_frame(opened.content, spec.decimal)
    table = replace(table, notices=opened.notices + table.notices)
    if not spec.keep_totals:
        table = without_totals(table)
    return Reading(table, RawSheet.of(opened), header_rows)


def raw_sheet(source: Source, spec: ReadingSpec) -> RawSheet:
    try:
        return RawSheet.of(open_source(source, spec))
    except InputError:
        return RawSheet(None, (), None, None)
