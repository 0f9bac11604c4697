"""Ward's method, as R's `hclust(..., "ward.D2")`."""

import numpy as np
lazy from scipy.cluster import hierarchy

from pca_core.base.arrays import Floats, Ints

MOST_ROWS = 2000  # in one tree, whose time and memory grow with their square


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
    """The tree of `points` (rows x components) in SciPy's form, (rows - 1) x 4. A weight acts as repeated rows."""
    return hierarchy.linkage(points, "ward") if weights is None else _weighted_linkage(points, weights)


def cut(tree: Floats, count: int) -> Ints:
    """A cluster, from 0, for each point: the tree without its last `count` - 1 merges."""
    # By the order of the merges: cut by height, tied merges would be undone together or not at all.
    labels = hierarchy.fcluster(tree, count, "maxclust_monocrit", monocrit=np.arange(len(tree)))
    # Numbered in the order that they formed, which decides for a row that lies midway between two centres.
    nodes, their_labels = hierarchy.leaders(tree, labels)
    return their_labels[nodes.argsort()].argsort()[labels - 1]
