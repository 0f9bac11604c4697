"""What an edit outdates. Each rule looks at the analysis before and after it, mends one kind of choice, and says so.

A choice that can wait harmlessly, such as a log of a column that is gone, is left for when it applies again.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import Any

import pandas as pd

from pca_core.analysis.pipeline import Pipeline
from pca_core.base.i18n import msg, plural
from pca_core.base.notices import InputError, Notice, warning
from pca_core.codebook.dataset import Dataset
from pca_core.codebook.roles import NUMBER_ROLES
from pca_core.spec import BoundarySpec, ReadingSpec, RowFilter, SheetChoices, Spec

Changes = dict[str, Any]  # by path
Mending = Iterator[tuple[Changes, Notice]]


def on_sheet(analysis: Pipeline, sheet: str | None) -> Spec:
    """The choices for another sheet: those that it last had, or else the present ones but for the layout."""
    spec = analysis.spec
    if sheet == spec.reading.sheet:
        return spec
    kept = {each.reading.sheet: each for each in spec.other_sheets}
    if None in kept and sheet not in kept:  # the sheet that was guessed is now asked for by name
        guessed = analysis.bare(replace(spec, reading=kept[None].reading)).raw_sheet.sheet_name
        sheet = None if sheet == guessed else sheet
    present = SheetChoices(spec.reading, spec.columns, spec.rows, spec.cluster_tags)
    own = kept.pop(sheet, replace(present, reading=ReadingSpec(sheet)))
    return replace(spec, **vars(own), other_sheets=(*kept.values(), present))


def other_rows(before: Pipeline, after: Pipeline, chosen: Iterable[int]) -> set[int]:
    """Those of the `chosen` ids that no longer stand for the rows that they stood for."""
    ids = pd.Index(list(chosen)).unique()
    if not len(ids) or not after.differs_from(before, Pipeline.reshaped):
        return set()
    if all(each.reshaped is each.reading.table for each in (before, after)) and (
        before.reading.raw.sheet_name == after.reading.raw.sheet_name
    ):
        return set()  # an id is then the row's number in that sheet
    then, now = (each.reshaped.texts.reindex(ids).fillna("").to_numpy() for each in (before, after))
    if then.shape != now.shape:
        return set(ids)
    return set(ids[(then != now).any(axis=1) | (then == "").all(axis=1)])


def _rows(before: Pipeline, after: Pipeline) -> Mending:
    for path in ("rows.left_out", "rows.supplementary"):
        chosen = after.choice(path)
        if chosen is before.choice(path) and (gone := other_rows(before, after, chosen)):
            names = before.dataset.labels.reindex(sorted(gone)).dropna().tolist()
            text = msg("The table's rows have changed, so what you chose for {rows} was dropped.", rows=names)
            yield {path: tuple(row for row in chosen if row not in gone)}, Notice("row_choice_dropped", text, "warning")
    tags = after.spec.cluster_tags
    if tags is before.spec.cluster_tags and (
        gone := other_rows(before, after, (row for tag in tags for row in tag.members))
    ):
        names = [tag.name for tag in tags if tag.name and not gone.isdisjoint(tag.members)]
        text = msg("The table's rows have changed, so these names of clusters were dropped: {names}.", names=names)
        kept = tuple(tag for tag in tags if gone.isdisjoint(tag.members))
        yield {"cluster_tags": kept}, Notice("names_dropped", text, "warning")


def _holds_numbers(dataset: Dataset, name: str) -> bool:
    try:
        return dataset.table.find(name) in dataset.table.numbers.columns
    except InputError:
        return False


def _can_filter(dataset: Dataset, rule: RowFilter) -> bool:
    if not rule.levels:
        return rule.column in dataset.table.numbers.columns
    if rule.column in dataset.groups.columns:
        return bool(dataset.groups[rule.column].isin(rule.levels).any())
    return rule.column in dataset.table.columns and bool(dataset.table.as_text(rule.column).isin(rule.levels).any())


def _columns(before: Pipeline, after: Pipeline) -> Mending:
    spec, earlier, filters = after.spec.columns, before.spec.columns, after.spec.rows.filters
    is_at_stake = spec.weight or spec.denominator or spec.only or spec.roles or filters
    if not is_at_stake or not after.differs_from(before, Pipeline.dataset):
        return
    # Without the choices that fail for want of their column, to see which columns there are.
    harmless = {name: role for name, role in spec.roles.items() if role not in (*NUMBER_ROLES, "text")}
    probe = replace(after.spec, columns=replace(spec, weight=None, only=(), roles=harmless))
    dataset = after.attempt(Pipeline.dataset) or after.changed(probe).dataset
    numbers, texts = dataset.table.numbers.columns, dataset.table.texts.columns
    for path in ("columns.weight", "columns.denominator"):
        if (name := after.choice(path)) and name == before.choice(path) and not _holds_numbers(dataset, name):
            yield {path: None}, _column_gone([name])
    if gone := [name for name in spec.only if name in earlier.only and not _holds_numbers(dataset, name)]:
        yield {"columns.only": tuple(name for name in spec.only if name not in gone)}, _column_gone(gone)
    cannot_hold = dict.fromkeys(NUMBER_ROLES, texts) | {"text": numbers}
    wrong = {name: role for name, role in spec.roles.items() if name in cannot_hold.get(role, ())}
    if gone := [name for name, role in wrong.items() if earlier.roles.get(name) == role]:
        roles = {name: role for name, role in spec.roles.items() if name not in gone}
        yield {"columns.roles": roles}, _column_gone(gone)
    if stale := [rule for rule in filters if rule in before.spec.rows.filters and not _can_filter(dataset, rule)]:
        kept = tuple(rule for rule in filters if rule not in stale)
        yield {"rows.filters": kept}, _column_gone([rule.column for rule in stale])


def _column_gone(names: list[str]) -> Notice:
    return warning(
        "column_choice_dropped",
        "What you chose for {columns} was dropped: the table no longer has the values that it needs.",
        columns=names,
    )


def _boundaries(before: Pipeline, after: Pipeline) -> Mending:
    source, spec = after.sources.boundaries, after.spec.boundaries
    is_untouched = (source, spec) == (before.sources.boundaries, before.spec.boundaries)
    if source is None or not is_untouched or not after.differs_from(before, Pipeline.dataset):
        return
    if after.attempt(Pipeline.prepared) and not after.attempt(Pipeline.regions):
        said = warning("boundaries_dropped", "{file} was removed: it matches no column now.", file=source.name)
        yield {"sources.boundaries": None, "boundaries": BoundarySpec()}, said


def _later_units(before: Pipeline, after: Pipeline) -> Mending:
    spec, earlier = after.spec.later, before.spec.later
    if spec.reading != earlier.reading and spec.factors and spec.factors is earlier.factors:
        said = warning("units_dropped", "The later file is read anew, so what you said of its units was dropped.")
        yield {"later.factors": {}}, said


def _cluster_count(before: Pipeline, after: Pipeline) -> Mending:
    count = after.spec.clusters.count
    if count is not None and count == before.spec.clusters.count and count > (most := after.cluster_search.most):
        said = warning(
            "fewer_clusters",
            "These rows allow {most} clusters at most, so there are no longer {count}.",
            most=most,
            count=count,
        )
        yield {"clusters.count": most if most > 1 else None}, said


def _set_aside(names: list[str]) -> Notice:
    text = plural(
        "The result that you named {names:quoted} is gone. Its name will return if it does.",
        "The results that you named {names:quoted} are gone. Their names will return if they do.",
        len(names),
        names=names,
    )
    return Notice("names_set_aside", text, "warning")


def _names(before: Pipeline, after: Pipeline) -> Mending:
    """Nothing is dropped: a name or flip shows again whenever its component or cluster does."""
    shown: dict[str, Callable[[Pipeline], Iterable[str]]] = {
        "component_tags": lambda analysis: analysis.components.names.values(),
        "cluster_tags": lambda analysis: analysis.clusters.given_names.values(),
    }
    for path, names_in in shown.items():
        tags, earlier = after.choice(path), before.choice(path)
        if tags:
            wanted = names_in(before) if tags is earlier else [tag.name for tag in tags if tag not in earlier]
            if hidden := [name for name in wanted if name and name not in names_in(after)]:
                yield {}, _set_aside(hidden)
    tags = after.spec.component_tags
    if tags and tags is before.spec.component_tags and len(after.components.flipped) < len(before.components.flipped):
        yield {}, warning("flip_set_aside", "A flip is set aside until that component comes back.")


# In the order that data flows, since each sees what those before it have mended.
RULES = [_rows, _columns, _boundaries, _later_units, _cluster_count, _names]
