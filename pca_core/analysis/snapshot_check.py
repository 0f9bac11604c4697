"""Whether a snapshot gives its original's results. One that does not is refused: no link may show other numbers."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import zip_longest

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from pca_core.analysis.analysis import Analysis
from pca_core.base.i18n import Message, msg
from pca_core.base.notices import InputError

_TOLERANCE = 1e-6  # of a result's largest value: far below what is shown, and far above rounding in the solvers
# What counts as mostly empty depends on the other rows and columns, so in a panel of many gaps it can shift.
_FOR_GAPS = msg(
    "It may help to leave out the columns that are mostly empty or never vary, and to fill gaps rather than drop their "
    "rows. Or send the report instead."
)
_OTHERWISE = msg("You can send the report instead, or the project, which holds the whole file.")

type _Results = Iterator[tuple[Message, ArrayLike]]


def trends_of(analysis: Analysis) -> Analysis | None:
    """Its fit of all years; None where it has none, or that fails."""
    with suppress(InputError):
        return analysis.all_years
    return None


def _names(analysis: Analysis) -> pd.Series:
    """A blank in a column of places is shown as its row's number, which is no name and is free to change."""
    dataset, prepared = analysis.dataset, analysis.prepared
    if dataset.placing is None or dataset.label_column != dataset.placing.column:
        return prepared.labels
    return prepared.labels.where(dataset.table[dataset.placing.column].notna(), "")


def _fit(analysis: Analysis, ids: pd.Index) -> _Results:
    prepared, components = analysis.prepared, analysis.components
    yield msg("other rows"), ids.get_indexer(prepared.ids)
    yield msg("other rows"), _names(analysis)
    yield msg("other indicators"), prepared.terms
    yield msg("other components"), [components.title(key) for key in components.keys]
    yield msg("other components"), components.scores
    yield msg("other clusters"), analysis.clusters.numbers


def _results(analysis: Analysis, ids: pd.Index, has_map: bool, has_trends: bool) -> _Results:
    """Each with what to say if it differs. `ids` are those of the carried rows in this analysis."""
    yield from _fit(analysis, ids)
    if (index := analysis.index) is not None:
        yield msg("another ranking"), index.scores
        yield msg("another ranking"), index.ranks
    if (budget := analysis.attempt(Analysis.budget)) is not None:
        yield msg("another ranking"), budget["amount"].astype("str")
    if has_map and (mapped := analysis.mapped) is not None:
        yield msg("another map"), mapped.codes
        yield msg("another map"), mapped.mean(analysis.components.scores)
    if has_trends and (trends := trends_of(analysis)) is not None:
        yield from ((msg("other trends"), result) for _, result in _fit(trends, ids))
        yield msg("other trends"), trends.paths.changes


def _is_same(first: ArrayLike, second: ArrayLike) -> bool:
    one, other = np.asarray(first), np.asarray(second)
    if one.shape != other.shape or one.dtype.kind != "f":
        return np.array_equal(one, other)
    return np.allclose(one, other, rtol=0, atol=_TOLERANCE * np.abs(one).max(initial=0))


def _difference(original: Analysis, snapshot: Analysis, ids: pd.Index) -> Message | None:
    parts = original.mapped is not None, trends_of(original) is not None
    try:
        both = _results(original, ids, *parts), _results(snapshot, snapshot.dataset.table.ids, *parts)
        for own, found in zip_longest(*both):
            if own is None or found is None or not _is_same(own[1], found[1]):
                return (own or found)[0]
    except InputError as error:
        if error.notice.code == "over_limit":
            raise
        return msg("no result")
    return None


def require_same_results(original: Analysis, snapshot: Analysis, ids: pd.Index) -> None:
    """Raises `InputError` unless they agree. `ids` are the original's for the snapshot's rows, in order."""
    if (difference := _difference(original, snapshot, ids)) is not None:
        raise InputError(
            "snapshot_differs",
            "No link was made: without the rows and columns that stay behind, this analysis would give {difference}. "
            "{advice}",
            advice=_FOR_GAPS if original.dataset.table.numbers.isna().any(axis=None) else _OTHERWISE,
            difference=difference,
        )
