from functools import partial

from pages.shared import address, display
from pages.shared.lesson import PICTURE_HEIGHT, Lesson
from pages.shared.lesson_data import kept_result, own_pictures
from pca_core.base.i18n import msg
from pca_core.lessons.pictures import computation as pictures
from pca_core.lessons.pictures import findings, tables
from pca_core.lessons.pictures.figures import eigen_gallery, photo_pair
from pca_core.lessons.pictures.files import Pictures

EXAMPLES = {
    "temple": msg("Photo of a temple"),
    "flower": msg("Photo of a flower"),
    "photo": msg("Your own photo"),
    "digits": msg("Handwritten digits"),
    "set": msg("Your own set of pictures"),
}

lesson = Lesson.begin("pictures", msg("How many components does a picture need?"))
visit, t = lesson.visit, lesson.t


def describe(shown: Pictures) -> None:
    """Credits built-in pictures, or says what was done to the visitor's own."""
    if shown.credit is None:
        with lesson.controls:
            display.notices(shown.notices, t.briefly)
    elif chosen in ("photo", "set"):
        lesson.note(t("An example is shown until you add your own."), t(shown.credit))
    else:
        lesson.note(t(shown.credit), *(t(each.message) for each in shown.notices))


def one_photo(example: str) -> None:
    with lesson.controls:
        own = own_pictures(visit, t("Your photo"), "photo", many=False) if example == "photo" else None
    if own is None:
        name = "temple" if example == "photo" else example
        photo, steps = pictures.built_in_photo(name), pictures.compressed_built_in(name)
    else:
        photo, steps = own, kept_result(visit, "photo", own, partial(pictures.compress, own))
    by_count = {step.count: step for step in steps}
    step = by_count[address.option("k", by_count, pictures.typical_step(steps).count)]
    better = "jpeg" if step.jpeg.error < step.pca.error else "pca"
    rivals = {"pca": msg("PCA"), "jpeg": msg("JPEG")}
    revealed = lesson.guess(t("For the same bytes, which has less error?"), rivals, better)
    describe(photo)
    figure = photo_pair(photo.pixels[0], steps, lesson.drawn_at("k", step.count, by_count), revealed, t, PICTURE_HEIGHT)
    description = t("The photo rebuilt from its first components, beside the original or a JPEG of the same size")
    lesson.chart("photo", figure, description, partial(tables.compression, steps, revealed, t))
    lesson.conclude(findings.photo_takeaway(step, photo.pixels.size, revealed), findings.photo_exercise(steps))
    lesson.mathematics(findings.PHOTO_FORMULAS, findings.PHOTO_METHOD, pictures.PHOTO_SNIPPET)


def many_pictures(example: str) -> None:
    noise = lesson.slider(t("Noise (% of white)"), "noise", 0, 0, 50, 5) / 100
    with lesson.controls:
        own = own_pictures(visit, t("Your pictures, or a zip of them"), "set", many=True) if example == "set" else None
    shown = own or pictures.digits()[0]
    compute = partial(pictures.eigen_images, shown, noise)
    found = kept_result(visit, "set", (own, noise), compute, pictures.working_bytes(own)) if own else compute()
    count = address.option("kept", found.counts, found.typical)
    describe(shown)
    draw = partial(eigen_gallery, found, lesson.drawn_at("kept", count, found.counts), t, PICTURE_HEIGHT)
    description = t("The mean picture and the first eigen-images, above some pictures and their rebuilt copies")
    lesson.chart("eigen-images", draw(), description, partial(tables.rebuilding, found, t), draw(narrow=True))
    lesson.conclude(findings.set_takeaway(found, count), findings.set_exercise(found))
    lesson.mathematics(findings.SET_FORMULAS, findings.SET_METHOD, pictures.SET_SNIPPET)


chosen = lesson.choice(t("Example"), "example", EXAMPLES)
(many_pictures if chosen in ("digits", "set") else one_photo)(chosen)
lesson.end()
