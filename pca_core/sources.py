"""The files that an analysis is made from."""

import hashlib
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

import pandas as pd

from pca_core.base.i18n import Message
from pca_core.base.limits import MEGABYTE, Limit
from pca_core.base.notices import InputError


@dataclass(frozen=True, eq=False)
class Source:
    """A file's bytes, or a frame from Python. Neither changes, so a source is equal only to itself."""

    name: str
    content: bytes | pd.DataFrame = field(repr=False)
    credit: Message | None = None

    @classmethod
    def from_path(cls, path: Path) -> "Source":
        try:
            Limit.UPLOAD_MB.check(path.stat().st_size / MEGABYTE)
            return cls(path.name, path.read_bytes())
        except OSError as error:
            raise InputError(
                "cannot_open", "{file} cannot be opened: {reason}.", file=str(path), reason=error.strerror
            ) from error

    @cached_property
    def file_bytes(self) -> bytes:
        """What to save in order to get this source back; for a frame, Parquet."""
        if isinstance(self.content, bytes):
            return self.content
        return self.content.rename(columns=str).to_parquet()

    @cached_property
    def digest(self) -> str:
        return hashlib.sha256(self.file_bytes).hexdigest()


@dataclass(frozen=True)
class Sources:
    table: Source
    joined: tuple[Source, ...] = ()
    boundaries: Source | None = None
    later: Source | None = None

    def all(self) -> list[Source]:
        return [source for source in (self.table, *self.joined, self.boundaries, self.later) if source is not None]
