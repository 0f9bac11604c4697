"""Columns of a later file that seem to be in another unit, such as fractions where there were percentages."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

_SUSPECT_RATIO = 8  # of typical values. Few real changes come near it, and the least change of unit is 10
_SUSPECT_FRACTION_RATIO = 3  # where one side is all fractions, a real rise can hide most of the factor of 100


@dataclass(frozen=True)
class ScaleChange:
    """A column whose typical size, the median absolute value with zeros aside, changed suspiciously far."""

    column: str
    earlier: float
    later: float
    factor: float  # the power of ten that would bring the later values to the earlier unit


def _change(column: str, earlier: pd.Series, later: pd.Series) -> ScaleChange | None:
    sizes = [values[np.isfinite(values) & (values != 0)].abs() for values in (earlier, later)]
    if not all(map(len, sizes)):
        return None
    before, after = (float(values.median()) for values in sizes)
    smaller, larger = sizes if before < after else sizes[::-1]
    ratio = max(before, after) / min(before, after)
    if smaller.max() <= 1 < larger.median() and larger.max() <= 100 and ratio >= _SUSPECT_FRACTION_RATIO:
        powers = 2
    elif ratio >= _SUSPECT_RATIO:
        powers = round(np.log10(ratio))
    else:
        return None
    return ScaleChange(column, before, after, 10.0 ** (powers if after < before else -powers))


def scale_changes(earlier: pd.DataFrame, later: pd.DataFrame) -> list[ScaleChange]:
    """Compares each of the `later` columns with the `earlier` one of its name. Their rows need not be the same."""
    return [found for name, values in later.items() if (found := _change(name, earlier[name], values)) is not None]
