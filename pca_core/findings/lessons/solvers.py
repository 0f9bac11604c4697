"""Lesson 4 in words."""

import pandas as pd

from pca_core.i18n import Message, msg
from pca_core.lessons.solvers import COUNT, digits

NAMES = {
    "covariance": msg("Covariance"),
    "svd": msg("SVD"),
    "power": msg("Power iteration"),
    "randomized": msg("Randomized"),
    "incremental": msg("Incremental"),
    "arpack": msg("Sparse (ARPACK)"),
}


def error_takeaway(errors: pd.DataFrame, power: int, revealed: bool) -> Message:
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


def time_takeaway(timings: pd.DataFrame, revealed: bool) -> Message:
    tall, square, wide = (timings.iloc[at] for at in (0, len(timings) // 2, -1))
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
    power = int((errors["covariance"] > 0.01).idxmax())
    return (
        msg("From which condition number is the covariance route wrong by more than 1%? Why there?"),
        msg(
            "From {condition}. Its square uses up nearly all of the 16 digits that a computer keeps. PCA Atlas "
            "changes to SVD by itself, long before that.",
            condition=10**power,
        ),
    )


def time_exercise() -> tuple[Message, Message]:
    return (
        msg("Why is the covariance route slowest on the square table, though all have the same number of cells?"),
        msg(
            "It decomposes a matrix as large as the table's shorter side, at a cost that grows with the cube of that "
            "side. A square table has the longest shorter side."
        ),
    )
