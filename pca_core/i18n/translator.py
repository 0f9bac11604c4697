"""Turns messages, numbers and lists into the words of one language."""

import math
import numbers
import re
import string
from dataclasses import dataclass

from pca_core.i18n.messages import Message, Verbatim

_UNIT = re.compile(r"\s*\((?:%|per |years|প্রতি |বছর)[^()]*\)|\s*\([^()]*%\)|(?<=\w)_pct$| per [\d,]+ \w+$| \[\w+\]$")


@dataclass(frozen=True)
class Translator:
    language: str = "en"
    most_listed: int = 12

    def __call__(self, text: str | Message, /, **params: object) -> str:
        message = text if isinstance(text, Message) else Message(text, params)
        template = message.text
        if message.plural_text is not None and message.params["count"] != 1:
            template = message.plural_text
        return "".join(
            literal + ("" if name is None else self._parameter(message.params[name], style or ""))
            for literal, name, style, _ in string.Formatter().parse(template)
        )

    @property
    def briefly(self) -> "Translator":
        return Translator(self.language, most_listed=4)

    @property
    def in_full(self) -> "Translator":
        return Translator(self.language, most_listed=200)

    def name(self, text: str) -> str:
        """The name of a row, column or group. Users' own names come back unchanged."""
        return text

    def short(self, text: str, width: int = 34) -> str:
        """A column's name without its unit, cut in the middle if need be: long names differ at their ends."""
        name = " ".join(_UNIT.sub("", self.name(text)).replace("_", " ").split()) or text
        if len(name) <= width:
            return name
        head = name[: width // 2 + 1].rsplit(" ", 1)[0]
        tail = name[len(head) - width :]
        return f"{head}… {tail.split(' ', 1)[-1] if len(tail.split(' ', 1)[-1]) > 5 else tail}"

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
        written = format(value, style)
        if not written.strip("-0.%"):
            written = written.lstrip("-")
        return written.replace("-", "−")

    def listing(self, items: list[object], style: str = "") -> str:
        shown = [self._parameter(item, style) for item in items[: self.most_listed]]
        separator = "; " if any(", " in item for item in shown) else ", "
        if len(items) > len(shown):
            return self("{items} and {count} more", items=separator.join(shown), count=len(items) - len(shown))
        if len(shown) < 2:
            return "".join(shown)
        return self("{items} and {last}", items=separator.join(shown[:-1]), last=Verbatim(shown[-1]))

    def _parameter(self, value: object, style: str) -> str:
        if isinstance(value, Message):
            return self(value)
        if isinstance(value, list | tuple):
            return self.listing(list(value), style)
        if isinstance(value, numbers.Real):
            return self.number(value, style)  # type: ignore[arg-type]
        if isinstance(value, Verbatim):
            return str(value)
        return self.short(str(value)) if style == "short" else self.name(str(value))


ENGLISH = Translator()
