"""Finds a sheet's header among its first rows, and names the columns from it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
import pandas as pd

from pca_core.base.arrays import Bools
from pca_core.base.notices import Notice, notice
from pca_core.reading.cells import Sheet, cell_text, text_grid
from pca_core.reading.number_text import Kind, read_text
from pca_core.reading.numbers import number_columns

_WIDEST_LOOK = 500  # columns; so many are enough to tell a header from data
_YEAR = re.compile(r"(?:1[89]|20)\d\d")
_MOST_HEADER_ROWS = 5


@dataclass(frozen=True)
class Header:
    """Where a sheet's header is, and what it says."""

    rows: range  # from 0; empty where there is no header
    body_start: int
    names: list[str]  # "" for a column with no name
    titles: list[str]  # the other lines above the body


class _Top:
    """The first rows of a sheet, with what each cell looks like."""

    def __init__(self, sheet: Sheet) -> None:
        self.merged = sheet.merged
        self.texts = text_grid(sheet.top, _WIDEST_LOOK)
        readings = {text: read_text(text) for text in {text for row in self.texts for text in row}}
        shape = (len(self.texts), max(map(len, self.texts), default=0))
        self.kinds = np.array([[readings[text].kind for text in row] for row in self.texts], np.int8).reshape(shape)
        self.values = np.array([[readings[text].with_point for text in row] for row in self.texts]).reshape(shape)
        self.filled = self.kinds != Kind.EMPTY
        has_unit = np.array([[bool(readings[text].unit) for text in row] for row in self.texts], bool).reshape(shape)
        # "100m" heads a column of times; "12 kg" is data only where the cells below carry units too.
        self.kinds[has_unit & (has_unit.sum(axis=0) < 0.4 * (self.kinds == Kind.NUMBER).sum(axis=0) + 1)] = Kind.WORD
        # Likewise "y" and "no" head columns of numbers, and are data only among other answers.
        is_answer = self.kinds == Kind.YES_NO
        self.kinds[is_answer & (is_answer.sum(axis=0) <= (self.kinds == Kind.NUMBER).sum(axis=0))] = Kind.WORD
        self.is_value = (self.kinds == Kind.NUMBER) | (self.kinds == Kind.YES_NO)
        counts = self.is_value.sum(axis=1)
        typical = np.median(counts[counts > 0]) if counts.any() else 1
        rich = np.flatnonzero(counts >= typical / 2)
        self.number_columns: Bools = number_columns(self.kinds[rich[1:] if len(rich) > 1 else rich])

    def numbers_the_columns(self, row: int) -> bool:
        """A row such as 1, 2, 3 or (1), (2), (3), unlike the rows around it."""

        def counts_up(at: int) -> bool:
            values = np.abs(self.values[at][self.kinds[at] == Kind.NUMBER])
            steps = np.diff(values)
            return bool(len(values) >= 3 and values[0] <= 2 and (steps == 1).mean() >= 0.9 and not (values % 1).any())

        has_label = (self.kinds[row] == Kind.WORD)[~self.number_columns].any() and row > 0
        enough = self.is_value[row].sum() >= 5 or self.is_value[row, ~self.number_columns].any() or row == 0
        return counts_up(row) and enough and not has_label and not (row + 1 < len(self.texts) and counts_up(row + 1))

    def heads_columns_with_numbers(self, row: int) -> bool:
        """Years, or wavelengths and the like, standing over columns that hold something else."""
        at = self.is_value[row] & self.number_columns
        below = self.values[row + 1 : row + 12][:, at]
        below = below[~np.isnan(below).all(axis=1)]
        if not at.any() or not len(below):
            return False
        if all(_YEAR.fullmatch(f"{value:g}") for value in self.values[row, at]):
            like_years = (below >= 1800) & (below <= 2100) & (below % 1 == 0)
            in_order = at.sum() >= 3 and (np.abs(np.diff(np.sign(np.diff(self.values[row, at])))) == 0).all()
            return bool(like_years.sum() < 0.5 * (~np.isnan(below)).sum() or (in_order and not like_years.all()))
        steps = np.diff(self.values[row, at])
        rises = len(steps) >= 4 and ((steps > 0).all() or (steps < 0).all())
        steps_below = np.sign(np.diff(below, axis=1))
        is_first = not self.filled[:row].any()
        return bool(is_first and rises and not (steps_below == np.sign(steps)).all(axis=1).any())

    def is_data(self, row: int) -> bool:
        kinds = self.kinds[row, self.number_columns]
        values, words = self.is_value[row, self.number_columns].sum(), (kinds == Kind.WORD).sum()
        if values == 0 or words > values or (words == values and not self.filled[:row].any()):
            return False
        return not (self.is_detail(row) or self.numbers_the_columns(row) or self.heads_columns_with_numbers(row))

    def is_detail(self, row: int) -> bool:
        """A title, or a line such as "Year:, 2022" that stands above the real header."""
        at = np.flatnonzero(self.filled[row])
        used = np.flatnonzero(self.filled.any(axis=0))
        if len(at) == 1 and len(used) > 1:
            return not any(top == row and used[0] < left < right for (top, left), (_, right) in self.merged)
        if len(at) != 2 or at[1] > at[0] + 1 or at[0] != used[0] or len(used) < 3:
            return False
        if self.filled[row + 1 : row + 2, at[1]].any() and not self.filled[row + 1 : row + 2, at[0]].any():
            return False  # the upper row of a header: a label column's name, and one group's
        words_below = (self.kinds[row + 1 :, self.number_columns] == Kind.WORD).sum(axis=1)
        return bool((words_below[:20] > self.number_columns.sum() / 2).any())

    def names_numbers(self, row: int) -> bool:
        cells = self.kinds[row, self.number_columns]
        names = (cells > Kind.GAP) | [text.isalpha() for text in np.array(self.texts[row])[self.number_columns]]
        return bool(names.any()) and not self.is_detail(row)


def _locate(top: _Top) -> tuple[range, int]:
    rows = range(len(top.texts))
    first_data = next((row for row in rows if top.is_data(row)), None)
    if first_data is None:
        fullest = top.filled.sum(axis=1).max(initial=0)
        first = next((row for row in rows if top.filled[row].sum() > fullest / 2), 0)
        return range(first, first + 1), first + 1

    above = [row for row in range(first_data) if top.names_numbers(row)]
    named = [row for row in above if not top.numbers_the_columns(row)] or above
    if not named:
        return range(0), next(row for row in range(first_data + 1) if top.filled[row].any() and not top.is_detail(row))
    first = last = named[-1]
    while first - 1 in named and last - first + 1 < _MOST_HEADER_ROWS:
        first -= 1
    # One label over columns whose names repeat is a group's name, though it looks like a title.
    own_names = [text for text in top.texts[first] if text]
    if first and top.filled[first - 1, 1:].sum() == 1 and len(set(own_names)) < len(own_names):
        first -= not top.filled[first - 1, 0]
    return range(first, last + 1), above[-1] + 1


def _spread_groups(lines: list[list[str]]) -> None:
    """Where no cells are merged, a group's name runs on to the right until another group starts."""
    starts_group = [False] * len(lines[0])
    for level, line in enumerate(lines[:-1]):
        own = [bool(text) for text in line]
        for left, column in pairwise(range(len(line))):
            continues = all(any(below[at] for below in lines[level + 1 :]) for at in (left, column))
            if not line[column] and not starts_group[column] and continues:
                line[column] = line[left]
        starts_group = [before or now for before, now in zip(starts_group, own, strict=True)]


def _name_columns(sheet: Sheet, rows: range) -> list[str]:
    """Each column's header cells joined from the top down, with a group's name over all of its columns."""
    lines = text_grid([sheet.top[row] for row in rows])
    if len(lines) < 2:
        return lines[0] if lines else []
    has_own_name = [any(column) for column in zip(*lines, strict=True)]
    spans = [(top, left, right) for (top, left), (_, right) in sheet.merged if top in rows and left < right]
    for top, left, right in spans:
        line = lines[top - rows.start]
        line[left : right + 1] = line[left : left + 1] * len(line[left : right + 1])
    if not spans:
        _spread_groups(lines)
    names = (" ".join(dict.fromkeys(filter(None, column))) for column in zip(*lines, strict=True))
    return [name if named else "" for name, named in zip(names, has_own_name, strict=True)]


def find_header(sheet: Sheet, chosen: tuple[int, int] | None) -> Header:
    """The header in the `chosen` first and last rows, counted from 1, or else wherever it seems to be."""
    if chosen is None:
        rows, body_start = _locate(_Top(sheet))
    else:
        body_start = min(chosen[1], len(sheet.top))
        rows = range(max(chosen[0] - 1, 0), body_start)
    titles = [" ".join(filter(None, map(cell_text, sheet.top[row]))) for row in range(body_start) if row not in rows]
    return Header(rows, body_start, _name_columns(sheet, rows), [title for title in titles if title])


def unique_names(written: Sequence[str] | pd.Index) -> tuple[pd.Index, list[Notice]]:
    """Names for all columns: blank ones are numbered, and a repeat is marked (2), (3)."""
    names = pd.Index(written, dtype="str")
    if names.is_unique and "" not in names:
        return names, []
    taken = set(names)
    seen: dict[str, int] = {}
    unique, repeated = [], []
    for position, name in enumerate(names, start=1):
        stem = given = name or f"Column {position}"
        while given in seen or (given != name and given in taken):
            seen[stem] = seen.get(stem, 1) + 1
            given = f"{stem} ({seen[stem]})"
        seen.setdefault(given, 1)
        unique.append(given)
        if name and given != name:
            repeated.append(given)
    text = notice("repeated_name", "Columns that share a name were told apart as {columns}.", columns=repeated)
    return pd.Index(unique, dtype="str"), [text] if repeated else []
