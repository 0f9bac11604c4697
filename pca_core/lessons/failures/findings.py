"""What the lesson on where PCA fails concludes, asks and explains."""

import math

from pca_core.base.i18n import Message, msg, plural
from pca_core.lessons.failures import computation
from pca_core.lessons.failures.computation import ORDINARY_ROWS, TRAINING_ROWS, Classes, Pull, separate_classes
from pca_core.lessons.failures.embeddings import BEFORE_LDA, METHOD_NAMES, NEAREST, View
from pca_core.lessons.shared.fitting import FOLDS, NEIGHBOURS

_CLEAR_LEAD = 0.05  # in accuracy; chance moves it by a point or two on the new rows

CLASSES_FORMULAS = [
    r"\text{PCA: } \max_{\lVert w \rVert = 1} w^\top S\, w \qquad "
    r"\text{LDA: } \max_w \frac{w^\top S_{\text{between}}\, w}{w^\top S_{\text{within}}\, w}"
]
CLASSES_METHOD = msg(
    "Linear discriminant analysis (LDA) is told the classes; PCA is not. Each is fitted on {known} rows, and drawn "
    "and judged on {new} new ones.",
    known=TRAINING_ROWS,
    new=computation.NEW_ROWS,
)
CLASSES_PROMPT = msg("Suppose that only each row's position along PC1 is kept. Can the classes still be told apart?")
VIEWS_FORMULAS = [r"K_{ij} = \exp\!\big(-\lVert x_i - x_j \rVert^2 / 2\sigma^2\big), \qquad HKH\,a = \lambda\,a"]
VIEWS_METHOD = [
    msg(
        "Kernel PCA decomposes the centred similarities K; its width σ is the mean distance to the farthest neighbour. "
        "t-SNE and UMAP place points so that neighbours stay close. The autoencoder is a small network that squeezes "
        "each row through two numbers, so it can simply copy the flat rings."
    ),
    msg(
        "“Neighbours kept” is the share of each row's {nearest} nearest (fewer in a small table) that stay so in the "
        "plane. “Right” is {folds}-fold accuracy: of a straight line for the rings, and of {neighbours} nearest "
        "neighbours for a table. LDA, alone or after {before} components, is fitted again in each fold; the others "
        "never see the groups.",
        nearest=NEAREST,
        folds=FOLDS,
        neighbours=NEIGHBOURS,
        before=BEFORE_LDA,
    ),
]
OUTLIER_FORMULAS = [r"S = \frac{1}{n-1} \sum_i (x_i - \bar x)(x_i - \bar x)^\top"]
OUTLIER_METHOD = msg(
    "A row pulls with the square of its distance. The robust fit finds the most compact three quarters of the rows "
    "(minimum covariance determinant), and sets aside those far from them, as on the Preprocess page."
)

RINGS_EXERCISE = (
    msg("Try 10 neighbours, then 100. Why does kernel PCA need a width in between?"),
    msg(
        "A narrow kernel sees only short arcs of each ring. A wide one finds every row alike, and comes close to "
        "plain PCA. Unlike PCA, these methods have settings that decide the picture."
    ),
)
ROLL_EXERCISE = (
    msg("Can you read the distance between two far-apart colours from the t-SNE picture?"),
    msg(
        "No. t-SNE keeps neighbours and may tear the sheet to do so, so gaps and sizes in its picture mean little. "
        "Its axes have no loadings either."
    ),
)
TABLE_EXERCISE = (
    msg("If another method scores higher than PCA here, what would you give up by using it?"),
    msg(
        "The curved methods give no loadings and no share of variance, and their pictures change with their settings. "
        "LDA needs known groups, and its picture flatters them. With few rows, a few points' lead may be chance."
    ),
)
OUTLIER_EXERCISE = (
    msg("Add outliers one by one. When does the robust fit give way too?"),
    msg(
        "Once they are more than a quarter of all rows, since it must keep three quarters. Beside these {rows} rows "
        "it withstands {count} distant outliers, but not {more}.",
        rows=ORDINARY_ROWS,
        count=ORDINARY_ROWS // 3,
        more=ORDINARY_ROWS // 3 + 1,
    ),
)


def classes_takeaway(classes: Classes) -> list[Message]:
    """PC1's accuracy against LDA's; then PCA's help against noise if it is clear, or else why PC1 fails."""
    lda, both = classes.by_lda.accuracy, classes.by_both.accuracy
    result = msg(
        "PC1 alone classifies {pca:.0%} of new rows correctly, about as a coin would; LDA gets {lda:.0%}.",
        pca=classes.by_pca.accuracy,
        lda=lda,
    )
    if both > lda + _CLEAR_LEAD:
        return [result, msg("LDA alone now fits the noise; after PCA it gets {both:.0%}.", both=both)]
    return [result, msg("PCA keeps the direction with the most variance, which need not be the one that matters.")]


def classes_exercise() -> tuple[Message, Message]:
    """A task and its answer, on LDA with as many columns as rows."""
    noisy = separate_classes(TRAINING_ROWS, 2)
    task = msg(
        "Add {columns} columns of noise, and keep two components. Why does PCA now help LDA?", columns=TRAINING_ROWS
    )
    return task, msg(
        "With as many columns as rows, LDA fits the noise and gets {lda:.0%}. Two components drop the noise but "
        "keep the gap, and LDA on them gets {both:.0%}. One component would drop the gap too.",
        lda=noisy.by_lda.accuracy,
        both=noisy.by_both.accuracy,
    )


def _against_pca(views: list[View]) -> dict[str, object]:
    pca = next(view for view in views if view.method == "pca")
    best = max((view for view in views if view is not pca), key=lambda view: view.score)
    return {"pca": pca.score, "method": METHOD_NAMES[best.method], "best": best.score}


def rings_takeaway(views: list[View]) -> Message:
    """A straight line's accuracy in PCA's plane, and in its best rival's."""
    return msg(
        "PCA can only turn the rings, so a straight line through its plane gets {pca:.0%} of rows right. The best "
        "method that can bend them, {method}, gets {best:.0%}.",
        **_against_pca(views),
    )


def roll_takeaway(views: list[View]) -> Message:
    """The neighbours that PCA keeps, and that its best rival does."""
    return msg(
        "PCA presses the roll's layers together, and keeps {pca:.0%} of each point's neighbours. The best method "
        "that can bend, {method}, keeps {best:.0%}.",
        **_against_pca(views),
    )


def table_takeaway(views: list[View]) -> Message:
    """PCA against its best rival: by accuracy where there are groups, else by neighbours kept."""
    if math.isnan(views[0].accuracy):
        return msg(
            "PCA's plane keeps {pca:.0%} of each row's neighbours. The best of the others, {method}, keeps {best:.0%}.",
            **_against_pca(views),
        )
    return msg(
        "In PCA's plane, a row's neighbours give its group correctly {pca:.0%} of the time. The best of the others, "
        "{method}, reaches {best:.0%}.",
        **_against_pca(views),
    )


def outlier_takeaway(pull: Pull) -> list[Message]:
    """How far PC1 turns, then how far the robust fit does, and whether it was taken in."""
    plain = plural(
        "At a distance of {distance}, {count} row in {rows} turns PC1 by {plain:.0f}°.",
        "At a distance of {distance}, {count} rows in {rows} turn PC1 by {plain:.0f}°.",
        count=pull.outliers,
        distance=pull.distance,
        rows=len(pull.points),
        plain=pull.plain_turn,
    )
    if taken_in := int(pull.kept[-pull.outliers :].sum()):
        robust = plural(
            "The robust fit takes in {count} added row, and turns by {robust:.0f}°.",
            "The robust fit takes in {count} added rows, and turns by {robust:.0f}°.",
            count=taken_in,
            robust=pull.robust_turn,
        )
    else:
        robust = msg("The robust fit, which sets far rows aside, turns by {robust:.0f}°.", robust=pull.robust_turn)
    return [plain, robust]
