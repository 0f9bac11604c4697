"""Income and age as PCA sees them, and the scree plot of noise."""

from typing import Any

import numpy as np

from pca_core.base.i18n import Translator, msg
from pca_core.lessons.shared.marks import COMPONENT_COLOURS, DOT, dots, equal_axes, path
from pca_core.lessons.standardise.computation import People, Scree, makeup
from pca_core.views.components.scree import eigenvalue_traces
from pca_core.views.shared.theme import CATEGORY_COLOURS, LEGEND_ABOVE, MUTED, Figure, Trace, axis, figure, line, text

_INCOME_TITLES = {
    "taka": msg("Monthly income (taka)"),
    "thousand": msg("Monthly income (thousands of taka)"),
    "lakh": msg("Monthly income (lakhs of taka)"),
}


def _title(words: str) -> dict[str, Any]:
    return {"text": f"<b>{text(words)}</b>", "x": 0.5, "xanchor": "center", "y": 0.98, "font": {"size": 16}}


def people_as_usual(found: People, t: Translator, height: int) -> Figure:
    """Each axis stretched to fit, which hides the difference in scale."""
    return figure(
        [dots(found.centred.values, DOT, 8, opacity=0.7)],
        height,
        title=_title(t("{count} simulated people", count=len(found.centred.values))),
        xaxis=axis(t(_INCOME_TITLES[found.unit]), tickformat=",~g", showgrid=True),
        yaxis=axis(t("Age (years)")),
    )


def people_to_scale(found: People, standardised: bool, t: Translator, height: int) -> Figure:
    plane = found.standardised if standardised else found.centred
    points = plane.centred
    size = 1.1 * float(np.abs(points).max())
    traces = [
        path(np.outer([-9, 9], size * plane.axes[:, 0]), COMPONENT_COLOURS[0], width=2),
        dots(points, DOT, 6, opacity=0.6),
    ]
    parts = makeup(plane)
    labels = (t("Income {share:.0%}", share=parts[0]), t("Age {share:.0%}", share=parts[1]))
    traces += [
        {
            "type": "bar",
            "orientation": "h",
            "x": [part],
            "y": [0],
            "text": [text(label) if part > 0.2 else ""],
            "textposition": "inside",
            "insidetextanchor": "middle",
            "textfont": {"size": 15, "color": "#1F2933"},
            "marker": {"color": colour},
            "hoverinfo": "skip",
            "xaxis": "x2",
            "yaxis": "y2",
        }
        for part, label, colour in zip(parts, labels, (CATEGORY_COLOURS[1], CATEGORY_COLOURS[4]), strict=True)
    ]
    titles = (
        (t("Income (standard deviations)"), t("Age (standard deviations)"))
        if standardised
        else (t(_INCOME_TITLES[found.unit]), t("Age (years)"))
    )
    axes = equal_axes(titles, np.zeros(2), (size, size))
    axes["yaxis"]["domain"] = [0.25, 1]
    bare = {"showgrid": False, "zeroline": False, "showticklabels": False, "fixedrange": True}
    return figure(
        traces,
        height,
        title=_title(t("Standardised") if standardised else t("Centred only, to one scale")),
        showlegend=False,
        barmode="stack",
        **axes,
        xaxis2=axis(t("What PC1, the line, is made of"), range=[0, 1], anchor="y2", **bare),
        yaxis2=axis("", domain=[0, 0.1], anchor="x2", **bare),
    )


def scree_panel(scree: Scree, title: str, top: float, bars: bool, limits: bool, t: Translator, height: int) -> Figure:
    """Two panels given the same `top` can be compared by eye."""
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
