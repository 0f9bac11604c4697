"""Pictures side by side, with a slider for the number of components."""

import base64
import io
from typing import Any

import numpy as np
from PIL import Image

from pca_core.base.arrays import Floats
from pca_core.base.i18n import Translator
from pca_core.lessons.pictures.computation import Compression, Copy, EigenImages, to_image
from pca_core.lessons.pictures.files import Pixels
from pca_core.lessons.shared.animation import slider
from pca_core.lessons.shared.panels import label, titled
from pca_core.views.shared.theme import DIVERGING, Figure, figure, text

_TILE, _GAP = 96, 8
_ACROSS, _ACROSS_IF_NARROW = 10, 5
_HIDDEN = {"visible": False, "fixedrange": True, "constrain": "domain"}
_TINY = 16  # pixels a side, up to which a picture has no likeness to lose
_PAGE_WIDTH = 810  # of the picture, on a screen 1366 pixels wide


def _source(content: bytes, kind: str) -> str:
    return f"data:image/{kind};base64,{base64.b64encode(content).decode()}"


def _encoded(image: Image.Image, kind: str, **settings: Any) -> str:
    """Every frame travels to the browser, so pictures go at a quality that is only just short of exact."""
    file = io.BytesIO()
    image.save(file, kind, quality=92, **settings)
    return _source(file.getvalue(), kind)


def _placed(source: str, x: float, y: float, width: float, height: float) -> dict[str, Any]:
    box = {"x": x, "y": y, "sizex": width, "sizey": height, "xref": "x", "yref": "y"}
    return {"source": source, "sizing": "stretch", "xanchor": "left", "yanchor": "top", **box}


def _slider(setting: str, layouts: dict[int, dict[str, Any]], count: int, t: Translator) -> dict[str, Any]:
    """Pictures belong to the layout, so these frames change that, and have it drawn again."""
    made = slider(setting, {each: (t("Components: {count}", count=each), []) for each in layouts}, count, gap=8)
    for step, layout in zip(made["steps"], layouts.values(), strict=True):
        step["args"] = [{"layout": layout}, step["args"][1] | {"frame": {"duration": 0, "redraw": True}}]
    return made


def _canvas(size: tuple[float, float], height: int, top: int, **layout: Any) -> Figure:
    """Square units that run down from the top left."""
    return figure(
        [{"type": "scatter", "x": [], "y": [], "showlegend": False}],
        height,
        xaxis=_HIDDEN | {"range": [0, size[0]]},
        yaxis=_HIDDEN | {"range": [size[1], 0], "scaleanchor": "x"},
        margin={"l": 0, "r": 0, "t": top, "b": 64, "pad": 0},
        dragmode=False,  # so that a swipe scrolls the page
        **layout,
    )


def photo_pair(
    original: Pixels, steps: list[Compression], count: int, with_jpeg: bool, t: Translator, height: int
) -> Figure:
    """The rebuilt photo beside a JPEG of its size or, until that is revealed, beside the original."""
    tall, wide = original.shape[:2]
    # A narrow photo leaves no room above itself for a caption, so the pair is spread out.
    room = max(wide, 0.7 * tall)
    right, width = 1.03 * room, 2.03 * room

    def panel(title: str, copy: Copy, x: float) -> tuple[dict[str, Any], dict[str, Any]]:
        source = _source(copy.file, "jpeg") if copy.file else _encoded(to_image(copy.pixels), "jpeg", subsampling=0)
        lines = t("{size:,.1f} kB", size=copy.size / 1000), t("Error {error:.1f} of 255", error=copy.error)
        return _placed(source, x, 0, wide, tall), label(titled(title, *lines), x, 0, font={"size": 15})

    untouched_image, untouched_words = panel(t("Original"), Copy(original, original.size, 0), right)
    layouts = {}
    for step in steps:
        image, words = panel(t("PCA, k = {count}", count=step.count), step.pca, 0)
        if with_jpeg:
            jpeg_image, jpeg_words = panel(t("JPEG"), step.jpeg, right)
            layouts[step.count] = {"images": [image, jpeg_image], "annotations": [words, jpeg_words]}
        else:  # the original stays where it is, so only the opening layout has it
            layouts[step.count] = {"images": [image], "annotations": [words, untouched_words]}
    opening = layouts[count] | {"images": layouts[count]["images"] + ([] if with_jpeg else [untouched_image])}
    height = min(height, round(150 + _PAGE_WIDTH * tall / width))
    return _canvas((width, tall), height, 66, sliders=[_slider("k", layouts, count, t)], **opening)


def _coloured(axis: Floats) -> Pixels:
    """About mid-grey, in which a face is still a face; only a tiny grey picture reads better in two colours."""
    share = (0.5 + axis / (2 * max(np.quantile(np.abs(axis), 0.995), 1e-12))).clip(0, 1)
    if axis.shape[2] == 3 or max(axis.shape) > _TINY:
        return (255 * share).astype(np.uint8)
    colours = np.array([list(bytes.fromhex(colour[1:])) for colour in DIVERGING])
    stops = np.linspace(0, 1, len(colours))
    return np.dstack([np.interp(share[..., 0], stops, channel) for channel in colours.T]).astype(np.uint8)


def _strip(pictures: list[Pixels] | Pixels, tile: tuple[int, int], y: float, is_noisy: bool = False) -> dict[str, Any]:
    strip = Image.new("RGBA", (len(pictures) * (_TILE + _GAP), tile[1]))
    is_coarse = max(pictures[0].shape[:2]) <= _TILE // 3  # its pixels are the columns, so they should show
    # Smooth shrinking would itself remove the noise.
    how = Image.Resampling.NEAREST if is_coarse or is_noisy else Image.Resampling.BICUBIC
    for at, pixels in enumerate(pictures):
        strip.paste(to_image(pixels).resize(tile, how), (at * (_TILE + _GAP), 0))
    return _placed(_encoded(strip, "webp", method=0, lossless=is_coarse), 0, y, *strip.size)


def eigen_gallery(found: EigenImages, count: int, t: Translator, height: int, narrow: bool = False) -> Figure:
    """Rows of eigen-images, originals, noisy and rebuilt pictures; if `narrow`, only the first few of each."""
    across = _ACROSS_IF_NARROW if narrow else _ACROSS
    axes, (tall, wide) = found.axes[: across - 1], found.mean.shape[:2]
    tile = round(_TILE * wide / max(tall, wide)), round(_TILE * tall / max(tall, wide))
    pitch = tile[1] + 40
    names = [t("Mean")] + [
        t("PC{number}: {share:.0%}", number=at + 1, share=found.explained[at]) for at in range(len(axes))
    ]
    images = [_strip([found.mean, *map(_coloured, axes)], tile, 0), _strip(found.originals[:across], tile, pitch)]
    words = [label(text(name), at * (_TILE + _GAP), 0, font={"size": 13}) for at, name in enumerate(names)]
    words.append(label(titled(t("Originals")), 0, pitch))
    if found.noise_error:
        images.append(_strip(found.noisy[:across], tile, 2 * pitch, is_noisy=True))
        words.append(label(titled(t("With noise: error {error:.1f} of 255", error=found.noise_error)), 0, 2 * pitch))
    y, layouts = len(images) * pitch, {}
    for each, rebuilt, error in zip(found.counts, found.rebuilt, found.errors, strict=True):
        title = titled(t("Rebuilt with k = {count}: error {error:.1f} of 255", count=each, error=error))
        strip = _strip(rebuilt[:across], tile, y, is_noisy=found.noise_error > 0)
        layouts[each] = {"images": [strip], "annotations": [label(title, 0, y)]}
    # A frame's lists are merged item by item, so with the rebuilt row first the others need not be sent again.
    opening = {"images": layouts[count]["images"] + images, "annotations": layouts[count]["annotations"] + words}
    size = across * (_TILE + _GAP), y + tile[1]
    return _canvas(size, height, 24, sliders=[_slider("kept", layouts, count, t)], **opening)
