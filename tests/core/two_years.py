"""The small towns in two years, between which only Income changes."""

from dataclasses import replace

import numpy as np
import pandas as pd

from pca_core.sources import Source
from tests.core.small_tables import PAIRS, pairs

STEPS = np.array([4, 3, 2, 1.5, 1, 0, -1, -6.5])
LATER = PAIRS.assign(Income=PAIRS["Income"] + STEPS)
# In the first year Income has the variance 240 and the weight 1 / √2 in PC1, and none in PC2.
CHANGES = STEPS / np.sqrt(480)
PANEL = pd.concat([PAIRS.assign(Year=2011), LATER.assign(Year=2022)], ignore_index=True)


def panel(table=PANEL, **choices):
    return pairs(table, **{"clusters__count": 2} | choices)


def with_later(analysis, table):
    content = table if isinstance(table, bytes) else table.to_csv(index=False).encode()
    return analysis.changed(sources=replace(analysis.sources, later=Source("next.csv", content)))
