"""The steps that a visitor has taken, to undo and redo."""

import threading
from collections.abc import Callable
from dataclasses import dataclass
from functools import reduce

from pca_core.analysis.analysis import Analysis
from pca_core.analysis.step_words import describe, describe_start
from pca_core.base.i18n import Message, msg
from pca_core.base.notices import Notice
from pca_core.sources import Source
from pca_core.spec import View

MOST_STEPS = 200

Edit = Callable[[Analysis], Analysis]  # an edit of the present analysis, or one that gives another in its place
Check = Callable[[Analysis], object]  # raises `InputError` to refuse an analysis


@dataclass(frozen=True, eq=False)
class Step:
    analysis: Analysis  # bare, so that a long history holds no results beyond the store's bound
    words: list[Message]
    outdated: tuple[Notice, ...]
    view: View  # shared by all steps on one table, since undoing leaves it alone

    @property
    def sentence(self) -> Message:
        """All of its words as one."""
        return reduce(lambda first, then: msg("{first}; {then}", first=first, then=then), self.words)


class History:
    """Starts at `first`. Edits from several threads take turns, each on the result of the last."""

    def __init__(self, first: Analysis) -> None:
        self.analysis = first
        self.step = Step(first.bare(), [describe_start(first)], (), dict(first.saved.view) if first.saved else {})
        self.steps = [self.step]
        self._lock = threading.RLock()

    def apply(self, edit: Edit, check: Check = Analysis.checked) -> Step | None:
        """Makes the edit and records it, in place of any steps that were undone. None if it changes nothing.

        Raises `InputError`, and changes nothing, where the edit is invalid or fails `check`.
        """
        with self._lock:
            before = self.analysis
            after = edit(before)
            if after.is_version_of(before) and (after.sources, after.spec) == (before.sources, before.spec):
                return None
            check(after)
            if after.is_version_of(before):
                step = Step(after.bare(), describe(before, after), after.outdated, self.step.view)
            else:
                step = History(after).step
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

    def forget_earlier_tables(self) -> None:
        """Keeps only the steps on the table in use, to free the files of the others."""
        with self._lock:
            self.steps = [step for step in self.steps if step.analysis.is_version_of(self.analysis)]

    def other_files(self, than: Analysis) -> set[Source]:
        """The files that are held only for going back."""
        return {source for step in self.steps for source in step.analysis.sources.all()} - set(than.sources.all())
