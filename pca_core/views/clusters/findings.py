"""What the clusters are, and how far to trust them."""

from pca_core.analysis import Analysis
from pca_core.base.i18n import Message, Translator, Verbatim, msg, plural
from pca_core.methods.clusters.stability import DISSOLVES, MOST_ROWS, STABLE
from pca_core.views.data.findings import dated, rows_noun

METHOD_NAMES = {"kmeans": msg("K-Means"), "ward": msg("Ward")}
_MOST_SORTED = 2000  # names; translating and sorting more is slow, and few of them are shown


def grouping(analysis: Analysis) -> Message:
    """How many clusters there are, and their sizes."""
    rows, sizes = dated(analysis, rows_noun(analysis)), analysis.clusters.sizes.tolist()
    return msg("The {rows} fall into {count} clusters, of {sizes}.", rows=rows, count=len(sizes), sizes=sizes)


def stability_word(jaccard: float) -> Message:
    """The plain word for a cluster's mean Jaccard overlap in resamples."""
    return msg("stable") if jaccard >= STABLE else msg("fairly stable") if jaccard >= DISSOLVES else msg("unstable")


def stability(analysis: Analysis) -> list[Message]:
    """First whether the clusters come back in resamples, then the limits of that test."""
    measured = analysis.stability
    if measured.is_stable:
        verdict = msg("The clustering is stable: every cluster comes back when the rows are resampled.")
    else:
        weak = measured.jaccard.index[measured.jaccard < STABLE].tolist()
        verdict = plural(
            "The clustering is not fully stable: cluster {numbers} shifts when the rows are resampled.",
            "The clustering is not fully stable: clusters {numbers} shift when the rows are resampled.",
            len(weak),
            numbers=weak,
        )
    found = [verdict, msg("Stable does not mean separate: even one smooth cloud can be cut the same way each time.")]
    if len(analysis.cluster_search.points) > MOST_ROWS:
        found.append(msg("Stability is judged on a sample of {count} rows, which understates it.", count=MOST_ROWS))
    return found


def cluster_note(analysis: Analysis, number: int) -> Message:
    """One cluster's size, most typical row and stability. Clusters are numbered from 1."""
    clusters, jaccard = analysis.clusters, analysis.stability.jaccard[number]
    return msg(
        "Members: {count}. Most typical: {row}. This cluster is {stability} (overlap {jaccard:.2f}).",
        count=clusters.sizes[number],
        row=analysis.prepared.labels[clusters.typical[number]],
        stability=stability_word(jaccard),
        jaccard=jaccard,
    )


def members(analysis: Analysis, number: int, t: Translator) -> str:
    """As many names as `t` lists: in alphabetical order, or of a vast cluster the first in the file."""
    labels = analysis.prepared.labels[analysis.clusters.numbers == number]
    names = sorted(map(t.name, labels.iloc[:_MOST_SORTED]), key=str.casefold)
    return t.listing([*map(Verbatim, names), *[""] * (len(labels) - len(names))])
