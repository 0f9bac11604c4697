"""A slider that plays frames in the browser, with no trip to the server."""

from typing import Any

import numpy as np

from pca_core.base.arrays import Floats
from pca_core.views.shared.theme import CLEAR, FAINT, MUTED, PRIMARY, Trace, text

_AT_ONCE = {"mode": "immediate", "frame": {"duration": 0, "redraw": False}, "transition": {"duration": 0}}


def xy(points: Floats, size: float) -> Trace:
    """Coordinates to a thousandth of `size`, finer than a pixel: many frames of full digits are slow to send."""
    rounded = points.round(3 - int(np.floor(np.log10(size))))
    return {"x": rounded[:, 0].tolist(), "y": rounded[:, 1].tolist()}


def slider(setting: str, frames: dict[int, tuple[str, list[Trace]]], active: int, first: int = 0) -> dict[str, Any]:
    """`frames` has, for each value, a caption and the changes to the figure's traces from number `first` on.

    The frames sit in the slider's steps, because Plotly validates a figure's own list of frames, which is slow.
    The page copies the value to its address under the name `setting`.
    """
    moving = list(range(first, first + len(frames[active][1])))
    steps = [
        {
            "label": text(caption),
            "value": str(value),
            "method": "animate",
            "args": [{"data": changes, "traces": moving}, _AT_ONCE],
        }
        for value, (caption, changes) in frames.items()
    ]
    return {
        "name": f"address:{setting}",
        "steps": steps,
        "active": list(frames).index(active),
        "pad": {"t": 50, "b": 0},
        "currentvalue": {"font": {"size": 15, "color": MUTED}, "offset": 6},
        "font": {"color": CLEAR, "size": 1},
        "ticklen": 0,
        "minorticklen": 0,
        "tickcolor": CLEAR,
        "bgcolor": PRIMARY,
        "activebgcolor": PRIMARY,
        "bordercolor": FAINT,
        "transition": {"duration": 0},
    }
