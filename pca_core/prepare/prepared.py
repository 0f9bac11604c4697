"""What every kind of data offers the methods and the views, once it has become rows of numbers."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from enum import Flag, auto
from functools import cached_property
from typing import Any, ClassVar, Self

import numpy as np
import pandas as pd

from pca_core.base.arrays import Bools, Floats, dense
from pca_core.base.i18n import Message, Translator
from pca_core.base.notices import Notice
from pca_core.codebook.selection import Selection
from pca_core.prepare.scaling import Scaling, unit_mean
from pca_core.prepare.texts.models import Embedder
from pca_core.prepare.wording import Wording
from pca_core.spec import Direction

Plain = dict[str, Any]  # as JSON can hold it
Members = dict[str, bytes]  # of a project's zip, by name
Read = Callable[[str], bytes]  # gives a member


class Feature(Flag):
    """What may be asked of a kind of data."""

    UNITS = auto()  # indicators are measurements: a reader can be shown them, colour by them and have them rebuilt
    RULES = auto()  # the rules for how many components to keep, with `noise_eigenvalues`
    ADEQUACY = auto()  # KMO and Bartlett's test
    RESAMPLING = auto()  # intervals, and the influence of single rows
    RANKING = auto()
    TRENDS = auto()


@dataclass(frozen=True)
class Profiles(ABC):
    """Groups of rows x what describes them, over the rows of the fit and weighted like them."""

    means: pd.DataFrame  # in units that a reader knows
    overall: pd.Series
    deviations: pd.DataFrame  # from all rows, on a scale that the columns share

    @abstractmethod
    def distinctive(self, group: int, most: int) -> pd.Series:
        """The `most` deviations that set one group apart, the strongest first."""

    @abstractmethod
    def description(self, group: int, t: Translator) -> str:
        """A few words to call the group by."""


@dataclass(frozen=True)
class Prepared(ABC):
    """The analysed rows as numbers. A kind of data overrides what it has; the defaults are for one that lacks it."""

    kind: ClassVar[str]  # its name in a project, and in `kinds.KINDS`
    features: ClassVar[Feature]
    wording: ClassVar[Wording]

    selection: Selection
    ids: pd.Index
    indicators: pd.Index
    values: Floats  # rows x indicators, ready but for `scaling`; may be sparse
    active: Bools  # the rows that shape the fit
    given_weights: Floats | None
    scaling: Scaling
    notices: tuple[Notice, ...]

    def has(self, feature: Feature) -> bool:
        return feature in self.features

    @abstractmethod
    def summary(self) -> Message:
        """The preparation in one sentence."""

    @abstractmethod
    def leading_terms(self, readable: pd.Series, correlations: pd.Series) -> tuple[list[str], list[str]]:
        """The terms that rise with one component and those that fall, from its readable and unit loadings."""

    @abstractmethod
    def profiles(self, shares: Floats) -> Profiles:
        """Describes groups, numbered from 1. `shares` (groups x rows) is each row's part of each group's weight."""

    @abstractmethod
    def saved(self) -> tuple[Plain, Members]:
        """Everything that was fitted, as plain values, and any members that it adds to a project."""

    @classmethod
    @abstractmethod
    def restored(
        cls, saved: Plain, read: Read, selection: Selection, notices: tuple[Notice, ...], embedder: Embedder | None
    ) -> Self:
        """The reverse of `saved`, with no refitting. Raises `ValueError` for damage."""

    def readable_loadings(self, loadings: pd.DataFrame, scores: pd.DataFrame) -> pd.DataFrame:
        """What a reader can describe the components by (terms x components), given their `loadings` and `scores`."""
        return loadings

    @property
    def terms(self) -> pd.Index:
        """The names along `readable_loadings`."""
        return self.indicators

    def describe_steps(self) -> list[Notice]:
        """What was done to which cells. Worked out only when asked for, since only a reader needs it."""
        return list(self.notices)

    def noise_eigenvalues(self) -> Floats | None:
        """Draws x components of tables like this one with no correlation in them; None without `Feature.RULES`."""
        return None

    def direction_signs(self, directions: dict[str, Direction]) -> Floats:
        """By indicator: 1 where higher is better, -1 where lower is, else 0."""
        return np.zeros(len(self.indicators))

    def to_original_units(self, scaled: Floats) -> Floats:
        """Rows of the fit's space in the indicators' own units."""
        return self.scaling.undo(scaled)

    @property
    def is_standardized(self) -> bool:
        return False

    @cached_property
    def columns(self) -> pd.Index:
        """The table's column behind each indicator that has one."""
        return self.selection.columns

    @cached_property
    def original(self) -> pd.DataFrame:
        """The indicators in their own units, with gaps filled; no columns without `Feature.UNITS`."""
        return pd.DataFrame(index=self.ids)

    @cached_property
    def was_filled(self) -> pd.DataFrame:
        """Which cells of `original` were gaps."""
        return pd.DataFrame(index=self.ids)

    @property
    def has_filled_gaps(self) -> bool:
        return False

    @cached_property
    def outliers(self) -> pd.Series:
        return pd.Series(False, self.ids)

    @property
    def passages(self) -> pd.Series | None:
        """What each row says in words, for quoting; None where rows say nothing."""
        return self.selection.texts

    @cached_property
    def labels(self) -> pd.Series:
        return self.selection.labels.loc[self.ids]

    @property
    def fit_values(self) -> Floats:
        return self.values if self.active.all() else self.values[self.active]

    @cached_property
    def weights(self) -> Floats | None:
        """Those of the rows in the fit, with a mean of 1."""
        return None if self.given_weights is None else unit_mean(self.given_weights[self.active])

    @cached_property
    def row_weights(self) -> Floats:
        """A weight for every row: 0 outside the fit, and 1 in it where there are no weights."""
        weights = self.active.astype(float)
        weights[self.active] = 1 if self.weights is None else self.weights
        return weights

    def find(self, name: str) -> int | None:
        """The id of the row with this name or, failing that, of the first whose name contains it."""
        if not name.strip():
            return None
        found = self.ids[self.labels == name.strip()]
        found = found if len(found) else self.ids[self.labels.str.contains(name.strip(), case=False, regex=False)]
        return int(found[0]) if len(found) else None

    def scaled(self, rows: np.ndarray | slice | int = slice(None)) -> Floats:
        """These rows, by position, as they enter the fit."""
        return self.scaling.apply(dense(self.values[rows]))
