"""Refuses a choice that is of the wrong type, or that names something which the table does not have."""

from collections.abc import Iterator
from functools import cache, reduce
from typing import Any, Literal, get_args, get_origin, get_type_hints

from pca_core.analysis.pipeline import Pipeline
from pca_core.base.notices import InputError
from pca_core.base.plain import typed
from pca_core.codebook.selection import rate_name
from pca_core.sources import Source, Sources
from pca_core.spec import Spec


@cache
def _type_at(path: str) -> Any:
    return reduce(lambda kind, name: get_type_hints(kind, include_extras=True)[name], path.split("."), Spec)


def not_one_of(option: str, allowed: list[Any], value: object) -> InputError:
    """The error for a `value` that is not among those `allowed`."""
    return InputError(
        "bad_option", "{option} must be one of {allowed}, not “{value}”.", option=option, allowed=allowed, value=value
    )


def valid(path: str, value: Any) -> Any:
    """`value` as the type that `Spec` gives the choice at `path`. Raises `InputError` where it is none such."""
    if path.startswith("sources."):
        files = value if path == "sources.joined" else () if value is None else (value,)
        if path.removeprefix("sources.") in get_type_hints(Sources) and all(isinstance(each, Source) for each in files):
            return value
    try:
        kind = _type_at(path)
    except (KeyError, TypeError) as error:
        raise InputError("unknown_choice", "There is no choice named “{option}”.", option=path) from error
    try:
        return typed(kind, value)
    except ValueError as error:
        if get_origin(kind) is Literal:
            raise not_one_of(path, list(get_args(kind)), value) from error
        if path == "components.count":
            raise InputError("component_count", "Keep at least one component, not {count}.", count=value) from error
        raise InputError("bad_value", "{option} cannot be “{value}”.", option=path, value=str(value)[:200]) from error


def _named_columns(spec: Spec) -> Iterator[str | None]:
    """All but the weight and `only`, whose names may be inexact and are looked up with the table."""
    yield from (*spec.columns.roles, *spec.columns.expanded, spec.columns.denominator, spec.boundaries.column)
    yield from (*spec.prepare.logs, spec.prepare.gap_group, *(rule.column for rule in spec.rows.filters))
    yield from (*spec.directions, *spec.index.excluded, *spec.index.included, *spec.index.themes)


def _named_rows(spec: Spec) -> set[int]:
    return {*spec.rows.left_out, *spec.rows.supplementary}


def refuse_unknown(before: Spec, after: Pipeline) -> None:
    """Raises `InputError` for a column, row, year or number of clusters that is newly chosen and cannot be had.

    Where the table cannot be read, nothing can be said; its own error comes when a result is asked for.
    """
    spec = after.spec
    columns = set(filter(None, _named_columns(spec))).difference(_named_columns(before))
    rows = _named_rows(spec) - _named_rows(before)
    if (columns or rows) and (dataset := after.attempt(Pipeline.dataset)) is not None:
        known = [*dataset.table.columns, *dataset.groups.columns]
        if unknown := columns.difference(known, map(rate_name, known)):
            raise InputError(
                "unknown_column",
                "There is no column named “{column}”. The columns are {columns}.",
                column=min(unknown),
                columns=list(dataset.table.columns),
            )
        if missing := [row for row in rows if row not in dataset.table.ids]:
            raise InputError("unknown_row", "The table has no row {row}.", row=min(missing))
    if spec.rows.year not in (None, before.rows.year):
        selection = after.attempt(Pipeline.selection)
        if selection is not None and selection.year != spec.rows.year:
            raise _no_year(spec.rows.year)
    if spec.base_year not in (None, before.base_year):
        dataset = after.attempt(Pipeline.dataset)
        if dataset is not None and (dataset.years is None or not (dataset.years == spec.base_year).any()):
            raise _no_year(spec.base_year)
    if spec.clusters.count not in (None, before.clusters.count) and (search := after.attempt(Pipeline.cluster_search)):
        search.split(spec.clusters.count)
    if len(spec.joins) != len(after.sources.joined):
        raise InputError("bad_value", "{option} cannot be “{value}”.", option="joins", value=str(spec.joins))


def _no_year(year: str | None) -> InputError:
    return InputError("unknown_year", "The table has no year {year} to choose among others.", year=year)
