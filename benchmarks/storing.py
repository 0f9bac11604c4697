"""What storing adds to a click and to an upload: python -m benchmarks.storing."""

import argparse
import asyncio
import secrets
import sys
from collections.abc import Awaitable, Callable
from statistics import median

from benchmarks import postgres
from benchmarks.report import duration, print_header, print_machine, print_row, shape, verdict
from benchmarks.servers import ATLAS, serving
from benchmarks.tables import households
from benchmarks.unstored import UNSTORED
from benchmarks.visitor import Visitor, visiting
from pca_core.base.resources import DATA

_TARGET = 0.1
_WARM_UP_ROUNDS = 4

Action = Callable[[Visitor, int], Awaitable[float]]  # given the round


def _token(start: str) -> str:
    return (start + secrets.token_urlsafe(32))[:43]


async def _side_by_side(visitors: list[Visitor], action: Action, rounds: range) -> list[float]:
    """Each one's median. They take turns to go first, in pairs of rounds since the actions alternate too."""
    times: dict[Visitor, list[float]] = {visitor: [] for visitor in visitors}
    for number in rounds:
        for visitor in visitors[:: 1 if number // 2 % 2 else -1]:
            seconds = await action(visitor, number)
            times[visitor] += [seconds] * (number >= 0)
    return [median(each) for each in times.values()]


async def _measure(url: str, title: str, file: bytes, rounds: int, uploads: int) -> bool:
    async def upload(visitor: Visitor, number: int) -> float:
        # Blank lines make it a file that neither visitor has had, so that it is read and stored anew.
        blank_lines = b"\n" * (2 * (number + 2) + visitors.index(visitor))
        return await visitor.upload("table.csv", file + blank_lines)

    # Between two states whose results are at hand: the quickest clicks, to which storing adds the largest share.
    clicks: dict[str, tuple[str, Action]] = {
        "An edit": ("scree", lambda visitor, number: visitor.enter("Components to keep", 3 + number % 2)),
        "A change of view": ("biplot", lambda visitor, number: visitor.choose("Across", 2 * (number % 2))),
    }
    async with visiting(url, _token(UNSTORED)) as unstored, visiting(url, _token("stored-")) as stored:
        for visitor in (visitors := [unstored, stored]):
            await visitor.open("upload")
        without, with_storing = await _side_by_side(visitors, upload, range(-1, uploads))
        added = f"{with_storing / without - 1:.0%}"
        print_row(
            title, f"An upload of {len(file) / 1000:,.0f} kB", duration(without), duration(with_storing), added, ""
        )
        verdicts = []
        for name, (page, click) in clicks.items():
            for visitor in visitors:
                await visitor.open(page)
            without, with_storing = await _side_by_side(visitors, click, range(-_WARM_UP_ROUNDS, rounds))
            verdicts.append((share := with_storing / without - 1) < _TARGET)
            times = (f"{1000 * seconds:.1f} ms" for seconds in (without, with_storing))
            print_row(title, name, *times, f"{share:.1%}", f"under {_TARGET:.0%}: {verdict(verdicts[-1])}")
    return all(verdicts)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=200, help="of each click (default: 200)")
    parser.add_argument("--uploads", type=int, default=8, help="rounds of uploading (default: 8)")
    parser.add_argument("--households", type=int, default=60_000, help="rows of the large table (default: 60,000)")
    options = parser.parse_args()
    large = households(options.households, 80)
    files = {
        "the sample": (DATA / "samples" / "bangladesh_districts.csv").read_bytes(),
        shape(large.shape): large.to_csv(index=False).encode(),
    }
    print_machine(["streamlit", "sqlalchemy", "psycopg"])
    print_header("Database and table", "Action", "Not stored", "Stored", "Added", "Target")
    verdicts = []
    with postgres.running(default_toast_compression="lz4") as cluster:  # as in deploy/compose.yaml
        databases = {"SQLite": {}, "PostgreSQL": {"PCA_ATLAS_DATABASE_URL": cluster.new_database()}}
        for database, settings in databases.items():
            with serving(ATLAS, "benchmarks.unstored", **settings) as server:
                for table, file in files.items():
                    measuring = _measure(server.url, f"{database}, {table}", file, options.rounds, options.uploads)
                    verdicts.append(asyncio.run(measuring))
    return 0 if all(verdicts) else 1


if __name__ == "__main__":
    sys.exit(main())
