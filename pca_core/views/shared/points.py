"""Rows as points: which are drawn, their colours, their hover text and their names."""

from typing import Any

import numpy as np
import pandas as pd

from pca_core.analysis import Analysis
from pca_core.base.arrays import Floats, Ints, generator
from pca_core.base.i18n import Translator
from pca_core.codebook.dataset import excerpt
from pca_core.views.shared import theme
from pca_core.views.shared.colouring import Colouring
from pca_core.views.shared.labels import CROWDED, MARKER, Canvas, text_size
from pca_core.views.shared.theme import CLEAR, MUTED, Trace, text

MOST_POINTS = 2500  # more make a browser slow
_HOVER_INDICATORS = 6
_HOVER_LETTERS = 280
_MOST_NAMES, _FEW_NAMES = 70, 25  # tried beside up to 100 points, and beside more
_EXTREMES = 100  # rows at each end of each axis that are always drawn
_LABEL_SIZE, _LED_LABEL_SIZE = 11.5, 12.5


def drawn_rows(points: Floats, always: list[int] | None = None) -> Ints:
    """All rows or, of a large table, a random sample together with the extremes of each axis."""
    if len(points) <= MOST_POINTS:
        return np.arange(len(points))
    ends = [np.argpartition(sign * column, _EXTREMES)[:_EXTREMES] for column in points.T for sign in (1, -1)]
    sample = generator().choice(len(points), MOST_POINTS - _EXTREMES * len(ends), replace=False)
    return np.unique(np.concatenate([sample, *ends, np.array(always or [], dtype=np.intp)]))


def hover_texts(analysis: Analysis, rows: Ints, indicators: pd.Index, t: Translator) -> np.ndarray:
    """For the rows at these positions: the name and the first indicators' real values, with filled ones marked."""
    prepared, names = analysis.prepared, indicators[:_HOVER_INDICATORS]
    if (texts := prepared.passages) is not None:
        return np.array([theme.wrapped(excerpt(own, _HOVER_LETTERS), 60) for own in texts.iloc[rows]], dtype=object)
    cells = np.ix_(rows, prepared.indicators.get_indexer(names))
    values, filled = prepared.original.to_numpy()[cells].tolist(), prepared.was_filled.to_numpy()[cells].tolist()
    headings, mark = [f"<br>{text(t.short(name, 44))}: " for name in names], f" ({t('filled')})"
    found = []
    for label, *own in zip(prepared.labels.iloc[rows], values, filled, strict=True):
        lines = (f"{heading}{t.number(value)}{mark * was}" for heading, value, was in zip(headings, *own, strict=True))
        found.append(f"<b>{text(t.name(label)[:80])}</b>{''.join(lines)}")
    return np.array(found, dtype=object)


def at(points: Floats) -> dict[str, Any]:
    """The type and coordinates of a trace of points in two or three dimensions."""
    return {"type": "scatter" if points.shape[1] == 2 else "scatter3d", **dict(zip("xyz", points.T, strict=False))}


def markers(points: Floats, marker: dict[str, Any], name: str | None = None, hover: list[str] | None = None) -> Trace:
    """A marker at each of `points`, (rows, 2 or 3), in the legend if they have a name."""
    legend = {"showlegend": False} if name is None else {"showlegend": True, "name": text(name)}
    return at(points) | {"mode": "markers", "marker": marker} | legend | theme.hovering(hover)


def point_traces(
    analysis: Analysis, points: Floats, rows: Ints, colours: Colouring, indicators: pd.Index, t: Translator
) -> list[Trace]:
    """The `points` of the rows at these positions: one trace with a colour bar, or one for each category."""
    values, hover = colours.values.iloc[rows], hover_texts(analysis, rows, indicators, t)
    is_flat, is_crowded = points.shape[1] == 2, len(points) > CROWDED
    style = {"size": (5 if is_crowded else MARKER) if is_flat else 4, "opacity": 0.6 if is_crowded else 0.9}
    if colours.categories is None:
        low, high, bar = colours.colour_bar(values, t)
        fill = {"color": values.to_numpy(), "cmin": low, "cmax": high, "line": {"width": 0.6, "color": MUTED}}
        return [markers(points, style | bar | fill, hover=hover.tolist())]
    traces = []
    for position in np.unique(values):
        own = values.to_numpy() == position
        symbol = {"symbol": theme.category_symbol(position)} if is_flat else {}
        marker = style | {"color": theme.category_colour(position)} | symbol
        traces.append(markers(points[own], marker, colours.categories[position], hover[own].tolist()))
    return traces


def rings(points: Floats, name: str, colour: str, size: int = 17) -> Trace:
    """Circles around these points, `size` pixels across in a plane and half that in three dimensions."""
    size = size if points.shape[1] == 2 else size // 2
    return markers(points, {"symbol": "circle-open", "size": size, "color": colour, "line": {"width": 1.6}}, name)


def name_trace(canvas: Canvas, points: Floats, labels: list[str], order: Ints, t: Translator) -> Trace:
    """Names for as many points as have room, tried in `order`."""
    names, sides = {}, []
    for row in order[: _MOST_NAMES if len(points) <= 100 else _FEW_NAMES]:
        name = t.name(labels[row])
        name = name if len(name) <= 24 else name[:23] + "…"
        if (side := canvas.beside(points[row], name, _LABEL_SIZE)) is not None:
            names[row] = text(name)
            sides.append(side)
    written = {"text": list(names.values()), "textposition": sides, "textfont": {"size": _LABEL_SIZE}}
    return markers(points[list(names)], {"size": MARKER, "color": CLEAR}) | {"mode": "markers+text"} | written


def led_labels(canvas: Canvas, tips: Floats, names: list[str], colour: str) -> tuple[Trace, list[dict[str, Any]]]:
    """Thin lines from these points to their labels, and the labels. An annotation's own arrow is slow to draw."""
    leaders, labels, font = [], [], {"size": _LED_LABEL_SIZE, "color": colour}
    for name, tip in zip(names, tips, strict=True):
        if (shift := canvas.beyond(tip, name, _LED_LABEL_SIZE)) is not None:
            half = text_size(name, _LED_LABEL_SIZE) / 2 * (0.85, 1)
            centre, edge = tip + np.array([shift, shift - shift.clip(-half, half)]) / canvas.pixels_per_unit
            leaders.append((tip, edge))
            labels.append({"x": centre[0], "y": centre[1], "text": text(name), "font": font, "showarrow": False})
    x, y = theme.in_pieces(leaders).T
    return theme.line(x, y, MUTED, width=0.6), labels
