"""What PCA sees, beside what other methods see."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from pca_core.base.arrays import Floats
from pca_core.base.i18n import Translator
from pca_core.lessons.failures.computation import Classes, Pull
from pca_core.lessons.failures.embeddings import METHOD_NAMES, UNLABELLED, Cloud, View
from pca_core.lessons.shared.animation import slider, xy
from pca_core.lessons.shared.marks import DOT
from pca_core.lessons.shared.panels import BOXED, STACKED, caption, on_panel, panel_axes, suffix, titled
from pca_core.views.shared.theme import (
    ACCENT,
    CATEGORY_COLOURS,
    CLEAR,
    MUTED,
    NO_DATA,
    Figure,
    Trace,
    axis,
    category_colour,
    category_symbol,
    figure,
    line,
    text,
)

_GREEN = CATEGORY_COLOURS[2]
_CLASS_ROWS_DRAWN = 400
_PANEL_HEIGHT = 220  # the least, with its caption
_TO_SCALE = ("pca", "robust", "tsne", "umap")  # a unit means the same on both of their axes
_MARGIN = {"l": 2, "r": 2, "t": 26, "b": 4, "pad": 0}  # Streamlit's own padding would run the boxes into each other
_LEGEND_BELOW = {
    "orientation": "h",
    "x": 0,
    "y": -0.01,
    "yanchor": "top",
    "itemsizing": "constant",
    "font": {"size": 13},
}


def _dots(points: Floats, name: str = "", **marker: Any) -> Trace:
    return {
        "type": "scatter",
        "mode": "markers",
        "x": points[:, 0].astype(np.float32),
        "y": points[:, 1].astype(np.float32),
        "marker": {"size": 5, "opacity": 0.8, **marker},
        "name": text(name),
        "showlegend": bool(name),
        "hoverinfo": "skip",
    }


def _through(
    centre: Floats, direction: Floats, reach: float, colour: str, name: str = "", dash: str = "solid"
) -> Trace:
    ends = centre + np.outer([-reach, reach], direction)
    return line(ends[:, 0].tolist(), ends[:, 1].tolist(), colour, name, dash, 3)


def _cloud_traces(
    cloud: Cloud, points: Floats, panel: int, groups: Sequence[str], names: Sequence[str] = ()
) -> list[Trace]:
    size = 7 if len(points) <= 100 else 4.5
    hover = np.array(list(map(text, names)), dtype=object)
    if cloud.labels is None:
        shades: dict[str, Any] = {"color": DOT}
        if cloud.shades is not None:
            # Short of the scale's ends, which are lost on a dark page and on a white one.
            shares = (cloud.shades - cloud.shades.min()) / np.ptp(cloud.shades)
            shades = {"color": shares, "colorscale": "Viridis", "cmin": -0.2, "cmax": 1.05}
        parts = [(np.full(len(points), True), _dots(points, size=size, **shades))]
    else:
        parts = []
        for code in np.unique(cloud.labels).tolist():
            own, is_known = cloud.labels == code, code != UNLABELLED
            style = (
                {"color": category_colour(code), "symbol": category_symbol(code)} if is_known else {"color": NO_DATA}
            )
            trace = _dots(points[own], groups[code] if is_known else "", size=size, **style)
            parts.append((own, trace | {"legendgroup": str(code), "showlegend": bool(is_known and not panel)}))
    return [
        trace | on_panel(panel) | ({"hoverinfo": "text", "hovertext": hover[own].tolist()} if names else {})
        for own, trace in parts
    ]


def classes_figure(classes: Classes, revealed: bool, t: Translator, height: int, narrow: bool = False) -> Figure:
    """The classes and, once `revealed`, three ways to split them: beside them or, if `narrow`, beneath."""
    is_stacked = revealed and narrow
    groups, drawn = [t("Class A"), t("Class B")], slice(_CLASS_ROWS_DRAWN)
    traces = _cloud_traces(Cloud(classes.points[drawn], classes.labels[drawn]), classes.points[drawn], 0, groups)
    traces.append(_through(np.zeros(2), classes.pc1, 11, MUTED, "PC1"))
    axes = panel_axes(
        0,
        BOXED | {"domain": [0, 0.56 if revealed and not narrow else 1], "range": [-10, 10]},
        BOXED | {"domain": [0.56 if is_stacked else 0, 1], "scaleanchor": "x", "range": [-7, 7]},
    )
    words = [caption(0, titled(t("PC1 holds {share:.0%} of the variance", share=classes.explained)))]
    if revealed:
        traces.append(_through(np.zeros(2), classes.discriminant, 6, _GREEN, t("LDA"), "dash"))
        splits = [
            (t("PC1 alone: {share:.0%} right", share=classes.by_pca.accuracy), classes.by_pca),
            (t("LDA: {share:.0%} right", share=classes.by_lda.accuracy), classes.by_lda),
            (
                t(
                    "PCA with k = {count}, then LDA: {share:.0%} right",
                    count=classes.count,
                    share=classes.by_both.accuracy,
                ),
                classes.by_both,
            ),
        ]
        for panel, (title, split) in enumerate(splits, 1):
            edges = np.histogram_bin_edges(split.positions, 36)
            for code in (0, 1):
                bars = {
                    "type": "bar",
                    "x": (edges[1:] + edges[:-1]) / 2,
                    "y": np.histogram(split.positions[classes.labels == code], edges)[0],
                    "marker": {"color": category_colour(code), "opacity": 0.65, "line": {"width": 0}},
                }
                traces.append(bars | on_panel(panel) | {"showlegend": False, "hoverinfo": "skip"})
            left, tallest = (0, 0.5) if narrow else (0.6, 1)
            bottom = 0.365 * (len(splits) - panel)
            up = [tallest * bottom, tallest * round(bottom + 0.27, 3)]
            axes |= panel_axes(panel, BOXED | {"domain": [left, 1]}, BOXED | {"domain": up})
            words.append(caption(panel, titled(title)))
    return figure(
        traces,
        round(STACKED * height) if is_stacked else height,
        **axes,
        annotations=words,
        barmode="overlay",
        bargap=0,
        legend=_LEGEND_BELOW,
        dragmode=False,
        margin=_MARGIN,
    )


def _score(view: View, t: Translator) -> str:
    if math.isnan(view.accuracy):
        return t("{share:.0%} of neighbours kept", share=view.kept)
    return t("{share:.0%} right", share=view.accuracy)


def _domain(position: int, count: int, gap: float) -> list[float]:
    """The part of a figure's side for one of `count` panels. `gap` is a share of the step from one to the next."""
    return [position / (count - gap), min((position + 1 - gap) / (count - gap), 1)]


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
    panels = [
        (titled(t(METHOD_NAMES[view.method]), _score(view, t)), view.points, view.method in _TO_SCALE) for view in views
    ]
    if data is not None:
        panels.insert(0, (titled(t("The data")), data, True))
    across = 2 if narrow else math.ceil(len(panels) / 2)
    down = math.ceil(len(panels) / across)
    axes: dict[str, Any] = {}
    traces, words = [], []
    for panel, (title, points, to_scale) in enumerate(panels):
        row, column = divmod(panel, across)
        x = {"domain": _domain(column, across, gap=0.06)}
        y: dict[str, Any] = {"domain": _domain(down - 1 - row, down, gap=0.25)}
        y |= {"scaleanchor": f"x{suffix(panel)}"} if to_scale else {}
        axes |= panel_axes(panel, BOXED | x, BOXED | y)
        traces += _cloud_traces(cloud, points, panel, groups, names)
        words.append(caption(panel, title))
    height = max(height, down * _PANEL_HEIGHT)
    return figure(
        traces, height, **axes, annotations=words, legend=_LEGEND_BELOW, dragmode=False, margin=_MARGIN | {"t": 42}
    )


def outlier_figure(pulls: list[Pull], distance: int, t: Translator, height: int) -> Figure:
    distances, outliers = [pull.distance for pull in pulls], pulls[0].outliers

    def moving(pull: Pull) -> list[Trace]:
        lines = [(pull.points, pull.plain), (pull.points[pull.kept], pull.robust)]
        ends = [rows.mean(axis=0) + np.outer([-60, 60], direction) for rows, direction in lines]
        turns = np.array([[pull.distance, pull.plain_turn], [pull.distance, pull.robust_turn]])
        return [xy(points, 10) for points in (*ends, pull.points[-outliers:], turns)]

    def described(pull: Pull) -> str:
        return t(
            "Distance {distance}: PC1 turns by {plain:.0f}°, robust PC1 by {robust:.0f}°",
            distance=pull.distance,
            plain=pull.plain_turn,
            robust=pull.robust_turn,
        )

    nowhere = np.empty((0, 2))
    styles = [
        line([], [], ACCENT, "PC1", width=3),
        line([], [], _GREEN, t("Robust PC1"), "dash", 3),
        _dots(nowhere, t("Outliers"), size=12, color=CATEGORY_COLOURS[3], symbol="diamond", opacity=1),
        _dots(nowhere, size=13, color=[ACCENT, _GREEN], opacity=1) | on_panel(1),
    ]
    traces = [
        *(style | places for style, places in zip(styles, moving(pulls[distances.index(distance)]), strict=True)),
        _dots(pulls[0].points[:-outliers], size=7, color=DOT),
        line(distances, [pull.plain_turn for pull in pulls], ACCENT, width=2.5) | on_panel(1),
        line(distances, [pull.robust_turn for pull in pulls], _GREEN, dash="dash", width=2.5) | on_panel(1),
    ]
    frames = {pull.distance: (described(pull), moving(pull)) for pull in pulls}
    return figure(
        traces,
        height,
        **panel_axes(
            0,
            BOXED | {"domain": [0, 0.56], "range": [-14, 14]},
            BOXED | {"scaleanchor": "x", "range": [-4, distances[-1] + 2]},
        ),
        **panel_axes(
            1,
            axis(t("Distance"), domain=[0.64, 1], range=[-1.5, distances[-1] + 1.5], showgrid=False, zeroline=False),
            {"range": [-4, 92], "dtick": 15},
        ),
        annotations=[caption(0, titled(t("The data"))), caption(1, titled(t("Turn (°)")))],
        sliders=[slider("distance", frames, distance) | {"pad": {"t": 56, "b": 0}}],
        legend={"x": 0.01, "y": 0.99, "bgcolor": CLEAR, "font": {"size": 13}},
        dragmode=False,
        margin=_MARGIN | {"r": 10, "b": 110},
    )
