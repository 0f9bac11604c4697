"""Points out values that are probably slips. Nothing is changed: only the user can know."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations

import numpy as np
import pandas as pd

from pca_core.base.arrays import Floats, blocks, column_quantiles, spread_positions
from pca_core.base.i18n import Message, msg
from pca_core.base.notices import Notice, warning
from pca_core.codebook.column_values import WIDE
from pca_core.codebook.selection import Selection
from pca_core.codebook.vocabulary import Names, any_word

_FEWEST_FOR_TWINS, _FEWEST_FOR_FAR = 12, 6  # rows; in fewer, chance gives such patterns
_FAR_ABOVE_100 = 120  # a little above is common, as in enrolment
_PERCENT = any_word(r"percent\w*|pct", "শতকরা|শতাংশ")
_MAY_PASS_100 = any_word(r"growth|change|increase|gross|gdp|gni|ratio|inflation|debt")
_GAP_CODES = (-9999, -999, -99, 999, 9999, 99999)


def _near_twins(numbers: pd.DataFrame, labels: pd.Series) -> Iterator[Notice]:
    """Two columns that agree in all but a few rows: one was probably pasted in out of order."""
    values = numbers.to_numpy()
    probe = values[spread_positions(len(values), 200)]
    varied = np.flatnonzero((np.diff(np.sort(probe, axis=0), axis=0) > 0).mean(axis=0) > 0.7)
    pairs: set[tuple[int, int]] = set()
    for row in probe[spread_positions(len(probe), 6)]:
        sharing = defaultdict(list)
        for column in varied:
            sharing[row[column]].append(int(column))
        pairs.update(pair for columns in sharing.values() for pair in combinations(columns[:8], 2))
    by_rows: dict[tuple[int, ...], tuple[int, int]] = {}
    for first, second in sorted(pairs):
        if (probe[:, first] == probe[:, second]).mean() >= 0.8:
            a, b = values[:, first], values[:, second]
            differ = np.abs(a - b) > 0
            if 0 < differ.mean() <= 0.15 and np.median(np.abs(a - b)[differ] / (np.abs(a) + np.abs(b))[differ]) > 0.01:
                by_rows.setdefault(tuple(np.flatnonzero(differ)), (first, second))
    whole_sets = [rows for rows in by_rows if not any(set(rows) < set(other) for other in by_rows)]
    for rows in whole_sets[:5]:
        yield warning(
            "near_twins",
            "“{first}” and “{second}” agree in every row but these, where one of them may be misplaced: {rows}.",
            first=numbers.columns[by_rows[rows][0]],
            second=numbers.columns[by_rows[rows][1]],
            rows=labels.iloc[list(rows)].tolist(),
        )


def _cells(found: np.ndarray, values: pd.DataFrame, labels: pd.Series) -> list[Message]:
    return [
        msg("{row}, {column} ({value})", row=labels.iloc[row], column=values.columns[at], value=values.iat[row, at])
        for row, at in np.argwhere(found)[:200]
    ]


def _far_from_the_rest(values: Floats) -> np.ndarray:
    """About a hundred times the usual value and far above the next, or that far below: a slipped decimal mark."""
    found = np.zeros(values.shape, dtype=bool)
    for part in blocks(values.shape[1], len(values)):
        own, sizes = values[:, part], np.abs(values[:, part])
        low, middle, high = column_quantiles(sizes[spread_positions(len(sizes), 5000)], None, [0.1, 0.5, 0.9])
        far_above = (middle > 0) & (sizes > 50 * middle) & (sizes > 30 * high) & (high < 10 * middle)
        far_below = (sizes > 0) & (sizes < middle / 50) & (low > middle / 2)
        gap_code = np.isin(own, _GAP_CODES) & (sizes > np.where(own < 0, 2, 5) * high)
        found[:, part] = far_above | far_below | gap_code
    return found


def _listed_twice(selection: Selection) -> Iterator[Notice]:
    placing = selection.dataset.placing
    if placing is not None and selection.dataset.roles.single("label") is None:
        counts = placing.names.loc[selection.ids].value_counts()
        if counts.median() == 1 and counts.max() > 1:
            yield warning("listed_twice", "Listed more than once: {places}.", places=list(counts.index[counts > 1]))


def _odd_values(selection: Selection) -> Iterator[Notice]:
    values, labels, numbers = selection.values, selection.labels, selection.dataset.table.numbers
    if numbers.shape[1] > WIDE:
        return
    if len(values) >= _FEWEST_FOR_TWINS:
        yield from _near_twins(numbers if len(numbers) == len(values) else numbers.loc[selection.ids], labels)
    names = Names(values.columns)
    percentages = values.loc[:, names.say(_PERCENT) & ~names.say(_MAY_PASS_100)]
    too_high = (percentages > _FAR_ABOVE_100) & (percentages.median() <= 100)
    if cells := _cells(too_high.to_numpy(), percentages, labels):
        yield warning("over_100", "These percentages are far above 100: {cells}.", cells=cells)
    if len(values) >= _FEWEST_FOR_FAR and (cells := _cells(_far_from_the_rest(values.to_numpy()), values, labels)):
        yield warning(
            "far_value",
            "These values are far from the rest of their column, as if mistyped or a code for a gap: {cells}.",
            cells=cells,
        )


def likely_mistakes(selection: Selection) -> list[Notice]:
    """Warnings of places listed twice, columns pasted out of order, and impossible or far values."""
    return [] if selection.texts is not None else [*_listed_twice(selection), *_odd_values(selection)]
