"""Tells countries from the regions and income groups that international tables list among them."""

import re
from collections.abc import Iterable
from functools import cache

lazy from babel import Locale

_CONTINENTS = {"africa", "america", "americas", "asia", "europe", "oceania", "melanesia", "polynesia"}
_DIRECTIONS = {"north", "northern", "south", "southern", "east", "eastern", "west", "western", "central", "middle"}
_PARTS = {"sub", "saharan", "latin", "pacific", "caribbean", "baltics", "australia", "new", "zealand"}
_REGION_WORDS = _CONTINENTS | _DIRECTIONS | _PARTS | {"the", "and", "of"}
_GROUPING = re.compile(
    r"^(?:world|global|euro area|european union|arab (?:world|states)|not classified|sids|l?ldc\W?s?|eu\W?2\d)\b"
    r"|\b(?:countries|income|small states|developing states|dividend|ida|ibrd|oecd|situations"
    r"|human development|economic co-?operation)\b|^middle east\b"
)


@cache
def _countries() -> frozenset[str]:
    return frozenset(name.casefold() for code, name in Locale("en").territories.items() if code.isalpha())


def names_countries(labels: Iterable[str]) -> bool:
    """Whether three or more are countries' English names; one or two may be a Georgia or a Jordan."""
    return sum(label.casefold() in _countries() for label in labels) >= 3


def is_world_aggregate(label: str) -> bool:
    """Whether a label stands for a group of countries, as "South Asia" and "Low income" do."""
    plain = label.casefold()
    if _GROUPING.search(plain):
        return True
    words = set(re.findall(r"[a-z]+", re.sub(r"\(.*\)", "", plain)))
    if plain == "south africa" or not words <= _REGION_WORDS:
        return False
    return bool(words & _CONTINENTS) or {"australia", "zealand"} <= words or words == {"caribbean"}
