"""The languages on offer, and their translations: one gettext file each in `locales/`, read on first use."""

import csv
import gettext
import string
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

lazy from babel import Locale
lazy from babel.messages.pofile import read_po

from pca_core.base.i18n.numerals import numerals
from pca_core.base.resources import DATA

FOLDER = Path(__file__).with_name("locales")
NOTICE_WORDINGS = FOLDER / "notices.json"  # by code; written by `make messages`
NAME_CONTEXT = "name"


@dataclass(frozen=True)
class Catalogue:
    sentences: Mapping[str, Sequence[str]] = field(default_factory=dict)  # by English text, in each plural form
    names: Mapping[str, str] = field(default_factory=dict)
    plural_form: Callable[[int], int] = lambda count: int(count != 1)


@cache
def languages() -> list[str]:
    """The codes of English and of every language that has a catalogue."""
    return ["en", *sorted(path.stem for path in FOLDER.glob("*.po"))]


@cache
def own_name(language: str) -> str:
    """What the speakers of the language with this code call it."""
    return str(Locale.parse(language).display_name)


def placeholders(text: str) -> set[tuple[str, str]] | None:
    """Each name with its format; None where the braces do not pair up."""
    try:
        return {(name, style or "") for _, name, style, _ in string.Formatter().parse(text) if name is not None}
    except ValueError:
        return None


def _can_stand_for(translation: str, english: Sequence[str]) -> bool:
    used = placeholders(translation)
    offered = {each for text in english for each in placeholders(text) or ()}
    return bool(translation) and used is not None and used <= offered


@cache
def place_names(language: str) -> dict[str, str]:
    """The place list has a column for a language under its English name, such as `bangla`."""
    column = str(Locale.parse(language).get_language_name("en")).lower()
    with (DATA / "bangladesh" / "places.csv").open(encoding="utf-8", newline="") as file:
        return {place["name"]: place[column] for place in csv.DictReader(file) if place.get(column)}


def _years(language: str) -> dict[str, str]:
    """Years are names rather than numbers, and are never grouped. A fiscal year is written 2010-11."""
    years = (name for year in range(1900, 2101) for name in (str(year), f"{year}-{(year + 1) % 100:02}"))
    return {year: numerals(language).written(year) for year in years}


@cache
def catalogue(language: str) -> Catalogue:
    """A translation that is missing, marked fuzzy or has a wrong placeholder is left out, so that English shows."""
    if language == "en":
        return Catalogue()
    with (FOLDER / f"{language}.po").open("rb") as file:
        entries = read_po(file)
    sentences: dict[str, list[str]] = {}
    names = place_names(language) | _years(language)
    for entry in entries:
        english = [entry.id] if isinstance(entry.id, str) else list(entry.id)
        forms = [entry.string] if isinstance(entry.string, str) else list(entry.string or [""])
        if entry.id and not entry.fuzzy and all(_can_stand_for(form, english) for form in forms):
            if entry.context == NAME_CONTEXT:
                names[english[0]] = forms[0]
            else:
                # A saved project can hold a sentence by its plural form alone.
                sentences.setdefault(english[-1], forms[-1:])
                sentences[english[0]] = forms
    return Catalogue(sentences, names, gettext.c2py(entries.plural_expr))
