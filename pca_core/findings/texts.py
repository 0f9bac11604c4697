"""What a component means where the rows are texts."""

import pandas as pd

from pca_core.analysis import Analysis
from pca_core.dataset.dataset import excerpt

_MOST_TYPICAL = 3


def typical_texts(analysis: Analysis, key: str) -> tuple[list[str], list[str]]:
    """The texts at a component's high end, and those at its low end. A repeated text is given once."""
    texts, scores = pd.Series(analysis.selection.texts), analysis.components.scores[key]
    count = min(_MOST_TYPICAL, len(scores) // 2)
    high, low = (
        [excerpt(text, 170) for text in texts[end.index].unique()[:count]]
        for end in (scores.nlargest(50), scores.nsmallest(50))
    )
    return high, low
