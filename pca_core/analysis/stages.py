"""Reuse of results: a stage is computed again only when a source or a section of the spec that it read has changed."""

import inspect
import threading
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, Generic, Self, TypeVar, overload

from pca_core.sources import Sources
from pca_core.spec import Spec

T = TypeVar("T")
Reads = dict[str, Any]  # the choices and sources that a result came from


@dataclass(frozen=True)
class _Kept:
    reads: Reads
    result: Any


class Staged:
    """Sources and a spec, sharing kept results with the versions made from it."""

    def __init__(self, sources: Sources, spec: Spec | None = None) -> None:
        self.sources = sources
        self.spec = spec or Spec()
        self._kept: dict[str, _Kept] = {}
        self._lock = threading.RLock()  # two tabs of one visitor wait for one computation
        self._reading: list[Reads] = []

    def changed(self, spec: Spec | None = None, sources: Sources | None = None) -> Self:
        other = type(self)(sources or self.sources, spec or self.spec)
        other.adopt_results(self)
        return other

    def choosing(self, path: str, value: Any) -> Self:
        return self.changed(self.spec.set(path, value))

    def adopt_results(self, other: Self) -> None:
        """Takes over whatever another version has computed that holds for this one too."""
        self._kept |= {name: kept for name, kept in other._kept.copy().items() if self._still_holds(kept)}

    def pin(self, name: str, paths: Iterable[str], result: object) -> None:
        """Stands in for a stage's own result for as long as the choices at `paths` stay as they are."""
        self._kept[name] = _Kept({path: self._input(path) for path in paths}, result)

    def has(self, name: str) -> bool:
        return name in self._kept

    def _input(self, path: str) -> Any:
        section, _, name = path.partition(".")
        return getattr(self.sources, name) if section == "sources" else self.spec.get(path)

    def _still_holds(self, kept: _Kept) -> bool:
        return all(self._input(path) == value for path, value in kept.reads.items())

    def _run(self, name: str, paths: tuple[str, ...], compute: Callable[..., T]) -> T:
        with self._lock:
            if name not in self._kept:
                reads = {path: self._input(path) for path in paths}
                self._reading.append(reads)
                try:
                    self._kept[name] = _Kept(reads, compute(self, *reads.values()))
                finally:
                    self._reading.pop()
            kept = self._kept[name]
            if self._reading:
                self._reading[-1].update(kept.reads)
            return kept.result


class Stage(Generic[T]):
    def __init__(self, compute: Callable[..., T], paths: tuple[str, ...]) -> None:
        self._compute, self._paths = compute, paths
        self.__doc__ = inspect.getdoc(compute)

    @overload
    def __get__(self, owner: None, kind: type) -> Self: ...
    @overload
    def __get__(self, owner: Staged, kind: type) -> T: ...
    def __get__(self, owner: Staged | None, kind: type) -> "T | Self":
        return self if owner is None else owner._run(self._compute.__name__, self._paths, self._compute)


def stage(*paths: str) -> Callable[[Callable[..., T]], Stage[T]]:
    """A property computed on first use, from the choices at `paths` (passed in order) and from earlier stages.

    What those earlier stages read is tracked too. A stage must not reach for `self.spec` or `self.sources`.
    """
    return lambda compute: Stage(compute, paths)
