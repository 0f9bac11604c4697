"""What changed over time."""

import pandas as pd

from pca_core.analysis import Analysis
from pca_core.base.i18n import Message, msg
from pca_core.codebook.selection import ALL_YEARS
from pca_core.methods.pca.naming import SAME_COMPONENT
from pca_core.methods.trends.projection import SAME_CLUSTERS, Projection


def _risen(changes: pd.Series, analysis: Analysis) -> int:
    """A row with the same values twice has not risen, whatever rounding leaves of its change."""
    return int((changes > 1e-9 * analysis.components.total_variance**0.5).sum())


def headline(all_years: Analysis) -> Message:
    """For how many rows the first component rose between their first and last years, and which moved most."""
    paths, key = all_years.paths, all_years.components.keys[0]
    if paths.changes.empty:
        return msg("No row appears in more than one year.")
    return msg(
        "From {first} to {last}, {component} rose for {risen} of {count}; {row} moved most.",
        first=paths.moves["from_year"].min(),
        last=paths.moves["to_year"].max(),
        component=all_years.components.title(key),
        risen=_risen(paths.changes[key], all_years),
        count=len(paths.changes),
        row=paths.biggest_movers([key], 1)[0],
    )


def which_fit(analysis: Analysis, all_years: Analysis) -> list[Message]:
    """What the trends were fitted on, and whether their components and clusters are those of the other pages."""
    years = pd.Series(all_years.dataset.years, all_years.prepared.ids)[all_years.prepared.active]
    if years.nunique() == 1:
        found = [msg("All years are placed in a fit on {year}, so they can be compared.", year=years.dropna().iloc[0])]
    else:
        found = [msg("All years share one fit, so they can be compared.")]
    if all_years.clusters.is_lettered:
        year = analysis.selection.year
        others = msg(
            "Everything else is fitted on {years}, so the components here are called {first} and so on, and the "
            "clusters have letters.",
            years=msg("all years together") if year == ALL_YEARS else msg("{year} alone", year=year),
            first=all_years.components.title(all_years.components.keys[0]),
        )
        found.append(others)
    return found


def cluster_moves(all_years: Analysis) -> Message:
    """How many rows ended in another cluster than they began in."""
    moves = all_years.paths.moves
    moved = int((moves["from_cluster"] != moves["to_cluster"]).sum())
    return msg("{moved} of {count} ended in another cluster than they began in.", moved=moved, count=len(moves))


def later_headline(analysis: Analysis, projection: Projection) -> Message:
    """How the first component changed for the rows that the later file shares with the analysed one."""
    key, file = analysis.components.keys[0], analysis.sources.all()[-1].name
    changes = (projection.scores[key] - projection.earlier[key]).dropna()
    if changes.empty:
        return msg(
            "The {count} rows of {file} have scores, but none could be paired by name with an analysed row.",
            count=len(projection.scores),
            file=file,
        )
    return msg(
        "In {file}, {component} rose for {risen} of {count}, and changed by {mean:+.2f} on average.",
        file=file,
        component=analysis.components.title(key),
        risen=_risen(changes, analysis),
        count=len(changes),
        mean=round(changes.mean(), 2) + 0.0,
    )


def still_holds(projection: Projection) -> list[Message]:
    """Whether the later file has the same components, and the same clusters."""
    congruence, agreement = projection.congruence, projection.agreement
    if congruence is None or agreement is None:
        return [msg("The later file has too few rows to say whether the components and clusters still hold.")]
    return [_components_hold(congruence), _clusters_hold(agreement)]


def _components_hold(congruence: pd.Series) -> Message:
    if changed := list(congruence.index[congruence < SAME_COMPONENT]):
        return msg(
            "Not every component still holds. Changed: {components} (congruence down to {least:.2f}, where 0.95 "
            "means the same).",
            components=changed,
            least=congruence.min(),
        )
    return msg("The components still hold (lowest congruence {least:.2f}).", least=congruence.min())


def _clusters_hold(agreement: float) -> Message:
    same = msg("The clusters still hold (adjusted Rand index {agreement:.2f}).")
    changed = msg("The clusters have changed (adjusted Rand index {agreement:.2f}, where 1 means the same).")
    return (same if agreement >= SAME_CLUSTERS else changed).filled(agreement=agreement)
