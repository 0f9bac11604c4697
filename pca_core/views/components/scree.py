"""Eigenvalues against noise, and their cumulative share."""

import numpy as np

from pca_core.analysis import Analysis
from pca_core.base.i18n import Translator
from pca_core.views.shared.theme import ACCENT, MUTED, NO_DATA, PRIMARY, Figure, Trace, axis, figure, line, text

_MOST_SHOWN = 25


def eigenvalue_traces(eigenvalues: np.ndarray, limits: np.ndarray | None, kept: int, t: Translator) -> list[Trace]:
    numbers = np.arange(1, len(eigenvalues) + 1)
    hover = [f"PC{number}: {t.number(value, '.4g')}" for number, value in zip(numbers, eigenvalues, strict=True)]
    bars = [
        {
            "type": "bar",
            "x": numbers[part],
            "y": eigenvalues[part],
            "marker": {"color": colour},
            "name": text(name),
            "hoverinfo": "text",
            "hovertext": hover[part],
        }
        for part, colour, name in ((slice(kept), PRIMARY, t("Kept")), (slice(kept, None), NO_DATA, t("Not kept")))
    ]
    if limits is None:
        return bars
    return [*bars, line(numbers, limits[: len(numbers)], ACCENT, t("What noise reaches"), "dash")]


def scree(analysis: Analysis, t: Translator, height: int = 400) -> Figure:
    fit, uncertainty, threshold = analysis.fit, analysis.uncertainty, analysis.spec.components.threshold
    shown = min(len(fit.eigenvalues), max(_MOST_SHOWN, analysis.count + 3), 200)
    numbers, cumulative = np.arange(1, shown + 1), np.cumsum(fit.explained)[:shown]
    noise = analysis.noise
    traces = eigenvalue_traces(fit.eigenvalues[:shown], None if noise is None else noise.limits, analysis.count, t)
    if analysis.prepared.is_standardized:
        traces.append(line([0.5, shown + 0.5], [1, 1], MUTED, t("Kaiser's limit"), "dot", 1.2))
    if uncertainty is not None:
        ends = uncertainty.eigenvalue_intervals[:shown]
        path = np.array(
            [[(number, low), (number, high), (np.nan, np.nan)] for number, (low, high) in enumerate(ends, 1)]
        )
        caps = {"symbol": "line-ew-open", "size": 8, "color": "#E69F00"}
        traces.append(
            line(
                path[..., 0].ravel(),
                path[..., 1].ravel(),
                "#E69F00",
                t("95% interval"),
                mode="lines+markers",
                marker=caps,
            )
        )
    right: Trace = {"xaxis": "x2", "yaxis": "y2"}
    hover = [f"PC1–PC{number}: {t.number(share, '.1%')}" for number, share in zip(numbers, cumulative, strict=True)]
    marker = {"size": 8, "color": [PRIMARY if number <= analysis.count else NO_DATA for number in numbers]}
    traces += [
        line(
            numbers, cumulative, MUTED, mode="lines+markers", marker=marker, hoverinfo="text", hovertext=hover, **right
        ),
        line([0.5, shown + 0.5], [threshold] * 2, MUTED, dash="dot", width=1.2, **right),
    ]
    ticks = {
        "dtick": 1 if shown <= 12 else 2 if shown <= 16 else 5 if shown <= 50 else 20,
        "range": [0.4, shown + 0.6],
        "showgrid": False,
    }
    ticks |= {"tickangle": 0}
    top = 1.1 * cumulative[-1] if noise is None else 1.03  # without rules, there is no threshold to reach
    return figure(
        traces,
        height,
        barmode="overlay",
        xaxis=axis(t("Component"), domain=[0, 0.58], **ticks),
        yaxis=axis(t("Eigenvalue (variance)"), rangemode="tozero"),
        xaxis2=axis(
            t("Components kept"), domain=[0.68, 1], anchor="y2", **ticks | ({"dtick": 2} if 8 < shown <= 12 else {})
        ),
        yaxis2=axis(t("Cumulative share"), anchor="x2", tickformat=".0%", range=[0, top]),
    )
