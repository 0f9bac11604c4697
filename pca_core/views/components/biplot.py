"""Rows and indicators in the space of two or three components."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from pca_core.analysis import Analysis
from pca_core.base.arrays import Floats, cosines, first_unlike
from pca_core.base.i18n import Message, Translator, msg
from pca_core.codebook.dataset import excerpt
from pca_core.methods.pca.ellipses import COVERAGE, FEWEST_ROWS, ellipse, group_ellipse
from pca_core.views.shared.colouring import Colouring
from pca_core.views.shared.labels import Canvas, text_size
from pca_core.views.shared.points import at, drawn_rows, hover_texts, led_labels, name_trace, point_traces, rings
from pca_core.views.shared.theme import (
    ACCENT,
    LEGEND_ABOVE,
    MUTED,
    PRIMARY,
    Figure,
    Trace,
    axis,
    category_axis,
    category_colour,
    figure,
    line,
    text,
)

_FEW_INDICATORS = 25
_ARROW = "#D4531A"  # legible on white and on near-black
_FOUND_RING = 28  # pixels across
_CALLOUT_SIZE = 13


@dataclass(frozen=True)
class BiplotView:
    keys: tuple[str, ...]
    arrows: int = 6
    names: bool = True
    ellipses: bool = False
    found: int | None = None  # the id of a row to point out
    width: int = 900  # the least that the chart will be given, for placing labels
    height: int = 520
    legend: bool = True


def component_title(analysis: Analysis, key: str, t: Translator) -> str:
    return f"{analysis.components.title(key)} ({t.number(analysis.components.explained[key], '.1%')})"


def _strongest(loadings: pd.DataFrame, count: int) -> pd.DataFrame:
    return loadings.iloc[np.argsort(-(loadings.to_numpy() ** 2).sum(axis=1).round(12), kind="stable")[:count]]


def _fanned_out(loadings: pd.DataFrame, count: int) -> pd.DataFrame:
    """The strongest indicators. Among many, those tend to lie on one another, so each must point its own way."""
    if len(loadings) <= _FEW_INDICATORS:
        return _strongest(loadings, count)
    candidates = _strongest(loadings, 300)
    is_parallel = cosines(candidates.to_numpy().T, candidates.to_numpy().T) > np.cos(
        np.radians(min(30, 180 / max(count, 1)))
    )
    return candidates.iloc[first_unlike(is_parallel, count)]


def _legend_rows(traces: list[Trace], width: float) -> int:
    """Plotly wraps a long legend into equal columns, and takes their room from the plot."""
    widths = [text_size(trace["name"], 13)[0] + 45 for trace in traces if trace.get("showlegend")]
    return 1 if sum(widths) <= width else math.ceil(len(widths) / max(width // max(widths), 1))


def _arrows(
    canvas: Canvas, tips: pd.DataFrame, t: Translator, colour: str, dash: str = "solid"
) -> tuple[list[Trace], list[dict[str, Any]]]:
    """Shafts with heads, and a label for each."""
    path = np.array([[(0, 0), tip, (np.nan, np.nan)] for tip in tips.to_numpy()]).reshape(-1, 2)
    heads = {"symbol": "arrow", "angleref": "previous", "size": [0, 11, 0] * len(tips), "color": colour}
    hover = [text(t.name(name)) for name in tips.index for _ in range(3)]
    shafts = line(
        path[:, 0],
        path[:, 1],
        colour,
        dash=dash,
        width=1.4,
        mode="lines+markers",
        marker=heads,
        hoverinfo="text",
        hovertext=hover,
    )
    leaders, labels = led_labels(canvas, tips.to_numpy(), [t.short(name) for name in tips.index], colour)
    return [shafts, leaders], labels


def _callout(point: Floats, label: str, t: Translator) -> dict[str, Any]:
    """The name of the row that was looked for, which is shown however crowded the chart is."""
    return dict(zip("xyz", point, strict=False)) | {
        "text": text(excerpt(t.name(label), 40)),
        "font": {"size": _CALLOUT_SIZE, "color": "white"},
        "bgcolor": PRIMARY,
        "arrowcolor": PRIMARY,
        "arrowwidth": 1.5,
        "standoff": _FOUND_RING / 2,
        "ax": 0,
        "ay": -_FOUND_RING - _CALLOUT_SIZE,
    }


def _ellipses(
    analysis: Analysis, points: Floats, colours: Colouring, t: Translator
) -> tuple[list[Trace], list[Message]]:
    traces, too_small = [], []
    for position, name in enumerate(colours.categories or []):
        own = colours.values.to_numpy() == position
        weights = analysis.prepared.row_weights[own]
        if (outline := group_ellipse(points[own], weights)) is not None:
            traces.append(line(outline[:, 0], outline[:, 1], category_colour(position), dash="dash", width=1.2))
            centre = {"symbol": "asterisk-open", "size": 14, "color": category_colour(position)}
            label = text(t("Centre of {group}", group=name))
            traces.append(
                at(np.average(points[own], axis=0, weights=weights)[None])
                | {"mode": "markers", "marker": centre, "hoverinfo": "text", "hovertext": [label], "showlegend": False}
            )
        elif own.any():
            too_small.append(name)
    if traces:
        traces.append(
            line([None], [None], MUTED, t("Covers about {share:.0%} of a group's rows", share=COVERAGE), "dash", 1.2)
        )
    reason = msg("No ellipse for groups of fewer than {count} rows: {groups}.", count=FEWEST_ROWS, groups=too_small)
    return traces, [reason] if too_small else []


def biplot(analysis: Analysis, view: BiplotView, colours: Colouring, t: Translator) -> tuple[Figure, list[Message]]:
    """The figure, and what its reader should be told."""
    prepared, keys = analysis.prepared, list(view.keys)
    found = [prepared.ids.get_loc(view.found)] if view.found in prepared.ids else []
    if len(keys) == 1:
        return _on_one_component(analysis, colours, found, t), []
    scores = analysis.components.scores[keys].to_numpy()
    rows = drawn_rows(scores, found)
    points, loadings = scores[rows], analysis.quality.readable_loadings[keys]
    hover = hover_texts(analysis, rows, _strongest(loadings, 6).index, t)
    traces = point_traces(points, colours, colours.values.iloc[rows], hover, t)
    notes = []
    if len(rows) < len(scores):
        notes.append(
            msg(
                "{shown} of {count} rows are drawn: a random sample, and the extremes.",
                shown=len(rows),
                count=len(scores),
            )
        )
    is_outlier, is_passive = prepared.outliers.to_numpy()[rows], ~prepared.active[rows]
    marks = [(is_outlier & ~is_passive, t("Outlier"), ACCENT, 17), (is_passive, t("Not in the fit"), MUTED, 17)]
    marks.append((np.isin(rows, found), t("Found"), PRIMARY, _FOUND_RING))
    traces += [rings(points[which], name, colour, size) for which, name, colour, size in marks if which.any()]

    # One factor for all arrows, so that their angles and relative lengths stay those of the loadings.
    tips = _fanned_out(loadings, view.arrows)
    # In depth, labels cannot be moved out of the way, so the arrows reach further out of the cloud.
    reach = np.quantile(np.linalg.norm(points, axis=1), 0.95) * (1.5 if len(keys) == 3 else 1)
    stretch = 0.9 * reach / max(np.linalg.norm(tips, axis=1).max(initial=0), 1e-300)
    if len(tips):
        notes.append(
            msg(
                "Arrows are loadings, stretched {factor} times: indicators that point the same way rise together.",
                factor=stretch,
            )
        )
    titles = [component_title(analysis, key, t) for key in keys]
    callouts = [_callout(scores[row], prepared.labels.iloc[row], t) for row in found]
    if len(keys) == 3:
        return _in_three_dimensions(traces, tips * stretch, callouts, titles, view, t), notes

    outlines, left_out = _ellipses(analysis, scores, colours, t) if view.ellipses else ([], [])
    extra = analysis.quality.supplementary_loadings[keys].dropna().head(10) if view.arrows else tips.iloc[:0]
    extra *= 0.9 * reach if not prepared.is_standardized else stretch
    curves = [np.column_stack([trace["x"], trace["y"]]) for trace in outlines[:-1]]
    canvas = Canvas.around(np.vstack([points, tips * stretch, extra, *curves]), view.width - 70, view.height - 100)
    canvas.avoid(points if len(points) <= 300 else points[:0])
    canvas.avoid(np.vstack([tips * stretch, extra]))
    canvas.avoid(np.vstack([share * stretch * tips.to_numpy() for share in np.linspace(0.3, 1, 15)]), radius=1)
    for row, callout in zip(found, callouts, strict=True):
        # It goes first, so that other labels keep clear of it; with no room at all, it lies over them.
        canvas.avoid(scores[[row]], radius=_FOUND_RING / 2)
        if (shift := canvas.beyond(scores[row], callout["text"], _CALLOUT_SIZE + 2)) is not None:
            callout |= {"ax": shift[0], "ay": -shift[1]}
    annotations: list[dict[str, Any]] = []
    for arrows, colour, dash in ((tips * stretch, _ARROW, "solid"), (extra, PRIMARY, "dot")):
        if len(arrows):
            shafts, labels = _arrows(canvas, arrows, t, colour, dash)
            traces, annotations = shafts + traces, annotations + labels
    if len(points) > 300:  # too many to keep clear of
        annotations = [label | {"bgcolor": "rgba(255,255,255,0.85)"} for label in annotations]
    if view.names and analysis.dataset.label_column is not None and prepared.passages is None:
        order = np.argsort(-np.linalg.norm(points, axis=1), kind="stable")
        order = order[~np.isin(rows[order], found)]
        traces.append(name_trace(canvas, points, prepared.labels.iloc[rows].tolist(), order, t))
    legend = LEGEND_ABOVE | ({"itemsizing": "constant"} if len(points) > 300 else {})
    return plane(
        outlines + traces,
        canvas,
        titles,
        view.height,
        annotations=annotations + callouts,
        showlegend=view.legend,
        legend=legend,
    ), notes + left_out


def plane(traces: list[Trace], canvas: Canvas, titles: list[str], height: int, **layout: Any) -> Figure:
    # Plotly draws a chart again for each margin that it has to widen, so they are given in full.
    style = {"showgrid": False, "zeroline": True, "automargin": False}
    extra = 19 * (_legend_rows(traces, canvas.pixels(canvas.high)[0] + 70) - 1)
    return figure(
        traces,
        height + extra,
        margin={"l": 62, "r": 8, "t": 46 + extra, "b": 50},
        xaxis=axis(titles[0], range=[canvas.low[0], canvas.high[0]], **style),
        yaxis=axis(titles[1], range=[canvas.low[1], canvas.high[1]], scaleanchor="x", **style),
        **layout,
    )


def _on_one_component(analysis: Analysis, colours: Colouring, found: list[int], t: Translator) -> Figure:
    """Scores on a single component, one line for each group."""
    kept = analysis.components
    scores = kept.scores.to_numpy()[:, :1]
    rows = drawn_rows(scores, found)
    heights = colours.values.iloc[rows].to_numpy(dtype=float)
    hover = hover_texts(analysis, rows, kept.loadings.iloc[:, 0].abs().nlargest(6).index, t)
    traces = point_traces(np.column_stack([scores[rows], heights]), colours, colours.values.iloc[rows], hover, t)
    side = (
        axis(colours.title)
        if colours.categories is None
        else category_axis([t.short(name) for name in colours.categories])
    )
    points = np.column_stack([scores[found], colours.values.iloc[found]])
    traces.append(rings(points, t("Found"), PRIMARY, _FOUND_RING))
    callouts = [
        _callout(point, analysis.prepared.labels.iloc[row], t) for row, point in zip(found, points, strict=True)
    ]
    across = axis(component_title(analysis, kept.keys[0], t))
    return figure(traces, 400, xaxis=across, yaxis=side, annotations=callouts, showlegend=False)


def _in_three_dimensions(
    traces: list[Trace],
    tips: pd.DataFrame,
    callouts: list[dict[str, Any]],
    titles: list[str],
    view: BiplotView,
    t: Translator,
) -> Figure:
    path = np.array([[(0, 0, 0), tip, (np.nan,) * 3] for tip in tips.to_numpy()]).reshape(-1, 3)
    shafts = at(path) | {
        "mode": "lines",
        "line": {"color": _ARROW, "width": 3},
        "hoverinfo": "skip",
        "showlegend": False,
    }
    # Annotations are drawn by the browser and not by WebGL, which cannot join Bangla letters.
    labels = [
        dict(zip("xyz", tip, strict=True))
        | {"text": text(t.short(name, 26)), "showarrow": False, "font": {"color": _ARROW, "size": 12}}
        for name, tip in zip(tips.index, tips.to_numpy(), strict=True)
    ]
    camera = {"eye": {"x": 0.55, "y": -1.25, "z": 1.35}, "center": {"x": 0, "y": 0, "z": -0.2}}
    scene = {f"{name}axis": axis(title) for name, title in zip("xyz", titles, strict=True)}
    return figure(
        [*traces, shafts],
        view.height,
        scene=scene | {"aspectmode": "data", "annotations": labels + callouts, "camera": camera},
        legend=LEGEND_ABOVE | {"itemsizing": "constant"},
    )


def correlation_circle(analysis: Analysis, keys: list[str], t: Translator) -> Figure:
    tips = _strongest(analysis.quality.indicator_correlations[keys], 15)
    extra = analysis.quality.supplementary_loadings[keys].dropna().head(10)
    circle = ellipse(np.zeros(2), np.eye(2), 1)
    canvas = Canvas.around(circle, 800, 420)
    canvas.avoid(np.vstack([tips, extra]))
    canvas.avoid(np.vstack([share * tips.to_numpy() for share in np.linspace(0.3, 1, 15)]), radius=1)
    traces = [line(circle[:, 0], circle[:, 1], MUTED, width=1)]
    annotations: list[dict[str, Any]] = []
    for arrows, colour, dash in ((tips, _ARROW, "solid"), (extra, PRIMARY, "dot")):
        if len(arrows):
            shafts, labels = _arrows(canvas, arrows, t, colour, dash)
            traces, annotations = traces + shafts, annotations + labels
    return plane(traces, canvas, [component_title(analysis, key, t) for key in keys], 500, annotations=annotations)
