"""The preparation as fitted: the same steps, with the same figures, for any rows."""

from dataclasses import dataclass, replace

import numpy as np

from pca_core.base.arrays import Floats, Ints
from pca_core.prepare.numbers.filling import LowRank, TypicalValues
from pca_core.prepare.numbers.logs import Logs
from pca_core.prepare.numbers.outliers import Caps
from pca_core.prepare.scaling import Scaling
from pca_core.spec import Gaps


@dataclass(frozen=True)
class Rows:
    """Values in their own units, with what the steps need to know about each row."""

    values: Floats
    weights: Floats | None = None
    groups: np.ndarray | None = None  # whose median fills a gap

    def __getitem__(self, which: np.ndarray) -> Rows:
        if which.dtype == bool and which.all():
            return self
        return Rows(*(None if part is None else part[which] for part in (self.values, self.weights, self.groups)))  # type: ignore[arg-type]


@dataclass(frozen=True)
class Steps:
    """What to do, before any figure is known."""

    fill: Gaps | None  # None where there are no gaps
    logged: Ints
    cap: bool
    standardize: bool


@dataclass(frozen=True)
class Recipe:
    """The fitted steps, for rows x indicators. They run in the order: filler, logs, caps, scaling."""

    logs: Logs
    scaling: Scaling
    filler: TypicalValues | LowRank | None = None
    caps: Caps | None = None

    @classmethod
    def fit(cls, rows: Rows, steps: Steps) -> tuple[Recipe, Floats]:
        """The recipe, and these rows as it leaves them before scaling."""
        logs = Logs.fit(rows.values, steps.logged)
        filler: TypicalValues | LowRank | None = None
        if steps.fill == "iterative":
            filler = LowRank.fit(logs.apply(rows.values), rows.weights)
        elif steps.fill is not None:
            filler = TypicalValues.fit(rows.values, rows.weights, rows.groups, mean=steps.fill == "mean")
        draft = cls(logs, Scaling(np.zeros(0), np.zeros(0)), filler)
        values = draft.transform(rows)
        caps = Caps.fit(values, rows.weights) if steps.cap else None
        values = values if caps is None else caps.apply(values)
        return replace(draft, caps=caps, scaling=Scaling.fit(values, rows.weights, steps.standardize)), values

    def fill(self, rows: Rows) -> Floats:
        """The rows without gaps, in their own units."""
        if isinstance(self.filler, LowRank):
            predicted = self.logs.undo(self.filler.apply(self.logs.apply(rows.values)))
            return np.where(np.isnan(rows.values), predicted, rows.values)
        return rows.values if self.filler is None else self.filler.apply(rows.values, rows.groups)

    def transform(self, rows: Rows) -> Floats:
        """Every step but the scaling, which is applied in blocks where it is needed."""
        values = self.logs.apply(self.fill(rows))
        return values if self.caps is None else self.caps.apply(values)
