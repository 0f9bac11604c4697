"""What a component means where the rows are texts."""

import pandas as pd

from pca_core.analysis import Analysis
from pca_core.codebook.dataset import excerpt
from pca_core.views.components.findings import rows_at_ends

_MOST_TYPICAL = 3
_CANDIDATES = 50  # at each end: enough to find different texts where many repeat


def typical_texts(analysis: Analysis, key: str) -> tuple[list[str], list[str]]:
    """The texts at a component's high end, and those at its low end. A repeated text is given once."""
    texts = pd.Series(analysis.prepared.passages)
    count, ends = min(_MOST_TYPICAL, len(texts) // 2), rows_at_ends(analysis, key, _CANDIDATES)
    high, low = ([excerpt(text, 170) for text in texts[ids].unique()[:count]] for ids in ends)
    return high, low
