"""Income and age as PCA sees them, and the scree plot of noise."""

from typing import Any

import numpy as np

from pca_core.base.i18n import Translator, msg
from pca_core.lessons.shared import marks
from pca_core.lessons.shared.marks import DOT, ORANGE, ORIGIN, RED, SKY_BLUE, dots, equal_axes, path
from pca_core.lessons.shared.panels import BARE, SECOND_PANEL, titled
from pca_core.lessons.standardise.computation import People, Scree, makeup
from pca_core.views.components.scree import eigenvalue_traces
from pca_core.views.shared.theme import LEGEND_ABOVE, MUTED, Figure, Trace, axis, figure, line, text

_ROOM_FOR_A_LABEL = 0.2  # of the bar; a label in a shorter part would be too small to read
_INCOME_TITLES = {
    "taka": msg("Monthly income (taka)"),
    "thousand": msg("Monthly income (thousands of taka)"),
    "lakh": msg("Monthly income (lakhs of taka)"),
}


def _title(words: str) -> dict[str, Any]:
    return {"text": titled(words), "x": 0.5, "xanchor": "center", "y": 0.98, "font": {"size": 16}}


def people_as_usual(found: People, t: Translator, height: int) -> Figure:
    """Age against income with each axis stretched to fit, which hides the difference in scale."""
    points = found.centred.values
    title = _title(t("{count} simulated people", count=len(points)))
    x, y = axis(t(_INCOME_TITLES[found.unit]), tickformat=",~g", showgrid=True), axis(t("Age (years)"))
    return figure([dots(points, DOT, 8, opacity=0.7)], height, title=title, xaxis=x, yaxis=y)


def _part_of_pc1(share: float, label: str, colour: str) -> Trace:
    bar = {"type": "bar", "orientation": "h", "x": [share], "y": [0], "marker": {"color": colour}, "hoverinfo": "skip"}
    inside = {"textposition": "inside", "insidetextanchor": "middle", "textfont": {"size": 15, "color": "#1F2933"}}
    return bar | SECOND_PANEL | inside | {"text": [text(label) if share > _ROOM_FOR_A_LABEL else ""]}


def people_to_scale(found: People, standardised: bool, t: Translator, height: int) -> Figure:
    """The people as PCA sees them, with PC1, over a bar of each column's part in it."""
    if standardised:
        plane, title = found.standardised, t("Standardised")
        names = t("Income (standard deviations)"), t("Age (standard deviations)")
    else:
        plane, title = found.centred, t("Centred only, to one scale")
        names = t(_INCOME_TITLES[found.unit]), t("Age (years)")
    size = 1.1 * float(np.abs(plane.centred).max())
    income, age = makeup(plane)
    traces = [
        path(marks.through_origin(plane.axes[:, 0], marks.PAST_THE_EDGE * size), RED),
        dots(plane.centred, DOT, 6, opacity=0.6),
        _part_of_pc1(income, t("Income {share:.0%}", share=income), ORANGE),
        _part_of_pc1(age, t("Age {share:.0%}", share=age), SKY_BLUE),
    ]
    axes = equal_axes(names, ORIGIN, (size, size))
    axes["yaxis"]["domain"] = [0.25, 1]
    axes["xaxis2"] = axis(t("What PC1, the line, is made of"), range=[0, 1], anchor="y2", fixedrange=True, **BARE)
    axes["yaxis2"] = axis(domain=[0, 0.1], anchor="x2", fixedrange=True, **BARE)
    return figure(traces, height, title=_title(title), showlegend=False, barmode="stack", **axes)


def scree_panel(scree: Scree, title: str, top: float, bars: bool, limits: bool, t: Translator, height: int) -> Figure:
    """A scree plot up to `top`, so that two can be compared by eye. Its `bars` and noise's `limits` can be withheld."""
    count = len(scree.eigenvalues)
    kept, rest, noise = eigenvalue_traces(scree.eigenvalues, scree.limits, scree.beaten if limits else 0, t)
    traces: list[Trace] = [kept | {"name": text(t("Beats noise"))}, rest | {"showlegend": False}] if bars else []
    traces.append(line([0.4, count + 0.6], [1, 1], MUTED, dash="dot", width=1.2))
    unknown = {"text": "?", "x": 0.5, "y": 0.55, "xref": "paper", "yref": "paper", "showarrow": False}
    return figure(
        traces + [noise] * limits,
        height,
        title=_title(title),
        barmode="overlay",
        showlegend=limits,
        legend=LEGEND_ABOVE | {"orientation": "v", "x": 1, "xanchor": "right", "y": 0.98, "yanchor": "top"},
        annotations=[] if bars else [unknown | {"font": {"size": 72, "color": MUTED}}],
        xaxis=axis(t("Component"), dtick=1, range=[0.4, count + 0.6], showgrid=False),
        yaxis=axis(t("Eigenvalue (variance)"), range=[0, 1.06 * top]),
    )
