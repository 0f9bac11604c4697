"""The kinds of data, and which of them a selection is."""

from pca_core.codebook.selection import Selection
from pca_core.prepare.numbers.prepared import Numbers, prepare_numbers
from pca_core.prepare.prepared import Prepared
from pca_core.prepare.texts.models import Embedder
from pca_core.prepare.texts.prepared import Texts, prepare_texts
from pca_core.spec import PrepareSpec

KINDS: dict[str, type[Prepared]] = {kind.kind: kind for kind in (Numbers, Texts)}


def prepare(selection: Selection, spec: PrepareSpec, embedder: Embedder | None) -> Prepared:
    """The selection as rows of numbers. Raises `InputError` where too little of it varies."""
    if selection.texts is not None:
        return prepare_texts(selection, selection.texts, embedder)
    return prepare_numbers(selection, spec)
