"""Charts that check or explain a result."""

import numpy as np
import pandas as pd

from pca_core.analysis import Analysis
from pca_core.base.arrays import spread_positions
from pca_core.base.i18n import Translator
from pca_core.prepare.numbers.prepared import Numbers
from pca_core.views.shared import theme
from pca_core.views.shared.labels import CROWDED, Canvas
from pca_core.views.shared.points import drawn_rows, markers, name_trace
from pca_core.views.shared.theme import ACCENT, DIVERGING, MUTED, NO_DATA, PRIMARY, Figure, axis, figure, line, text

_MOST_BARS = 15
_MOST_COUNTED = 50_000  # rows; more do not change a histogram's shape


def bars(values: pd.Series, title: str, t: Translator, style: str = ".2f") -> Figure:
    """The largest values by size, as labelled horizontal bars coloured by sign."""
    shown = values[values.abs().nlargest(_MOST_BARS).index].sort_values()
    trace = {
        "type": "bar",
        "orientation": "h",
        "x": shown.to_numpy(),
        "y": list(range(len(shown))),
        "marker": {"color": [PRIMARY if value >= 0 else DIVERGING[1] for value in shown]},
        "text": [t.number(value, style) for value in shown],
        "textposition": "outside",
        "cliponaxis": False,
        "hoverinfo": "skip",
    }
    low, high = min(shown.min(), 0), max(shown.max(), 0)
    room = 0.14 * (high - low)
    across = axis(title, range=[low - room * (low < 0), high + room], fixedrange=True)
    side = theme.category_axis([t.short(name, 40) for name in shown.index], fixedrange=True)
    return figure([trace], 80 + 26 * len(shown), xaxis=across, yaxis=side, showlegend=False)


def before_and_after(prepared: Numbers, indicator: str, t: Translator) -> Figure:
    """Two histograms of one indicator: as it was read, and as it enters PCA with its filled gaps apart."""
    rows, column = spread_positions(len(prepared.ids), _MOST_COUNTED), prepared.indicators.get_loc(indicator)
    scaling = prepared.scaling
    after = (prepared.values[rows, column] - scaling.centre[column]) / scaling.scale[column]
    before, filled = prepared.rows.values[rows, column], np.isnan(prepared.rows.values[rows, column])
    traces = []
    for values, everything, colour, name, side in (
        (before[~filled], before[~filled], NO_DATA, t("Before"), ""),
        (after[~filled], after, PRIMARY, t("After"), "2"),
        (after[filled], after, ACCENT, t("Filled"), "2"),
    ):
        counts, edges = np.histogram(values, np.linspace(everything.min(), everything.max(), 21))
        if len(values):
            place = {"x": (edges[1:] + edges[:-1]) / 2, "y": counts, "xaxis": f"x{side}", "yaxis": f"y{side}"}
            traces.append({"type": "bar", "marker": {"color": colour}, "name": name, "hoverinfo": "y", **place})
    return figure(
        traces,
        270,
        barmode="stack",
        bargap=0.06,
        xaxis=axis(t.short(indicator, 50), domain=[0, 0.46]),
        yaxis=axis(t("Rows")),
        xaxis2=axis(t("As it enters PCA"), domain=[0.54, 1], anchor="y2"),
        yaxis2=axis(anchor="x2"),
    )


def outlier_map(analysis: Analysis, t: Translator) -> Figure:
    """Each row's distance along the components against its distance from them. Rows past a limit are named."""
    distances, limits = analysis.quality.distances.to_numpy(), np.array(analysis.quality.distance_limits)
    rows = drawn_rows(distances)
    points, labels = distances[rows], analysis.prepared.labels.iloc[rows].tolist()
    beyond = (points > limits).any(axis=1)
    canvas = Canvas.around(np.vstack([points, limits, [0, 0]]), 800, 320, equal=False)
    canvas.avoid(points[:CROWDED])
    hover = np.array([text(t.name(label)) for label in labels], dtype=object)
    ordinary, unusual = {"color": PRIMARY, "size": 8, "opacity": 0.7}, {"color": ACCENT, "size": 9, "symbol": "diamond"}
    traces = [
        markers(points[~beyond], ordinary, t("Ordinary"), hover[~beyond].tolist()),
        markers(points[beyond], unusual, t("Unusual"), hover[beyond].tolist()),
        line([limits[0]] * 2, [0, canvas.high[1]], MUTED, t("97.5% limit"), "dash", 1),
        line([0, canvas.high[0]], [limits[1]] * 2, MUTED, dash="dash", width=1),
        name_trace(canvas, points, labels, np.argsort(-(points / limits.clip(1e-12)).max(axis=1))[: beyond.sum()], t),
    ]
    across = axis(t("Score distance: far out along the components"), range=[0, canvas.high[0]], showgrid=False)
    up = axis(t("Residual distance: a pattern of its own"), range=[canvas.low[1], canvas.high[1]], showgrid=False)
    return figure(traces, 410, xaxis=across, yaxis=up)
