"""A language's own digits and grouping. Babel knows both, but formats with Latin digits and not by Python's styles."""

import re
import unicodedata
from dataclasses import dataclass
from functools import cache

lazy from babel import Locale, numbers

# The Unicode name of each of CLDR's numbering systems that is written left to right with a decimal point or comma.
_SCRIPTS = {"beng": "BENGALI", "deva": "DEVANAGARI", "mymr": "MYANMAR", "tibt": "TIBETAN"}
_GROUPED = re.compile(r"\d+(?:,\d{3})+")


@dataclass(frozen=True)
class Numerals:
    digits: dict[int, str]
    marks: dict[int, str]
    grouping: tuple[int, int]  # the size of the last group, and of those before it

    def written(self, number: str) -> str:
        """Rewrites what Python's `format` gave: 1,234,567.5 is ১২,৩৪,৫৬৭.৫ in Bangla."""
        return _GROUPED.sub(self._regrouped, number).translate(self.marks | self.digits)

    def _regrouped(self, found: re.Match[str]) -> str:
        rest, groups, size = found[0].replace(",", ""), [], self.grouping[0]
        while rest:
            groups.append(rest[-size:])
            rest, size = rest[:-size], self.grouping[1]
        return ",".join(reversed(groups))


@cache
def numerals(language: str) -> Numerals:
    locale = Locale.parse(language)
    script = _SCRIPTS.get(locale.default_numbering_system)
    zero = ord(unicodedata.lookup(f"{script} DIGIT ZERO") if script else "0")
    return Numerals(
        {ord("0") + digit: chr(zero + digit) for digit in range(10)},
        {ord(","): numbers.get_group_symbol(locale), ord("."): numbers.get_decimal_symbol(locale)},
        locale.decimal_formats[None].grouping,
    )
