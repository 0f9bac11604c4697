"""K-Means. Many starts run side by side in NumPy; past 1,000 rows, scikit-learn finishes the best on all of them.

scikit-learn runs its starts one after another, which on 64 rows is nearly all overhead: 200 starts for each
number of clusters, and a thousand more for stability, would hold a page up for seconds.
"""

import numpy as np
lazy from sklearn.cluster import KMeans

from pca_core.base.arrays import Floats, Ints, generator, spread_positions

_SEARCH_ROWS = 1000
_MOST_STARTS, _STARTS_TIMES_ROWS = 200, 60_000  # so above 300 rows there are fewer starts
_MOST_ROUNDS = 100


def nearest(points: Floats, centres: Floats) -> Ints:
    """The nearest of `centres` (clusters x k) to each of `points` (rows x k); for a stack of sets, sets x rows."""
    return ((centres * centres).sum(axis=-1)[..., None, :] - 2 * points @ centres.mT).argmin(axis=-1)


def _pick(chances: Floats, rng: np.random.Generator) -> Ints:
    running = chances.cumsum(axis=1)
    return (running < rng.random((len(running), 1)) * running[:, -1:]).sum(axis=1)


def _spread_starts(points: Floats, weights: Floats, count: int, rng: np.random.Generator) -> Floats:
    """k-means++: each further centre is drawn in proportion to its squared distance from those before."""
    lengths = (points * points).sum(axis=1)
    chosen = [_pick(weights, rng)]
    distances = np.full(weights.shape, np.inf)
    for _ in range(count - 1):
        from_last = lengths[chosen[-1], None] + lengths - 2 * points[chosen[-1]] @ points.T
        distances = np.minimum(distances, from_last.clip(0))
        chosen.append(_pick(distances * weights, rng))
    return points[np.column_stack(chosen)]


def best_centres(points: Floats, weights: Floats, count: int, starts: int) -> Floats:
    """For each row of `weights` (one weighting of the points), the best of `starts` runs: weightings x count x k."""
    all_weights = np.repeat(weights, starts, axis=0)
    centres = _spread_starts(points, all_weights, count, generator())
    spread = np.zeros(len(centres))  # between-cluster sum of squares, less a constant of the weighting
    moving = np.arange(len(centres))
    for _ in range(_MOST_ROUNDS):
        is_member = nearest(points, centres[moving])[:, None, :] == np.arange(count)[:, None]
        shares = is_member * all_weights[moving, None, :]
        masses = shares.sum(axis=2, keepdims=True)
        moved = np.where(masses > 0, shares @ points / masses.clip(1e-300), centres[moving])
        spread[moving] = (masses * moved * moved).sum(axis=(1, 2))
        still = (moved != centres[moving]).any(axis=(1, 2))
        centres[moving] = moved
        moving = moving[still]
        if not len(moving):
            break
    best = spread.reshape(-1, starts).round(9).argmax(axis=1)
    return centres.reshape(-1, starts, count, points.shape[1])[np.arange(len(weights)), best]


def kmeans(points: Floats, weights: Floats | None, count: int) -> Ints:
    """A cluster, from 0, for each of `points` (rows x components), which come in canonical order."""
    sample = spread_positions(len(points), _SEARCH_ROWS)
    sample_weights = np.ones(len(sample)) if weights is None else weights[sample]
    starts = min(_MOST_STARTS, _STARTS_TIMES_ROWS // len(sample))
    centres = best_centres(points[sample], sample_weights[None], count, starts)[0]
    if len(sample) == len(points):
        return nearest(points, centres)
    return KMeans(count, init=centres, n_init=1).fit_predict(points, sample_weight=weights).astype(np.intp)
