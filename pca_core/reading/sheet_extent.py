"""How far the sheets of an xlsx file reach, learnt before calamine allocates every cell in that rectangle."""

import re
import zipfile
from collections.abc import Iterator

import numpy as np

from pca_core.base.arrays import Ints
from pca_core.base.limits import check_grid
from pca_core.base.notices import InputError

_PIECE_BYTES = 2**19
_LONGEST_ADDRESS = len("XFD1048576")
_CELL_WITHOUT_VALUE = re.compile(rb"<(?:\w+:)?c [^<>]*/>")


def _pieces(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> Iterator[bytes]:
    """A member's XML, cut between tags."""
    rest = b""
    with archive.open(member) as file:
        while piece := file.read(_PIECE_BYTES):
            whole, bracket, rest = (rest[-_PIECE_BYTES:] + piece).rpartition(b">")
            yield whole + bracket


def _addresses(xml: bytes) -> tuple[Ints, Ints]:
    """The row and column, from 1, of each r="B7". Parsed all at once, since a regular expression is slow."""
    text = np.frombuffer(xml + bytes(_LONGEST_ADDRESS + 3), np.uint8)
    at = np.flatnonzero((text[:-1] == ord("r")) & (text[1:] == ord("=")))
    at = at[(text[at - 1] <= ord(" ")) & (text[at + 3] >= ord("A"))] + 3
    rows, columns, going = np.zeros_like(at), np.zeros_like(at), np.ones(len(at), dtype=bool)
    for offset in range(_LONGEST_ADDRESS):
        signs = text[at + offset]
        # Bytes wrap around, so whatever comes before "0" or "a" ends up large.
        digits, letters = signs - np.uint8(ord("0")), (signs | np.uint8(32)) - np.uint8(ord("a"))
        going &= (digits < 10) | (letters < 26)
        if not going.any():
            break
        rows = np.where(going & (digits < 10), 10 * rows + digits, rows)
        columns = np.where(going & (letters < 26), 26 * columns + letters + 1, columns)
    return rows[rows > 0], columns[rows > 0]


def _measure(pieces: Iterator[bytes]) -> tuple[tuple[int, int, int], bool]:
    """A sheet's last row, last column and number of cells; and whether it may have merged cells."""
    last_row, last_column, written, has_merged_cells = 0, 0, 0, False
    for xml in pieces:
        rows, columns = _addresses(xml)
        last_row, last_column = int(rows.max(initial=last_row)), int(columns.max(initial=last_column))
        written += len(rows)
        has_merged_cells = has_merged_cells or b"mergeCell" in xml
    return (last_row, last_column, written), has_merged_cells


def check_sheets(archive: zipfile.ZipFile) -> bool:
    """Refuses a sheet past the limits. Returns whether any may have merged cells, which cost a second parse."""
    sheets = [member for member in archive.infolist() if re.search(r"(?i)sheets/[^/]+\.xml$", member.filename)]
    has_merged_cells = not sheets
    for member in sheets:
        extent, merges = _measure(_pieces(archive, member))
        has_merged_cells |= merges
        try:
            check_grid(*extent)
        except InputError:
            # Cells with only a format take no room, but are slow to tell apart.
            extent, _ = _measure(_CELL_WITHOUT_VALUE.sub(b"", xml) for xml in _pieces(archive, member))
            check_grid(*extent)
    return has_merged_cells
