"""The 64 districts and 8 divisions, and which of them a spelling or a code stands for."""

import difflib
import re
from functools import cache
from typing import Literal

import pandas as pd

from pca_core.base.resources import DATA
from pca_core.places.bijoy import bijoy_skeleton, skeleton
from pca_core.places.spelling import place_key

Level = Literal["district", "division"]

_CODE = re.compile(r"(?:bd[- ]?)?0*(\d{1,4})(?:\.0+)?", re.IGNORECASE)
_IN_BRACKETS = re.compile(r"(.+?)\s*[(/]\s*([^)]+)\)?")
# Mymensingh was carved out of Dhaka division in 2015; older tables keep the old prefix.
_FORMER_DIVISION = {"45": "30", "55": "50"}


@cache
def places() -> pd.DataFrame:
    """Name, Bangla name, longitude and latitude, by P-code."""
    return pd.read_csv(DATA / "bangladesh" / "places.csv", index_col="code")


@cache
def names(level: Level) -> dict[str, str]:
    length = 6 if level == "district" else 4
    return {code: name for code, name in places()["name"].items() if len(code) == length}


def division_of(code: str) -> str:
    return code[:4]


@cache
def _spellings() -> list[tuple[str, str]]:
    districts = places().loc[list(names("district"))]
    aliases = pd.read_csv(DATA / "bangladesh" / "aliases.csv")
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
    if len(spelling) > 60:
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
    closest = difflib.get_close_matches(place_key(spelling), _by_key(), n=1, cutoff=0.7)
    return match(names("district")[_by_key()[closest[0]]], level) if closest else None
