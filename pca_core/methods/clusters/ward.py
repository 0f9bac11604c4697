"""Ward's method, as R's `hclust(..., "ward.D2")`."""

import numpy as np
lazy from scipy.cluster import hierarchy

from pca_core.base.arrays import Floats, Ints

MOST_ROWS = 2000


def _weighted_linkage(points: Floats, weights: Floats) -> Floats:
    """SciPy's linkage takes no weights. This follows chains of nearest neighbours until two choose each other."""
    centres, masses = points.copy(), weights.astype(float)
    alive, chain = np.ones(len(points), dtype=bool), [0]
    merges: list[tuple[float, int, int]] = []
    while len(merges) < len(points) - 1:
        chain = chain or [int(alive.argmax())]
        last = chain[-1]
        costs = 2 * masses * masses[last] / (masses + masses[last]) * ((centres - centres[last]) ** 2).sum(axis=1)
        costs[~alive], costs[last] = np.inf, np.inf
        if len(chain) < 2 or costs.min() < costs[chain[-2]]:
            chain.append(int(costs.argmin()))
            continue
        other, chain = chain[-2], chain[:-2]
        merges.append((np.sqrt(costs[other]), last, other))
        centres[other] = np.average(centres[[last, other]], axis=0, weights=masses[[last, other]])
        masses[other] += masses[last]
        alive[last] = False

    node, sizes, tree = list(range(len(points))), [1] * len(points), []
    for height, last, other in sorted(merges, key=lambda merge: merge[0]):
        sizes.append(sizes[node[last]] + sizes[node[other]])
        tree.append((node[last], node[other], height, sizes[-1]))
        node[other] = len(sizes) - 1
    return np.array(tree, dtype=float)


def linkage(points: Floats, weights: Floats | None) -> Floats:
    return hierarchy.linkage(points, "ward") if weights is None else _weighted_linkage(points, weights)


def cut(tree: Floats, count: int) -> Ints:
    """A cluster, from 0, for each point: the tree without its last `count` - 1 merges."""
    points = len(tree) + 1
    top = np.arange(2 * points - 1)
    for step in reversed(range(points - count)):
        top[tree[step, :2].astype(int)] = top[points + step]
    return np.unique(top[:points], return_inverse=True)[1]
