"""Change over time: paths in component space, and a map with a year slider."""

from dataclasses import replace

import numpy as np
import pandas as pd

from pca_core.analysis import Analysis
from pca_core.base.i18n import Translator
from pca_core.methods.spatial.classes import class_edges
from pca_core.methods.spatial.regions import Mapped
from pca_core.views.components.biplot import component_title, plane
from pca_core.views.places.figures import MapView, class_keys, classes_between, map_figure, stepped
from pca_core.views.shared.labels import Canvas
from pca_core.views.shared.points import led_labels
from pca_core.views.shared.theme import ACCENT, PRIMARY, Figure, Trace, line, marked, text

MOST_PATHS = 300  # those that moved most; more are a tangle
_NAMED = 6
_NAME_COLOUR = "#2A84BE"  # legible on white and on near-black
_FADED = "rgba(135,146,160,0.45)"


def _path_trace(points: pd.DataFrame, colour: str, width: float, name: str, t: Translator) -> Trace:
    """One line for each name, from a dot at its first year to an arrowhead at its last."""
    x, y, symbols, sizes, hover = [], [], [], [], []
    for own_name, own in points.groupby(level=0, sort=False):
        x += [*own.iloc[:, 0], None]
        y += [*own.iloc[:, 1], None]
        symbols += ["circle"] * (len(own) - 1) + ["arrow" if len(own) > 1 else "circle", "circle"]
        sizes += [2 + 2 * width] * (len(own) - 1) + [5 + 4 * width, 0]
        hover += [text(f"{t.name(own_name)}, {t.name(year)}") for _, year in own.index] + [""]
    marker = {"symbol": symbols, "size": sizes, "angleref": "previous", "color": colour, "line": {"width": 0}}
    return marked(line(x, y, colour, name, width=width), marker, hover)


def path_chart(
    analysis: Analysis, scores: pd.DataFrame, followed: str | None, t: Translator, width: int, height: int = 470
) -> Figure:
    """Paths through `scores`, by name and year, with the name `followed` picked out. On one component, time runs up."""
    keys = analysis.components.keys[:2]
    points, titles = scores[keys], [component_title(analysis, key, t) for key in keys]
    if len(keys) == 1:
        points = points.assign(time=pd.factorize(points.index.get_level_values(1), sort=True)[0])
        titles.append(t("Time"))
    by_name = points.groupby(level=0, sort=False)
    moved = (by_name.last() - by_name.first())[keys[0]].abs().sort_values(ascending=False).index
    names = points.index.get_level_values(0)
    is_followed, is_mover = names == followed, names.isin(moved[:_NAMED])
    shown = names.isin(moved[:MOST_PATHS]) | is_followed
    kinds = [
        (shown & ~is_mover & ~is_followed, _FADED, 1, t("Others")),
        (is_mover & ~is_followed, PRIMARY, 2, t("Biggest movers")),
        (is_followed, ACCENT, 3, t.name(followed or "")),
    ]
    traces = [_path_trace(points[own], colour, weight, name, t) for own, colour, weight, name in kinds if own.any()]
    canvas = Canvas.around(points[shown].to_numpy(), width - 70, height - 100)
    ends = by_name.last().loc[list(dict.fromkeys([*([followed] if is_followed.any() else []), *moved[:_NAMED]]))]
    starts, stops = by_name.first().loc[moved[:100]].to_numpy(), by_name.last().loc[moved[:100]].to_numpy()
    canvas.avoid(np.vstack([starts + share * (stops - starts) for share in np.linspace(0, 1, 8)]), radius=2)
    leaders, labels = led_labels(canvas, ends.to_numpy(), [t.short(name, 24) for name in ends.index], _NAME_COLOUR)
    return plane([leaders, *traces], canvas, titles, height, annotations=labels)


def year_map(all_years: Analysis, mapped: Mapped, key: str, view: MapView, t: Translator) -> Figure:
    """A map of one component for each year. All share their classes, so a change of colour is a change of value."""
    years, scores = pd.Series(all_years.dataset.years, mapped.codes.index), all_years.components.scores[key]
    by_year = {
        year: replace(mapped, codes=mapped.codes[rows.index], weights=mapped.weights[rows.index]).mean(scores)
        for year, rows in years.groupby(years)
    }
    edges = class_edges(pd.concat(by_year).to_numpy(), "quantiles")
    fills = {}
    for year, values in by_year.items():
        classes, names = classes_between(values, edges, True, t), mapped.regions.names
        hover = [f"<b>{text(t.name(names[code]))}</b><br>{t.number(value)}" for code, value in values.items()]
        fills[year] = stepped(classes) | {"locations": list(values.index), "hovertext": hover}
    codes, title, slider = list(mapped.codes.unique()), all_years.components.title(key), _slider(fills, t)
    return map_figure(mapped, codes, fills[max(fills)], class_keys(classes), title, view, t, sliders=[slider])


def _slider(fills: dict[str, Trace], t: Translator) -> dict[str, object]:
    """A step for each year's fill. It restyles the first trace in the browser, with no trip to the server."""
    steps = []
    for year, fill in fills.items():
        changes = {part: [fill[part]] for part in ("z", "locations", "hovertext")}
        steps.append({"label": text(t.name(year)), "method": "restyle", "args": [changes, [0]]})
    place = {"x": 0.05, "len": 0.9, "pad": {"t": 0, "b": 8}}
    return {"steps": steps, "active": len(steps) - 1, "currentvalue": {"visible": len(steps) > 6}, **place}
