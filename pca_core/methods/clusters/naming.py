"""The user's names for clusters. Each belongs to a set of rows, and shows on the cluster that has much the same."""

from dataclasses import replace

from pca_core.methods.clusters.clustering import Clustering
from pca_core.spec import ClusterTag

_SAME_CLUSTER = 0.75  # Jaccard overlap, from which Hennig (2007) takes a cluster as found again
_MOST_MEMBERS = 5000  # kept in a tag, the lowest ids first

Tags = tuple[ClusterTag, ...]


def members(clustering: Clustering, number: int) -> tuple[int, ...]:
    """What a cluster is known by, whatever number it may come to have."""
    return tuple(clustering.numbers.index[clustering.numbers == number].sort_values()[:_MOST_MEMBERS].tolist())


def _overlap(first: tuple[int, ...], second: tuple[int, ...]) -> float:
    """Jaccard's, over the ids that both lists reach."""
    last = min((own[-1] for own in (first, second) if len(own) == _MOST_MEMBERS), default=float("inf"))
    left, right = ({row for row in own if row <= last} for own in (first, second))
    return len(left & right) / max(len(left | right), 1)


def _name_for(rows: tuple[int, ...], tags: Tags) -> str:
    """That of the tag most like them, the newest among equals."""
    best = max(reversed(tags), key=lambda tag: _overlap(tag.members, rows), default=None)
    return best.name if best is not None and _overlap(best.members, rows) >= _SAME_CLUSTER else ""


def named_clusters(clustering: Clustering, tags: Tags) -> Clustering:
    """The clustering with the names of the tags that match its clusters."""
    names = {number: _name_for(members(clustering, number), tags) for number in clustering.sizes.index if tags}
    return replace(clustering, given_names={number: name for number, name in names.items() if name})


def renamed(tags: Tags, rows: tuple[int, ...], name: str) -> Tags:
    """`tags` with a name for these `members`; an empty one brings the description back. Other rows' tags all stay."""
    others = tuple(tag for tag in tags if tag.members != rows)
    return (*others, ClusterTag(rows, name.strip())) if name.strip() or _name_for(rows, others) else others
