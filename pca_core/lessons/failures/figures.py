"""What PCA sees, beside what other methods see."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from pca_core.base.arrays import Floats, Ints
from pca_core.base.i18n import Translator
from pca_core.lessons.failures.computation import Classes, Pull
from pca_core.lessons.failures.embeddings import METHOD_NAMES, UNLABELLED, Cloud, View
from pca_core.lessons.shared.animation import slider, xy
from pca_core.lessons.shared.marks import DOT, GREEN, PINK, RED, dots, path, through_origin
from pca_core.lessons.shared.panels import BOXED, STACKED, Panel, panelled, titled
from pca_core.views.shared import theme
from pca_core.views.shared.theme import CLEAR, MUTED, NO_DATA, Figure, Trace, axis, category_colour, line, text

_CLASS_ROWS_DRAWN = 400  # more would hide one another
_FEW_ROWS = 100  # so few have room for larger dots
_PANEL_HEIGHT = 220  # the least, with its caption
_TO_SCALE = ("pca", "robust", "tsne", "umap")  # a unit means the same on both of their axes
_MARGIN = {"l": 2, "r": 2, "t": 26, "b": 4, "pad": 0}  # Streamlit's own padding would run the boxes into each other
_LEGEND_BELOW = theme.LEGEND_ABOVE | {"y": -0.01, "yanchor": "top", "itemsizing": "constant"}
_NOWHERE = np.empty((0, 2))  # until a frame places the trace


def _dots(points: Floats, colour: Any, size: float, name: str = "", **marker: Any) -> Trace:
    return dots(points.astype(np.float32), colour, size, name, {"opacity": 0.8, **marker})


def _cloud_traces(
    cloud: Cloud, points: Floats, groups: Sequence[str], names: Sequence[str] = (), in_legend: bool = True
) -> list[Trace]:
    """The cloud's rows at `points`: a trace for each class, or one for all."""
    size = 7 if len(points) <= _FEW_ROWS else 4.5

    def hover(rows: Ints) -> Trace:
        return {"hoverinfo": "text", "hovertext": [text(names[row]) for row in rows]} if names else {}

    if cloud.shades is not None:
        # Short of the scale's ends, which are lost on a dark page and on a white one.
        shares = (cloud.shades - cloud.shades.min()) / np.ptp(cloud.shades)
        return [_dots(points, shares, size, colorscale="Viridis", cmin=-0.2, cmax=1.05)]
    if cloud.labels is None:
        return [_dots(points, DOT, size) | hover(np.arange(len(points)))]
    traces = []
    for code in np.unique(cloud.labels).tolist():
        rows = np.flatnonzero(cloud.labels == code)
        if code == UNLABELLED:
            trace = _dots(points[rows], NO_DATA, size)
        else:
            trace = _dots(points[rows], category_colour(code), size, groups[code], symbol=theme.category_symbol(code))
        traces.append(trace | hover(rows) | {"legendgroup": str(code), "showlegend": in_legend and code != UNLABELLED})
    return traces


def _histogram(positions: Floats, labels: Ints, code: int) -> Trace:
    """One class's bars, in bins that both classes share."""
    counts, edges = np.histogram(positions[labels == code], 36, (positions.min(), positions.max()))
    bars = {"type": "bar", "x": (edges[1:] + edges[:-1]) / 2, "y": counts, "showlegend": False, "hoverinfo": "skip"}
    return bars | {"marker": {"color": category_colour(code), "opacity": 0.65, "line": {"width": 0}}}


def _split_panels(classes: Classes, t: Translator, narrow: bool) -> list[Panel]:
    """A histogram for each way to split the classes, down the right of the figure or, if `narrow`, its lower half."""
    by_pca, by_lda, by_both = classes.by_pca, classes.by_lda, classes.by_both
    splits = [
        (t("PC1 alone: {share:.0%} right", share=by_pca.accuracy), by_pca),
        (t("LDA: {share:.0%} right", share=by_lda.accuracy), by_lda),
        (t("PCA with k = {count}, then LDA: {share:.0%} right", count=classes.count, share=by_both.accuracy), by_both),
    ]
    left, top = (0, 0.5) if narrow else (0.6, 1)
    panels = []
    for (title, split), (low, high) in zip(splits, [(0.73, 1), (0.365, 0.635), (0, 0.27)], strict=True):
        bars = [_histogram(split.positions, classes.labels, code) for code in (0, 1)]
        x, y = BOXED | {"domain": [left, 1]}, BOXED | {"domain": [top * low, top * high]}
        panels.append(Panel(titled(title), bars, x, y))
    return panels


def classes_figure(classes: Classes, revealed: bool, t: Translator, height: int, narrow: bool = False) -> Figure:
    """The classes and, once `revealed`, three ways to split them: beside them or, if `narrow`, beneath."""
    is_stacked = revealed and narrow
    drawn = Cloud(classes.points[:_CLASS_ROWS_DRAWN], classes.labels[:_CLASS_ROWS_DRAWN])
    traces = _cloud_traces(drawn, drawn.values, [t("Class A"), t("Class B")])
    traces.append(path(through_origin(classes.pc1, 11), MUTED, "PC1", width=3))
    if revealed:
        traces.append(path(through_origin(classes.discriminant, 6), GREEN, t("LDA"), dash="dash", width=3))
    x = BOXED | {"domain": [0, 0.56 if revealed and not narrow else 1], "range": [-10, 10]}
    y = BOXED | {"domain": [0.56 if is_stacked else 0, 1], "range": [-7, 7]}
    title = titled(t("PC1 holds {share:.0%} of the variance", share=classes.explained))
    panels = [Panel(title, traces, x, y, to_scale=True), *(_split_panels(classes, t, narrow) if revealed else [])]
    height = round(STACKED * height) if is_stacked else height
    return panelled(panels, height, barmode="overlay", bargap=0, legend=_LEGEND_BELOW, margin=_MARGIN)


def _caption(view: View, t: Translator) -> str:
    if math.isnan(view.accuracy):
        return titled(t(METHOD_NAMES[view.method]), t("{share:.0%} of neighbours kept", share=view.kept))
    return titled(t(METHOD_NAMES[view.method]), t("{share:.0%} right", share=view.accuracy))


def _box(position: int, count: int, gap: float) -> dict[str, Any]:
    """The axis for one of `count` panels along a figure's side. `gap` is a share of the step from one to the next."""
    return BOXED | {"domain": [position / (count - gap), min((position + 1 - gap) / (count - gap), 1)]}


def views_figure(
    cloud: Cloud,
    views: list[View],
    t: Translator,
    height: int,
    data: Floats | None = None,
    groups: Sequence[str] = (),
    names: Sequence[str] = (),
    narrow: bool = False,
) -> Figure:
    """Each method's plane, in two rows or, if `narrow`, two columns, after the `data` where that can be drawn."""
    planes = [] if data is None else [(titled(t("The data")), data, True)]
    planes += [(_caption(view, t), view.points, view.method in _TO_SCALE) for view in views]
    across = 2 if narrow else math.ceil(len(planes) / 2)
    down = math.ceil(len(planes) / across)
    panels = []
    for at, (title, points, to_scale) in enumerate(planes):
        row, column = divmod(at, across)
        traces = _cloud_traces(cloud, points, groups, names, in_legend=at == 0)
        panels.append(Panel(title, traces, _box(column, across, 0.06), _box(down - 1 - row, down, 0.25), to_scale))
    return panelled(panels, max(height, down * _PANEL_HEIGHT), legend=_LEGEND_BELOW, margin=_MARGIN | {"t": 42})


def _frame(pull: Pull, t: Translator) -> tuple[str, list[Trace]]:
    """The slider's caption, and the places of PC1, the robust PC1, the outliers and the dots on the two curves."""
    fits = [(pull.points, pull.plain), (pull.points[pull.kept], pull.robust)]
    ends = [rows.mean(axis=0) + through_origin(direction, 60) for rows, direction in fits]
    turns = np.array([[pull.distance, pull.plain_turn], [pull.distance, pull.robust_turn]])
    angles = {"distance": pull.distance, "plain": pull.plain_turn, "robust": pull.robust_turn}
    caption = t("Distance {distance}: PC1 turns by {plain:.0f}°, robust PC1 by {robust:.0f}°", **angles)
    return caption, [xy(points, 10) for points in (*ends, pull.points[-pull.outliers :], turns)]


def outlier_figure(pulls: list[Pull], distance: int, t: Translator, height: int) -> Figure:
    """The cloud and its two PC1s beside how far each has turned, with a slider that starts at `distance`."""
    frames = {pull.distance: _frame(pull, t) for pull in pulls}
    distances, ordinary = list(frames), pulls[0].points[: -pulls[0].outliers]
    plain, robust, outliers, turns = frames[distance][1]
    cloud = [
        line([], [], RED, "PC1", width=3) | plain,
        line([], [], GREEN, t("Robust PC1"), "dash", 3) | robust,
        _dots(_NOWHERE, PINK, 12, t("Outliers"), symbol="diamond", opacity=1) | outliers,
        _dots(ordinary, DOT, 7),
    ]
    curves = [
        _dots(_NOWHERE, [RED, GREEN], 13, opacity=1) | turns,
        line(distances, [pull.plain_turn for pull in pulls], RED, width=2.5),
        line(distances, [pull.robust_turn for pull in pulls], GREEN, dash="dash", width=2.5),
    ]
    x, y = BOXED | {"domain": [0, 0.56], "range": [-14, 14]}, BOXED | {"range": [-4, distances[-1] + 2]}
    across = axis(t("Distance"), domain=[0.64, 1], range=[-1.5, distances[-1] + 1.5], showgrid=False, zeroline=False)
    panels = [
        Panel(titled(t("The data")), cloud, x, y, to_scale=True),
        Panel(titled(t("Turn (°)")), curves, across, {"range": [-4, 92], "dtick": 15}),
    ]
    control = slider("distance", frames, distance, moving=[0, 1, 2, len(cloud)], gap=56)
    legend = {"x": 0.01, "y": 0.99, "bgcolor": CLEAR, "font": {"size": 13}}
    return panelled(panels, height, sliders=[control], legend=legend, margin=_MARGIN | {"r": 10, "b": 110})
