"""The numbers that a chart shows, for checking them against those expected."""

import base64
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from pca_core.base.arrays import Floats

_ROUNDING = 1e-3  # charts are sent with few decimals


def _numbers(values: Any) -> Floats:
    if isinstance(values, Mapping):
        return np.frombuffer(base64.b64decode(values["bdata"]), values["dtype"]).astype(float)
    return np.array([value for value in values if isinstance(value, int | float)], dtype=float)


def plotted(traces: Iterable[Mapping[str, Any]], field: str) -> Floats:
    """Every number under `field`, such as "x", in Plotly's traces."""
    return np.concatenate([np.zeros(0), *(_numbers(trace.get(field) or ()) for trace in traces)])


def shows(shown: Floats, expected: ArrayLike) -> bool:
    """Whether all the expected numbers are shown, or else all their opposites, since a component's sign is free."""
    wanted = np.asarray(expected)[:, None]
    return len(wanted) > 0 and any((np.abs(shown - sign * wanted) < _ROUNDING).any(axis=1).all() for sign in (1, -1))
