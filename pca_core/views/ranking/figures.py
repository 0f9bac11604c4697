"""Ranks with their intervals, as a chart and as a map."""

import numpy as np
import pandas as pd

from pca_core.analysis import Analysis
from pca_core.base.i18n import Translator
from pca_core.views.data.findings import dated_title
from pca_core.views.ranking.findings import priority_count
from pca_core.views.shared.colouring import Colouring
from pca_core.views.shared.theme import ACCENT, MUTED, PRIMARY, Figure, axis, category_axis, figure, line, text

_MOST_SHOWN = 70
_CHANCE_EDGES = [0.1, 0.5, 0.9]
_CHANCE_COLOURS = ["#EEF1F4", "#FAD9A8", "#E08A2E", "#8A3F03"]


def rank_chart(analysis: Analysis, t: Translator, shown: int) -> Figure:
    """The lowest rows, lowest first."""
    index, intervals, count = analysis.ranked, analysis.rank_intervals, priority_count(analysis)
    ids = index.lowest(min(shown, _MOST_SHOWN))[:_MOST_SHOWN]
    ranks, low, high = (part[ids].to_numpy() for part in (index.ranks, intervals.low, intervals.high))
    chances, rows, is_listed = (
        intervals.percent_among_last(count)[ids] / 100,
        np.arange(len(ids)),
        ids.isin(index.lowest(count)),
    )
    hover = np.array(
        [
            t("Rank {rank}, from {low} to {high}", rank=a, low=b, high=c)
            for a, b, c in zip(ranks, low, high, strict=True)
        ]
    )
    traces = []
    for own, colour, symbol, name in (
        (is_listed, ACCENT, "circle", t("Lowest {count}", count=count)),
        (~is_listed, PRIMARY, "diamond", t("Next")),
    ):
        gap = np.full(own.sum(), np.nan)
        traces.append(
            line(np.column_stack([low[own], high[own], gap]).ravel(), rows[own].repeat(3), colour, width=4, opacity=0.4)
        )
        marker = {"color": colour, "size": 10, "symbol": symbol}
        traces.append(
            {
                "type": "scatter",
                "mode": "markers",
                "x": ranks[own],
                "y": rows[own],
                "marker": marker,
                "name": text(name),
                "hoverinfo": "text",
                "hovertext": hover[own].tolist(),
            }
        )
    reach, total = [len(ids) - 0.4, -0.6], len(index.ranks)
    traces.append(line([total - count + 0.5] * 2, reach, MUTED, dash="dash", width=1))
    traces.append({"type": "scatter", "x": [None], "y": [None], "yaxis": "y2", "showlegend": False})
    side = category_axis(
        [t.number(chance, ".0%") for chance in chances], side="right", overlaying="y", range=reach, fixedrange=True
    )
    room = 0.03 * (total - low.min()) + 0.5
    return figure(
        traces,
        110 + len(ids) * (21 if len(ids) <= 30 else 15),
        xaxis=axis(
            dated_title(analysis, t("Rank and its interval"), t),
            range=[total + room, low.min() - room],
            fixedrange=True,
            zeroline=False,
        ),
        yaxis=category_axis(
            [t.short(name, 26) for name in analysis.prepared.labels[ids]], range=reach, fixedrange=True
        ),
        yaxis2=side | axis(t("Chance of being among the lowest {count}", count=count)),
    )


def chance_colouring(analysis: Analysis, t: Translator) -> Colouring:
    count = priority_count(analysis)
    chances = analysis.rank_intervals.chance_among_last(count)
    names = [t("Under 10%"), t("10% to 50%"), t("50% to 90%"), t("90% or more")]
    classes = pd.Series(np.digitize(chances, _CHANCE_EDGES), chances.index)
    title = dated_title(analysis, t("Chance of being among the lowest {count}", count=count), t)
    return Colouring(title, classes, names, palette=_CHANCE_COLOURS)
