"""What a column's name says about it."""

import re
from collections.abc import Callable

import numpy as np
import pandas as pd

from pca_core.base.arrays import Bools


def any_word(words: str, bangla: str = "") -> re.Pattern[str]:
    """Whole English words; Bangla ones anywhere, since they take endings and `\\b` splits at vowel signs."""
    return re.compile(rf"\b(?:{words})\b" + (f"|{bangla}" if bangla else ""))


RATE = any_word(
    r"percent\w*|pct|perc|per|rates?|ratio|density|share|proportion|average|avg|mean|median|index|score"
    r"|capita|growth|price|years|expectancy",
    r"হার(?: |$)|শতকরা|শতাংশ|প্রতি |ঘনত্ব|অনুপাত|গড়",
)
STRICT_RATE = any_word(r"percent\w*|pct|per|rates?|ratio|density", r"হার(?: |$)|শতকরা|শতাংশ|প্রতি |ঘনত্ব|অনুপাত")
COUNT_SIGN = any_word("countsign")
COUNT = any_word("countsign|number of|no of|num|count", "সংখ্যা")
PEOPLE = any_word(r"population|populatn|pop|popn|inhabitants|residents|t tl", "জনসংখ্যা")
HOUSEHOLDS = any_word("households?|hh", "খানা|পরিবার")
ONLY_POPULATION = re.compile(
    r"(?:(?:total|tot|in|thousands?|millions?|lakhs?|m|k|s|countsign|census|estimated?|mid|year|size|persons|of"
    r"|district|population|populatn|pop|popn|inhabitants|জনসংখ্যা|মোট) ?)+"
)
TOTAL = re.compile(r"(?:grand )?total|মোট")
PART_OF_PEOPLE = any_word(r"urban|rural|male|female|men|women|aged?|ages|children|poor|slum|working|log|ln")
IDENTIFIER = re.compile(
    r"\b(?:id|uid|serial|sl|slno|sr no|s no?|\w*code|iso|fips|zip|fid|objectid|gid|hhid"
    r"|psu|roll|(?:row|case|record|household|hh|respondent|ward|phone|mobile) (?:no|number))\b"
    r"|^(?:no|sn|index|idx|obs|countsign|number|unnamed)$|\brow$|ক্রমিক|কোড|আইডি|^নং$"
)
UNNAMED = re.compile(r"^(?:column|unnamed|x|v)?$")
RANK = re.compile(r"(?<!percentile )\brank(?:s|ed|ing)?\b|র‍?্যাংক|অবস্থান ক্রম")
COORDINATE = any_word(
    r"lat|latitude|lon|lng|longitude|easting|northing|coords?|coordinates?|(?:point|centroid|center|centre) [xy]"
    r"|(?<!\w )long$",
    "অক্ষাংশ|দ্রাঘিমা",
)
SHAPE = any_word(r"shape (?:leng|length|len|area|ar|le|st area|st length)|st (?:area|length)")
ERROR = re.compile(
    r"\bse$|^se\b(?! (?:prm|sec|ter|adt|xpd|enr|pre|com)\b)|\b(?:stderr|std err(?:or)?|standard errors?|moe|rse"
    r"|margin of error|s e)\b|আদর্শ ত্রুটি"
)
CONFIDENCE = any_word(
    r"ci(?= (?:percent )?(?:low|up|hi|l\b|u\b|min|max)|$)|(?:lower|upper) (?:percent )?ci|lci|uci|lcl|ucl"
    r"|(?:confidence|uncertainty) (?:intervals?|limits?)|(?:lower|upper) (?:bound|limit)"
)
BOUND_END = re.compile(r" (?:lower|upper|lb|ub|ll|ul|lo|hi|low|high)$")
SAMPLE_SIZE = any_word(r"sample size|sample n|n obs|nobs|(?:number of|no of|n) (?:observations|respondents)|unweighted")
SURVEY_WEIGHT = any_word(
    r"(?:survey|sample|sampling|design|hh|household|person|pop) ?(?:weights?|wt|wgt)|wgt|[paf]weight"
)
YEAR_OF = any_word(r"year|yr|established|founded|built|born", "সাল")
CATEGORY = re.compile(
    r"(?:region|division|district|state|class|target|label|cluster|group|species|category|type)(?: no)?"
)
BELIEF = any_word(
    r"religio\w*|muslims?|islam|hindus?|hinduism|christians?|christianity|buddh?ists?|buddhism|sikhs?|jewish"
    r"|catholics?|protestants?|ethnic\w*|indigenous|tribal|tribes?|adi[bv]asi|caste|dalits?|chakma|marma"
    r"|santal|garo|minority|minorities",
    r"ধর্ম(?!ঘট)|মুসলিম|মুসলমান|ইসলাম|হিন্দু|বৌদ্ধ|খ্রি[সষ]্টান|খ্রী[সষ]্টান|খৃ[সষ]্টান|নৃ ?গোষ্ঠী|নৃতাত্ত্বিক|আদিবাসী"
    r"|উপজাতি|জাতিগোষ্ঠী|জাতিসত্তা|সংখ্যালঘু",
)
NAME = any_word(r"name|label|country|state|city|region|upazila|thana|union|province|title", "নাম")


class Names:
    """Column names as lower-case words without digits, searched all at once."""

    def __init__(self, names: pd.Index) -> None:
        # pixel0 ... pixel150527 are one name once their digits are gone, so a wide table costs little.
        self._codes, stems = pd.factorize(names.str.replace(r"[0-9]+", " ", regex=True))
        self._distinct = [words_of(stem) for stem in stems]

    def say(self, pattern: re.Pattern[str]) -> Bools:
        """For each column, whether the pattern occurs in its words."""
        return self._test(pattern.search)

    def are(self, pattern: re.Pattern[str]) -> Bools:
        """For each column, whether the pattern is all of its words."""
        return self._test(pattern.fullmatch)

    def _test(self, test: Callable[[str], object]) -> Bools:
        found = np.array([bool(test(words)) for words in self._distinct], dtype=bool)
        return found[self._codes] if found.any() else np.zeros(len(self._codes), dtype=bool)

    @property
    def words(self) -> np.ndarray:
        """Each column's `words_of`."""
        return np.array(self._distinct, dtype=object)[self._codes]


_SIGNS = re.compile(r"#|\([Nn]\)")
_CAMEL = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})")
_PER_UNIT = re.compile(r"/\s*(?:km|sq|capita|head|person|ha\b|\s*[,.\s]*(?:people|pop))", re.IGNORECASE)


def words_of(name: str) -> str:
    """A name as lower-case words, with its signs spelt out: "PoorHH (%)" is "poor hh percent"."""
    spelt = _SIGNS.sub(" countsign ", _PER_UNIT.sub(" per ", name)).replace("%", " percent ").replace("％", " percent ")
    return " ".join(re.findall("[a-zà-ÿ\u0980-\u09e5\u200d]+", _CAMEL.sub(" ", spelt).casefold()))
