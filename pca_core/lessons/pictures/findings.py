"""What the lesson on pictures concludes, asks and explains."""

from pca_core.base.i18n import Message, msg
from pca_core.lessons.pictures.computation import Compression, EigenImages

PHOTO_FORMULAS = [r"\hat X = \bar x + T_k V_k^\top, \qquad \text{bytes} = p + k\,(n + p + 4)"]
PHOTO_METHOD = msg(
    "Each of the n lines of pixels is a row, with p numbers. The mean, scores and axes are stored at one byte a "
    "number. The JPEG is the best that fits in as many bytes, or else the smallest possible. The error is the root "
    "mean square difference from the original, where white is 255."
)
SET_FORMULAS = [r"\hat x = \bar x + \sum_{j=1}^{k} \big((x - \bar x) \cdot v_j\big)\, v_j"]
SET_METHOD = msg(
    "Each picture is a row and each pixel a column, so every axis is itself a picture. Its blue or pale parts add "
    "light; its brown or dark parts take it away. PCA is fitted on the noisy pictures and never sees the originals. "
    "Errors are root mean squares over all pictures, before values are clipped to black and white."
)


def photo_takeaway(step: Compression, original_bytes: int, with_jpeg: bool) -> list[Message]:
    """What a step keeps in how many bytes or, `with_jpeg`, which of the two errs less."""
    if not with_jpeg:
        return [
            msg(
                "With k = {count}, the photo keeps {share:.0%} of its variance in {size:.0%} of its bytes.",
                count=step.count,
                share=step.explained,
                size=step.pca.size / original_bytes,
            )
        ]
    errors = msg(
        "With k = {count}, PCA's error is {pca:.1f} and JPEG's is {jpeg:.1f}.",
        count=step.count,
        pca=step.pca.error,
        jpeg=step.jpeg.error,
    )
    if step.jpeg.error < step.pca.error:
        return [errors, msg("PCA has to store its own patterns; JPEG's are agreed in advance and cost nothing.")]
    return [errors, msg("PCA does at least as well here, with {share:.0%} of the variance.", share=step.explained)]


def photo_exercise(steps: list[Compression]) -> tuple[Message, Message]:
    """A task and its answer, on the first component of this photo."""
    first, last = steps[0], steps[-1]
    task = msg("How much of the variance does one component keep, and why does its picture look woven?")
    return task, msg(
        "It keeps {share:.0%}. Every line of pixels is then the mean line plus a multiple of one pattern, so "
        "features run the full height or width. With k = {count}, {most:.1%} is kept.",
        share=first.explained,
        count=last.count,
        most=last.explained,
    )


def set_takeaway(found: EigenImages, count: int) -> Message:
    """The variance that `count` components keep or, with noise, whether they reduce it."""
    at = found.counts.index(count)
    if not found.noise_error:
        return msg(
            "Each of these {pictures} pictures is the mean plus a mix of eigen-images. Keeping {count} in place of "
            "{columns} numbers for each keeps {share:.0%} of the variance.",
            pictures=found.pictures,
            count=count,
            columns=found.mean.size,
            share=found.shares[at],
        )
    errors = {"count": count, "before": found.noise_error, "after": found.errors[at]}
    if round(found.errors[at], 1) >= round(found.noise_error, 1):  # as they are written
        return msg(
            "With k = {count} the error is {after:.1f}, no better than the noise's own {before:.1f}. Too few "
            "components lose the picture; too many keep the noise.",
            **errors,
        )
    return msg(
        "Noise spreads over all components, while the pictures lie mostly in the first. Keeping {count} cuts the "
        "error from {before:.1f} to {after:.1f}.",
        **errors,
    )


def set_exercise(found: EigenImages) -> tuple[Message, Message]:
    """A task on noise, and an answer with the count that errs least here."""
    task = msg("Add noise, then move the slider to its end. Why can more components make the pictures worse?")
    if found.counts[found.best] == found.counts[-1]:
        return task, msg(
            "With enough noise, the last components hold more of it than of the pictures. Here they do not: the "
            "error is least, {error:.1f}, at the slider's end.",
            error=found.errors[found.best],
        )
    return task, msg(
        "The last components hold more noise than picture, and keeping them puts it back. With the present "
        "noise the error is least, {error:.1f}, at k = {count}.",
        error=found.errors[found.best],
        count=found.counts[found.best],
    )
