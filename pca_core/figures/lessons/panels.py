"""Several panels in one figure: their captions, bare axes, and a slider that runs in the browser."""

from typing import Any

from pca_core.figures.theme import MUTED, PRIMARY, text

HIDDEN = {"visible": False, "fixedrange": True}
BOXED = {
    "showticklabels": False,
    "showgrid": False,
    "zeroline": False,
    "showline": True,
    "mirror": True,
    "linecolor": "rgba(135,146,160,0.45)",
}
_AT_ONCE = {"mode": "immediate", "frame": {"duration": 0, "redraw": True}, "transition": {"duration": 0}}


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


def titled(title: str, *lines: str, separator: str = "<br>") -> str:
    return separator.join([f"<b>{text(title)}</b>", *map(text, lines)])


def caption(panel: int, written: str) -> dict[str, Any]:
    return label(written, 0, 1, xref=f"x{suffix(panel)} domain", yref=f"y{suffix(panel)} domain")


def frame_slider(title: str, labels: list[str], active: int, top: int = 0) -> dict[str, Any]:
    """Steps through the frames named 0, 1, ..."""
    return {
        "steps": [
            {"label": text(name), "method": "animate", "args": [[str(at)], _AT_ONCE]} for at, name in enumerate(labels)
        ],
        "active": active,
        "currentvalue": {"prefix": f"{text(title)} ", "font": {"size": 14}, "offset": 4},
        "pad": {"t": top, "l": 6, "r": 6},
        "transition": {"duration": 0},
        "bgcolor": PRIMARY,
        "activebgcolor": PRIMARY,
        "borderwidth": 0,
        "tickcolor": MUTED,
        "ticklen": 4,
    }
