"""Stages: results that are computed on first use, and kept under the sources and choices that they come from."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from functools import partial
from typing import Any, Self, overload

from pca_core.analysis.store import Entry, Store
from pca_core.base.notices import InputError
from pca_core.sources import Sources
from pca_core.spec import Spec, View, value_at


@dataclass(frozen=True)
class WhenNeeded:
    """As a stage's input, hands it a function that gives this costly result, in place of the result."""

    stage: Stage[Any]


class Stage[T]:
    """A property whose value is `compute(*inputs)`.

    An input is an earlier stage, or the path of a choice (`"rows.year"`) or a source (`"sources.table"`). A stage is
    handed nothing else, so `paths` is all that its result can depend on. The store and saved projects both go by it.
    """

    def __init__(self, compute: Callable[..., T], *inputs: str | Stage[Any] | WhenNeeded) -> None:
        self.compute, self.inputs, self.is_optional = compute, inputs, False
        paths = ([each] if isinstance(each, str) else getattr(each, "stage", each).paths for each in inputs)  # type: ignore[union-attr]
        self.paths: tuple[str, ...] = tuple(dict.fromkeys(path for own in paths for path in own))

    @staticmethod
    def optional[R](compute: Callable[..., R | None], *inputs: str | Stage[Any] | WhenNeeded) -> Stage[R | None]:
        """A stage that is None wherever its first input is."""
        stage: Stage[R | None] = Stage(compute, *inputs)
        stage.is_optional = True
        return stage

    @overload
    def __get__(self, owner: None, kind: type) -> Self: ...
    @overload
    def __get__(self, owner: Staged, kind: type) -> T: ...
    def __get__(self, owner: Staged | None, kind: type) -> T | Self:
        return self if owner is None else owner.entry(self).result


@dataclass(frozen=True)
class Saved:
    """What a project brought. Its mark is in every key, so that nothing made from it reaches another analysis."""

    view: View = field(default_factory=dict)
    entries: dict[tuple[Stage[Any], Hashable], Entry] = field(default_factory=dict)
    mark: object = field(default_factory=object)


class Staged:
    """Sources and a spec, with their stages' results. Without a `store`, it shares them only with its own versions."""

    def __init__(self, sources: Sources, spec: Spec | None = None, store: Store | None = None) -> None:
        self.sources, self.spec, self.store = sources, spec or Spec(), store or Store()
        self.saved: Saved | None = None
        self._held = self.store.holdings(set())
        self._marks: dict[str, Hashable] = {}

    def bare(self, spec: Spec | None = None, sources: Sources | None = None) -> Self:
        """Another version, which has no result in use yet but finds those that are kept."""
        other = type(self)(sources or self.sources, spec or self.spec, self.store)
        other.saved, other._held.shelf = self.saved, self._held.shelf
        return other

    def changed(self, spec: Spec | None = None, sources: Sources | None = None) -> Self:
        """Another version, using the results that still hold. It checks nothing: see `Analysis.edited`."""
        other = self.bare(spec, sources)
        entries = list(self._held.in_use.values())
        other._held.take(each for each in entries if each.key == other._key(each.stage))
        return other

    def choice(self, path: str) -> Any:
        """The choice or source at `path`."""
        return value_at(self if path.startswith("sources.") else self.spec, path)

    def differs_from(self, other: Staged, stage: Stage[Any]) -> bool:
        """Whether this stage's result may not be the same in both."""
        return self._key(stage) != other._key(stage)

    def has(self, stage: Stage[Any]) -> bool:
        """Whether its result is at hand."""
        return stage in self._held.in_use

    def attempt[T](self, stage: Stage[T]) -> T | None:
        """Its result; None where the input does not allow one."""
        try:
            return self.entry(stage).result
        except InputError:
            return None

    def pin[T](self, stage: Stage[T], result: T) -> None:
        """Has `result` stand in for the stage's own, whenever the choices that it depends on are as they are now."""
        if self.saved is None:
            self.saved, self._held.in_use = Saved(), {}
        entry = self.saved.entries[stage, self._key(stage)] = Entry(stage, self._key(stage))
        entry.fill(lambda: result)
        self._held.take([entry])

    def entry(self, stage: Stage[Any]) -> Entry:
        """The stage's entry, filled: from the project, from the store, or by computing it."""
        if (entry := self._held.in_use.get(stage)) is None:
            key = self._key(stage)
            entry = (self.saved and self.saved.entries.get((stage, key))) or self.store.entry(stage, key)
            entry.fill(partial(self._compute, stage, entry.upstream))
            self._held.take([*entry.upstream.values(), entry])
        return entry

    def _key(self, stage: Stage[Any]) -> Hashable:
        for path in stage.paths:
            if path not in self._marks:
                # A choice may hold dicts, which cannot be hashed; its `repr` is exact.
                self._marks[path] = self.choice(path) if path.startswith("sources.") else repr(self.choice(path))
        return self.saved and self.saved.mark, *map(self._marks.get, stage.paths)

    def _compute[T](self, stage: Stage[T], upstream: dict[Stage[Any], Entry]) -> T | None:
        if stage.is_optional and self._input(stage.inputs[0], upstream) is None:
            return None
        return stage.compute(*(self._input(each, upstream) for each in stage.inputs))

    def _input(self, wanted: str | Stage[Any] | WhenNeeded, upstream: dict[Stage[Any], Entry]) -> Any:
        if isinstance(wanted, str):
            return self.choice(wanted)
        if isinstance(wanted, WhenNeeded):
            return partial(self._input, wanted.stage, upstream)
        entry = self.entry(wanted)
        upstream.update({**entry.upstream, wanted: entry})
        return entry.result
