"""Points, lines, arrows and equal axes, for the lessons that draw a plane. Points are rows x 2."""

from typing import Any

import numpy as np

from pca_core.base.arrays import Floats
from pca_core.views.shared.theme import CATEGORY_COLOURS, Trace, axis, line, text

ORANGE, GREEN, PINK, SKY_BLUE, RED = CATEGORY_COLOURS[1:6]
COMPONENT_COLOURS = (RED, GREEN)
DOT = "#3D9BD6"  # the primary blue, light enough to show on the dark theme
ORIGIN = np.zeros(2)
PAST_THE_EDGE = 9  # times a picture's size: the ends of a line this long are out of sight on any screen


def dots(points: Floats, colour: Any, size: float, name: str = "", marker: Trace | None = None, **more: Any) -> Trace:
    """A trace of markers, in the legend if it has a `name`. `marker` adds to their style, and `more` to the trace."""
    style = {"color": colour, "size": size, **(marker or {})}
    named = {"name": text(name), "showlegend": bool(name), "hoverinfo": "skip"}
    return {"type": "scatter", "mode": "markers", "x": points[:, 0], "y": points[:, 1], "marker": style} | named | more


def path(points: Floats, colour: str, name: str = "", **more: Any) -> Trace:
    """A trace of one line from point to point, with a gap at any that is NaN."""
    return line(points[:, 0], points[:, 1], colour, name, **more)


def joined(pieces: Any) -> Floats:
    """The points of several paths as one, with a gap after each."""
    return np.concatenate([part for piece in pieces for part in (piece, [[np.nan, np.nan]])])


def through_origin(direction: Floats, reach: float) -> Floats:
    """The two ends of a line that runs `reach` each way along a unit vector."""
    return np.outer([-reach, reach], direction)


def arrow(end: Floats, head: float) -> Floats:
    """The points of an arrow from the origin. As a path it turns with the cloud, as an annotation would not."""
    length = float(np.linalg.norm(end))
    back = -end * min(head / length, 0.5) if length else ORIGIN
    side = 0.45 * np.array([-back[1], back[0]])
    return np.array([ORIGIN, end, end + back + side, end, end + back - side])


def equal_axes(titles: tuple[str, str], centre: Floats, reach: tuple[float, float], **both: Any) -> dict[str, Any]:
    """A layout's `xaxis` and `yaxis`. A unit is as long on each, since otherwise right angles would not look right."""
    x, y = ([middle - half, middle + half] for middle, half in zip(centre, reach, strict=True))
    plain = {"showgrid": False, "zeroline": False, "showline": True, "ticks": "outside", "ticklen": 3} | both
    return {
        "xaxis": axis(titles[0], range=x, anchor="y", **plain),
        "yaxis": axis(titles[1], range=y, anchor="x", scaleanchor="x", **plain),
    }
