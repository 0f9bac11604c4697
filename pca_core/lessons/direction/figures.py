"""A cloud with a line to turn, or turning itself, beside a gauge of where its variance lies."""

import numpy as np

from pca_core.base.arrays import Floats, spread_positions
from pca_core.base.i18n import Translator
from pca_core.lessons.direction.computation import Cloud, View
from pca_core.lessons.shared import marks
from pca_core.lessons.shared.animation import slider, xy
from pca_core.lessons.shared.marks import DOT, ORANGE, ORIGIN, PINK, arrow, dots, equal_axes, joined, path
from pca_core.lessons.shared.panels import BARE, SECOND_PANEL
from pca_core.views.shared.theme import CLEAR, MUTED, Figure, Trace, figure, line, text

_ALONG, _ACROSS, _CONTOUR = ORANGE, PINK, "rgba(135,146,160,0.55)"
_RESIDUALS_DRAWN = 32  # five hundred would be a smear
_FEW_POINTS = 200  # so few have room for larger dots


def _gauge_at(view: View, t: Translator) -> list[Trace]:
    total = view.along + view.across
    split = round(view.along / total, 4)
    # A label stays inside the gauge, however thin its part.
    heights = [min(max(split / 2, 0.03), 0.9), max(min((1 + split) / 2, 0.97), 0.1)]
    labels = [f"<b>{t.number(value, ',.2f' if total < 1000 else '.3g')}</b>" for value in (view.along, view.across)]
    return [{"y": [0, 0, split, split]}, {"y": [split, split, 1, 1]}, {"y": heights, "text": labels}]


def _gauge(along: str, across: str) -> list[Trace]:
    parts = [
        line([0, 1, 1, 0], [], CLEAR, name, width=0, opacity=0.7, fill="toself", fillcolor=colour, **SECOND_PANEL)
        for name, colour in ((along, _ALONG), (across, _ACROSS))
    ]
    labels = line([0.5, 0.5], [], CLEAR, mode="text", textfont={"size": 14}, cliponaxis=False, **SECOND_PANEL)
    return [*parts, labels]


def _arrows(cloud: Cloud, size: float) -> list[Floats]:
    """The original axes as one path, then PC1 and PC2; each is one standard deviation long."""
    plane, head = cloud.plane, size / 22
    original = joined(arrow(end, head) for end in np.diag(np.sqrt(np.diag(plane.covariance))))
    return [original, *(arrow(end, head) for end in (plane.axes * np.sqrt(plane.eigenvalues)).T)]


def _arrow_traces(arrows: list[Floats], t: Translator) -> list[Trace]:
    components = zip(arrows[1:], marks.COMPONENT_COLOURS, ("PC1", "PC2"), strict=False)
    return [path(arrows[0], MUTED, t("Original axes"), width=3), *(path(*each, width=4) for each in components)]


def _points(points: Floats) -> Trace:
    is_few = len(points) < _FEW_POINTS
    return dots(points, DOT, 7 if is_few else 5, opacity=0.7 if is_few else 0.55)


def _placed(traces: list[Trace], frame: list[Trace]) -> list[Trace]:
    return [trace | change for trace, change in zip(traces, frame, strict=True)]


def _beside_gauge(traces: list[Trace], control: dict, axes: dict, t: Translator, height: int) -> Figure:
    """The order of `traces` stands in for `zorder`, with which still traces vanish in an animation."""
    gauge = BARE | {"fixedrange": True, "range": [0, 1]}
    title = {"text": text(t("Variance")), "standoff": 8}
    axes["xaxis"]["domain"] = [0, 0.83]
    axes["xaxis2"] = gauge | {"domain": [0.86, 1], "anchor": "y2", "title": title}
    axes["yaxis2"] = gauge | {"anchor": "x2"}
    return figure(traces, height, **axes, sliders=[control], dragmode=False)


def _reach(outlines: list[Floats]) -> tuple[float, float]:
    wide, high = 1.04 * np.nanmax(np.abs(np.concatenate(outlines)), axis=0)
    return wide, high


def turning_line(cloud: Cloud, angle: int, revealed: bool, t: Translator, height: int) -> Figure:
    """The cloud, and a slider for a line through it, set at `angle` degrees. PC1 and PC2 wait until `revealed`."""
    points, centre, contours = cloud.shown, cloud.plane.scaling.centre, joined(cloud.contours)
    reach = _reach([points, contours])
    size = max(reach)
    some = points[spread_positions(len(points), _RESIDUALS_DRAWN)]
    frames = {}
    for view in cloud.lines():
        direction = view.basis[:, 0]
        feet = np.outer(some @ direction, direction)
        residuals = np.stack([some, feet, np.full_like(some, np.nan)], axis=1).reshape(-1, 2)
        ends = marks.through_origin(direction, marks.PAST_THE_EDGE * size)
        moved = [xy(centre + part, size) for part in (residuals, ends, feet)]
        caption = t("Your line, at {angle}°, holds {share:.1%}", angle=view.angle, share=view.along / cloud.plane.total)
        frames[int(view.angle)] = (caption, [*moved, *_gauge_at(view, t)])
    gauge = _gauge(t("Along your line"), t("Residuals"))
    moving = [line([], [], _ACROSS, width=1.3), line([], [], _ALONG, width=2.5), dots(some, _ALONG, 6), *gauge]
    under = [path(centre + contours, _CONTOUR, width=1), _points(centre + points)]
    over = _arrow_traces([centre + each for each in _arrows(cloud, size)[: 3 if revealed else 1]], t)
    first, second = (t.short(name) for name in cloud.names) if cloud.names else ("x", "y")
    axes = equal_axes((first, second), centre, reach)
    control = slider("angle", frames, angle, moving=range(len(under), len(under) + len(moving)))
    return _beside_gauge(under + _placed(moving, frames[angle][1]) + over, control, axes, t, height)


def turning_cloud(cloud: Cloud, turn: int, t: Translator, height: int) -> Figure:
    """The cloud, and a slider that turns it onto its principal axes, set at step number `turn`."""
    points, contours, views = cloud.shown, joined(cloud.contours), cloud.turns()
    reach = _reach([part @ view.basis for view in views for part in (points, contours)])
    size = max(reach)
    arrows = _arrows(cloud, size)
    frames = {}
    for step, view in enumerate(views):
        caption = t("Turned by {angle:.0f}°, the correlation is {r:.2f}", angle=abs(view.angle), r=view.correlation)
        moved = [xy(part @ view.basis, size) for part in (contours, points, *arrows)]
        frames[step] = (caption, [*moved, *_gauge_at(view, t)])
    gauge = _gauge(t("Horizontal"), t("Vertical"))
    moving = [path(contours, _CONTOUR, width=1), _points(points), *_arrow_traces(arrows, t), *gauge]
    titles = t("PC1, once turned"), t("PC2, once turned")
    axes = equal_axes(titles, ORIGIN, reach, zeroline=True, zerolinecolor=_CONTOUR)
    control = slider("turn", frames, turn, moving=range(len(moving)))
    return _beside_gauge(_placed(moving, frames[turn][1]), control, axes, t, height)
