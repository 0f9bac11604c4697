"""A page-sized map with names, legend and source, to paste into a document."""

import io
import textwrap
import threading

import numpy as np
lazy from matplotlib import font_manager, patheffects, rc_context
lazy from matplotlib.axes import Axes
lazy from matplotlib.figure import Figure
lazy from matplotlib.patches import Patch

from pca_core.analysis import Analysis
from pca_core.base.i18n import Translator
from pca_core.base.resources import DATA
from pca_core.methods.spatial.regions import Mapped
from pca_core.places.geography import Geography
from pca_core.views.data.findings import source_line
from pca_core.views.places.figures import classes_of, place_values
from pca_core.views.places.findings import map_notes
from pca_core.views.shared.colouring import Colouring
from pca_core.views.shared.labels import Canvas
from pca_core.views.shared.theme import NO_DATA

_INCHES = np.array([6.5, 9.0])  # the text area of an A4 page
_MAP_AREA = (0.0, 0.06, 1.0, 0.88)
_NAME_POINTS = 6
_MOST_NAMES = 300  # of the largest places; a page has no room for more
_DRAWING = threading.Lock()  # Matplotlib is not thread-safe


def _canvas(geography: Geography) -> Canvas:
    """The map's area in points, with the places as large as fits and true to shape at their middle latitude."""
    west, south, east, north = geography.bounds
    stretch, size = np.array([np.cos(np.radians((south + north) / 2)), 1]), 72 * _INCHES * _MAP_AREA[2:]
    scale = min(size / ((east - west, north - south) * stretch))
    middle, reach = np.array([west + east, south + north]) / 2, size / (scale * stretch) / 2
    return Canvas(middle - reach, middle + reach, scale * stretch, np.zeros((0, 4)))


def _draw_places(axes: Axes, geography: Geography, fills: list[str], t: Translator) -> None:
    canvas, halo = _canvas(geography), [patheffects.withStroke(linewidth=1.6, foreground="white")]
    geography.shapes.plot(ax=axes, color=fills, edgecolor="white", linewidth=0.4, aspect=None)
    if geography.parent is not None:
        geography.parent.shapes.boundary.plot(ax=axes, color="#39434F", linewidth=0.6, aspect=None)
    axes.set(xlim=(canvas.low[0], canvas.high[0]), ylim=(canvas.low[1], canvas.high[1]), aspect="auto")
    axes.set_axis_off()
    # The smallest places choose first, having the least room to move in.
    for code in geography.shapes.geometry.map(lambda shape: shape.area).sort_values().index[-_MOST_NAMES:]:
        name, point = t.name(geography.names[code]), geography.centres.loc[code].to_numpy(dtype=float)
        if (shift := canvas.over(point, name, _NAME_POINTS)) is not None:
            x, y = point + shift / canvas.pixels_per_unit
            axes.text(x, y, name, size=_NAME_POINTS, ha="center", va="center", path_effects=halo)


def print_map(analysis: Analysis, mapped: Mapped, colours: Colouring, t: Translator) -> bytes:
    """The places in their `colours`, as a PNG at 300 dots an inch."""
    geography, classes = mapped.regions.geography, classes_of(place_values(mapped, colours), colours, "quantiles", t)
    fills = classes.position.map(classes.colours.__getitem__).reindex(geography.shapes.index).fillna(NO_DATA)
    keys = [(classes.colours[at], classes.names[at]) for at in np.unique(classes.position)]
    keys += [(NO_DATA, t("No data"))] if mapped.without_data else []
    with _DRAWING, rc_context({"font.family": ["DejaVu Sans", "Noto Sans Bengali"], "text.parse_math": False}):
        if "Noto Sans Bengali" not in font_manager.get_font_names():
            for font in (DATA / "fonts").glob("*.ttf"):
                font_manager.fontManager.addfont(font)
        figure = Figure(figsize=(_INCHES[0], _INCHES[1]), dpi=300)
        axes = figure.add_axes(_MAP_AREA)
        _draw_places(axes, geography, fills.tolist(), t)
        handles = [Patch(facecolor=colour, edgecolor="#8792A0", linewidth=0.4) for colour, _ in keys]
        names = [textwrap.fill(name, 34) for _, name in keys]
        axes.legend(handles, names, loc="upper right", fontsize=8, frameon=False)
        figure.text(0.02, 0.985, textwrap.fill(colours.title, 60), size=13, weight="bold", va="top")
        notes = " ".join([t(source_line(analysis)), *map(t.briefly, map_notes(mapped))])
        figure.text(0.02, 0.01, textwrap.fill(notes, 125), size=6.5, color="#4A5563", va="bottom")
        content = io.BytesIO()
        figure.savefig(content, format="png")
    return content.getvalue()
