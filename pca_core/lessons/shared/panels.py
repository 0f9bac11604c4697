"""Several panels in one figure, each with its own axes and caption."""

from dataclasses import dataclass
from typing import Any

from pca_core.views.shared.theme import Figure, Trace, figure, text

type Axis = dict[str, Any]

STACKED = 1.4  # how much taller a figure is with its panels one above the other, for a phone
BARE: Axis = {"showticklabels": False, "showgrid": False, "zeroline": False}
BOXED = BARE | {"showline": True, "mirror": True, "linecolor": "rgba(135,146,160,0.45)"}
SECOND_PANEL: Trace = {"xaxis": "x2", "yaxis": "y2"}


@dataclass(frozen=True)
class Panel:
    """Traces on a pair of axes, whose `domain` places them in the figure."""

    caption: str  # from `titled`
    traces: list[Trace]
    x: Axis
    y: Axis
    to_scale: bool = False  # a unit is as long on both axes


def label(written: str, x: float, y: float, **settings: Any) -> dict[str, Any]:
    """An annotation that stands on the point (x, y). Its text must have been escaped."""
    placed = {"x": x, "y": y, "xref": "x", "yref": "y", "xanchor": "left", "yanchor": "bottom", "align": "left"}
    return {"text": written, "showarrow": False, "font": {"size": 14}, **placed, **settings}


def titled(title: str, *lines: str) -> str:
    """A bold title over plain lines, all escaped."""
    return "<br>".join([f"<b>{text(title)}</b>", *map(text, lines)])


def panelled(panels: list[Panel], height: int, **layout: Any) -> Figure:
    """One figure of all the panels, with their traces in the order given."""
    traces, captions = [], []
    for number, panel in enumerate(panels, 1):
        suffix = number if number > 1 else ""
        x, y = f"x{suffix}", f"y{suffix}"
        traces += [trace | {"xaxis": x, "yaxis": y} for trace in panel.traces]
        captions.append(label(panel.caption, 0, 1, xref=f"{x} domain", yref=f"{y} domain", yshift=1))
        layout[f"xaxis{suffix}"] = panel.x | {"anchor": y}
        layout[f"yaxis{suffix}"] = panel.y | {"anchor": x} | ({"scaleanchor": x} if panel.to_scale else {})
    return figure(traces, height, annotations=captions, dragmode=False, **layout)
