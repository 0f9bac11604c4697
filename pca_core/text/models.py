"""Vectors from a Hugging Face model. Only a model that whoever runs PCA Atlas has named is ever loaded."""

import importlib.util
import os
import threading
from functools import lru_cache
from typing import Any

import numpy as np
import pandas as pd

from pca_core.arrays import Floats
from pca_core.i18n import msg
from pca_core.limits import Limit
from pca_core.notices import InputError
from pca_core.progress import counting

DEFAULT_MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
VARIABLE = "PCA_ATLAS_TEXT_MODELS"
HOW_TO_INSTALL = msg(
    'Language models need the text extra. Whoever runs PCA Atlas can add it, in its folder, with: pip install ".[text]"'
)
_BATCH = 32
_named_in_code: list[str] = []
_IN_USE = threading.Lock()  # a tokenizer serves one caller at a time


def is_installed() -> bool:
    return importlib.util.find_spec("sentence_transformers") is not None


def offered() -> list[str]:
    names = [name.strip() for name in os.environ.get(VARIABLE, DEFAULT_MODEL).split(",")]
    return list(dict.fromkeys(filter(None, [*names, *_named_in_code])))


def offer(name: str) -> None:
    """For a model that a program or the command line asks for itself."""
    _named_in_code.append(name)


@lru_cache(maxsize=2)
def _load(name: str) -> Any:
    from sentence_transformers import SentenceTransformer
    from sentence_transformers.util import is_sentence_transformer_model
    from transformers.utils import logging

    logging.set_verbosity_error()
    logging.disable_progress_bar()
    model = SentenceTransformer(name)
    if not is_sentence_transformer_model(name):
        # A bare encoder has no pooling of its own; its first token stands for the text.
        model[1] = type(model[1])(model.get_embedding_dimension(), pooling_mode="cls")
    return model


class Embedder:
    """One model's vectors for one table's texts, each computed once however the rows are then filtered."""

    def __init__(self, name: str, known: dict[str, Floats] | None = None) -> None:
        self.name = name
        self._known = known or {}

    def vectors(self, texts: pd.Series) -> Floats:
        # Sorted by length, so that a batch is padded little and the file's order changes nothing.
        new = sorted(set(texts) - self._known.keys(), key=lambda text: (len(text), text))
        Limit.MODEL_TEXTS.check(len(new))
        for start in counting(range(0, len(new), _BATCH)):
            batch = new[start : start + _BATCH]
            with _IN_USE:
                vectors = self._model().encode(batch, batch_size=_BATCH, show_progress_bar=False)
            self._known.update(zip(batch, vectors, strict=True))
        return np.array([self._known[text] for text in texts], dtype=float)

    def _model(self) -> Any:
        if not is_installed():
            raise InputError(
                "no_text_extra", "The model “{model}” cannot be used. {advice}", model=self.name, advice=HOW_TO_INSTALL
            )
        if self.name not in offered():
            raise InputError(
                "model_not_offered",
                "The model “{model}” is not offered here. Whoever runs PCA Atlas can list it in {variable}.",
                model=self.name,
                variable=VARIABLE,
            )
        try:
            return _load(self.name)
        except (OSError, ValueError) as error:
            raise InputError(
                "model_not_found",
                "The model “{model}” could not be loaded. Check its name or folder; a first use needs the internet.",
                model=self.name,
            ) from error
