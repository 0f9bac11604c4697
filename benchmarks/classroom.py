"""Thirty visitors, each with a different file of the same name and shape: python -m benchmarks.classroom."""

import argparse
import asyncio
import sys
import time
from collections import Counter
from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from benchmarks.memory import resident
from benchmarks.plotted import plotted, shows
from benchmarks.report import duration, megabytes, print_header, print_machine, print_row, shape, verdict
from benchmarks.servers import ATLAS, Server, serving
from benchmarks.tables import districts, measurements
from benchmarks.visitor import PageError, Visitor, visiting
from pages.shared.menu import PAGES
from pca_core.base.limits import Limit

_SHAPE = (1000, 40)
_PAUSE_SECONDS = (1, 5)
_NEAR_START = 1.25
_SELECT_BOXES = {"biplot": "Across", "map": "Colour by"}


@dataclass
class Tally:
    waits: list[float] = field(default_factory=list)
    errors: Counter[str] = field(default_factory=Counter)
    checked: int = 0
    wrong: int = 0


class Student:
    """A file, and the numbers that it must give, worked out without PCA Atlas."""

    def __init__(self, seed: int) -> None:
        table, places = measurements(*_SHAPE, seed=seed).round(4), districts(_SHAPE[0])
        self.file = table.assign(District=places).to_csv(index=False).encode()
        left, singular, _ = np.linalg.svd((table - table.mean()) / table.std(), full_matrices=False)
        self._eigenvalues, self._scores = singular**2 / (len(table) - 1), left * singular
        self._district_means = pd.DataFrame(self._scores).groupby(places).mean()
        self.rng = np.random.default_rng(seed)

    def sees_own_numbers(self, visitor: Visitor, page: str, component: int) -> bool:
        if page == "scree":
            return shows(plotted(visitor.traces, "y"), self._eigenvalues[:5])
        if page == "biplot":
            return shows(plotted(visitor.traces, "x"), self._scores[:, component])
        return shows(plotted(visitor.traces, "z"), self._district_means[component])

    async def click(self, visitor: Visitor, page: str, tally: Tally) -> None:
        component = int(self.rng.integers(2))
        tally.waits.append(await visitor.open(page))
        if page in _SELECT_BOXES:
            tally.waits.append(await visitor.choose(_SELECT_BOXES[page], component))
        if page in ("scree", *_SELECT_BOXES):
            tally.checked += 1
            tally.wrong += not self.sees_own_numbers(visitor, page, component)

    async def attend(self, url: str, seconds: float, tally: Tally) -> None:
        """Tours the pages in an order of their own, until the time is up; with no time, just once."""
        async with visiting(url) as visitor:
            await visitor.open("upload")
            await visitor.upload("homework.csv", self.file)
            end = time.monotonic() + seconds
            while True:
                for page in self.rng.permutation(list(PAGES)).tolist():
                    try:
                        await self.click(visitor, page, tally)
                    except PageError as error:
                        tally.errors[str(error)] += 1
                    if seconds and time.monotonic() > end:
                        return
                    await asyncio.sleep(self.rng.uniform(*_PAUSE_SECONDS) if seconds else 0)
                if not seconds:
                    return


async def _hold_class(server: Server, visitors: int, seconds: float, idle_seconds: float) -> bool:
    students, tally = [Student(seed) for seed in range(visitors + 1)], Tally()
    # One visitor goes first, so that libraries loaded on first use count towards the start.
    await students.pop().attend(server.url, 0, Tally())
    start = resident(server.process_id)
    await asyncio.gather(*(student.attend(server.url, seconds, tally) for student in students))
    full = resident(server.process_id)
    await asyncio.sleep(1.25 * idle_seconds + 2)  # the server looks for idle workspaces four times in that span
    end = resident(server.process_id)

    no_error, own_numbers, freed = not tally.errors, tally.checked > 0 and not tally.wrong, end <= _NEAR_START * start
    waits = ", ".join(map(duration, np.quantile(tally.waits, [0.5, 0.95, 1])))
    print_header(f"{visitors} visitors with {shape(_SHAPE)} each, for {seconds:g} s", "Measured", "Target")
    print_row("Clicks", f"{len(tally.waits):,}", "")
    print_row("Wait: median, 95th percentile, longest", waits, "")
    print_row("Errors", str(tally.errors.total()), f"none: {verdict(no_error)}")
    print_row("Charts not of their own numbers", f"{tally.wrong} of {tally.checked:,}", f"none: {verdict(own_numbers)}")
    print_row(
        "Memory: at the start, at the end, at rest",
        ", ".join(map(megabytes, (start, full, end))),
        f"back within {_NEAR_START - 1:.0%}: {verdict(freed)}",
    )
    for error, count in tally.errors.items():
        print(f"{count} x {error}", file=sys.stderr)
    return no_error and own_numbers and freed


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--visitors", type=int, default=30, help="how many there are (default: 30)")
    parser.add_argument("--seconds", type=float, default=300, help="how long they click (default: 300)")
    parser.add_argument("--idle-seconds", type=float, default=60, help="when work leaves memory (default: 60)")
    options = parser.parse_args()
    print_machine(["streamlit", "plotly"])
    as_in_the_container = {"MALLOC_ARENA_MAX": "1"}
    with serving(
        ATLAS, **as_in_the_container, **{Limit.REST_MINUTES.variable: str(options.idle_seconds / 60)}
    ) as server:
        return 0 if asyncio.run(_hold_class(server, options.visitors, options.seconds, options.idle_seconds)) else 1


if __name__ == "__main__":
    sys.exit(main())
