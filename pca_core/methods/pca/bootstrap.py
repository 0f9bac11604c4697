"""How far the components would move with other rows: a bootstrap that refits the preparation too."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
lazy from scipy.optimize import linear_sum_assignment

from pca_core.base.arrays import Floats, Ints, canonical_order, cosines, generator
from pca_core.base.progress import counting
from pca_core.methods.pca.components import Components
from pca_core.methods.pca.decomposition import Decomposition, leading
from pca_core.methods.pca.quality import NORMAL_975, Quality
from pca_core.methods.pca.rotation import rotate
from pca_core.prepare.numbers.prepared import READ_FROM, Numbers
from pca_core.prepare.numbers.recipe import Recipe, Rows, Steps

EXTRA_COMPONENTS = 3  # components beyond those kept, which a kept one may trade places with
_TOO_CLOSE = 0.15  # share of resamples in which two components trade places
_FEWEST_ROWS, _MOST_ROWS = 8, 3000  # to resample at all, and in one resample
MOST_INDICATORS = 5000


@dataclass(frozen=True)
class Uncertainty:
    """95% intervals, and which components cannot be told apart. The frames are indicators x components."""

    resamples: int
    rows_drawn: int | None  # where fewer than all rows were drawn each time
    eigenvalue_intervals: Floats  # components x 2, for the first few
    low: pd.DataFrame  # of the loadings
    high: pd.DataFrame
    unsteady: pd.DataFrame  # large enough to be read, yet the interval includes zero
    moved: Floats  # for each unrotated component, the share of resamples in which it changed place
    too_close: list[tuple[int, int]]  # pairs of unrotated components, from 1

    def with_flips(self, flipped: frozenset[str]) -> Uncertainty:
        low, high, keys = self.low.copy(), self.high.copy(), list(flipped)
        low[keys], high[keys] = -self.high[keys], -self.low[keys]
        return replace(self, low=low, high=high)


def refit(rows: Rows, steps: Steps, count: int) -> tuple[Floats, Floats]:
    """The first `count` eigenvalues and axes (indicators x count) of these rows, prepared afresh."""
    recipe, values = Recipe.fit(rows, steps)
    return leading(values, recipe.scaling, rows.weights, count)


def resample_count(rows: int, columns: int, steps: Steps) -> int:
    """As many as fit in a fixed amount of arithmetic, so that the result does not depend on the machine."""
    work = rows * columns * (min(rows, columns) + 20) + 200_000
    work *= {None: 1, "iterative": 30}.get(steps.fill, 3)
    return int(np.clip(2e8 / work, 100, 500))


def draws(order: Ints, resamples: int, most_rows: int = _MOST_ROWS) -> Iterator[Ints]:
    """Rows drawn with replacement from `order`, which must not depend on the file's order."""
    rng = generator()
    for _ in counting(range(resamples)):
        yield order[rng.integers(len(order), size=min(len(order), most_rows))]


def match(reference: Floats, found: Floats) -> tuple[Floats, Ints]:
    """`found` (refits x indicators x k) in the order and sign of `reference`, and where each column came from."""
    agreement = np.nan_to_num(cosines(reference, found))
    places = np.array([linear_sum_assignment(-np.abs(each))[1] for each in agreement])
    flips = np.where(np.take_along_axis(agreement, places[..., None], axis=2)[..., 0] < 0, -1, 1)
    return np.take_along_axis(found, places[:, None, :], axis=2) * flips[:, None, :], places


def rotated_like(components: Components, refits: Floats) -> Floats:
    """A stack of refits' loadings, rotated to the maximum that matches the components, in their order and sign.

    A project keeps the rotation that it was saved with, which may lie off the maximum. The refits are then turned as
    far off theirs, so that they differ from it only by what the rows do.
    """
    own, rotation = components.subspace.loadings, components.rotation
    turn = rotate(own, rotation, near=components.loadings.to_numpy())
    matched, _ = match(own @ turn, refits @ rotate(refits, rotation, near=own @ turn))
    return matched @ np.linalg.solve(turn, components.turn)


def _loading_intervals(estimate: Floats, resampled: Floats, shrink: float, are_correlations: bool) -> Floats:
    """Centred on the estimate. Percentiles of the resamples would carry its bias twice, and cover too seldom."""
    if are_correlations:  # their errors are even-handed only on Fisher's z scale
        estimate, resampled = (np.arctanh(part.clip(-1 + 1e-9, 1 - 1e-9)) for part in (estimate, resampled))
    reach = np.quantile(np.abs(resampled - estimate), 0.95, axis=0) * shrink
    ends = np.array([estimate - reach, estimate + reach])
    return np.tanh(ends) if are_correlations else ends


def _refits(rows: Rows, steps: Steps, count: int, drawn: Iterator[Ints]) -> tuple[Floats, Floats]:
    """Eigenvalues (resamples x count) and loadings (resamples x indicators x count)."""
    eigenvalues, axes = map(np.array, zip(*(refit(rows[taken], steps, count) for taken in drawn), strict=True))
    return eigenvalues, axes * np.sqrt(eigenvalues)[:, None, :]


def _too_close(eigenvalues: Floats, spreads: Floats, places: Ints, is_whole: bool) -> list[tuple[int, int]]:
    """Neighbours that often trade places. Resamples of a part trade too often, so there the gap in ln λ decides."""
    if is_whole:
        is_close = (places[:, :-1] == np.arange(1, len(eigenvalues))).mean(axis=0) >= _TOO_CLOSE
    else:
        is_close = -np.diff(np.log(eigenvalues.clip(1e-300))) < np.hypot(spreads[:-1], spreads[1:])
    return [(at + 1, at + 2) for at in np.flatnonzero(is_close).tolist()]


def bootstrap(
    prepared: Numbers, fit: Decomposition, components: Components, resamples: int | None = None
) -> Uncertainty | None:
    """Refits on rows drawn with replacement. None for a table too wide to refit so often, or too short to resample."""
    kept, rows = len(components.keys), prepared.rows[prepared.active]
    total, columns = rows.values.shape
    if columns > MOST_INDICATORS or total < _FEWEST_ROWS:
        return None
    count = max(min(kept + EXTRA_COMPONENTS, fit.rank), kept)
    # A large table is resampled in part; errors shrink with the root of the rows, so they are scaled to the whole.
    drawn = min(total, max(_MOST_ROWS, 3 * columns))
    shrink = np.sqrt(drawn / total)
    resamples = resamples or resample_count(drawn, columns, prepared.steps)
    order = canonical_order(components.subspace.scores[prepared.active])
    eigenvalues, loadings = _refits(rows, prepared.steps, count, draws(order, resamples, drawn))

    matched, places = match(fit.axes(count), loadings)
    if components.rotation == "none":
        resampled = matched[..., :kept] * np.sign((fit.axes(kept) * components.axes.to_numpy()).sum(axis=0))
    else:
        resampled = rotated_like(components, loadings[..., :kept])

    are_correlations = prepared.is_standardized and components.rotation != "promax"
    low, high = _loading_intervals(components.loadings.to_numpy(), resampled, shrink, are_correlations)
    spreads = np.log(np.take_along_axis(eigenvalues, places, axis=1).clip(1e-300)).std(axis=0).clip(max=5) * shrink
    pairs = _too_close(fit.eigenvalues[:count], spreads, places, drawn == total)
    return Uncertainty(
        resamples=resamples,
        rows_drawn=None if drawn == total else drawn,
        eigenvalue_intervals=fit.eigenvalues[:count, None] * np.exp(np.outer(spreads, [-NORMAL_975, NORMAL_975])),
        low=pd.DataFrame(low, prepared.indicators, components.keys),
        high=pd.DataFrame(high, prepared.indicators, components.keys),
        unsteady=(Quality(prepared, components).unit_loadings.abs() >= READ_FROM) & (low < 0) & (high > 0),
        moved=(places != np.arange(count)).mean(axis=0),
        too_close=[pair for pair in pairs if pair[0] <= kept],
    )
