"""From uploaded bytes to pixels: upright, opaque, and small enough to analyse at once."""

import io
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import PurePosixPath
from statistics import mode

import numpy as np
from numpy.typing import NDArray
from PIL import ExifTags, Image, ImageOps

from pca_core.base.arrays import spread_positions
from pca_core.base.i18n import Message, Verbatim
from pca_core.base.limits import MEGABYTE, ZIP_DAMAGE, Limit, check_shape, open_zip
from pca_core.base.notices import InputError, Notice, notice, warning
from pca_core.base.progress import counting
from pca_core.sources import Source

Pixels = NDArray[np.uint8]

PHOTO_SIDE, SET_SIDE = 512, 224  # pixels: larger pictures are shrunk, to bound time and memory
MOST_PICTURES = 400
_FEWEST_PICTURES = 3  # for two components
_SHORTEST_SIDE = 4
# Pillow knows many more, some of which it hands to outside programs.
_FORMATS = ["JPEG", "PNG", "WEBP", "GIF", "BMP", "TIFF", "PPM"]
_QUARTER_TURNS = {5, 6, 7, 8}  # the EXIF orientations that swap width and height
_DAMAGE = (*ZIP_DAMAGE, OSError, SyntaxError)


@dataclass(frozen=True, eq=False)
class Pictures:
    """One photo or a set of one size, with what was done to read them."""

    pixels: Pixels  # pictures x height x width x channels; one channel for grey
    notices: tuple[Notice, ...] = ()
    credit: Message | None = None


@dataclass(frozen=True)
class _File:
    name: str
    read: Callable[[], bytes]  # an archive's members are unpacked one at a time


@contextmanager
def _opened(file: _File) -> Iterator[Image.Image]:
    """The picture with only its header read, and its size checked."""
    try:
        with Image.open(io.BytesIO(file.read()), formats=_FORMATS) as image:
            Limit.PICTURE_PIXELS.check(image.width * image.height)
            yield image
    except (Image.DecompressionBombError, Image.DecompressionBombWarning) as error:
        raise InputError("over_limit", "{file} has too many pixels to open.", file=Verbatim(file.name)) from error
    except _DAMAGE as error:
        raise InputError(
            "not_a_picture",
            "{file} is damaged, or is not a JPEG, PNG, WebP, GIF, BMP, TIFF or PGM picture. Save it as a JPEG.",
            file=Verbatim(file.name),
        ) from error


def _upright_size(file: _File) -> tuple[int, int]:
    with _opened(file) as image:
        # A PNG's own getexif would decode the whole picture.
        orientation = Image.Image.getexif(image).get(ExifTags.Base.Orientation)
        is_turned = orientation in _QUARTER_TURNS and image.format != "TIFF"  # a TIFF's size is upright already
        return (image.height, image.width) if is_turned else image.size


def _within(size: tuple[int, int], side: int) -> tuple[int, int]:
    factor = min(side / max(size), 1)
    width, height = (round(length * factor) for length in size)
    if min(width, height) < _SHORTEST_SIDE:
        raise InputError(
            "picture_too_thin",
            "A picture of {width} × {height} pixels is too small or too narrow for this lesson.",
            width=size[0],
            height=size[1],
        )
    return width, height


def _opaque(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I") or image.mode == "F":
        # Pillow would clip these deep greys at 255, leaving a white picture.
        levels = np.nan_to_num(np.asarray(image, dtype=np.float32), posinf=0, neginf=0).clip(0)
        white = 65535 if image.mode.startswith("I;16") else max(float(levels.max()), 1)
        image = Image.fromarray((levels / white * 255).round().astype(np.uint8))
    if image.has_transparency_data:
        image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA"))
    return image.convert("RGB")


def _decode(file: _File, size: tuple[int, int]) -> Pixels:
    with _opened(file) as image:
        image.draft(None, (2 * max(size),) * 2)  # a large JPEG decodes far faster at a fraction of its size
        ImageOps.exif_transpose(image, in_place=True)
        return np.asarray(ImageOps.fit(_opaque(image), size, Image.Resampling.LANCZOS))


def _grey_if_colourless(pixels: Pixels) -> Pixels:
    return pixels[..., :1].copy() if (pixels == pixels[..., :1]).all() else pixels


def _resized(size: tuple[int, int]) -> Notice:
    return notice("pictures_resized", "Resized to {width} × {height} pixels.", width=size[0], height=size[1])


def read_photo(source: Source) -> Pictures:
    """One picture, shrunk to `PHOTO_SIDE`. Raises `InputError` if it cannot be read or has no components."""
    Limit.UPLOAD_MB.check(len(source.file_bytes) / MEGABYTE)
    file = _File(source.name, partial(bytes, source.file_bytes))
    original = _upright_size(file)
    size = _within(original, PHOTO_SIDE)
    pixels = _grey_if_colourless(_decode(file, size))
    if (pixels == pixels[0]).all():
        raise InputError("photo_flat", "Every row of this picture is the same, so it has no components.")
    return Pictures(pixels[None], () if size == original else (_resized(size),), source.credit)


def _is_zip(source: Source) -> bool:
    return source.file_bytes.startswith(b"PK")


def _files(sources: Sequence[Source]) -> list[_File]:
    """Loose files and the members of zip archives, by name, so that the order of upload changes nothing."""
    files, unpacked = [], 0
    for source in sources:
        if not _is_zip(source):
            files.append(_File(source.name, partial(bytes, source.file_bytes)))
            continue
        try:
            archive = open_zip(source.file_bytes)
        except _DAMAGE as error:
            raise InputError("bad_archive", "{file} is a damaged zip file.", file=Verbatim(source.name)) from error
        for member in archive.infolist():
            unpacked += member.file_size
            if not member.is_dir() and not PurePosixPath(member.filename).name.startswith("."):
                files.append(_File(member.filename, partial(archive.read, member)))
    Limit.UNPACKED_MB.check(unpacked / MEGABYTE)
    return sorted(files, key=lambda file: file.name)


def _readable[T](read: Callable[[_File], T], files: list[_File], skipped: list[Verbatim]) -> dict[_File, T]:
    """What `read` makes of each file that is a picture. The names of the others are added to `skipped`."""
    results = {}
    for file in counting(files):
        try:
            results[file] = read(file)
        except InputError as error:
            if error.notice.code != "not_a_picture":
                raise
            skipped.append(Verbatim(file.name))
    if len(results) < _FEWEST_PICTURES:
        raise InputError(
            "too_few_pictures",
            "At least {fewest} pictures are needed; the number that could be read is {count}. "
            "Choose several at once, or a zip file of them.",
            fewest=_FEWEST_PICTURES,
            count=len(results),
        )
    return results


def read_set(sources: Sequence[Source]) -> Pictures:
    """Pictures of one size: the commonest, into which the others are scaled and cropped about their centres."""
    Limit.UPLOAD_MB.check(sum(len(source.file_bytes) for source in sources) / MEGABYTE)
    found = _files(sources)
    files = [found[at] for at in spread_positions(len(found), MOST_PICTURES)]
    skipped: list[Verbatim] = []
    sizes = _readable(_upright_size, files, skipped)
    size = _within(mode(sizes.values()), SET_SIDE)
    check_shape(len(sizes), 3 * size[0] * size[1])
    pixels = _grey_if_colourless(np.stack(list(_readable(partial(_decode, size=size), list(sizes), skipped).values())))
    if (pixels == pixels[0]).all():
        raise InputError("pictures_identical", "These pictures are all the same, so they have no components.")

    notices = [] if set(sizes.values()) == {size} else [_resized(size)]
    if len({width / height for width, height in sizes.values()}) > 1:
        notices.append(notice("pictures_cropped", "Pictures of another shape were cropped about their centres."))
    if len(files) < len(found):
        notices.append(
            notice("pictures_sampled", "Of {found} files, {used} were used.", found=len(found), used=len(files))
        )
    if skipped:
        notices.append(warning("pictures_skipped", "Left out as unreadable: {files}.", files=skipped))
    return Pictures(pixels, tuple(notices))


def reading_bytes(sources: Sequence[Source]) -> int:
    """About the memory that reading takes: the files, and two copies of the pixels kept."""
    pictures = MOST_PICTURES if any(map(_is_zip, sources)) else min(len(sources), MOST_PICTURES)
    return sum(len(source.file_bytes) for source in sources) + 2 * 3 * max(pictures * SET_SIDE**2, PHOTO_SIDE**2)
