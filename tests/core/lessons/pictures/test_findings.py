from dataclasses import replace

import numpy as np
import pytest

from pca_core.base.i18n import ENGLISH
from pca_core.lessons.pictures import findings, tables
from pca_core.lessons.pictures.computation import Compression, Copy, EigenImages
from pca_core.lessons.pictures.figures import eigen_gallery, photo_pair
from tests.core.lessons.reading import assert_columns, captions, said

PIXELS = np.zeros((40, 50, 1), np.uint8)
ONE = Compression(1, 0.6, pca=Copy(PIXELS, 200, 30), jpeg=Copy(PIXELS, 100, 12))
FOUR = Compression(4, 0.92, pca=Copy(PIXELS, 500, 8), jpeg=Copy(PIXELS, 400, 9))
TILES = np.zeros((2, 3, 4, 1), np.uint8)
CLEAN = EigenImages(
    pictures=7,
    mean=TILES[0],
    axes=np.ones(TILES.shape),
    explained=np.array([0.5, 0.25, 0.15, 0.1]),
    originals=TILES,
    noisy=TILES,
    noise_error=0,
    counts=[1, 2, 4],
    rebuilt=[TILES] * 3,
    errors=np.array([30, 10, 0]),
)
NOISY = replace(CLEAN, noise_error=20, errors=np.array([30, 19.9, 19.99]))


def test_the_takeaway_on_a_photo_alone():
    assert said(findings.photo_takeaway(FOUR, 2000, with_jpeg=False)) == (
        "With k = 4, the photo keeps 92% of its variance in 25% of its bytes."
    )


def test_the_takeaway_says_whether_the_jpeg_wins():
    assert said(findings.photo_takeaway(ONE, 2000, with_jpeg=True)).startswith(
        "With k = 1, PCA's error is 30.0 and JPEG's is 12.0. PCA has to store its own patterns;"
    )
    assert said(findings.photo_takeaway(FOUR, 2000, with_jpeg=True)) == (
        "With k = 4, PCA's error is 8.0 and JPEG's is 9.0. PCA does at least as well here, with 92% of the variance."
    )
    assert "at least as well" in said(findings.photo_takeaway(replace(FOUR, jpeg=FOUR.pca), 2000, with_jpeg=True))


def test_the_exercise_on_a_photo():
    task, answer = map(said, findings.photo_exercise([ONE, replace(ONE, count=2, explained=0.7), FOUR]))
    assert "does one component keep" in task
    assert answer.startswith("It keeps 60%.") and answer.endswith("With k = 4, 92.0% is kept.")


def test_the_takeaway_on_a_set_without_noise():
    assert said(findings.set_takeaway(CLEAN, 2)) == (
        "Each of these 7 pictures is the mean plus a mix of eigen-images. Keeping 2 in place of 12 numbers for each "
        "keeps 75% of the variance."
    )


@pytest.mark.parametrize(
    ("count", "words"),
    [
        (1, "With k = 1 the error is 30.0, no better than the noise's own 20.0."),
        (2, "Keeping 2 cuts the error from 20.0 to 19.9."),
        (4, "With k = 4 the error is 20.0, no better than the noise's own 20.0."),
    ],
)
def test_the_takeaway_on_noise_agrees_with_the_numbers_that_it_gives(count, words):
    assert words in said(findings.set_takeaway(NOISY, count))


def test_the_exercise_on_a_set_says_whether_the_last_components_do_harm():
    task, answer = map(said, findings.set_exercise(NOISY))
    assert task.startswith("Add noise") and answer.endswith("the error is least, 19.9, at k = 2.")
    assert said(findings.set_exercise(CLEAN)).endswith(
        "Here they do not: the error is least, 0.0, at the slider's end."
    )


def test_the_table_of_a_photo_has_the_jpeg_only_once_revealed():
    pca = {"Components": [1, 4], "Variance kept (%)": [60, 92], "PCA, bytes": [200, 500], "PCA, error": [30, 8]}
    assert_columns(tables.compression([ONE, FOUR], False, ENGLISH), pca)
    jpeg = {"JPEG, bytes": [100, 400], "JPEG, error": [12, 9]}
    assert_columns(tables.compression([ONE, FOUR], True, ENGLISH), pca | jpeg)


def test_the_table_of_a_set():
    assert_columns(
        tables.rebuilding(CLEAN, ENGLISH),
        {"Components": [1, 2, 4], "Variance kept (%)": [50, 75, 100], "Error against the originals": [30, 10, 0]},
    )


@pytest.mark.parametrize(
    ("with_jpeg", "beside"),
    [(False, "Original | 2.0 kB | Error 0.0 of 255"), (True, "JPEG | 0.4 kB | Error 9.0 of 255")],
)
def test_the_photos_captions(with_jpeg, beside):
    figure = photo_pair(PIXELS, [ONE, FOUR], 4, with_jpeg, ENGLISH, 400)
    assert captions(figure) == ["PCA, k = 4 | 0.5 kB | Error 8.0 of 255", beside]


def test_the_gallerys_captions():
    assert captions(eigen_gallery(NOISY, 2, ENGLISH, 400)) == [
        "Rebuilt with k = 2: error 19.9 of 255",
        *("Mean", "PC1: 50%", "PC2: 25%"),
        "Originals",
        "With noise: error 20.0 of 255",
    ]
