"""Rows and indicators in the space of two or three components."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from pca_core.analysis import Analysis
from pca_core.base.arrays import Floats, Ints, cosines, first_unlike
from pca_core.base.i18n import Message, Translator, msg
from pca_core.codebook.dataset import excerpt
from pca_core.methods.pca.ellipses import COVERAGE, FEWEST_ROWS, ellipse, group_ellipse
from pca_core.views.shared import theme
from pca_core.views.shared.colouring import Colouring
from pca_core.views.shared.labels import CROWDED, Canvas, text_size
from pca_core.views.shared.points import at, drawn_rows, led_labels, markers, name_trace, point_traces, rings
from pca_core.views.shared.theme import ACCENT, LEGEND_ABOVE, MUTED, PRIMARY, Figure, Trace, axis, figure, line, text

type _Labels = list[dict[str, Any]]  # Plotly annotations

_FEW_INDICATORS = 25  # so few arrows seldom lie on one another
_MOST_IN_CIRCLE, _MOST_SUPPLEMENTARY = 15, 10  # arrows whose labels still find room
_ARROW = "#D4531A"  # legible on white and on near-black
_FOUND_RING = 28  # pixels across
_CALLOUT_SIZE = 13
_CAMERA = {"eye": {"x": 0.55, "y": -1.25, "z": 1.35}, "center": {"x": 0, "y": 0, "z": -0.2}}
_LEGEND_OF_SMALL_POINTS = LEGEND_ABOVE | {"itemsizing": "constant"}


@dataclass(frozen=True)
class BiplotView:
    """The components that a biplot shows, from one to three, and what it draws besides the rows."""

    keys: tuple[str, ...]
    arrows: int = 6
    names: bool = True
    ellipses: bool = False
    found: int | None = None  # the id of a row to point out
    width: int = 900  # the least that the chart will be given, for placing labels
    height: int = 520
    legend: bool = True


def component_title(analysis: Analysis, key: str, t: Translator) -> str:
    """A component's name with its share of the variance, for an axis."""
    return f"{analysis.components.title(key)} ({t.number(analysis.components.explained[key], '.1%')})"


def biplot(analysis: Analysis, view: BiplotView, colours: Colouring, t: Translator) -> tuple[Figure, list[Message]]:
    """The figure, and what its reader should be told."""
    prepared, keys = analysis.prepared, list(view.keys)
    found = [prepared.ids.get_loc(view.found)] if view.found in prepared.ids else []
    if len(keys) == 1:
        return _on_one_component(analysis, colours, found, t), []
    scores, loadings = analysis.components.scores[keys].to_numpy(), analysis.quality.readable_loadings[keys]
    rows = drawn_rows(scores, found)
    points = scores[rows]
    traces = point_traces(analysis, points, rows, colours, _strongest(loadings).index, t)
    traces += _rings(analysis, points, rows, found, t)
    tips, extra, stretch = _stretched_arrows(analysis, view, points)
    notes = _notes(len(rows), len(scores), stretch if len(tips) else None)
    titles = [component_title(analysis, key, t) for key in keys]
    callouts = [_callout(scores[row], prepared.labels.iloc[row], t) for row in found]
    if len(keys) == 3:
        return _in_three_dimensions(traces, tips, callouts, titles, view.height, t), notes

    outlines, left_out = _ellipses(analysis, scores, colours, t) if view.ellipses else ([], [])
    curves = [np.column_stack([trace["x"], trace["y"]]) for trace in outlines[:-1]]
    canvas = Canvas.around(np.vstack([points, tips, extra, *curves]), view.width - 70, view.height - 100)
    is_crowded = len(points) > CROWDED
    canvas.avoid(points[:0] if is_crowded else points)
    _avoid_arrows(canvas, tips, extra)
    for row, callout in zip(found, callouts, strict=True):
        _place_callout(canvas, scores[row], callout)
    arrows, labels = _arrows(canvas, tips, t)
    dotted, more_labels = _arrows(canvas, extra, t, PRIMARY, "dot")
    if view.names and analysis.dataset.label_column is not None and prepared.passages is None:
        order = np.argsort(-np.linalg.norm(points, axis=1), kind="stable")
        order = order[~np.isin(rows[order], found)]
        traces.append(name_trace(canvas, points, prepared.labels.iloc[rows].tolist(), order, t))
    backing = {"bgcolor": "rgba(255,255,255,0.85)"} if is_crowded else {}
    layout = {
        "annotations": [label | backing for label in labels + more_labels] + callouts,
        "showlegend": view.legend,
        "legend": _LEGEND_OF_SMALL_POINTS if is_crowded else LEGEND_ABOVE,
    }
    return plane(outlines + dotted + arrows + traces, canvas, titles, view.height, **layout), notes + left_out


def correlation_circle(analysis: Analysis, keys: list[str], t: Translator) -> Figure:
    """The strongest indicators' correlations with two components, as arrows in the unit circle."""
    tips = _strongest(analysis.quality.indicator_correlations[keys]).head(_MOST_IN_CIRCLE)
    extra = _supplementary(analysis, keys)
    circle = ellipse(np.zeros(2), np.eye(2), 1)
    canvas = Canvas.around(circle, 800, 420)
    _avoid_arrows(canvas, tips, extra)
    arrows, labels = _arrows(canvas, tips, t)
    dotted, more_labels = _arrows(canvas, extra, t, PRIMARY, "dot")
    traces = [line(circle[:, 0], circle[:, 1], MUTED, width=1), *arrows, *dotted]
    titles = [component_title(analysis, key, t) for key in keys]
    return plane(traces, canvas, titles, 500, annotations=labels + more_labels)


def plane(traces: list[Trace], canvas: Canvas, titles: list[str], height: int, **layout: Any) -> Figure:
    """A figure of the area of `canvas`, at equal scales. It grows past `height` where its legend needs more lines."""
    # Plotly draws a chart again for each margin that it has to widen, so they are given in full.
    style = {"showgrid": False, "zeroline": True, "automargin": False}
    extra = 19 * (_legend_rows(traces, canvas.pixels(canvas.high)[0] + 70) - 1)
    margin = {"l": 62, "r": 8, "t": 46 + extra, "b": 50}
    across = axis(titles[0], range=[canvas.low[0], canvas.high[0]], **style)
    up = axis(titles[1], range=[canvas.low[1], canvas.high[1]], scaleanchor="x", **style)
    return figure(traces, height + extra, margin=margin, xaxis=across, yaxis=up, **layout)


def _legend_rows(traces: list[Trace], width: float) -> int:
    """Plotly wraps a long legend into equal columns, and takes their room from the plot."""
    widths = [text_size(trace["name"], 13)[0] + 45 for trace in traces if trace.get("showlegend")]
    return 1 if sum(widths) <= width else math.ceil(len(widths) / max(width // max(widths), 1))


def _notes(shown: int, count: int, stretch: float | None) -> list[Message]:
    sample = msg("{shown} of {count} rows are drawn: a random sample, and the extremes.", shown=shown, count=count)
    arrows = msg("Arrows are loadings, stretched {factor} times: indicators that point the same way rise together.")
    return ([sample] if shown < count else []) + ([] if stretch is None else [arrows.filled(factor=stretch)])


def _rings(analysis: Analysis, points: Floats, rows: Ints, found: list[int], t: Translator) -> list[Trace]:
    is_outlier, is_passive = analysis.prepared.outliers.to_numpy()[rows], ~analysis.prepared.active[rows]
    marks = [(is_outlier & ~is_passive, t("Outlier"), ACCENT, 17), (is_passive, t("Not in the fit"), MUTED, 17)]
    marks.append((np.isin(rows, found), t("Found"), PRIMARY, _FOUND_RING))
    return [rings(points[which], name, colour, size) for which, name, colour, size in marks if which.any()]


def _strongest(loadings: pd.DataFrame) -> pd.DataFrame:
    """The indicators from the longest arrow down."""
    return loadings.iloc[np.argsort(-(loadings.to_numpy() ** 2).sum(axis=1).round(12), kind="stable")]


def _supplementary(analysis: Analysis, keys: list[str]) -> pd.DataFrame:
    return analysis.quality.supplementary_loadings[keys].dropna().head(_MOST_SUPPLEMENTARY)


def _fanned_out(loadings: pd.DataFrame, count: int) -> pd.DataFrame:
    """The strongest indicators. Among many, those tend to lie on one another, so each must point its own way."""
    candidates = _strongest(loadings).head(300)
    if len(loadings) <= _FEW_INDICATORS:
        return candidates.head(count)
    directions, least_angle = candidates.to_numpy().T, np.radians(min(30, 180 / max(count, 1)))
    return candidates.iloc[first_unlike(cosines(directions, directions) > np.cos(least_angle), count)]


def _stretched_arrows(analysis: Analysis, view: BiplotView, points: Floats) -> tuple[pd.DataFrame, pd.DataFrame, float]:
    """The tips of the indicators' arrows and of the supplementary ones, and the factor that fits them to the rows."""
    keys = list(view.keys)
    tips = _fanned_out(analysis.quality.readable_loadings[keys], view.arrows)
    extra = _supplementary(analysis, keys) if view.arrows and len(keys) == 2 else tips.iloc[:0]
    # In depth, labels cannot be moved out of the way, so the arrows reach further out of the cloud.
    reach = 0.9 * (np.quantile(np.linalg.norm(points, axis=1), 0.95) * (1.5 if len(keys) == 3 else 1))
    # One factor for all arrows, so that their angles and relative lengths stay those of the loadings.
    stretch = reach / max(np.linalg.norm(tips, axis=1).max(initial=0), 1e-300)
    return tips * stretch, extra * (stretch if analysis.prepared.is_standardized else reach), stretch


def _avoid_arrows(canvas: Canvas, tips: pd.DataFrame, extra: pd.DataFrame) -> None:
    canvas.avoid(np.vstack([tips, extra]))
    canvas.avoid(np.vstack([share * tips.to_numpy() for share in np.linspace(0.3, 1, 15)]), radius=1)


def _arrows(
    canvas: Canvas, tips: pd.DataFrame, t: Translator, colour: str = _ARROW, dash: str = "solid"
) -> tuple[list[Trace], _Labels]:
    """Shafts with heads, and a label for each."""
    if tips.empty:
        return [], []
    x, y = theme.in_pieces([(0, 0), tip] for tip in tips.to_numpy()).T
    heads = {"symbol": "arrow", "angleref": "previous", "size": [0, 11, 0] * len(tips), "color": colour}
    hover = [text(t.name(name)) for name in tips.index for _ in range(3)]
    leaders, labels = led_labels(canvas, tips.to_numpy(), [t.short(name) for name in tips.index], colour)
    return [theme.marked(line(x, y, colour, dash=dash, width=1.4), heads, hover), leaders], labels


def _callout(point: Floats, label: str, t: Translator) -> dict[str, Any]:
    """The name of the row that was looked for, which is shown however crowded the chart is."""
    font = {"size": _CALLOUT_SIZE, "color": "white"}
    box = {"text": text(excerpt(t.name(label), 40)), "font": font, "bgcolor": PRIMARY}
    arrow = {"arrowcolor": PRIMARY, "arrowwidth": 1.5, "standoff": _FOUND_RING / 2}
    return dict(zip("xyz", point, strict=False)) | box | arrow | {"ax": 0, "ay": -_FOUND_RING - _CALLOUT_SIZE}


def _place_callout(canvas: Canvas, point: Floats, callout: dict[str, Any]) -> None:
    """It goes first, so that other labels keep clear of it; with no room at all, it lies over them."""
    canvas.avoid(point[None], radius=_FOUND_RING / 2)
    if (shift := canvas.beyond(point, callout["text"], _CALLOUT_SIZE + 2)) is not None:
        callout.update(ax=shift[0], ay=-shift[1])


def _ellipses(
    analysis: Analysis, points: Floats, colours: Colouring, t: Translator
) -> tuple[list[Trace], list[Message]]:
    traces, too_small = [], []
    for position, name in enumerate(colours.categories or []):
        own, colour = colours.values.to_numpy() == position, theme.category_colour(position)
        weights = analysis.prepared.row_weights[own]
        if (outline := group_ellipse(points[own], weights)) is not None:
            centre, hover = np.average(points[own], axis=0, weights=weights), text(t("Centre of {group}", group=name))
            traces.append(line(outline[:, 0], outline[:, 1], colour, dash="dash", width=1.2))
            traces.append(
                markers(centre[None], {"symbol": "asterisk-open", "size": 14, "color": colour}, hover=[hover])
            )
        elif own.any():
            too_small.append(name)
    if traces:
        key = t("Covers about {share:.0%} of a group's rows", share=COVERAGE)
        traces.append(line([None], [None], MUTED, key, "dash", 1.2))
    reason = msg("No ellipse for groups of fewer than {count} rows: {groups}.", count=FEWEST_ROWS, groups=too_small)
    return traces, [reason] if too_small else []


def _on_one_component(analysis: Analysis, colours: Colouring, found: list[int], t: Translator) -> Figure:
    """Scores on a single component, one line for each group."""
    kept, groups = analysis.components, colours.categories
    points = np.column_stack([kept.scores.iloc[:, 0], colours.values.to_numpy(dtype=float)])
    rows = drawn_rows(points[:, :1], found)
    strongest = kept.loadings.iloc[:, 0].abs().sort_values(ascending=False, kind="stable").index
    traces = point_traces(analysis, points[rows], rows, colours, strongest, t)
    traces.append(rings(points[found], t("Found"), PRIMARY, _FOUND_RING))
    callouts = [_callout(points[row], analysis.prepared.labels.iloc[row], t) for row in found]
    across = axis(component_title(analysis, kept.keys[0], t))
    side = axis(colours.title) if groups is None else theme.category_axis([t.short(name) for name in groups])
    return figure(traces, 400, xaxis=across, yaxis=side, annotations=callouts, showlegend=False)


def _in_three_dimensions(
    traces: list[Trace], tips: pd.DataFrame, callouts: _Labels, titles: list[str], height: int, t: Translator
) -> Figure:
    path = theme.in_pieces(([(0, 0, 0), tip] for tip in tips.to_numpy()), dimensions=3)
    shafts = {"mode": "lines", "line": {"color": _ARROW, "width": 3}, "hoverinfo": "skip", "showlegend": False}
    # Annotations are drawn by the browser and not by WebGL, which cannot join Bangla letters.
    style = {"showarrow": False, "font": {"color": _ARROW, "size": 12}}
    labels = [{"x": x, "y": y, "z": z, "text": text(t.short(name, 26))} | style for name, x, y, z in tips.itertuples()]
    axes = {f"{name}axis": axis(title) for name, title in zip("xyz", titles, strict=True)}
    scene = axes | {"aspectmode": "data", "annotations": labels + callouts, "camera": _CAMERA}
    return figure([*traces, at(path) | shafts], height, scene=scene, legend=_LEGEND_OF_SMALL_POINTS)
