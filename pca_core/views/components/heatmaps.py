"""Loadings and correlations as heatmaps."""

import numpy as np
import pandas as pd

from pca_core.analysis import Analysis
from pca_core.base.i18n import Translator
from pca_core.views.shared.theme import Figure, Trace, category_axis, figure, hovering, scale, text, wrapped

USUAL_ROWS, MOST_ROWS = 24, 1000  # what fits on a page, and what a browser still draws promptly
_FEW_ROWS = 14  # so few get taller cells, and correlations get their numbers written in
_MOST_COMPONENTS = 12  # side by side, with their numbers still legible
_MOST_CORRELATIONS = 40  # indicators whose names are still legible along the bottom
# The theme's diverging hues, stopped short so that one dark ink is legible on every cell.
_UNDER_TEXT = ["#E08A2E", "#F2BC77", "#F4F4F2", "#9CC8E4", "#4F9BD0"]


def block_order(loadings: pd.DataFrame, most: int) -> pd.Index:
    """Each indicator with the component that it loads on most, strongest first. Every block gets its turn."""
    sizes = loadings.abs().to_numpy().round(9)
    order = pd.DataFrame({"block": sizes.argmax(axis=1), "size": -sizes.max(axis=1), "name": loadings.index})
    order = order.sort_values(["block", "size", "name"])
    order["turn"] = order.groupby("block").cumcount()
    return pd.Index(order.nsmallest(most, ["turn", "block"]).sort_values(["block", "turn"])["name"])


def _cells(values: np.ndarray, reach: float, labels: list[list[str]] | None, hover: list[list[str]]) -> Trace:
    """Cells coloured from -`reach` to `reach`, with their `labels` written in or else a colour bar."""
    colours = {"zmin": -reach, "zmax": reach, "colorscale": scale(_UNDER_TEXT), "showscale": labels is None}
    cells = {"type": "heatmap", "z": values, "xgap": 2, "ygap": 2} | colours | hovering(hover)
    if labels is None:
        return cells | {"colorbar": {"thickness": 12, "outlinewidth": 0}}
    return cells | {"text": labels, "texttemplate": "%{text}", "textfont": {"size": 13, "color": "#111820"}}


def component_batches(keys: list[str]) -> list[list[str]]:
    """All the keys, in as many at a time as one heatmap holds."""
    return [keys[start : start + _MOST_COMPONENTS] for start in range(0, len(keys), _MOST_COMPONENTS)]


def loadings_heatmap(
    analysis: Analysis, keys: list[str], t: Translator, axes: bool = False, most: int = USUAL_ROWS
) -> Figure:
    """The `most` strongest indicators on one batch of components: their loadings, or with `axes` their weights."""
    kept, uncertainty = analysis.components, analysis.uncertainty
    loadings = analysis.quality.readable_loadings
    order = block_order(loadings[keys], min(most, MOST_ROWS))
    values = (kept.axes if axes else loadings).loc[order, keys].to_numpy()
    unsteady = np.zeros(values.shape) if uncertainty is None else uncertainty.unsteady.loc[order, keys].to_numpy()
    reach = 1.0 if analysis.prepared.is_standardized and not axes else float(np.abs(values).max())
    labels = _written(values, unsteady, reach, t)
    hover = [
        [f"{wrapped(t.name(name), 60)}<br>{key}: {label}" for key, label in zip(keys, row, strict=True)]
        for name, row in zip(order, labels, strict=True)
    ]
    style = {"fixedrange": True, "tickfont": {"size": 13}}
    top = category_axis(keys, side="top", tickangle=0, ticktext=_headings(analysis, keys, t), **style)
    side = category_axis([t.short(name, 46) for name in order], autorange="reversed", **style)
    height = 70 + len(order) * (34 if len(order) <= _FEW_ROWS else 22)
    return figure([_cells(values, reach, labels, hover)], height, xaxis=top, yaxis=side)


def _written(values: np.ndarray, unsteady: np.ndarray, reach: float, t: Translator) -> list[list[str]]:
    """With decimals enough for two digits of the largest, and the unsteady ones in brackets."""
    style = ",.0f" if reach >= 100 else f".{2 if reach >= 0.2 else min(1 - int(np.floor(np.log10(reach))), 9)}f"
    return [
        [f"({t.number(value, style)})" if shaky else t.number(value, style) for value, shaky in zip(*row, strict=True)]
        for row in zip(values, unsteady, strict=True)
    ]


def _headings(analysis: Analysis, keys: list[str], t: Translator) -> list[str]:
    kept, width = analysis.components, max(44 // len(keys), 8)
    share = ".0%" if kept.explained[keys].min() >= 0.02 else ".1%"
    return [f"{wrapped(kept.title(key), width)}<br>{t.number(kept.explained[key], share)}" for key in keys]


def correlation_heatmap(analysis: Analysis, correlations: pd.DataFrame, t: Translator) -> Figure:
    """The strongest indicators' `correlations`, ordered by component so that related ones form blocks."""
    order = block_order(analysis.components.loadings, _MOST_CORRELATIONS)
    values, names = correlations.loc[order, order].to_numpy(), [t.short(name, 30) for name in order]
    labels = [[t.number(value, ".2f") for value in row] for row in values]
    hover = [
        [f"{text(a)}<br>{text(b)}<br>r = {label}" for b, label in zip(names, row, strict=True)]
        for a, row in zip(names, labels, strict=True)
    ]
    return figure(
        [_cells(values, 1, labels if len(order) <= _FEW_ROWS else None, hover)],
        220 + len(order) * (28 if len(order) <= _FEW_ROWS else 15),
        xaxis=category_axis(names, tickangle=-40, fixedrange=True),
        yaxis=category_axis(names, autorange="reversed", fixedrange=True),
    )
