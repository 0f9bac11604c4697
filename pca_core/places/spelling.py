"""Spelling rules: two ways of writing one Bangladeshi place name get the same key."""

import re
import unicodedata

_BANGLA = re.compile("[\u0980-\u09ff]")
_DISTRICT_WORDS = re.compile(r"\b(?:district|dist|zila|zilla|jela|jilla|parbatya|parbattya|hill)\b|জেলা|জিলা|পার্বত্য")
_DIVISION_WORDS = re.compile(r"\b(?:division|div|bibhag)\b|বিভাগ")
_NUMBERING = re.compile(r"^\W*\d+\W+|\W+\d+\W*$")

# Romanisation wavers in aspirates, doubled letters and a few vowels; order matters.
_LATIN_RULES = [
    (re.compile(pattern), replacement)
    for pattern, replacement in [
        (r"[^a-z]", ""),
        (r"nawab", "nabab"),
        (r"(?:pore|poor)$", "pur"),
        (r"g[ou]n[jg]e?$", "ganj"),
        (r"x", "ks"),
        (r"z", "j"),
        (r"v", "b"),
        (r"ph", "f"),
        (r"ee|y", "i"),
        (r"oo|ou|au", "u"),
        (r"(?<=[bcdgjkrst])h+", ""),
        (r"c", "k"),
        (r"o", "a"),
        (r"(.)\1", r"\1"),
    ]
]
_BANGLA_LETTERS = str.maketrans({"ী": "ি", "ূ": "ু", "ণ": "ন", "ষ": "শ", "স": "শ", "ঁ": None, "়": None})


def _plain(name: str) -> str:
    return unicodedata.normalize("NFKC", name).casefold().replace("_", " ")


def says_division(name: str) -> bool:
    """Whether a name has the word "division" in it, in English or Bangla."""
    return bool(_DIVISION_WORDS.search(_plain(name)))


def says_district(name: str) -> bool:
    """Whether a name has a word such as "district" or "zila" in it."""
    return bool(_DISTRICT_WORDS.search(_plain(name)))


def latin_key(name: str) -> str:
    """A romanised name with its wavering letters made one: Hobigonj and Habiganj get the same key."""
    key = unicodedata.normalize("NFKD", name.casefold())
    for pattern, replacement in _LATIN_RULES:
        key = pattern.sub(replacement, key)
    return key


def place_key(name: str) -> str:
    """The name without case, punctuation, list numbering, "Zila" and the like, or wavering letters."""
    plain = _NUMBERING.sub("", _DIVISION_WORDS.sub(" ", _DISTRICT_WORDS.sub(" ", _plain(name))))
    if _BANGLA.search(plain):
        letters = re.sub("[^\u0980-\u09ffa-z]", "", plain).translate(_BANGLA_LETTERS)
        return letters.replace("ঙ্গ", "ঙ").replace("ঞ্জ", "ন্জ").replace("ঞ্চ", "ন্চ")
    return latin_key(plain)


def wording_key(label: str) -> str:
    """A label without case, extra spaces or a closing full stop. Its signs stay, since "($)" is not "(£)"."""
    return " ".join(_plain(label).split()).rstrip(".")


def label_key(label: str) -> str:
    """Any label without case, accents, spaces or punctuation."""
    letters = unicodedata.normalize("NFKD", label).casefold()
    return "".join(c for c in letters if c.isalnum() or _BANGLA.match(c) or c in "+<>=%") or label
