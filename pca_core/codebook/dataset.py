"""A table with its columns' roles and its rows' places."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import pandas as pd

from pca_core.base.notices import InputError, Notice, notice
from pca_core.codebook.markup import without_markup
from pca_core.codebook.placing import Placing, find_placing, place_columns
from pca_core.codebook.reasons import Reason
from pca_core.codebook.roles import Roles, assign_roles
from pca_core.codebook.text_roles import MOST_GROUPS, sentence_column
from pca_core.reading.headers import unique_names
from pca_core.reading.spellings import merge_notices, usual_spellings
from pca_core.reading.table import Table
from pca_core.spec import ColumnSpec

DIVISION = "Division"


def excerpt(text: str, length: int = 60) -> str:
    """The start of a text on one line, cut between words at about `length` letters."""
    start = " ".join(text[: 2 * length].split())
    return start if len(start) <= length else start[:length].rsplit(" ", 1)[0] + "…"


@dataclass(frozen=True)
class Dataset:
    """A table with what is known of it. Everything by row is indexed by the table's row ids."""

    table: Table
    roles: Roles
    placing: Placing | None
    denominator: str | None  # what counts are divided by
    weight: str | None
    division_columns: tuple[str, ...] = ()

    @cached_property
    def label_column(self) -> str | None:
        """The column that names the rows or, failing that, their places."""
        return self.roles.single("label") or (self.placing.column if self.placing else None)

    @cached_property
    def labels(self) -> pd.Series:
        """A name for every row; its id where it has none. Names may repeat."""
        if self.label_column is not None:
            labels = self._readable.get(self.label_column, self.table.as_text(self.label_column))
            if self.placing and self.label_column == self.placing.column and not self.placing.is_named:
                labels = self.placing.names.fillna(labels)
        elif self.texts is not None:
            labels = self.texts.map(excerpt, na_action="ignore")
        else:
            return self.table.ids.to_series().astype("str")
        unnamed = labels.isna() | (labels == "")
        return labels.mask(unnamed, labels.index[unnamed].to_series().astype("str"))

    @cached_property
    def _readable(self) -> dict[str, pd.Series]:
        """Where texts are analysed, their columns and the rows' labels, without markup."""
        names = list(self.roles.having("text"))
        if names and self.label_column is not None:
            names.append(self.label_column)
        return {name: without_markup(self.table.as_text(name)) for name in names}

    @cached_property
    def texts(self) -> pd.Series | None:
        """What each row says, where that is what is analysed."""
        columns = {name: self._readable[name] for name in self.roles.having("text")}
        if not columns:
            return None
        first, *others = columns.values()
        joined = first.str.cat(others, sep=" ", na_rep="").str.strip() if others else first
        return joined.where(self.table.texts[list(columns)].fillna("").ne("").any(axis="columns"))

    @cached_property
    def years(self) -> pd.Series | None:
        """Each row's year as text, where a column has that role."""
        name = self.roles.single("year")
        return None if name is None else self.table.as_text(name)

    @cached_property
    def sizes(self) -> pd.Series | None:
        """Each row's population or the like, where a column has that role."""
        name = self.roles.single("size")
        return None if name is None else self.table.numbers[name]

    @cached_property
    def _groups(self) -> tuple[pd.DataFrame, list[Notice]]:
        groups, spellings = {}, []
        if self.placing is not None and (self.placing.geography.parent or self.placing.codes.duplicated().any()):
            groups[DIVISION] = self.placing.divisions
        for name in self.roles.having("group"):
            if name not in self.division_columns or not groups:
                written = self.table.as_text(name)
                usual = usual_spellings(written)
                groups[f"{name} (2)" if name in groups else name] = written.map(usual).astype("str")
                spellings.append(usual)
        return pd.DataFrame(groups, self.table.ids), merge_notices(spellings)

    @property
    def groups(self) -> pd.DataFrame:
        """The columns to colour and filter by. Divisions come from the match, so they are today's eight."""
        return self._groups[0]

    def column(self, name: str) -> pd.Series:
        """A group, or else a column of the table."""
        return self.groups[name] if name in self.groups.columns else self.table[name]

    @property
    def notices(self) -> list[Notice]:
        """What was done in reading the table, placing its rows and giving its columns their roles."""
        placed = self.placing.notices() if self.placing else []
        return [*self.table.notices, *placed, *self._groups[1], *self._role_notices(), *self._text_notices()]

    def _role_notices(self) -> Iterator[Notice]:
        left_out = self.roles.reason[self.roles.role.to_numpy() == "left_out"]
        for reason in left_out.unique():
            if reason not in (Reason.NOT_CHOSEN, Reason.SAME_PLACE):
                code, columns = f"left_out_{reason.name.lower()}", list(left_out.index[left_out == reason])
                yield notice(code, "Left out ({reason}): {columns}.", reason=reason.message, columns=columns)
        if (size := self.roles.single("size")) is not None:
            yield notice("size", "“{column}” is taken as each row's size, not as an indicator.", column=size)

    def _text_notices(self) -> Iterator[Notice]:
        if self.texts is not None:
            yield notice("texts", "The text in {columns} is what is analysed.", columns=list(self.roles.having("text")))
            if marked := [name for name, read in self._readable.items() if not read.equals(self.table.as_text(name))]:
                yield notice(
                    "markup",
                    "Web markup in {columns} was passed over: tags were dropped, and codes for characters were read as "
                    "those characters.",
                    columns=marked,
                )
            if shown := list(self.roles.because(Reason.BESIDE_TEXT)):
                yield notice("beside_text", "Shown beside the text, without shaping the fit: {columns}.", columns=shown)
        elif (name := sentence_column(self.table, set(self.roles.because(Reason.CHOSEN)))) is not None:
            yield notice(
                "has_sentences",
                "“{column}” holds sentences. To analyse them instead of the numbers, give it the role Text.",
                column=name,
            )


def _with_categories_expanded(table: Table, expanded: tuple[str, ...]) -> Table:
    for name in expanded:
        if name not in table.columns:
            continue
        column = table.as_text(name)
        if column.nunique() > MOST_GROUPS:
            raise InputError(
                "too_many_categories",
                "“{column}” has more than {most} different values, too many for a column each.",
                column=name,
                most=MOST_GROUPS,
            )
        flags = pd.get_dummies(column.map(usual_spellings(column)), name, ": ", dtype=float).where(column.notna())
        names = unique_names([*table.columns, *flags.columns])[0]
        flags.columns = names[len(table.columns) :]
        table = replace(table, numbers=pd.concat([table.numbers, flags], axis="columns"), columns=names).noting(
            notice("expanded", "Each category of “{column}” became a column of 1 and 0.", column=name)
        )
    return table


def describe(table: Table, spec: ColumnSpec) -> Dataset:
    """Places a table's rows and gives its columns their roles, guessing whatever `spec` leaves open."""
    table = _with_categories_expanded(table, spec.expanded)
    found = place_columns(table)
    placing = find_placing(table, found, spec)
    roles = assign_roles(table, placing, found, spec)
    weight = None if spec.weight is None else table.find(spec.weight)
    if weight in table.texts.columns:
        raise InputError("not_numbers", "The column “{column}” holds text, not numbers.", column=weight)
    denominator = spec.denominator if spec.denominator and spec.denominator in table.numbers else roles.single("size")
    divisions = tuple(name for name, level in found.items() if level == "division")
    return Dataset(table, roles, placing, denominator, weight, divisions)
