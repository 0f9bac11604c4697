"""TF-IDF, kept sparse, with the words of Bangla and its sister scripts kept whole."""

import html
import re
import unicodedata
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from pca_core.arrays import Bools, Floats
from pca_core.notices import InputError

if TYPE_CHECKING:
    from scipy.sparse import csr_array

MOST_WORDS = 20_000
# Negations stay: in a survey answer they are the point.
_GRAMMAR = """
    about after again all also am an and any are as at be because been before being between both but by can could
    did do does each for from had has have he her here him his how if in into is it its just ll may me more most much
    my of off on one only or other our out over re said says she should so some such than that the their them then
    there these they this those through to too under up us ve very was we were what when where which while who why
    will with would you your
    অনেক অথবা আছে আছেন আমরা আমাদের আমার আমি আর আরও আরো ইহা উপর এই একটা একটি এক এখন এখানে এটা এটি এবং এর ওই ওপর কারণ কি কিছু
    কিন্তু কী করতে করা করার করে করেছে করেছেন করেন কোন কোনো খুব ছিল জন্য তবে তা তাই তাদের তার তাঁর তারা তিনি তো থেকে দিয়ে নিয়ে পর
    বলে বলেন বা মধ্যে যদি যা যায় যে সঙ্গে সব সাথে সে সেই হচ্ছে হবে হয় হয়ে হয়েছে হলো
"""
_MARKUP = re.compile(r"</?[a-z][^<>]{0,300}>|https?://\S+|\b(?:quot|amp|nbsp);", re.IGNORECASE)


def _plain(text: str) -> str:
    """One spelling for what looks the same: keyboards differ in how they compose and join Bangla letters."""
    text = unicodedata.normalize("NFC", _MARKUP.sub(" ", html.unescape(text))).lower()
    return text.replace("ত্\u200d", "ৎ").replace("\u200c", "").replace("\u200d", "")


@cache
def _word_pattern() -> str:
    r"""Python's \w stops at a vowel sign, which would cut nearly every Bangla word to pieces."""
    marks = "".join(chr(at) for at in range(0x300, 0x1B00) if unicodedata.category(chr(at)).startswith("M"))
    return rf"[^\W\d_](?:[^\W_]|[{marks}])+"


@dataclass(frozen=True)
class Words:
    names: pd.Index
    weights: "csr_array"  # texts x words; a text with any known word has length 1

    @classmethod
    def of(cls, texts: pd.Series, fitted_on: Bools) -> "Words":
        from scipy.sparse import csr_array
        from sklearn.feature_extraction.text import TfidfVectorizer

        counter = TfidfVectorizer(
            preprocessor=_plain,
            token_pattern=_word_pattern(),
            stop_words=_plain(_GRAMMAR).split(),
            min_df=2,
            max_features=MOST_WORDS,
            sublinear_tf=True,
        )
        too_few = InputError("no_shared_words", "These texts have too few words in common to be compared.")
        try:
            weights = counter.fit_transform(texts[fitted_on])
        except ValueError as error:
            raise too_few from error
        if weights.shape[1] < 2:
            raise too_few
        weights = weights if fitted_on.all() else counter.transform(texts)
        return cls(pd.Index(counter.get_feature_names_out(), dtype="str"), csr_array(weights))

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
