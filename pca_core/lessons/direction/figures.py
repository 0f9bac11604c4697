"""A cloud with a line to turn, or turning itself, beside a gauge of where its variance lies."""

from typing import Any

import numpy as np

from pca_core.base.arrays import Floats, spread_positions
from pca_core.base.i18n import Translator
from pca_core.lessons.direction.computation import Cloud, View
from pca_core.lessons.shared.animation import slider, xy
from pca_core.lessons.shared.marks import COMPONENT_COLOURS, DOT, arrow, dots, equal_axes, joined, path
from pca_core.views.shared.theme import CATEGORY_COLOURS, CLEAR, MUTED, Figure, Trace, figure, line, text

_ALONG, _ACROSS = CATEGORY_COLOURS[1], CATEGORY_COLOURS[3]
_CONTOUR = "rgba(135,146,160,0.55)"
_RESIDUALS_DRAWN = 32
_ON_GAUGE: Trace = {"xaxis": "x2", "yaxis": "y2"}


def _gauge_at(view: View, t: Translator) -> list[Trace]:
    total = view.along + view.across
    split = round(view.along / total, 4)
    # A label stays inside the gauge, however thin its part.
    heights = [min(max(split / 2, 0.03), 0.9), max(min((1 + split) / 2, 0.97), 0.1)]
    labels = [f"<b>{t.number(value, ',.2f' if total < 1000 else '.3g')}</b>" for value in (view.along, view.across)]
    return [{"y": [0, 0, split, split]}, {"y": [split, split, 1, 1]}, {"y": heights, "text": labels}]


def _gauge(names: tuple[str, str]) -> list[Trace]:
    parts = [
        line([0, 1, 1, 0], [], CLEAR, name, width=0, fill="toself", fillcolor=colour, **_ON_GAUGE)
        for name, colour in zip(names, (_ALONG, _ACROSS), strict=True)
    ]
    labels = line([0.5, 0.5], [], CLEAR, mode="text", textfont={"size": 14}, cliponaxis=False, **_ON_GAUGE)
    return [*(part | {"opacity": 0.7} for part in parts), labels]


def _arrows(cloud: Cloud, size: float) -> list[Floats]:
    """The original axes as one path, then PC1 and PC2; each is one standard deviation long."""
    plane, origin, head = cloud.plane, np.zeros(2), size / 22
    original = joined(arrow(origin, end, head) for end in np.diag(np.sqrt(np.diag(plane.covariance))))
    return [original, *(arrow(origin, end, head) for end in (plane.axes * np.sqrt(plane.eigenvalues)).T)]


def _arrow_traces(arrows: list[Floats], t: Translator) -> list[Trace]:
    styles = [(MUTED, t("Original axes"), 3), (COMPONENT_COLOURS[0], "PC1", 4), (COMPONENT_COLOURS[1], "PC2", 4)]
    return [
        path(points, colour, name, width=width) for points, (colour, name, width) in zip(arrows, styles, strict=False)
    ]


def _points(points: Floats) -> Trace:
    is_few = len(points) < 200
    return dots(points, DOT, 7 if is_few else 5, opacity=0.7 if is_few else 0.55)


def _animated(
    layers: tuple[list[Trace], list[Trace], list[Trace]],
    frames: dict[int, tuple[str, list[Trace]]],
    setting: tuple[str, int],
    axes: dict[str, Any],
    t: Translator,
    height: int,
) -> Figure:
    """The middle layer moves. Their order stands in for `zorder`, with which still traces vanish in an animation."""
    under, moving, over = layers
    traces = [trace | change for trace, change in zip(moving, frames[setting[1]][1], strict=True)]
    bare = {"showgrid": False, "zeroline": False, "showticklabels": False, "fixedrange": True, "range": [0, 1]}
    return figure(
        [*under, *traces, *over],
        height,
        **axes,
        xaxis2=bare | {"domain": [0.86, 1], "anchor": "y2", "title": {"text": text(t("Variance")), "standoff": 8}},
        yaxis2=bare | {"anchor": "x2"},
        sliders=[slider(setting[0], frames, setting[1], len(under))],
        dragmode=False,
    )


def _reach(outlines: list[Floats]) -> tuple[float, float]:
    wide, high = 1.04 * np.nanmax(np.abs(np.concatenate(outlines)), axis=0)
    return wide, high


def turning_line(cloud: Cloud, angle: int, revealed: bool, t: Translator, height: int) -> Figure:
    points, centre, contours = cloud.shown, cloud.plane.scaling.centre, joined(cloud.contours)
    reach = _reach([points, contours])
    size = max(reach)
    # Five hundred residuals would be a smear.
    some = points[spread_positions(len(points), _RESIDUALS_DRAWN)]
    frames = {}
    for view in cloud.lines():
        direction = view.basis[:, 0]
        feet = np.outer(some @ direction, direction)
        residuals = np.stack([some, feet, np.full_like(some, np.nan)], axis=1).reshape(-1, 2)
        moved = [xy(centre + part, size) for part in (residuals, np.outer([-9, 9], size * direction), feet)]
        caption = t("Your line, at {angle}°, holds {share:.1%}", angle=view.angle, share=view.along / cloud.plane.total)
        frames[int(view.angle)] = (caption, [*moved, *_gauge_at(view, t)])
    moving = [
        line([], [], _ACROSS, width=1.3),
        line([], [], _ALONG, width=2.5),
        dots(some, _ALONG, 6),
        *_gauge((t("Along your line"), t("Residuals"))),
    ]
    arrows = [centre + each for each in _arrows(cloud, size)[: 3 if revealed else 1]]
    under = [path(centre + contours, _CONTOUR, width=1), _points(centre + points)]
    first, second = (t.short(name) for name in cloud.names) if cloud.names else ("x", "y")
    axes = equal_axes((first, second), centre, reach, domain=[0, 0.83])
    return _animated((under, moving, _arrow_traces(arrows, t)), frames, ("angle", angle), axes, t, height)


def turning_cloud(cloud: Cloud, turn: int, t: Translator, height: int) -> Figure:
    points, contours, views = cloud.shown, joined(cloud.contours), cloud.turns()
    reach = _reach([part @ view.basis for view in views for part in (points, contours)])
    size = max(reach)
    arrows = _arrows(cloud, size)
    frames = {
        step: (
            t("Turned by {angle:.0f}°, the correlation is {r:.2f}", angle=abs(view.angle), r=view.correlation),
            [*(xy(part @ view.basis, size) for part in (contours, points, *arrows)), *_gauge_at(view, t)],
        )
        for step, view in enumerate(views)
    }
    moving = [
        path(contours, _CONTOUR, width=1),
        _points(points),
        *_arrow_traces(arrows, t),
        *_gauge((t("Horizontal"), t("Vertical"))),
    ]
    axes = equal_axes((t("PC1, once turned"), t("PC2, once turned")), np.zeros(2), reach, domain=[0, 0.83])
    for each in axes.values():
        each |= {"zeroline": True, "zerolinecolor": _CONTOUR}
    return _animated(([], moving, []), frames, ("turn", turn), axes, t, height)
