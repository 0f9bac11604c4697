"""Decides which columns hold numbers, and settles their decimal marks."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from pca_core.base.arrays import Bools, Floats
from pca_core.base.i18n import Message, Verbatim, msg
from pca_core.base.notices import InputError, Notice, notice, warning
from pca_core.reading.cells import Cells, cell_text
from pca_core.reading.number_text import Kind, read_text
from pca_core.reading.table import Table

_MULTIPLIER = re.compile(r"k|m|b|mn|bn|thousand|million|billion|lakhs?|lacs?|cr|crores?|হাজার|লাখ|লক্ষ|কোটি")
_ORDINAL = {"st", "nd", "rd", "th"}
# In a column of text these may be real values: Namibia's code, "None" as an answer, X as a label.
_GAPS_ONLY_AMONG_NUMBERS = re.compile(r"(?i)(?!n/a|nan|null)[a-z' ]+")


@dataclass(frozen=True)
class Readings:
    """What each distinct string of a sheet can be; indexed by the cells' codes."""

    kind: NDArray[np.int8]
    with_point: Floats
    with_comma: Floats
    unit: NDArray[np.object_]

    @classmethod
    def of(cls, cells: Cells) -> Readings:
        """Reads each distinct string once, however many cells hold it."""
        kind, with_point, with_comma, unit = zip(*map(read_text, cells.strings), strict=True)
        return cls(np.array(kind, np.int8), np.array(with_point), np.array(with_comma), np.array(unit, object))

    def kinds(self, cells: Cells) -> NDArray[np.int8]:
        """The kind of every cell: rows x columns."""
        kinds = cells.stored_as_number * np.int8(Kind.NUMBER)
        kinds[:, cells.text_columns] += self.kind[cells.codes]
        return kinds


def number_columns(kinds: NDArray[np.int8]) -> Bools:
    """Columns in which numbers, or yes and no, clearly outnumber other words."""
    numbers, answers, words = ((kinds == kind).sum(axis=0) for kind in (Kind.NUMBER, Kind.YES_NO, Kind.WORD))
    return (numbers > 1.5 * words + answers) | (numbers + answers > 9 * words)


def _foreign_units(units: NDArray[np.object_], has_number: Bools) -> Bools:
    """Cells whose unit is not the column's own, and whose number therefore cannot be compared."""
    used = pd.Series(units[has_number]).value_counts()
    usual = used.index[0]
    if usual in _ORDINAL:
        return has_number
    bare_is_comparable = not _MULTIPLIER.fullmatch(usual)
    return has_number & (units != usual) & ~((units == "") & bare_is_comparable)


def _text_column_kinds(cells: Cells, readings: Readings) -> NDArray[np.int8]:
    """Rows x text columns. A number in a foreign unit counts as a word."""
    kinds = readings.kind[cells.codes] + cells.stored_as_number[:, cells.text_columns] * np.int8(Kind.NUMBER)
    for position in np.flatnonzero((readings.unit != "")[cells.codes].any(axis=0)).tolist():
        units, has_number = readings.unit[cells.codes[:, position]], kinds[:, position] == Kind.NUMBER
        kinds[_foreign_units(units, has_number), position] = Kind.WORD
    return kinds


def _by_magnitude(sure: Floats, with_point: Floats, with_comma: Floats) -> str | None:
    """The mark that puts the doubtful cells among the column's sure ones. The two readings differ 1,000-fold."""
    sure = np.abs(sure[np.isfinite(sure) & (sure != 0)])
    if not len(sure):
        return None
    typical = np.median(sure)
    point_off, comma_off = (abs(np.log10(np.median(np.abs(read)) / typical)) for read in (with_point, with_comma))
    return None if abs(point_off - comma_off) < 1 else "." if point_off < comma_off else ","


@dataclass(frozen=True)
class _DecimalEvidence:
    """What a whole file says about its decimal mark, for cells such as 1,234 that say nothing themselves."""

    chosen: str | None
    marks: frozenset[str]
    separator: str | None

    def settle(self, own_marks: set[str], by_magnitude: str | None, example: str) -> str | None:
        if self.chosen:
            return self.chosen
        if len(self.marks) == 1:
            return next(iter(self.marks))
        if not self.marks and (self.separator == "," or ("." in example and self.separator != ";")):
            return "."
        return by_magnitude or (next(iter(own_marks)) if len(own_marks) == 1 else None)


def _marks(with_point: Floats, with_comma: Floats) -> set[str]:
    """The decimal marks that some cell cannot do without."""
    point_fails, comma_fails = np.isnan(with_point), np.isnan(with_comma)
    needed = {".": comma_fails & ~point_fails, ",": point_fails & ~comma_fails}
    return {mark for mark, cells in needed.items() if cells.any()}


def _column_values(
    name: str, stored: Floats, codes: NDArray[np.int32], cells: Cells, readings: Readings, evidence: _DecimalEvidence
) -> Floats:
    with_point, with_comma = readings.with_point[codes], readings.with_comma[codes]
    values = np.where(codes < 0, stored, np.where(np.isnan(with_point), with_comma, with_point))
    doubtful = np.abs(with_point - with_comma) > 0
    if doubtful.any():
        example = cells.strings[codes[doubtful.argmax()]]
        likelier = _by_magnitude(values[~doubtful], with_point[doubtful], with_comma[doubtful])
        mark = evidence.settle(_marks(with_point, with_comma), likelier, example)
        if mark is None:
            raise InputError(
                "ambiguous_decimal",
                "“{example}” in the column “{column}” can be read two ways: as {with_point:g} or as "
                "{with_comma:g}. Say which decimal mark the file uses (--decimal . or --decimal ,).",
                example=Verbatim(example),
                column=name,
                with_point=with_point[doubtful][0],
                with_comma=with_comma[doubtful][0],
            )
        values[doubtful] = (with_point if mark == "." else with_comma)[doubtful]
    return values


def _column_texts(stored: Floats, codes: NDArray[np.int32], cells: Cells, readings: Readings) -> NDArray[np.object_]:
    texts = cells.strings[codes]
    is_stored = ~np.isnan(stored)
    texts[is_stored] = [cell_text(number) for number in stored[is_stored].tolist()]
    for code in np.unique(codes[readings.kind[codes] == Kind.GAP]):
        if not _GAPS_ONLY_AMONG_NUMBERS.fullmatch(str(cells.strings[code])):
            texts[codes == code] = ""
    texts[texts == ""] = None
    return texts


def build_table(
    cells: Cells,
    readings: Readings,
    names: pd.Index,
    ids: pd.Index,
    decimal: str | None = None,
    separator: str | None = None,
    labelled: Sequence[str] = (),
) -> Table:
    """Number columns as numbers, the others as text. `labelled` columns stay text unless they say yes or no."""
    stored = cells.numbers
    if not len(cells.text_columns):
        return Table(pd.DataFrame(stored, ids, names, copy=False), pd.DataFrame(index=ids), names)

    kinds = _text_column_kinds(cells, readings)
    is_answer = (kinds == Kind.YES_NO).sum(axis=0) > (kinds == Kind.NUMBER).sum(axis=0)
    is_number = number_columns(kinds) & (is_answer | ~names[cells.text_columns].isin(labelled))
    is_number |= (kinds <= Kind.GAP).all(axis=0)

    used = np.zeros(len(cells.strings), dtype=bool)
    used[cells.codes[:, is_number]] = True
    marks = frozenset(_marks(readings.with_point[used], readings.with_comma[used]))
    evidence = _DecimalEvidence(decimal, marks, separator)

    holds_numbers = np.ones(len(names), dtype=bool)
    holds_numbers[cells.text_columns[~is_number]] = False
    numbers = np.asfortranarray(stored[:, holds_numbers])
    place = np.cumsum(holds_numbers) - 1
    texts, strays = {}, []
    for position, column in enumerate(cells.text_columns):
        name, codes = names[column], cells.codes[:, position]
        if not is_number[position]:
            texts[name] = _column_texts(stored[:, column], codes, cells, readings)
            continue
        values = _column_values(name, stored[:, column], codes, cells, readings, evidence)
        stray = kinds[:, position] == Kind.WORD
        if np.nanmax(np.abs(values), initial=0) > 1:
            stray |= kinds[:, position] == Kind.YES_NO
        values[stray] = np.nan
        numbers[:, place[column]] = values
        for row in np.flatnonzero(stray):
            text = Verbatim(cells.strings[codes[row]][:40])
            strays.append(msg("“{text}” ({column}, row {row:d})", text=text, column=name, row=ids[row]))

    notices = tuple(_notices(strays, list(names[cells.text_columns[is_number & is_answer]])))
    number_frame = pd.DataFrame(numbers, ids, names[holds_numbers], copy=False)
    return Table(number_frame, pd.DataFrame(texts, ids, dtype="str"), names, notices)


def _notices(strays: list[Message], answers: list[str]) -> Iterator[Notice]:
    if strays:
        yield warning("stray_text", "Text among numbers was read as a gap: {cells}.", cells=strays)
    if answers:
        yield notice("yes_no", "Yes and no became 1 and 0 in {columns}.", columns=answers)
