"""Ranks with their intervals, as a chart and as a map."""

import numpy as np
import pandas as pd

from pca_core.analysis import Analysis
from pca_core.base.i18n import Translator
from pca_core.views.data.findings import dated_title
from pca_core.views.ranking.findings import priority_count
from pca_core.views.shared.colouring import Colouring
from pca_core.views.shared.points import markers
from pca_core.views.shared.theme import ACCENT, MUTED, PRIMARY, Figure, Trace, axis, category_axis, figure, line

_MOST_SHOWN = 70  # room for all 64 districts
_CHANCE_EDGES = [0.1, 0.5, 0.9]
_CHANCE_COLOURS = ["#EEF1F4", "#FAD9A8", "#E08A2E", "#8A3F03"]


def rank_chart(analysis: Analysis, t: Translator, shown: int) -> Figure:
    """The `shown` lowest rows, lowest first: each rank in its interval, and its chance of being on the list."""
    index, intervals, count = analysis.ranked, analysis.rank_intervals, priority_count(analysis)
    ids = index.lowest(min(shown, _MOST_SHOWN))[:_MOST_SHOWN]
    ranks = pd.DataFrame({"rank": index.ranks, "low": intervals.low, "high": intervals.high}).loc[ids]
    ranks, is_listed = ranks.reset_index(drop=True), ids.isin(index.lowest(count))
    reach, total, best = [len(ids) - 0.4, -0.6], len(index.ranks), ranks["low"].min()
    traces = [
        *_ranks_in_intervals(ranks[is_listed], ACCENT, "circle", t("Lowest {count}", count=count), t),
        *_ranks_in_intervals(ranks[~is_listed], PRIMARY, "diamond", t("Next"), t),
        line([total - count + 0.5] * 2, reach, MUTED, dash="dash", width=1),
        {"type": "scatter", "x": [None], "y": [None], "yaxis": "y2", "showlegend": False},  # or that axis is not drawn
    ]
    room, title = 0.03 * (total - best) + 0.5, dated_title(analysis, t("Rank and its interval"), t)
    across = axis(title, range=[total + room, best - room], fixedrange=True, zeroline=False)
    left = category_axis([t.short(name, 26) for name in analysis.prepared.labels[ids]], range=reach, fixedrange=True)
    chances = [t.number(percent / 100, ".0%") for percent in intervals.percent_among_last(count)[ids]]
    right = category_axis(chances, side="right", overlaying="y", range=reach, fixedrange=True)
    right |= axis(t("Chance of being among the lowest {count}", count=count))
    return figure(traces, 110 + len(ids) * (21 if len(ids) <= 30 else 15), xaxis=across, yaxis=left, yaxis2=right)


def _ranks_in_intervals(ranks: pd.DataFrame, colour: str, symbol: str, name: str, t: Translator) -> list[Trace]:
    """`ranks` has the columns rank, low and high, by line of the chart."""
    ends, lines = np.column_stack([ranks["low"], ranks["high"], np.full(len(ranks), np.nan)]), ranks.index.to_numpy()
    hover = [t("Rank {rank}, from {low} to {high}", **row) for row in ranks.to_dict("records")]
    marker = {"color": colour, "size": 10, "symbol": symbol}
    dots = markers(np.column_stack([ranks["rank"], lines]), marker, name, hover)
    return [line(ends.ravel(), lines.repeat(3), colour, width=4, opacity=0.4), dots]


def chance_colouring(analysis: Analysis, t: Translator) -> Colouring:
    """Rows in four classes, by their chance of being on the priority list."""
    count = priority_count(analysis)
    chances = analysis.rank_intervals.chance_among_last(count)
    names = [t("Under 10%"), t("10% to 50%"), t("50% to 90%"), t("90% or more")]
    classes = pd.Series(np.digitize(chances, _CHANCE_EDGES), chances.index)
    title = dated_title(analysis, t("Chance of being among the lowest {count}", count=count), t)
    return Colouring(title, classes, names, palette=_CHANCE_COLOURS)
