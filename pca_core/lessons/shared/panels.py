"""Several panels in one figure: their captions and bare axes."""

from typing import Any

from pca_core.views.shared.theme import text

STACKED = 1.4  # how much taller a figure is with its panels one above the other, for a phone
HIDDEN = {"visible": False, "fixedrange": True}
BOXED = {
    "showticklabels": False,
    "showgrid": False,
    "zeroline": False,
    "showline": True,
    "mirror": True,
    "linecolor": "rgba(135,146,160,0.45)",
}


def suffix(panel: int) -> str:
    return str(panel + 1) if panel else ""


def on_panel(panel: int) -> dict[str, str]:
    return {"xaxis": f"x{suffix(panel)}", "yaxis": f"y{suffix(panel)}"}


def panel_axes(panel: int, x: dict[str, Any], y: dict[str, Any]) -> dict[str, Any]:
    number = suffix(panel)
    return {f"xaxis{number}": x | {"anchor": f"y{number}"}, f"yaxis{number}": y | {"anchor": f"x{number}"}}


def label(written: str, x: float, y: float, **settings: Any) -> dict[str, Any]:
    """Text that stands on the point (x, y). It must have been escaped."""
    placed = {"x": x, "y": y, "xref": "x", "yref": "y", "xanchor": "left", "yanchor": "bottom", "align": "left"}
    return {"text": written, "showarrow": False, "font": {"size": 14}, **placed, **settings}


def titled(title: str, *lines: str) -> str:
    return "<br>".join([f"<b>{text(title)}</b>", *map(text, lines)])


def caption(panel: int, written: str) -> dict[str, Any]:
    return label(written, 0, 1, xref=f"x{suffix(panel)} domain", yref=f"y{suffix(panel)} domain", yshift=1)
