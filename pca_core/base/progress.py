"""Lets long work say how far it is, without knowing who is listening."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar

_listener: ContextVar[Callable[[float], None] | None] = ContextVar("listener", default=None)


@contextmanager
def reporting_to(listener: Callable[[float], None]) -> Iterator[None]:
    """Within this block, and this thread, `listener` is told the share done."""
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)


def report(share: float) -> None:
    """Tells the listener, if there is one, the share done, from 0 to 1."""
    if (listener := _listener.get()) is not None:
        listener(share)


def counting[T](items: Sequence[T]) -> Iterator[T]:
    """The `items`, reporting the share done before each."""
    for done, item in enumerate(items):
        report(done / len(items))
        yield item
