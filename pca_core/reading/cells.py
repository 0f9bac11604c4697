"""The cells of a sheet, before anything is known about them."""

import datetime
import re
import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, repeat

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from pca_core.base.arrays import Bools, Floats, Ints
from pca_core.base.limits import check_grid

Cell = object
Span = tuple[tuple[int, int], tuple[int, int]]  # first and last (row, column), from 0

TOP_ROWS = 120  # are searched for the header, and shown to the user as the file has them

_INVISIBLE = re.compile("\x1b\\[[0-9;]*m|[\x00-\x08\x0e-\x1f\x7f\u200b\u200e\u200f\u202a-\u202e\ufeff]")


def cell_text(cell: Cell) -> str:
    """A cell as one line of text in composed Unicode form."""
    if isinstance(cell, str):
        if not (cell.isascii() and cell.isprintable()):
            cell = unicodedata.normalize("NFC", _INVISIBLE.sub("", cell))
        return " ".join(cell.split())
    if isinstance(cell, float):
        return "" if cell != cell else f"{cell:.15g}"
    if isinstance(cell, datetime.datetime):
        return str(cell).removesuffix(" 00:00:00")
    return "" if cell is None else str(cell)


def text_grid(rows: Sequence[Sequence[Cell]], most_columns: int | None = None) -> list[list[str]]:
    """The `cell_text` of each cell in the first columns, with short rows filled out."""
    texts = [[cell_text(cell) for cell in row[:most_columns]] for row in rows]
    width = max(map(len, texts), default=0)
    return [row + [""] * (width - len(row)) for row in texts]


@dataclass(frozen=True)
class Cells:
    """Cells stored as numbers are in `numbers`; the rest are `codes` into one list of distinct `strings`.

    Only columns with some text have codes, so a large table of numbers costs nothing extra. Code -1 is "no
    text", and `strings` ends with an empty string for it to point at.
    """

    numbers: Floats  # rows x columns
    text_columns: Ints
    codes: NDArray[np.int32]  # rows x text columns
    strings: NDArray[np.object_]

    @classmethod
    def _build(cls, numbers: Floats, text_columns: Ints, codes: Ints, distinct: Sequence[Cell]) -> Cells:
        cleaned = np.array([cell_text(cell) or None for cell in distinct], dtype=object)
        recoded, strings = pd.factorize(cleaned)
        return cls(numbers, text_columns, np.append(recoded, -1).astype(np.int32)[codes], np.append(strings, ""))

    @classmethod
    def from_rows(cls, rows: Sequence[Sequence[Cell]], width: int) -> Cells:
        """From rows of up to `width` cells of any type."""
        check_grid(len(rows), width, written=sum(map(len, rows)))
        full = (row if len(row) == width else [*row, *repeat("", width - len(row))] for row in rows)
        grid = np.fromiter(chain.from_iterable(full), object, len(rows) * width).reshape(len(rows), width)
        kinds = np.frompyfunc(type, 1, 1)(grid)
        is_number = np.equal(kinds, np.array(float)) | np.equal(kinds, np.array(int))
        numbers = np.full(grid.shape, np.nan, order="F")
        numbers[is_number] = grid[is_number]
        text_columns = np.flatnonzero(~is_number.all(axis=0))
        texts = np.where(is_number[:, text_columns], "", grid[:, text_columns])
        codes, distinct = pd.factorize(texts.ravel())
        return cls._build(numbers, text_columns, codes.reshape(texts.shape), distinct)

    @classmethod
    def from_columns(cls, numbers: Floats, texts: dict[int, pd.Series]) -> Cells:
        """From the numbers (rows x columns), and the columns that have text, by position."""
        codes = np.empty((len(numbers), len(texts)), dtype=np.intp, order="F")
        distinct: list[Cell] = []
        for position, column in enumerate(texts.values()):
            own_codes, own_distinct = pd.factorize(column)
            codes[:, position] = np.where(own_codes < 0, -1, own_codes + len(distinct))
            distinct.extend(own_distinct)
        return cls._build(numbers, np.array(list(texts), dtype=np.intp), codes, distinct)

    def rows(self, which: Bools) -> Cells:
        """A copy with only the flagged rows."""
        return Cells(np.asfortranarray(self.numbers[which]), self.text_columns, self.codes[which], self.strings)

    def row_texts(self, row: int) -> list[str]:
        """Every cell of one row as text, numbers too."""
        texts = [cell_text(number) for number in self.numbers[row].tolist()]
        for column, code in zip(self.text_columns, self.codes[row], strict=True):
            texts[column] = texts[column] or self.strings[code]
        return texts

    @cached_property
    def stored_as_number(self) -> Bools:
        """Rows x columns; false for a number that the file has as text."""
        return ~np.isnan(self.numbers)


@dataclass(frozen=True)
class Sheet:
    """A sheet whose first rows are at hand, and whose body is loaded once the header is known."""

    top: Sequence[Sequence[Cell]]
    body: Callable[[int], Cells]  # the cells from this row on, counted from 0
    merged: Sequence[Span] = ()
    separator: str | None = None

    @classmethod
    def from_rows(
        cls, rows: Sequence[Sequence[Cell]], merged: Sequence[Span] = (), separator: str | None = None
    ) -> Sheet:
        """From rows that are all in memory already, and may differ in length."""
        width = max(map(len, rows), default=0)
        return cls(rows[:TOP_ROWS], lambda start: Cells.from_rows(rows[start:], width), merged, separator)
