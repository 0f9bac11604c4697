"""Points, arrows and equal axes, for the lessons that draw a plane."""

from typing import Any

import numpy as np

from pca_core.base.arrays import Floats
from pca_core.views.shared.theme import CATEGORY_COLOURS, Trace, axis, line, text

COMPONENT_COLOURS = (CATEGORY_COLOURS[5], CATEGORY_COLOURS[2])
DOT = "#3D9BD6"  # the primary blue, light enough to show on the dark theme


def dots(points: Floats, colour: str = DOT, size: float = 5, name: str = "", **more: Any) -> Trace:
    return {
        "type": "scatter",
        "mode": "markers",
        "x": points[:, 0],
        "y": points[:, 1],
        "marker": {"color": colour, "size": size},
        "name": text(name),
        "showlegend": bool(name),
        "hoverinfo": "skip",
        **more,
    }


def path(points: Floats, colour: str, name: str = "", **more: Any) -> Trace:
    return line(points[:, 0], points[:, 1], colour, name, **more)


def joined(pieces: Any) -> Floats:
    """Several paths as one, with a gap after each."""
    return np.concatenate([part for piece in pieces for part in (piece, [[np.nan, np.nan]])])


def arrow(start: Floats, end: Floats, head: float) -> Floats:
    """An arrow as a path, so that it turns with the points, as an annotation would not."""
    length = float(np.linalg.norm(end - start))
    back = (start - end) * min(head / length, 0.5) if length else np.zeros(2)
    side = 0.45 * np.array([-back[1], back[0]])
    return np.array([start, end, end + back + side, end, end + back - side])


def equal_axes(
    titles: tuple[str, str], centre: Floats, reach: tuple[float, float], suffix: str = "", **x_settings: Any
) -> dict[str, Any]:
    """A unit is as long on one axis as on the other, since otherwise right angles would not look right."""
    x, y = ([middle - half, middle + half] for middle, half in zip(centre, reach, strict=True))
    plain = {"showgrid": False, "zeroline": False, "showline": True, "ticks": "outside", "ticklen": 3}
    return {
        f"xaxis{suffix}": axis(titles[0], range=x, anchor=f"y{suffix}", **plain, **x_settings),
        f"yaxis{suffix}": axis(titles[1], range=y, anchor=f"x{suffix}", scaleanchor=f"x{suffix}", **plain),
    }
