"""Lesson 1 in words."""

from pca_core.base.i18n import Message, msg
from pca_core.lessons.direction.computation import Cloud, normal_cloud

_LOW, _HIGH = 0.65, 0.85
GUESSES = {
    "low": msg("Under {share:.0%}", share=_LOW),
    "middle": msg("From {low:.0%} to {high:.0%}", low=_LOW, high=_HIGH),
    "high": msg("Over {share:.0%}", share=_HIGH),
}


def right_guess(cloud: Cloud) -> str:
    """The key in `GUESSES` of the range that PC1's share falls in."""
    return "low" if cloud.plane.share < _LOW else "high" if cloud.plane.share > _HIGH else "middle"


def takeaway(cloud: Cloud, revealed: bool, rotated: bool) -> list[Message]:
    """The total variance or, once `revealed`, what PC1 or the turn does, with the eigenvalues."""
    plane = cloud.plane
    if not revealed:
        hint = msg(
            "Drag the slider to turn the line. The variance along it and the residual variance always add up to "
            "{total:,.2f}: what one gains, the other loses.",
            total=plane.total,
        )
        return [hint]
    if rotated:
        lesson = msg("PCA only turns the cloud: no distance changes, and the correlation falls to zero.")
    else:
        lesson = msg(
            "PC1, at {angle:.0f}°, holds the most variance ({share:.1%}) and so leaves the smallest residuals.",
            angle=plane.angle,
            share=plane.share,
        )
    if cloud.population is None:
        return [lesson, msg("The eigenvalues are {sample:,.2f}.", sample=list(plane.eigenvalues))]
    both = {"sample": list(plane.eigenvalues), "population": list(cloud.population)}
    return [lesson, msg("The sample's eigenvalues are {sample:.2f}; the population's are {population:.2f}.", **both)]


def exercise() -> tuple[Message, Message]:
    """A task and its answer, on a cloud without correlation."""
    plane = normal_cloud(correlation=0).plane
    task = msg("Start from the tilted cloud and set the correlation to 0. Where does PC1 point, and what does it hold?")
    return task, msg(
        "Along the variable with the larger variance: {tilt:.0f}° from its axis in this sample, holding "
        "{share:.0%}. Without correlation, PCA only sorts the variables by variance.",
        tilt=min(plane.angle, 180 - plane.angle),
        share=plane.share,
    )
