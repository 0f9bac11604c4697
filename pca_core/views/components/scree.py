"""Eigenvalues against noise, and their cumulative share."""

import numpy as np

from pca_core.analysis import Analysis
from pca_core.base.i18n import Translator
from pca_core.views.shared import theme
from pca_core.views.shared.theme import ACCENT, MUTED, NO_DATA, PRIMARY, Figure, Trace, axis, line, marked, text

_USUALLY_SHOWN, _MOST_SHOWN = 25, 200  # more than usual only so as to show three past those kept
_INTERVAL_COLOUR = "#E69F00"
_ON_THE_RIGHT = {"xaxis": "x2", "yaxis": "y2"}


def eigenvalue_traces(eigenvalues: np.ndarray, limits: np.ndarray | None, kept: int, t: Translator) -> list[Trace]:
    """Bars, of which the first `kept` are coloured, and a line through the `limits` of noise if there are any."""
    numbers, traces = np.arange(1, len(eigenvalues) + 1), []
    hover = [f"PC{number}: {t.number(value, '.4g')}" for number, value in zip(numbers, eigenvalues, strict=True)]
    for part, colour, name in ((slice(kept), PRIMARY, t("Kept")), (slice(kept, None), NO_DATA, t("Not kept"))):
        bars = {"type": "bar", "x": numbers[part], "y": eigenvalues[part], "marker": {"color": colour}}
        traces.append(bars | {"name": text(name)} | theme.hovering(hover[part]))
    if limits is not None:
        traces.append(line(numbers, limits[: len(numbers)], ACCENT, t("What noise reaches"), "dash"))
    return traces


def scree(analysis: Analysis, t: Translator, height: int = 400) -> Figure:
    """On the left the eigenvalues, with their limits and intervals; on the right their cumulative share."""
    fit, noise = analysis.fit, analysis.noise
    shown = min(len(fit.eigenvalues), max(_USUALLY_SHOWN, analysis.count + 3), _MOST_SHOWN)
    traces = eigenvalue_traces(fit.eigenvalues[:shown], None if noise is None else noise.limits, analysis.count, t)
    if analysis.prepared.is_standardized:
        traces.append(line([0.5, shown + 0.5], [1, 1], MUTED, t("Kaiser's limit"), "dot", 1.2))
    if analysis.uncertainty is not None:
        traces.append(_intervals(analysis.uncertainty.eigenvalue_intervals[:shown], t))
    cumulative = np.cumsum(fit.explained)[:shown]
    top = 1.1 * cumulative[-1] if noise is None else 1.03  # without rules, there is no threshold to reach
    return theme.figure(
        traces + _cumulative_traces(analysis, cumulative, t),
        height,
        barmode="overlay",
        xaxis=axis(t("Component"), domain=[0, 0.58], **_ticks(shown, room=12)),
        yaxis=axis(t("Eigenvalue (variance)"), rangemode="tozero"),
        xaxis2=axis(t("Components kept"), domain=[0.68, 1], anchor="y2", **_ticks(shown, room=8)),
        yaxis2=axis(t("Cumulative share"), anchor="x2", tickformat=".0%", range=[0, top]),
    )


def _intervals(ends: np.ndarray, t: Translator) -> Trace:
    x, y = theme.in_pieces([(number, low), (number, high)] for number, (low, high) in enumerate(ends, 1)).T
    caps = {"symbol": "line-ew-open", "size": 8, "color": _INTERVAL_COLOUR}
    return marked(line(x, y, _INTERVAL_COLOUR, t("95% interval")), caps)


def _cumulative_traces(analysis: Analysis, shares: np.ndarray, t: Translator) -> list[Trace]:
    numbers, threshold = np.arange(1, len(shares) + 1), analysis.spec.components.threshold
    hover = [f"PC1–PC{number}: {t.number(share, '.1%')}" for number, share in zip(numbers, shares, strict=True)]
    marker = {"size": 8, "color": [PRIMARY if number <= analysis.count else NO_DATA for number in numbers]}
    limit = line([0.5, len(shares) + 0.5], [threshold] * 2, MUTED, dash="dot", width=1.2)
    return [marked(line(numbers, shares, MUTED), marker, hover) | _ON_THE_RIGHT, limit | _ON_THE_RIGHT]


def _ticks(shown: int, room: int) -> dict[str, object]:
    """For an axis of components that has `room` for so many numbers before some must be skipped."""
    step = 1 if shown <= room else 2 if shown <= 16 else 5 if shown <= 50 else 20
    return {"dtick": step, "range": [0.4, shown + 0.6], "showgrid": False, "tickangle": 0}
