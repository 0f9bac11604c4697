"""Streamlit's command, with storing switched off for visitors whose cookies say so: the yardstick of storing.py."""

import runpy
from collections.abc import Iterable
from typing import Any

from pca_core.sources import Source
from pca_core.storage import desk
from pca_core.storage.database import Database
from pca_core.storage.locker import Listing, Locker
from pca_core.storage.work import Work

UNSTORED = "unstored-"  # how their cookies begin


class NoLocker(Locker):
    """Takes everything, and never goes to the database."""

    def standing(self) -> None:
        return None

    def store(self, works: Iterable[Work], in_use: Work, **standing: Any) -> None:
        for work in works:
            work.stored = work.state

    def require_room(self, sources: Iterable[Source]) -> None:
        pass

    def analyses(self) -> list[Listing]:
        return []


def _locker(database: Database, token: str) -> Locker:
    return (NoLocker if token.startswith(UNSTORED) else Locker)(database, token)


if __name__ == "__main__":
    vars(desk)["Locker"] = _locker
    runpy.run_module("streamlit", run_name="__main__")
