"""Every stated limit. Each can be set by the environment variable PCA_ATLAS_<its name>."""

import io
import os
import zipfile
import zlib
from enum import Enum

from pca_core.base.i18n import Message, msg
from pca_core.base.notices import InputError

MEGABYTE = 2**20
# What reading a zip can raise. RuntimeError is for a member with a password.
ZIP_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, ValueError, RuntimeError)
# Zipfile unpacks the other kinds without regard to the size that a member declares.
_PACKINGS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)


class Limit(Enum):
    UPLOAD_MB = (500, msg("file size, in MB"))
    CELLS = (100_000_000, msg("number of cells"))
    EMPTY_CELLS = (10_000_000, msg("number of empty cells between those that are filled"))
    COLUMNS = (200_000, msg("number of columns"))
    UNPACKED_MB = (1024, msg("unpacked size, in MB"))
    PICTURE_PIXELS = (50_000_000, msg("number of pixels"))
    MODEL_TEXTS = (20_000, msg("number of texts for a language model"))
    MEMORY_MB = (4096, msg("memory for all visitors' data, in MB"))
    SPARE_RESULTS_MB = (256, msg("memory for earlier results, in MB"))
    VISITOR_DISK_MB = (2048, msg("disk space for one visitor's work, in MB"))
    DISK_MB = (20480, msg("disk space for all visitors' work, in MB"))
    REST_MINUTES = (15, msg("time that stored work stays in memory, in minutes"))
    IDLE_MINUTES = (1440, msg("idle time, in minutes"))
    KEEP_DAYS = (180, msg("time that work is kept, in days"))

    def __init__(self, default: int, description: Message) -> None:
        self.default = default
        self.description = description

    @property
    def variable(self) -> str:
        return f"PCA_ATLAS_{self.name}"

    @property
    def most(self) -> float:
        return float(os.environ.get(self.variable) or self.default)

    def check(self, amount: float) -> None:
        """Raises `InputError`, naming the limit and its variable, for an `amount` past it."""
        if amount > self.most:
            raise InputError(
                "over_limit",
                "This is past the limit on {what}: {amount}, where the most is {most}. "
                "Whoever runs PCA Atlas can raise it with {variable}.",
                what=self.description,
                amount=amount,
                most=self.most,
                variable=self.variable,
            )


def check_shape(rows: int, columns: int) -> None:
    """Raises `InputError` for a table with too many columns or cells."""
    Limit.COLUMNS.check(columns)
    Limit.CELLS.check(rows * columns)


def check_grid(rows: int, columns: int, written: int) -> None:
    """Also refuses a file with few cells `written`, which a stray one stretches over a vast grid."""
    check_shape(rows, columns)
    Limit.EMPTY_CELLS.check(rows * columns - written)


def open_zip(content: bytes) -> zipfile.ZipFile:
    """A zip archive, refused before anything is unpacked if it would unpack to too much."""
    archive = zipfile.ZipFile(io.BytesIO(content))
    if any(member.compress_type not in _PACKINGS for member in archive.infolist()):
        raise zipfile.BadZipFile("an unusual compression")
    Limit.UNPACKED_MB.check(sum(member.file_size for member in archive.infolist()) / MEGABYTE)
    return archive
