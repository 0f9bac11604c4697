"""What `project.json` holds, each part with the way there and back.

A change here, to `Spec` or to what a kind of data saves needs a new version and a migration.
"""

from collections.abc import Iterable
from typing import Any, Literal, Self

import numpy as np
import pandas as pd
from pydantic import BaseModel, ConfigDict

from pca_core.analysis.project.notices import SavedMessage, SavedNotice
from pca_core.base.arrays import Floats
from pca_core.base.notices import Notice
from pca_core.codebook.dataset import Dataset
from pca_core.codebook.placing import Placing
from pca_core.codebook.reasons import Reason
from pca_core.codebook.roles import Roles
from pca_core.codebook.selection import Selection, indicator_values, row_weights
from pca_core.methods.clusters.clustering import Clustering
from pca_core.methods.pca.components import Components, Subspace
from pca_core.places.gazetteer import Level
from pca_core.prepare.prepared import Prepared
from pca_core.reading.table import Table
from pca_core.spec import Role, Rotation, Spec, View

FORMAT = "pca-atlas-project"
VERSION = 3


class _Saved(BaseModel):
    model_config = ConfigDict(extra="forbid", ser_json_inf_nan="strings")


def saved_notices(notices: Iterable[Notice]) -> list[SavedNotice]:
    return [SavedNotice.of(each) for each in notices]


def restored_notices(saved: list[SavedNotice]) -> tuple[Notice, ...]:
    return tuple(each.notice() for each in saved)


class SavedFile(_Saved):
    use: Literal["table", "joined", "boundaries", "later"]
    name: str
    sha256: str  # also its name in the zip's files/ folder
    credit: SavedMessage | None


class SavedPlacing(_Saved):
    column: str
    level: Level
    matches: dict[str, str | None]


class SavedDataset(_Saved):
    """What was decided about the columns. `restored` takes the saved table, and guesses nothing."""

    roles: dict[str, tuple[Role, str]]  # role and reason, in the file's order
    placing: SavedPlacing | None
    denominator: str | None
    weight: str | None
    division_columns: list[str]
    notices: list[SavedNotice]

    @classmethod
    def of(cls, dataset: Dataset) -> Self:
        roles = zip(dataset.roles.role.items(), dataset.roles.reason, strict=True)
        placing = SavedPlacing.model_validate(dataset.placing, from_attributes=True) if dataset.placing else None
        return cls(
            roles={name: (role, reason.name) for (name, role), reason in roles},
            placing=placing,
            denominator=dataset.denominator,
            weight=dataset.weight,
            division_columns=list(dataset.division_columns),
            notices=saved_notices(dataset.table.notices),
        )

    def restored(self, frame: pd.DataFrame) -> Dataset:
        table, placing = Table.from_frame(frame[list(self.roles)], restored_notices(self.notices)), None
        roles = Roles(
            pd.Series([role for role, _ in self.roles.values()], table.columns, dtype=object),
            pd.Series([Reason[reason] for _, reason in self.roles.values()], table.columns),
        )
        if (found := self.placing) is not None:
            codes = table.as_text(found.column).map(found.matches).astype("str")
            placing = Placing(found.column, found.level, codes, found.matches)
        return Dataset(table, roles, placing, self.denominator, self.weight, tuple(self.division_columns))


class SavedSelection(_Saved):
    """The rows and columns that were analysed. `restored` takes their values from the dataset."""

    ids: list[int]
    columns: list[str]
    passive: list[int]
    year: str | None
    notices: list[SavedNotice]

    @classmethod
    def of(cls, selection: Selection) -> Self:
        return cls(
            ids=selection.ids.tolist(),
            columns=selection.columns.tolist(),
            passive=selection.ids[selection.passive].tolist(),
            year=selection.year,
            notices=saved_notices(selection.notices),
        )

    def restored(self, dataset: Dataset) -> Selection:
        columns, counts = pd.Index(self.columns, dtype="str"), dataset.roles.because(Reason.AS_RATE)
        values = indicator_values(dataset.table.numbers, columns, counts, dataset.denominator).loc[self.ids]
        values = values.replace([np.inf, -np.inf], np.nan)
        has_gaps, passive = bool(values.isna().any(axis=None)), values.index.isin(self.passive)
        weights, notices = row_weights(dataset, values.index), restored_notices(self.notices)
        return Selection(dataset, values, columns, has_gaps, passive, weights, self.year, notices)


class SavedPrepared(_Saved):
    kind: str
    fitted: dict[str, Any]  # as that kind's `saved` gives it
    notices: list[SavedNotice]


class SavedModel(_Saved):
    """The kept components and the clusters. `restored` gives the components, with no refitting."""

    axes: Floats  # indicators x kept, before rotation
    eigenvalues: Floats
    rotation: Rotation
    turn: Floats
    variances: dict[str, float]
    clusters: list[int]  # for each prepared row
    cluster_notices: list[SavedNotice]  # why that number was suggested

    @classmethod
    def of(cls, components: Components, clusters: Clustering) -> Self:
        return cls(
            axes=components.subspace.axes,
            eigenvalues=components.subspace.eigenvalues,
            rotation=components.rotation,
            turn=components.turn,
            variances=components.variances.to_dict(),
            clusters=clusters.numbers.tolist(),
            cluster_notices=saved_notices(each for each in clusters.notices if each.code == "lopsided_split"),
        )

    def restored(self, prepared: Prepared, total_variance: float) -> Components:
        subspace = Subspace(self.axes, self.eigenvalues, prepared.scaling.project(prepared.values, self.axes))
        variances = pd.Series(self.variances)
        return Components(
            subspace, prepared.ids, prepared.indicators, self.turn, variances, total_variance, self.rotation
        )


class Project(_Saved):
    """The whole of `project.json`."""

    format: Literal["pca-atlas-project"]
    version: int
    spec: Spec
    view: View
    files: list[SavedFile]
    # All four or none. A step of a stored history has none, and its results are computed again.
    dataset: SavedDataset | None = None
    selection: SavedSelection | None = None
    prepared: SavedPrepared | None = None
    model: SavedModel | None = None
