"""A model on components against the same model on the original columns."""

from typing import Any

import numpy as np

from pca_core.base.arrays import Floats, generator
from pca_core.base.i18n import Translator
from pca_core.lessons.models.computation import COEFFICIENTS, NeighbourTrial, RegressionTrial
from pca_core.lessons.shared.marks import DOT
from pca_core.lessons.shared.panels import STACKED, caption, on_panel, panel_axes, titled
from pca_core.views.shared.theme import ACCENT, MUTED, Figure, Trace, axis, category_axis, figure, line, text

Axis = dict[str, Any]

_SAMPLES_DRAWN = 50
_LEGEND_BELOW = {"orientation": "h", "x": 0, "y": 0, "yref": "container", "yanchor": "bottom", "font": {"size": 14}}
_MARGIN = {"l": 10, "r": 10, "t": 34, "b": 10}


def _curve(counts: Any, values: Floats, style: str, marked: int, name: str, t: Translator) -> Trace:
    marker = {"size": [15 if at == marked else 7 for at in range(len(values))], "opacity": 1, "line": {"width": 0}}
    hover = [f"k = {t.number(k)}: {t.number(value, style)}" for k, value in zip(counts, values, strict=True)]
    return line(
        counts, values, DOT, name, width=2.5, mode="lines+markers", marker=marker, hoverinfo="text", hovertext=hover
    )


def _two_panels(
    first: tuple[Axis, Axis], second: tuple[Axis, Axis], split: float, height: int, narrow: bool
) -> dict[str, Any]:
    """The height and axes of two panels: side by side, the first ending at `split`, or stacked if `narrow`."""
    whole = [0, 1]
    domains = [(whole, [0.5, 1]), (whole, [0, 0.3])] if narrow else [([0, split], whole), ([split + 0.1, 1], whole)]
    layout = {"height": round(STACKED * height) if narrow else height}
    for panel, ((x, y), (across, up)) in enumerate(zip((first, second), domains, strict=True)):
        layout |= panel_axes(panel, x | {"domain": across}, y | {"domain": up})
    return layout


def accuracy_and_time(trial: NeighbourTrial, t: Translator, height: int, narrow: bool = False) -> Figure:
    ends, plain = [trial.counts[0], trial.counts[-1]], t("All {columns} columns, no PCA", columns=trial.columns)
    traces = [
        _curve(trial.counts, trial.accuracies, ".1%", trial.enough, t("On k components"), t),
        line(ends, [trial.plain_accuracy] * 2, ACCENT, plain, "dash"),
        _curve(trial.counts, 1000 * trial.seconds, ".1f", trial.enough, "", t) | on_panel(1),
        line(ends, [1000 * trial.plain_seconds] * 2, ACCENT, dash="dash") | on_panel(1),
    ]
    across = axis(t("Components, k"), type="log", tickvals=[1, 2, 4, 8, 16, 32, 64], showgrid=False)
    accuracy, time = {"tickformat": ".0%", "range": [0, 1.03]}, {"rangemode": "tozero"}
    return figure(
        traces,
        **_two_panels((across, accuracy), (across, time), 0.46, height, narrow),
        annotations=[caption(0, titled(t("Accuracy"))), caption(1, titled(t("Time to classify (ms)")))],
        legend=_LEGEND_BELOW,
        margin=_MARGIN,
        dragmode=False,
    )


def coefficients_and_error(
    trial: RegressionTrial, count: int, t: Translator, height: int, narrow: bool = False
) -> Figure:
    inputs, counts = np.arange(len(COEFFICIENTS)), list(range(1, len(COEFFICIENTS) + 1))
    jitter = generator().uniform(-0.1, 0.1, (_SAMPLES_DRAWN, len(inputs)))

    def dots(estimates: Floats, shift: float, colour: str, symbol: str, name: str) -> Trace:
        return {
            "type": "scatter",
            "mode": "markers",
            "x": (inputs + shift + jitter).ravel(),
            "y": estimates[:_SAMPLES_DRAWN].ravel(),
            "marker": {"color": colour, "size": 5, "opacity": 0.6, "symbol": symbol},
            "name": text(name),
            "hoverinfo": "skip",
        }

    true_x, true_y = (inputs[:, None] + [-0.42, 0.42, np.nan]).ravel(), COEFFICIENTS.repeat(3)
    traces = [
        dots(trial.estimates[-1], -0.2, ACCENT, "diamond", t("Least squares")),
        dots(trial.estimates[count - 1], 0.2, DOT, "circle", t("On components")),
        line(true_x, true_y, MUTED, t("True value"), width=3),
        line([1, counts[-1]], [trial.errors[-1]] * 2, ACCENT, dash="dash") | on_panel(1),
        _curve(counts, trial.errors, ".2f", count - 1, "", t) | on_panel(1),
    ]
    # A steady range, so that the dots are seen to spread as the correlation grows.
    reach = max(4, 1.05 * np.abs(trial.estimates[:, :_SAMPLES_DRAWN] - 1).max())
    names = category_axis([f"x{t.number(number)}" for number in counts], **axis(t("Input")))
    components = axis(t("Components, k"), dtick=1, showgrid=False)
    return figure(
        traces,
        **_two_panels((names, {"range": [1 - reach, 1 + reach]}), (components, {}), 0.6, height, narrow),
        annotations=[
            caption(0, titled(t("Coefficients from {samples} samples", samples=_SAMPLES_DRAWN))),
            caption(1, titled(t("Error on new rows"))),
        ],
        legend=_LEGEND_BELOW | {"itemsizing": "constant"},
        margin=_MARGIN,
        dragmode=False,
    )
