"""Gives text columns their roles: the label, groups, or none."""

import re

import pandas as pd

from pca_core.codebook import vocabulary
from pca_core.codebook.placing import Placing
from pca_core.codebook.reasons import Reason
from pca_core.codebook.vocabulary import words_of
from pca_core.places.gazetteer import Level
from pca_core.reading.table import Table
from pca_core.spec import Role

MOST_GROUPS = 40  # more cannot be told apart in a legend
_FEWEST_TEXTS = 10  # that differ; fewer are fixed answers
_PROSE_WORDS, _SENTENCE_WORDS = 6, 3.5  # on average: what no name has, and what few names have
_CODE = re.compile(r"[A-Za-z]{0,6}[-_ ]?\d+[a-z]?|[A-Z]{2,3}|\d+/\d+|(?:www\.|https?:).*")


def _looks_like_codes(column: pd.Series) -> bool:
    is_called_so = bool(vocabulary.IDENTIFIER.search(words_of(column.name)))
    return is_called_so or all(map(_CODE.fullmatch, column.dropna().iloc[:20]))


def _words_each(column: pd.Series) -> float:
    return 1 + column.dropna().iloc[:500].str.count(" ").mean()


def sentence_column(table: Table, taken: set[str]) -> str | None:
    """The column with the longest free text, if any has more than names and fixed answers in it."""
    free = ((name, column) for name, column in table.texts.items() if name not in taken)
    lengths = {name: _words_each(column) for name, column in free if column.iloc[:5000].nunique() >= _FEWEST_TEXTS}
    least = {name: _PROSE_WORDS if vocabulary.NAME.search(words_of(name)) else _SENTENCE_WORDS for name in lengths}
    long_enough = [name for name, words in lengths.items() if words >= least[name]]
    return max(long_enough, key=lengths.__getitem__, default=None)


def _label(table: Table, candidates: dict[str, int], placing: Placing | None, rows_each_year: float) -> str | None:
    """The column that best tells the rows apart, in words rather than codes."""
    least = max(0.5 * rows_each_year, 0 if placing is None else 1.2 * placing.codes.nunique())

    def merit(name: str) -> tuple[bool, bool, float, bool]:
        is_short, is_called_name = _words_each(table[name]) < _PROSE_WORDS, bool(vocabulary.NAME.search(words_of(name)))
        return is_short, not _looks_like_codes(table[name]), round(candidates[name] / rows_each_year, 1), is_called_name

    return max((name for name, distinct in candidates.items() if distinct > least), key=merit, default=None)


def text_roles(
    table: Table, placing: Placing | None, place_columns: dict[str, Level], years: int, taken: set[str]
) -> dict[str, tuple[Role, Reason]]:
    """The role and reason of each text column that is not `taken`, in a table that spans so many `years`."""
    roles: dict[str, tuple[Role, Reason]] = {}
    open_columns = {}
    for name, column in table.texts.items():
        if name in taken:
            continue
        distinct, words = column.nunique(), words_of(name)
        if placing is not None and place_columns.get(name) == placing.level:
            roles[name] = ("left_out", Reason.SAME_PLACE)
        elif distinct <= 1 < len(column):
            roles[name] = ("left_out", Reason.CONSTANT if distinct else Reason.EMPTY)
        elif vocabulary.RANK.search(words):
            roles[name] = ("left_out", Reason.RANK)
        elif vocabulary.BELIEF.search(words):
            roles[name] = ("left_out", Reason.BELIEF)
        else:
            open_columns[name] = distinct
    label = _label(table, open_columns, placing, len(table.ids) / years)
    for name, distinct in open_columns.items():
        if name == label:
            roles[name] = ("label", Reason.LABEL)
        elif vocabulary.IDENTIFIER.search(words_of(name)):
            roles[name] = ("left_out", Reason.IDENTIFIER)
        elif distinct <= min(MOST_GROUPS, 0.7 * len(table.ids)):
            roles[name] = ("group", Reason.GROUP)
        else:
            roles[name] = ("left_out", Reason.TEXT)
    return roles
