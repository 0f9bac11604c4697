"""Reads one cell of text as a number, in each of the ways that it can be read."""

import math
import re
import unicodedata
from enum import IntEnum
from typing import NamedTuple


class Kind(IntEnum):
    """What a cell looks like. The order counts: those above `GAP` say something."""

    EMPTY = 0
    GAP = 1
    NUMBER = 2
    YES_NO = 3
    WORD = 4


class Reading(NamedTuple):
    """One cell's kind and, for a number, its possible values; NaN for a way in which it cannot be read."""

    kind: Kind
    with_point: float = math.nan  # its value if the decimal mark is a point
    with_comma: float = math.nan
    unit: str = ""


_LONGEST_NUMBER = 40  # letters, with its unit; the patterns need not search sentences
_GAP_MARKS = re.compile(
    r"[-–—−_.…*:?/xX]{1,4}|n[./]? ?[ad]\.?|nan|null|none|missing|no data|not (?:available|applicable|reported)"
    r"|unknown|don.?t know|dk|refused|no (?:response|answer)|<na>|\(x\)|[-+]?(?:inf|infinity|∞)"
    r"|#(?:n/a|na|div/0!|value!|ref!|num!|name\?|null!|#+)|তথ্য নেই|প্রযোজ্য নয়",
    re.IGNORECASE,
)
_YES_NO = {
    **dict.fromkeys(["yes", "y", "true", "হ্যাঁ", "হ্যা", "হাঁ", "আছে"], 1.0),
    **dict.fromkeys(["no", "n", "false", "না", "নাই", "নেই"], 0.0),
}
_PLAIN = re.compile(r"-?(?:[0-9]+|[0-9]*\.(?:[0-9]{1,2}|[0-9]{4,}))")
_FOOTNOTE = re.compile(r"(?<=\d)\s*(?:[*†‡¹²³⁰⁴-⁹ᵃ-ᵉ]+|\[\w{1,2}\]|\([a-zA-Z]\))$")
_CURRENCY = r"(?:[A-Z]{0,2}\$|[€£¥₹৳₨₩₦₱]|(?i:tk|rs|rp|bdt|usd|eur|inr|gbp|taka)\.?|টাকা)"
_NUMBER = re.compile(
    rf"'?(?P<sign>[-+]?) ?{_CURRENCY}? ?(?P<inner_sign>[-+]?)"
    r"(?P<digits>[.,]?\d(?:[\d.,' ]*\d)?[.]?)(?P<exponent>[eE][-+]?\d{1,3})?"
    rf" ?(?:[%‰]|/[-=]|{_CURRENCY}|(?P<unit>(?:[^\W\d_]|[°/])[^\s\d]{{0,14}}\d?(?: [^\s\d]{{1,10}}){{0,2}}))?"
)
_SIGNS = str.maketrans({"−": "-", "–": "-", "‒": "-", "‐": "-", "’": "'", "٫": ".", "٬": ",", "·": "."})


def _grouped(separators: str, mark: str) -> re.Pattern[str]:
    """Digits in thousands or lakhs, or not grouped at all, with an optional fraction."""
    return re.compile(
        rf"(?:\d*|(?!0)\d{{1,3}}([{separators}])(?:\d{{3}}\1)*\d{{3}}|(?!0)\d{{1,2}}(?:,\d{{2}})+,\d{{3}})"
        rf"(?:[{mark}]\d*)?"
    )


_STYLES = {".": _grouped(",' ", "."), ",": _grouped(".' ", ",")}


def _value(digits: str, exponent: str, mark: str) -> float:
    if not _STYLES[mark].fullmatch(digits) or digits.count(mark) > 1:
        return math.nan
    return float(re.sub(rf"[^\d{mark}]", "", digits).replace(",", ".") + exponent)


def read_text(text: str) -> Reading:
    """Reads forms such as "৳ 1,23,456", "(4.5)", "12 kg", "n/a" and "yes". `text` is a `cell_text`."""
    if not text:
        return Reading(Kind.EMPTY)
    if len(text) > _LONGEST_NUMBER:
        return Reading(Kind.WORD)
    if _PLAIN.fullmatch(text):
        return Reading(Kind.NUMBER, float(text), math.nan if "." in text else float(text))
    plain = unicodedata.normalize("NFKC", _FOOTNOTE.sub("", text)).translate(_SIGNS)
    if _GAP_MARKS.fullmatch(plain):
        return Reading(Kind.GAP)
    if (answer := _YES_NO.get(plain.casefold().rstrip("."))) is not None:
        return Reading(Kind.YES_NO, answer, answer)
    in_brackets = plain.startswith("(") and plain.endswith(")")
    number = _NUMBER.fullmatch(plain[1:-1] if in_brackets else plain)
    if number is None:
        return Reading(Kind.WORD)
    sign = -1 if in_brackets or "-" in number["sign"] + number["inner_sign"] else 1
    with_point, with_comma = (sign * _value(number["digits"], number["exponent"] or "", mark) for mark in ".,")
    if number["exponent"] and not math.isnan(with_point) and "," not in number["digits"]:
        with_comma = math.nan
    if not (math.isfinite(with_point) or math.isfinite(with_comma)):
        return Reading(Kind.WORD)
    return Reading(Kind.NUMBER, with_point, with_comma, (number["unit"] or "").casefold())
