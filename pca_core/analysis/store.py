"""Results by content: one copy for all who ask, computed once, and kept within a bound for going back.

The store only finds results. Each is owned by the analyses that have asked for it, so it goes with a visitor's data.
"""

import gc
import itertools
import sys
import threading
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, field
from types import FunctionType, ModuleType
from typing import Any
from weakref import WeakSet, WeakValueDictionary

import numpy as np

from pca_core.base.limits import MEGABYTE, Limit

_CLOCK = itertools.count()


@dataclass(eq=False)
class Entry:
    """One stage's result for one set of sources and choices."""

    stage: Any
    key: Hashable
    result: Any = None
    upstream: dict[Any, Entry] = field(default_factory=dict)  # all that it was made from, however indirectly
    made_at: int | None = None
    used_at: int = 0
    size: int | None = None  # in bytes, beyond what it shares with `upstream`; measured once it is spare
    _lock: threading.Lock = field(default_factory=threading.Lock)

    def fill(self, compute: Callable[[], Any]) -> None:
        """Computes the result unless it is there. Callers that come meanwhile wait, and try in turn if that fails."""
        with self._lock:
            if self.made_at is None:
                self.result = compute()
                self.made_at = next(_CLOCK)


@dataclass(eq=False)
class Holdings:
    """What one version of an analysis keeps alive."""

    shelf: set[Entry]  # shared with the versions before and after it, and emptied as the bound requires
    in_use: dict[Any, Entry] = field(default_factory=dict)  # by stage; never dropped

    def take(self, entries: Iterable[Entry]) -> None:
        """Puts these entries into use, each in place of any other for its stage."""
        now = next(_CLOCK)
        for entry in entries:
            self.in_use[entry.stage] = entry
            self.shelf.add(entry)
            entry.used_at, entry.size = now, None  # what is in use may grow, by its cached properties


def bytes_in(value: object, seen: set[int]) -> int:
    """The memory that `value` holds on to, but for the objects whose ids are in `seen`, to which its own are added."""
    total, waiting = 0, [value]
    while waiting:
        part = waiting.pop()
        if id(part) in seen or isinstance(part, type | ModuleType):
            continue
        seen.add(id(part))
        if isinstance(part, FunctionType):  # its closure, and not its module's globals
            waiting += part.__closure__ or ()
        elif isinstance(part, np.ndarray):
            is_view = isinstance(part.base, np.ndarray)
            total += 0 if is_view else part.nbytes
            waiting += [part.base] * is_view
        elif hasattr(type(part), "get_total_buffer_size"):  # Arrow, which holds pandas' text
            total += part.get_total_buffer_size()  # type: ignore[attr-defined]
        else:
            # Not `getsizeof(part)`, in which pandas would count its arrays a second time.
            total += sys.getsizeof(part) if type(part).__module__ == "builtins" else object.__sizeof__(part)
            waiting += gc.get_referents(part)
    return total


def _measure(entries: list[Entry]) -> None:
    """In the order they were made, so that what several share is charged to the first."""
    seen: set[int] = set()
    unmeasured = {entry for entry in entries if entry.size is None}
    related = unmeasured.union(*(entry.upstream.values() for entry in unmeasured))
    for entry in sorted(related, key=lambda entry: entry.made_at or 0):
        size = bytes_in(entry.result, seen)
        if entry in unmeasured:
            entry.size = size


class Store:
    """Finds entries by stage and key, and bounds those that are kept only for going back. Safe across threads."""

    def __init__(self) -> None:
        self._entries: WeakValueDictionary[Hashable, Entry] = WeakValueDictionary()
        self._holders: WeakSet[Holdings] = WeakSet()
        self._lock = threading.Lock()

    def entry(self, stage: Hashable, key: Hashable) -> Entry:
        """The entry for this stage and key, which is empty if nobody has filled it."""
        with self._lock:
            return self._entries.setdefault((stage, key), Entry(stage, key))

    def holdings(self, shelf: set[Entry]) -> Holdings:
        """For a new version of an analysis, whose earlier versions' results are on `shelf`."""
        with self._lock:
            self._holders.add(holdings := Holdings(shelf))
        return holdings

    def trim(self) -> int:
        """Drops results that nobody is using, the longest unused first, down to the limit. Returns the bytes left."""
        with self._lock:
            holders = list(self._holders)
        shelves = list({id(each.shelf): each.shelf for each in holders}.values())
        in_use = {entry for each in holders for entry in list(each.in_use.values())}
        # Among equals the later made goes first, since it holds on to what it was made from.
        spare = sorted(set().union(*shelves) - in_use, key=lambda entry: (-entry.used_at, entry.made_at))
        _measure(spare)
        kept, most = 0, Limit.SPARE_RESULTS_MB.most * MEGABYTE
        for entry, total in zip(spare, itertools.accumulate(entry.size or 0 for entry in spare), strict=True):
            kept = total if total <= most else kept
            for shelf in shelves if total > most else ():
                shelf.discard(entry)
        return kept


SHARED = Store()  # for all of a server's visitors
