"""Brings a table to one row a place (and year) and one column an indicator."""

import re
from dataclasses import replace

import pandas as pd

from pca_core.base.limits import check_shape
from pca_core.base.notices import InputError, Notice, notice
from pca_core.places.gazetteer import place_level
from pca_core.places.spelling import wording_key
from pca_core.places.world import names_countries
from pca_core.reading.headers import unique_names
from pca_core.reading.spellings import merge_notices, usual_spellings
from pca_core.reading.table import Table
from pca_core.reading.totals import without_totals
from pca_core.reading.years import year_column, year_in
from pca_core.spec import Shape

_INDICATOR = re.compile(r"(?i)indicator|series|variable|measure|metric|parameter|attribute|element|item|সূচক|নির্দেশক")
_VALUE = re.compile(r"(?i)(?:obs[_ ]?|data[_ ]?|numeric[_ ]?)?val(?:ue)?s?|estimate|figure|মান")
_CODE = re.compile(r"(?i)code|\bid\b|_id")


def _determines(table: Table, name: str, other: str) -> bool:
    """Whether each value of `name` goes with one value of `other`."""
    return bool(table[other].groupby(table[name]).nunique().max() <= 1)


def _indicator_column(table: Table, by_content: bool) -> str | None:
    """The text column that says what each row measures."""
    repeating = [name for name, column in table.texts.items() if 1 < column.nunique() <= len(column) / 2]
    if named := [name for name in repeating if _INDICATOR.search(name)]:
        return min(named, key=lambda name: bool(_CODE.search(name)))
    if not by_content:
        return None
    others = [name for name in repeating if not (_holds_places(table, name) or year_in(table[name].dropna().iloc[0]))]
    crossing = [name for name in others if any(not _determines(table, by, name) for by in repeating if by != name)]
    return min(crossing[::-1], key=lambda name: table[name].nunique(), default=None)


def _holds_places(table: Table, name: str) -> bool:
    distinct = table.texts[name].dropna().unique()
    return bool(place_level(distinct, name)) or names_countries(distinct[:300])


def _value_column(table: Table, year: str | None) -> str | None:
    measures = [name for name in table.numbers.columns[:20] if name != year and not _CODE.search(name)]
    named = [name for name in measures if _VALUE.fullmatch(name)]
    return named[0] if named else measures[0] if len(measures) == 1 else None


def _with_one_spelling(table: Table, identity: list[str]) -> Table:
    """In the columns that say whose value a row holds. Spellings that each have a value for one cell are two things."""
    for name in table.texts.columns.intersection(identity):
        usual = usual_spellings(table[name], wording_key)
        if notices := merge_notices([usual]):
            merged = replace(table, texts=table.texts.assign(**{name: table[name].map(usual).astype("str")}))
            if merged.frame().duplicated(identity).sum() == table.frame().duplicated(identity).sum():
                table = merged.noting(*notices)
    return table


def _row_keys(table: Table, candidates: list[str], indicator: str, years: list[str]) -> list[str]:
    """The fewest of the `candidates` that, with the year, say whose value each row of a long table holds."""
    frame = table.frame()

    def doubt(name: str) -> tuple[bool, int, int]:
        """Places come first, and then what tells the values apart in the fewest rows: a clerk's name takes more."""
        clashes = frame.duplicated([name, *years, indicator]).sum()
        return not _holds_places(table, name), clashes, frame[name].nunique(dropna=False)

    keys = sorted((name for name in candidates if table[name].count() > 0.9 * len(table.ids)), key=doubt)[:1] + years
    # Further columns, such as an upazila or a sex, count only as far as they are needed to tell rows apart.
    for name in candidates:
        repeats = frame.duplicated([*keys, indicator]).sum()
        if name not in keys and frame.duplicated([*keys, indicator, name]).sum() < repeats:
            keys.append(name)
    return keys


def _pivot(table: Table, indicator: str, value: str, year: str | None, done: Notice) -> Table:
    candidates = [name for name in table.texts.columns if name not in (indicator, year)]
    candidates = [name for name in candidates if not _determines(table, indicator, name)]
    if not candidates and year in (None, indicator):
        raise InputError("cannot_reshape", "The table cannot be reshaped: no column says what each row is about.")
    keys = _row_keys(table, candidates, indicator, [year] if year and year != indicator else [])
    table = _with_one_spelling(table, [*keys, indicator]).noting(done)
    frame = table.frame()
    row = frame.groupby(keys, sort=False, dropna=False).ngroup() + 1
    long = pd.DataFrame({"row": row, "column": table.as_text(indicator), "value": frame[value]}).dropna(subset="column")
    filled = long.dropna().drop_duplicates()
    if (clash := filled.duplicated(["row", "column"])).any():
        raise InputError(
            "conflicting_values",
            "Row {row:d} gives a second, different value of “{indicator}” for {keys}. Remove one of the two.",
            row=filled.index[clash][0],
            indicator=filled["column"][clash].iloc[0],
            keys=[table.as_text(key)[filled.index[clash][0]] for key in keys],
        )
    check_shape(row.max(), long["column"].nunique())
    described = [name for name in table.columns if name in candidates and frame[name].groupby(row).nunique().max() <= 1]
    left = frame[list(dict.fromkeys([*described, *keys]))].groupby(row).first()
    wide = filled.pivot(index="row", columns="column", values="value")
    wide = wide.reindex(left.index, columns=long["column"].unique())
    reshaped = pd.concat([left, wide], axis="columns").rename_axis(index=None)
    reshaped.columns, renamed = unique_names(list(reshaped.columns))
    if dropped := [name for name in table.columns if name not in (*left.columns, indicator, value)]:
        table = table.noting(
            notice("not_reshaped", "These columns have no place in the reshaped table: {columns}.", columns=dropped)
        )
    return Table.from_frame(reshaped, [*table.notices, *renamed])


def _from_long(table: Table, forced: bool) -> Table | None:
    if table.numbers.shape[1] > 20 and not forced:
        return None
    year = year_column(table)
    value = _value_column(table, year)
    if value is None:
        return None
    alone = table.numbers.shape[1] - (year in table.numbers.columns) == 1
    indicator = _indicator_column(table, by_content=forced or alone)
    if indicator is None and alone and year and table.texts.shape[1] and table[year].nunique() <= len(table.ids) / 2:
        indicator = year
    if indicator is None:
        return None
    done = notice("long_table", "Each value of “{column}” became a column of its own.", column=indicator)
    return _pivot(table, indicator, value, year, done)


def _from_year_columns(table: Table, forced: bool) -> Table | None:
    if table.texts.shape[1] < 2 or table.numbers.shape[1] > 300:
        return None
    years = {name: year for name in table.numbers.columns if (year := year_in(name))}
    indicator = _indicator_column(table, by_content=forced) if years else None
    if indicator is None or len(years) < table.numbers.shape[1] / 2:
        return None
    year, value = unique_names([*table.columns, "Year", "Value"])[0][-2:]
    long = table.frame().melt(list(table.columns.drop(list(years))), var_name=year, value_name=value)
    long[year] = long[year].map(years)
    done = notice(
        "year_columns", "Years were moved into rows, and each value of “{column}” became a column.", column=indicator
    )
    return _pivot(Table.from_frame(long, table.notices), indicator, value, year, done)


def _has_indicators_in_rows(table: Table, name: str) -> bool:
    """Whether places head the columns, or the column `name` says that it lists indicators."""
    headers = list(table.numbers.columns[:1001])
    if len(headers) <= 2:
        return False
    says_so = table[name].is_unique and ((_INDICATOR.match(name) and len(name) < 20) or names_countries(headers))
    return bool(place_level(headers) or (says_so and not _holds_places(table, name)))


def _transposed(table: Table, forced: bool) -> Table | None:
    if not table.texts.shape[1]:
        return None
    name = max(table.texts.columns, key=lambda name: (table[name].nunique(), not _CODE.search(name)))
    if not (forced or _has_indicators_in_rows(table, name)):
        return None
    check_shape(table.numbers.shape[1], len(table.ids))
    turned = table.numbers.T.reset_index()
    turned.index += 1
    turned.columns, renamed = unique_names(["Name", *table[name].fillna("")])
    done = notice("transposed", "The indicators were in rows, so the table was turned on its side.")
    return without_totals(Table.from_frame(turned, [*table.notices, done, *renamed]))


_RESHAPERS = {"years": _from_year_columns, "long": _from_long, "transposed": _transposed}


def reshape(table: Table, shape: Shape) -> Table:
    """Turns a table of this shape; "auto" tries each, and leaves a table that fits none as it is."""
    if shape == "as_is" or (shape == "auto" and not table.texts.shape[1]):
        return table
    for name, reshaper in _RESHAPERS.items():
        if shape in ("auto", name) and (reshaped := reshaper(table, shape == name)) is not None:
            return reshaped
    if shape != "auto":
        raise InputError("wrong_shape", "The table does not have the shape that was chosen for it.")
    return table
