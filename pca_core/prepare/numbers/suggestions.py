"""What would help this table, with the reasons. Nothing here is applied unasked."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from pca_core.base.arrays import spread_positions
from pca_core.base.i18n import Message, msg
from pca_core.codebook.directions import suggested_direction
from pca_core.prepare.numbers.logs import Logs
from pca_core.prepare.numbers.outliers import far_rows
from pca_core.prepare.numbers.prepared import Numbers
from pca_core.spec import Direction, Spec

_SKEWED = 2.0  # past this, a few large values make up most of a column's variance
_HELPED = 0.8  # of the skewness: a log that leaves more is not worth the loss of the unit
_MOST_ROWS, _MOST_COLUMNS = 20_000, 2000  # that are looked at


@dataclass(frozen=True)
class Suggestions:
    """The columns to log, the rows that call for caps, and directions for columns that have none yet."""

    logs: list[str]
    capped_for: list[str]
    directions: dict[str, Direction]

    @property
    def reasons(self) -> list[Message]:
        reasons = []
        if self.logs:
            reasons.append(
                msg("Take logs of {columns:short}: a few very large values would dominate.", columns=self.logs)
            )
        if self.capped_for:
            reasons.append(msg("Cap extreme values, to limit the pull of {rows}.", rows=self.capped_for))
        if self.directions:
            reasons.append(msg("Accept the directions suggested for {columns:short}.", columns=list(self.directions)))
        return reasons

    def changes(self, spec: Spec) -> dict[str, object]:
        """The edit of `spec` that takes them all, by path."""
        return {
            "prepare.logs": (*spec.prepare.logs, *self.logs),
            "prepare.outliers": "cap" if self.capped_for else spec.prepare.outliers,
            "directions": spec.directions | self.directions,
        }


def suggest(prepared: Numbers | None, directions: dict[str, Direction]) -> Suggestions:
    """Logs, caps and directions that would help; none where there is no table of numbers, or a very wide one."""
    if prepared is None or len(prepared.indicators) > _MOST_COLUMNS:
        return Suggestions([], [], {})
    rows = spread_positions(len(prepared.ids), _MOST_ROWS)
    values = prepared.values[rows]
    before = pd.DataFrame(values).skew().to_numpy()
    skewed = np.setdiff1d(np.flatnonzero(before > _SKEWED), prepared.steps.logged)
    after = pd.DataFrame(Logs.fit(values, skewed).apply(values)[:, skewed]).skew().abs().to_numpy()
    helped = skewed[after < _HELPED * before[skewed]]
    untreated = not prepared.steps.cap and not prepared.held_out.any()
    far = rows[far_rows(Logs.fit(values, helped).apply(values))] if untreated else rows[:0]
    guessed = {name: suggested_direction(name) for name in prepared.columns if name not in directions}
    return Suggestions(
        list(prepared.indicators[helped]),
        prepared.labels.iloc[far].tolist(),
        {name: direction for name, direction in guessed.items() if direction != "neither"},
    )
