"""Gives every column a role and a reason: the user's choice where there is one, else inferred."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from pca_core.base.arrays import Bools
from pca_core.base.notices import InputError
from pca_core.codebook import column_values
from pca_core.codebook.counts import find_counts, find_size
from pca_core.codebook.number_roles import non_indicators
from pca_core.codebook.placing import Placing
from pca_core.codebook.reasons import Reason
from pca_core.codebook.text_roles import sentence_column, text_roles
from pca_core.codebook.vocabulary import Names
from pca_core.places.gazetteer import Level
from pca_core.reading.table import Table
from pca_core.reading.years import year_column
from pca_core.spec import ColumnSpec, Role

NUMBER_ROLES: tuple[Role, ...] = ("indicator", "supplementary", "size")
SINGLE_ROLES: tuple[Role, ...] = ("label", "district", "year", "size")


@dataclass(frozen=True)
class Roles:
    """What each column is for, and why."""

    role: pd.Series  # by column, in the file's order
    reason: pd.Series

    def having(self, role: Role) -> pd.Index:
        """The names of the columns in this role."""
        return self.role.index[self.role.to_numpy() == role]

    def because(self, reason: Reason) -> pd.Index:
        """The names of the columns that have their role for this reason."""
        return self.reason.index[self.reason.to_numpy() == reason]

    def single(self, role: Role) -> str | None:
        """The column in one of the `SINGLE_ROLES`, if there is one."""
        return next(iter(self.having(role)), None)


class _Draft:
    """Roles being settled. The first word on a column stands."""

    def __init__(self, table: Table) -> None:
        self.columns = table.columns
        self.role = np.full(len(self.columns), "indicator", dtype=object)
        self.reason = np.full(len(self.columns), Reason.NUMBERS, dtype=object)
        self.settled = np.zeros(len(self.columns), dtype=bool)
        self.numbers = np.delete(np.arange(len(self.columns)), [self.columns.get_loc(name) for name in table.texts])

    @property
    def open_numbers(self) -> Bools:
        return ~self.settled[self.numbers]

    def give(self, name: str, role: Role, reason: Reason) -> None:
        at = self.columns.get_loc(name)
        if not self.settled[at] and not (role in SINGLE_ROLES and self.holder(role) is not None):
            self.role[at], self.reason[at], self.settled[at] = role, reason, True

    def give_numbers(self, which: Bools, role: Role, reason: Reason) -> None:
        at = self.numbers[which & self.open_numbers]
        self.role[at], self.reason[at], self.settled[at] = role, reason, True

    def holder(self, role: Role) -> str | None:
        at = np.flatnonzero(self.settled)
        return next(iter(self.columns[at[self.role[at] == role]]), None)


def _apply_choices(draft: _Draft, table: Table, spec: ColumnSpec) -> None:
    chosen: dict[str, Role] = {name: role for name, role in spec.roles.items() if name in table.columns}
    chosen |= dict.fromkeys(map(table.find, spec.only), "indicator")
    for name, role in reversed(chosen.items()):
        if role in NUMBER_ROLES and name in table.texts.columns:
            raise InputError("not_numbers", "The column “{column}” holds text, not numbers.", column=name)
        if role == "text" and name not in table.texts.columns:
            raise InputError("not_text", "The column “{column}” holds numbers, not text.", column=name)
        # An indicator that the user brings in may still be a count, unless it was asked for in its own units.
        if role != "indicator" or spec.only:
            draft.give(name, role, Reason.CHOSEN)


def _settle_year(draft: _Draft, table: Table, placing: Placing | None) -> int:
    """Years select the rows only where the same places or names return in several of them. Returns how many."""
    name = draft.holder("year") or year_column(table)
    if name is None:
        return 1
    years = table[name]
    entities = [column for other, column in table.texts.items() if other != name]
    entities = [placing.codes] if placing else sorted(entities, key=pd.Series.nunique)[-1:]
    rows_each = len(years) / max(years.nunique(), 1)
    is_panel = any(
        (years.groupby(entity).nunique() > 1).mean() >= 0.5 and (placing or entity.nunique() > 0.5 * rows_each)
        for entity in entities
    )
    if is_panel or draft.holder("year"):
        draft.give(name, "year", Reason.YEAR)
        return max(years.nunique(), 1)
    if years.is_unique and not entities:
        draft.give(name, "label", Reason.LABEL)
    draft.give(name, "group" if 1 < years.nunique() <= min(20, len(years) / 2) else "left_out", Reason.YEAR)
    return 1


def _settle_numbers(draft: _Draft, table: Table, placing: Placing | None, spec: ColumnSpec) -> None:
    values, columns = table.numbers.to_numpy(), table.numbers.columns
    names = Names(columns)
    wanted = columns.isin([name for name, role in spec.roles.items() if role == "indicator"])
    for reason, found in non_indicators(table, names, placing):
        draft.give_numbers(found & ~wanted, "group" if reason is Reason.GROUP else "left_out", reason)

    if draft.holder("size") is None and (at := find_size(values, names, draft.open_numbers & ~wanted)) is not None:
        draft.give(columns[at], "size", Reason.SIZE)
    if spec.weight is not None and spec.weight not in spec.roles:
        draft.give(table.find(spec.weight), "left_out", Reason.WEIGHT)
    if spec.only:
        draft.give_numbers(draft.open_numbers, "left_out", Reason.NOT_CHOSEN)
        return

    repeats = column_values.repeats(values, draft.open_numbers) & ~wanted
    # In a handful of rows, as in a textbook example, equal columns are the point and not a slip.
    if len(values) >= 5 and (draft.open_numbers & ~repeats).sum() >= 2:
        draft.give_numbers(repeats, "left_out", Reason.REPEAT)

    if (size := spec.denominator if spec.denominator in columns else draft.holder("size")) is not None:
        if size not in spec.roles:
            draft.give(size, "left_out", Reason.SIZE)
        counts = find_counts(values, names, draft.open_numbers & (columns != size), columns.get_loc(size))
        _settle_counts(draft, counts, wanted, spec)
    draft.give_numbers(wanted, "indicator", Reason.CHOSEN)


def _settle_counts(draft: _Draft, counts: Bools, wanted: Bools, spec: ColumnSpec) -> None:
    """Unless the user has said otherwise, counts become rates only where the table has too few rates of its own."""
    rates = (draft.open_numbers & ~counts).sum()
    has_own_rates = rates >= 2 and 2 * rates >= counts.sum()
    if spec.counts == "leave_out" or (spec.counts == "auto" and has_own_rates):
        draft.give_numbers(counts & ~wanted, "left_out", Reason.COUNT)
    draft.give_numbers(counts, "indicator", Reason.RAW_COUNT if spec.counts == "raw" else Reason.AS_RATE)


def _settle_sentences(draft: _Draft, table: Table, spec: ColumnSpec) -> None:
    """Sentences are analysed unasked only where there are no numbers to analyse. Numbers then stand beside them."""
    indicators = draft.numbers[draft.role[draft.numbers] == "indicator"]
    if len(indicators) < 2 and not spec.only and draft.holder("text") is None:
        taken = set(table.columns[draft.settled])
        if (name := sentence_column(table, taken)) is not None:
            draft.give(name, "text", Reason.SENTENCES)
    if draft.holder("text") is not None:
        draft.role[indicators], draft.reason[indicators] = "supplementary", Reason.BESIDE_TEXT


def assign_roles(table: Table, placing: Placing | None, place_columns: dict[str, Level], spec: ColumnSpec) -> Roles:
    """The user's choices stand first; then places, the year, numbers, sentences and other text are settled."""
    draft = _Draft(table)
    _apply_choices(draft, table, spec)
    if placing is not None:
        draft.give(placing.column, "district", Reason.PLACE)
    for name in place_columns.keys() & set(table.numbers.columns if place_columns else ()) - spec.roles.keys():
        draft.give(name, "left_out", Reason.IDENTIFIER)
    years = _settle_year(draft, table, placing)
    _settle_numbers(draft, table, placing, spec)
    _settle_sentences(draft, table, spec)
    taken = {name for name in table.texts if draft.settled[table.columns.get_loc(name)]}
    for name, (role, reason) in text_roles(table, placing, place_columns, years, taken).items():
        draft.give(name, role, reason)
        draft.give(name, "left_out", Reason.TEXT)
    return Roles(pd.Series(draft.role, table.columns, dtype=object), pd.Series(draft.reason, table.columns))
