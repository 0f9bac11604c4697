"""Every page's time on small and large tables: python -m benchmarks.pages [FILE ...]."""

import argparse
import asyncio
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median

from benchmarks.comparison import timed
from benchmarks.memory import resident
from benchmarks.report import duration, megabytes, print_header, print_machine, print_row, shape
from benchmarks.servers import ATLAS, serving
from benchmarks.tables import households, write_csv
from benchmarks.visitor import visiting
from pages.shared.menu import PAGES
from pca_core.base.resources import DATA

_HOUSEHOLD_COLUMNS = 80
_WARM_UP_SECONDS = 4


async def _time_pages(url: str, file: Path) -> dict[str, str]:
    """In the menu's order, so that a page pays for whatever the pages before it did not need."""
    async with visiting(url) as visitor:
        await visitor.open("upload")
        times = {"Sending and reading the file": duration(await visitor.upload(file.name, file.read_bytes()))}
        for page in PAGES:
            first = await visitor.open(page)
            if page == "ranking":
                first = await visitor.press("Confirm these directions")
            times[page.capitalize()] = f"{duration(first)} ({duration(await visitor.open(page))})"
        return times


async def _look_on(url: str, waits: list[float]) -> None:
    """Another visitor, who opens the sample's map every second."""
    async with visiting(url) as visitor:
        while True:
            waits.append(await visitor.open("map"))
            await asyncio.sleep(1)


async def _in_the_dashboard(file: Path) -> dict[str, str]:
    with serving(ATLAS) as server:
        await asyncio.sleep(_WARM_UP_SECONDS)  # a cold start is measured by benchmarks.browser
        idle, waits = resident(server.process_id), list[float]()
        onlooker = asyncio.create_task(_look_on(server.url, waits))
        times = await _time_pages(server.url, file)
        onlooker.cancel()
        return times | {
            "Another visitor's wait: median (longest)": f"{duration(median(waits))} ({duration(max(waits))})",
            "Peak memory over the idle server": megabytes(resident(server.process_id, "VmHWM") - idle),
        }


def _on_the_command_line(file: Path, folder: str) -> dict[str, str]:
    def run(*options: str) -> str:
        command = [str(Path(sys.executable).with_name("pca-atlas")), "analyze", str(file), *options]
        return duration(timed(lambda: subprocess.run(command, check=True, capture_output=True))()[0])

    return {"`pca-atlas analyze`": run(), "The same, with `--index pc1 --out`": run("--index", "pc1", "--out", folder)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path, metavar="FILE", help="further tables to time")
    parser.add_argument("--households", nargs="*", type=int, default=[60_000, 600_000], metavar="ROWS")
    options = parser.parse_args()
    print_machine(["streamlit", "plotly"])
    files = {file.name: file for file in [DATA / "samples" / "bangladesh_districts.csv", *options.files]}
    with tempfile.TemporaryDirectory() as folder:
        for rows in options.households:
            table = households(rows, _HOUSEHOLD_COLUMNS)
            files[f"Households, {shape(table.shape)}"] = write_csv(table, Path(folder, f"households-{rows}.csv"))
        columns = [asyncio.run(_in_the_dashboard(file)) | _on_the_command_line(file, folder) for file in files.values()]
    print("\nFrom the click until the server has sent the whole page: the first time, and (again).")
    print_header("", *files)
    for name in columns[0]:
        print_row(name, *(column[name] for column in columns))


if __name__ == "__main__":
    main()
