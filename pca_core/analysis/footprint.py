"""About how much memory an analysis needs, for keeping all visitors within one budget."""

from collections.abc import Iterable

from pca_core.analysis import Analysis
from pca_core.sources import Source

_COPIES = 4  # the table as read, as prepared, as ranked, and one in passing
_TEXT_COPIES = 4  # a word's weight takes about twice the room of the word
_VECTOR_BYTES = 12 * 1024


def file_bytes(sources: Iterable[Source]) -> int:
    """Their size, as uploaded."""
    return sum(len(source.content) for source in sources if isinstance(source.content, bytes))


def footprint(analysis: Analysis) -> int:
    """From the table's size once it has been read; until then, from the size of its files."""
    files = file_bytes(analysis.sources.all())
    if not analysis.has(Analysis.dataset):
        return (1 + _COPIES) * files
    table = analysis.dataset.table
    texts = int(table.texts.memory_usage(index=False).sum())
    if len(analysis.dataset.roles.having("text")):
        texts = _TEXT_COPIES * texts + (_VECTOR_BYTES * len(table.ids) if analysis.spec.text_model else 0)
    return files + _COPIES * 8 * table.numbers.size + texts
