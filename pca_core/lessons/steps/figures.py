"""The little table as points, with what each step adds."""

import numpy as np

from pca_core.base.arrays import Floats
from pca_core.base.i18n import Translator
from pca_core.lessons.shared import marks
from pca_core.lessons.shared.marks import DOT, ORANGE, PINK, arrow, dots, equal_axes, joined, path
from pca_core.lessons.steps.computation import Working
from pca_core.views.shared.theme import CLEAR, MUTED, Figure, Trace, figure


def _products(centred: Floats, t: Translator) -> list[Trace]:
    """Each row's x times y is the area of a rectangle; the covariance is their signed sum over n - 1."""
    products, corners = centred.prod(axis=1), np.array([(0, 0), (1, 0), (1, 1), (0, 1), (0, 0)])
    return [
        path(corners * point, colour, name, width=1, fill="toself", fillcolor=fill, showlegend=at == 0)
        for rows, name, colour, fill in (
            (products > 0, t("x·y is positive"), ORANGE, "rgba(230,159,0,0.2)"),
            (products < 0, t("x·y is negative"), PINK, "rgba(204,121,167,0.2)"),
        )
        for at, point in enumerate(centred[rows])
    ]


def _axes(axes: Floats, size: float) -> list[Trace]:
    """Drawn at a length that can be seen, since an eigenvalue may be 0."""
    traces = []
    for direction, colour, name in zip(axes.T, marks.COMPONENT_COLOURS, ("PC1", "PC2"), strict=True):
        traces.append(path(marks.through_origin(direction, marks.PAST_THE_EDGE * size), colour, dash="dot", width=1))
        traces.append(path(arrow(0.6 * size * direction, size / 12), colour, name, width=3.5))
    return traces


def step_figure(working: Working, step: str, t: Translator, height: int) -> Figure:
    """The centred points, over the marks of `step`, which is a key of `findings.STEPS`."""
    plane = working.plane
    centred = plane.centred
    shown = np.vstack([centred, plane.values]) if step == "centre" else np.vstack([centred, -centred])
    low, high = shown.min(axis=0), shown.max(axis=0)
    size = 0.7 * float((high - low).max()) if not working.is_one_point else 1 + float(np.abs(shown).max())
    traces: list[Trace] = []
    if step == "centre":
        moves = path(joined(zip(plane.values, centred, strict=True)), MUTED, dash="dot", width=1)
        traces = [moves, dots(plane.values, CLEAR, 15, t("As given"), {"line": {"color": MUTED, "width": 2}})]
    elif step == "covariance":
        traces = _products(centred, t)
    elif not working.is_one_point:
        traces = _axes(working.svd.axes if step == "svd" else plane.axes, size)
    if step == "projection":
        feet = np.outer(plane.scores[:, 0], plane.axes[:, 0])
        diamonds = dots(feet, CLEAR, 14, t("Projected"), {"symbol": "diamond", "line": {"color": ORANGE, "width": 2}})
        traces += [path(joined(zip(centred, feet, strict=True)), PINK, width=2), diamonds]
    numbers = [t.number(number) for number in range(1, len(centred) + 1)]
    traces.append(dots(centred, DOT, 11, t("Centred"), mode="markers+text", text=numbers, textposition="top left"))
    squared_paper = {"zeroline": True, "zerolinecolor": MUTED, "showgrid": True, "showline": False}
    axes = equal_axes(("x", "y"), (low + high) / 2, (size, size), **squared_paper)
    return figure(traces, height, showlegend=True, **axes)
