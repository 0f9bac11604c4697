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
    """A file's bytes, or a frame from Python. Files are equal by name and digest; a frame only to itself."""

    name: str
    content: bytes | pd.DataFrame = field(repr=False)
    credit: Message | None = None

    def __hash__(self) -> int:
        return hash((self.name, len(self.content)))

    def __eq__(self, other: object) -> bool:
        # In this order, a large file is digested only when there is another that could be the same.
        if not isinstance(other, Source) or hash(self) != hash(other) or self.name != other.name:
            return False
        are_files = isinstance(self.content, bytes) and isinstance(other.content, bytes)
        return self.content is other.content or (are_files and self.digest == other.digest)

    @classmethod
    def from_path(cls, path: Path) -> Source:
        """Raises `InputError` for a file that cannot be opened, or is past the limit on size."""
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
