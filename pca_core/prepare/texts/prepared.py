"""Texts as rows of numbers, centred only: their columns already share one unit."""

import numpy as np
import pandas as pd

from pca_core.base.arrays import Floats
from pca_core.base.notices import InputError, Notice, notice
from pca_core.codebook.selection import Selection, require_rows
from pca_core.prepare.numbers.logs import Logs
from pca_core.prepare.numbers.recipe import Recipe, Rows, Steps
from pca_core.prepare.prepared import Prepared
from pca_core.prepare.scaling import Scaling
from pca_core.prepare.texts.models import Embedder
from pca_core.prepare.texts.words import Words


def texts_prepared(selection: Selection, words: Words, vectors: Floats | None, notices: tuple[Notice, ...]) -> Prepared:
    """`vectors` are a model's; without them the words are the indicators."""
    values = words.weights if vectors is None else vectors
    names = words.names if vectors is None else pd.Index([f"x{at + 1}" for at in range(vectors.shape[1])], dtype="str")
    rows, active, none = Rows(values, selection.weights), ~selection.passive, np.zeros(0, dtype=np.intp)
    scaling = Scaling.fit(rows[active].values, rows[active].weights, standardize=False)
    if scaling.squared_lengths(rows[active].values).max() < 1e-12:
        raise InputError("same_texts", "These texts all use the same words, so there is nothing to compare.")
    recipe, steps = Recipe(Logs(none, np.zeros(0), np.zeros(0)), scaling), Steps(None, none, False, False)
    held_out = np.zeros(len(active), dtype=bool)
    return Prepared(
        selection, selection.ids, names, rows, values, active, steps, recipe, None, held_out, notices, words
    )


def prepare_texts(selection: Selection, texts: pd.Series, embedder: Embedder | None) -> Prepared:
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
        return texts_prepared(selection, words, vectors, (done,))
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
    return texts_prepared(selection, words, None, tuple(notices))
