"""What is remembered of one browser tab. Streamlit keeps it after the tab has closed, so it holds no table."""

import threading
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal

from pages.shared.workspaces import Workspace, new_token
from pca_core.base.i18n import Message, msg

_TOO_LATE = msg("Nothing was changed, because that page showed data that is no longer in use.")


def _standing(workspace: Workspace) -> tuple[str, int, str]:
    return workspace.desk.work.id, workspace.history.step.number, workspace.language


@dataclass(frozen=True)
class Reply:
    """What came of a click, until it has been shown."""

    widget: str | None  # the key of the one that was used
    sentences: list[Message]
    kind: Literal["refused", "outdated", "done"]


@dataclass
class Tab:
    id: str = field(default_factory=new_token)
    events: deque[str] = field(default_factory=deque)  # the keys of widgets that were used, oldest first
    asked_files: set[str] = field(default_factory=set)  # the keys of download buttons that were clicked
    replies: list[Reply] = field(default_factory=list)
    is_outdated: bool = False  # its page shows data or choices that have changed without it
    waiting: set[str] = field(default_factory=set)  # events whose handlers went while the visitor was away
    had_work: bool = False  # when it last drew a page or, before that, by the browser's cookie
    has_lost_work: bool = False
    needs_cookies: bool = False  # it has shown work, or its loss, which the cookies must follow
    _shown: tuple[str, int, str] | None = None
    _handling: threading.Lock = field(default_factory=threading.Lock)

    def handle_events(self, workspace: Workspace) -> None:
        """Acts on each event in turn. One for data that has since been replaced, cleared or expired is refused.

        A second click stops Streamlit's run wherever it is, and starts another beside it. So the new run waits here
        for the old one, and takes over any event that it did not finish.
        """
        with self._handling:
            self.is_outdated = self._shown not in (None, _standing(workspace))
            while self.events:
                handlers = workspace.handlers.get(self.id, {})
                try:
                    if (handler := handlers.get(self.events[0])) is not None:
                        handler()
                    elif not self.is_outdated:
                        self.waiting.add(self.events[0])
                    elif not self.replies:
                        self.reply("refused", _TOO_LATE)
                except Exception:  # a fault, and not Streamlit's way of stopping a run
                    self.events.popleft()
                    raise
                self.events.popleft()
                if not self.is_outdated:
                    self.now_shows(workspace)

    def reply(self, kind: Literal["refused", "outdated", "done"], *sentences: Message) -> None:
        """Has these shown beside the widget whose event is being handled."""
        self.replies.append(Reply(self.events[0] if self.events else None, list(sentences), kind))

    def take_replies(self, is_wanted: Callable[[Reply], bool]) -> list[Reply]:
        """Those that are wanted, which are then forgotten."""
        taken = list(filter(is_wanted, self.replies))
        self.replies = [reply for reply in self.replies if reply not in taken]
        return taken

    def now_shows(self, workspace: Workspace) -> None:
        """Notes what this tab has drawn, to tell later whether another tab has changed it."""
        self._shown = _standing(workspace)
