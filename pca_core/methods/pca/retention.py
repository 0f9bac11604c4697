"""How many components to keep, by four rules."""

from dataclasses import dataclass

import numpy as np

from pca_core.base.arrays import Floats
from pca_core.base.notices import Notice, notice, warning
from pca_core.methods.pca.decomposition import Decomposition
from pca_core.prepare.prepared import Prepared
from pca_core.spec import Rule

_LEVEL = 0.95
_CLOSE = (0.02, 0.12)  # chances under noise near enough to 5% for another seed, or a little data, to tip them


@dataclass(frozen=True)
class Noise:
    """Parallel analysis: the eigenvalues that a table of this shape shows with no correlation in it."""

    limits: Floats  # the 95th percentile for each component
    beaten: int  # how many components pass theirs, up to the first that fails
    close_call: int | None  # a component, from 1, that only just passed or failed
    draws: int


def parallel_analysis(prepared: Prepared, fit: Decomposition) -> Noise | None:
    """The fit's eigenvalues against those of noise (Horn, 1965); None for a kind of data with no model of noise."""
    if (null := prepared.noise_eigenvalues()) is None:
        return None
    eigenvalues = fit.eigenvalues
    null = np.pad(null, ((0, 0), (0, len(eigenvalues))), mode="edge")[:, : len(eigenvalues)]
    limits = np.quantile(null, _LEVEL, axis=0)
    beaten = int(np.argmin(np.append(eigenvalues > limits, False)))
    chances = (null >= eigenvalues).mean(axis=0)
    close = [at + 1 for at in (beaten - 1, beaten) if 0 <= at < len(chances) and _CLOSE[0] < chances[at] < _CLOSE[1]]
    return Noise(limits, beaten, close[-1] if close else None, len(null))


def elbow(values: Floats) -> int:
    """The position, from 0, that lies furthest under the line from the first value to the last."""
    return int(np.argmax(np.linspace(values[0], values[-1], len(values)) - values))


def count_by_rule(rule: Rule, fit: Decomposition, threshold: float, standardized: bool) -> int | None:
    """For the three rules that need no simulation; None where one does not apply."""
    if rule == "cumulative":
        return min(int(np.searchsorted(np.cumsum(fit.explained), threshold - 1e-12)) + 1, len(fit.eigenvalues))
    if rule == "elbow":
        return max(elbow(fit.eigenvalues), 1)
    return int((fit.eigenvalues > 1 + 1e-12).sum()) if standardized else None


def count_notices(asked_for: int | None, kept: int) -> list[Notice]:
    """A warning where fewer components are `kept` than were asked for."""
    if asked_for is None or asked_for <= kept:
        return []
    return [warning("fewer_components", "This table gives only {count} components; all are kept.", count=kept)]


def noise_notices(noise: Noise, kept: int) -> list[Notice]:
    """Whether fewer than the `kept` components beat noise, and whether one is a close call."""
    notices = []
    if noise.beaten == 0:
        notices.append(
            warning("only_noise", "No component beats noise: random numbers would show patterns as strong as these.")
        )
    elif noise.beaten < kept:
        notices.append(
            notice(
                "partly_noise",
                "Components that beat noise: {beaten} of the {kept} kept.",
                beaten=noise.beaten,
                kept=kept,
            )
        )
    if noise.close_call is not None:
        notices.append(
            notice(
                "close_call",
                "Component {number} is a close call: it lies at the edge of what noise gives in {draws} draws.",
                number=noise.close_call,
                draws=noise.draws,
            )
        )
    return notices
