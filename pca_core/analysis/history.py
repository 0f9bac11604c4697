"""The steps taken on one table, to undo and redo."""

import threading
from collections.abc import Callable
from dataclasses import dataclass
from functools import reduce

from pca_core.analysis.analysis import Analysis
from pca_core.analysis.step_words import describe, describe_start
from pca_core.base.i18n import Message, msg
from pca_core.base.notices import Notice

MOST_STEPS = 200

Edit = Callable[[Analysis], Analysis]
Check = Callable[[Analysis], object]  # raises `InputError` to refuse an analysis


@dataclass(frozen=True, eq=False)
class Step:
    number: int  # rises with each step, and is never given to another
    analysis: Analysis  # bare, so that a long history holds no results beyond the store's bound
    words: list[Message]
    outdated: tuple[Notice, ...] = ()
    asked: tuple[str, ...] = ()  # the paths of the choices that it set

    @property
    def sentence(self) -> Message:
        """All of its words as one."""
        return reduce(lambda first, then: msg("{first}; {then}", first=first, then=then), self.words)


class History:
    """Starts at `first`, which `words` tell of. Edits from several threads take turns, each on the last's result."""

    def __init__(self, first: Analysis, words: Message | None = None) -> None:
        self.analysis = first
        self.step = Step(0, first.bare(), [words or describe_start(first)])
        self.steps = [self.step]
        self._lock = threading.RLock()

    @classmethod
    def resumed(cls, steps: list[Step], present: Step) -> History:
        """An earlier history, standing at `present`. The analyses of its `steps` must be versions of one another."""
        history = cls(present.analysis.bare(), present.sentence)
        history.steps, history.step = steps, present
        return history

    def apply(self, edit: Edit, check: Check = Analysis.checked) -> Step | None:
        """Makes the edit and records it, in place of any steps that were undone. None if it changes nothing.

        Raises `InputError`, and changes nothing, where the edit is invalid or fails `check`.
        """
        with self._lock:
            before = self.analysis
            after = edit(before)
            if (after.sources, after.spec) == (before.sources, before.spec):
                return None
            check(after)
            step = Step(self.steps[-1].number + 1, after.bare(), describe(before, after), after.outdated, after.asked)
            self.steps = [*self.steps[: self.steps.index(self.step) + 1], step][-MOST_STEPS:]
            self.analysis, self.step = after, step
            return step

    def neighbour(self, offset: int) -> Step | None:
        """The step that Undo (-1) or Redo (1) leads to."""
        steps, step = self.steps, self.step
        at = steps.index(step) + offset if step in steps else -1
        return steps[at] if 0 <= at < len(steps) else None

    def go_to(self, step: Step | None, check: Check = Analysis.checked) -> Step | None:
        """Returns to a step and gives it, leaving later ones to redo. None for one that is not in the history."""
        with self._lock:
            if step is None or step not in self.steps:
                return None
            check(analysis := step.analysis.bare())
            self.analysis, self.step = analysis, step
            return step

    def undo(self, check: Check = Analysis.checked) -> Step | None:
        """The step that was undone, if there was one."""
        with self._lock:
            undone = self.step
            return undone if self.go_to(self.neighbour(-1), check) else None

    def redo(self, check: Check = Analysis.checked) -> Step | None:
        """The step that was done again, if there was one."""
        with self._lock:
            return self.go_to(self.neighbour(1), check)

    def position(self) -> tuple[list[Step], Step]:
        """The steps and the present one, as they stood at one moment."""
        with self._lock:
            return self.steps, self.step

    def before_last_change(self) -> Step | None:
        """The step before the present one, or before a run of like ones: three columns dropped are one change."""
        steps, present = self.position()
        earlier = steps[: steps.index(present)][::-1]
        return next((step for step in earlier if step.asked != present.asked), earlier[-1] if earlier else None)
