"""About how much memory an analysis needs, for keeping all visitors within one budget."""

from pca_core.analysis import Analysis

_COPIES = 3  # the table as read, as prepared, and one in passing


def footprint(analysis: Analysis) -> int:
    """From the table's size once it has been read; until then, from the size of its files."""
    files = sum(len(source.content) for source in analysis.sources.all() if isinstance(source.content, bytes))
    if not analysis.has("dataset"):
        return (1 + _COPIES) * files
    table = analysis.dataset.table
    return files + _COPIES * 8 * table.numbers.size + int(table.texts.memory_usage(index=False).sum())
