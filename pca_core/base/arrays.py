"""Array types, and the few numerical steps that several layers share."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray
lazy from pydantic_core import core_schema


@dataclass(frozen=True)
class _SavedAsLists:
    """Lets a dataclass of arrays, such as a fitted step, be saved and read back with no code of its own."""

    dtype: type

    def __get_pydantic_core_schema__(self, *_: object) -> Any:
        as_lists = core_schema.plain_serializer_function_ser_schema(np.ndarray.tolist)
        return core_schema.no_info_plain_validator_function(
            lambda lists: np.array(lists, self.dtype), serialization=as_lists
        )


Floats = Annotated[NDArray[np.float64], _SavedAsLists(np.float64)]
Ints = Annotated[NDArray[np.intp], _SavedAsLists(np.intp)]
Bools = NDArray[np.bool_]

SEED = 20220615


def generator() -> np.random.Generator:
    """A fresh generator, so that no result depends on what was drawn before it."""
    return np.random.default_rng(SEED)


def is_sparse(values: object) -> bool:
    """Asked this way round, since SciPy is slow to load and only text needs it."""
    return not isinstance(values, np.ndarray)


def dense(values: Floats) -> Floats:
    return values.toarray() if is_sparse(values) else values  # type: ignore[attr-defined]


def blocks(length: int, width: int, cells: int = 250_000) -> Iterator[slice]:
    """Slices of `length` lines of `width` cells, each small enough to stay in the processor's cache."""
    step = max(cells // max(width, 1), 1)
    for start in range(0, length, step):
        yield slice(start, min(start + step, length))


def spread_positions(length: int, most: int) -> Ints:
    """At most `most` evenly spaced positions, from the first to the last."""
    return np.linspace(0, length - 1, min(length, most)).round().astype(np.intp)


def canonical_order(values: Floats) -> Ints:
    """An order of the rows that depends on their values alone, so that seeded draws ignore the file's order."""
    rounded = values.round(9)
    order = np.argsort(rounded[:, 0])
    # Only the rows that tie on the first column need the others.
    is_same = np.diff(rounded[order, 0]) == 0
    tied = np.append(is_same, False) | np.append(False, is_same)
    rows = np.sort(order[tied])
    order[tied] = rows[np.lexsort(rounded[rows].T[::-1])]
    return order


def column_means(values: Floats, weights: Floats | None) -> Floats:
    """Each column's mean over the cells that are not gaps."""
    weights = np.ones(len(values)) if weights is None else weights
    known = ~np.isnan(values)
    with np.errstate(invalid="ignore"):
        return weights @ np.where(known, values, 0) / (weights @ known)


def column_quantiles(values: Floats, weights: Floats | None, shares: list[float]) -> Floats:
    """Quantiles (shares x columns) over the cells that are not gaps; NaN for an empty column.

    With weights, they are those of a table whose rows are repeated in proportion to their weights.
    """
    found, wanted = np.empty((len(shares), values.shape[1])), np.array(shares)[:, None]
    for part in blocks(values.shape[1], len(values)):
        block = values[:, part]
        last = ((~np.isnan(block)).sum(axis=0) - 1).clip(0)
        if weights is None:
            ordered, position = np.sort(block, axis=0), wanted * last
        else:
            order = np.argsort(block, axis=0)
            ordered = np.take_along_axis(block, order, axis=0)
            running = np.cumsum(weights[order] * ~np.isnan(ordered), axis=0)
            reached = running[None] - wanted[:, None] * running[-1]
            slack = 1e-12 * running[-1]
            position = np.minimum(((reached < -slack).sum(axis=1) + (reached <= slack).sum(axis=1)) / 2, last)
        below, above = (np.take_along_axis(ordered, at.astype(int), axis=0) for at in (position, np.ceil(position)))
        found[:, part] = below + (above - below) * (position % 1)
    return found


def correlations(left: Floats, right: Floats, weights: Floats | None = None) -> Floats:
    """Pearson's r of each column of `left` (rows x a) with each of `right` (rows x b): a x b; NaN for a constant."""
    root = 1.0 if weights is None else np.sqrt(weights)[:, None]
    left = (left - np.average(left, axis=0, weights=weights)) * root
    right = (right - np.average(right, axis=0, weights=weights)) * root
    return cosines(left, right)


def cosines(left: Floats, right: Floats) -> Floats:
    """Of each column of `left` with each of `right` (a x b, or a stack of those): for loadings, Tucker's congruence."""
    lengths = np.linalg.norm(left, axis=-2)[..., :, None] * np.linalg.norm(right, axis=-2)[..., None, :]
    with np.errstate(invalid="ignore", divide="ignore"):
        return np.swapaxes(left, -1, -2) @ right / lengths


def first_unlike(is_alike: Bools, most: int) -> list[int]:
    """The first `most` positions of a square table of likeness, passing over any that is like one already taken."""
    taken: list[int] = []
    for candidate in range(len(is_alike)):
        if len(taken) < most and not is_alike[candidate, taken].any():
            taken.append(candidate)
    return taken


def effective_rows(weights: Floats | None, rows: int) -> float:
    """Kish's effective number of rows, (Σw)² / Σw², which no rescaling of the weights changes."""
    return rows if weights is None else round(float(weights.sum() ** 2 / (weights @ weights)), 9)
