"""Tells countries from the regions and income groups that international tables list among them."""

import re
from collections.abc import Iterable
from functools import cache

from babel import Locale

_REGION_WORDS = {
    "north",
    "northern",
    "south",
    "southern",
    "east",
    "eastern",
    "west",
    "western",
    "central",
    "middle",
    "sub",
    "saharan",
    "latin",
    "the",
    "and",
    "of",
    "africa",
    "america",
    "americas",
    "asia",
    "europe",
    "oceania",
    "pacific",
    "caribbean",
    "baltics",
    "melanesia",
    "polynesia",
    "australia",
    "new",
    "zealand",
}
_CONTINENTS = {"africa", "america", "americas", "asia", "europe", "oceania", "melanesia", "polynesia"}
_GROUPING = re.compile(
    r"^(?:world|global|euro area|european union|arab (?:world|states)|not classified|sids|l?ldc\W?s?|eu\W?2\d)\b"
    r"|\b(?:countries|income|small states|developing states|dividend|ida|ibrd|oecd|situations"
    r"|human development|economic co-?operation)\b|^middle east\b"
)


@cache
def _countries() -> frozenset[str]:
    return frozenset(name.casefold() for code, name in Locale("en").territories.items() if code.isalpha())


def names_countries(labels: Iterable[str]) -> bool:
    return sum(label.casefold() in _countries() for label in labels) >= 3


def is_world_aggregate(label: str) -> bool:
    plain = label.casefold()
    if _GROUPING.search(plain):
        return True
    words = set(re.findall(r"[a-z]+", re.sub(r"\(.*\)", "", plain)))
    if plain == "south africa" or not words <= _REGION_WORDS:
        return False
    return bool(words & _CONTINENTS) or {"australia", "zealand"} <= words or words == {"caribbean"}
