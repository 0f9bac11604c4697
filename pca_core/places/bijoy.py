"""Place names typed in the Bijoy fonts, which draw Bangla letters for Latin bytes (`XvKv` is ঢাকা)."""

import re
import unicodedata

_GLYPHS = {
    **dict(zip("ABCDEFGHIJ", "অইঈউঊঋএঐওঔ", strict=True)),
    **dict(zip("KLMNOPQRSTUVWXYZ_`abcdefghijklmn", "কখগঘঙচছজঝঞটঠডঢণতথদধনপফবভমযরলশষসহ", strict=True)),
    **dict(zip("opqsuvwxyz‚~†‡", "ডঢযংঁািীুুূূেে", strict=True)),
    **dict.fromkeys("Öª«", "র"),
    **dict.fromkeys("¶ÿ", "কষ"),
    **dict.fromkeys("›š", "ন"),
    **dict.fromkeys("ø¬\xad", "ল"),
    **dict.fromkeys("¥§", "ম"),
    "Š": "",
    "¸": "গু",
    "Æ": "টট",
    "Ä": "ঞজ",
    "Â": "ঞচ",
    "½": "ঙগ",
    "ó": "ষট",
    "þ": "হম",
    "²": "কষম",
    "·": "কস",
    "Ý": "নস",
    "Ü": "নধ",
    "Î": "তর",
    "›`": "নদ",
    "æ": "ু",
    "“": "ু",
}
_SUFFIX = re.compile(r"\s*(?:[†‡]Rjv|wefvM)\s*$")
# Bijoy stores some vowel signs before their consonant, so the comparison leaves those signs out.
_UNORDERED = str.maketrans(dict.fromkeys("িীেৈৗ়্ঁ ") | {"ণ": "ন", "ূ": "ু"})


def skeleton(bangla: str) -> str:
    """A Unicode name without the signs whose order or form Bijoy changes."""
    return unicodedata.normalize("NFD", bangla).translate(_UNORDERED)


def bijoy_skeleton(typed: str) -> str:
    """The `skeleton` of a name typed in Bijoy, without a closing "district" or "division"."""
    return skeleton("".join(_GLYPHS.get(glyph, glyph) for glyph in _SUFFIX.sub("", typed)))
