"""Translatable sentences. A translator is always passed in, since visitors share one process."""

from pca_core.base.i18n.catalogues import languages, own_name
from pca_core.base.i18n.messages import Message, Verbatim, msg, plural
from pca_core.base.i18n.translator import ENGLISH, Translator

__all__ = ["ENGLISH", "Message", "Translator", "Verbatim", "languages", "msg", "own_name", "plural"]
