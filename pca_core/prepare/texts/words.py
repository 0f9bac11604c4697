"""TF-IDF, kept sparse, with the words of Bangla and its sister scripts kept whole."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache

import numpy as np
import pandas as pd
lazy from scipy.sparse import csr_array
lazy from sklearn.feature_extraction.text import CountVectorizer, TfidfTransformer

from pca_core.base.arrays import Bools, Floats
from pca_core.base.notices import InputError

type Sparse = csr_array  # an alias, since a dataclass would load the lazy import that a field names

MOST_WORDS = 20_000
# Negations stay: in a survey answer they are the point.
_GRAMMAR = """
    about after again all also am an and any are as at be because been before being between both but by can could
    did do does each for from had has have he her here him his how if in into is it its just may me more most much
    my of off on one only or other our out over re said says she should so some such than that the their them then
    there these they this those through to too under up us very was we were what when where which while who why
    will with would you your
    অনেক অথবা আছে আছেন আমরা আমাদের আমার আমি আর আরও আরো ইহা উপর এই একটা একটি এক এখন এখানে এটা এটি এবং এর ওই ওপর কারণ কি কিছু
    কিন্তু কী করতে করা করার করে করেছে করেছেন করেন কোন কোনো খুব ছিল জন্য তবে তা তাই তাদের তার তাঁর তারা তিনি তো থেকে দিয়ে নিয়ে পর
    বলে বলেন বা মধ্যে যদি যা যায় যে সঙ্গে সব সাথে সে সেই হচ্ছে হবে হয় হয়ে হয়েছে হলো
"""
# Bangla also joins না or নি to a verb. A noun that ends alike is kept too, which does no harm.
_NEGATION = re.compile(
    r"no|not|never|none|nor|neither|nobody|nothing|nowhere|without|cannot|\w*n't"
    r"|(?:ai|are|ca|could|did|do|does|had|has|have|is|should|was|were|wo|would)nt"
    r"|না|নি|নেই|নাই|ন\u09af\u09bc|নন|নই|নও|ছাড\u09bcা|.+[\u09bcেিোইন](?:না|নি)"
)
_LINK = re.compile(r"https?://\S+")
_APOSTROPHE = re.compile("[’‘ʼ`´＇]")
_SHORT_GRAMMAR = re.compile(r"(?<=\w)'(?:s|re|ve|ll|d|m)\b")  # we're, the village's


def _plain(text: str) -> str:
    """One spelling for what looks the same: keyboards differ in how they compose and join Bangla letters."""
    text = _LINK.sub(" ", unicodedata.normalize("NFC", text).lower())
    text = _SHORT_GRAMMAR.sub("", _APOSTROPHE.sub("'", text))
    return text.replace("ত্\u200d", "ৎ").replace("\u200c", "").replace("\u200d", "")


@cache
def _word_pattern() -> str:
    r"""Python's \w stops at a vowel sign, which would cut nearly every Bangla word to pieces, and at "don't"."""
    marks = "".join(chr(at) for at in range(0x300, 0x1B00) if unicodedata.category(chr(at)).startswith("M"))
    return rf"[^\W\d_](?:'?[^\W_]|[{marks}])+"


def _are_negations(names: Iterable[str]) -> Bools:
    return np.array([_NEGATION.fullmatch(name) is not None for name in names], dtype=bool)


@dataclass(frozen=True)
class Words:
    """TF-IDF: a word weighs 1 + ln(its count in the text), times its rarity among the texts."""

    names: pd.Index
    weights: Sparse  # texts x words; a text with any known word has length 1

    @classmethod
    def of(cls, texts: pd.Series, fitted_on: Bools) -> Words:
        """Weighs all `texts` by the words that those `fitted_on` share. Raises `InputError` for fewer than two."""
        counter = CountVectorizer(
            preprocessor=_plain, token_pattern=_word_pattern(), stop_words=_plain(_GRAMMAR).split(), dtype=float
        )
        too_few = InputError("no_shared_words", "These texts have too few words in common to be compared.")
        try:
            counts = csr_array(counter.fit_transform(texts[fitted_on]))
        except ValueError as error:
            raise too_few from error
        names, is_shared = counter.get_feature_names_out(), counts.count_nonzero(axis=0) > 1
        if is_shared.sum() < 2:
            raise too_few
        # Without its negation, however rare, a text would equal its opposite.
        claims = np.where(_are_negations(names), np.inf, counts.sum(axis=0) * is_shared)
        kept = np.sort(np.argsort(-claims, kind="stable")[: min(MOST_WORDS, np.count_nonzero(claims))])
        weigher = TfidfTransformer(sublinear_tf=True).fit(counts[:, kept])
        counts = counts if fitted_on.all() else counter.transform(texts)
        return cls(pd.Index(names[kept], dtype="str"), csr_array(weigher.transform(counts[:, kept])))

    @property
    def has_negations(self) -> bool:
        return bool(_are_negations(self.names).any())

    @property
    def is_blank(self) -> Bools:
        """The texts that have none of the words."""
        return np.diff(self.weights.indptr) == 0

    def loadings(self, scores: pd.DataFrame, row_weights: Floats) -> pd.DataFrame:
        """Each word's regression weight on the standardised scores: for a PCA of the words, their loadings."""
        weighted = scores.to_numpy() * row_weights[:, None]
        products = weighted.T @ scores.to_numpy()
        spreads = np.sqrt(np.diag(products) / (row_weights.sum() - 1))
        slopes = self.weights.T @ weighted @ np.linalg.pinv(products)
        return pd.DataFrame(slopes * spreads, self.names, scores.columns)
