"""Finds the column that says where each row lies, and matches its values to districts or divisions."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from pca_core.base.i18n import Verbatim, msg
from pca_core.base.notices import Notice, notice, warning
from pca_core.places import gazetteer
from pca_core.places.gazetteer import Level
from pca_core.places.recognise import holds_district_codes, place_level
from pca_core.places.spelling import label_key
from pca_core.reading.table import Table
from pca_core.spec import ColumnSpec


@dataclass(frozen=True)
class Placing:
    column: str
    level: Level
    codes: pd.Series  # P-code by row id; missing where there is no match
    matches: dict[str, str | None]  # by spelling

    @property
    def unmatched(self) -> list[str]:
        return [spelling for spelling, code in self.matches.items() if code is None]

    @property
    def is_named(self) -> bool:
        """Whether the column holds names and not codes."""
        return not any(spelling[-1].isdigit() for spelling in list(self.matches)[:5])

    @cached_property
    def names(self) -> pd.Series:
        return self.codes.map(gazetteer.names(self.level))

    @cached_property
    def divisions(self) -> pd.Series:
        return self.codes.str[:4].map(gazetteer.names("division"))

    @property
    def notices(self) -> list[Notice]:
        official = gazetteer.names(self.level)
        respelt = [
            msg("{written} as {name}", written=Verbatim(spelling), name=official[code])
            for spelling, code in self.matches.items()
            if code and self.is_named and spelling.isascii() and label_key(official[code]) not in label_key(spelling)
        ]
        notices = [notice("respelt", "Other spellings were matched: {names}.", names=respelt)] if respelt else []
        if self.unmatched:
            notices.append(
                warning(
                    "unmatched_places",
                    "These names match no place on the map; they are analysed but not drawn: {names}.",
                    names=self.unmatched,
                )
            )
        return notices


def _place(table: Table, column: str, level: Level, confirmed: dict[str, str]) -> Placing:
    written = table.as_text(column)
    known = gazetteer.names(level)
    matches = {
        spelling: (confirmed[spelling] if confirmed[spelling] in known else None)
        if spelling in confirmed
        else gazetteer.match(spelling, level)
        for spelling in written.dropna().unique()[:5000]
    }
    return Placing(column, level, written.map(matches).astype("str"), matches)


@np.errstate(invalid="ignore")  # a cell may be infinite
def place_columns(table: Table) -> dict[str, Level]:
    """Every column that holds districts or divisions."""
    found = {
        name: level for name, column in table.texts.items() if (level := place_level(column.dropna().unique(), name))
    }
    if table.numbers.shape[1] <= 2000:
        first = table.numbers.iloc[:20].to_numpy()
        may_be_codes = ~((first % 1 > 0) | (first < 1) | (first > 6100)).any(axis=0)
        for name in table.numbers.columns[may_be_codes]:
            if holds_district_codes(table.numbers[name], name):
                found[name] = "district"
    return found


def find_placing(table: Table, found: dict[str, Level], spec: ColumnSpec) -> Placing | None:
    chosen = [name for name, role in spec.roles.items() if role == "district" and name in table.columns]
    if chosen:
        return _place(table, chosen[-1], found.get(chosen[-1], "district"), spec.matches)
    candidates = [_place(table, name, level, spec.matches) for name, level in found.items() if name not in spec.roles]
    return max(
        candidates,
        key=lambda placing: (
            placing.level == "district",
            placing.codes.count(),
            placing.is_named,
            next(iter(placing.matches)).isascii(),
        ),
        default=None,
    )
