"""The 64 districts and 8 divisions, and which of them a spelling, a code or a column stands for."""

import difflib
import re
from collections.abc import Sequence
from functools import cache
from typing import Literal

import pandas as pd

from pca_core.base.resources import DATA
from pca_core.places.bijoy import bijoy_skeleton, skeleton
from pca_core.places.spelling import place_key, says_district, says_division

Level = Literal["district", "division"]

FOLDER = DATA / "bangladesh"
_CODE = re.compile(r"(?:bd[- ]?)?0*(\d{1,4})(?:\.0+)?", re.IGNORECASE)
_IN_BRACKETS = re.compile(r"(.+?)\s*[(/]\s*([^)]+)\)?")
# Mymensingh was carved out of Dhaka division in 2015; older tables keep the old prefix.
_FORMER_DIVISION = {"45": "30", "55": "50"}
_DISTRICT_CODE_NAME = re.compile(r"dis|zil|adm_?2|geo_?code|bbs|জেলা", re.IGNORECASE)
_LONGEST_NAME = 60  # letters; anything longer is a sentence
_SIMILAR = 0.7  # difflib's ratio, from which a name is worth proposing
_MOST_SPELLINGS = 1000  # in a column of places
_FIRST_LOOK = 40  # spellings; a column with no place among these is not searched further
_MOSTLY_PLACES = 0.6  # of a column's spellings, which leaves room for slips and totals


@cache
def places() -> pd.DataFrame:
    """Level, parent's P-code, name, Bangla name, longitude and latitude, by P-code."""
    return pd.read_csv(FOLDER / "places.csv", index_col="code")


@cache
def names(level: Level) -> dict[str, str]:
    """The official names at this level, by P-code."""
    return places().loc[places()["level"] == level, "name"].to_dict()


@cache
def _spellings() -> list[tuple[str, str]]:
    districts = places().loc[list(names("district"))]
    aliases = pd.read_csv(FOLDER / "aliases.csv")
    return [*districts["name"].items(), *districts["bangla"].items(), *aliases.itertuples(index=False)]


@cache
def _by_key() -> dict[str, str]:
    return {place_key(spelling): code for code, spelling in _spellings()}


@cache
def _by_skeleton() -> dict[str, str]:
    return {skeleton(spelling): code for code, spelling in _spellings() if not spelling.isascii()}


@cache
def _by_number(level: Level) -> dict[int, str]:
    numbers = {int(code[2:]): code for code in names(level)}
    if level == "district":
        for code in names(level):
            numbers[int(code[4:])] = code
            numbers[int(_FORMER_DIVISION.get(code[2:4], code[2:4]) + code[4:])] = code
    return numbers


@cache
def _division_by_seat() -> dict[str, str]:
    """Each division bears the name of one of its districts."""
    return {_by_key()[place_key(name)]: code for code, name in names("division").items()}


def match(spelling: str, level: Level = "district") -> str | None:
    """The P-code, by code, alias or spelling rule. Never by similarity: a wrong match is worse than none."""
    spelling = spelling.strip()
    if len(spelling) > _LONGEST_NAME:
        return None
    if number := _CODE.fullmatch(spelling):
        lettered_division = level == "district" and spelling[0].isalpha() and int(number[1]) < 100
        return None if lettered_division else _by_number(level).get(int(number[1]))
    district = _by_key().get(place_key(spelling)) or _by_skeleton().get(bijoy_skeleton(spelling))
    if district is None and (parts := _IN_BRACKETS.fullmatch(spelling)):
        first, second = (_by_key().get(place_key(part)) for part in parts.groups())
        district = first if first == second else None
    return district if level == "district" or district is None else _division_by_seat().get(district)


def propose(spelling: str, level: Level = "district") -> str | None:
    """The most similar place, for the user to confirm."""
    closest = difflib.get_close_matches(place_key(spelling), _by_key(), n=1, cutoff=_SIMILAR)
    return match(names("district")[_by_key()[closest[0]]], level) if closest else None


def place_level(spellings: Sequence[str], header: str = "") -> Level | None:
    """The level of the places in a column with these distinct values; None if it holds something else."""
    if not 0 < len(spellings) <= _MOST_SPELLINGS:
        return None
    # Bare numbers say too little: `holds_district_codes` judges those.
    named = [spelling for spelling in spellings if not spelling.strip().isdigit()]
    if not any(match(name) or match(name, "division") for name in named[:_FIRST_LOOK]):
        return None
    districts = {name for name in named if match(name)}
    divisions = {name for name in named if match(name, "division")}
    if len(districts | divisions) < _MOSTLY_PLACES * len(spellings):
        return None
    if districts - divisions:
        return "district"
    if says_division(header) or not districts:
        return "division"
    return "district" if says_district(header) or any(map(says_district, districts)) else "division"


def holds_district_codes(values: pd.Series, header: str) -> bool:
    """Whether a column of numbers holds BBS codes. A serial 1..64 does not: only 64 of the numbers to 94 are codes."""
    codes = values.dropna().unique()
    if not 2 <= len(codes) <= 70 or (codes % 1).any() or codes.min() < 1:
        return False
    if sum(match(str(int(code))) is not None for code in codes) < 0.95 * len(codes):
        return False
    return bool(_DISTRICT_CODE_NAME.search(header)) or (codes.min() > 1000 and len(codes) >= 5) or len(codes) > 50
