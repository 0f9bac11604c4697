"""What rows are coloured by. A group has the same colour in every chart."""

from dataclasses import dataclass, replace
from typing import Any

import pandas as pd

from pca_core.analysis import Analysis
from pca_core.base.i18n import Translator
from pca_core.methods.spatial.classes import colour_range
from pca_core.prepare.prepared import Feature
from pca_core.views.data.findings import dated_title
from pca_core.views.ranking.findings import index_title
from pca_core.views.shared.theme import DIVERGING, SEQUENTIAL, scale, text, wrapped

_MOST_INDICATORS = 1000  # a longer menu is slow to send and to search
# Orange is the low end of the index, as on its continuous map.
_TIER_COLOURS = ["#5BA0CF", "#F3D9B1", "#C96F1A"]
_QUINTILE_COLOURS = ["#9C4A06", "#E8A355", "#EFE6D5", "#8FC1DF", "#2467A3"]


@dataclass(frozen=True)
class Colouring:
    """A value or a category for each analysed row, and what a legend needs to explain it."""

    title: str
    values: pd.Series  # by row id: numbers, or for categories a position among them
    categories: list[str] | None = None
    centred: bool = False
    filled: pd.Series | None = None
    palette: list[str] | None = None  # for categories that have an order

    def colour_bar(self, shown: pd.Series, t: Translator) -> tuple[float, float, dict[str, Any]]:
        """The range of the scale, and its settings. The end ticks say that colours stop there."""
        low, high = colour_range(shown.to_numpy(dtype=float), self.centred)
        ticks = [low, (low + high) / 2, high]
        signs = ["≤ " if shown.min() < low else "", "", "≥ " if shown.max() > high else ""]
        labels = [text(sign + t.number(tick)) for sign, tick in zip(signs, ticks, strict=True)]
        title = {"text": wrapped(self.title, 16), "font": {"size": 13}}
        bar = {"title": title, "tickvals": ticks, "ticktext": labels, "thickness": 12, "len": 0.6, "outlinewidth": 0}
        return low, high, {"colorscale": scale(DIVERGING if self.centred else SEQUENTIAL), "colorbar": bar}


def colour_choices(analysis: Analysis, t: Translator, components: bool) -> dict[str, str]:
    """Keys for `colouring`, with their names."""
    kept = analysis.components
    choices = {f"component:{key}": kept.title(key) for key in kept.keys} if components else {}
    if analysis.index is not None and components:
        choices |= {"index:": analysis.spec.decision.title or t("Index"), "tier:": t("Tier")}
    groups = {f"group:{name}": t.name(name) for name in analysis.dataset.groups.columns}
    choices |= {"cluster:": t("Cluster")} if components else groups | {"cluster:": t("Cluster")}
    indicators = kept.indicators[:_MOST_INDICATORS] if analysis.prepared.has(Feature.UNITS) else []
    return choices | {f"indicator:{name}": t.name(name) for name in indicators}


def colouring(analysis: Analysis, key: str, t: Translator) -> Colouring:
    """For one of the keys of `colour_choices`. The title names the year, since a chart may be passed on alone."""
    found = _undated(analysis, key, t)
    return replace(found, title=dated_title(analysis, found.title, t))


def _undated(analysis: Analysis, key: str, t: Translator) -> Colouring:
    kind, _, name = key.partition(":")
    prepared = analysis.prepared
    if kind == "component":
        return Colouring(analysis.components.title(name), analysis.components.scores[name], centred=True)
    if kind == "indicator":
        return Colouring(t.name(name), prepared.original[name], filled=prepared.was_filled[name])
    if kind == "index":
        return Colouring(analysis.spec.decision.title or t("Index"), analysis.ranked.scores, centred=True)
    if kind == "tier":
        tiers = analysis.tiers
        names = tiers.names(analysis.spec.decision.tier_names, t)
        palette = _QUINTILE_COLOURS if tiers.grouping == "quintiles" else _TIER_COLOURS
        title = t("Tiers on {index}", index=index_title(analysis))
        return Colouring(title, tiers.numbers - 1, list(names.values()), palette=palette)
    if kind == "cluster":
        return Colouring(t("Cluster"), analysis.clusters.numbers - 1, list(analysis.clusters.titles(t).values()))
    # Positions among all of the table's groups, so that filtering rows does not change a colour.
    positions, groups = pd.factorize(analysis.dataset.groups[name], sort=True)
    positions = pd.Series(positions, analysis.dataset.table.ids).loc[prepared.ids].replace(-1, len(groups))
    return Colouring(t.name(name), positions, [*map(t.name, groups), t("Not given")])
