"""Long names, cut to fit a sentence or a chart."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from itertools import takewhile

_UNIT = re.compile(r"\s*\((?:%|per |years|প্রতি |বছর)[^()]*\)+|\s*\([^()]*%\)|(?<=\w)_pct$| per [\d,]+ \w+$| \[\w+\]$")
_EXPLANATION = re.compile(r" \((?:[A-Z]{2,6}|[^()]*\$[^()]*)\)")  # an acronym, or a currency
_SHORTEST_TAIL = 5  # letters; an end shorter than this says too little, so it keeps part of the word before


def _letters(text: str) -> list[str]:
    """What is drawn as one letter: a vowel sign stays with its consonant, and a conjunct stays whole."""
    if text.isascii():
        return list(text)
    letters: list[str] = []
    for sign in text:
        is_attached = unicodedata.category(sign) in ("Mn", "Mc", "Cf")
        if letters and (is_attached or unicodedata.combining(letters[-1][-1]) == 9):  # 9 is a hasanta
            letters[-1] += sign
        else:
            letters.append(sign)
    return letters


def _letter_width(text: str) -> float:
    """In Latin letters. One with its vowel sign is about half as wide again."""
    return 1.5 if any(unicodedata.category(sign) == "Mc" for sign in text) else 1


def shortened(text: str, width: int) -> str:
    """A column's name without its unit, cut in the middle if need be: long names differ at their ends."""
    name = " ".join(_UNIT.sub("", text).replace("_", " ").split()) or text
    if len(name) > width:
        name = _EXPLANATION.sub("", name) or name
    if len(name) <= width or len(letters := _letters(name)) * _letter_width(name) <= width:
        return name
    room = int(width / _letter_width(name))
    head = "".join(letters[: room // 2 + 1]).rsplit(" ", 1)[0]
    tail = "".join(letters[len(_letters(head)) - room :])
    tail = whole if len(whole := tail.split(" ", 1)[-1]) > _SHORTEST_TAIL else tail
    lost_bracket = " (" * (f"{head}{tail}".count(")") > f"{head}{tail}".count("("))
    return f"{head}{lost_bracket}… {tail}"


def _cut_before_shared_end(names: list[str], width: int) -> dict[str, str]:
    """Without the last words that they all have, the words that differ come last, where a cut spares them."""
    words = {name: _UNIT.sub("", name).replace("_", " ").split() for name in names}
    backwards = zip(*(reversed(each[1:]) for each in words.values()), strict=False)
    if not (shared := len(list(takewhile(lambda same: len(set(same)) == 1, backwards)))):
        return {}
    return {name: f"{shortened(' '.join(each[:-shared]), width)}…" for name, each in words.items()}


def _alike(short: dict[str, str]) -> list[list[str]]:
    by_form = defaultdict(list)
    for name, form in short.items():
        by_form[form].append(name)
    return [twins for twins in by_form.values() if len(twins) > 1]


def shortened_apart(names: Iterable[str], width: int) -> dict[str, str]:
    """The short form of each name, no two alike. Those that need it get more room, and at last stay whole."""
    short = {name: shortened(name, width) for name in names}
    for room in (width, width + 10, width + 20):
        for twins in _alike(short):
            short |= _cut_before_shared_end(twins, room) or {name: shortened(name, room) for name in twins}
    return short | {name: name for twins in _alike(short) for name in twins}
