from collections.abc import Callable
from functools import partial

import streamlit as st

from pages.shared import address, display
from pages.shared.lesson import PICTURE_HEIGHT, Lesson
from pages.shared.lesson_data import kept_result
from pca_core.base.i18n import Message, msg
from pca_core.lessons.failures import computation as failures
from pca_core.lessons.failures import findings, tables
from pca_core.lessons.failures.embeddings import View, has_umap
from pca_core.lessons.failures.figures import classes_figure, outlier_figure, views_figure
from pca_core.lessons.failures.table_comparison import compare_on_table, usable_groups
from pca_core.views.shared.theme import Figure

EXAMPLES = {
    "classes": msg("Two thin classes"),
    "rings": msg("Rings"),
    "roll": msg("Swiss roll"),
    "outlier": msg("An outlier"),
    "table": msg("The loaded table"),
}

lesson = Lesson.begin("failures", msg("When does PCA miss what matters?"))
visit, t = lesson.visit, lesson.t


def classes() -> None:
    noise = lesson.slider(t("Columns of faint noise"), "noise", 0, 0, failures.TRAINING_ROWS, 20)
    count = lesson.choice(t("Components before LDA, k"), "k", {k: t.number(k) for k in (1, 2)}, 2, st.segmented_control)
    found = failures.separate_classes(noise, count)
    shares = {share: msg("About {share:.0%}", share=share / 100) for share in (50, 75, 95)}
    nearest = min(shares, key=lambda share: abs(share - 100 * found.by_pca.accuracy))
    revealed = lesson.guess(t("How many rows will PC1 classify correctly?"), shares, nearest)
    draw = partial(classes_figure, found, revealed, t, PICTURE_HEIGHT)
    description = t("Two classes, and how they fall along PC1 and along the discriminant")
    lesson.chart("classes", draw(), description, partial(tables.splits, found, t), draw(narrow=True))
    takeaway = findings.classes_takeaway(found) if revealed else findings.CLASSES_PROMPT
    lesson.conclude(takeaway, findings.classes_exercise())
    lesson.mathematics(findings.CLASSES_FORMULAS, findings.CLASSES_METHOD, failures.CLASSES_SNIPPET)


def choose_reach() -> int:
    """How many rows the curved methods are to count as near."""
    options = {reach: t.number(reach) for reach in (10, 30, 100)}
    explained = t("The kernel's width, t-SNE's perplexity and UMAP's neighbours; at most a third of the rows.")
    reach = lesson.choice(t("Neighbours"), "neighbours", options, 30, st.segmented_control, help=explained)
    if not has_umap():
        lesson.note(t("To add UMAP, install PCA Atlas with its “umap” extra."))
    return reach


def show(draw: Callable[..., Figure], views: list[View], takeaway: Message, exercise: tuple[Message, Message]) -> None:
    """Ends a part that compares methods. `draw` makes their figure, broad or `narrow`."""
    description = t("The same rows, drawn in a plane by each method")
    lesson.chart("methods", draw(), description, partial(tables.scores, views, t), draw(narrow=True))
    lesson.conclude(takeaway, exercise)
    lesson.mathematics(findings.VIEWS_FORMULAS, findings.VIEWS_METHOD, failures.KERNEL_SNIPPET)


def curved(name: str) -> None:
    cloud, reach = failures.shape(name), choose_reach()
    with lesson.controls, st.spinner(t("Fitting each method…"), show_time=True):
        views = failures.shape_views(name, reach)
    rings = [t("Outer ring"), t("Inner ring")]
    draw = partial(views_figure, cloud, views, t, PICTURE_HEIGHT, failures.seen_from_aside(cloud), rings)
    if name == "rings":
        show(draw, views, findings.rings_takeaway(views), findings.RINGS_EXERCISE)
    else:
        show(draw, views, findings.roll_takeaway(views), findings.ROLL_EXERCISE)


def table() -> None:
    analysis = visit.analysis
    # By position, so that an address passed on does not carry the names of a visitor's columns.
    groups = [*usable_groups(analysis), None]
    names = {at: t("None") if name is None else t.name(name) for at, name in enumerate(groups)}
    group = groups[lesson.choice(t("Groups"), "groups", names)]
    reach = choose_reach()
    inputs = analysis.spec, [source.digest for source in analysis.sources.all()], group, reach
    with lesson.controls:
        with st.spinner(t("Fitting each method…"), show_time=True):
            found = kept_result(visit, "comparison", inputs, partial(compare_on_table, analysis, group, reach))
        display.notices(found.notices, t)
    legend, rows = [t.short(name, 24) for name in found.groups], list(map(t.name, found.names))
    draw = partial(views_figure, found.cloud, found.views, t, PICTURE_HEIGHT, groups=legend, names=rows)
    show(draw, found.views, findings.table_takeaway(found.views), findings.TABLE_EXERCISE)


def outlier() -> None:
    pulls = failures.pull_outliers(lesson.slider(t("Outliers"), "outliers", 1, 1, 15, 1))
    distance = address.option("distance", range(len(pulls)), pulls[-1].distance)
    figure = outlier_figure(pulls, lesson.drawn_at("distance", distance), t, PICTURE_HEIGHT)
    description = t("PC1 and the robust PC1 as outliers move away from a cloud")
    lesson.chart("outlier", figure, description, partial(tables.turns, pulls, t))
    lesson.conclude(findings.outlier_takeaway(pulls[distance]), findings.OUTLIER_EXERCISE)
    lesson.mathematics(findings.OUTLIER_FORMULAS, findings.OUTLIER_METHOD, failures.OUTLIER_SNIPPET)


chosen = lesson.choice(t("Example"), "example", EXAMPLES)
{"classes": classes, "outlier": outlier, "table": table}.get(chosen, partial(curved, chosen))()
lesson.end()
