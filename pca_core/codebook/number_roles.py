"""Finds the number columns that are not indicators."""

import re

import numpy as np
import pandas as pd

from pca_core.base.arrays import Bools, Floats
from pca_core.codebook import column_values, vocabulary
from pca_core.codebook.placing import Placing
from pca_core.codebook.reasons import Reason
from pca_core.codebook.vocabulary import Names
from pca_core.reading.table import Table


def _about_belief(names: Names) -> Bools:
    """Religion or ethnicity, with the "others" column that completes a list of religions."""
    found = names.say(vocabulary.BELIEF)
    if not found.any():
        return found
    stems = {words[: said.start()] for words in names.words[found] if (said := vocabulary.BELIEF.search(words))}
    if stems := {re.escape(stem) for stem in stems if stem}:
        found |= names.say(re.compile(rf"^(?:{'|'.join(stems)})(?:others?|অন্যান্য)"))
    return found


def _interval_ends(names: Names) -> Bools:
    """`rate lower` and `rate upper`, where `rate` is there too."""
    found = names.say(vocabulary.BOUND_END)
    if found.any():
        stems = pd.Series([vocabulary.BOUND_END.sub("", words) for words in names.words[found]])
        found[found] = stems.isin(names.words) & stems.duplicated(keep=False)
    return found


def _lone_n(columns: pd.Index) -> Bools:
    """`n` is a sample size, unless P and K beside it show that it is nitrogen."""
    found = (columns == "n") | (columns == "N")
    return found & (found.any() and (columns.str.len() == 1).sum() == 1)


def _recodes_a_group(table: Table, placing: Placing | None, among: Bools) -> Bools:
    """Small whole numbers that stand one for one for the values of a text column."""
    found = np.zeros(len(among), dtype=bool)
    groups = [column for _, column in table.texts.items()] + ([placing.divisions] if placing else [])
    codes = [pd.factorize(group.iloc[:3000])[0] for group in groups[:30]]
    codes = [group for group in codes if 2 <= group.max() + 1 <= len(group) / 3]
    for column in np.flatnonzero(among) if codes else []:
        own, distinct = pd.factorize(table.numbers.iloc[:3000, column].to_numpy())
        if len(distinct) and distinct.min() >= 0 and distinct.max() <= 100 * len(distinct):
            found[column] = any(
                len(distinct) == group.max() + 1 == len(np.unique(own + group * (len(distinct) + 1))) for group in codes
            )
    return found


def _place_coordinates(values: Floats, placing: Placing | None) -> Bools:
    """Columns within half a degree of the rows' own places. The largest places are too wide to tell by."""
    found = np.zeros(values.shape[1], dtype=bool)
    if placing is not None and placing.geography.parent is not None and placing.codes.nunique() >= 8:
        centres = placing.geography.centres.reindex(placing.codes.iloc[:500])
        for axis in ("longitude", "latitude"):
            found |= (np.abs(values[:500] - centres[[axis]].to_numpy()) < 0.5).mean(axis=0) > 0.9
    return found


def non_indicators(table: Table, names: Names, placing: Placing | None) -> list[tuple[Reason, Bools]]:
    """Each reason with the columns that it fits; the first that fits a column is the one given."""
    values, columns = table.numbers.to_numpy(), table.numbers.columns
    is_narrow = len(columns) <= column_values.WIDE
    not_rate = ~names.say(vocabulary.STRICT_RATE)
    called_id = column_values.whole(values, names.say(vocabulary.IDENTIFIER) & not_rate)
    called_id[called_id] = np.fmax.reduce(values[:, called_id]) > 1  # "has ID card" is a yes or no
    called_year = column_values.whole(values, names.say(vocabulary.YEAR_OF))
    called_year[called_year] = ~((values[:, called_year] < 1000) | (values[:, called_year] > 2100)).any(axis=0)
    is_whole = column_values.whole(values, is_narrow and len(table.ids) > 0)
    leading_index = np.zeros(len(columns), dtype=bool)
    if is_whole[:1].any() and names.are(vocabulary.UNNAMED)[0] and not names.are(vocabulary.UNNAMED)[1:].any():
        leading_index[0] = len(table.ids) >= 6 and table.numbers.iloc[:, 0].is_unique and columns[0][0] in "CU0"
    is_category = names.are(vocabulary.CATEGORY) & is_whole
    is_category[is_category] = ~columns[is_category].str.contains(r"\d")
    return [
        (Reason.EMPTY, column_values.empty(values)),
        (Reason.YEAR, called_year),
        (Reason.CONSTANT, column_values.constant(values)),
        (Reason.RANK, names.say(vocabulary.RANK)),
        (Reason.IDENTIFIER, called_id | leading_index | (column_values.serial(values) & not_rate)),
        (Reason.IDENTIFIER, _recodes_a_group(table, placing, is_whole & not_rate)),
        (Reason.COORDINATE, (names.say(vocabulary.COORDINATE) & not_rate) | names.say(vocabulary.SHAPE)),
        (Reason.COORDINATE, _place_coordinates(values, placing if is_narrow else None)),
        (Reason.ERROR, (names.say(vocabulary.ERROR) & (columns != "Se")) | names.say(vocabulary.CONFIDENCE)),
        (Reason.ERROR, _interval_ends(names) | names.say(vocabulary.SAMPLE_SIZE) | (_lone_n(columns) & is_whole)),
        (Reason.WEIGHT, names.say(vocabulary.SURVEY_WEIGHT)),
        (Reason.BELIEF, _about_belief(names)),
        (Reason.GROUP, is_category),
    ]
