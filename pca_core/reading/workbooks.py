"""Excel and OpenDocument workbooks."""

import io
import re
from functools import partial

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from pca_core.base.i18n import Verbatim
from pca_core.base.limits import ZIP_DAMAGE, check_shape, open_zip
from pca_core.base.notices import InputError, Notice, notice
from pca_core.reading.cells import Sheet, cell_text
from pca_core.reading.number_text import Kind, read_text
from pca_core.reading.sheet_extent import check_sheets

_UNREADABLE = (*ZIP_DAMAGE, CalamineError, StopIteration)
_NOT_DATA = re.compile(r"meta|notes?\b|source|cover|content|read ?me|about|reference|codebook", re.IGNORECASE)


def _number_cells(sheet: CalamineSheet) -> float:
    """About how many numbers a sheet holds, judged from its first rows."""
    check_shape(sheet.height, sheet.width)
    rows = sheet.to_python(nrows=60)
    count = sum(
        isinstance(cell, float) or read_text(cell_text(cell)).kind in (Kind.NUMBER, Kind.YES_NO)
        for row in rows
        for cell in row[:200]
    )
    return count * sheet.height / max(len(rows), 1) * (0.01 if _NOT_DATA.search(sheet.name) else 1)


def _choose_sheet(workbook: CalamineWorkbook, names: list[str], wanted: str | None, merges: bool) -> CalamineSheet:
    load = partial(workbook.get_sheet_by_name, load_merged_cells=merges)
    if wanted is not None:
        found = [name for name in names if name.strip().casefold() == wanted.strip().casefold()]
        if not found:
            raise InputError(
                "unknown_sheet",
                "There is no sheet named “{sheet}”. The sheets are {sheets}.",
                sheet=Verbatim(wanted),
                sheets=list(map(Verbatim, names)),
            )
        return load(wanted if wanted in names else found[0])
    shown = {sheet.name for sheet in workbook.sheets_metadata if sheet.visible == SheetVisibleEnum.Visible}
    sheets = [load(name) for name in names if name in shown or not shown]
    sizes = [_number_cells(sheet) for sheet in sheets]
    # The first sheet that is a real table, rather than the largest: authors put the main one first.
    return next(sheet for sheet, size in zip(sheets, sizes, strict=True) if size >= min(max(sizes) / 5, 200))


def _check_archive(content: bytes) -> bool:
    """Refuses what is past the limits, and says whether to look for merged cells. Calamine reads none from ods."""
    if not content.startswith(b"PK"):
        return True
    archive = open_zip(content)
    return "mimetype" not in archive.namelist() and check_sheets(archive)


def read_workbook(content: bytes, wanted: str | None) -> tuple[Sheet, list[str], str, list[Notice]]:
    """The sheet `wanted` or else the likeliest, the names of all sheets, its own name, and a notice of a guess."""
    try:
        merges = _check_archive(content)
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(content))
        names = [sheet.name for sheet in workbook.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
        sheet = _choose_sheet(workbook, names, wanted, merges)
        last_row, last_column = sheet.end or (0, 0)
        check_shape(last_row + 1, last_column + 1)
        name, rows = sheet.name, sheet.to_python(skip_empty_area=False)
        merged = sheet.merged_cell_ranges if merges else []
    except _UNREADABLE as error:
        raise InputError(
            "damaged_workbook",
            "This file cannot be read as a workbook. It may be damaged, locked with a password, or another "
            "kind of document. Open it in a spreadsheet program and save it again.",
        ) from error
    chosen = notice("sheet_chosen", "Of {count} sheets, “{sheet}” was read.", count=len(names), sheet=Verbatim(name))
    return Sheet.from_rows(rows, merged), names, name, [chosen] if wanted is None and len(names) > 1 else []
