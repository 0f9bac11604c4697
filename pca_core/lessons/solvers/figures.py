"""A line for each solver: its error against the condition number, and its time against the shape."""

from typing import Any

import numpy as np
import pandas as pd

from pca_core.base.i18n import Translator
from pca_core.lessons.solvers.findings import NAMES
from pca_core.views.shared import theme
from pca_core.views.shared.theme import FAINT, Figure, Trace, axis, category_axis, figure, line, text

_LEADING = ("covariance", "svd")  # the two that the lesson is about are drawn heavier


def _lines(x: list[int], measured: pd.DataFrame, revealed: bool, style: str, t: Translator) -> list[Trace]:
    """SVD alone until the class has guessed."""
    traces = {}
    for at, (name, title) in enumerate(NAMES.items()):
        values, width = measured[name].to_numpy(), 3.5 if name in _LEADING else 1.6
        dotted = {"mode": "lines+markers", "marker": {"symbol": theme.category_symbol(at), "size": 8}}
        hover = {"hoverinfo": "text", "hovertext": [f"{text(t(title))}: {t.number(value, style)}" for value in values]}
        traces[name] = line(x, values, theme.category_colour(at), t(title), width=width) | dotted | hover
    return list(traces.values()) if revealed else [traces["svd"]]


def _powers_of_ten(powers: list[int], t: Translator) -> dict[str, Any]:
    written = [f"{t.number(10)}<sup>{t.number(power)}</sup>" if power else t.number(1) for power in powers]
    return {"ticktext": written, "tickfont": {"size": 15}}  # large, or exponents cannot be read on a projector


def _band(at: float, half: float) -> dict[str, Any]:
    place = {"x0": at - half, "x1": at + half, "yref": "paper", "y0": 0, "y1": 1}
    return {"type": "rect", **place, "fillcolor": FAINT, "line": {"width": 0}, "layer": "below"}


def error_lines(errors: pd.DataFrame, power: int, revealed: bool, t: Translator, height: int) -> Figure:
    """Draws `computation.errors`, with a band at the condition number of ten to this `power`."""
    powers, ticks = list(errors.index), list(range(-16, 5, 4))
    top = max(np.log10(errors.max(axis=None)), 0) + 0.7
    x = axis(t("Condition number"), tickvals=powers, showgrid=False, **_powers_of_ten(powers, t))
    y = axis(t("Relative error (lower is better)"), type="log", range=[-16.5, top])
    y |= {"tickvals": [10.0**tick for tick in ticks], **_powers_of_ten(ticks, t)}
    traces = _lines(powers, errors, revealed, ".1e", t)
    return figure(traces, height, showlegend=True, shapes=[_band(power, 0.2)], xaxis=x, yaxis=y)


def time_lines(timings: pd.DataFrame, revealed: bool, t: Translator, height: int) -> Figure:
    """Draws `computation.timings`, with a band at the square table."""
    shapes = [t("{rows} × {columns}", rows=rows, columns=columns) for rows, columns in timings.index]
    ticks = [step * 10.0**power for power in range(-1, 5) for step in (1, 3)]
    low, high = np.log10([timings.min(axis=None), timings.max(axis=None)])
    x = axis(t("Rows × columns, from tall to wide")) | category_axis(shapes)
    y = axis(t("Milliseconds (lower is better)"), type="log", range=[low - 0.15, high + 0.15])
    y |= {"tickvals": ticks, "ticktext": [t.number(tick, ",g") for tick in ticks]}
    traces = _lines(list(range(len(shapes))), timings, revealed, ",.1f", t)
    return figure(traces, height, showlegend=True, shapes=[_band(len(shapes) // 2, 0.1)], xaxis=x, yaxis=y)
