"""Suggests from an indicator's name whether more of it is better."""

from functools import lru_cache

from pca_core.codebook.vocabulary import any_word, words_of
from pca_core.spec import Direction

_BAD = any_word(
    r"poverty|poor|unemploy\w*|neet|illitera\w*|mortality|deaths?|stunt\w*|underweight|wast(?:ing|ed)|anaemia|anemia"
    r"|malnutrition|undernourish\w*|defecation|drop ?outs?|crimes?|murders?|homicides?|assaults?|rape|thefts?|violence"
    r"|kidnapping|slums?|kancha|kutcha|katcha|jhupri|dependency|child (?:labou?r|marriage)|inequality|gini|pollution"
    r"|deprivation|disease|landless\w*|insecurity|unsafe|bottom|hanging latrine|less than primary|out of school",
    "দারিদ্র|দরিদ্র|বেকার|নিরক্ষর|মৃত্যু|অপুষ্টি|খর্ব|বাল্য ?বিবাহ|শিশু ?শ্রম|ঝরে পড়া|অপরাধ|বস্তি|কাঁচা",
)
_GOOD = any_word(
    r"litera(?:cy|te)|who read|income|gdp|gni|wages?|expectancy|life exp|schooling|enrol\w*|attendance|completed"
    r"|internet|mobile|telephones?|electricity|accounts?|banking|pucca|tap|safe|sanitation|handwashing|flush"
    r"|improved|clean|immuni[sz]\w*|vaccin\w*|doctors?|physicians?|hospitals?|beds|hdi|human development|access"
    r"|university|patents|exports|royalties|gas or electric|employment rate|consumption|wealth|savings",
    "সাক্ষর|স্বাক্ষরতা|শিক্ষার হার|আয়|বিদ্যুৎ|ইন্টারনেট|মোবাইল|স্যানিটেশন|টিকা|পাকা|নিরাপদ",
)
_NEGATION = any_word(r"no|non|not|without|lack\w*", "বিহীন|নেই|ছাড়া")
_UNCLEAR = any_word(r"change|diff\w*|others?|only|source of|reduction|gap")


@lru_cache(maxsize=4096)
def suggested_direction(name: str) -> Direction:
    """ "higher" for literacy, "lower" for poverty, and "neither" where the name leaves any doubt."""
    words = words_of(name)
    bad, good, negated = (bool(pattern.search(words)) for pattern in (_BAD, _GOOD, _NEGATION))
    if _UNCLEAR.search(words) or not (bad or good):
        return "neither"
    if bad:
        # "Non-poor" is good, but "without toilet, open defecation" is not.
        return "higher" if any_word(rf"(?:non|not) (?:{_BAD.pattern})").search(words) else "lower"
    return "lower" if negated else "higher"
