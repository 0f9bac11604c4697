"""Tests on the values of many columns at once.

Each takes rows x columns and returns a flag for each column. It looks at a few rows first and confirms its suspects
on all rows, so that it is exact and yet costs a large table almost nothing.
"""

from collections.abc import Callable

import numpy as np
import pandas as pd

from pca_core.base.arrays import Bools, Floats, Ints, blocks, generator, spread_positions

WIDE = 2000  # columns; past this many, tests that go column by column are skipped or cut short
_GLANCE_ROWS, _PROBE_ROWS, _PROBE_ROWS_IF_WIDE = 3, 200, 12
_LONG_RUN = 30  # rows; so many consecutive numbers are no chance, even with a few missing or a late start


def _glance(values: Floats) -> Floats:
    """Rows that lie together in memory, and so cost a wide table no more than one row."""
    return np.ascontiguousarray(values[:_GLANCE_ROWS])


def _probe(values: Floats, columns: Ints) -> Floats:
    rows = spread_positions(len(values), _PROBE_ROWS_IF_WIDE if values.shape[1] > WIDE else _PROBE_ROWS)
    return values.T[np.ix_(columns, rows)].T


def _confirmed(values: Floats, suspects: Bools, test: Callable[[Floats], Bools]) -> Bools:
    found = np.zeros(values.shape[1], dtype=bool)
    columns = np.flatnonzero(suspects)
    for part in blocks(len(columns), len(values)):
        found[columns[part]] = test(values[:, columns[part]])
    return found


def _passing_probes(values: Floats, test: Callable[[Floats], Bools], among: Bools | bool = True) -> Bools:
    if not np.any(among):
        return np.zeros(values.shape[1], dtype=bool)
    suspects = test(_glance(values)) & among
    suspects[suspects] = test(_probe(values, np.flatnonzero(suspects)))
    return suspects


def _holds_for_all(values: Floats, test: Callable[[Floats], Bools], among: Bools | bool = True) -> Bools:
    return _confirmed(values, _passing_probes(values, test, among), test)


def empty(values: Floats) -> Bools:
    """No value is finite."""
    return _holds_for_all(values, lambda part: np.isfinite(part).sum(axis=0) == 0)


def constant(values: Floats) -> Bools:
    """No two values differ by more than rounding; an empty column counts."""

    def test(part: Floats) -> Bools:
        low, high = np.fmin.reduce(part), np.fmax.reduce(part)
        with np.errstate(invalid="ignore"):
            return ~(high - low > 1e-14 * np.minimum(np.abs(low), np.abs(high)))

    return _holds_for_all(values, test)


def whole(values: Floats, among: Bools | bool = True) -> Bools:
    """No value has a fraction. Only the columns `among` are tested."""
    return _holds_for_all(values, lambda part: ~((part != np.rint(part)) & np.isfinite(part)).any(axis=0), among)


def serial(values: Floats) -> Bools:
    """Consecutive whole numbers, each used once, in any order. Few rows do that by chance."""
    rows, is_long = len(values), len(values) >= _LONG_RUN
    if rows < 6:
        return np.zeros(values.shape[1], dtype=bool)

    def may_be(part: Floats) -> Bools:
        found = (part == np.rint(part)).all(axis=0)
        ordered = np.sort(part[:, found], axis=0)
        with np.errstate(invalid="ignore"):
            found[found] = (np.diff(ordered, axis=0) > 0).all(axis=0) & (ordered[-1] - ordered[0] < 1.2 * rows)
        return found

    def test(part: Floats) -> Bools:
        ordered = np.sort(part, axis=0)
        steps, from_one = np.diff(ordered, axis=0), ordered[0] <= 1
        # A list loses a few of its numbers when rows are deleted or totals are taken out.
        runs = ((steps >= 1) & (steps % 1 == 0)).all(axis=0) & ((steps == 1).mean(axis=0) >= (0.9 if is_long else 1))
        return runs & (ordered[0] >= 0) & (from_one | is_long)

    return _confirmed(values, _passing_probes(values, may_be), test)


def _fingerprints(values: Floats) -> np.ndarray:
    bits = np.nan_to_num(values + 0.0, nan=-1.5e300).view(np.uint64)
    salt = generator().integers(2**63, size=len(values), dtype=np.uint64) * np.uint64(2) + np.uint64(1)
    return salt @ (bits ^ (bits >> np.uint64(31)))


def repeats(values: Floats, among: Bools) -> Bools:
    """Columns equal in every row to an earlier one."""
    columns = np.flatnonzero(among)
    columns = columns[pd.Index(_fingerprints(_glance(values))[columns]).duplicated(keep=False)]
    columns = columns[pd.Index(_fingerprints(_probe(values, columns))).duplicated(keep=False)]
    prints = [_fingerprints(values[:, columns[part]]) for part in blocks(len(columns), len(values))]
    found = np.zeros(values.shape[1], dtype=bool)
    first_with: dict[int, int] = {}
    for column, fingerprint in zip(columns, np.concatenate(prints) if prints else [], strict=True):
        first = first_with.setdefault(fingerprint, column)
        found[column] = first != column and np.array_equal(values[:, first], values[:, column], equal_nan=True)
    return found
