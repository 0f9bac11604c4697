"""What the components hold and mean."""

import numpy as np
import pandas as pd

from pca_core.analysis import Analysis
from pca_core.base.i18n import Message, msg, plural
from pca_core.spec import Rule
from pca_core.views.data.findings import dated, rows_noun

RULE_NAMES: dict[Rule, Message] = {
    "parallel": msg("Parallel analysis"),
    "elbow": msg("Elbow"),
    "kaiser": msg("Kaiser"),
    "cumulative": msg("Cumulative share"),
}
_MOST_NAMED = 3  # rows at each end of a component


def retained(analysis: Analysis) -> Message:
    """How many components are kept, and the share of the variance that they hold."""
    return plural(
        "{count} component holds {share:.0%} of the differences between {rows}.",
        "{count} components hold {share:.0%} of the differences between {rows}.",
        analysis.count,
        share=analysis.fit.explained[: analysis.count].sum(),
        rows=dated(analysis, rows_noun(analysis)),
    )


def leading_indicators(analysis: Analysis, key: str) -> tuple[list[str], list[str]]:
    """The strongest indicators that rise with a component, and the strongest that fall."""
    quality = analysis.quality
    return analysis.prepared.leading_terms(quality.readable_loadings[key], quality.unit_loadings[key])


def meaning(analysis: Analysis, key: str) -> Message:
    """What a high score on one component stands for, by its leading indicators."""
    rising, falling = leading_indicators(analysis, key)
    title = analysis.components.title(key)
    if rising and falling:
        return analysis.prepared.wording.meaning.filled(component=title, up=rising, down=falling)
    if rising:
        return msg("High {component} means more {up:short}.", component=title, up=rising)
    if falling:
        return msg("High {component} means less {down:short}.", component=title, down=falling)
    return msg("{component} holds no variance.", component=title)


def rows_at_ends(analysis: Analysis, key: str, most: int) -> tuple[pd.Index, pd.Index]:
    """The ids of the highest rows, and of the lowest. Each keeps to its side of the average, so none is in both."""
    # Rounded, so that rows that tie keep the file's order, and a component with no variance has no ends.
    scores = (analysis.components.scores[key] / np.sqrt(analysis.components.total_variance)).round(9)
    high, low = (side[side > 0].nlargest(most).index for side in (scores, -scores))
    return high, low


def ends(analysis: Analysis, key: str) -> Message:
    """The rows that score highest and lowest on one component."""
    labels = analysis.prepared.labels
    high, low = (labels[ids].tolist() for ids in rows_at_ends(analysis, key, min(_MOST_NAMED, len(labels) // 2)))
    if not (high and low):
        return msg("All {rows} score the same on it.", rows=rows_noun(analysis))
    return msg("Low means the reverse. Highest: {high}. Lowest: {low}.", high=high, low=low)


def plane(analysis: Analysis, keys: list[str]) -> Message:
    """How much a chart of these components shows, and which row lies furthest out on it."""
    kept, prepared, rows = analysis.components, analysis.prepared, dated(analysis, rows_noun(analysis))
    furthest = prepared.labels.iloc[(kept.scores[keys].to_numpy() ** 2).sum(axis=1).argmax()]
    return prepared.wording.plane.filled(share=kept.explained[keys].sum(), rows=rows, row=furthest)


def _too_close(pairs: list[tuple[int, int]]) -> Message:
    """One sentence for all pairs of neighbouring components. Pairs that share one are a run."""
    firsts, seconds = ({pair[side] for pair in pairs} for side in (0, 1))
    runs = [
        msg("PC{first} and PC{second}", first=first, second=last)
        if last == first + 1
        else msg("PC{first} to PC{last}", first=first, last=last)
        for first, last in zip(sorted(firsts - seconds), sorted(seconds - firsts), strict=True)
    ]
    if len(runs) == 1:
        return msg(
            "{components} are too close to tell apart: with other rows they could trade places. Read them together.",
            components=runs[0],
        )
    return msg(
        "Within each of these groups the components are too close to tell apart, and with other rows could trade "
        "places: {groups}. Read each group together.",
        groups=[msg("({components})", components=run) for run in runs],
    )


def steadiness(analysis: Analysis) -> list[Message]:
    """Cautions from resampling, such as components that could trade places; none where all is steady."""
    if (uncertainty := analysis.uncertainty) is None:
        return [analysis.prepared.wording.no_intervals]
    found = [_too_close(uncertainty.too_close)] if uncertainty.too_close else []
    if (drawn := uncertainty.rows_drawn) is not None:
        found.append(msg("Intervals come from resamples of {count} rows, scaled to the whole table.", count=drawn))
    return found


def loadings_are(analysis: Analysis) -> Message:
    """What the numbers of the loadings heatmap are."""
    if (own := analysis.prepared.wording.loadings) is not None:
        return own
    if analysis.components.rotation == "promax":
        return msg(
            "These are pattern loadings: what a component adds to an indicator, with the others held still. An axis "
            "is the indicator's weight in the score."
        )
    return msg(
        "A loading is an indicator's correlation with the component, if standardised. An axis is its weight in the "
        "score."
    )


def brackets(analysis: Analysis, keys: list[str] | None = None) -> list[Message]:
    """What brackets mean in a heatmap of the components in `keys`, or of all; nothing where it has none."""
    uncertainty = analysis.uncertainty
    has_any = uncertainty is not None and uncertainty.unsteady[keys or analysis.components.keys].any(axis=None)
    return [msg("Values in brackets are unsteady: with other rows they could be zero.")] if has_any else []


def rebuilding(analysis: Analysis) -> Message:
    """Which indicators the kept components rebuild best and worst."""
    held = analysis.quality.communalities
    if round(held.max(), 2) == round(held.min(), 2):
        return msg("The kept components rebuild {share:.0%} of each indicator's variance.", share=held.max())
    return msg(
        "The kept components rebuild {best:short} best ({most:.0%} of its variance) and {worst:short} worst "
        "({least:.0%}).",
        best=held.idxmax(),
        most=held.max(),
        worst=held.idxmin(),
        least=held.min(),
    )
