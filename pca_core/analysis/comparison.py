"""Two analyses side by side: what was chosen differently, and what came of it."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np
import pandas as pd
lazy from scipy.optimize import linear_sum_assignment

from pca_core.analysis.analysis import Analysis
from pca_core.analysis.pairing import Pairing, pair_rows
from pca_core.analysis.step_words import differences
from pca_core.base.arrays import Floats, correlations, cosines
from pca_core.base.i18n import Message
from pca_core.methods.ranking.index import ranks_of
from pca_core.methods.spatial.regions import Mapped
from pca_core.prepare.prepared import Feature

FEWEST_ROWS = 3  # in both; any two rows correlate perfectly
_NO_VARIANCE = 1e-10  # of the total; such a component is rounding noise, and points nowhere
_UNTURNED = 0.5  # degrees; less is printed as none


@dataclass(frozen=True)
class Turns:
    """Each component with its counterpart, matched so that the pairs are as alike as can be, whatever their signs."""

    by: Literal["loadings", "scores"]  # what the angles are between
    # In the order before: the keys `before` and `after`, `angle` in degrees from 0 to 90, `is_reversed`, and the
    # `correlation` of their scores once the signs agree, which is NaN without rows in common.
    pairs: pd.DataFrame
    lost: list[str]  # keys before that have no counterpart
    gained: list[str]

    @property
    def is_turned(self) -> pd.Series:
        """By pair, whether its angle comes to a degree once it is rounded."""
        return self.pairs["angle"] > _UNTURNED


@dataclass(frozen=True)
class ListChange:
    """Who joined and left the priority list. A row that only one side analyses counts too."""

    entered: pd.Index  # ids after, from the bottom up
    left: pd.Index  # ids before, likewise
    stayed: pd.Index  # ids after
    is_certain: bool  # false where a list has a row that could not be paired


def _varying(analysis: Analysis) -> list[str]:
    explained = analysis.components.explained
    return list(explained.index[explained > _NO_VARIANCE])


def _ranks(scores: pd.Series) -> pd.Series:
    """In units of the largest, so that what counts as a tie does not depend on the table's units."""
    values = scores.to_numpy()
    return pd.Series(ranks_of(values / (np.abs(values).max() or 1)), scores.index, dtype="int64")


@dataclass(frozen=True, eq=False)
class Comparison:
    """From `before` to `after`, which may be any two. What is by row has the paired rows, under their ids after."""

    before: Analysis
    after: Analysis

    @cached_property
    def choices(self) -> list[Message]:
        """The files and choices that differ, as the steps that would lead from one to the other."""
        return differences(self.before, self.after)

    @cached_property
    def pairing(self) -> Pairing:
        """Which rows are the same ones."""
        return pair_rows(self.before, self.after)

    @property
    def has_rows(self) -> bool:
        """Whether enough rows are in both to compare scores, ranks and clusters."""
        return len(self.pairing.ids) >= FEWEST_ROWS

    @cached_property
    def own_indicators(self) -> tuple[pd.Index, pd.Index]:
        """Those only before, and those only after. Texts have none that a reader chose."""
        then, now = (
            side.prepared.indicators[: None if side.prepared.has(Feature.UNITS) else 0]
            for side in (self.before, self.after)
        )
        return then.difference(now, sort=False), now.difference(then, sort=False)

    def _congruences(self, then: list[str], now: list[str]) -> Floats | None:
        """None unless both have the same indicators: the dimensions of two language models only share their names."""
        first, second = self.before.components.loadings, self.after.components.loadings
        kinds = {(side.prepared.kind, side.spec.text_model) for side in (self.before, self.after)}
        if len(kinds) > 1 or len(first) != len(second) or not first.index.isin(second.index).all():
            return None
        return cosines(first[then].to_numpy(), second.loc[first.index, now].to_numpy())

    def _correlations(self, then: list[str], now: list[str]) -> Floats:
        if not self.has_rows:
            return np.full((len(then), len(now)), np.nan)
        first = self.pairing.carried(self.before.components.scores[then])
        return correlations(first.to_numpy(), self.after.components.scores.loc[first.index, now].to_numpy())

    @cached_property
    def turns(self) -> Turns | None:
        """By loadings where the indicators are the same, else by scores on the rows in both; None with neither."""
        then, now = _varying(self.before), _varying(self.after)
        by_loadings, by_scores = self._congruences(then, now), self._correlations(then, now)
        if by_loadings is None and not self.has_rows:
            return None
        likeness = np.nan_to_num(by_scores if by_loadings is None else by_loadings).clip(-1, 1)
        at = linear_sum_assignment(np.abs(likeness), maximize=True)
        pairs = pd.DataFrame({"before": np.array(then)[at[0]], "after": np.array(now)[at[1]]})
        pairs["angle"] = np.degrees(np.arccos(np.abs(likeness[at]).round(12)))
        pairs["is_reversed"] = likeness[at] < 0
        pairs["correlation"] = (by_scores[at] * np.where(pairs["is_reversed"], -1, 1)).clip(-1, 1)
        lost, gained = np.delete(then, at[0]).tolist(), np.delete(now, at[1]).tolist()
        return Turns("scores" if by_loadings is None else "loadings", pairs, lost, gained)

    @property
    def has_index(self) -> bool:
        """Whether both have an index."""
        return self.before.index is not None and self.after.index is not None

    @cached_property
    def weights(self) -> pd.DataFrame:
        """By indicator, its weight in the index `before` and `after`, or 0 where it is out. Needs `has_index`."""
        return pd.DataFrame({"before": self.before.ranked.weights, "after": self.after.ranked.weights}).fillna(0.0)

    @cached_property
    def ranked_pair(self) -> pd.Series | None:
        """The first of the pairs in `turns`, where its scores are ranked for want of two indexes."""
        return None if self.has_index or self.turns is None else self.turns.pairs.iloc[0]

    @cached_property
    def _scores(self) -> tuple[pd.Series, pd.Series]:
        """What is ranked, for all rows of each side. A component's sign is the one that it has after."""
        if (pair := self.ranked_pair) is None:
            return self.before.ranked.scores, self.after.ranked.scores
        then = self.before.components.scores[pair["before"]]
        return -then if pair["is_reversed"] else then, self.after.components.scores[pair["after"]]

    @cached_property
    def own_ranks(self) -> tuple[pd.Series, pd.Series]:
        """Each side's ranks among all of its own rows, by its own ids. Needs `has_rows`."""
        if self.has_index:
            return self.before.ranked.ranks, self.after.ranked.ranks
        return _ranks(self._scores[0]), _ranks(self._scores[1])

    @cached_property
    def ranks(self) -> pd.DataFrame:
        """`before`, `after` and `rise`, among the paired rows alone: leaving out the top three moves nobody."""
        then, now = _ranks(-self.pairing.carried(self.own_ranks[0])), _ranks(-self.own_ranks[1].loc[self.pairing.ids])
        return pd.DataFrame({"before": then, "after": now, "rise": then - now})

    @property
    def has_moved_ranks(self) -> bool:
        """Whether any of the rows in both stands elsewhere among them."""
        return self.has_rows and bool(self.ranks["rise"].any())

    @cached_property
    def _numbers(self) -> tuple[pd.Series, pd.Series]:
        return self.pairing.carried(self.before.clusters.numbers), self.after.clusters.numbers.loc[self.pairing.ids]

    @cached_property
    def successors(self) -> pd.Series:
        """By a cluster's number before, its number after; one that is gone is missing. Needs `has_rows`.

        Clusters are matched one to one so that as many rows as possible stay; their numbers play no part.
        """
        # In the order of their first rows, so that not even a tie is settled by the numbers.
        (rows, then), (columns, now) = map(pd.factorize, self._numbers)
        shared = np.bincount(rows * len(now) + columns, minlength=len(then) * len(now)).reshape(len(then), len(now))
        at = linear_sum_assignment(shared, maximize=True)
        return pd.Series(now[at[1]], then[at[0]])[shared[at] > 0].sort_index()

    @cached_property
    def clusters(self) -> pd.DataFrame:
        """Each side's own number, `before` and `after`, and `is_changed`. Needs `has_rows`."""
        then, now = self._numbers
        return pd.DataFrame({"before": then, "after": now, "is_changed": then.map(self.successors) != now})

    @cached_property
    def changed_cluster(self) -> pd.Index:
        """The ids after of the rows that did."""
        return self.pairing.ids[self.clusters["is_changed"]] if self.has_rows else self.pairing.ids[:0]

    @cached_property
    def priority(self) -> ListChange | None:
        """None unless both have an index, and rows in common."""
        if not (self.has_rows and self.has_index):
            return None
        then, now = (side.ranked.lowest(side.priority_count) for side in (self.before, self.after))
        pairing = self.pairing
        stayed = pairing.earlier[pairing.earlier.isin(then) & pairing.ids.isin(now)]
        unsure_then, unsure_now = then.isin(pairing.before.unsure), now.isin(pairing.after.unsure)
        entered, left = now[~now.isin(stayed.index) & ~unsure_now], then[~then.isin(stayed) & ~unsure_then]
        return ListChange(entered, left, stayed.index, not (unsure_then.any() or unsure_now.any()))

    @cached_property
    def mapped(self) -> Mapped | None:
        """The paired rows on the map of `after`, or else on that of `before`; None where none of them lies on one."""
        ids, earlier = self.pairing.ids, self.pairing.earlier
        if not self.has_rows:
            return None
        if (regions := self.after.regions) is not None:
            found = Mapped.of(regions, self.after.dataset, ids)
        elif (regions := self.before.regions) is not None:
            then = Mapped.of(regions, self.before.dataset, pd.Index(earlier))
            later = pd.Series(ids, earlier.to_numpy()).loc[then.codes.index].to_numpy()
            found = Mapped(regions, then.codes.set_axis(later), then.weights.set_axis(later), then.weighted_by)
        else:
            return None
        return found if len(found.codes) else None

    @cached_property
    def has_same_results(self) -> bool:
        """Whether the rows, indicators, components, ranks, clusters and priority list are all the same."""
        turns, priority = self.turns, self.priority
        return (
            self.pairing.is_complete
            and not any(map(len, self.own_indicators))
            and (self.before.index is None) == (self.after.index is None)
            and turns is not None
            and not (turns.lost or turns.gained or turns.is_turned.any() or turns.pairs["is_reversed"].any())
            and bool((turns.pairs["correlation"] > np.cos(np.radians(_UNTURNED))).all())
            and not (self.has_moved_ranks or len(self.changed_cluster))
            and (priority is None or not len(priority.entered) + len(priority.left))
        )

    @property
    def is_identical(self) -> bool:
        """The results are asked too, since a saved project keeps those that an earlier release gave."""
        return not self.choices and self.has_same_results
