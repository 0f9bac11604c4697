"""What the index says, and what it does not."""

import math

import pandas as pd

from pca_core.analysis import Analysis
from pca_core.analysis.edits import themes_of
from pca_core.base.i18n import Message, Verbatim, msg, plural
from pca_core.codebook.selection import ALL_YEARS
from pca_core.methods.ranking.decisions import populations, worst_but_not_listed
from pca_core.methods.ranking.themes import THEME_NAMES
from pca_core.spec import IndexMethod
from pca_core.views.data.findings import dated, rows_noun

METHOD_NAMES: dict[IndexMethod, Message] = {
    "component": msg("Principal component"),
    "handbook": msg("OECD/JRC Handbook"),
    "equal": msg("Equal weights"),
}
DESCRIBES_ONLY = msg(
    "This describes where places stand. It does not show what causes the differences, or what would change them."
)
_SURE = 0.9  # the 90% that `certainty` speaks of
_MOST_NAMED = 3  # rows or indicators in a sentence
_CANDIDATES = 30  # indicators looked through for so many that do not repeat one another


def _leading(analysis: Analysis, values: pd.Series, above: float = 0) -> list[str]:
    """The indicators with the largest of these values, without near repeats."""
    return analysis.ranked.prepared.distinct(values[values > above].nlargest(_CANDIDATES).index, _MOST_NAMED)


def priority_count(analysis: Analysis) -> int:
    """The length of the priority list: as chosen, but at least one row and never all."""
    return analysis.priority_count


def index_title(analysis: Analysis) -> Message | str:
    """The user's name for the index, or else plain words, to go inside a sentence."""
    return Verbatim(analysis.spec.decision.title) or msg("the index")


def headline(analysis: Analysis) -> Message:
    """The few rows at the very bottom of the index."""
    last = analysis.ranked.lowest(min(_MOST_NAMED, priority_count(analysis)))[:_MOST_NAMED]
    index = dated(analysis, index_title(analysis))
    return msg("Lowest on {index}: {rows}.", index=index, rows=analysis.prepared.labels[last].tolist())


def listed(analysis: Analysis) -> Message:
    """The whole priority list, with any rows that tie at its cut."""
    rows = analysis.prepared.labels[analysis.ranked.lowest(priority_count(analysis))].tolist()
    index = dated(analysis, index_title(analysis))
    return msg("The lowest {count} on {index}, from the bottom: {rows}.", count=len(rows), index=index, rows=rows)


def meaning(analysis: Analysis) -> Message:
    """In terms of the indicators themselves: the index is never called need or poverty by the product."""
    index, weights = analysis.ranked, analysis.ranked.weights.round(9)
    if index.is_contrast:
        return msg(
            "This index is a contrast, not a scale from worse to better: higher means doing better on {better:short} "
            "but worse on {worse:short}.",
            better=_leading(analysis, weights),
            worse=list(weights[index.against].nsmallest(_MOST_NAMED).index),
        )
    if above_an_equal_share := _leading(analysis, weights, above=round(1 / len(weights), 9)):
        return msg(
            "It combines {count} indicators; a higher value means doing better, above all on {heaviest:short}. Rank 1 "
            "is the highest.",
            count=len(weights),
            heaviest=above_an_equal_share,
        )
    if index.against:
        return msg(
            "It combines {count} indicators; a higher value means doing better on most. Rank 1 is the highest.",
            count=len(weights),
        )
    return msg(
        "It combines {count} indicators with equal weight; a higher value means doing better. Rank 1 is the highest.",
        count=len(weights),
    )


def theme_shares(analysis: Analysis) -> Message:
    """Many columns on one subject can take over an index unnoticed."""
    weights, themes = analysis.ranked.weights.abs(), themes_of(analysis)
    columns = analysis.prepared.columns[analysis.ranked.included]
    shares = weights.groupby([themes[name] for name in columns]).sum().sort_values(ascending=False)
    parts = [msg("{theme} {share:.0%}", theme=THEME_NAMES[theme], share=share) for theme, share in shares.items()]
    return msg("Its weight by theme: {themes}.", themes=parts)


def furthest_behind(analysis: Analysis, row: int) -> list[str]:
    """The indicators on which the row with this id is furthest below the average."""
    return _leading(analysis, -analysis.ranked.standing(row))


def certainty(analysis: Analysis) -> Message:
    """How many rows of the priority list stay on it under nearly every variation."""
    count = priority_count(analysis)
    chances = analysis.rank_intervals.chance_among_last(count)[analysis.ranked.lowest(count)]
    return plural(
        "Of the lowest {listed}, {count} stays there in at least 90% of the variations tried.",
        "Of the lowest {listed}, {count} stay there in at least 90% of the variations tried.",
        int((chances >= _SURE).sum()),
        listed=len(chances),
    )


def _worst_but_not_listed(analysis: Analysis) -> dict[int, list[str]]:
    return worst_but_not_listed(analysis.ranked, analysis.ranked.lowest(priority_count(analysis)))


def overlooked(analysis: Analysis) -> list[Message]:
    """A sentence for each row that is the very worst on an included indicator and yet misses the priority list."""
    ranks, labels, worst = analysis.ranked.ranks, analysis.prepared.labels, _worst_but_not_listed(analysis)
    sentence = msg("{row} is worst on {columns:short}, yet ranks {rank} and is not on the list.")
    rows = sorted(worst, key=lambda row: ranks[row])
    return [sentence.filled(row=labels[row], columns=worst[row], rank=ranks[row]) for row in rows]


def overlooked_names(analysis: Analysis) -> list[Message]:
    """The rows of `overlooked` in a single sentence; none where there are no such rows."""
    names = sorted(analysis.prepared.labels[list(_worst_but_not_listed(analysis))])
    return [msg("Worst on one of its indicators, yet not on the list: {rows}.", rows=names)] if names else []


def what_varied(analysis: Analysis) -> Message:
    """What the rank intervals allow for, and what they do not."""
    return msg(
        "Each interval spans 95% of the resamples and every variant. Varied: {what}. Survey error in the data itself "
        "is not included.",
        what=analysis.rank_intervals.what_varied,
    )


def agreement(analysis: Analysis) -> Message:
    """How closely the three ways of weighting agree, and the row on which they differ most."""
    ranks = analysis.ranked.all_ranks
    spread = ranks.max(axis="columns") - ranks.min(axis="columns")
    if not spread.any():
        return msg("The three ways of weighting give the same ranks.")
    return plural(
        "The three ways of weighting agree with a rank correlation of at least {correlation:.2f}; they differ most "
        "on {row}, by {count} place.",
        "The three ways of weighting agree with a rank correlation of at least {correlation:.2f}; they differ most "
        "on {row}, by {count} places.",
        int(spread.max()),
        correlation=math.floor(round(100 * ranks.corr().min(axis=None), 6)) / 100,
        row=analysis.prepared.labels[spread.idxmax()],
    )


def card(analysis: Analysis, row: int) -> list[Message]:
    """The rank and interval of the row with this id, then its strengths and its gaps."""
    index, intervals = analysis.ranked, analysis.rank_intervals
    place = msg(
        "{row} ranks {rank} of {count} {rows}, and could be anywhere from {low} to {high}.",
        row=analysis.prepared.labels[row],
        rank=index.ranks[row],
        count=len(index.ranks),
        rows=rows_noun(analysis),
        low=intervals.low[row],
        high=intervals.high[row],
    )
    found = [place]
    if strengths := _leading(analysis, index.standing(row)):
        found.append(msg("Strengths: {columns:short}.", columns=strengths))
    if gaps := furthest_behind(analysis, row):
        found.append(msg("Furthest behind on: {columns:short}.", columns=gaps))
    return found


def budget_rule(analysis: Analysis) -> list[Message]:
    """How the budget is split, with anything assumed about population or years."""
    share = analysis.spec.decision.need_share
    rule = msg(
        "{by_people:.0%} is split by population, and {by_need:.0%} by population × shortfall. Shortfall runs from "
        "0, for the highest index, to 1, for the lowest."
    )
    found = [rule.filled(by_people=1 - share, by_need=share)]
    if populations(analysis.ranked) is None:
        found.append(msg("The table gives no population, so every row counts as one."))
    if analysis.selection.year == ALL_YEARS:
        found.append(msg("Each is paid once, on its latest year's figures."))
    return found
