"""From click to chart, against a plain Streamlit script: python -m benchmarks.browser."""

import asyncio
import os
import shutil
import sys
import time
from collections.abc import Iterator
from contextlib import AsyncExitStack, contextmanager
from dataclasses import dataclass
from itertools import cycle
from pathlib import Path
from statistics import median

from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks.comparison import Comparison, Contender, Timed, print_comparison_header
from benchmarks.plotted import plotted, shows
from benchmarks.report import duration, print_header, print_machine, print_row, verdict
from benchmarks.servers import ATLAS, PLAIN, serving
from benchmarks.visitor import visiting

_TIMER = Path(__file__).with_name("chart_timer.js")
_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
_VISITORS = 30
_CLICK_ROUNDS = 25
_COLD_STARTS = 3
_COLD_START_TARGET = 3


@dataclass(frozen=True)
class Chart:
    name: str
    select_box: str  # its first two options are PC1 and PC2
    field: str  # where its traces hold that component's scores


_BIPLOT, _MAP = Chart("Biplot", "Across", "x"), Chart("Map", "Colour by", "z")


@contextmanager
def _showing(browser: Browser, url: str, chart: Chart) -> Iterator[Page]:
    with browser.new_context(viewport={"width": 1366, "height": 768}) as context:
        page = context.new_page()
        page.add_init_script(path=_TIMER)
        page.goto(url)
        page.wait_for_function("field => chartValues(field).length", arg=chart.field)
        yield page


def _clicking(page: Page, chart: Chart) -> Contender:
    options = cycle(["PC2", "PC1"])

    def click() -> Timed:
        page.wait_for_selector("[data-testid=stApp][data-test-script-state=notRunning]")
        page.get_by_role("combobox", name=chart.select_box).first.click()
        page.wait_for_timeout(400)  # a visitor reads the list, and the last run's clearing up ends
        page.evaluate("timeNextClick", chart.field)
        page.get_by_role("option", name=next(options)).first.click()
        seconds = page.evaluate("clickSeconds")
        page.wait_for_timeout(400)  # the other side's turn must not pay for the rest of this page
        return seconds, plotted([{chart.field: page.evaluate("chartValues", chart.field)}], chart.field)

    return click


async def _crowd(url: str) -> Timed:
    """The median wait when everyone clicks at the same moment, and each one's map."""
    async with AsyncExitStack() as stack:
        visitors = [await stack.enter_async_context(visiting(url)) for _ in range(_VISITORS)]
        await asyncio.gather(*(visitor.open("map") for visitor in visitors))
        await asyncio.sleep(1)
        waits = await asyncio.gather(*(visitor.choose(_MAP.select_box, 1) for visitor in visitors))
        return median(waits), [plotted(visitor.traces, _MAP.field) for visitor in visitors]


def _cold_start(browser: Browser, script: Path, address: str) -> float:
    start = time.perf_counter()
    with serving(script) as server, _showing(browser, server.url + address, _BIPLOT):
        return time.perf_counter() - start


def main() -> int:
    found = filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome")))
    chromium, agreed = os.environ.get("CHROMIUM") or next(found, None), True
    with serving(ATLAS) as atlas, serving(PLAIN) as plain:
        with sync_playwright() as playwright:
            browser = playwright.chromium.launch(executable_path=chromium, args=_QUIET)
            print_machine(["streamlit", "plotly"], [f"Chromium {browser.version}"])
            print_comparison_header()
            for chart, our_path, their_path in ((_BIPLOT, "/biplot", "/"), (_MAP, "/map", "/map")):
                with (
                    _showing(browser, atlas.url + our_path, chart) as ours,
                    _showing(browser, plain.url + their_path, chart) as theirs,
                ):
                    clicks = _clicking(ours, chart), _clicking(theirs, chart)
                    work = f"Click to chart on {chart.name}"
                    agreed &= Comparison(work, "a plain script", 1, *clicks, shows).run(_CLICK_ROUNDS)
        agreed &= Comparison(
            f"{_VISITORS} visitors click on Map at once: median wait",
            "a plain script",
            6,
            lambda: asyncio.run(_crowd(atlas.url)),
            lambda: asyncio.run(_crowd(plain.url)),
            lambda ours, theirs: all(map(shows, ours, theirs, strict=True)),
        ).run()
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=_QUIET)
        starts = [
            (_cold_start(browser, ATLAS, "/biplot"), _cold_start(browser, PLAIN, "/")) for _ in range(_COLD_STARTS)
        ]
    our_start, their_start = map(median, zip(*starts, strict=True))
    outcome = f"{_COLD_START_TARGET} s: {verdict(our_start <= _COLD_START_TARGET)}"
    print_header("Work", "PCA Atlas", "A plain script", "Target")
    print_row("Cold start to the first chart, on Biplot", duration(our_start), duration(their_start), outcome)
    return 0 if agreed else 1


if __name__ == "__main__":
    sys.exit(main())
