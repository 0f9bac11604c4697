"""Gives freed memory back to the system. Left alone, a server would stay as large as its busiest class made it."""

import ctypes
import gc
import platform

import pyarrow

_GLIBC = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None


def hand_back() -> None:
    """glibc hardly trims its threads' own heaps, which is why the container sets MALLOC_ARENA_MAX=1."""
    gc.collect()
    pyarrow.default_memory_pool().release_unused()
    if _GLIBC is not None:
        _GLIBC.malloc_trim(0)
