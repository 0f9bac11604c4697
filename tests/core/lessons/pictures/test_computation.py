import io
import subprocess
import sys
import zipfile

import numpy as np
import pytest
from PIL import Image
from skimage.data import lfw_subset
from sklearn.decomposition import PCA

from pca_core.base.arrays import generator
from pca_core.base.notices import InputError
from pca_core.base.progress import reporting_to
from pca_core.lessons.pictures import computation as pictures
from pca_core.lessons.pictures import files as picture_files
from pca_core.lessons.pictures.computation import compress, eigen_images, jpeg_within
from pca_core.lessons.pictures.files import Pictures, read_photo, read_set
from pca_core.sources import Source
from tests.core.lessons.reading import said
from tests.support import ROOT, assert_same_up_to_sign, codes


def saved(image, kind="PNG", name="picture", **settings):
    file = io.BytesIO()
    (Image.fromarray(image) if isinstance(image, np.ndarray) else image).save(file, kind, **settings)
    return Source(name, file.getvalue())


def speckled(*shape, seed=0):
    return np.random.default_rng(seed).integers(0, 256, shape, dtype=np.uint8)


def zipped(sources):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for source in sources:
            archive.writestr(source.name, source.content)
    return Source("set.zip", file.getvalue())


def refusal(read, what):
    with pytest.raises(InputError) as raised:
        read(what)
    return raised.value.notice.code


def told(read):
    return said(each.message for each in read.notices)


def rms(difference):
    return np.sqrt(np.mean(np.square(difference)))


@pytest.fixture(scope="module")
def faces():
    return (255 * lfw_subset()[:100]).round().astype(np.uint8)


def test_photo_is_rebuilt_as_by_scikit_learn_and_jpeg_gets_no_more_bytes():
    photo = pictures.built_in_photo("temple")
    height, width, channels = photo.pixels[0].shape
    values = photo.pixels.reshape(height, -1).astype(float)
    steps = pictures.compressed_built_in("temple")
    step = pictures.typical_step(steps)
    model = PCA(step.count, svd_solver="full").fit(values)
    expected = model.inverse_transform(model.transform(values)).clip(0, 255)
    assert step.explained == pytest.approx(model.explained_variance_ratio_.sum())
    assert step.pca.error == pytest.approx(rms(expected - values), rel=0.01)  # one byte a number costs little
    assert step.pca.size == width * channels + step.count * (height + width * channels + 4)
    for step in steps:
        assert 0.85 * step.pca.size < step.jpeg.size == len(step.jpeg.file) <= step.pca.size
        decoded = np.asarray(Image.open(io.BytesIO(step.jpeg.file)), dtype=float)
        assert step.jpeg.error == pytest.approx(rms(decoded - photo.pixels[0]))


def test_a_picture_of_rank_one_needs_one_component():
    pixels = np.outer(np.arange(16), np.arange(16) % 7 + 5).astype(np.uint8)
    (step,) = compress(read_photo(saved(pixels)))
    assert step.pca.error < 1


def test_jpeg_shrinks_where_quality_alone_cannot_fit():
    copy = jpeg_within(speckled(200, 200, 3), 600)
    assert copy.size <= 600
    assert copy.pixels.shape == (200, 200, 3)


def test_eigenfaces_match_scikit_learn(faces):
    read = read_set([zipped(saved(face, "PPM", f"faces/{at:03}.pgm") for at, face in enumerate(faces))])
    np.testing.assert_array_equal(read.pixels[..., 0], faces)
    found, values = eigen_images(read), faces.reshape(100, -1).astype(float)
    model = PCA(20, svd_solver="full").fit(values)
    np.testing.assert_allclose(found.mean.ravel(), model.mean_, atol=0.501)
    np.testing.assert_allclose(found.explained[:20], model.explained_variance_ratio_)
    assert_same_up_to_sign(found.axes.reshape(9, -1).T, model.components_[:9].T)
    expected, at = model.inverse_transform(model.transform(values)), found.counts.index(20)
    assert found.errors[at] == pytest.approx(rms(expected - values))
    np.testing.assert_allclose(found.rebuilt[at][0].ravel(), expected[0].clip(0, 255), atol=0.501)
    np.testing.assert_array_equal(found.rebuilt[-1], found.originals)


def test_noise_is_removed_without_seeing_the_originals(faces):
    found, clean = eigen_images(Pictures(faces[..., None]), 0.2), faces.reshape(100, -1)
    noisy = clean + generator().normal(0, 51, clean.shape)
    model = PCA(found.counts[found.best], svd_solver="full").fit(noisy)
    assert found.errors[found.best] == pytest.approx(rms(model.inverse_transform(model.transform(noisy)) - clean))
    assert found.errors[found.best] < 0.7 * found.noise_error
    assert found.errors[-1] == pytest.approx(found.noise_error) == pytest.approx(51, rel=0.02)


def test_repeated_pictures_give_only_the_components_that_exist():
    assert eigen_images(Pictures(speckled(3, 8, 8, 3).repeat(4, axis=0))).counts == [1, 2]


@pytest.mark.skipif(sys.platform != "linux", reason="reads the peak from /proc")
def test_200_large_pictures_take_under_one_and_a_half_gigabytes():
    script = """
import re, pathlib, numpy as np
from pca_core.lessons.pictures.computation import Pictures, eigen_images
found = eigen_images(Pictures(np.random.default_rng(0).integers(0, 256, (200, 224, 224, 3), dtype=np.uint8)))
print(found.mean.size, re.search(r"VmHWM:\\s*(\\d+)", pathlib.Path("/proc/self/status").read_text())[1])
"""
    printed = subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True, check=True).stdout
    columns, kilobytes = map(int, printed.split())
    assert columns == 150_528
    assert 1024 * kilobytes < 1.5e9


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "TIFF"])
def test_a_phone_photo_is_turned_upright(kind):
    pixels = np.zeros((40, 80), np.uint8)
    pixels[:, :40] = 255
    exif = Image.Exif()
    exif[0x0112] = 6  # a quarter turn clockwise: left becomes top
    (upright,) = read_photo(saved(pixels, kind, exif=exif)).pixels
    assert upright.shape[:2] == (80, 40)
    assert upright[:35].min() > 240 and upright[45:].max() < 15


def test_transparency_palettes_and_deep_greys():
    colours = speckled(8, 8, 4)
    colours[0, :, 3], colours[1:, :, 3] = 0, 255
    (read,) = read_photo(saved(colours)).pixels
    assert (read[0] == 255).all() and (read[1:] == colours[1:, :, :3]).all()
    palette = Image.fromarray(speckled(8, 8, 3)).quantize(16)
    np.testing.assert_array_equal(read_photo(saved(palette, "GIF")).pixels[0], palette.convert("RGB"))
    grey = speckled(8, 8)
    np.testing.assert_array_equal(read_photo(saved(grey.astype(np.uint16) * 257)).pixels[0, ..., 0], grey)
    assert read_photo(saved(Image.fromarray(colours[..., :3]).convert("CMYK"), "JPEG")).pixels.shape == (1, 8, 8, 3)


def test_a_mixed_set_takes_the_commonest_size_and_names_what_it_leaves_out():
    sizes = [(300, 600, 3), (50, 40), (300, 600, 3), (70, 70, 4)]
    files = [saved(speckled(*size, seed=at), name=f"{at}.png") for at, size in enumerate(sizes)]
    cut = Source("cut.png", files[0].content[:2000])
    shares = []
    with reporting_to(shares.append):
        read = read_set([files[3], zipped([*files[:3], cut, Source("a.txt", b"a"), Source("__MACOSX/._0.png", b"")])])
    assert read.pixels.shape == (4, 112, 224, 3)
    assert codes(read.notices) == ["pictures_resized", "pictures_cropped", "pictures_skipped"]
    assert told(read) == (
        "Resized to 224 × 112 pixels. Pictures of another shape were cropped about their centres. Left out as "
        "unreadable: a.txt and cut.png."
    )
    assert shares


def test_pictures_of_one_shape_in_two_sizes_are_not_said_to_be_cropped():
    sizes = [(20, 30), (20, 30), (40, 60)]
    read = read_set([saved(speckled(*size, seed=at), name=str(at)) for at, size in enumerate(sizes)])
    assert told(read) == "Resized to 30 × 20 pixels."


def test_a_large_set_is_thinned_and_says_so(monkeypatch):
    monkeypatch.setattr(picture_files, "MOST_PICTURES", 5)
    read = read_set([saved(speckled(8, 8, seed=at), name=str(at)) for at in range(9)])
    assert (len(read.pixels), codes(read.notices)) == (5, ["pictures_sampled"])
    assert told(read) == "Of 9 files, 5 were used."


def test_unusable_files_are_refused_in_words():
    good = saved(speckled(64, 64, 3), "JPEG")
    for content in (b"", b"a,b\n1,2", good.content[:1000], zipped([good]).content):
        assert refusal(read_photo, Source("x.jpg", content)) == "not_a_picture"
    assert refusal(read_photo, saved(speckled(1, 900))) == "picture_too_thin"
    assert refusal(read_photo, saved(np.zeros((9, 9), np.uint8))) == "photo_flat"
    assert refusal(read_set, [good, good]) == "too_few_pictures"
    assert refusal(read_set, [good] * 3) == "pictures_identical"
    assert refusal(read_set, [Source("x.zip", b"PK\x03\x04")]) == "bad_archive"


def test_a_refusal_names_the_file_its_size_or_the_count():
    good = saved(speckled(64, 64, 3), "JPEG")
    for read, what, words in [
        (read_photo, Source("x.jpg", b"a,b"), "x.jpg is damaged, or is not a JPEG, PNG,"),
        (read_photo, saved(speckled(1, 900)), "A picture of 900 × 1 pixels is too small or too narrow"),
        (read_photo, saved(np.zeros((9, 9), np.uint8)), "Every row of this picture is the same"),
        (read_photo, Source("vast.pgm", b"P5 100000 100000 255 "), "vast.pgm has too many pixels to open."),
        (read_set, [good, good], "At least 3 pictures are needed; the number that could be read is 2."),
        (read_set, [good] * 3, "These pictures are all the same, so they have no components."),
        (read_set, [Source("x.zip", b"PK\x03\x04")], "x.zip is a damaged zip file."),
    ]:
        with pytest.raises(InputError, match=words):
            read(what)


@pytest.mark.parametrize("side", [8000, 10_000, 100_000])
def test_too_many_pixels_are_refused_from_the_header_alone(side):
    assert refusal(read_photo, Source("vast.pgm", f"P5 {side} {side} 255 ".encode())) == "over_limit"


@pytest.mark.parametrize(
    ("limit", "most"), [("UPLOAD_MB", "0.001"), ("UNPACKED_MB", "0.02"), ("PICTURE_PIXELS", "4000"), ("CELLS", "9000")]
)
def test_limits_apply_before_anything_is_decoded(monkeypatch, limit, most):
    archives = [zipped([saved(speckled(64, 64, 3, seed=at))]) for at in range(3)]
    monkeypatch.setenv(f"PCA_ATLAS_{limit}", most)
    monkeypatch.delattr(Image.Image, "load")
    assert refusal(read_set, archives) == "over_limit"
