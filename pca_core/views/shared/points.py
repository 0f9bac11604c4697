"""Rows as points: which are drawn, their colours, their hover text and their names."""

from typing import Any

import numpy as np
import pandas as pd

from pca_core.analysis import Analysis
from pca_core.base.arrays import Floats, Ints, generator
from pca_core.base.i18n import Translator
from pca_core.codebook.dataset import excerpt
from pca_core.views.shared.colouring import Colouring
from pca_core.views.shared.labels import MARKER, Canvas, text_size
from pca_core.views.shared.theme import CLEAR, MUTED, Trace, category_colour, category_symbol, line, text, wrapped

MOST_POINTS = 2500
_EXTREMES = 100
_MOST_LABELS = 70
_LABEL_SIZE = 11.5
_LED_LABEL_SIZE = 12.5
_HOVER_INDICATORS = 6
_HOVER_LETTERS = 280


def drawn_rows(points: Floats, always: list[int] | None = None) -> Ints:
    """All rows or, of a large table, a random sample together with the extremes of each axis."""
    if len(points) <= MOST_POINTS:
        return np.arange(len(points))
    ends = [np.argpartition(sign * column, _EXTREMES)[:_EXTREMES] for column in points.T for sign in (1, -1)]
    sample = generator().choice(len(points), MOST_POINTS - _EXTREMES * len(ends), replace=False)
    return np.unique(np.concatenate([sample, *ends, np.array(always or [], dtype=np.intp)]))


def hover_texts(analysis: Analysis, rows: Ints, indicators: pd.Index, t: Translator) -> np.ndarray:
    """Each row's name and real values, with filled ones marked."""
    prepared, names = analysis.prepared, indicators[:_HOVER_INDICATORS]
    if (texts := analysis.prepared.passages) is not None:
        return np.array([wrapped(excerpt(own, _HOVER_LETTERS), 60) for own in texts.iloc[rows]], dtype=object)
    at = np.ix_(rows, prepared.indicators.get_indexer(names))
    values, filled = prepared.original.to_numpy()[at].tolist(), prepared.was_filled.to_numpy()[at].tolist()
    headings, mark = [f"<br>{text(t.short(name, 44))}: " for name in names], f" ({t('filled')})"
    return np.array(
        [
            f"<b>{text(t.name(label)[:80])}</b>"
            + "".join(
                f"{heading}{t.number(value)}{mark * was}"
                for heading, value, was in zip(headings, own, own_filled, strict=True)
            )
            for label, own, own_filled in zip(prepared.labels.iloc[rows], values, filled, strict=True)
        ],
        dtype=object,
    )


def at(points: Floats) -> dict[str, Any]:
    """The type and coordinates of a trace of points in two or three dimensions."""
    return {"type": "scatter" if points.shape[1] == 2 else "scatter3d", **dict(zip("xyz", points.T, strict=False))}


def point_traces(
    points: Floats, colours: Colouring, values: pd.Series, hover: np.ndarray, t: Translator
) -> list[Trace]:
    is_flat = points.shape[1] == 2
    size = (MARKER if len(points) <= 300 else 5) if is_flat else 4
    style = {"size": size, "opacity": 0.9 if len(points) <= 300 else 0.6}
    common = {"mode": "markers", "hoverinfo": "text"}
    if colours.categories is None:
        low, high, bar = colours.colour_bar(values, t)
        marker = (
            style
            | bar
            | {"color": values.to_numpy(), "cmin": low, "cmax": high, "line": {"width": 0.6, "color": MUTED}}
        )
        return [at(points) | common | {"marker": marker, "hovertext": hover.tolist(), "showlegend": False}]
    traces = []
    for position in np.unique(values):
        own = values.to_numpy() == position
        marker = (
            style | {"color": category_colour(position)} | ({"symbol": category_symbol(position)} if is_flat else {})
        )
        name = text(colours.categories[position])
        traces.append(
            at(points[own])
            | common
            | {"marker": marker, "hovertext": hover[own].tolist(), "name": name, "showlegend": True}
        )
    return traces


def rings(points: Floats, name: str, colour: str, size: int = 17) -> Trace:
    marker = {
        "symbol": "circle-open",
        "size": size if points.shape[1] == 2 else size // 2,
        "color": colour,
        "line": {"width": 1.6},
    }
    return at(points) | {
        "mode": "markers",
        "marker": marker,
        "name": text(name),
        "hoverinfo": "skip",
        "showlegend": True,
    }


def name_trace(canvas: Canvas, points: Floats, labels: list[str], order: Ints, t: Translator) -> Trace:
    """Names for as many points as have room, tried in `order`."""
    placed = []
    for row in order[: _MOST_LABELS if len(points) <= 100 else 25]:
        name = t.name(labels[row])
        name = name if len(name) <= 24 else name[:23] + "…"
        if (side := canvas.beside(points[row], name, _LABEL_SIZE)) is not None:
            placed.append((row, text(name), side))
    rows, names, sides = (list(part) for part in zip(*placed, strict=True)) if placed else ([], [], [])
    return at(points[rows]) | {
        "mode": "markers+text",
        "marker": {"size": MARKER, "color": CLEAR},
        "text": names,
        "textposition": sides,
        "textfont": {"size": _LABEL_SIZE},
        "hoverinfo": "skip",
        "showlegend": False,
    }


def led_labels(canvas: Canvas, tips: Floats, names: list[str], colour: str) -> tuple[Trace, list[dict[str, Any]]]:
    """Thin lines from these points to their labels, and the labels. An annotation's own arrow is slow to draw."""
    path, labels = [np.zeros((0, 2))], []
    for name, tip in zip(names, tips, strict=True):
        if (shift := canvas.beyond(tip, name, _LED_LABEL_SIZE)) is not None:
            half = text_size(name, _LED_LABEL_SIZE) / 2 * (0.85, 1)
            centre, edge = tip + np.array([shift, shift - shift.clip(-half, half)]) / canvas.pixels_per_unit
            path.append(np.array([tip, edge, (np.nan, np.nan)]))
            font = {"size": _LED_LABEL_SIZE, "color": colour}
            labels.append({"x": centre[0], "y": centre[1], "text": text(name), "font": font, "showarrow": False})
    x, y = np.vstack(path).T
    return line(x, y, MUTED, width=0.6), labels
