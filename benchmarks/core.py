"""The numerical core against other libraries: python -m benchmarks.core [WORDS]."""

import argparse
import sys
import tempfile
from collections.abc import Callable, Iterator
from functools import cache, partial
from pathlib import Path
from statistics import NormalDist
from typing import cast

import numpy as np
import pandas as pd

from benchmarks import memory, peers
from benchmarks.comparison import Comparison, Contender, print_comparison_header, timed
from benchmarks.peers import Fit
from benchmarks.report import print_machine, shape
from benchmarks.tables import COMPONENTS, measurements, write_csv, write_workbook
from pca_core.api import analyze
from pca_core.base.arrays import Floats, canonical_order
from pca_core.methods.pca.bootstrap import EXTRA_COMPONENTS, Uncertainty, bootstrap, draws, match
from pca_core.methods.pca.retention import Noise

_FRAME_TARGETS = {
    (1_000_000, 50): 2,
    (100_000, 50): 2,
    (400, 10_304): 4,
    (200, 150_528): 4,
    (1_000, 768): 1,
    (100_000, 500): 1,
}
_RESAMPLES = 1000


def _to_scores(source: pd.DataFrame | Path) -> Fit:
    result = analyze(source, components=COMPONENTS)
    return Fit(result.eigenvalues.to_numpy()[:COMPONENTS], result.scores.to_numpy())


def _same_fit(ours: Fit, theirs: Fit, tolerance: float = 1e-6) -> bool:
    """Scores may differ by `tolerance` of each component's size."""
    scores = theirs.scores * np.sqrt(1 - 1 / len(theirs.scores)) * np.sign((ours.scores * theirs.scores).sum(axis=0))
    errors = np.abs(ours.scores - scores).max(axis=0) / np.abs(ours.scores).max(axis=0)
    return np.allclose(ours.eigenvalues, theirs.eigenvalues, rtol=1e-6, atol=0) and bool(errors.max() < tolerance)


def _on(make: Callable[[], object], work: Callable[..., object]) -> Contender:
    """Times `work` on an input that is made only if its row is run."""
    return lambda: timed(work, make())()


def _frames() -> Iterator[Comparison]:
    for size, target in _FRAME_TARGETS.items():
        table, work = cache(partial(measurements, *size)), f"Frame of {shape(size)} to scores"
        ours = _on(table, _to_scores)
        yield Comparison(work, "scikit-learn", target, ours, _on(table, peers.scikit_learn), _same_fit)


def _other_packages() -> Iterator[Comparison]:
    table = measurements(100_000, 50)
    work, ours = f"Frame of {shape(table.shape)} to scores", timed(_to_scores, table)
    # prince stops its randomized solver after three rounds, about 3e-5 from the exact scores that FactoMineR gives.
    yield Comparison(work, "prince", 10, ours, timed(peers.prince, table), partial(_same_fit, tolerance=1e-4))
    yield Comparison(work, "R's FactoMineR", 10, ours, partial(peers.factominer, table), _same_fit)


def _files(csv: Callable[[], Path], workbook: Callable[[], Path]) -> Iterator[Comparison]:
    for work, reader, target, file, peer in (
        ("CSV of 1,000,000 x 50", "read_csv", 1.5, csv, peers.scikit_learn_from_csv),
        ("Workbook of 20,000 x 50", "read_excel", 4, workbook, peers.scikit_learn_from_workbook),
    ):
        against = f"`pandas.{reader}` + scikit-learn"
        yield Comparison(f"{work} to scores", against, target, _on(file, _to_scores), _on(file, peer), _same_fit)


def _parallel_analysis() -> Comparison:
    table = measurements(10_000, 50)

    def ours() -> tuple[int, Floats]:
        noise = cast(Noise, analyze(table).analysis.noise)
        assert noise.draws >= 200
        return noise.beaten, noise.limits

    def agree(ours: tuple[int, Floats], theirs: tuple[int, Floats]) -> bool:
        """The draws differ, so the limits can agree only to within their sampling error."""
        return ours[0] == theirs[0] and np.allclose(ours[1], theirs[1], rtol=0.01)

    work = f"Parallel analysis, 200 draws, {shape(table.shape)}"
    return Comparison(work, "R's `psych::fa.parallel`", 50, timed(ours), partial(peers.psych_parallel, table), agree)


def _bootstrap() -> Comparison:
    """PCA Atlas also matches the components and forms the intervals, in the time that is counted."""
    table = measurements(64, 50)
    analysis = analyze(table).analysis
    ours = timed(bootstrap, analysis.prepared, analysis.fit, analysis.components, _RESAMPLES)
    resamples = list(draws(canonical_order(analysis.subspace.scores), _RESAMPLES))
    count = analysis.count + EXTRA_COMPONENTS

    def agree(ours: Uncertainty, theirs: tuple[Floats, Floats]) -> bool:
        """The peer's fits of the same resamples must lead to the same intervals."""
        eigenvalues, axes = theirs
        _, places = match(analysis.fit.axes(count), axes)
        spreads = np.log(np.take_along_axis(eigenvalues, places, axis=1)).std(axis=0)
        widths = np.diff(np.log(ours.eigenvalue_intervals))[:, 0]
        return np.allclose(widths, 2 * NormalDist().inv_cdf(0.975) * spreads, rtol=1e-6, atol=0)

    work = f"{_RESAMPLES:,} bootstrap fits, {shape(table.shape)}"
    theirs = timed(peers.scikit_learn_refits, table.to_numpy(), resamples, count)
    return Comparison(work, "a scikit-learn loop", 3, ours, theirs, agree)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", nargs="?", default="", help="run only the rows that say this, or 'memory'")
    words = parser.parse_args().words.casefold()
    print_machine(["polars", "python-calamine", "openpyxl", "prince"], [peers.r_versions()])
    agreed = True
    with tempfile.TemporaryDirectory() as folder:
        csv = cache(lambda: write_csv(measurements(1_000_000, 50), Path(folder, "table.csv")))
        workbook = cache(lambda: write_workbook(measurements(20_000, 50), Path(folder, "table.xlsx")))
        print_comparison_header()
        for group in (_frames(), _other_packages(), _files(csv, workbook), [_parallel_analysis(), _bootstrap()]):
            for comparison in group:
                if words in f"{comparison.work} {comparison.peer}".casefold():
                    agreed &= comparison.run()
        if words in "memory" and sys.platform == "linux":
            memory.print_peaks(
                {
                    "A tall frame": (1_000_000, 50),
                    "A wide frame": (200, 150_528),
                    "A CSV": csv(),
                    "A workbook": workbook(),
                }
            )
    return 0 if agreed else 1


if __name__ == "__main__":
    sys.exit(main())
