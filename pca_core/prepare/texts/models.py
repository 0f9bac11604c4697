"""Vectors from a Hugging Face model. Only a model that whoever runs PCA Atlas has named is ever loaded."""

import importlib.util
import os
import threading
from contextlib import suppress
from functools import lru_cache
from typing import Any

import numpy as np
import pandas as pd

from pca_core.base.arrays import Floats
from pca_core.base.i18n import msg
from pca_core.base.limits import Limit
from pca_core.base.notices import InputError
from pca_core.base.progress import counting

DEFAULT_MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
VARIABLE = "PCA_ATLAS_TEXT_MODELS"
HOW_TO_INSTALL = msg(
    'Language models need the text extra. Whoever runs PCA Atlas can add it, in its folder, with: pip install ".[text]"'
)
_BATCH = 32
_named_in_code: list[str] = []
_IN_USE: dict[str, threading.Lock] = {}  # by model: it is fetched once, and its tokenizer serves one caller at a time
_READING = threading.Lock()  # transformers patches its own classes while it builds a model


def is_installed() -> bool:
    return importlib.util.find_spec("sentence_transformers") is not None


def offered() -> list[str]:
    """The models that may be loaded: those in the environment variable, then those given to `offer`."""
    names = [name.strip() for name in os.environ.get(VARIABLE, DEFAULT_MODEL).split(",")]
    return list(dict.fromkeys(filter(None, [*names, *_named_in_code])))


def offer(name: str) -> None:
    """For a model that a program or the command line asks for itself."""
    _named_in_code.append(name)


def _built(name: str, may_download: bool) -> Any:
    # Read on import. With telemetry on, the hub's client makes a request even for a model that it has.
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    from sentence_transformers import SentenceTransformer
    from transformers.utils import logging

    logging.set_verbosity_error()
    logging.disable_progress_bar()
    # In half precision, a text's vector would change with the other texts in its batch.
    model = SentenceTransformer(name, local_files_only=not may_download, model_kwargs={"dtype": "float32"})
    if model.transformers_model is None or "text" not in model.modalities:
        return model
    tokenizer = model.tokenizer
    if len(tokenizer) <= len(set(tokenizer.all_special_ids)):  # what the library makes of a download cut short
        raise FileNotFoundError("the tokenizer has no vocabulary")
    if tokenizer.pad_token is None:  # decoders often have none; padding is masked, so any token will do
        tokenizer.pad_token = tokenizer.eos_token
    # Only a model saved with its own modules has their arguments.
    if not model.module_kwargs and _sums_up_in_first_token(model):
        model[1] = type(model[1])(model.get_embedding_dimension(), pooling_mode="cls")
    return model


def _sums_up_in_first_token(model: Any) -> bool:
    """As BERT does. A decoder's first token has seen none of the text, even where it is such a mark."""
    config, tokenizer = model.transformers_model.config, model.tokenizer
    is_decoder = model[1].pooling_mode == "lasttoken" or getattr(config, "is_decoder", False)
    return not is_decoder and tokenizer("a")["input_ids"][0] == tokenizer.cls_token_id


@lru_cache(maxsize=2)
def _load(name: str) -> Any:
    """From its folder or the cache, with no request; the hub is asked only for what is not there."""
    # A missing or broken file raises whatever the library that reads it likes.
    with suppress(Exception), _READING:
        return _built(name, may_download=False)
    try:
        return _built(name, may_download=True)
    except Exception as error:
        raise InputError(
            "model_not_found",
            "The model “{model}” could not be loaded. Check its name or folder; a first use needs the internet.",
            model=name,
        ) from error


class Embedder:
    """One model's vectors for one table's texts, each computed once however the rows are then filtered."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.known: dict[str, Floats] = {}

    def vectors(self, texts: pd.Series) -> Floats:
        """Texts x the model's dimensions. Raises `InputError` where the model cannot be had, or cannot read them."""
        # Sorted by length, so that a batch is padded little and the file's order changes nothing.
        new = sorted(set(texts) - self.known.keys(), key=lambda text: (len(text), text))
        Limit.MODEL_TEXTS.check(len(new))
        for start in counting(range(0, len(new), _BATCH)):
            batch = new[start : start + _BATCH]
            self.known.update(zip(batch, self._encoded(batch), strict=True))
        return np.array([self.known[text] for text in texts], dtype=float)

    def _encoded(self, batch: list[str]) -> Floats:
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
        with _IN_USE.setdefault(self.name, threading.Lock()):
            model = _load(self.name)
            try:
                return model.encode(batch, batch_size=_BATCH, show_progress_bar=False)
            except (ValueError, TypeError, LookupError, AttributeError, RuntimeError) as error:
                raise InputError(
                    "model_unsuited",
                    "The model “{model}” could not turn these texts into numbers. Choose a model made for sentences.",
                    model=self.name,
                ) from error
