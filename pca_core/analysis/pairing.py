"""Finds each row of one analysis again in another. A row is left unpaired sooner than paired by a guess."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Literal

import pandas as pd

from pca_core.analysis.analysis import Analysis
from pca_core.analysis.reconciling import other_rows
from pca_core.codebook.selection import ALL_YEARS
from pca_core.places.spelling import label_key, wording_key
from pca_core.sources import Source

By = Literal["id", "place", "name", "values"]
type _Key = tuple[list[pd.Series], list[pd.Series]]  # its parts for the rows before, and for those after

_DIGIT = re.compile(r"\d")
_TELLS_APART = 0.5  # of the rows; a key that fewer have to themselves, such as a household's district, is no name
_FEWEST_COLUMNS = 2  # one column in common may be no more than a running number
_MOST_COLUMNS = 30  # compared by value; more would only take longer to tell the same rows apart
_SAME_TABLE = 0.5  # of the smaller side; where fewer rows are found again, equal values are a coincidence


@dataclass(frozen=True)
class Unpaired:
    """The ids of one side's rows that have no partner."""

    alone: pd.Index  # the other side does not have them
    unsure: pd.Index  # it may have them, but their names repeat or they have none


@dataclass(frozen=True)
class Pairing:
    """Which analysed rows are the same ones, and how that is known."""

    earlier: pd.Series  # by a row's id after, its id before
    by: tuple[By, ...]  # each way that paired any
    before: Unpaired
    after: Unpaired

    @property
    def ids(self) -> pd.Index:
        """The paired rows' ids after, by which everything about them is indexed."""
        return self.earlier.index

    @property
    def is_complete(self) -> bool:
        """Whether both analyse exactly the same rows."""
        return not any(len(side.alone) + len(side.unsure) for side in (self.before, self.after))

    def carried(self, values: pd.Series | pd.DataFrame) -> pd.Series | pd.DataFrame:
        """The paired rows of `values`, which are by id before, under their ids after."""
        return values.loc[self.earlier.to_numpy()].set_axis(self.ids)


def is_same_file(one: Source, other: Source) -> bool:
    """By what they hold, whatever they are called."""
    if isinstance(one.content, pd.DataFrame):
        return bool(one.content.equals(other.content))
    return isinstance(other.content, bytes) and one.content == other.content


def share_ids(before: Analysis, after: Analysis) -> bool:
    """Whether an id means the same row in both: in one file, or in two that differ only by whole columns."""
    if is_same_file(before.sources.table, after.sources.table):
        return before.spec.reading == after.spec.reading or not other_rows(before, after, before.prepared.ids)
    then, now = before.dataset.table, after.dataset.table
    numbers = then.numbers.columns.intersection(now.numbers.columns)
    texts = then.texts.columns.intersection(now.texts.columns)
    return (
        len(numbers) + len(texts) >= _FEWEST_COLUMNS
        and then.numbers[numbers].equals(now.numbers[numbers])
        and then.texts[texts].equals(now.texts[texts])
    )


def _spelling_key(name: str) -> str:
    """Daulat Khan is Daulatkhan, but the code 1-23 is not 12-3."""
    return wording_key(name) if _DIGIT.search(name) else label_key(name)


def _plain(names: pd.Series, key: Callable[[str], str] = _spelling_key) -> pd.Series:
    return names.map({name: key(name) or None for name in names.dropna().unique()})


def _names(analysis: Analysis) -> pd.Series | None:
    """Missing for a row that has none: its number in the file is not a name."""
    dataset, ids = analysis.dataset, analysis.prepared.ids
    if dataset.label_column is not None:
        return _plain(dataset.labels.loc[ids].where(dataset.table[dataset.label_column].loc[ids].notna()))
    return None if dataset.texts is None else _plain(dataset.texts.loc[ids], wording_key)


def _name_key(before: Analysis, after: Analysis) -> _Key | None:
    sides = before.dataset, after.dataset
    is_numbered = any(side.label_column in side.table.numbers.columns for side in sides)
    if is_numbered and len({wording_key(side.label_column or "") for side in sides}) > 1:
        return None  # household 7 is not school 7
    then, now = _names(before), _names(after)
    return None if then is None or now is None else ([then], [now])


def _place_key(before: Analysis, after: Analysis) -> _Key | None:
    then, now = before.dataset.placing, after.dataset.placing
    if then is None or now is None or then.level != now.level:
        return None

    def places(analysis: Analysis, codes: pd.Series, column: str) -> list[pd.Series]:
        codes = codes.loc[analysis.prepared.ids]
        return [codes.fillna(_plain(analysis.dataset.table.as_text(column).loc[codes.index[codes.isna()]]))]

    return places(before, then.codes, then.column), places(after, now.codes, now.column)


def _year_key(before: Analysis, after: Analysis) -> _Key:
    """Empty where each is of one year, so that one year can be compared with another."""
    then, now = before.dataset.years, after.dataset.years
    if then is None or now is None or ALL_YEARS not in (before.selection.year, after.selection.year):
        return [], []
    return [then.loc[before.prepared.ids]], [now.loc[after.prepared.ids]]


def _group_key(before: Analysis, after: Analysis) -> _Key:
    shared = before.dataset.groups.columns.intersection(after.dataset.groups.columns)
    then, now = (
        [_plain(side.dataset.groups[name].loc[side.prepared.ids]).fillna("") for name in shared]
        for side in (before, after)
    )
    return then, now


def _joined(*keys: _Key) -> _Key:
    return [part for key in keys for part in key[0]], [part for key in keys for part in key[1]]


def _hashed(parts: list[pd.Series]) -> pd.Series:
    """One number for each row that has every part."""
    return pd.util.hash_pandas_object(pd.concat(parts, axis="columns").dropna().astype("str"), index=False)


def _value_hashes(before: Analysis, after: Analysis) -> Iterator[pd.Series]:
    """For each side, or for neither where they have too few columns of numbers in common."""
    shared = before.dataset.table.numbers.columns.intersection(after.dataset.table.numbers.columns)[:_MOST_COLUMNS]
    for side in (before, after) if len(shared) >= _FEWEST_COLUMNS else ():
        yield pd.util.hash_pandas_object(side.dataset.table.numbers[shared].loc[side.prepared.ids], index=False)


def _new_pairs(then: pd.Series, now: pd.Series, known: pd.Series) -> pd.Series:
    """The rows, not yet among the `known` pairs, whose key is theirs alone on both sides."""
    own = [keys[~keys.duplicated(keep=False)] for keys in (then, now)]
    if len(own[0]) < _TELLS_APART * len(then) or len(own[1]) < _TELLS_APART * len(now):
        return known.iloc[:0]
    then, now = own[0][~own[0].index.isin(known)], own[1][~own[1].index.isin(known.index)]
    at = pd.Index(then).get_indexer(now)
    return pd.Series(then.index[at[at >= 0]], now.index[at >= 0])


def _unpaired(ids: list[pd.Index], key: _Key) -> list[Unpaired]:
    """A row may be any of the other side's that has its `key`; without one, it may be any at all."""
    keys = [_hashed(parts) if parts else pd.Series(0, own) for parts, own in zip(key, ids, strict=True)]
    keys = [each[each.index.isin(own)] for each, own in zip(keys, ids, strict=True)]
    found = []
    for side, other in ((0, 1), (1, 0)):
        is_distinct = ids[side].isin(keys[side].index[~keys[side].isin(keys[other])])
        is_alone = is_distinct | (not len(ids[other]))
        found.append(Unpaired(ids[side][is_alone], ids[side][~is_alone]))
    return found


def _by_identity(before: Analysis, after: Analysis, is_one_table: bool) -> Pairing:
    then, now = before.prepared.ids, after.prepared.ids
    place, name, year = _place_key(before, after), _name_key(before, after), _year_key(before, after)
    keys: list[tuple[By, _Key]] = [("place", _joined(place, year))] if place else []
    keys += [("name", _joined(*filter(None, [place]), name, year))] if name else []
    pairs = pd.Series(then[:0], now[:0])
    by: list[By] = []
    groups, most = _group_key(before, after), min(len(then), len(now))
    for how, key in [*keys, *((how, _joined(key, groups)) for how, key in keys if groups[0])]:
        if len(pairs) < most and len(new := _new_pairs(_hashed(key[0]), _hashed(key[1]), pairs)):
            pairs, by = pd.concat([pairs, new]), [*by, how]
    if len(pairs) < most and not is_one_table and (hashes := list(_value_hashes(before, after))):
        new = _new_pairs(hashes[0], hashes[1], pairs)
        if len(new) and len(pairs) + len(new) >= _SAME_TABLE * most:
            pairs, by = pd.concat([pairs, new]), [*by, "values"]
    # Where the places are the names, their spellings must not make two rows seem different ones.
    sides = before.dataset, after.dataset
    are_places = place and all(side.placing and side.placing.column == side.label_column for side in sides)
    fullest = keys[0 if are_places else -1][1] if keys else ([], [])
    left = [then[~then.isin(pairs)], now[~now.isin(pairs.index)]]
    return Pairing(pairs.loc[now[now.isin(pairs.index)]], tuple(dict.fromkeys(by)), *_unpaired(left, fullest))


def pair_rows(before: Analysis, after: Analysis) -> Pairing:
    """By id within one table. Otherwise, and between two years of one table, by place, name, groups and values."""
    then, now = before.prepared.ids, after.prepared.ids
    is_one_table = share_ids(before, after)
    if is_one_table and len(both := now[now.isin(then)]):
        sides = (Unpaired(ids[~ids.isin(both)], ids[:0]) for ids in (then, now))
        return Pairing(both.to_series(), ("id",), *sides)
    return _by_identity(before, after, is_one_table)
