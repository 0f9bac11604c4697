"""Decides from its content whether a column holds districts or divisions."""

import re
from collections.abc import Sequence

import pandas as pd

from pca_core.places.gazetteer import Level, match
from pca_core.places.spelling import says_district, says_division

_MOST_SPELLINGS = 1000
_FIRST_LOOK = 40
_DISTRICT_CODE_NAME = re.compile(r"dis|zil|adm_?2|geo_?code|bbs|জেলা", re.IGNORECASE)


def place_level(spellings: Sequence[str], header: str = "") -> Level | None:
    """What a column with these distinct values holds."""
    if not 0 < len(spellings) <= _MOST_SPELLINGS:
        return None
    # Bare numbers say too little: `holds_district_codes` judges those.
    named = [spelling for spelling in spellings if not spelling.strip().isdigit()]
    if not any(match(name) or match(name, "division") for name in named[:_FIRST_LOOK]):
        return None
    districts = [name for name in named if match(name)]
    divisions = [name for name in named if match(name, "division")]
    if len({*districts, *divisions}) < 0.6 * len(spellings):
        return None
    if set(districts) - set(divisions):
        return "district"
    if says_division(header) or not districts:
        return "division"
    return "district" if says_district(header) or any(map(says_district, districts)) else "division"


def holds_district_codes(values: pd.Series, header: str) -> bool:
    """BBS codes. A serial 1..64 fails, because only 64 of the numbers up to 94 are codes."""
    codes = values.dropna().unique()
    if not 2 <= len(codes) <= 70 or (codes % 1).any() or codes.min() < 1:
        return False
    if sum(match(str(int(code))) is not None for code in codes) < 0.95 * len(codes):
        return False
    return bool(_DISTRICT_CODE_NAME.search(header)) or (codes.min() > 1000 and len(codes) >= 5) or len(codes) > 50
