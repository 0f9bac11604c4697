"""A line for each solver: its error against the condition number, and its time against the shape."""

from typing import Any

import numpy as np
import pandas as pd

from pca_core.base.i18n import Translator
from pca_core.lessons.solvers.findings import NAMES
from pca_core.views.shared.theme import (
    FAINT,
    Figure,
    Trace,
    axis,
    category_axis,
    category_colour,
    category_symbol,
    figure,
    line,
    text,
)

_LARGE = {"size": 15}  # or exponents cannot be read on a projector
_LEADING = ("covariance", "svd")  # the two that the lesson is about are drawn heavier


def _lines(x: list[int], measured: pd.DataFrame, revealed: bool, style: str, t: Translator) -> list[Trace]:
    """SVD alone until the class has guessed."""
    return [
        line(
            x,
            measured[name].to_numpy(),
            category_colour(at),
            t(title),
            width=3.5 if name in _LEADING else 1.6,
            mode="lines+markers",
            marker={"symbol": category_symbol(at), "size": 8},
            hoverinfo="text",
            hovertext=[f"{text(t(title))}: {t.number(value, style)}" for value in measured[name]],
        )
        for at, (name, title) in enumerate(NAMES.items())
        if revealed or name == "svd"
    ]


def _powers_of_ten(powers: list[int], t: Translator) -> list[str]:
    return [f"{t.number(10)}<sup>{t.number(power)}</sup>" if power else t.number(1) for power in powers]


def _band(at: float, half: float) -> dict[str, Any]:
    place = {"x0": at - half, "x1": at + half, "yref": "paper", "y0": 0, "y1": 1}
    return {"type": "rect", **place, "fillcolor": FAINT, "line": {"width": 0}, "layer": "below"}


def error_lines(errors: pd.DataFrame, power: int, revealed: bool, t: Translator, height: int) -> Figure:
    powers, ticks = list(errors.index), list(range(-16, 5, 4))
    return figure(
        _lines(powers, errors, revealed, ".1e", t),
        height,
        showlegend=True,
        shapes=[_band(power, 0.2)],
        xaxis=axis(
            t("Condition number"), tickvals=powers, ticktext=_powers_of_ten(powers, t), tickfont=_LARGE, showgrid=False
        ),
        yaxis=axis(
            t("Relative error (lower is better)"),
            type="log",
            range=[-16.5, max(np.log10(errors.max(axis=None)), 0) + 0.7],
            tickvals=[10.0**tick for tick in ticks],
            ticktext=_powers_of_ten(ticks, t),
            tickfont=_LARGE,
        ),
    )


def time_lines(timings: pd.DataFrame, revealed: bool, t: Translator, height: int) -> Figure:
    shapes = [t("{rows} × {columns}", rows=rows, columns=columns) for rows, columns in timings.index]
    ticks = [step * 10.0**power for power in range(-1, 5) for step in (1, 3)]
    return figure(
        _lines(list(range(len(shapes))), timings, revealed, ",.1f", t),
        height,
        showlegend=True,
        shapes=[_band(len(shapes) // 2, 0.1)],
        xaxis=axis(t("Rows × columns, from tall to wide")) | category_axis(shapes),
        yaxis=axis(
            t("Milliseconds (lower is better)"),
            type="log",
            range=[np.log10(timings.min(axis=None)) - 0.15, np.log10(timings.max(axis=None)) + 0.15],
            tickvals=ticks,
            ticktext=[t.number(tick, ",g") for tick in ticks],
        ),
    )
