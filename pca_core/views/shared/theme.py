"""The look that all charts share, and the safe way to put text in them."""

import html
import textwrap
from typing import Any

import plotly.graph_objects as go

Trace = dict[str, Any]
type Figure = go.Figure

# Okabe and Ito's colour-blind-safe set, then Paul Tol's. Shapes repeat the distinction.
CATEGORY_COLOURS = [
    "#0072B2",
    "#E69F00",
    "#009E73",
    "#CC79A7",
    "#56B4E9",
    "#D55E00",
    "#7A68C9",
    "#999933",
    "#A0522D",
    "#44AA99",
]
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
    return "<br>".join(map(text, textwrap.wrap(value, width)))


def axis(title: str = "", **settings: Any) -> dict[str, Any]:
    # Sizes are given here and not in the template, where Streamlit would put its own smaller ones.
    return {"title": {"text": text(title), "font": {"size": 14}}, **_TICKS, **settings}


def category_axis(labels: list[str], **settings: Any) -> dict[str, Any]:
    """Positions 0, 1, ... under their names, so that equal or number-like names stay apart and stay names."""
    ticks = {"tickmode": "array", "tickvals": list(range(len(labels))), "ticktext": list(map(text, labels))}
    return {**ticks, **_TICKS, "showgrid": False, "zeroline": False, "automargin": True, **settings}


def category_colour(position: int) -> str:
    return CATEGORY_COLOURS[position % len(CATEGORY_COLOURS)]


def category_symbol(position: int) -> str:
    return CATEGORY_SYMBOLS[position % len(CATEGORY_SYMBOLS)]


def scale(colours: list[str]) -> list[list[object]]:
    return [[at / (len(colours) - 1), colour] for at, colour in enumerate(colours)]


def line(x: Any, y: Any, colour: str, name: str = "", dash: str = "solid", width: float = 2, **more: Any) -> Trace:
    style = {"color": colour, "width": width, "dash": dash}
    return {
        "type": "scatter",
        "mode": "lines",
        "x": x,
        "y": y,
        "line": style,
        "name": text(name),
        "showlegend": bool(name),
        "hoverinfo": "skip",
        **more,
    }


def figure(traces: list[Trace], height: int, frames: list[dict[str, Any]] | None = None, **layout: Any) -> Figure:
    """Validation takes longer than the rest of a page's work, so it is left to the tests."""
    shared = {
        "template": _TEMPLATE,
        "height": height,
        "margin": {"l": 10, "r": 10, "t": 30, "b": 10},
        "legend": LEGEND_ABOVE,
    }
    return go.Figure(
        {"data": traces, "layout": shared | layout, **({"frames": frames} if frames else {})}, _validate=False
    )
