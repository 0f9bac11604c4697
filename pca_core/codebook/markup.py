"""Texts copied from web pages, without their tags and character codes.

This is for reading, not for safety: what is left is still a user's text, and is escaped wherever it is shown.
"""

import html
import re
from html.entities import html5

import pandas as pd

_INLINE = "a abbr b big cite code del em font i ins mark s small span strike strong sub sup tt u wbr"
_APART = """
    article blockquote body br caption center dd div dl dt embed figcaption figure footer h1 h2 h3 h4 h5 h6 head header
    hr html iframe img input li link meta o:p ol p pre script section style table tbody td tfoot th thead title tr ul
"""
# A parser would take "a<b and c>d" for a tag. Here a tag has a known name, and then either nothing or name=value.
_ATTRIBUTES = r"""(?:\s+[a-z][\w:-]*=[^<>]*>|\s+[a-z][\w:-]*\s*=\s*["'][^<>]*(?:>|$)|\s*/?>)"""
_INLINE_TAG, _TAG_APART = (rf"</?(?:{'|'.join(names.split())}){_ATTRIBUTES}" for names in (_INLINE, _APART))
_UNSEEN = r"<!--[^<]*?-->|<!doctype[^<>]*>|<(script|style)\b[^<>]*>[^<]*</\1>"
_TAG = re.compile(rf"{_UNSEEN}|(?P<inline>{_INLINE_TAG})|{_TAG_APART}", re.IGNORECASE)
# Only with its semicolon: `html.unescape` alone would also read "this&not that" as "this¬ that".
_CODE = re.compile(r"&(?:amp;)*(#\d{1,7};|#[xX][\da-fA-F]{1,6};|[A-Za-z][A-Za-z\d]{1,30};)")
# Some feeds put a space for each ampersand. "House #39; 5 amp; fuse" looks alike, so the column must give sure signs.
_LOST_AMPERSAND = re.compile(r"(?<![&;\w])(?=#(?:3[2-9]|1[2-9]\d|8\d{3});|(?:quot|amp|apos|nbsp|lt|gt);)")
# The space goes before a closing quotation mark, within "AT&T", and before an apostrophe that opens no quotation.
_STRAY_SPACE = re.compile(
    r" (?=&(?:(?:quot|#148|#8221);(?!\w)|amp;\w|(?:apos|#39|#146|#8217);(?!\w{3})))|(?<=\b\w) (?=&#39;)"
)
_SURELY_BROKEN = re.compile(r"(?<![&;\w])(?:#(?:39|146|8217);[A-Za-z]|quot;|nbsp;|amp;[A-Z])")


def _character(found: re.Match[str]) -> str:
    code = found[1]
    return html.unescape(f"&{code}") if code.startswith("#") or code in html5 else found[0]


def _cleaned(text: str, has_broken_codes: bool) -> str:
    mended = _STRAY_SPACE.sub("", _LOST_AMPERSAND.sub("&", text)) if has_broken_codes else text
    read = _TAG.sub(lambda found: "" if found["inline"] else " ", _CODE.sub(_character, mended))
    return text if read == text else " ".join(read.split())


def without_markup(texts: pd.Series) -> pd.Series:
    """One column's texts as a reader would see them. A text with no markup stays exactly as it is."""
    suspects = texts[texts.str.contains("[<;]", na=False)]
    has_broken_codes = any(map(_SURELY_BROKEN.search, suspects))
    cleaned = suspects.map(lambda text: _cleaned(text, has_broken_codes))
    # A long column is not copied for nothing.
    return texts if (cleaned == suspects).all() else texts.mask(texts.index.isin(cleaned.index), cleaned)
