"""Lesson 2 in words."""

from pca_core.base.i18n import Message, msg
from pca_core.lessons.steps.computation import PRESET, Working, work_out

STEPS = {
    "centre": msg("Centre"),
    "covariance": msg("Covariance"),
    "eigenvectors": msg("Eigenvectors"),
    "projection": msg("Projection"),
    "svd": msg("By SVD"),
    "compare": msg("Beside scikit-learn"),
}


def _signs(working: Working) -> Message:
    if working.is_tied:
        return msg("The eigenvalues are equal, so any two perpendicular axes are right, and the routes may differ.")
    if flipped := working.flipped():
        return msg(
            "All three agree, but for the sign of {components}. An axis and its opposite are the same line, so each "
            "program picks one by a rule of its own.",
            components=flipped,
        )
    return msg("All three agree, here even in sign. They need not: an axis and its opposite are the same line.")


def takeaway(working: Working, step: str) -> Message:
    """What `step`, a key of `STEPS`, does to this table."""
    plane, divisor = working.plane, len(working.plane.values) - 1
    if working.is_one_point:
        return msg("All rows are the same, so there is no variance and no direction to find. Change a cell.")
    if step == "compare":
        return _signs(working)
    return {
        "centre": msg(
            "Subtract each column's mean, {means}. The points keep their shape, and now sit around the origin.",
            means=list(plane.scaling.centre),
        ),
        "covariance": msg(
            "Multiply the centred columns in pairs, add up, and divide by n − 1 = {divisor}. The diagonal holds the "
            "variances; the other number says how x and y move together.",
            divisor=divisor,
        ),
        "eigenvectors": msg(
            "The eigenvectors of the covariance matrix are the axes. The eigenvalues, {eigenvalues:,.3f}, are the "
            "variances along them.",
            eigenvalues=list(plane.eigenvalues),
        ),
        "projection": msg(
            "A score is a centred row times an axis: where the point falls on that line. PC1 alone keeps {share:.0%} "
            "of the variance.",
            share=plane.share,
        ),
        "svd": msg(
            "SVD finds the same axes with no covariance matrix. An eigenvalue is s²/(n − 1): {singular:,.3f}² / "
            "{divisor} = {eigenvalue:,.3f}.",
            singular=working.singular_values[0],
            divisor=divisor,
            eigenvalue=working.svd.eigenvalues[0],
        ),
    }[step]


def exercise() -> tuple[Message, Message]:
    """A task and its answer, on doubling a column."""
    before, after = work_out(PRESET).plane, work_out(tuple((x, 2 * y) for x, y in PRESET)).plane
    task = msg("Start from the three points on a line and double every y. What happens to PC1 and to the eigenvalues?")
    return task, msg(
        "PC1 tilts towards y, from {before:.0f}° to {after:.0f}°, and its eigenvalue grows from {small} to "
        "{large}. The second stays at 0, since the points still lie on one line.",
        before=before.angle,
        after=after.angle,
        small=round(before.eigenvalues[0], 6),
        large=round(after.eigenvalues[0], 6),
    )
