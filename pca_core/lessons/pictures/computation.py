"""A photo rebuilt from its components beside a JPEG, and the eigen-images of a set of pictures."""

import io
from bisect import bisect_right
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

import numpy as np
from PIL import Image
lazy from sklearn.datasets import load_digits

from pca_core.base.arrays import Floats, blocks, generator, spread_positions
from pca_core.base.i18n import msg
from pca_core.base.progress import counting
from pca_core.lessons.pictures.files import Pictures, Pixels, read_photo
from pca_core.lessons.shared.fitting import centred_pca
from pca_core.sources import Source

WHITE = 255
DIGITS_CREDIT = msg("Digits: E. Alpaydin, UCI repository, through scikit-learn.")
_COUNTS = (1, 2, 3, 4, 6, 8, 10, 13, 16, 20, 25, 32, 40, 50, 64, 80, 100)
_MOST_FOR_A_PHOTO = 64  # each count sends two more pictures to the browser
_SHOWN = 10
_PHOTOS = {"temple": ("china.jpg", "danielbuechele"), "flower": ("flower.jpg", "vultilion")}
_TYPICAL_COUNT, _TYPICAL_SHARE = 20, 0.8  # to open at: a picture is then recognisable, yet plainly not exact
_BLOCK_CELLS = 2_000_000  # a large set is gone through in blocks, so that it is never copied whole

PHOTO_SNIPPET = """
import numpy as np
from sklearn.datasets import load_sample_image

photo = load_sample_image("china.jpg")
X = photo.reshape(len(photo), -1).astype(float)  # a row for each line of pixels
mean = X.mean(axis=0)
U, s, Vt = np.linalg.svd(X - mean, full_matrices=False)
for k in (5, 20, 80):
    rebuilt = mean + U[:, :k] * s[:k] @ Vt[:k]
    print(k, "components: error", np.sqrt(np.mean((X - rebuilt) ** 2)).round(1))
"""
SET_SNIPPET = """
import numpy as np
from sklearn.datasets import load_digits

clean = load_digits().data * 255 / 16  # a row for each picture
X = clean + np.random.default_rng(0).normal(0, 64, clean.shape)
mean = X.mean(axis=0)
U, s, Vt = np.linalg.svd(X - mean, full_matrices=False)  # the rows of Vt are eigen-images
for k in (2, 16, 64):
    rebuilt = mean + U[:, :k] * s[:k] @ Vt[:k]
    print(k, "components: error", np.sqrt(np.mean((clean - rebuilt) ** 2)).round(1))
"""


@dataclass(frozen=True)
class Copy:
    """A picture as it comes back from storage."""

    pixels: Pixels
    size: int  # bytes stored
    error: float  # root mean square, in levels of 255
    file: bytes = b""  # a JPEG's own


@dataclass(frozen=True)
class Compression:
    """A photo from `count` components, and the best JPEG of that size."""

    count: int
    explained: float
    pca: Copy
    jpeg: Copy


@dataclass(frozen=True)
class EigenImages:
    """All pictures shape the fit and the errors; a few are kept to be shown."""

    pictures: int
    mean: Pixels
    axes: Floats  # the first few, each in the shape of a picture
    explained: Floats
    originals: Pixels
    noisy: Pixels
    noise_error: float
    counts: list[int]
    rebuilt: list[Pixels]  # for each count
    errors: Floats  # against the originals, for each count

    @property
    def best(self) -> int:
        """The position of the count with the least error."""
        return int(self.errors.argmin())

    @property
    def typical(self) -> int:
        """The count to open at: the best with noise; without, the first with four fifths of the variance."""
        if self.noise_error:
            return self.counts[self.best]
        return self.counts[min(int((self.shares < _TYPICAL_SHARE).sum()), len(self.counts) - 1)]

    @property
    def shares(self) -> Floats:
        """Of the variance, for each count."""
        return self.explained.cumsum()[np.array(self.counts) - 1]


@cache
def built_in_photo(name: str) -> Pictures:
    """The "temple" or the "flower" that scikit-learn ships, with its credit."""
    file, author = _PHOTOS[name]
    credit = msg("Photo: {author} on Flickr, CC BY 2.0, through scikit-learn.", author=author)
    return read_photo(Source(file, (files("sklearn.datasets.images") / file).read_bytes(), credit))


@cache
def digits() -> tuple[Pictures, np.ndarray]:
    """The pictures, and the digit in each."""
    loaded = load_digits()
    return Pictures(_levels(WHITE * loaded.images[..., None] / 16), credit=DIGITS_CREDIT), loaded.target


def working_bytes(pictures: Pictures) -> int:
    """Memory needed while a result is computed: the pixels as floats, and as much again for axes."""
    return 2 * 8 * pictures.pixels.size


def _levels(values: Floats) -> Pixels:
    return values.round().clip(0, WHITE).astype(np.uint8)


def _counts(most: int) -> list[int]:
    return sorted({min(count, most) for count in _COUNTS})


def _error(pixels: Pixels, original: Pixels) -> float:
    return float(np.sqrt(np.mean((pixels.astype(float) - original) ** 2)))


def _in_one_byte(columns: Floats) -> Floats:
    step = np.abs(columns).max(axis=0) / 127
    return (columns / step).round() * step


def to_image(pixels: Pixels) -> Image.Image:
    """Takes height x width x channels, with one channel for grey."""
    return Image.fromarray(pixels[..., 0] if pixels.shape[2] == 1 else pixels)


def jpeg_within(pixels: Pixels, size: int) -> Copy:
    """The best JPEG of at most `size` bytes, shrunk if quality alone cannot get there; failing that, the smallest."""
    image = stored = to_image(pixels)

    def saved(quality: int) -> bytes:
        file = io.BytesIO()
        stored.save(file, "JPEG", quality=quality, optimize=True)
        return file.getvalue()

    while len(saved(1)) > size and min(stored.size) > 8:
        stored = stored.reduce(2)
    content = saved(max(bisect_right(range(1, 101), size, key=lambda quality: len(saved(quality))), 1))
    restored = Image.open(io.BytesIO(content)).resize(image.size, Image.Resampling.BICUBIC)
    decoded = np.asarray(restored).reshape(pixels.shape)
    return Copy(decoded, len(content), _error(decoded, pixels), content)


def compress(photo: Pictures) -> list[Compression]:
    """Each line of pixels is a row. Sizes and errors are those of scores and axes stored at one byte a number."""
    pixels = photo.pixels[0]
    values = pixels.reshape(len(pixels), -1).astype(float)
    scaling, fit = centred_pca(values)
    counts = _counts(min(fit.rank, _MOST_FOR_A_PHOTO))
    axes = fit.axes(counts[-1])
    scores, axes, mean = _in_one_byte(scaling.project(values, axes)), _in_one_byte(axes), scaling.centre.round()
    steps = []
    for count in counting(counts):
        size = len(mean) + count * (sum(values.shape) + 4)  # four bytes for each component's scale
        rebuilt = _levels(mean + scores[:, :count] @ axes[:, :count].T).reshape(pixels.shape)
        by_pca = Copy(rebuilt, size, _error(rebuilt, pixels))
        steps.append(Compression(count, float(fit.explained[:count].sum()), by_pca, jpeg_within(pixels, size)))
    return steps


def typical_step(steps: list[Compression]) -> Compression:
    """The step for the slider to open at."""
    return min(steps, key=lambda step: abs(step.count - _TYPICAL_COUNT))


@cache
def compressed_built_in(name: str) -> list[Compression]:
    """`compress` of a built-in photo, computed once for all visitors."""
    return compress(built_in_photo(name))


def _add_noise(values: Floats, deviation: float) -> float:
    """Changes `values` in place, and returns the root mean square of what was added."""
    random, squares = generator(), 0.0
    for part in counting(list(blocks(len(values), values.shape[1], _BLOCK_CELLS))):
        added = random.normal(0, deviation, values[part].shape)
        values[part] += added
        squares += np.vdot(added, added)
    return float(np.sqrt(squares / values.size))


def _errors(clean: Pixels, centre: Floats, axes: Floats, scores: Floats) -> Floats:
    """Against `clean`, with 1, 2, ... components. The axes are orthonormal, so no picture has to be rebuilt."""
    squares, gains = 0.0, np.zeros(axes.shape[1])
    for part in counting(list(blocks(len(clean), clean.shape[1], _BLOCK_CELLS))):
        centred = clean[part] - centre
        squares += np.vdot(centred, centred)
        gains += (scores[part] * (2 * centred @ axes - scores[part])).sum(axis=0)
    return np.sqrt((squares - gains.cumsum()).clip(0) / clean.size)


def eigen_images(pictures: Pictures, noise: float = 0) -> EigenImages:
    """Each picture is a row. `noise` is a standard deviation, as a share of white; PCA never sees the originals."""
    shape = pictures.pixels.shape[1:]
    clean = pictures.pixels.reshape(len(pictures.pixels), -1)
    values = clean.astype(float)
    noise_error = _add_noise(values, noise * WHITE) if noise else 0.0
    scaling, fit = centred_pca(values)
    counts = _counts(fit.rank)
    axes = fit.axes(counts[-1])
    axes *= np.where(axes.sum(axis=0) < 0, -1, 1)
    scores = scaling.project(values, axes)

    def as_pictures(rows: Floats) -> Pixels:
        return _levels(rows).reshape(-1, *shape)

    # The digits open with 0 to 9; a visitor's files, sorted by name, tend to open with one subject many times.
    shown = np.arange(_SHOWN) if pictures.credit == DIGITS_CREDIT else spread_positions(len(clean), _SHOWN)
    return EigenImages(
        pictures=len(clean),
        mean=as_pictures(scaling.centre)[0],
        axes=axes[:, : _SHOWN - 1].T.reshape(-1, *shape).copy(),
        explained=fit.explained,
        originals=pictures.pixels[shown],
        noisy=as_pictures(values[shown]),
        noise_error=noise_error,
        counts=counts,
        rebuilt=[as_pictures(scaling.centre + scores[shown, :k] @ axes[:, :k].T) for k in counting(counts)],
        errors=_errors(clean, scaling.centre, axes, scores)[np.array(counts) - 1],
    )
