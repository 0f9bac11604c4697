"""One piece of work, done in turn by PCA Atlas and by a peer."""

import gc
import time
from collections.abc import Callable
from dataclasses import dataclass
from statistics import median
from typing import Any

from benchmarks.report import duration, print_header, print_row, verdict

Timed = tuple[float, Any]  # seconds, and the result
Contender = Callable[[], Timed]

_MOST_ROUNDS = 15
_SECONDS_EACH = 4


class MissingPeerError(Exception):
    """Names what is not installed."""


def timed(work: Callable[..., Any], *arguments: Any) -> Contender:
    def run() -> Timed:
        gc.collect()
        start = time.perf_counter()
        result = work(*arguments)
        return time.perf_counter() - start, result

    return run


@dataclass(frozen=True)
class Comparison:
    work: str
    peer: str
    target: float  # how many times faster than the peer
    ours: Contender
    theirs: Contender
    agree: Callable[[Any, Any], bool]

    def run(self, fewest_rounds: int = 3) -> bool:
        """Prints its row, and says whether the results agreed."""
        target = "no slower" if self.target == 1 else f"{self.target:g}x"
        try:
            ours, theirs, agreed = self._measure(fewest_rounds)
        except MissingPeerError as missing:
            print_row(self.work, self.peer, "", "", "", f"{target}: skipped, without {missing}", "")
            return True
        ratio = theirs / ours
        outcome = f"{target}: {verdict(agreed and ratio >= self.target)}"
        results = "agree" if agreed else "**differ**"
        print_row(self.work, self.peer, duration(ours), duration(theirs), f"{ratio:.2f}x", outcome, results)
        return agreed

    def _measure(self, fewest_rounds: int) -> tuple[float, float, bool]:
        """Medians over alternating rounds, so that a busy moment slows both sides. They drop a cold first round."""
        ours: list[float] = []
        theirs: list[float] = []
        agreed = True
        while len(ours) < fewest_rounds or (len(ours) < _MOST_ROUNDS and sum(ours + theirs) < _SECONDS_EACH):
            their_time, their_result = self.theirs()
            our_time, our_result = self.ours()
            ours.append(our_time)
            theirs.append(their_time)
            agreed &= self.agree(our_result, their_result)
        return median(ours), median(theirs), agreed


def print_comparison_header() -> None:
    print_header("Work", "Against", "PCA Atlas", "Peer", "Ratio", "Target", "Results")
