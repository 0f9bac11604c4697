"""Texts as rows of numbers, centred only: their columns already share one unit."""

import io
from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd
lazy from scipy.sparse import load_npz, save_npz

from pca_core.base.arrays import Floats, is_sparse
from pca_core.base.i18n import Message, Translator, msg
from pca_core.base.limits import open_zip
from pca_core.base.notices import InputError, Notice, notice
from pca_core.base.plain import typed
from pca_core.codebook.selection import Selection, require_rows
from pca_core.prepare.prepared import Feature, Members, Plain, Prepared, Profiles, Read
from pca_core.prepare.scaling import Scaling
from pca_core.prepare.texts.models import Embedder
from pca_core.prepare.texts.words import Words
from pca_core.prepare.wording import Wording

_MOST_WORDS = 4  # named for each end of a component
_WORDING = Wording(
    rows=msg("texts"),
    term=msg("Word"),
    terms=msg("Words"),
    in_group=msg("Texts here (%)"),
    in_all=msg("All texts (%)"),
    in_use=msg("In use: {file}, with {rows}."),
    understood=msg("{rows} are ready to analyse."),
    title=msg("{rows} compared"),
    meaning=msg("Texts high on {component} say {up:quoted}; low ones say {down:quoted}."),
    plane=msg("Texts that lie close together here say similar things. Point at one to read it."),
    loadings=msg("A word with a positive loading is used more in texts that score high on the component."),
    no_intervals=msg("Texts differ in many small ways, so small shares are usual."),
    usual_count=msg("the usual number for text"),
    no_adequacy=msg("they do not apply to text"),
    no_ranking=msg("Texts have no better or worse, so there is nothing to rank."),
    no_trends=msg("Trends need a table of numbers. For texts, colour the biplot by a column of years."),
)


@dataclass(frozen=True)
class _Profiles(Profiles):
    """Means are the percentage of texts with the word, and deviations its extra weight."""

    def distinctive(self, group: int, most: int) -> pd.Series:
        own = self.deviations.loc[group]
        return own[own.round(9).nlargest(most).index]

    def description(self, group: int, t: Translator) -> str:
        return " · ".join(self.distinctive(group, 3).index)


@dataclass(frozen=True)
class Texts(Prepared):
    """`values` are the words' weights, sparse, or a model's vectors, for which words stand in with a reader."""

    kind, features, wording = "texts", Feature(0), _WORDING

    words: Words

    @classmethod
    def of(cls, selection: Selection, words: Words, vectors: Floats | None, notices: tuple[Notice, ...]) -> Self:
        """`vectors` are a model's; without them the words are the indicators."""
        values, active, weights = words.weights if vectors is None else vectors, ~selection.passive, selection.weights
        names = words.names if vectors is None else pd.Index([f"x{at + 1}" for at in range(vectors.shape[1])])
        fitted = values if active.all() else values[active]
        scaling = Scaling.fit(fitted, None if weights is None else weights[active], standardize=False)
        if scaling.squared_lengths(fitted).max() < 1e-12:
            raise InputError("same_texts", "These texts all use the same words, so there is nothing to compare.")
        return cls(selection, selection.ids, names, values, active, weights, scaling, notices, words)

    @property
    def terms(self) -> pd.Index:
        return self.words.names

    def summary(self) -> Message:
        return msg(
            "Each text is turned into {count} numbers, so that texts can be compared.", count=len(self.indicators)
        )

    def readable_loadings(self, loadings: pd.DataFrame, scores: pd.DataFrame) -> pd.DataFrame:
        return self.words.loadings(scores, self.row_weights)

    def leading_terms(self, readable: pd.Series, correlations: pd.Series) -> tuple[list[str], list[str]]:
        rising, falling = (list(side[side > 0].nlargest(_MOST_WORDS).index) for side in (readable, -readable))
        return rising, falling

    def profiles(self, shares: Floats) -> Profiles:
        groups, overall = np.arange(1, len(shares) + 1), self.row_weights / self.row_weights.sum()
        used = 100.0 * (self.words.weights > 0)
        return _Profiles(
            pd.DataFrame(shares @ used, groups, self.terms),
            pd.Series(overall @ used, self.terms),
            pd.DataFrame((shares - overall) @ self.words.weights, groups, self.terms),
        )

    def saved(self) -> tuple[Plain, Members]:
        """A model's vectors are saved too, so that a project opens where the model is not at hand."""
        members = {"words.npz": io.BytesIO()}
        save_npz(members["words.npz"], self.words.weights, compressed=False)
        if not is_sparse(self.values):
            np.save(members.setdefault("vectors.npy", io.BytesIO()), self.values)
        return {"words": self.terms.tolist()}, {name: content.getvalue() for name, content in members.items()}

    @classmethod
    def restored(
        cls, saved: Plain, read: Read, selection: Selection, notices: tuple[Notice, ...], embedder: Embedder | None
    ) -> Self:
        open_zip(packed := read("words.npz"))  # a zip inside the zip, so it too is measured before it is unpacked
        words = Words(pd.Index(typed(list[str], saved["words"]), dtype="str"), load_npz(io.BytesIO(packed)))
        words.weights.check_format(full_check=True)
        if embedder is None:
            return cls.of(selection, words, None, notices)
        vectors = np.load(io.BytesIO(read("vectors.npy")))
        embedder.known.update(zip(pd.Series(selection.texts), vectors, strict=True))
        return cls.of(selection, words, vectors, notices)


def prepare_texts(selection: Selection, texts: pd.Series, embedder: Embedder | None) -> Texts:
    """Turns the selection's `texts` into numbers: by `embedder` if there is one, else by their words."""
    require_rows(int((~selection.passive).sum()))
    words = Words.of(texts, ~selection.passive)
    if embedder is not None:
        vectors = embedder.vectors(texts)
        done = notice(
            "embedded",
            "The model {model} turned each text into {count} numbers, which were centred only. It reads the start "
            "of a very long text. Words describe the components, but do not shape them.",
            model=embedder.name,
            count=vectors.shape[1],
        )
        return Texts.of(selection, words, vectors, (done,))
    notices = [
        notice(
            "tf_idf",
            "Each text became weights for {count} words (TF-IDF), which were centred only. Numbers, links, words "
            "such as “the”, and words found in only one text were passed over.",
            count=len(words.names),
        )
    ]
    if words.has_negations:
        notices.append(notice("negations", "Negations, such as “not”, were kept even where only one text has them."))
    if blank := selection.labels[words.is_blank].tolist():
        notices.append(notice("no_known_words", "These share no word with any other text: {rows}.", rows=blank))
    return Texts.of(selection, words, None, tuple(notices))
