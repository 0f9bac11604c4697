"""Choropleth maps that draw offline and without WebGL."""

from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

import numpy as np
import pandas as pd

from pca_core.base.i18n import Translator
from pca_core.methods.spatial.classes import Classing, class_edges, class_of
from pca_core.methods.spatial.regions import Mapped, built_in_geojson
from pca_core.places import gazetteer
from pca_core.places.gazetteer import Level
from pca_core.views.shared.colouring import Colouring
from pca_core.views.shared.theme import (
    CLEAR,
    DIVERGING,
    LEGEND_ABOVE,
    MUTED,
    NO_DATA,
    PRIMARY,
    SEQUENTIAL,
    Figure,
    Trace,
    axis,
    category_axis,
    category_colour,
    figure,
    line,
    text,
    wrapped,
)

_INK = "#22303C"
_MOST_PROFILED = 14


@dataclass(frozen=True)
class MapView:
    classing: Classing = "continuous"
    height: int = 600
    # Where the built-in boundaries come from: a page gives their address, so that they are sent once.
    boundaries: Callable[[Level], object] = built_in_geojson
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
    return mapped.mean(colours.values).dropna() if colours.categories is None else mapped.commonest(colours.values)


def classes_between(values: pd.Series, edges: np.ndarray, centred: bool, t: Translator) -> Classes:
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
    if colours.categories is not None:
        palette = colours.palette or [category_colour(at) for at in range(len(colours.categories))]
        return Classes(values, colours.categories, palette)
    return classes_between(values, class_edges(values.to_numpy(), classing), colours.centred, t)


def _shapes(geojson: object, codes: list[str], border: str, width: float, **more: Any) -> Trace:
    style = {"marker": {"line": {"color": border, "width": width}}, "unselected": {"marker": {"opacity": 1}}}
    return {
        "type": "choropleth",
        "geojson": geojson,
        "locations": codes,
        "z": [0] * len(codes),
        "showscale": False,
        **style,
        **more,
    }


def _flat(colour: str) -> list[list[object]]:
    return [[0, colour], [1, colour]]


def stepped(classes: Classes) -> Trace:
    """One trace's colour settings for all classes, so that uploaded boundaries are sent only once."""
    count = len(classes.names)
    steps = [[(at + edge) / count, colour] for at, colour in enumerate(classes.colours[:count]) for edge in (0, 1)]
    return {"z": classes.position.tolist(), "zmin": -0.5, "zmax": count - 0.5, "colorscale": steps}


def _key(name: str, colour: str) -> Trace:
    marker = {"symbol": "square", "size": 15, "color": colour, "line": {"width": 0.5, "color": MUTED}}
    return {
        "type": "scattergeo",
        "lon": [None],
        "lat": [None],
        "mode": "markers",
        "marker": marker,
        "name": wrapped(name, 26),
        "showlegend": True,
    }


def _only(geojson: Any, codes: list[str]) -> object:
    if isinstance(geojson, str):
        return geojson
    wanted = set(codes)
    return {"type": "FeatureCollection", "features": [each for each in geojson["features"] if each["id"] in wanted]}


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
    regions = mapped.regions
    geojson = regions.geojson if regions.level is None else view.boundaries(regions.level)
    traces = [_shapes(_only(geojson, codes), codes, "white", 0.6, hoverinfo="text") | fill, *keys]
    if blank := [code for code in regions.names if code not in set(codes)] if len(codes) < len(regions.names) else []:
        hover = [f"{text(t.name(regions.names[code]))}: {t('no data')}" for code in blank]
        traces += [
            _shapes(
                _only(geojson, blank), blank, "white", 0.6, colorscale=_flat(NO_DATA), hoverinfo="text", hovertext=hover
            )
        ]
        traces += [_key(t("No data"), NO_DATA)]
    outline = {"colorscale": _flat(CLEAR), "hoverinfo": "skip"}
    if regions.level == "district":
        traces.append(
            _shapes(view.boundaries("division"), list(gazetteer.names("division")), "#4A5563", 0.9, **outline)
        )
    if view.selected in regions.names:
        traces.append(_shapes(_only(geojson, [view.selected]), [view.selected], _INK, 3, **outline))
    if view.marked:
        centres = regions.centres.loc[view.marked]
        dot = {"size": 7, "color": "white", "line": {"width": 1.5, "color": _INK}}
        traces.append(
            {
                "type": "scattergeo",
                "lon": centres["longitude"].tolist(),
                "lat": centres["latitude"].tolist(),
                "mode": "markers",
                "marker": dot,
                "name": text(view.marked_as),
                "hoverinfo": "skip",
                "showlegend": True,
            }
        )
    west, south, east, north = regions.bounds
    return figure(
        traces,
        view.height,
        geo={
            "visible": False,
            "fitbounds": False,
            "lonaxis": {"range": [west, east]},
            "lataxis": {"range": [south, north]},
            "bgcolor": CLEAR,
            "projection": {"type": "equal earth" if north - south > 60 else "mercator"},
        },
        legend={
            "title": {"text": wrapped(title, 26) if keys else ""},
            "x": 1,
            "y": 0.98 if keys else 0.1,
            "font": {"size": 13},
            "itemclick": False,
            "itemdoubleclick": False,
        },
        showlegend=view.legend,
        dragmode=False,
        margin={"l": 0, "r": 0, "t": 0, "b": 0},
        **layout,
    )


def class_keys(classes: Classes, present: pd.Series | None = None) -> list[Trace]:
    shown = range(len(classes.names)) if present is None else np.unique(present)
    return [_key(classes.names[at], classes.colours[at]) for at in shown]


def choropleth(mapped: Mapped, colours: Colouring, view: MapView, t: Translator) -> Figure:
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


def profile_chart(profile: pd.DataFrame, name: str, overall: str, t: Translator) -> Figure:
    """A place among all places on each indicator, where it differs most; the middle is the median `overall`."""
    shown = profile.loc[(profile["percentile"] - 50).abs().nlargest(_MOST_PROFILED).index].sort_values("percentile")
    rows = list(range(len(shown)))
    values = [
        t.number(value) + (f" ({t('filled')})" if filled else "")
        for value, filled in zip(shown["value"], shown["filled"], strict=True)
    ]
    hover = [
        f"{value}<br>{overall}: {t.number(median)}" for value, median in zip(values, shown["overall"], strict=True)
    ]
    dots = {"type": "scatter", "y": rows, "mode": "markers", "hoverinfo": "text"}
    traces = [
        dots
        | {
            "x": shown["percentile"].tolist(),
            "marker": {"size": 11, "color": PRIMARY},
            "name": text(name),
            "hovertext": hover,
        },
        line([50, 50], [-0.5, len(rows) - 0.5], MUTED, overall, "dash", 1.2),
    ]
    if "division" in shown:
        marker = {"size": 10, "symbol": "diamond-open", "color": "#E69F00", "line": {"width": 2}}
        hover = [f"{t('Division median')}: {t.number(value)}" for value in shown["division"]]
        traces.append(
            dots
            | {
                "x": shown["division_percentile"].tolist(),
                "marker": marker,
                "name": t("Division median"),
                "hovertext": hover,
            }
        )
    reach = [-0.6, len(rows) - 0.4]
    traces.append({"type": "scatter", "x": [None], "y": [None], "yaxis": "y2", "showlegend": False})
    return figure(
        traces,
        110 + 26 * len(rows),
        xaxis=axis(
            "",
            range=[-4, 104],
            tickvals=[0, 50, 100],
            ticktext=[t("Lowest"), t("Middle"), t("Highest")],
            showgrid=False,
            zeroline=False,
            fixedrange=True,
        ),
        yaxis=category_axis(
            [t.short(indicator, 30) for indicator in shown.index], showgrid=True, range=reach, fixedrange=True
        ),
        yaxis2=category_axis(values, side="right", overlaying="y", range=reach, fixedrange=True),
        legend=LEGEND_ABOVE | {"x": 1, "xanchor": "right", "font": {"size": 12}},
    )
