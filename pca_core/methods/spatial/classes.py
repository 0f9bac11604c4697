"""Colour classes for a map."""

import warnings
from typing import Literal

import numpy as np
lazy import mapclassify

from pca_core.base.arrays import Floats, spread_positions

Classing = Literal["continuous", "quantiles", "natural"]

CLASSES = 5
_TAIL = 0.05  # of the places lie beyond each end of a continuous scale; views/places/findings.py says so
_NATURAL_SAMPLE = 200  # values; the search for natural breaks takes quadratic time


def class_edges(values: Floats, classing: Classing) -> Floats:
    """From the smallest value to the largest; a class holds its upper edge."""
    values = np.sort(values[~np.isnan(values)])
    distinct = np.unique(values)
    if len(distinct) <= CLASSES:
        return np.append(distinct[0], distinct)
    with warnings.catch_warnings(action="ignore"):  # it asks for numba, which so few values do not need
        if classing == "quantiles":
            return np.append(values[0], mapclassify.Quantiles(values, CLASSES).bins)
        sample = values[spread_positions(len(values), _NATURAL_SAMPLE)]
        # It works in single precision, which large or offset values would defeat.
        scaled = (sample - sample.mean()) / sample.std()
        classes = mapclassify.FisherJenks(scaled, min(CLASSES, len(np.unique(sample)))).yb
    return np.r_[values[0], sample[:-1][np.diff(classes) > 0], values[-1]]


def class_of(values: Floats, edges: Floats) -> np.ndarray:
    """Each value's class, from 0, given the `class_edges`."""
    return np.searchsorted(edges[1:-1], values)


def colour_range(values: Floats, centred: bool) -> tuple[float, float]:
    """Colours saturate before the extremes, or one capital city would leave every other place near white."""
    values = values[~np.isnan(values)]
    if centred:
        reach = float(np.quantile(np.abs(values), 1 - 2 * _TAIL)) or 1.0
        return -reach, reach
    low, high = np.quantile(values, [_TAIL, 1 - _TAIL])
    return (float(low), float(high)) if high > low else (float(values.min()), float(values.max()))
