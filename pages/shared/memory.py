"""Gives freed memory back to the system. Left alone, a server would stay as large as its busiest class made it."""

import ctypes
import gc
import platform

import pyarrow

_GLIBC = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None
_M_ARENA_MAX = -8


def use_one_heap() -> None:
    """Each click runs on a new thread, and glibc would give those threads heaps that it hardly trims."""
    if _GLIBC is not None:
        _GLIBC.mallopt(_M_ARENA_MAX, 1)


def hand_back() -> None:
    gc.collect()
    pyarrow.default_memory_pool().release_unused()
    if _GLIBC is not None:
        _GLIBC.malloc_trim(0)
