"""Markdown tables, headed by the machine and versions that produced them."""

import os
import platform
import re
from collections.abc import Iterable, Sequence
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path

_ALWAYS_LISTED = ("numpy", "scipy", "pandas", "scikit-learn")


def _processor() -> str:
    listing = Path("/proc/cpuinfo")
    named = re.search(r"model name\s*: (.+)", listing.read_text()) if listing.exists() else None
    return named[1] if named else platform.machine()


def _installed(package: str) -> str | None:
    try:
        return f"{package} {version(package)}"
    except PackageNotFoundError:
        return None


def print_machine(packages: Iterable[str] = (), programs: Iterable[str | None] = ()) -> None:
    memory = os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES") / 2**30
    versions = [f"Python {platform.python_version()}", *map(_installed, (*_ALWAYS_LISTED, *packages)), *programs]
    print(f"{_processor()}, {os.cpu_count()} cores, {memory:.0f} GB, {platform.system()}.")
    print(f"{', '.join(filter(None, versions))}.")


def print_row(*cells: str) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)


def print_header(*titles: str) -> None:
    print()
    print_row(*titles)
    print(f"|{'---|' * len(titles)}")


def duration(seconds: float) -> str:
    return f"{seconds * 1000:.0f} ms" if seconds < 0.9995 else f"{seconds:.2f} s"


def megabytes(size: float) -> str:
    return f"{size / 2**20:,.0f} MB"


def shape(size: Sequence[int]) -> str:
    return " x ".join(f"{length:,}" for length in size)


def verdict(is_met: bool) -> str:
    return "met" if is_met else "**missed**"
