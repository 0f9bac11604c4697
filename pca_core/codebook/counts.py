"""Finds a table's size column and the counts that follow it. Left raw, they make PC1 a measure of size."""

import numpy as np
import pandas as pd

from pca_core.base.arrays import Bools, Floats, Ints, column_means, correlations, spread_positions
from pca_core.codebook import column_values, vocabulary
from pca_core.codebook.vocabulary import Names

_FOLLOWS = 0.5  # the rank correlation with size, above which a column may be a count
_SMALLEST_SIZE = 1000  # on average, for a column that is not called simply "population"


def _by_size(values: Floats, size: int, columns: Ints) -> tuple[Floats, Floats]:
    """Up to 2,000 rows, chosen by size and so regardless of their order."""
    sizes = values[:, size]
    rows = np.flatnonzero(sizes > 0)
    rows = rows[np.argsort(sizes[rows], kind="stable")][spread_positions(len(rows), 2000)]
    return sizes[rows], values[np.ix_(rows, columns)]


def _rank_correlations(sizes: Floats, values: Floats) -> Floats:
    ranks = pd.DataFrame(values).rank(pct=True).fillna(0.5).to_numpy()
    return np.nan_to_num(correlations(pd.Series(sizes).rank().to_numpy()[:, None], ranks)[0])


def _is_rate(names: Names) -> Bools:
    return names.say(vocabulary.RATE) & ~names.say(vocabulary.COUNT_SIGN)


def find_size(values: Floats, names: Names, usable: Bools) -> int | None:
    """The whole population or, failing that, households or a total. Of rivals, the one that other counts follow."""
    usable = usable & ~_is_rate(names)
    plain = names.are(vocabulary.ONLY_POPULATION) & names.say(vocabulary.PEOPLE)
    is_whole_group = ~names.say(vocabulary.PART_OF_PEOPLE)
    for named in (names.say(vocabulary.PEOPLE), names.say(vocabulary.HOUSEHOLDS), names.are(vocabulary.TOTAL)):
        columns = np.flatnonzero(named & usable & is_whole_group)[:300]
        if not len(columns):
            continue
        part = values[:, columns]
        typical = np.nan_to_num(column_means(part, None))
        fits = plain[columns] | (column_values.whole(part) & (typical >= _SMALLEST_SIZE))
        fits &= ~(part < 0).any(axis=0) & (np.isnan(part).mean(axis=0) < 0.5)
        if not fits.any():
            continue
        # Parts of the population are smaller than the whole; rival versions of the whole are about as large.
        is_rival = fits & (typical >= 0.98 * typical[fits].max())
        rivals, typical = columns[is_rival], typical[is_rival]
        others = np.flatnonzero(column_values.whole(values, usable))[:500]
        if len(rivals) == 1 or not len(others):
            return int(rivals[typical.argmax()])
        following = np.array([np.median(_rank_correlations(*_by_size(values, rival, others))) for rival in rivals])
        return int(rivals[np.argmax(np.where(following >= following.max() - 0.01, typical.round(3), -1))])
    return None


def find_counts(values: Floats, names: Names, usable: Bools, size: int) -> Bools:
    """Which of the `usable` columns are counts, by their names or by following the column at position `size`."""
    columns = np.flatnonzero(usable & ~_is_rate(names))
    sizes, part = _by_size(values, size, columns)
    found = np.zeros(len(usable), dtype=bool)
    if len(sizes) < 3 or not len(columns):
        return found
    with np.errstate(invalid="ignore"):
        is_whole = (part % 1 > 0).mean(axis=0) <= 0.1
    logs = np.log(np.where(part > 0, part, np.nan))
    # A count spreads about as widely as size does; a rounded percentage that follows size by chance does not.
    spreads = np.sqrt(column_means((logs - column_means(logs, None)) ** 2, None)) >= 0.5 * np.log(sizes).std()
    follows = is_whole & spreads & (_rank_correlations(sizes, part) > _FOLLOWS)
    counts_people = (names.say(vocabulary.PEOPLE) | names.say(vocabulary.HOUSEHOLDS))[columns] & is_whole
    called_so = (names.say(vocabulary.COUNT)[columns] | counts_people) & (np.fmax.reduce(part) > 100)
    called_so |= names.say(vocabulary.COUNT_SIGN)[columns]
    found[columns] = (follows | called_so) & ~(part < 0).any(axis=0)
    return found
