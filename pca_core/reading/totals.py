"""Finds the total, national and subtotal rows that stand among a table's own rows."""

import re

import numpy as np
import pandas as pd

from pca_core.base.i18n import msg
from pca_core.base.notices import notice
from pca_core.places import gazetteer
from pca_core.places.geography import Geography
from pca_core.places.spelling import says_division
from pca_core.places.world import is_world_aggregate, names_countries
from pca_core.reading.table import Table

_TOTAL_WORD = (
    r"(?:(?:grand|sub|national|overall|country|divisional)[- ]?)?(?:totals?|sum|average|avg|mean|median)"
    r"|overall|national|nationwide|all|whole country|(?:সর্ব|উপ)?[- ]?মোট|গড়|জাতীয়(?: গড়)?|সারা ?দেশ|সমগ্র দেশ"
    r"|gesamt|summe|jumlah|totale|totaal"
)
_WHOLE = r"bangladesh|বাংলাদেশ"
_SCOPE = rf"(?:all |of all )?(?:\d+ )?(?:districts?|zilas?|divisions?|upazilas?|regions?|states?|country|{_WHOLE})"
_TOTAL = re.compile(rf"\W*(?:(?:{_SCOPE})\W+)?(?:{_TOTAL_WORD})(?:\W+(?:{_SCOPE}|{_TOTAL_WORD}))*\W*", re.IGNORECASE)
_NAMED_SUBTOTAL = re.compile(
    r"(?P<before>.+?)\W+(?:sub-? ?)?(?:total|average|মোট)\W*|(?:sub-? ?)?(?:total|মোট)\W+(?:for "
    r"|of )?(?P<after>.+?)\W*",
    re.IGNORECASE,
)
_COUNTRY = re.compile(rf"\W*(?:{_WHOLE})\W*", re.IGNORECASE)
FEW_CATEGORIES = 8  # with fewer values in a column, "Total" may be one of them, as beside "Urban" and "Rural"
FAIR_SHARE = 0.8  # of an equal part of the rows, which such a category has


def says_total(label: str) -> bool:
    """Whether a label is only words such as "Grand total", "All districts" or "সর্বমোট"."""
    return len(label) <= 40 and bool(_TOTAL.fullmatch(label))


def _is_subtotal_of(label: str, groups: set[str]) -> bool:
    """ "Khulna total", but not "Total fertility rate"."""
    named = _NAMED_SUBTOTAL.fullmatch(label) if len(label) <= 60 else None
    name = named and (named["before"] or named["after"])
    return bool(name and (name.casefold() in groups or gazetteer.match(name)))


def _called_totals(table: Table) -> pd.Series:
    """Rows whose label says so. "Total" beside "Urban" and "Rural" is a category, and is not one of them."""
    found = pd.Series(False, table.ids)
    hinted = r"(?i)tot|sum|av|mean|median|all|nation|country|মোট|গড়|জাতী|দেশ|gesamt|jumlah"
    for name, column in table.texts.items():
        distinct = pd.Series(column.dropna().unique())
        suspects = distinct[distinct.str.contains(hinted)]
        if suspects.empty:
            continue
        repeated = (other[other.duplicated()].dropna().unique()[:500] for _, other in table.texts.items())
        groups = {value.casefold() for values in repeated for value in values}
        totals = column.isin([label for label in suspects if says_total(label) or _is_subtotal_of(label, groups)])
        is_common = totals.sum() > 1 and totals.sum() >= FAIR_SHARE * len(column) / len(distinct)
        is_category = is_common and len(distinct) < FEW_CATEGORIES
        is_indicator_name = re.search("(?i)indicator|series|variable|measure|stat", name)
        if not is_category and not is_indicator_name and totals.mean() <= 0.5:
            found |= totals
    return found


@np.errstate(invalid="ignore")  # a cell may be infinite
def _sums_of_the_rest(values: np.ndarray, row: int) -> bool:
    """Whether a row adds up the others, in at least two columns, or in the only one that could show it."""
    suspects = (values[row] > 0) & ~(values[:20] > 1.01 * values[row]).any(axis=0)  # no part exceeds its sum
    parts = values[:, suspects]
    own, rest = parts[row], np.nansum(parts, axis=0) - parts[row]
    adds_up = np.isclose(own, rest, rtol=1e-3, atol=0) & ~(parts < 0).any(axis=0)
    return bool(adds_up.sum() >= max(2, values.shape[1] / 5) or (adds_up & (own > 10_000) & (own == rest)).any())


def _division_rows(table: Table, name: str) -> pd.Series:
    """In a column of districts, the rows that stand for a whole division or for the country."""
    column = table.texts[name]
    distinct = column.dropna().unique()
    found = column.isin([label for label in distinct if says_division(label) or _COUNTRY.fullmatch(label)])
    for other, labels in table.texts.drop(columns=name).items():
        values = labels.dropna().unique()
        if gazetteer.place_level(values, other) == "division":
            found |= column.isna() & labels.notna() & (column.isna().sum() > 1)
        found |= column.isna() & labels.isin([label for label in values[:500] if _COUNTRY.fullmatch(label)])

    codes = column[~found].map({label: gazetteer.match(label) for label in distinct}).dropna()
    counts = codes.value_counts()
    if counts.median() > 1:
        return found
    districts = Geography.built_in("district")
    twice = [code for code in counts.index[counts == 2] if gazetteer.match(districts.names[code], "division")]
    divisions = codes.map(districts.parent_codes)
    blocks = codes.groupby(divisions)
    usual_edge = 0 if blocks.first().isin(twice).sum() >= blocks.last().isin(twice).sum() else -1
    for code in twice:
        members, pair = codes.index[divisions == districts.parent_codes[code]], codes.index[codes == code]
        values = table.numbers.loc[members].to_numpy()
        summing = [row for row in pair if len(members) > 2 and _sums_of_the_rest(values, members.get_loc(row))]
        # With rates alone there is nothing to add up; a division's row then opens or closes its block. Where the name
        # does both, it is at the end where most divisions have theirs.
        at_edge = [row for row in pair if row in (members[0], members[-1])] if len(twice) > 2 else []
        found[(summing or (at_edge if len(at_edge) < 2 else [members[usual_edge]]))[:1]] = True
    return found


def _closing_aggregates(table: Table) -> pd.Series:
    """Regions and income groups in a block of their own under a list of countries."""
    found = pd.Series(False, table.ids)
    for _, column in table.texts.items():
        if column.count() == len(column) and is_world_aggregate(column.iloc[-1]) and len(column) < 1000:
            trailing = column.map(is_world_aggregate)[::-1].cummin()[::-1]
            before = table.ids[~trailing]
            set_apart = len(before) and table.ids[trailing][0] > before[-1] + 1
            if set_apart and names_countries(column):
                found |= trailing
    return found


def _has_own_level(table: Table, totals: pd.Series) -> bool:
    """Whether a column such as "Level" marks these rows, which makes them records of a table with two levels."""
    return totals.sum() > 2 and any(
        column.nunique() <= 3
        and column[totals].nunique(dropna=False) == 1
        and column[totals].notna().all()
        and not column[~totals].isin(column[totals]).any()
        for _, column in table.texts.items()
    )


def _total_rows(table: Table) -> pd.Series:
    found = _called_totals(table) | _closing_aggregates(table)
    for name, column in table.texts.items():
        distinct = column.dropna().unique()
        level = gazetteer.place_level(distinct, name)
        if level == "district":
            found |= _division_rows(table, name)
        elif level == "division":
            found |= column.isin([label for label in distinct if _COUNTRY.fullmatch(label)])
    if 4 < len(found) <= 20_000 and not found.any() and table.numbers.shape[1] <= 5000:
        values = table.numbers.to_numpy()
        found.iloc[[0, -1]] = [_sums_of_the_rest(values, 0), _sums_of_the_rest(values, -1)]
    return found


def without_totals(table: Table) -> Table:
    """The table without the rows that sum up others, by their labels or their values, and with a notice of them."""
    totals = _total_rows(table)
    if not (count := totals.sum()) or _has_own_level(table, totals):
        return table
    rows = [
        msg("{label} (row {row:d})", label=" ".join(texts.dropna().iloc[:2]), row=row)
        for row, texts in table.texts[totals].head(500).iterrows()
    ]
    done = notice("total_rows", "Total and summary rows were left out ({count}): {rows}.", count=count, rows=rows)
    return table.rows(~totals).noting(done)
