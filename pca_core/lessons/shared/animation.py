"""A slider that plays frames in the browser, with no trip to the server."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from pca_core.base.arrays import Floats
from pca_core.views.shared.theme import CLEAR, FAINT, MUTED, PRIMARY, Trace, text

type Frames = dict[int, tuple[str, list[Trace]]]  # by the slider's value: its caption, and changes to the moving traces

_AT_ONCE = {"mode": "immediate", "frame": {"duration": 0, "redraw": False}, "transition": {"duration": 0}}


def xy(points: Floats, size: float) -> Trace:
    """Coordinates to a thousandth of `size`, finer than a pixel: many frames of full digits are slow to send."""
    rounded = points.round(3 - int(np.floor(np.log10(size))))
    return {"x": rounded[:, 0].tolist(), "y": rounded[:, 1].tolist()}


def slider(setting: str, frames: Frames, active: int, moving: Iterable[int] = (), gap: int = 50) -> dict[str, Any]:
    """A slider at the value `active`, `gap` pixels under the plot, that changes the traces numbered `moving`.

    The frames sit in the slider's steps, because Plotly validates a figure's own list of frames, which is slow.
    The page copies the value to its address under the name `setting`.
    """
    played = {"traces": list(moving)}
    steps = [
        {"label": text(caption), "value": str(value), "method": "animate", "args": [played | {"data": data}, _AT_ONCE]}
        for value, (caption, data) in frames.items()
    ]
    return {
        "name": f"address:{setting}",
        "steps": steps,
        "active": list(frames).index(active),
        "pad": {"t": gap, "b": 0},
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
