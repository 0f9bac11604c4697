"""A model on components against the same model on the original columns."""

from dataclasses import replace
from typing import Any

import numpy as np

from pca_core.base.arrays import Floats, generator
from pca_core.base.i18n import Translator
from pca_core.lessons.models.computation import COEFFICIENTS, NeighbourTrial, RegressionTrial
from pca_core.lessons.shared.marks import DOT, RED, dots
from pca_core.lessons.shared.panels import STACKED, Panel, panelled, titled
from pca_core.views.shared.theme import MUTED, Figure, Trace, axis, category_axis, line

_SAMPLES_DRAWN = 50  # more would hide one another
_LEGEND_BELOW = {"orientation": "h", "x": 0, "y": 0, "yref": "container", "yanchor": "bottom", "font": {"size": 14}}
_MARGIN = {"l": 10, "r": 10, "t": 34, "b": 10}


def _curve(counts: list[int], values: Floats, style: str, marked: int, name: str, t: Translator) -> Trace:
    marker = {"size": [15 if at == marked else 7 for at in range(len(values))], "opacity": 1, "line": {"width": 0}}
    hover = [f"k = {t.number(k)}: {t.number(value, style)}" for k, value in zip(counts, values, strict=True)]
    dotted = {"mode": "lines+markers", "marker": marker, "hoverinfo": "text", "hovertext": hover}
    return line(counts, values, DOT, name, width=2.5) | dotted


def _without_pca(counts: list[int], value: float, name: str = "") -> Trace:
    return line([counts[0], counts[-1]], [value, value], RED, name, "dash")


def _pair(panels: list[Panel], split: float, height: int, narrow: bool, **legend: Any) -> Figure:
    """Two panels side by side, the first ending at `split`, or stacked if `narrow`."""
    whole = [0, 1]
    domains = [(whole, [0.5, 1]), (whole, [0, 0.3])] if narrow else [([0, split], whole), ([split + 0.1, 1], whole)]
    placed = [
        replace(panel, x=panel.x | {"domain": across}, y=panel.y | {"domain": up})
        for panel, (across, up) in zip(panels, domains, strict=True)
    ]
    height = round(STACKED * height) if narrow else height
    return panelled(placed, height, legend=_LEGEND_BELOW | legend, margin=_MARGIN)


def accuracy_and_time(trial: NeighbourTrial, t: Translator, height: int, narrow: bool = False) -> Figure:
    """Each against the number of components, with a dashed level for all columns."""
    counts, plain = trial.counts, t("All {columns} columns, no PCA", columns=trial.columns)
    accuracy = _curve(counts, trial.accuracies, ".1%", trial.enough, t("On k components"), t)
    time = _curve(counts, 1000 * trial.seconds, ".1f", trial.enough, "", t)
    x = axis(t("Components, k"), type="log", tickvals=[1, 2, 4, 8, 16, 32, 64], showgrid=False)
    shares, from_zero = {"tickformat": ".0%", "range": [0, 1.03]}, {"rangemode": "tozero"}
    left = Panel(titled(t("Accuracy")), [accuracy, _without_pca(counts, trial.plain_accuracy, plain)], x, shares)
    times = [time, _without_pca(counts, 1000 * trial.plain_seconds)]
    return _pair([left, Panel(titled(t("Time to classify (ms)")), times, x, from_zero)], 0.46, height, narrow)


def _coefficients(trial: RegressionTrial, count: int, t: Translator) -> Panel:
    """For each input, some samples' estimates by least squares and on `count` components, around its true value."""
    inputs, estimates = np.arange(len(COEFFICIENTS)), trial.estimates[:, :_SAMPLES_DRAWN]
    across = inputs + generator().uniform(-0.1, 0.1, estimates.shape[1:])
    dashes = (inputs[:, None] + [-0.42, 0.42, np.nan]).ravel()

    def swarm(found: Floats, shift: float, colour: str, symbol: str, name: str) -> Trace:
        points = np.column_stack([(across + shift).ravel(), found.ravel()])
        return dots(points, colour, 5, name, {"opacity": 0.6, "symbol": symbol})

    traces = [
        swarm(estimates[-1], -0.2, RED, "diamond", t("Least squares")),
        swarm(estimates[count - 1], 0.2, DOT, "circle", t("On components")),
        line(dashes, COEFFICIENTS.repeat(3), MUTED, t("True value"), width=3),
    ]
    # A steady range, so that the dots are seen to spread as the correlation grows.
    reach = max(4, 1.05 * np.abs(estimates - 1).max())
    names = category_axis([f"x{t.number(at + 1)}" for at in range(len(inputs))], **axis(t("Input")))
    title = t("Coefficients from {samples} samples", samples=_SAMPLES_DRAWN)
    return Panel(titled(title), traces, names, {"range": [1 - reach, 1 + reach]})


def coefficients_and_error(trial: RegressionTrial, k: int, t: Translator, height: int, narrow: bool = False) -> Figure:
    """The coefficients on `k` components, beside the error on new rows for every number of them."""
    counts = list(range(1, len(COEFFICIENTS) + 1))
    curves = [_without_pca(counts, trial.errors[-1]), _curve(counts, trial.errors, ".2f", k - 1, "", t)]
    errors = Panel(titled(t("Error on new rows")), curves, axis(t("Components, k"), dtick=1, showgrid=False), {})
    return _pair([_coefficients(trial, k, t), errors], 0.6, height, narrow, itemsizing="constant")
