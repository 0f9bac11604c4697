"""Every page's time on small and large tables: python -m benchmarks.pages [FILE ...]."""

import argparse
import asyncio
import tempfile
from pathlib import Path

from benchmarks.report import duration, print_header, print_machine, print_row, shape
from benchmarks.servers import ATLAS, serving
from benchmarks.tables import households, write_csv
from benchmarks.visitor import PageError, visiting
from pages.shared.menu import PAGES

_HOUSEHOLD_COLUMNS = 80
_WARM_UP_SECONDS = 4


async def _time_pages(url: str, file: Path | None) -> list[str]:
    """In the menu's order, so that a page pays for whatever the pages before it did not need."""
    async with visiting(url) as visitor:
        await visitor.open("upload")
        times = ["" if file is None else duration(await visitor.upload(file.name, file.read_bytes()))]
        for page in PAGES:
            try:
                times.append(f"{duration(await visitor.open(page))} ({duration(await visitor.open(page))})")
            except PageError:
                times.append("**error**")
        return times


async def _time_tables(files: dict[str, Path | None]) -> list[list[str]]:
    with serving(ATLAS) as server:
        await asyncio.sleep(_WARM_UP_SECONDS)  # a cold start is measured by benchmarks.browser
        return [await _time_pages(server.url, file) for file in files.values()]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path, metavar="FILE", help="further tables to time")
    parser.add_argument("--households", nargs="*", type=int, default=[60_000, 600_000], metavar="ROWS")
    options = parser.parse_args()
    print_machine(["streamlit", "plotly"])
    files: dict[str, Path | None] = {"The sample": None} | {file.name: file for file in options.files}
    with tempfile.TemporaryDirectory() as folder:
        for rows in options.households:
            table = households(rows, _HOUSEHOLD_COLUMNS)
            files[f"Households, {shape(table.shape)}"] = write_csv(table, Path(folder, f"households-{rows}.csv"))
        columns = asyncio.run(_time_tables(files))
    print("\nFrom the click until the server has sent the whole page: the first time, and (again).")
    print_header("Page", *files)
    for name, *times in zip(["Sending and reading the file", *map(str.capitalize, PAGES)], *columns, strict=True):
        print_row(name, *times)


if __name__ == "__main__":
    main()
