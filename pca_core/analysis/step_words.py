"""What an edit did, or how two analyses' choices differ, in plain words.

They come from the choices before and after, so no edit can go unnamed.
"""

from collections.abc import Callable, Iterator
from typing import Any

from pca_core.analysis.analysis import Analysis
from pca_core.analysis.labels import DIRECTION_NAMES, GAP_NAMES, ROLE_NAMES
from pca_core.analysis.pairing import is_same_file, share_ids
from pca_core.analysis.samples import SAMPLES, sample_in_use
from pca_core.base.i18n import Message, Verbatim, msg
from pca_core.codebook.dataset import Dataset
from pca_core.methods.ranking.themes import THEME_NAMES

_OTHER = sentinel("_OTHER")  # as a key: any value that has no words of its own
_MOST_DIRECTIONS = 3  # spelt out in one step; more would fill the history's panel

# By path: one sentence, or one for each value.
_SET: dict[str, Message | dict[Any, Message]] = {
    "reading.header": msg("Changed the header rows"),
    "reading.last_row": msg("Changed the last row of data"),
    "reading.shape": msg("Changed the table's shape"),
    "reading.decimal": msg("Changed the decimal mark"),
    "reading.separator": msg("Changed the separator"),
    "reading.encoding": msg("Changed the encoding"),
    "reading.keep_totals": {True: msg("Kept total rows"), False: msg("Left out total rows")},
    "rows.keep_aggregates": {True: msg("Kept total rows"), False: msg("Left out total rows")},
    "rows.keep_sparse": {True: msg("Kept what is mostly empty"), False: msg("Left out what is mostly empty")},
    "joins": msg("Changed how a file is joined"),
    "boundaries": msg("Changed how the boundaries are matched"),
    "later": msg("Changed how the later file is read"),
    "columns.only": msg("Chose the indicators"),
    "columns.counts": msg("Changed what is done with counts"),
    "columns.denominator": {None: msg("Changed what is done with counts"), _OTHER: msg("Divided counts by {value}")},
    "columns.weight": {None: msg("Stopped weighting rows"), _OTHER: msg("Weighted rows by {value}")},
    "rows.year": {
        None: msg("Chose the latest year"),
        "all": msg("Took all years together"),
        _OTHER: msg("Chose the year {value}"),
    },
    "prepare.gaps": msg("Set the handling of gaps to: {value}"),
    "prepare.gap_group": {None: msg("Changed how gaps are filled"), _OTHER: msg("Filled gaps within each {value}")},
    "prepare.outliers": {
        "keep": msg("Kept outliers"),
        "cap": msg("Capped extreme values"),
        "hold_out": msg("Held outliers out of the fit"),
    },
    "prepare.standardize": {True: msg("Standardised the indicators"), False: msg("Centred the indicators only")},
    "prepare.robust": {True: msg("Turned the robust fit on"), False: msg("Turned the robust fit off")},
    "text_model": {None: msg("Compared texts by their words"), _OTHER: msg("Compared texts by the model {value}")},
    "components.rule": msg("Changed the rule for how many components to keep"),
    "components.count": {
        None: msg("Left the number of components to the rule"),
        _OTHER: msg("Set the number of components to {value}"),
    },
    "components.threshold": msg("Set the cumulative threshold to {value:.0%}"),
    "components.rotation": {"none": msg("Removed the rotation"), _OTHER: msg("Rotated by {value}")},
    "clusters.method": {"kmeans": msg("Formed clusters by K-Means"), "ward": msg("Formed clusters by Ward's method")},
    "clusters.count": {
        None: msg("Took the suggested number of clusters"),
        _OTHER: msg("Set the number of clusters to {value}"),
    },
    "index.method": {
        "component": msg("Weighted the index by a component"),
        "handbook": msg("Weighted the index as the Handbook does"),
        "equal": msg("Weighted the index equally"),
    },
    "index.component": msg("Based the index on component {value}"),
    "index.only_themes": {(): msg("Used all themes in the index"), _OTHER: msg("Limited the index to {value}")},
    "decision.title": {"": msg("Removed a name"), _OTHER: msg("Named the index “{value}”")},
    "decision.priority": msg("Set the priority list to {value}"),
    "decision.grouping": {
        "quintiles": msg("Grouped the ranks in quintiles"),
        _OTHER: msg("Changed how ranks are grouped"),
    },
    "decision.tier_names": msg("Renamed a group of ranks"),
    "decision.budget": msg("Set the amount to split to {value}"),
    "decision.need_share": msg("Set the part that goes by shortfall to {value:.0%}"),
    "base_year": {None: msg("Fitted trends on all years"), _OTHER: msg("Fitted trends on {value}")},
    "report.title": {"": msg("Removed the report's title"), _OTHER: msg("Titled the report “{value}”")},
    "report.colour": msg("Changed what the map for print shows"),
}
# By path: the sentences for what was added to it, and for what was removed.
_LISTED: dict[str, tuple[Message, Message]] = {
    "sources.joined": (msg("Joined {names}"), msg("Removed {names}")),
    "sources.boundaries": (msg("Added the boundaries {names}"), msg("Removed {names}")),
    "sources.later": (msg("Added the later file {names}"), msg("Removed {names}")),
    "columns.matches": (msg("Corrected the place of {names}"), msg("Removed the correction of {names}")),
    "columns.roles": (msg("Set the role of {names:short} to: {value}"), msg("Reset the role of {names:short}")),
    "columns.expanded": (msg("Made a column of each category of {names}"), msg("Kept {names} as one column")),
    "rows.filters": (msg("Filtered rows by {names}"), msg("Removed the filter on {names}")),
    "rows.left_out": (msg("Left out {names}"), msg("Put back {names}")),
    "rows.supplementary": (msg("Made {names} supplementary"), msg("Let {names} shape the fit again")),
    "prepare.logs": (msg("Took logs of {names:short}"), msg("Stopped taking logs of {names:short}")),
    "directions": (msg("Set the direction of {names:short} to: {value}"), msg("Reset the direction of {names:short}")),
    "index.excluded": (msg("Took {names:short} out of the index"), msg("Put {names:short} into the index")),
    "index.included": (msg("Put {names:short} into the index"), msg("Took {names:short} out of the index")),
    "index.themes": (msg("Set the theme of {names:short} to: {value}"), msg("Reset the theme of {names:short}")),
}
_VALUE_NAMES: dict[str, dict[Any, Message]] = {
    "columns.roles": ROLE_NAMES,
    "directions": DIRECTION_NAMES,
    "prepare.gaps": GAP_NAMES,
    "index.themes": THEME_NAMES,
    "index.only_themes": THEME_NAMES,
}
# A new file brings its own reading, which is no step of its own.
_COMES_WITH = {"joins": "sources.joined", "boundaries": "sources.boundaries", "later": "sources.later"}
_ROW_PATHS = ("rows.left_out", "rows.supplementary")


def _named(path: str, value: Any) -> Any:
    if isinstance(value, tuple):
        return [_named(path, each) for each in value]
    return _VALUE_NAMES[path][value] if path in _VALUE_NAMES else Verbatim(value) if "title" in path else value


def _items(analysis: Analysis, path: str) -> dict[Any, Any]:
    """A listed choice as its items, each with what was chosen for it."""
    chosen = analysis.choice(path)
    if path == "rows.filters":
        return {rule.column: rule for rule in chosen}
    return (
        chosen
        if isinstance(chosen, dict)
        else dict.fromkeys(chosen if isinstance(chosen, tuple) else filter(None, [chosen]))
    )


def _row_names(dataset: Dataset, rows: list[int]) -> list[Any]:
    """A name that repeats within a year gets its row's number, so that a household does not pass for its district."""
    labels = dataset.labels
    alike = labels[labels.isin(labels.reindex(rows).dropna().unique())]
    keys = alike if dataset.years is None else alike + " " + dataset.years.loc[alike.index].fillna("")
    repeated = alike.index[keys.duplicated(keep=False)]
    return [
        msg("{name}, row {number}", name=labels[row], number=Verbatim(row))
        if row in repeated
        else labels.get(row, str(row))
        for row in rows
    ]


def _listed(before: Analysis, after: Analysis, path: str, by_id: bool) -> Iterator[Message]:
    def names(items: list[Any]) -> list[Any]:
        if path in _ROW_PATHS:
            return _row_names(after.dataset, items) if by_id else items
        return [Verbatim(item.name) if path.startswith("sources.") else item for item in items]

    (was_added, was_removed), then, now = _LISTED[path], _items(before, path), _items(after, path)
    if path in _ROW_PATHS and not by_id:  # an id then means another row in each, so names are compared
        then, now = (
            dict.fromkeys(side.dataset.labels.get(row, str(row)) for row in side.choice(path))
            for side in (before, after)
        )
    by_value: dict[Any, list[Any]] = {}
    for item, value in now.items():
        if item not in then or then[item] != value:
            by_value.setdefault(value if path in _VALUE_NAMES else None, []).append(item)
    if path == "directions" and (count := sum(map(len, by_value.values()))) > _MOST_DIRECTIONS:
        yield msg("Set the directions of {count} indicators", count=count)
        by_value = {}
    for value, items in by_value.items():
        yield was_added.filled(names=names(items), value=value and _named(path, value))
    if removed := [item for item in then if item not in now]:
        yield was_removed.filled(names=names(removed))


def _tagged(before: Analysis, after: Analysis) -> Iterator[Message]:
    if after.spec.component_tags != before.spec.component_tags:
        then, now = before.components, after.components
        for key in sorted(then.flipped ^ now.flipped):
            yield msg("Flipped {component}", component=key)
        for key in now.keys:
            if (name := now.names.get(key)) != then.names.get(key):
                yield (
                    msg("Named {component} “{name}”", component=key, name=Verbatim(name))
                    if name
                    else msg("Removed a name")
                )
    if (tags := after.spec.cluster_tags) != before.spec.cluster_tags:
        given = [Verbatim(tag.name) for tag in tags if tag.name and tag not in before.spec.cluster_tags]
        yield from [msg("Named a cluster “{name}”", name=name) for name in given] or [msg("Removed a name")]


def _set(after: Analysis, path: str) -> Message:
    words, value = _SET[path], after.choice(path)
    sentence = words if isinstance(words, Message) else words.get(value) or words[_OTHER]
    return sentence.filled(value=_named(path, value)) if "{value" in sentence.text else sentence


def _changed_settings(was_changed: Callable[[str], bool]) -> list[str]:
    return [path for path in _SET if was_changed(path) and not (path in _COMES_WITH and was_changed(_COMES_WITH[path]))]


def _once_each(found: list[Message]) -> list[Message]:
    return [words for at, words in enumerate(found) if words not in found[:at]]


def describe(before: Analysis, after: Analysis) -> list[Message]:
    """A sentence for each thing that the edit from `before` to `after` asked for and changed."""

    def was_changed(path: str) -> bool:
        was_asked = any(f"{path}.".startswith(f"{own}.") or own.startswith(f"{path}.") for own in after.asked)
        return was_asked and after.choice(path) != before.choice(path)

    if was_changed("reading.sheet"):
        return [msg("Switched to the sheet {sheet}", sheet=Verbatim(after.reading.raw.sheet_name))]
    found = [words for path in _LISTED if was_changed(path) for words in _listed(before, after, path, by_id=True)]
    found += [_set(after, path) for path in _changed_settings(was_changed)]
    if any(map(was_changed, ("component_tags", "cluster_tags"))):
        found += _tagged(before, after)
    return _once_each(found) or [msg("Changed a choice")]


def _other_table(before: Analysis, after: Analysis) -> Iterator[Message]:
    then, now = before.sources.table, after.sources.table
    if not (is_same := is_same_file(then, now)) and then.name == now.name:
        yield msg("Used another table of the same name")
    elif not is_same:
        yield msg("Used {file} in place of {earlier}", file=Verbatim(now.name), earlier=Verbatim(then.name))
    if (sheet := after.spec.reading.sheet) != before.spec.reading.sheet:
        sheet = after.reading.raw.sheet_name if is_same else sheet
        if sheet and not (is_same and sheet == before.reading.raw.sheet_name):
            yield msg("Switched to the sheet {sheet}", sheet=Verbatim(sheet))


def _with_earlier_number(words: Message, earlier: object) -> Message:
    if "value" not in words.params or type(earlier) not in (int, float):
        return words
    is_share = "{value:.0%}" in words.text
    both = msg("{change}; it was {earlier:.0%}") if is_share else msg("{change}; it was {earlier}")
    return both.filled(change=words, earlier=earlier)


def differences(before: Analysis, after: Analysis) -> list[Message]:
    """What would have to be done to `before` to get the files and choices of `after`; empty where they are the same."""

    def differs(path: str) -> bool:
        then, now = before.choice(path), after.choice(path)
        return set(then) != set(now) if path in ("columns.only", "index.only_themes") else then != now

    found, by_id = list(_other_table(before, after)), share_ids(before, after)
    found += [words for path in _LISTED for words in _listed(before, after, path, by_id)]
    found += [_with_earlier_number(_set(after, path), before.choice(path)) for path in _changed_settings(differs)]
    return _once_each([*found, *_tagged(before, after)])


def describe_start(analysis: Analysis) -> Message:
    """How a table came into use."""
    name, sample = Verbatim(analysis.sources.table.name), sample_in_use(analysis)
    if analysis.saved is not None:
        return msg("Opened a project of {file}", file=name)
    return (
        msg("Opened {file}", file=name)
        if sample is None
        else msg("Opened the sample “{sample}”", sample=SAMPLES[sample].title)
    )
