"""Lesson 4 in words."""

import pandas as pd

from pca_core.base.i18n import Message, msg
from pca_core.lessons.solvers.computation import COUNT, digits

NAMES = {
    "covariance": msg("Covariance"),
    "svd": msg("SVD"),
    "power": msg("Power iteration"),
    "randomized": msg("Randomized"),
    "incremental": msg("Incremental"),
    "arpack": msg("Sparse (ARPACK)"),
}
_WRONG = 0.01  # the 1% that the exercise asks about


def error_takeaway(errors: pd.DataFrame, power: int, revealed: bool) -> Message:
    """SVD's correct digits at a condition number of ten to this `power` and, once `revealed`, covariance's."""
    found = errors.loc[power]
    if not revealed:
        return msg(
            "At a condition number of {condition}, the table spreads that many times further along PC1 than along PC5. "
            "Of about 16 digits, SVD still gets {svd} right.",
            condition=10**power,
            svd=digits(found["svd"]),
        )
    return msg(
        "Correct digits here: {svd} by SVD, {covariance} by covariance. Forming the covariance matrix squares the "
        "condition number, so digits go twice as fast. Incremental PCA is approximate from the start.",
        svd=digits(found["svd"]),
        covariance=digits(found["covariance"]),
    )


def _tall_square_wide(timings: pd.DataFrame) -> list[pd.Series]:
    return [timings.iloc[at] for at in (0, len(timings) // 2, -1)]


def time_takeaway(timings: pd.DataFrame, revealed: bool) -> Message:
    """SVD's times or, once `revealed`, the fastest solver on each shape."""
    tall, square, wide = _tall_square_wide(timings)
    if not revealed:
        return msg(
            "Every table has the same number of cells, and {count} components are wanted. Just now, SVD took "
            "{tall:.1f} ms on the tallest and {square:.1f} ms on the square one.",
            count=COUNT,
            tall=tall["svd"],
            square=square["svd"],
        )
    return msg(
        "Fastest just now: {tall} on the tallest table, {square} on the square one and {wide} on the widest. "
        "Finding only a few components pays when both sides of a table are long.",
        tall=NAMES[tall.idxmin()],
        square=NAMES[square.idxmin()],
        wide=NAMES[wide.idxmin()],
    )


def error_exercise(errors: pd.DataFrame) -> tuple[Message, Message]:
    """A task and its answer, on where the covariance route fails."""
    power = int((errors["covariance"] > _WRONG).idxmax())
    task = msg(
        "After the reveal: from which condition number is the covariance route wrong by more than 1%? Why there?"
    )
    return task, msg(
        "From {condition}. Its square uses up nearly all of the 16 digits that a computer keeps. PCA Atlas "
        "changes to SVD by itself, long before that.",
        condition=10**power,
    )


def time_exercise(timings: pd.DataFrame) -> tuple[Message, Message]:
    """On SVD, whose line is drawn before the reveal too. Times vary, so the question quotes them and ranks nothing."""
    tall, square, _ = _tall_square_wide(timings)
    task = msg(
        "SVD took {tall:.1f} ms on the tallest table and {square:.1f} ms on the square one, with the same number "
        "of cells. Why does the shape matter?",
        tall=tall["svd"],
        square=square["svd"],
    )
    return task, msg(
        "Its work grows with the number of cells times the table's shorter side, which is {tall} on the tallest "
        "table and {square} on the square one. So does that of the covariance route.",
        tall=min(tall.name),
        square=min(square.name),
    )
