"""The little table as points, with what each step adds."""

import numpy as np

from pca_core.base.arrays import Floats
from pca_core.base.i18n import Translator
from pca_core.lessons.shared.marks import COMPONENT_COLOURS, DOT, arrow, dots, equal_axes, joined, path
from pca_core.lessons.steps.computation import Working
from pca_core.views.shared.theme import CATEGORY_COLOURS, CLEAR, MUTED, Figure, Trace, figure


def _products(centred: Floats, t: Translator) -> list[Trace]:
    """Each row's x times y is the area of a rectangle; the covariance is their signed sum over n - 1."""
    products = centred.prod(axis=1)
    return [
        path(
            np.array([(0, 0), (x, 0), (x, y), (0, y), (0, 0)]),
            colour,
            name,
            width=1,
            fill="toself",
            fillcolor=fill,
            showlegend=at == 0,
        )
        for rows, name, colour, fill in (
            (products > 0, t("x·y is positive"), CATEGORY_COLOURS[1], "rgba(230,159,0,0.2)"),
            (products < 0, t("x·y is negative"), CATEGORY_COLOURS[3], "rgba(204,121,167,0.2)"),
        )
        for at, (x, y) in enumerate(centred[rows])
    ]


def _axes(axes: Floats, size: float) -> list[Trace]:
    """Drawn at a length that can be seen, since an eigenvalue may be 0."""
    return [
        trace
        for number, (direction, colour) in enumerate(zip(axes.T, COMPONENT_COLOURS, strict=True), 1)
        for trace in (
            path(np.outer([-9, 9], size * direction), colour, dash="dot", width=1),
            path(arrow(np.zeros(2), 0.6 * size * direction, size / 12), colour, f"PC{number}", width=3.5),
        )
    ]


def step_figure(working: Working, step: str, t: Translator, height: int) -> Figure:
    plane = working.plane
    centred = plane.centred
    shown = np.vstack([centred, plane.values]) if step == "centre" else np.vstack([centred, -centred])
    low, high = shown.min(axis=0), shown.max(axis=0)
    size = 0.7 * float((high - low).max()) if not working.is_one_point else 1 + float(np.abs(shown).max())
    traces: list[Trace] = []
    if step == "centre":
        hollow = {"color": CLEAR, "size": 15, "line": {"color": MUTED, "width": 2}}
        traces = [
            path(joined(zip(plane.values, centred, strict=True)), MUTED, dash="dot", width=1),
            dots(plane.values, name=t("As given"), marker=hollow),
        ]
    elif step == "covariance":
        traces = _products(centred, t)
    elif not working.is_one_point:
        traces = _axes(working.svd.axes if step == "svd" else plane.axes, size)
    if step == "projection":
        feet = np.outer(plane.scores[:, 0], plane.axes[:, 0])
        diamond = {"color": CLEAR, "size": 14, "symbol": "diamond", "line": {"color": CATEGORY_COLOURS[1], "width": 2}}
        traces += [
            path(joined(zip(centred, feet, strict=True)), CATEGORY_COLOURS[3], width=2),
            dots(feet, name=t("Projected"), marker=diamond),
        ]
    numbers = [t.number(number) for number in range(1, len(centred) + 1)]
    traces.append(dots(centred, DOT, 11, t("Centred"), mode="markers+text", text=numbers, textposition="top left"))
    axes = equal_axes(("x", "y"), (low + high) / 2, (size, size))
    for each in axes.values():
        each |= {"zeroline": True, "zerolinecolor": MUTED, "showgrid": True, "showline": False}
    return figure(traces, height, showlegend=True, **axes)
