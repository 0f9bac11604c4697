"""Years, in a column or as column names."""

import re

import pandas as pd

from pca_core.reading.table import Table

_YEAR_LABEL = re.compile(
    r"(?:FY ?|YR|Y|X|Year )?((?:1[89]|20)\d\d(?:[-–/]\d{2,4})?)(?:\.0)?(?: \[YR\d{4}\])?", re.IGNORECASE
)
_YEAR_NAME = re.compile(r"(?i)(?:^|[^a-z])(?:year|yr|time|period|date|tahun|jahr|année|año)(?:$|[^a-z])|সাল|বছর|সন$")
_EARLIEST, _LATEST = 1700, 2100  # numbers outside these are not years
_WESTERN_DIGITS = str.maketrans("০১২৩৪৫৬৭৮৯", "0123456789")


def year_in(label: str) -> str | None:
    """2015 from `2015` or `2015 [YR2015]`; 2011-12 from `FY2011-12`."""
    found = _YEAR_LABEL.fullmatch(label.translate(_WESTERN_DIGITS))
    return found[1] if found else None


def _holds_years(column: pd.Series) -> bool:
    distinct = column.iloc[:5000].dropna().unique()
    if not 0 < len(distinct) <= 300:
        return False
    if column.dtype.kind != "f":
        return all(map(year_in, distinct))
    if (distinct % 1).any() or distinct.min() < _EARLIEST or distinct.max() > _LATEST:
        return False
    repeats_recent_years = distinct.min() >= 1950 and distinct.max() <= 2050 and len(distinct) <= len(column) / 3
    return bool(_YEAR_NAME.search(str(column.name))) or repeats_recent_years


def year_column(table: Table) -> str | None:
    """The first column of years, preferring one that is called so."""
    first = table.numbers.iloc[:20].to_numpy()
    in_range = ~((first < _EARLIEST) | (first > _LATEST)).any(axis=0)
    found = [name for name in (*table.numbers.columns[in_range][:50], *table.texts) if _holds_years(table[name])]
    return max(found, key=lambda name: bool(_YEAR_NAME.search(name)), default=None)
