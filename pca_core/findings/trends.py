"""What changed over time."""

from pca_core.analysis import Analysis
from pca_core.i18n import Message, msg
from pca_core.pca.naming import SAME_COMPONENT
from pca_core.trends.projection import SAME_CLUSTERS, Projection


def headline(all_years: Analysis) -> Message:
    paths, key = all_years.paths, all_years.components.keys[0]
    if paths.changes.empty:
        return msg("No row appears in more than one year.")
    return msg(
        "From {first} to {last}, {component} rose for {risen} of {count}; {row} moved most.",
        first=paths.years[0],
        last=paths.years[-1],
        component=all_years.components.title(key),
        risen=int((paths.changes[key] > 0).sum()),
        count=len(paths.changes),
        row=paths.biggest_movers([key], 1)[0],
    )


def cluster_moves(all_years: Analysis) -> Message:
    moves = all_years.paths.moves
    moved = int((moves["from_cluster"] != moves["to_cluster"]).sum())
    return msg("{moved} of {count} ended in another cluster than they began in.", moved=moved, count=len(moves))


def still_holds(projection: Projection) -> list[Message]:
    congruence, agreement = projection.congruence, projection.agreement
    if congruence is None or agreement is None:
        return [msg("The later file has too few rows to say whether the components and clusters still hold.")]
    if changed := list(congruence.index[congruence < SAME_COMPONENT]):
        found = [
            msg(
                "Not every component still holds. Changed: {components} (congruence down to {least:.2f}, where 0.95 "
                "means the same).",
                components=changed,
                least=congruence.min(),
            )
        ]
    else:
        found = [msg("The components still hold (congruence {least:.2f} or more).", least=congruence.min())]
    if agreement >= SAME_CLUSTERS:
        return [*found, msg("The clusters still hold (adjusted Rand index {agreement:.2f}).", agreement=agreement)]
    return [
        *found,
        msg(
            "The clusters have changed (adjusted Rand index {agreement:.2f}, where 1 means the same).",
            agreement=agreement,
        ),
    ]
