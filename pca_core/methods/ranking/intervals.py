"""How far each rank could move: with other rows, and with other reasonable choices."""

from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np
import pandas as pd
lazy from scipy.stats import rankdata

from pca_core.base.arrays import Floats, canonical_order
from pca_core.base.i18n import Message, msg
from pca_core.base.progress import counting
from pca_core.methods.pca.bootstrap import draws
from pca_core.methods.ranking.index import Index, ranks_of
from pca_core.prepare.numbers.outliers import Caps
from pca_core.prepare.numbers.prepared import Numbers

_MOST_ROWS_DRAWN = 5000
_MOST_CELLS_RANKED = 2_000_000
# Work in all, then the fewest and the most: a large table gets fewer resamples, and fewer indicators left out.
_ROWS_RANKED, _RESAMPLES = 1e7, (20, 200)
_CELLS_REFITTED, _LEFT_OUT = 1e8, (3, 100)


@dataclass(frozen=True)
class RankIntervals:
    """Each row's rank under resampling and under other choices, and the span of both by row id."""

    resampled: np.ndarray  # ranks: resamples x rows
    varied: np.ndarray  # ranks: variants x rows
    low: pd.Series  # the best rank that either allows
    high: pd.Series
    what_varied: list[Message]
    _chances: dict[int, pd.Series] = field(default_factory=dict)

    def chance_among_last(self, count: int) -> pd.Series:
        """Resamples and variants get half the say each: pooled, the many resamples would drown the few variants."""
        if count not in self._chances:
            shares = [
                (ranks >= np.partition(ranks, -count, axis=1)[:, [-count]]).mean(axis=0)
                for ranks in (self.resampled, self.varied)
            ]
            self._chances.clear()
            self._chances[count] = pd.Series(np.mean(shares, axis=0), self.low.index)
        return self._chances[count]

    def percent_among_last(self, count: int) -> pd.Series:
        """That chance as it is shown, in whole percents: 0 only for never, and 100 only for always."""
        percents = 100 * self.chance_among_last(count)
        return percents.where(percents.isin([0, 100]), percents.round().clip(1, 99))


def _resampled(prepared: Numbers, index: Index) -> Iterator[Floats]:
    values, weights = index.values, index.weights.to_numpy()
    weighting, rows = index.refitting, np.flatnonzero(prepared.active)
    # A large table is resampled in part, and the change in weights scaled to the whole.
    shrink = np.sqrt(min(_MOST_ROWS_DRAWN / len(rows), 1))
    order = rows[canonical_order(index.scores.to_numpy()[rows, None])]
    for taken in draws(order, int(np.clip(_ROWS_RANKED / len(values), *_RESAMPLES)), _MOST_ROWS_DRAWN):
        scaling, found = weighting.fit(values[taken], None if prepared.weights is None else prepared.row_weights[taken])
        found = found * index.scaling.scale / scaling.scale
        yield index.scaling.project(values, (weights + (found - weights) * shrink)[:, None])[:, 0]


def _other_preparations(prepared: Numbers, index: Index) -> Iterator[tuple[Message, Floats]]:
    values = index.values
    if len(prepared.steps.logged) or prepared.steps.cap:
        yield msg("no logs or caps"), index.oriented(prepared.original.to_numpy())
    if values.size > _MOST_CELLS_RANKED:
        return
    if not prepared.steps.cap:
        yield msg("extreme values capped"), Caps.fit(values[prepared.active], prepared.weights).apply(values)
    yield msg("ranks in place of values"), rankdata(values, axis=0)
    if prepared.has_filled_gaps:
        recipe = prepared.refilling(mean=prepared.steps.fill != "mean")
        yield msg("gaps filled another way"), index.oriented(recipe.transform(prepared.rows))


def rank_intervals(prepared: Numbers, index: Index) -> RankIntervals:
    """From each row's best rank to its worst, over the middle 95% of the resamples and every variant."""
    resampled = np.array([ranks_of(scores) for scores in _resampled(prepared, index)])
    weighting = index.refitting
    varied = list(index.all_ranks.to_numpy().T)
    what = [msg("the rows, in {count} resamples", count=len(resampled)), msg("all three ways of weighting")]
    for description, values in _other_preparations(prepared, index):
        varied.append(ranks_of(index.scores_by(weighting, values)))
        what.append(description)
    count, most = len(weighting.indicators), int(np.clip(_CELLS_REFITTED / index.values.size, *_LEFT_OUT))
    heaviest = np.argsort(-index.weights.abs().to_numpy().round(12), kind="stable")[:most]
    for column in counting(list(heaviest)):
        kept = np.arange(count) != column
        varied.append(ranks_of(index.scores_by(weighting.only(kept), index.values[:, kept])))
    what.append(
        msg("each indicator left out in turn")
        if count <= most
        else msg("each of the {count} heaviest indicators left out in turn", count=most)
    )
    ordered, tail = np.sort(resampled, axis=0), int(0.025 * len(resampled))
    low = pd.Series(np.minimum(ordered[tail], np.min(varied, axis=0)), prepared.ids)
    high = pd.Series(np.maximum(ordered[-1 - tail], np.max(varied, axis=0)), prepared.ids)
    return RankIntervals(resampled, np.array(varied), low, high, what)
