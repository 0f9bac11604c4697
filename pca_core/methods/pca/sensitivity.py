"""How far the components depend on one row, or on the way that gaps were filled."""

from dataclasses import replace

import numpy as np
import pandas as pd

from pca_core.base.arrays import correlations, cosines
from pca_core.base.notices import InputError
from pca_core.base.progress import counting
from pca_core.methods.pca.bootstrap import match, refit
from pca_core.methods.pca.components import Subspace
from pca_core.methods.pca.decomposition import decompose
from pca_core.prepare.numbers.prepared import Numbers, prepare_numbers
from pca_core.spec import Gaps, PrepareSpec

_WAYS_OF_FILLING: list[Gaps] = ["group_median", "median", "mean", "iterative", "drop"]
_CELLS_REFITTED, _ROWS_TRIED = 2e6, (3, 200)  # in all; and the fewest and the most


def turn_without_each_row(prepared: Numbers, subspace: Subspace) -> pd.Series:
    """Degrees by which PC1 turns when a row is left out, largest first.

    A large table refits only its likeliest rows: those far out both along PC1 and across it.
    """
    rows, first = prepared.rows[prepared.active], subspace.scores[prepared.active, 0]
    across = (prepared.scaling.squared_lengths(prepared.fit_values) - first**2).clip(0)
    pull = first**2 * across * prepared.row_weights[prepared.active] ** 2
    tried = np.argsort(-pull)[: int(np.clip(_CELLS_REFITTED / rows.values.size, *_ROWS_TRIED))]
    angles = []
    for row in counting(list(tried)):
        axis = refit(rows[np.arange(len(first)) != row], prepared.steps, 1)[1]
        angles.append(np.degrees(np.arccos(min(abs(cosines(subspace.axes[:, :1], axis)[0, 0]), 1))))
    return pd.Series(angles, prepared.ids[prepared.active][tried]).sort_values(ascending=False)


def compare_fillings(prepared: Numbers, spec: PrepareSpec, subspace: Subspace) -> pd.DataFrame:
    """For each way of filling, how like the present result it is: the worst congruence, and how far scores move."""
    count, found = len(subspace.eigenvalues), {}
    for way in counting(_WAYS_OF_FILLING):
        try:
            other = prepare_numbers(prepared.selection, replace(spec, gaps=way))
        except InputError:
            continue  # dropping every row with a gap can leave too few
        fit = decompose(other.fit_values, other.scaling, other.weights)
        lacks_groups = way == "group_median" and other.gap_group is None
        if lacks_groups or not other.indicators.equals(prepared.indicators) or len(fit.eigenvalues) < count:
            continue
        axes = match(subspace.axes, fit.axes(count)[None])[0][0]
        shared = other.ids.intersection(prepared.ids)
        theirs = other.scaling.project(other.values, axes[:, :1])[other.ids.get_indexer(shared)]
        ours = subspace.scores[prepared.ids.get_indexer(shared), :1]
        shifts = np.abs(theirs - ours)[:, 0] / np.sqrt(subspace.eigenvalues[0])
        found[way] = {
            "rows": len(other.ids),
            "congruence": np.diag(cosines(subspace.axes, axes)).min(),
            "score_correlation": correlations(ours, theirs)[0, 0],
            "largest_shift": shifts.max(),
            "moves_most": prepared.labels[shared[shifts.argmax()]] if shifts.max() > 1e-9 else "",
        }
    return pd.DataFrame.from_dict(found, orient="index")
