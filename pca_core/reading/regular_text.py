"""A large delimited file with no ragged rows, read by Polars straight into numbers."""

import re
from collections.abc import Iterator

import numpy as np
lazy import polars as pl

from pca_core.base.arrays import blocks
from pca_core.base.limits import Limit, check_grid, check_shape
from pca_core.reading.cells import Cells

_PLAIN_NUMBER = re.compile(r"(?:-?\d*\.?\d+(?:[eE][-+]?\d+)?)?")
_MOST_COLUMNS = 5000
# Read piece by piece, Polars' own copy of the table stays small, and its memory is used again.
_PIECE_BYTES = 2**24


def _count(content: bytes | memoryview, sign: str) -> int:
    """Several times faster than `bytes.count`."""
    text = np.frombuffer(content, np.uint8)
    return sum(int(np.count_nonzero(text[part] == ord(sign))) for part in blocks(len(text), 1))


def _pieces(content: bytes) -> Iterator[memoryview]:
    """Whole rows: a piece never ends at a line break inside quotation marks."""
    whole, start, end, quotes = memoryview(content), 0, 0, 0
    while end < len(content):
        step = _PIECE_BYTES // 256 if quotes % 2 else _PIECE_BYTES
        previous, end = end, content.find(b"\n", end + step) + 1 or len(content)
        if content.find(b'"', previous, end) >= 0:
            quotes += _count(whole[previous:end], '"')
        if quotes % 2 == 0 or end == len(content):
            yield whole[start:end]
            start = end


def _parse(piece: bytes, separator: str, skipped: int, plain: list[bool]) -> pl.DataFrame | None:
    """With the `plain` columns as numbers or, if one holds anything else here, with all columns as text."""
    for typed in (True, False):
        schema = {str(at): pl.Float64 if typed and is_plain else pl.String for at, is_plain in enumerate(plain)}
        try:
            return pl.read_csv(piece, has_header=False, separator=separator, skip_rows=skipped, schema=schema)
        except pl.exceptions.PolarsError:
            continue
    return None


def _frames(content: bytes, separator: str, start: int, plain: list[bool]) -> Iterator[pl.DataFrame | None]:
    # Polars takes the width from the first line, which in a later piece may be short or blank.
    full_line = f"{separator.join('0' * len(plain))}\n".encode()
    pieces = _pieces(content)
    yield _parse(bytes(next(pieces)), separator, start, plain)
    for piece in pieces:
        frame = _parse(b"".join([full_line, piece]), separator, 0, plain)
        yield None if frame is None else frame.slice(1)


def _plain_columns(first_rows: list[list[str]], width: int, separator: str) -> list[bool]:
    columns = zip(*(row for row in first_rows if len(row) == width), strict=True)
    points_are_decimal = separator == "," or not any(re.search(r"\d,\d", cell) for row in first_rows for cell in row)
    return [points_are_decimal and any(cells) and all(map(_PLAIN_NUMBER.fullmatch, cells)) for cells in columns]


def read_regular_body(content: bytes, separator: str, start: int, first_rows: list[list[str]]) -> Cells | None:
    """The cells from row `start` on; None for a file that Polars cannot read."""
    width = max(map(len, first_rows), default=0)
    if not 0 < width <= _MOST_COLUMNS:
        return None
    most_rows = max(_count(content, "\n") + (not content.endswith(b"\n")) - start, 0)
    check_shape(most_rows, width)
    if most_rows * width > Limit.EMPTY_CELLS.most:
        check_grid(most_rows, width, written=most_rows + _count(content, separator))
    plain = _plain_columns(first_rows, width, separator)
    numbers, row = np.empty((most_rows, width), order="F"), 0
    texts: list[pl.DataFrame] = []
    for frame in _frames(content, separator, start, plain):
        if frame is None or row + frame.height > most_rows:
            return None
        own_texts = [pl.repeat(None, frame.height, eager=True).alias("height")]
        for at, column in enumerate(frame.get_columns()):
            values = column.cast(pl.Float64, strict=False) if plain[at] else None
            numbers[row : row + frame.height, at] = np.nan if values is None else values.to_numpy()
            if values is None:
                own_texts.append(column)
            elif values.null_count() > column.null_count():
                own_texts.append(column.set(values.is_not_null(), None))
        texts.append(pl.DataFrame(own_texts))
        row += frame.height
    joined = pl.concat(texts, how="diagonal").drop("height")
    columns = {at: joined[str(at)].to_pandas() for at in sorted(map(int, joined.columns))}
    return Cells.from_columns(np.asfortranarray(numbers[:row]), columns)
