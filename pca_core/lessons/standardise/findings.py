"""Lesson 3 in words."""

from pca_core.base.i18n import Message, msg
from pca_core.lessons.standardise.computation import People, Scree, lucky_draws, makeup, people

UNITS = {"taka": msg("Taka"), "thousand": msg("Thousands of taka"), "lakh": msg("Lakhs of taka")}
LEADERS = {"income": msg("Income"), "age": msg("Age"), "both": msg("A mix of both")}
_NEARLY_ALL = 0.9  # of PC1: past this, its line looks like that column's axis


def leader(found: People) -> str:
    """The key in `LEADERS` of what PC1 follows without standardising."""
    income, age = makeup(found.centred)
    return "income" if income > _NEARLY_ALL else "age" if age > _NEARLY_ALL else "both"


def units_takeaway(found: People, revealed: bool) -> Message:
    """The two standard deviations or, once `revealed`, income's part in PC1 both ways."""
    if not revealed:
        income, age = found.standardised.scaling.scale
        return msg(
            "In these units the standard deviation of income is {income}, and that of age is {age}. PCA sees only "
            "the numbers, not what they measure.",
            income=income,
            age=age,
        )
    return msg(
        "Centred only, income makes up {raw:.0%} of PC1, and another unit gives another answer. Standardised, it "
        "makes up {standardised:.0%} in any unit. Standardise whenever units differ.",
        raw=makeup(found.centred)[0],
        standardised=makeup(found.standardised)[0],
    )


def noise_takeaway(real: Scree, noise: Scree, revealed: bool) -> Message:
    """The districts' first share or, once `revealed`, how many components of each table beat noise."""
    if not revealed:
        return msg(
            "The districts' first component holds {share:.0%} of the variance. The other table is random numbers: "
            "no column has anything to do with another.",
            share=real.share,
        )
    return msg(
        "Noise slopes too: its PC1 holds {share:.0%}, and {above} of its {count} eigenvalues exceed 1. Keep components "
        "only until one falls under the dashed line: {real} for the districts, {beaten} for this noise.",
        share=noise.share,
        above=int((noise.eigenvalues > 1).sum()),
        count=len(noise.eigenvalues),
        real=real.beaten,
        beaten=noise.beaten,
    )


def units_exercise() -> tuple[Message, Message]:
    """A task and its answer, on income in lakhs."""
    task = msg("Measure income in lakhs of taka. Nobody is richer or poorer; what does PC1 follow now, and why?")
    return task, msg(
        "Age, which now has the larger numbers and makes up {share:.0%} of PC1. The standardised picture does "
        "not move.",
        share=makeup(people("lakh").centred)[1],
    )


def noise_exercise(shape: str) -> tuple[Message, Message]:
    """A task, and an answer that names the lucky draws of this shape."""
    task = msg("Try other draws of noise. Does the first bar ever clear the dashed line? What do more rows change?")
    return task, msg(
        "In the long run one draw in twenty does, since the line is the 95th percentile of noise: try {draws}. "
        "More rows bring the bars and the line closer to 1, but about half of the bars still exceed 1.",
        draws=lucky_draws(shape),
    )
