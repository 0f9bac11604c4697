"""Reads any supported source. The format is told from the content, since people rename files."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

import pandas as pd

from pca_core.base.limits import MEGABYTE, Limit
from pca_core.base.notices import InputError, Notice
from pca_core.reading.cells import Sheet, text_grid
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
class _Opened:
    """A source opened at one sheet, or as a frame where its format names the columns."""

    content: Sheet | pd.DataFrame
    sheet_names: Sequence[str] = ()
    sheet_name: str | None = None
    notices: Sequence[Notice] = ()

    def raw(self) -> RawSheet:
        if not isinstance(self.content, Sheet):
            return RawSheet()
        cells = pd.DataFrame(text_grid(self.content.top, _SHOWN_COLUMNS))
        cells = cells.rename(index=lambda at: at + 1, columns=lambda at: str(at + 1))
        return RawSheet(cells, tuple(self.sheet_names), self.sheet_name, self.content.separator)


@dataclass(frozen=True)
class RawSheet:
    """The first cells as the file has them, by row number; none where the format has no layout to guess."""

    cells: pd.DataFrame | None = None
    sheet_names: tuple[str, ...] = ()
    sheet_name: str | None = None
    separator: str | None = None


@dataclass(frozen=True)
class Reading:
    """The table in a source, before any reshaping."""

    table: Table
    raw: RawSheet
    header_rows: range  # from 1

    def use_of(self, row: int) -> Literal["header", "data", "skipped"]:
        """What the sheet's row with this number was taken as."""
        return "header" if row in self.header_rows else "data" if row in self.table.ids else "skipped"


def _open(source: Source, spec: ReadingSpec) -> _Opened:
    content = source.content
    if isinstance(content, pd.DataFrame):
        return _Opened(content)
    Limit.UPLOAD_MB.check(len(content) / MEGABYTE)
    if not content[:65536].strip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n,;"):
        raise InputError("empty_file", "The file is empty.")
    if content.startswith(_WORKBOOKS):
        return _Opened(*read_workbook(content, spec.sheet))
    if content.startswith(b"PAR1") and b"\0" in content[:200]:
        return _Opened(read_parquet(content))
    if content.startswith((b"$FL2", b"$FL3")):
        return _Opened(read_statistics_file(content, "SPSS"))
    if content.startswith(_STATA):
        return _Opened(read_statistics_file(content, "Stata"))
    sheet, notices = read_delimited(content, spec)
    return _Opened(sheet, notices=notices)


def read_source(source: Source, spec: ReadingSpec) -> Reading:
    """The table in a source, guessing whatever `spec` leaves open. Raises `InputError` where there is none."""
    opened = _open(source, spec)
    if not (opened.content.size if isinstance(opened.content, pd.DataFrame) else any(opened.content.top)):
        raise InputError("empty_file", "The file is empty.")
    if isinstance(opened.content, Sheet):
        table, header_rows = extract_table(opened.content, spec)
    else:
        table, header_rows = table_from_frame(opened.content, spec.decimal), range(0)
    table = replace(table, notices=(*opened.notices, *table.notices))
    return Reading(table if spec.keep_totals else without_totals(table), opened.raw(), header_rows)


def raw_sheet(source: Source, spec: ReadingSpec) -> RawSheet:
    """A source's first cells, even if no table can be found in them."""
    try:
        return _open(source, spec).raw()
    except InputError:
        return RawSheet()
