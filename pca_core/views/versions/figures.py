"""Ranks before and after as a slope chart, and what changed as maps."""

from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from pca_core.analysis.comparison import Comparison
from pca_core.base.arrays import Floats, spread_positions
from pca_core.base.i18n import Message, Translator, msg
from pca_core.methods.spatial.regions import Mapped
from pca_core.views.places.figures import Classes, MapView, choropleth, class_keys, map_figure, stepped
from pca_core.views.shared import theme
from pca_core.views.shared.colouring import Colouring
from pca_core.views.shared.labels import text_size
from pca_core.views.shared.theme import ACCENT, MUTED, PRIMARY, Figure, Trace, text
from pca_core.views.versions.findings import ranked_on
from pca_core.views.versions.names import noun, row_names

MOST_LINES = 150  # beyond this, more grey lines are only a grey sheet
_MOST_OF_A_KIND = 4  # named lines that rise, and that fall
_MOST_OTHERS = 2  # named beside those of the priority list: ten labels are what a small chart can keep apart
_MOST_WITH_RANKS = 99  # rows; longer numbers beside the names would leave a phone no room for the lines
_NAME_LETTERS = 18
_FONT, _LINE_HEIGHT, _LEADER = 12.5, 19, 18  # pixels
_TOP, _BOTTOM = 58, 30  # pixels; the legend may take two lines
_MOVER = theme.CATEGORY_COLOURS[2]
_UNCHANGED = "#EEF1F4"
_MOVE_COLOURS = ["#C96F1A", "#FAD9A8", _UNCHANGED, "#BFDCEC", "#2467A3"]


def _highlighted(comparison: Comparison) -> list[tuple[Message, str, pd.Index]]:
    """Kinds of row to point out, each with its colour and its ids, the furthest moved first."""
    rise, change = comparison.ranks["rise"], comparison.priority
    furthest = rise.index[np.argsort(-rise.abs().to_numpy(), kind="stable")]
    moved = furthest[rise[furthest] != 0]
    if change is not None:
        entered = furthest[furthest.isin(change.entered)]
        left = furthest[comparison.pairing.earlier[furthest].isin(change.left)]
        if len(entered) or len(left):
            others = moved[~moved.isin(entered.append(left))][:_MOST_OTHERS]
            return [
                (msg("Entered the list"), ACCENT, entered[:MOST_LINES]),
                (msg("Left the list"), PRIMARY, left[:MOST_LINES]),
                (msg("Largest other moves"), _MOVER, others),
            ]
    rose, fell = moved[rise[moved] > 0][:_MOST_OF_A_KIND], moved[rise[moved] < 0][:_MOST_OF_A_KIND]
    return [(msg("Rose most"), PRIMARY, rose), (msg("Fell most"), ACCENT, fell)]


def _names(comparison: Comparison, ids: pd.Index, t: Translator, width: int) -> list[str]:
    """Cut to `width`, unless two would then read alike."""
    short = [t.listing([name]) for name in row_names(comparison.after, ids, lambda name: t.short(name, width))]
    if len(set(short)) == len(short):
        return short
    return [t.listing([name]) for name in row_names(comparison.after, ids)]


def _slopes(comparison: Comparison, ids: pd.Index, t: Translator, colour: str, name: str, width: float) -> Trace:
    ranks = comparison.ranks.loc[ids, ["before", "after"]].to_numpy()
    path = theme.in_pieces([[(0, then), (1, now)] for then, now in ranks])
    hover = [
        f"<b>{text(label)}</b><br>{t('Rank {before} before, {after} after', before=then, after=now)}"
        for label, (then, now) in zip(_names(comparison, ids, t, 60), ranks, strict=True)
    ]
    line = theme.line(path[:, 0], path[:, 1], colour, name, width=width)
    return theme.marked(line, {"size": 3 * width + 1, "color": colour}, np.repeat(hover, 3).tolist())


def spread_apart(wanted: Floats, gap: float, length: float) -> Floats:
    """Places from 0 to `length`, at least `gap` apart, each near the one `wanted`. Those must be in rising order."""
    steps = gap * np.arange(len(wanted))
    pushed_on = np.maximum.accumulate(wanted - steps)
    pushed_back = np.minimum.accumulate((wanted - steps)[::-1])[::-1]
    return ((pushed_on + pushed_back) / 2).clip(0, length - steps.max(initial=0)) + steps


def _labels(comparison: Comparison, colours: pd.Series, t: Translator, reach: Floats, pixels: float) -> list[Trace]:
    """Beside the right end of each line in `colours`, which is by id, with a leader where it had to give way."""
    ranks = comparison.ranks.loc[colours.index].sort_values("after")
    wanted = (ranks["after"].to_numpy() - reach[0]) / (reach[1] - reach[0]) * pixels
    shifts, names = (
        spread_apart(wanted, _LINE_HEIGHT, pixels) - wanted,
        _names(comparison, ranks.index, t, _NAME_LETTERS),
    )
    found = []
    for (row, own), name, shift in zip(ranks.iterrows(), names, shifts, strict=True):
        if len(comparison.ranks) <= _MOST_WITH_RANKS:
            name = f"{name}: {t.number(own['before'])} → {t.number(own['after'])}"
        place = {"x": 1, "y": own["after"], "ax": _LEADER, "ay": shift, "xanchor": "left"}
        leader = {"arrowhead": 0, "arrowwidth": 1, "arrowcolor": colours[row], "standoff": 4}
        found.append({"text": text(name), "font": {"size": _FONT}, "borderpad": 1} | place | leader)
    return found


def _ticks(count: int) -> list[int]:
    """The first rank, the last, and a few round ones that keep clear of it."""
    step = next(
        size * 10**power for power in range(len(str(count))) for size in (1, 2, 5) if count <= 7 * size * 10**power
    )
    return sorted({1, *range(step, count - step // 2, step), count})


def slope_chart(comparison: Comparison, t: Translator, height: int = 445) -> Figure:
    """A line for each row from its rank before to its rank after. Those that matter most are coloured and named."""
    ranks, kinds = comparison.ranks, [kind for kind in _highlighted(comparison) if len(kind[2])]
    others = ranks.drop([row for _, _, ids in kinds for row in ids]).sort_values("after").index
    traces = [
        _slopes(comparison, others[spread_positions(len(others), MOST_LINES)], t, MUTED, "", 1) | {"opacity": 0.4}
    ]
    traces += [_slopes(comparison, ids, t, colour, t(name), 2.4) for name, colour, ids in kinds]
    named = pd.Series({row: colour for _, colour, ids in kinds for row in ids[:_MOST_OF_A_KIND]})
    count = len(ranks)
    reach = np.array([1, count]) + np.array([-1, 1]) * max(0.025 * count, 0.3)
    labels = _labels(comparison, named, t, reach, height - _TOP - _BOTTOM)
    room = _LEADER + max((text_size(label["text"], _FONT)[0] for label in labels), default=20)
    down: dict[str, Any] = {
        "range": reach[::-1].tolist(),
        "tickvals": _ticks(count),
        "tickformat": ",d",
        "showgrid": False,
    }
    return theme.figure(
        traces,
        height,
        xaxis=theme.category_axis([t("Before"), t("After")], range=[-0.04, 1.04], fixedrange=True),
        yaxis=theme.axis(t("Rank on {what}", what=ranked_on(comparison)), fixedrange=True, zeroline=False, **down),
        annotations=labels,
        margin={"l": 10, "r": round(room), "t": _TOP, "b": _BOTTOM},
        hovermode="closest",
        showlegend=True,
    )


def slope_notes(comparison: Comparison) -> list[Message]:
    """What the chart leaves unnamed or undrawn, where it does."""
    sizes, found = [len(ids) for _, _, ids in _highlighted(comparison)], []
    if max(sizes) > _MOST_OF_A_KIND:
        found.append(msg("Of each colour, the {count} that moved furthest are named.", count=_MOST_OF_A_KIND))
    if len(comparison.ranks) - sum(sizes) > MOST_LINES:
        some = msg("The grey lines are {count} {rows}, spread evenly over the ranks.")
        found.append(some.filled(count=MOST_LINES, rows=noun(comparison)))
    return found


def rank_map(comparison: Comparison, mapped: Mapped, view: MapView, t: Translator) -> Figure:
    """Places by how far their rows rose or fell, with a dot on each that entered the priority list."""
    rise = mapped.mean(comparison.ranks["rise"].astype(float)).round()
    # The typical move parts the pale from the dark, so that both show whether ranks moved little or much.
    far = max(round(rise[rise != 0].abs().median()), 2) if rise.any() else 2
    names = [
        t("Fell by {count} or more", count=far),
        t("Fell by less than {count}", count=far),
        t("Same rank"),
        t("Rose by less than {count}", count=far),
        t("Rose by {count} or more", count=far),
    ]
    # From the largest rise down, as on the chart beside it.
    classes = Classes((2 - np.sign(rise) * (1 + (rise.abs() >= far))).astype(int), names[::-1], _MOVE_COLOURS[::-1])
    hover = [
        f"<b>{text(t.name(mapped.regions.names[code]))}</b><br>{t('Places risen')}: {t.number(places)}"
        for code, places in rise.items()
    ]
    if comparison.priority is not None and not mapped.is_averaged:
        entered = mapped.codes.reindex(comparison.priority.entered).dropna().tolist()
        view = replace(view, marked=entered, marked_as=t("Entered the list"))
    title = t("Average change in rank") if mapped.is_averaged else t("Change in rank")
    fill, keys = stepped(classes) | {"hovertext": hover}, class_keys(classes, classes.position)
    return map_figure(mapped, list(rise.index), fill, keys, title, view, t)


def cluster_map(comparison: Comparison, mapped: Mapped, view: MapView, t: Translator) -> Figure:
    """Those that changed cluster, in the new one's colour; for places of several rows, the share that changed."""
    clusters = comparison.clusters
    if mapped.is_averaged:
        return choropleth(mapped, Colouring(t("Changed cluster (%)"), 100.0 * clusters["is_changed"]), view, t)
    numbers = range(1, len(comparison.after.clusters.sizes) + 1)
    names = [t("Same cluster"), *(t("Moved to cluster {number}", number=number) for number in numbers)]
    palette = [_UNCHANGED, *(theme.category_colour(number - 1) for number in numbers)]
    colours = Colouring(t("Cluster"), clusters["after"] * clusters["is_changed"], names, palette=palette)
    return choropleth(mapped, colours, view, t)
