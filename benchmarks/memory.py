"""Memory as the operating system counts it. Linux only, since it is read from /proc."""

import gc
import multiprocessing
import re
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Literal

from benchmarks.report import megabytes, print_header, print_row, shape, verdict
from benchmarks.tables import COMPONENTS, measurements
from pca_core.api import analyze

Input = Path | tuple[int, int]  # a file, or the shape of a frame

_MOST_TIMES_THE_TABLE = 3


def resident(process: int | str = "self", field: Literal["VmRSS", "VmHWM"] = "VmRSS") -> int:
    """Bytes in use now, or at their peak."""
    return int(re.findall(rf"{field}:\s*(\d+)", Path(f"/proc/{process}/status").read_text())[0]) * 1024


def _peak_over_idle(given: Input) -> tuple[int, tuple[int, int]]:
    """A frame's own memory counts towards the peak; what it took to make it up does not."""
    analyze(measurements(50, 12), components=COMPONENTS).scores  # noqa: B018 - an idle process has its libraries
    idle = resident()
    source = given if isinstance(given, Path) else measurements(*given)
    gc.collect()
    Path("/proc/self/clear_refs").write_text("5")  # resets the peak
    result = analyze(source, components=COMPONENTS)
    size = (len(result.scores), len(result.indicators))
    return resident(field="VmHWM") - idle, size


def print_peaks(inputs: dict[str, Input]) -> None:
    print_header("To scores from", "Shape", "Numeric table", "Peak over the idle process", "Ratio", "Target")
    for name, given in inputs.items():
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as fresh_process:
            peak, size = fresh_process.submit(_peak_over_idle, given).result()
        table = 8 * size[0] * size[1]
        outcome = f"under {_MOST_TIMES_THE_TABLE}x: {verdict(peak < _MOST_TIMES_THE_TABLE * table)}"
        print_row(name, shape(size), megabytes(table), megabytes(peak), f"{peak / table:.2f}x", outcome)
