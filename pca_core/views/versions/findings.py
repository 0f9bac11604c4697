"""What differs between two analyses. The first is always called “before”, and the second “after”."""

from collections.abc import Iterator

import pandas as pd

from pca_core.analysis.comparison import Comparison, ListChange, Turns
from pca_core.analysis.pairing import By
from pca_core.base.i18n import Message, Translator, Verbatim, msg, plural
from pca_core.codebook.selection import ALL_YEARS
from pca_core.methods.spatial.regions import Mapped
from pca_core.views.ranking.findings import index_title
from pca_core.views.versions.names import named_or_counted, noun

_MOST_IN_HEADLINE = 2  # names; more are counted, and named further down
_MOST_NAMED = 70  # room for all 64 districts
_MOST_TURNS = 3  # components in a sentence; the table has all
_NOTABLE_WEIGHT = 0.02  # of all the weight; any change of rows shifts a fitted weight by a little
_BY: dict[By, Message] = {"place": msg("place"), "name": msg("name"), "values": msg("equal values")}


def headline(comparison: Comparison) -> Message:
    """The priority list, or else the first component, and then the clusters."""
    if comparison.is_identical:
        return msg("Nothing differs: the two have the same data, choices and results.")
    if comparison.has_same_results:
        return msg("No component turned, and no rank or cluster changed.")  # a budget or the trends still may have
    if (turns := comparison.turns) is None:
        return msg(
            "{why}, and their indicators differ, so the results cannot be compared.", why=_too_few_rows(comparison)
        )
    if not comparison.has_rows:
        return msg("{first}; {then}.", first=_too_few_rows(comparison), then=_turn(comparison, turns.pairs.iloc[0]))
    priority = comparison.priority
    first = _turn(comparison, turns.pairs.iloc[0]) if priority is None else _list_in_brief(comparison, priority)
    return msg("{first}; {then}.", first=first, then=_clusters_in_brief(comparison))


def _too_few_rows(comparison: Comparison) -> Message:
    if not (count := len(comparison.pairing.ids)):
        return msg("No row could be found in both")
    return plural("Only {count} row could be found in both", "Only {count} rows could be found in both", count)


def _turn(comparison: Comparison, pair: pd.Series) -> Message:
    is_turned = bool(round(pair["angle"]))
    if pair["before"] == pair["after"]:
        words = msg("{before} turned by {angle:.0f}°") if is_turned else msg("{before} did not turn")
    else:
        words = (
            msg("{before} turned by {angle:.0f}° and is now {after}") if is_turned else msg("{before} is now {after}")
        )
    then, now = comparison.before.components.title(pair["before"]), comparison.after.components.title(pair["after"])
    return words.filled(before=Verbatim(then), after=Verbatim(now), angle=pair["angle"])


def _list_in_brief(comparison: Comparison, change: ListChange) -> Message:
    entered = named_or_counted(comparison.after, change.entered, _MOST_IN_HEADLINE)
    left = named_or_counted(comparison.before, change.left, _MOST_IN_HEADLINE)
    if isinstance(entered, Message) and isinstance(left, Message):
        return msg("{entered} entered the priority list, and {count} left it", entered=entered, count=len(change.left))
    if entered and left:
        return msg("{entered} entered the priority list, and {left} left it", entered=entered, left=left)
    if entered:
        return msg("{entered} entered the priority list", entered=entered)
    if left:
        return msg("{left} left the priority list", left=left)
    if not change.is_certain:
        return msg("None of the rows that could be matched entered or left the priority list")
    return msg("The priority list has the same members")


def _clusters_in_brief(comparison: Comparison) -> Message:
    counts = {"total": len(comparison.pairing.ids), "rows": noun(comparison)}
    if not (count := len(comparison.changed_cluster)):
        return msg("none of the {total} {rows} changed cluster", **counts)
    return msg("{count} of {total} {rows} changed cluster", count=count, **counts)


def coverage(comparison: Comparison) -> list[Message]:
    """How rows were matched, where that is not plain, and the rows and indicators that only one side has."""
    return list(_coverage(comparison)) if comparison.turns is not None else []


def _coverage(comparison: Comparison) -> Iterator[Message]:
    before, after, pairing = comparison.before, comparison.after, comparison.pairing
    years = before.selection.year, after.selection.year
    if len(set(years)) > 1 and not {None, ALL_YEARS} & set(years):
        yield msg("The year is {before} before, and {after} after.", before=years[0], after=years[1])
    if comparison.has_rows:
        if ways := [_BY[way] for way in pairing.by if way in _BY]:
            yield msg(
                "{count} {rows} were matched by {ways}.", count=len(pairing.ids), rows=noun(comparison), ways=ways
            )
        if len(alone := pairing.before.alone):
            yield msg("Analysed only before: {names}.", names=named_or_counted(before, alone, _MOST_NAMED))
        if len(alone := pairing.after.alone):
            yield msg("Analysed only after: {names}.", names=named_or_counted(after, alone, _MOST_NAMED))
        if "name" in pairing.by and len(pairing.before.alone) and len(pairing.after.alone):
            yield msg("A name that is spelt in another way counts as another row.")
        if len(pairing.before.unsure) or len(pairing.after.unsure):
            yield msg(
                "Rows that could not be matched, for want of a name of their own: {before} before and {after} after.",
                before=len(pairing.before.unsure),
                after=len(pairing.after.unsure),
            )
    lost, gained = comparison.own_indicators
    if len(lost):
        yield msg("Indicators only before: {names:short}.", names=list(lost))
    if len(gained):
        yield msg("Indicators only after: {names:short}.", names=list(gained))


def priority_list(comparison: Comparison) -> list[Message]:
    """Who entered it and who left it; nothing where neither has an index."""
    before, after, change = comparison.before, comparison.after, comparison.priority
    if change is None:
        if not comparison.has_rows or (before.index is None) == (after.index is None):
            return []
        only_after = msg("There was no index before, so there is no priority list to compare.")
        return [
            msg("There is no index after, so there is no priority list to compare.") if before.index else only_after
        ]
    found, pairing = [], comparison.pairing
    for words, side, ids in (
        (msg("Entered the list: {names}."), after, change.entered.difference(pairing.after.alone, sort=False)),
        (
            msg("On the list, and not analysed before: {names}."),
            after,
            change.entered.intersection(pairing.after.alone),
        ),
        (msg("Left the list: {names}."), before, change.left.difference(pairing.before.alone, sort=False)),
        (msg("Off the list, as no longer analysed: {names}."), before, change.left.intersection(pairing.before.alone)),
    ):
        found += [words.filled(names=named_or_counted(side, ids, _MOST_NAMED))] if len(ids) else []
    if found and len(change.stayed):
        found.append(msg("{count} stayed on it.", count=len(change.stayed)))
    if not change.is_certain:
        found.append(msg("Some rows on the list could not be matched, and are not counted here."))
    return found or [msg("The priority list has the same members in both.")]


def ranked_on(comparison: Comparison) -> Message | str:
    """What the ranks are of, to go inside a sentence."""
    if (pair := comparison.ranked_pair) is not None:
        return Verbatim(comparison.after.components.title(pair["after"]))
    then, now = index_title(comparison.before), index_title(comparison.after)
    return now if then == now else msg("the index")


def rank_moves(comparison: Comparison) -> list[Message]:
    """How many rows changed rank, and which went furthest each way."""
    if not comparison.has_rows:
        return []
    rise = comparison.ranks["rise"]
    counts = {"total": len(rise), "rows": noun(comparison), "what": ranked_on(comparison)}
    if not rise.any():
        return [msg("The {total} {rows} stand in the same order on {what}.", **counts)]
    found = [msg("{count} of {total} {rows} changed rank on {what}.", count=int((rise != 0).sum()), **counts)]
    if (most := int(rise.max())) > 0:
        names = named_or_counted(comparison.after, rise.index[rise == most], _MOST_IN_HEADLINE)
        found.append(
            plural("{names} rose most, by {count} place.", "{names} rose most, by {count} places.", most, names=names)
        )
    if (most := -int(rise.min())) > 0:
        names = named_or_counted(comparison.after, rise.index[rise == -most], _MOST_IN_HEADLINE)
        found.append(
            plural("{names} fell most, by {count} place.", "{names} fell most, by {count} places.", most, names=names)
        )
    return found


def weight_change(comparison: Comparison) -> list[Message]:
    """That the index is no longer the same sum, which is often why ranks moved; nothing where it hardly changed."""
    if not comparison.has_index or not comparison.has_rows:
        return []
    weights = comparison.weights
    shifts = (weights["after"] - weights["before"]).abs().round(9)
    if shifts.max() < _NOTABLE_WEIGHT:
        return []
    words = msg("The weights in the index changed too, most for {name:short}: from {before:.0%} to {after:.0%}.")
    return [words.filled(name=shifts.idxmax(), **weights.loc[shifts.idxmax()])]


def rank_notes(comparison: Comparison) -> list[Message]:
    """The small print under the slope chart."""
    found = [msg("Rank 1 is the highest.")]
    if not comparison.pairing.is_complete:
        among = msg(
            "These ranks are counted among the {count} {rows} in both, so one that is left out moves no other. The "
            "table has the ranks among all."
        )
        found.append(among.filled(count=len(comparison.pairing.ids), rows=noun(comparison)))
    if (pair := comparison.ranked_pair) is not None:
        then = Verbatim(comparison.before.components.title(pair["before"]))
        if pair["is_reversed"]:
            found.append(msg("The ranks before are on {component}, with its sign reversed to match.", component=then))
        elif pair["before"] != pair["after"]:
            found.append(msg("The ranks before are on {component}, its counterpart.", component=then))
    return found


def map_notes(mapped: Mapped) -> list[Message]:
    """The small print under a map of change."""
    found = []
    if mapped.is_averaged and mapped.weighted_by is None:
        found.append(msg("A place with several rows shows their average."))
    elif mapped.is_averaged:
        weighted = msg("A place with several rows shows their average, weighted by “{column}”.")
        found.append(weighted.filled(column=mapped.weighted_by))
    if mapped.without_data:
        found.append(msg("Grey places have no row that is in both."))
    return found + list(filter(None, [mapped.regions.geography.credit]))


def cluster_changes(comparison: Comparison) -> list[Message]:
    """How many clusters there are, if that changed, and who is now in another."""
    if not comparison.has_rows:
        return []
    then, now, changed = comparison.before.clusters.sizes, comparison.after.clusters.sizes, comparison.changed_cluster
    found = []
    if len(then) != len(now):
        found.append(
            msg("There were {before} clusters before, and are {after} after.", before=len(then), after=len(now))
        )
    if not len(changed):
        unchanged = msg("None of the {total} {rows} changed cluster.")
        return [*found, unchanged.filled(total=len(comparison.pairing.ids), rows=noun(comparison))]
    return [*found, msg("Changed cluster: {names}.", names=named_or_counted(comparison.after, changed, _MOST_NAMED))]


OWN_NUMBERS = msg("Ranks and cluster numbers are as each side gives them, so they can differ where nothing moved.")


def cluster_notes(comparison: Comparison) -> list[Message]:
    """How clusters were matched, and which of them go by another number after."""
    how = msg(
        "Clusters are matched by the rows that they share, not by their numbers. Where one is split or two are merged, "
        "the smaller part counts as having changed."
    )
    renumbered = [
        msg("{before} is now {after}", before=then, after=now)
        for then, now in comparison.successors.items()
        if then != now
    ]
    return [how, msg("Renumbered: {clusters}.", clusters=renumbered)] if renumbered else [how]


def component_turns(comparison: Comparison) -> list[Message]:
    """How far the first few turned, and which changed place or sign, or have no counterpart."""
    if (turns := comparison.turns) is None:
        return []
    pairs, then, now = turns.pairs, comparison.before.components, comparison.after.components
    if turns.is_turned.any():
        found, told = [], list(dict.fromkeys([*pairs.index[:_MOST_TURNS], pairs["angle"].idxmax()]))
    else:
        found, told = [msg("No component turned.")], list(pairs.index[pairs["before"] != pairs["after"]][:_MOST_TURNS])
    found += [msg("{turn}.", turn=_turn(comparison, pairs.loc[at])) for at in told]
    for words, side, keys in (
        (msg("Sign reversed, which changes no meaning: {names}."), now, pairs["after"][pairs["is_reversed"]]),
        (msg("Kept before, with no counterpart after: {names}."), then, turns.lost),
        (msg("Kept after, with no counterpart before: {names}."), now, turns.gained),
    ):
        found += [words.filled(names=[Verbatim(side.title(key)) for key in keys])] if len(keys) else []
    return found


def what_is_measured(comparison: Comparison, turns: Turns) -> Message:
    """What the angles are between, and how to read them."""
    if turns.by == "loadings":
        return msg(
            "Each component is matched with the one most like it. The angle is between their loadings: 0° means the "
            "same, and 90° unrelated."
        )
    return msg(
        "Each component is matched with the one most like it. The two are not made of the same things, so the angle "
        "is between their scores on the {count} {rows} in both: 0° means the same, and 90° unrelated.",
        count=len(comparison.pairing.ids),
        rows=noun(comparison),
    )


def summary(comparison: Comparison, t: Translator) -> str:
    """Lines for a terminal."""
    paragraphs = [[t(headline(comparison))]]
    if not comparison.is_identical:
        paragraphs.append([f"- {t(choice)}" for choice in comparison.choices])
        parts = [coverage, priority_list, rank_moves, weight_change, cluster_changes, component_turns]
        paragraphs += [list(map(t, part(comparison))) for part in parts]
        if comparison.turns is not None:
            paragraphs[-1].append(t(what_is_measured(comparison, comparison.turns)))
    return "\n\n".join("\n".join(lines) for lines in paragraphs if lines)
