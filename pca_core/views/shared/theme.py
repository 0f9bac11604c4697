"""The look that all charts share, and the safe way to put text in them."""

import html
import textwrap
from typing import Any

import numpy as np
import plotly.graph_objects as go

Trace = dict[str, Any]
type Figure = go.Figure

# Two colour-blind-safe sets, one after the other. Shapes repeat the distinction.
_OKABE_ITO = ["#0072B2", "#E69F00", "#009E73", "#CC79A7", "#56B4E9", "#D55E00"]
_PAUL_TOL = ["#7A68C9", "#999933", "#A0522D", "#44AA99"]
CATEGORY_COLOURS = _OKABE_ITO + _PAUL_TOL
CATEGORY_SYMBOLS = ["circle", "square", "diamond", "triangle-up", "cross", "x", "triangle-down", "star", "pentagon"]
DIVERGING = ["#9C4A06", "#E08A2E", "#FAD9A8", "#F4F4F2", "#BFDCEC", "#5BA0CF", "#14568F"]
SEQUENTIAL = ["#F2F8D5", "#B5E0B6", "#62BFC0", "#2A8CBD", "#1F4A96"]
PRIMARY, ACCENT = CATEGORY_COLOURS[0], CATEGORY_COLOURS[5]
MUTED = "#8792A0"  # legible on white and on near-black alike
NO_DATA = "#B4B8BE"
FAINT = "rgba(135,146,160,0.22)"
CLEAR = "rgba(0,0,0,0)"
FONT = '"Source Sans", "Source Sans 3", "Noto Sans Bengali", "Noto Sans", Arial, sans-serif'

_TICKS = {"tickfont": {"size": 12.5}}
_AXIS = {"gridcolor": FAINT, "zerolinecolor": MUTED, "automargin": True, "title": {"standoff": 8}}
# A figure that does not bring its own template is drawn black when exported from inside Streamlit.
_TEMPLATE = {
    "layout": {
        "font": {"family": FONT, "size": 13, "color": "#1F2933"},
        "paper_bgcolor": "white",
        "plot_bgcolor": "white",
        "colorway": CATEGORY_COLOURS,
        "xaxis": _AXIS,
        "yaxis": _AXIS,
        "hoverlabel": {"align": "left"},
    }
}
_MARGIN = {"l": 10, "r": 10, "t": 30, "b": 10}
LEGEND_ABOVE = {"orientation": "h", "x": 0, "y": 1.01, "yanchor": "bottom", "font": {"size": 13}}

# Without an empty world of its own, a map fetches one from a CDN, and is blank offline.
CONFIG = {
    "topojsonURL": 'data:application/json,{"type":"Topology","objects":{},"arcs":[]}#/',
    "showSendToCloud": False,
    "displaylogo": False,
    "scrollZoom": False,
}


def text(value: str) -> str:
    """Plotly draws tags and links in any label; this keeps them as the characters that they are."""
    return html.escape(value, quote=False)


def wrapped(value: str, width: int) -> str:
    """As `text`, broken into lines of at most `width` letters."""
    return "<br>".join(map(text, textwrap.wrap(value, width)))


def axis(title: str = "", **settings: Any) -> dict[str, Any]:
    """The layout of a number axis, with any of Plotly's `settings`."""
    # Sizes are given here and not in the template, where Streamlit would put its own smaller ones.
    return {"title": {"text": text(title), "font": {"size": 14}}, **_TICKS, **settings}


def category_axis(labels: list[str], **settings: Any) -> dict[str, Any]:
    """Positions 0, 1, ... under their names, so that equal or number-like names stay apart and stay names."""
    ticks = {"tickmode": "array", "tickvals": list(range(len(labels))), "ticktext": list(map(text, labels))}
    return {**ticks, **_TICKS, "showgrid": False, "zeroline": False, "automargin": True, **settings}


def category_colour(position: int) -> str:
    """The colour of the category at this position, from 0. Colours repeat after ten."""
    return CATEGORY_COLOURS[position % len(CATEGORY_COLOURS)]


def category_symbol(position: int) -> str:
    """A category's marker. There is one shape fewer than colours, so a repeated colour gets another shape."""
    return CATEGORY_SYMBOLS[position % len(CATEGORY_SYMBOLS)]


def scale(colours: list[str]) -> list[list[object]]:
    """A Plotly colour scale with these colours evenly spaced."""
    return [[at / (len(colours) - 1), colour] for at, colour in enumerate(colours)]


def hovering(texts: Any) -> Trace:
    """A trace's settings for showing these texts, already escaped, under the pointer. None shows nothing."""
    return {"hoverinfo": "skip"} if texts is None else {"hoverinfo": "text", "hovertext": texts}


def line(x: Any, y: Any, colour: str, name: str = "", dash: str = "solid", width: float = 2, **more: Any) -> Trace:
    """A line through the points, in the legend if it has a name. `more` overrides any setting of the trace."""
    look = {"mode": "lines", "line": {"color": colour, "width": width, "dash": dash}, "hoverinfo": "skip"}
    return {"type": "scatter", "x": x, "y": y, "name": text(name), "showlegend": bool(name)} | look | more


def marked(trace: Trace, marker: dict[str, Any], hover: list[str] | None = None) -> Trace:
    """A `line` with a marker at each of its points."""
    return trace | {"mode": "lines+markers", "marker": marker} | hovering(hover)


def in_pieces(pieces: Any, dimensions: int = 2) -> np.ndarray:
    """Pieces, (count, points, dimensions), as one path with a gap after each: one trace draws faster than many."""
    return np.array([[*piece, [np.nan] * dimensions] for piece in pieces]).reshape(-1, dimensions)


def figure(traces: list[Trace], height: int, frames: list[dict[str, Any]] | None = None, **layout: Any) -> Figure:
    """The traces in the shared look. Validation takes longer than the rest of a page's work, so tests do it."""
    layout = {"template": _TEMPLATE, "height": height, "margin": _MARGIN, "legend": LEGEND_ABOVE} | layout
    return go.Figure({"data": traces, "layout": layout, **({"frames": frames} if frames else {})}, _validate=False)
