"""Is this table fit for PCA? KMO, Bartlett's test, and indicators that say the same thing."""

from dataclasses import dataclass
from functools import partial

import numpy as np
import pandas as pd
lazy from scipy.special import chdtrc

from pca_core.base.arrays import Floats, blocks, effective_rows
from pca_core.base.i18n import Message, msg
from pca_core.prepare.prepared import Feature, Prepared

MOST_INDICATORS = 1000
NEAR_DUPLICATE = 0.95  # correlation, from which one indicator all but repeats another
_MOST_PAIRS = 500
_SINGULAR = 1e-11  # of the largest eigenvalue: a smaller one is a rounding error


@dataclass(frozen=True)
class Bartlett:
    """Tests that nothing is correlated: χ² = −(n − 1 − (2p + 5) / 6) ln det R, with p(p − 1) / 2 degrees."""

    chi2: float
    df: int
    p: float


@dataclass(frozen=True)
class Adequacy:
    """KMO is Σr² / (Σr² + Σq²), over the correlations r and partial correlations q of different indicators."""

    rows_per_indicator: float
    correlations: pd.DataFrame | None
    kmo: float | None = None
    kmo_by_indicator: pd.Series | None = None
    bartlett: Bartlett | None = None
    why_undefined: Message | None = None

    @property
    def near_duplicates(self) -> list[tuple[str, str, float]]:
        """Two names and their correlation, for each pair from `NEAR_DUPLICATE` in size; the strongest first."""
        if self.correlations is None:
            return []
        values, names = self.correlations.to_numpy(), self.correlations.index
        pairs = np.argwhere(np.triu(np.abs(values) >= NEAR_DUPLICATE, 1))
        strongest = pairs[np.argsort(-np.abs(values[tuple(pairs.T)]), kind="stable")[:_MOST_PAIRS]]
        return [(names[first], names[second], values[first, second]) for first, second in strongest]


def _correlation_matrix(prepared: Prepared) -> Floats:
    values, weights = prepared.fit_values, prepared.weights
    products = np.zeros((values.shape[1],) * 2)
    for rows in blocks(len(values), values.shape[1]):
        scaled = prepared.scaling.apply(values[rows])
        scaled *= 1 if weights is None else np.sqrt(weights[rows, None])
        products += scaled.T @ scaled
    lengths = np.sqrt(np.diag(products))
    return products / np.outer(lengths, lengths)


def assess(prepared: Prepared) -> Adequacy:
    """KMO and Bartlett's test over the rows of the fit, or the reason why they are undefined."""
    names, columns, count = prepared.indicators, len(prepared.indicators), int(prepared.active.sum())
    rows = effective_rows(prepared.weights, count)
    found = partial(Adequacy, rows / columns)
    if not prepared.has(Feature.ADEQUACY):
        return found(None, why_undefined=prepared.wording.no_adequacy)
    if columns > MOST_INDICATORS:
        why = msg("they are not computed for more than {most} indicators", most=MOST_INDICATORS)
        return found(None, why_undefined=why)
    matrix = _correlation_matrix(prepared)
    correlations = pd.DataFrame(matrix, names, names)
    if count <= columns:
        why = msg("they need more rows ({rows}) than indicators ({columns})", rows=count, columns=columns)
        return found(correlations, why_undefined=why)
    eigenvalues, vectors = np.linalg.eigh(matrix)
    if (null := eigenvalues < _SINGULAR * eigenvalues[-1]).any():
        dependent = list(names[np.linalg.norm(vectors[:, null], axis=1) > 1e-4])
        why = msg("these columns can be computed exactly from one another: {columns}", columns=dependent)
        return found(correlations, why_undefined=why)

    inverse = vectors / eigenvalues @ vectors.T
    partials = inverse / np.sqrt(np.outer(np.diag(inverse), np.diag(inverse)))
    shared, unique = (((part - np.eye(columns)) ** 2).sum(axis=0) for part in (matrix, partials))
    if shared.sum() < 1e-20:
        return found(correlations, why_undefined=msg("no two indicators are correlated"))
    kmo, each = float(shared.sum() / (shared.sum() + unique.sum())), shared / (shared + unique).clip(1e-300)
    chi2 = max(rows - 1 - (2 * columns + 5) / 6, 0) * -np.log(eigenvalues).sum()
    freedom = columns * (columns - 1) // 2
    bartlett = Bartlett(float(chi2), freedom, float(chdtrc(freedom, chi2)))
    return found(correlations, kmo, pd.Series(each, names), bartlett)
