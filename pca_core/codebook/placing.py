"""Finds the column that says where each row lies, and matches its values to districts or divisions."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from pca_core.base.i18n import Verbatim, msg
from pca_core.base.notices import Notice, notice, warning
from pca_core.codebook.column_values import WIDE
from pca_core.places import gazetteer
from pca_core.places.gazetteer import Level, holds_district_codes, place_level
from pca_core.places.geography import Geography
from pca_core.places.spelling import label_key
from pca_core.reading.table import Table
from pca_core.spec import ColumnSpec

_MOST_SPELLINGS = 5000  # that are matched, should the user choose a column of something else
_LARGEST_CODE = 6100  # no district's is above Sylhet's 6091


@dataclass(frozen=True)
class Placing:
    """Where each row lies, by one column's values matched to built-in places."""

    column: str
    level: Level
    codes: pd.Series  # P-code by row id; missing where there is no match
    matches: dict[str, str | None]  # by spelling

    @property
    def geography(self) -> Geography:
        """The places that `codes` stand for."""
        return Geography.built_in(self.level)

    @property
    def unmatched(self) -> list[str]:
        """The spellings that stand for no place."""
        return [spelling for spelling, code in self.matches.items() if code is None]

    @property
    def is_named(self) -> bool:
        """Whether the column holds names and not codes."""
        return not any(spelling[-1].isdigit() for spelling in list(self.matches)[:5])

    @cached_property
    def names(self) -> pd.Series:
        """By row id, its place's official name."""
        return self.codes.map(self.geography.names)

    @cached_property
    def divisions(self) -> pd.Series:
        """By row id, the name of the largest place that it lies in."""
        codes, geography = self.codes, self.geography
        while geography.parent is not None:
            codes, geography = codes.map(geography.parent_codes), geography.parent
        return codes.map(geography.names)

    def notices(self) -> Iterator[Notice]:
        """Which spellings were matched to another, and which to none."""
        official = self.geography.names
        respelt = [
            msg("{written} as {name}", written=Verbatim(spelling), name=official[code])
            for spelling, code in self.matches.items()
            if code and self.is_named and spelling.isascii() and label_key(official[code]) not in label_key(spelling)
        ]
        if respelt:
            yield notice("respelt", "Other spellings were matched: {names}.", names=respelt)
        if self.unmatched:
            yield warning(
                "unmatched_places",
                "These names match no place on the map; they are analysed but not drawn: {names}.",
                names=self.unmatched,
            )


def _place(table: Table, column: str, level: Level, confirmed: dict[str, str]) -> Placing:
    written = table.as_text(column)
    chosen = {spelling: code if code in gazetteer.names(level) else None for spelling, code in confirmed.items()}
    spellings = written.dropna().unique()[:_MOST_SPELLINGS]
    matches = {spelling: chosen.get(spelling, gazetteer.match(spelling, level)) for spelling in spellings}
    return Placing(column, level, written.map(matches).astype("str"), matches)


@np.errstate(invalid="ignore")  # a cell may be infinite
def place_columns(table: Table) -> dict[str, Level]:
    """The level of every column that holds places, by its name."""
    found = {
        name: level for name, column in table.texts.items() if (level := place_level(column.dropna().unique(), name))
    }
    if table.numbers.shape[1] <= WIDE:
        first = table.numbers.iloc[:20].to_numpy()
        may_be_codes = ~((first % 1 > 0) | (first < 1) | (first > _LARGEST_CODE)).any(axis=0)
        for name in table.numbers.columns[may_be_codes]:
            if holds_district_codes(table.numbers[name], name):
                found[name] = "district"
    return found


def _merit(placing: Placing) -> tuple[int, int, bool, bool]:
    """The smallest places first, then the most rows placed, names before codes, and English before Bangla."""
    return len(placing.geography.names), placing.codes.count(), placing.is_named, next(iter(placing.matches)).isascii()


def find_placing(table: Table, found: dict[str, Level], spec: ColumnSpec) -> Placing | None:
    """By the column that the user chose, or else the best of those `found`; None if there is neither."""
    chosen = [name for name, role in spec.roles.items() if role == "district" and name in table.columns]
    if chosen:
        return _place(table, chosen[-1], found.get(chosen[-1], "district"), spec.matches)
    candidates = [_place(table, name, level, spec.matches) for name, level in found.items() if name not in spec.roles]
    return max(candidates, key=_merit, default=None)
