"""One of a visitor's analyses, as it is held in memory."""

import math
import secrets
import unicodedata
from dataclasses import dataclass, field
from pathlib import PurePath
from typing import NamedTuple

from pca_core.analysis import Analysis
from pca_core.analysis.history import History, Step
from pca_core.analysis.samples import SAMPLES, sample_in_use
from pca_core.base.i18n import Message, Verbatim
from pca_core.spec import View

MOST_LETTERS = 80  # in a name


def new_id() -> str:
    """128 random bits, as text that is safe in an address."""
    return secrets.token_urlsafe(16)


def clean_name(name: str) -> str:
    """On one line, cut to `MOST_LETTERS`, and without the control characters that a database may refuse."""
    shown = "".join(" " if unicodedata.category(sign) in ("Cc", "Cs") else sign for sign in name)
    return " ".join(shown.split())[:MOST_LETTERS]


def title(name: str, sample: str | None) -> Verbatim | Message:
    """What an analysis is called: its own name, or else its sample's in the reader's language."""
    return SAMPLES[sample].title if sample in SAMPLES and not name else Verbatim(name)


class State(NamedTuple):
    """All of a `Work` that can change, to tell what is still to be stored."""

    name: str
    steps: tuple[int, ...]
    position: int
    view: View


@dataclass(eq=False)
class Work:
    """An analysis with its name, its history, and how its charts are drawn."""

    history: History
    name: str
    view: View = field(default_factory=dict)
    origin: Analysis | None = None  # the project that it began as, whose saved results still stand
    came_from: str | None = None  # the id of the work that was in use before
    link: str | None = None  # the digest of the link that it is a copy from
    id: str = field(default_factory=new_id)
    stored: State | None = None
    revision: str = ""  # the database's mark for `stored`

    @classmethod
    def of(cls, analysis: Analysis, name: str | None = None, words: Message | None = None) -> Work:
        """A new one, named after its file unless it is a sample. `words` are those of its first step."""
        if name is None:
            name = "" if sample_in_use(analysis) else PurePath(analysis.sources.table.name).stem
        view, origin = (dict(analysis.saved.view), analysis.bare()) if analysis.saved else ({}, None)
        # A project may have been written by anyone, and PostgreSQL's JSON has no NaN or infinity.
        view = {key: value for key, value in view.items() if not isinstance(value, float) or math.isfinite(value)}
        return cls(History(analysis, words), clean_name(name), view, origin)

    @property
    def sample(self) -> str | None:
        """The key of the sample that it analyses, if it does."""
        return sample_in_use(self.history.analysis)

    @property
    def title(self) -> Verbatim | Message:
        return title(self.name, self.sample)

    @property
    def is_untouched_sample(self) -> bool:
        return self.history.steps[-1].number == 0 and not self.name and self.origin is None and self.sample is not None

    @property
    def state(self) -> State:
        return self.state_at(*self.history.position())

    def state_at(self, steps: list[Step], present: Step) -> State:
        """For a position of its history, which may have moved on since."""
        return State(self.name, tuple(step.number for step in steps), present.number, dict(self.view))

    @property
    def is_stored(self) -> bool:
        return self.stored == self.state
