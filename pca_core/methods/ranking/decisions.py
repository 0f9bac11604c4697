"""From an index to action: what it misses, whom to learn from, where clusters are behind, and a budget."""

import numpy as np
import pandas as pd

from pca_core.base.arrays import Bools, Floats
from pca_core.base.notices import InputError
from pca_core.codebook.entities import followed
from pca_core.codebook.selection import ALL_YEARS
from pca_core.methods.ranking.index import Index
from pca_core.prepare.prepared import Prepared

_CLEARLY, _AT_ALL = 0.25, 0.05  # standard deviations: clearly better than a row, and behind all rows
_MOST_SHARING = 3  # a worst value that more rows share singles out none of them


def worst_but_not_listed(index: Index, listed: pd.Index) -> dict[int, list[str]]:
    """By row id: the indicators on which that row is the very worst, although it is not on the list."""
    found: dict[int, list[str]] = {}
    for name, worst in index.worst_rows.items():
        for row in worst.difference(listed) if len(worst) <= _MOST_SHARING else []:
            found.setdefault(int(row), []).append(name)
    return found


def to_learn_from(index: Index, row_id: int, indicator: str, count: int = 3) -> pd.Index:
    """The rows most like this one in everything else that do clearly better on one indicator."""
    prepared, at = index.prepared, index.prepared.ids.get_loc(row_id)
    column = index.weighting.indicators.get_loc(indicator)
    own = prepared.indicators.get_loc(indicator)
    better = (index.values[:, column] - index.values[at, column]) / index.scaling.scale[column] >= _CLEARLY
    better &= ~np.isnan(prepared.rows.values[:, own])
    differences = (prepared.values[better] - prepared.values[at]) / prepared.values.std(axis=0)
    differences[:, own] = 0
    return prepared.ids[better][np.argsort((differences**2).sum(axis=1))[:count]]


def populations(index: Index) -> Floats | None:
    """How many people each row stands for: its size or, in a survey, its weight."""
    prepared = index.prepared
    sizes = prepared.selection.dataset.sizes
    return prepared.given_weights if sizes is None else sizes.loc[prepared.ids].to_numpy()


def cluster_shortfalls(index: Index, clusters: pd.Series, most: int = 3) -> pd.DataFrame:
    """For each cluster, the indicators furthest behind the figure for all rows, both weighted by population."""
    people = populations(index)
    weights = np.ones(len(clusters)) if people is None else np.nan_to_num(people).clip(1e-12)
    values = index.prepared.original.to_numpy()[:, index.included]
    overall, spread = np.average(values, axis=0, weights=weights), values.std(axis=0)
    found = []
    for number in np.unique(clusters):
        own = clusters.to_numpy() == number
        here = np.average(values[own], axis=0, weights=weights[own])
        behind = (overall - here) * index.signs / spread
        total = np.nan if people is None else np.nansum(people[own])
        found += [
            (number, total, index.weighting.indicators[at], here[at], overall[at])
            for at in np.argsort(-behind)[:most]
            if behind[at] > _AT_ALL
        ]
    return pd.DataFrame(found, columns=["cluster", "population", "indicator", "here", "overall"])


def whole_amounts(total: int, shares: Floats) -> list[int]:
    """Rounded down, with what is left going to the largest remainders, so that they add up exactly."""
    parts = [round(share * 2**60) for share in (shares / shares.sum()).tolist()]
    whole = sum(parts)
    amounts = [total * part // whole for part in parts]
    by_remainder = sorted(range(len(parts)), key=lambda at: -(total * parts[at] % whole))
    for at in by_remainder[: total - sum(amounts)]:
        amounts[at] += 1
    return amounts


def _paid_once(prepared: Prepared) -> Bools:
    """Where years are analysed together, the rows of each place's latest year; else all rows."""
    dataset = prepared.selection.dataset
    if prepared.selection.year != ALL_YEARS or dataset.years is None:
        return np.ones(len(prepared.ids), dtype=bool)
    order = pd.Series(pd.factorize(dataset.years.loc[prepared.ids], sort=True)[0], prepared.ids)
    by_name = order.groupby(followed(dataset, prepared.ids), dropna=False)  # a place may be unknown
    # Where no name comes back in another year, the latest year's rows have taken the place of all earlier ones.
    return (order == (by_name.transform("max") if by_name.nunique().max() > 1 else order.max())).to_numpy()


def split_budget(index: Index, total: int, need_share: float) -> pd.DataFrame:
    """By row id: population, shortfall and a whole amount. The amounts add up to `total`.

    `need_share` goes by population times shortfall, which runs from 0 (top) to 1 (bottom); the rest by population.
    """
    paid, everyone = _paid_once(index.prepared), populations(index)
    scores = index.scores[paid]
    people = np.ones(len(scores)) if everyone is None else everyone[paid]
    if not (people >= 0).all() or not people.any():
        rows = index.prepared.labels[paid][~(people > 0)].tolist()
        raise InputError("no_population", "A budget cannot be split: there is no population for {rows}.", rows=rows)
    shortfall = (scores.max() - scores.to_numpy()) / max(np.ptp(scores), 1e-300)
    needs = people * shortfall if (people * shortfall).any() else people
    shares = (1 - need_share) * people / people.sum() + need_share * needs / needs.sum()
    amounts = whole_amounts(total, shares)
    return pd.DataFrame({"population": people, "shortfall": shortfall, "amount": amounts}, scores.index)
