"""What the recipe did to which cells."""

from collections.abc import Iterator

import numpy as np

from pca_core.base.arrays import Bools, Floats
from pca_core.base.i18n import Message, msg
from pca_core.base.notices import Notice, notice
from pca_core.spec import Gaps
lazy from pca_core.prepare.numbers.prepared import Numbers

_MOST_CELLS_LISTED = 1000


def _fill_method(fill: Gaps | None, group: str | None) -> Message:
    if fill == "iterative":
        return msg("values predicted by iterative PCA")
    if group is not None:
        return msg("the median within each {group}", group=group)
    return msg("the mean") if fill == "mean" else msg("the median")


def step_notices(prepared: Numbers) -> Iterator[Notice]:
    """A notice for each step that changed anything, in the order of the steps."""
    recipe, names, logs = prepared.recipe, prepared.indicators, prepared.recipe.logs

    def listed(which: Bools, values: Floats) -> list[Message]:
        return [
            msg("{row}, {column} ({value})", row=prepared.labels.iloc[row], column=names[at], value=values[row, at])
            for row, at in np.argwhere(which)[:_MOST_CELLS_LISTED]
        ]

    if prepared.has_filled_gaps:
        gaps, method = prepared.was_filled.to_numpy(), _fill_method(prepared.steps.fill, prepared.gap_group)
        cells = listed(gaps, prepared.original.to_numpy())
        yield notice(
            "filled", "Gaps ({count}) were filled with {method}: {cells}.", count=gaps.sum(), method=method, cells=cells
        )
    if plain := list(names[logs.columns[logs.knees == 0]]):
        yield notice("logged", "Natural logs were taken of {columns}.", columns=plain)
    if signed := list(names[logs.columns[logs.knees > 0]]):
        yield notice(
            "logged_signed", "A log that allows zeros and negatives (asinh) was taken of {columns}.", columns=signed
        )
    if recipe.caps is not None and (capped := prepared.was_capped).any():
        cells = listed(capped, logs.undo(prepared.values))
        yield notice("capped", "Extreme values ({count}) were capped: {cells}.", count=capped.sum(), cells=cells)
    if prepared.is_standardized:
        yield notice("standardized", "Each indicator was standardised to mean 0 and standard deviation 1.")
    else:
        yield notice("centred", "Each indicator was centred only, so those with large numbers count for more.")
