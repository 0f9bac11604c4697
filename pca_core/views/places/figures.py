"""Choropleth maps that draw offline and without WebGL."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

import numpy as np
import pandas as pd

from pca_core.base.i18n import Message, Translator
from pca_core.methods.spatial.classes import Classing, class_edges, class_of
from pca_core.methods.spatial.regions import Mapped
from pca_core.places.geography import Geography
from pca_core.views.shared import theme
from pca_core.views.shared.colouring import Colouring
from pca_core.views.shared.theme import CLEAR, DIVERGING, MUTED, NO_DATA, SEQUENTIAL, Figure, Trace, text, wrapped

_INK = "#22303C"
_PARENT_BORDER = "#4A5563"
_KEY_LETTERS = 26  # in a line of the legend
_MOST_PROFILED = 14  # indicators, which is what fits beside the map
_TALLEST_MERCATOR = 60  # degrees of latitude; on a taller map it distorts areas too much


@dataclass(frozen=True)
class MapView:
    """How a map is drawn, whatever it shows."""

    classing: Classing = "continuous"
    height: int = 600
    # A geography's GeoJSON or its address: a page gives the address, so that boundaries are sent once.
    boundaries: Callable[[Geography], object] = lambda geography: geography.geojson
    selected: str | None = None
    marked: list[str] = field(default_factory=list)  # codes that get a dot
    marked_as: str = ""
    legend: bool = True


@dataclass(frozen=True)
class Classes:
    """Places sorted into a few colours."""

    position: pd.Series  # by code
    names: list[str]
    colours: list[str]


def place_values(mapped: Mapped, colours: Colouring) -> pd.Series:
    """By code, the mean of a colouring's numbers, or the commonest of its categories."""
    return mapped.mean(colours.values).dropna() if colours.categories is None else mapped.commonest(colours.values)


def classes_between(values: pd.Series, edges: np.ndarray, centred: bool, t: Translator) -> Classes:
    """`values`, by code, between these edges; in two hues if they are `centred` on zero."""
    count = len(edges) - 1
    if centred:
        # Classes take their hue from their side of zero, wherever the breaks fall.
        below, above = int((edges[1:] <= 0).sum()), int((edges[:-1] >= 0).sum())
        low_side = ["#6B3104", "#9C4A06", "#C96F1A", "#EDAA55", "#FAD9A8"] if below > 2 else DIVERGING[1:3]
        high_side = ["#BFDCEC", "#7FB7DA", "#3F86BD", "#14568F", "#0B3559"] if above > 2 else ["#8FC1DF", "#2467A3"]
        colours = low_side[len(low_side) - below :] + [DIVERGING[3]] * max(count - below - above, 0) + high_side[:above]
    else:
        colours = [SEQUENTIAL[round(at)] for at in np.linspace(0, len(SEQUENTIAL) - 1, count)]
    names = [t("{low} to {high}", low=low, high=high) for low, high in pairwise(edges)]
    return Classes(pd.Series(class_of(values.to_numpy(), edges), values.index), names, colours)


def classes_of(values: pd.Series, colours: Colouring, classing: Classing, t: Translator) -> Classes:
    """`place_values` in their categories or, if they are numbers, in classes made by `classing`."""
    if colours.categories is not None:
        palette = colours.palette or [theme.category_colour(at) for at in range(len(colours.categories))]
        return Classes(values, colours.categories, palette)
    return classes_between(values, class_edges(values.to_numpy(), classing), colours.centred, t)


def _shapes(geojson: Any, codes: list[str], border: str = "white", width: float = 0.6, **more: Any) -> Trace:
    """Draws the places in `codes`. Unless `geojson` is an address, only their own shapes are sent."""
    if not isinstance(geojson, str):
        wanted = set(codes)
        geojson = geojson | {"features": [each for each in geojson["features"] if each["id"] in wanted]}
    places = {"type": "choropleth", "geojson": geojson, "locations": codes, "z": [0] * len(codes), "showscale": False}
    style = {"marker": {"line": {"color": border, "width": width}}, "unselected": {"marker": {"opacity": 1}}}
    return places | style | more


def _flat(colour: str) -> list[list[object]]:
    return [[0, colour], [1, colour]]


def stepped(classes: Classes) -> Trace:
    """One trace's colour settings for all classes, so that uploaded boundaries are sent only once."""
    count = len(classes.names)
    steps = [[(at + edge) / count, colour] for at, colour in enumerate(classes.colours[:count]) for edge in (0, 1)]
    return {"z": classes.position.tolist(), "zmin": -0.5, "zmax": count - 0.5, "colorscale": steps}


def _points(name: str, marker: Trace, **more: Any) -> Trace:
    return {"type": "scattergeo", "mode": "markers", "marker": marker, "name": name, "showlegend": True, **more}


def _key(name: str, colour: str) -> Trace:
    marker = {"symbol": "square", "size": 15, "color": colour, "line": {"width": 0.5, "color": MUTED}}
    return _points(wrapped(name, _KEY_LETTERS), marker, lon=[None], lat=[None])


def _grey_places(geography: Geography, coloured: set[str], view: MapView, t: Translator) -> Iterator[Trace]:
    if blank := [code for code in geography.names if code not in coloured]:
        hover = [f"{text(t.name(geography.names[code]))}: {t('no data')}" for code in blank]
        yield _shapes(view.boundaries(geography), blank, colorscale=_flat(NO_DATA), hoverinfo="text", hovertext=hover)
        yield _key(t("No data"), NO_DATA)


def _overlays(geography: Geography, view: MapView) -> Iterator[Trace]:
    """The borders of the larger places and of the selected one, and the dots of those that are marked."""
    outline: Trace = {"colorscale": _flat(CLEAR), "hoverinfo": "skip"}
    if (parent := geography.parent) is not None:
        yield _shapes(view.boundaries(parent), list(parent.names), _PARENT_BORDER, 0.9, **outline)
    if view.selected in geography.names:
        yield _shapes(view.boundaries(geography), [view.selected], _INK, 3, **outline)
    if view.marked:
        lon, lat = geography.centres.loc[view.marked].to_numpy().T.tolist()
        dot = {"size": 7, "color": "white", "line": {"width": 1.5, "color": _INK}}
        yield _points(text(view.marked_as), dot, lon=lon, lat=lat, hoverinfo="skip")


def _frame(geography: Geography) -> dict[str, Any]:
    west, south, east, north = geography.bounds
    projection = {"type": "equal earth" if north - south > _TALLEST_MERCATOR else "mercator"}
    reach = {"fitbounds": False, "lonaxis": {"range": [west, east]}, "lataxis": {"range": [south, north]}}
    return {"visible": False, "bgcolor": CLEAR, "projection": projection, **reach}


def map_figure(
    mapped: Mapped,
    codes: list[str],
    fill: Trace,
    keys: list[Trace],
    title: str,
    view: MapView,
    t: Translator,
    **layout: Any,
) -> Figure:
    """`fill` colours the places in `codes`, and is the first trace; all others are grey."""
    geography = mapped.regions.geography
    coloured = _shapes(view.boundaries(geography), codes, hoverinfo="text") | fill
    traces = [coloured, *keys, *_grey_places(geography, set(codes), view, t), *_overlays(geography, view)]
    legend = {"title": {"text": wrapped(title, _KEY_LETTERS) if keys else ""}, "x": 1, "y": 0.98 if keys else 0.1}
    legend |= {"font": {"size": 13}, "itemclick": False, "itemdoubleclick": False}
    layout |= {"geo": _frame(geography), "dragmode": False, "margin": {"l": 0, "r": 0, "t": 0, "b": 0}}
    return theme.figure(traces, view.height, legend=legend, showlegend=view.legend, **layout)


def class_keys(classes: Classes, present: pd.Series | None = None) -> list[Trace]:
    """A legend entry for each class, or only for those whose positions are `present`."""
    shown = range(len(classes.names)) if present is None else np.unique(present)
    return [_key(classes.names[at], classes.colours[at]) for at in shown]


def choropleth(mapped: Mapped, colours: Colouring, view: MapView, t: Translator) -> Figure:
    """The places in their colours, with a colour bar or a legend."""
    values = place_values(mapped, colours)
    written = values.map(t.number if colours.categories is None else colours.categories.__getitem__)
    if colours.filled is not None:
        written += np.where(mapped.mean(colours.filled.astype(float))[values.index] > 0, f" ({t('filled')})", "")
    hover = [f"<b>{text(t.name(mapped.regions.names[code]))}</b><br>{text(value)}" for code, value in written.items()]
    if colours.categories is None and view.classing == "continuous":
        low, high, bar = colours.colour_bar(values, t)
        fill, keys = bar | {"z": values.tolist(), "zmin": low, "zmax": high, "showscale": True}, []
    else:
        classes = classes_of(values, colours, view.classing, t)
        fill, keys = stepped(classes), class_keys(classes, classes.position)
    return map_figure(mapped, list(values.index), fill | {"hovertext": hover}, keys, colours.title, view, t)


def _dots(percentiles: pd.Series, marker: Trace, name: str, hover: list[str]) -> Trace:
    dots = {"type": "scatter", "mode": "markers", "x": percentiles.tolist(), "y": list(range(len(percentiles)))}
    return dots | {"marker": marker, "name": name, "hoverinfo": "text", "hovertext": hover}


def profile_chart(
    profile: pd.DataFrame, name: str, overall: str, t: Translator, parent_median: Message | None = None
) -> Figure:
    """A place among all places on each indicator, where it differs most; the middle is the median `overall`."""
    shown = profile.loc[(profile["percentile"] - 50).abs().nlargest(_MOST_PROFILED).index].sort_values("percentile")
    values = shown["value"].map(t.number) + np.where(shown["filled"], f" ({t('filled')})", "")
    hover = [f"{own}<br>{overall}: {t.number(median)}" for own, median in zip(values, shown["overall"], strict=True)]
    traces = [
        _dots(shown["percentile"], {"size": 11, "color": theme.PRIMARY}, text(name), hover),
        theme.line([50, 50], [-0.5, len(shown) - 0.5], MUTED, overall, "dash", 1.2),
    ]
    if parent_median is not None:
        marker = {"size": 10, "symbol": "diamond-open", "color": "#E69F00", "line": {"width": 2}}
        hover = [f"{t(parent_median)}: {t.number(value)}" for value in shown["parent"]]
        traces.append(_dots(shown["parent_percentile"], marker, t(parent_median), hover))
    traces.append({"type": "scatter", "x": [None], "y": [None], "yaxis": "y2", "showlegend": False})
    ticks = {"tickvals": [0, 50, 100], "ticktext": [t("Lowest"), t("Middle"), t("Highest")]}
    rows = {"range": [-0.6, len(shown) - 0.4], "fixedrange": True}
    return theme.figure(
        traces,
        110 + 26 * len(shown),
        xaxis=theme.axis("", range=[-4, 104], showgrid=False, zeroline=False, fixedrange=True, **ticks),
        yaxis=theme.category_axis([t.short(indicator, 30) for indicator in shown.index], showgrid=True, **rows),
        yaxis2=theme.category_axis(values.tolist(), side="right", overlaying="y", **rows),
        legend=theme.LEGEND_ABOVE | {"x": 1, "xanchor": "right", "font": {"size": 12}},
    )
