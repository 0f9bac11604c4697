"""Turns messages, numbers and lists into the words of one language."""

import datetime
import math
import numbers
import re
import string
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from pca_core.base.i18n.catalogues import catalogue
from pca_core.base.i18n.messages import Message, Verbatim
from pca_core.base.i18n.numerals import numerals
from pca_core.base.i18n.shortening import shortened, shortened_apart

_WIDTH_IN_PROSE = 44
_WITH_YEAR = re.compile(r"(.+) (\d{4}(?:-\d\d)?)")
_ENDS_IN_LATIN = re.compile(r"[A-Za-z]$")


@dataclass(frozen=True)
class Translator:
    """Call it with a `Message`, or with literal text and its parameters, for the sentence in `language`."""

    language: str = "en"
    most_listed: int = 12
    # In place of the catalogue's names, where some of those are the user's own words.
    names: Mapping[str, str] | None = field(default=None, repr=False, hash=False)
    indicators: tuple[str, ...] = field(default=(), repr=False)  # of the table that is spoken of
    _short_indicators: dict[int, dict[str, str]] = field(default_factory=dict, init=False, repr=False, compare=False)

    def __call__(self, text: str | Message, /, **params: object) -> str:
        message = text if isinstance(text, Message) else Message(text, params)
        parts = []
        for literal, name, style, _ in string.Formatter().parse(self._template(message)):
            # A number that ends a Latin word, as in PC2, is part of that word.
            writer = ENGLISH if _ENDS_IN_LATIN.search(literal) else self
            parts += [literal, "" if name is None else writer._parameter(message.params[name], style or "")]
        return "".join(parts)

    def written(self, words: Message | Verbatim) -> str:
        """A message in this language, or the user's own words as they are."""
        return self._parameter(words, "")

    @property
    def briefly(self) -> Translator:
        return replace(self, most_listed=4)

    @property
    def in_full(self) -> Translator:
        return replace(self, most_listed=200)

    def name(self, text: str) -> str:
        """The name of a row, column or group. Users' own names come back unchanged."""
        names = catalogue(self.language).names if self.names is None else self.names
        if not names or not isinstance(text, str):
            return text
        if text not in names and (row := _WITH_YEAR.fullmatch(text)) and row[1] in names:
            return f"{names[row[1]]} {names.get(row[2], row[2])}"
        return names.get(text, text)

    def short(self, text: str, width: int = 34) -> str:
        """A name cut to about `width` letters, but never so that two indicators read alike."""
        name = self.name(text)
        if (form := shortened(name, width)) == name or text not in self.indicators:
            return form
        if width not in self._short_indicators:
            self._short_indicators[width] = shortened_apart(map(self.name, self.indicators), width)
        return self._short_indicators[width][name]

    def number(self, value: float, style: str = "") -> str:
        """A number for prose. Without a format, it gets the digits that its size calls for."""
        if not math.isfinite(value):
            return "–"
        if not style:
            size = abs(value)
            if size >= 1000 or value == int(value):
                style = ",.0f" if size < 1e15 else ".3g"
            else:
                style = ".1f" if size >= 10 else ".2f" if size >= 0.1 else ".2g"
        if style == ".0%" and f"{value:.0%}" in ("0%", "100%") and f"{value:.1%}" not in ("0.0%", "100.0%"):
            style = ".1%"  # or nearly none would read as none, and nearly all as all
        written = format(value, style)
        if not written.strip("-0.%"):
            written = written.lstrip("-")
        return self.digits(written.replace("-", "−"))

    def digits(self, number: str) -> str:
        """A number that Python has already formatted, in this language's digits and grouping."""
        return number if self.language == "en" else numerals(self.language).written(number)

    def listing(self, items: list[object], style: str = "") -> str:
        """As in "a, b and c", or "a, b and 3 more" past `most_listed`. `style` is the format of each."""
        shown = [self._parameter(item, style) for item in items[: self.most_listed]]
        separator = "; " if any(", " in item for item in shown) else ", "
        if len(items) > len(shown):
            return self(
                "{items} and {count} more", items=Verbatim(separator.join(shown)), count=len(items) - len(shown)
            )
        if len(shown) < 2:
            return "".join(shown)
        return self("{items} and {last}", items=Verbatim(separator.join(shown[:-1])), last=Verbatim(shown[-1]))

    def _template(self, message: Message) -> str:
        translations = catalogue(self.language)
        forms = translations.sentences.get(message.text)
        if message.plural_text is None:
            return forms[0] if forms else message.text
        count: int = message.params["count"]  # type: ignore[assignment]
        if forms:
            return forms[min(translations.plural_form(int(count)), len(forms) - 1)]
        return message.text if count == 1 else message.plural_text

    def _parameter(self, value: object, style: str) -> str:
        if isinstance(value, Message):
            return self(value)
        if isinstance(value, list | tuple):
            return self.listing(list(value), style)
        if isinstance(value, numbers.Real):
            return self.number(value, style)  # type: ignore[arg-type]
        if isinstance(value, datetime.date):
            return self.digits(value.isoformat())
        if style == "quoted":
            return f"“{value}”"
        if isinstance(value, Verbatim):
            return str(value)
        return self.short(str(value), _WIDTH_IN_PROSE) if style == "short" else self.name(str(value))


ENGLISH = Translator()
