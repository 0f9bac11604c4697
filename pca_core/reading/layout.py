"""Takes the table out of a sheet, leaving its titles, headings, footnote marks and notes behind."""

import re
from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from pca_core.base.arrays import Bools
from pca_core.base.i18n import Verbatim, plural
from pca_core.base.notices import InputError, Notice, notice
from pca_core.reading.cells import Cells, Sheet, cell_text
from pca_core.reading.headers import Header, find_header, unique_names
from pca_core.reading.number_text import Kind
from pca_core.reading.numbers import Readings, build_table, number_columns
from pca_core.reading.table import Table
from pca_core.spec import ReadingSpec

_NOTE = re.compile(r"(?i)(?:data )?(?:sources?|notes?|n\.?b\.?|footnotes?|last updated)\b|[*†#`]|উৎস|সূত্র|নোট|বি\.? ?দ্র")
_FOOTNOTE_MARK = re.compile(r"[a-z*†‡§]{1,2}(?:[, ]+[a-z*†‡§]{1,2})*")
_MOST_LISTED = 500  # skipped lines, in a notice


class _Body:
    """The rows under the header, counted by what their cells look like."""

    def __init__(self, cells: Cells, kinds: NDArray[np.int8]) -> None:
        self.cells = cells
        self.kinds = kinds
        self.filled = (kinds != 0).sum(axis=1, dtype=np.int32)
        is_rich = self.filled >= np.median(self.filled) / 2
        rich = kinds if is_rich.all() else kinds[is_rich]
        self.number_columns = rich.max(axis=0) > 0  # which settles the columns that have no text
        self.number_columns[cells.text_columns] = number_columns(rich[:, cells.text_columns])
        self.words = np.zeros(len(kinds), dtype=int)  # words where numbers belong
        self.labels = np.zeros(len(kinds), dtype=int)
        for column in cells.text_columns:
            if self.number_columns[column]:
                self.words += kinds[:, column] == Kind.WORD
            else:
                self.labels += kinds[:, column] != Kind.EMPTY
        self.values = self.filled - self.words - self.labels
        self.usual_labels = np.median(self.labels[self.values > 0]) if self.values.any() else 0

    def text(self, row: int) -> Verbatim:
        return Verbatim(" ".join(filter(None, self.cells.row_texts(row)))[:60])

    def lines(self, rows: Bools) -> list[Verbatim]:
        return [self.text(row) for row in np.flatnonzero(rows)[:_MOST_LISTED].tolist()]

    def headings(self) -> Bools:
        """Rows with a lone name, or with words where the numbers belong."""
        if not self.number_columns.any():
            return np.zeros(len(self.filled), dtype=bool)
        lone = (self.filled == 1) & (self.values == 0)
        return lone | ((self.words > self.values) & (self.words > 1))

    def repeats(self, header_lines: list[list[str]]) -> Bools:
        """Rows that say the header again. Years over columns make such a row look like data."""
        repeated = np.zeros(len(self.filled), dtype=bool)
        strings = pd.Index(self.cells.strings, dtype="str").str.lower()
        for line in header_lines:
            names = [text.lower() for text in line]
            codes = np.flatnonzero(strings.isin([name for name in names if name]))
            for row in np.flatnonzero(np.isin(self.cells.codes, codes).any(axis=1))[:2000].tolist():
                texts = [text.lower() for text in self.cells.row_texts(row)]
                # Pages of a PDF repeat only the last level of a header: "1981" for "population 1981".
                same = sum(
                    bool(text) and (text == name or (len(text) > 3 and name.endswith(text)))
                    for text, name in zip(texts, names, strict=False)
                )
                repeated[row] |= same > 0.6 * self.filled[row] and (self.words[row] > 0 or same >= 3)
        return repeated

    def end(self, headings: Bools, repeated: Bools) -> int:
        """Where the table stops: before the notes at the bottom, or before another table's header."""
        after_gap = np.append(False, ((self.filled == 0) | headings)[:-1])
        new_header = after_gap & (self.words > self.number_columns.sum() / 2) & (self.words > 1) & ~repeated
        new_header &= np.cumsum(self.values > self.words) > 0
        end = int(new_header.argmax()) if new_header.any() else len(self.filled)
        usual = np.median(self.values[self.values > 0]) if self.values.any() else 0
        while end and self._is_note(end - 1, usual):
            end -= 1
        return end

    def _is_note(self, row: int, usual_values: float) -> bool:
        if self.filled[row] == 0:
            return True
        if self.values[row] >= 0.75 * usual_values and self.values[row] >= self.words[row]:
            return False
        if self.words[row] or _NOTE.match(self.text(row)):
            return True
        return self.values[row] == 0 and self.labels[row] < max(self.usual_labels, 2)


def _fill_merged(cells: Cells, sheet: Sheet, start: int) -> None:
    """A name merged down over several rows belongs to each of them."""
    position = {column: at for at, column in enumerate(cells.text_columns)}
    for (top, left), (bottom, _) in sheet.merged:
        if start <= top < min(bottom, start + len(cells.codes)) and left in position:
            cells.codes[top - start : bottom - start + 1, position[left]] = cells.codes[top - start, position[left]]


def _column_names(header: Header, cells: Cells, kinds: NDArray[np.int8], ids: pd.Index) -> list[str]:
    """A name, or "", for every column of the body."""
    width, named = kinds.shape[1], len(header.names)
    too_long = (kinds[:, named:] != Kind.EMPTY).any(axis=1) if named else np.zeros(1, dtype=bool)
    if too_long.all() and width == named + 1 and kinds[:, 0].all():
        return ["", *header.names]  # as R writes row names
    if too_long.any() and not too_long.all():
        row = int(too_long.argmax())
        raise InputError(
            "ragged_row",
            "Row {row:d} has more cells than the header has names, so its values may stand in the wrong "
            "columns. Look for a separator inside a name or a number: {text}",
            row=ids[row],
            text=Verbatim(" | ".join(cells.row_texts(row))[:100]),
        )
    return (header.names + [""] * width)[:width]


def _side_columns(cells: Cells, kinds: NDArray[np.int8], names: list[str], has_header: bool) -> tuple[Bools, Bools]:
    """Columns that are blank and unnamed; and those that hold only footnote marks or a stray list."""
    unnamed = np.array([not name for name in names], dtype=bool)
    share = np.zeros(len(names))
    share[unnamed] = np.count_nonzero(kinds[:, unnamed], axis=0) / max(len(kinds), 1)
    stray = unnamed & (share > 0) & (share < 0.5) & has_header
    # Left of the first name, sparse text is a group's name written once; a lone mark there is not.
    leading = np.arange(len(names)) < np.argmax(~unnamed)
    stray &= ~leading | (share < 0.06)
    for at, column in enumerate(cells.text_columns):
        stem, _, last_word = names[column].rpartition(" ")
        headed_by_mark = column and stem and names[column - 1].startswith(stem) and _FOOTNOTE_MARK.fullmatch(last_word)
        may_be_marks = headed_by_mark or (column and unnamed[column] and has_header)
        if may_be_marks and not cells.stored_as_number[:, column].any():
            marks = cells.strings[np.unique(cells.codes[:, at])]
            stray[column] |= all(_FOOTNOTE_MARK.fullmatch(mark) for mark in marks if mark)
    blank = unnamed & (share == 0)
    return blank, stray & ~blank


def _keep_columns(cells: Cells, kept: Bools) -> Cells:
    if kept.all():
        return cells
    texts, new_position = kept[cells.text_columns], np.cumsum(kept) - 1
    return Cells(cells.numbers[:, kept], new_position[cells.text_columns[texts]], cells.codes[:, texts], cells.strings)


def _fill_ditto_blanks(table: Table) -> Table:
    """A division written once, above blanks, as merged cells are saved to CSV."""
    leading = table.columns[: table.columns.get_loc(table.texts.columns[-1])] if table.texts.shape[1] else []
    filled = {
        name: column.ffill()
        for name, column in table.texts.items()
        if name in leading and column.notna().iloc[0] and column.isna().mean() >= 0.5 and column.dropna().is_unique
        if column.count() > 1 and column.str.count(" ").mean() < 2.5  # a skipped answer is no ditto
    }
    if not filled:
        return table
    done = notice("filled_down", "Blank cells in {columns} took the name above them.", columns=list(filled))
    return replace(table, texts=table.texts.assign(**filled)).noting(done)


def _header_notices(header: Header, repeated_in: list[int]) -> Iterator[Notice]:
    if titles := [Verbatim(title[:60]) for title in header.titles]:
        yield notice("titles", "Lines above the table were skipped: {lines}.", lines=titles)
    if not header.rows:
        yield notice("no_header", "No header was found, so the columns are numbered.")
    elif len(header.rows) > 1:
        first, last = header.rows[0] + 1, header.rows[-1] + 1
        yield notice("header_rows", "Rows {first:d} to {last:d} are the header.", first=first, last=last)
    if repeated_in:
        message = plural(
            "The header is repeated in row {rows:d}, which was skipped.",
            "The header is repeated in rows {rows:d}, which were skipped.",
            len(repeated_in),
            rows=repeated_in,
        )
        yield Notice("repeated_header", message)


def _side_columns_notice(columns: list[int]) -> Notice:
    message = plural(
        "Column {columns:d} holds only footnote marks or side notes, and was skipped.",
        "Columns {columns:d} hold only footnote marks or side notes, and were skipped.",
        len(columns),
        columns=columns,
    )
    return Notice("side_columns", message)


def _data_rows(sheet: Sheet, header: Header, body: _Body, last_row: int | None) -> tuple[Bools, list[Notice]]:
    """Which rows of the body hold data, and what was skipped above, among and below them."""
    repeated = body.repeats([[cell_text(cell) for cell in sheet.top[row]] for row in header.rows])
    headings = body.headings() & ~repeated
    end = body.end(headings, repeated) if last_row is None else last_row - header.body_start
    inside = np.arange(len(body.filled)) < end
    notices = list(_header_notices(header, (np.flatnonzero(repeated & inside) + header.body_start + 1).tolist()))
    if lines := body.lines(headings & inside):
        notices.append(notice("headings", "Rows with a heading and no values were skipped: {lines}.", lines=lines))
    if lines := body.lines(~inside & (body.filled > 0)):
        notices.append(notice("notes", "Lines below the table were skipped: {lines}.", lines=lines))
    return inside & (body.filled > 0) & ~headings & ~repeated, notices


def extract_table(sheet: Sheet, spec: ReadingSpec) -> tuple[Table, range]:
    """The table, and the rows of its header, counted from 1."""
    header = find_header(sheet, spec.header)
    cells = sheet.body(header.body_start)
    if not len(cells.numbers):
        raise InputError("no_rows", "The file has a header but no rows of data under it.")
    _fill_merged(cells, sheet, header.body_start)
    readings = Readings.of(cells)
    body = _Body(cells, readings.kinds(cells))
    is_data, notices = _data_rows(sheet, header, body, spec.last_row)
    if not is_data.any():
        raise InputError("no_rows", "The file has a header but no rows of data under it.")

    ids, kinds = pd.RangeIndex(len(is_data)) + header.body_start + 1, body.kinds
    if not is_data.all():
        cells, ids, kinds = cells.rows(is_data), ids[is_data], kinds[is_data]
    written = _column_names(header, cells, kinds, ids)
    blank, stray = _side_columns(cells, kinds, written, bool(header.rows))
    if stray.any():
        notices.append(_side_columns_notice(list(np.flatnonzero(stray) + 1)))
    kept = ~blank & ~stray
    names, renamed = unique_names([name for name, keep in zip(written, kept, strict=True) if keep])
    table = build_table(_keep_columns(cells, kept), readings, names, ids, spec.decimal, sheet.separator)
    table = _fill_ditto_blanks(replace(table, notices=(*notices, *renamed, *table.notices)))
    return table, range(header.rows.start + 1, header.rows.stop + 1)
