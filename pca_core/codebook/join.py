"""Adds the columns of a second table to the first, row by matching row."""

from collections.abc import Iterator

import pandas as pd

from pca_core.base.notices import InputError, Notice, notice, warning
from pca_core.codebook.dataset import Dataset, describe
from pca_core.places.spelling import label_key
from pca_core.reading.headers import unique_names
from pca_core.reading.table import Table
from pca_core.spec import ColumnSpec, JoinSpec, Role

_KEY_ROLES: tuple[Role, ...] = ("label", "district", "year")


def _keys(dataset: Dataset, by_place: bool, by_label: bool, by_year: bool) -> pd.Series:
    parts = []
    if by_place and dataset.placing is not None:
        parts.append(dataset.placing.codes)
    if by_label:
        parts.append(dataset.labels.map({label: label_key(label) for label in dataset.labels.unique()}))
    if by_year and dataset.years is not None:
        parts.append(dataset.years)
    return parts[0].str.cat(parts[1:], sep="|") if parts[1:] else parts[0]


def _partners(left_keys: pd.Series, right_keys: pd.Series, right: Dataset, file: str) -> pd.Series:
    """By row id on the left, the id of the one row on the right with the same key."""
    right_keys = right_keys.dropna()
    if len(repeated := right_keys.index[right_keys.duplicated()]):
        raise InputError(
            "join_repeats",
            "{file} has several rows for {rows}, so there is no telling which to join. "
            "Load the more detailed file first, and add the other to it.",
            file=file,
            rows=right.labels[repeated].unique().tolist(),
        )
    partner = left_keys.map(pd.Series(right_keys.index, right_keys))
    if partner.isna().all():
        raise InputError("join_no_match", "No row of {file} matches a row of the table.", file=file)
    return partner


def _outcome(partner: pd.Series, left_labels: pd.Series, unused: pd.Series, file: str) -> Iterator[Notice]:
    counts = {"matched": partner.count(), "rows": len(partner)}
    yield notice("joined", "{file} was joined: {matched} of {rows} rows found a match.", file=file, **counts)
    if missing := left_labels[partner.isna()].unique().tolist():
        yield warning("join_missing", "Not found in {file}: {rows}.", file=file, rows=missing)
    if len(unused):
        yield warning("join_unused", "Only in {file}, and so not used: {rows}.", file=file, rows=list(unused.unique()))


def join(table: Table, columns: ColumnSpec, other_table: Table, other_name: str, spec: JoinSpec) -> Table:
    """`table` with the columns of `other_table`, matched on place, label or both, and on year where both have one."""
    key_roles = {name: role for name, role in columns.roles.items() if role in _KEY_ROLES}
    left = describe(table, ColumnSpec(roles=key_roles, matches=columns.matches))
    right = describe(other_table, ColumnSpec(matches=columns.matches))
    same_level = left.placing is not None and right.placing is not None and left.placing.level == right.placing.level
    by_place = same_level and spec.on != "label"
    # Upazilas repeat their names across districts, so where both tables have them it takes both to match.
    by_label = not by_place or (spec.on == "auto" and all(side.roles.single("label") for side in (left, right)))
    if (spec.on == "district" and not same_level) or (by_label and None in (left.label_column, right.label_column)):
        raise InputError(
            "nothing_to_join_on",
            "{file} cannot be joined: the two tables share no column of places or names.",
            file=other_name,
        )
    notices = list(other_table.notices)
    by_year = left.years is not None and right.years is not None
    left_keys, right_keys = (_keys(side, by_place, by_label, by_year) for side in (left, right))
    if right.years is not None and not by_year:
        latest = right.years.max()
        right_keys = right_keys[right.years == latest]
        notices.append(notice("join_year", "From {file}, the year {year} was joined.", file=other_name, year=latest))
    partner = _partners(left_keys, right_keys, right, other_name)

    keys = [*right.roles.having("district"), *right.roles.having("year"), *right.division_columns]
    keys += [right.label_column] if by_label else []
    added = other_table.frame().drop(columns=list(set(keys))).reindex(partner).set_axis(table.ids)
    added = added.rename(columns={name: f"{name} ({other_name})" for name in added.columns if name in table.columns})
    frame = pd.concat([table.frame(), added], axis="columns")
    frame.columns = unique_names(list(frame.columns))[0]
    notices += _outcome(partner, left.labels, right.labels[right_keys.index.difference(partner.dropna())], other_name)
    return Table.from_frame(frame, [*table.notices, *notices])
