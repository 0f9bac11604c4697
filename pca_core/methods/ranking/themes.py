"""Suggests an indicator's theme from its name."""

from collections.abc import Iterable

from pca_core.base.i18n import Message, msg
from pca_core.codebook.vocabulary import any_word, words_of
from pca_core.spec import IndexSpec, Theme

THEME_NAMES: dict[Theme, Message] = {
    "economy": msg("Economy"),
    "education": msg("Education"),
    "health": msg("Health"),
    "infrastructure": msg("Infrastructure"),
    "society": msg("Society"),
}
_WORDS: dict[Theme, tuple[str, str]] = {
    "education": (
        r"\w*litera\w*|read|school\w*|students?|educat\w*|enrol\w*|attendance|university|neet",
        "শিক্ষা|ক্ষর|বিদ্যালয়",
    ),
    "health": (
        r"health|mortality|deaths?|life|stunt\w*|underweight|nutrition|disab\w*|doctors?|hospitals?|vaccin\w*|handwashing|calorie",
        "স্বাস্থ্য|মৃত্যু|পুষ্টি|টিকা|আয়ু",
    ),
    "economy": (
        r"poverty|poor|income|gdp|gni|wages?|\w*employ\w*|emp|econom\w*|accounts?|bank\w*|financ\w*|engaged|establishments?|exports|patents|royalties|remittance|bottom",
        "দারিদ্র|আয়|কর্ম|বেকার|ব্যাংক",
    ),
    "infrastructure": (
        r"electric\w*|water|toilets?|latrine|sanitation|defecation|roads?|inter?net|inernet|mobile|\w*phones?|pucca|kancha|jhupri|house|housing|cooking|fuels?",
        "বিদ্যুৎ|পানি|সড়ক|ইন্টারনেট|মোবাইল|পাকা",
    ),
}
_PATTERNS = {theme: any_word(*words) for theme, words in _WORDS.items()}


def suggested_theme(name: str) -> Theme:
    """The first theme with a word in this column's name, in English or Bangla; else society."""
    words = words_of(name)
    return next((theme for theme, pattern in _PATTERNS.items() if pattern.search(words)), "society")


def themes_of(columns: Iterable[str], spec: IndexSpec) -> dict[str, Theme]:
    """Each column's theme: the user's, or else the suggested one."""
    return {name: spec.themes.get(name) or suggested_theme(name) for name in columns}
