"""Opens a project. Its saved results stand until a choice that they depend on changes, whatever this release would
guess.
"""

import json
import zipfile
from pathlib import PureWindowsPath
from typing import Any

import numpy as np
import pandas as pd

from pca_core.analysis import Analysis
from pca_core.analysis.project import schema
from pca_core.base.arrays import Ints
from pca_core.base.i18n import ENGLISH
from pca_core.base.limits import ZIP_DAMAGE, open_zip
from pca_core.base.notices import InputError, Notice
from pca_core.codebook.dataset import Dataset
from pca_core.codebook.placing import Placing
from pca_core.codebook.reasons import Reason
from pca_core.codebook.roles import Roles
from pca_core.codebook.selection import Selection, indicator_values, row_weights
from pca_core.methods.clusters.search import ClusterSearch
from pca_core.methods.pca.components import Components, Subspace
from pca_core.prepare.kinds import KINDS
from pca_core.reading.parquet import read_parquet
from pca_core.reading.table import Table
from pca_core.sources import Source, Sources

_DATASET = ("sources.table", "sources.joined", "reading", "joins", "columns")
_PREPARED = (*_DATASET, "rows", "prepare", "text_model")
_KEPT = (*_PREPARED, "components.count", "components.rule", "components.threshold")


class _SavedSearch(ClusterSearch):
    """Gives the saved split for its number of clusters, and suggests that number."""

    def keep(self, numbers: list[int], notices: list[Notice], was_suggested: bool) -> None:
        self._saved = np.unique(np.array(numbers)[self.rows], return_inverse=True)[1]
        self._suggestion = (int(self._saved.max()) + 1, notices) if was_suggested else None

    def _labels(self, count: int) -> Ints:
        return self._saved if count == self._saved.max() + 1 else super()._labels(count)

    def suggestion(self) -> tuple[int, list[Notice]]:
        return self._suggestion or super().suggestion()


def _notices(saved: list[schema.SavedNotice]) -> tuple[Notice, ...]:
    return tuple(each.notice() for each in saved)


def _sources(project: schema.Project, archive: zipfile.ZipFile) -> Sources:
    by_use: dict[str, list[Any]] = {"table": [], "joined": [], "boundaries": [], "later": []}
    for file in project.files:
        # The reproducing script opens a file by its name, so no folder is kept, with either kind of slash.
        name = PureWindowsPath(file.name).name
        source = Source(name, archive.read(f"files/{file.sha256}"), file.credit.message() if file.credit else None)
        if source.digest != file.sha256:
            raise ValueError("a file was altered")
        by_use[file.use].append(source)
    return Sources(
        by_use["table"][0], tuple(by_use["joined"]), *(next(iter(by_use[use]), None) for use in ("boundaries", "later"))
    )


def _dataset(saved: schema.SavedDataset, frame: pd.DataFrame) -> Dataset:
    table = Table.from_frame(frame[list(saved.roles)], _notices(saved.notices))
    roles = Roles(
        pd.Series([role for role, _ in saved.roles.values()], table.columns, dtype=object),
        pd.Series([Reason[reason] for _, reason in saved.roles.values()], table.columns),
    )
    placing = None
    if (found := saved.placing) is not None:
        placing = Placing(
            found.column, found.level, table.as_text(found.column).map(found.matches).astype("str"), found.matches
        )
    return Dataset(table, roles, placing, saved.denominator, saved.weight, tuple(saved.division_columns))


def _selection(saved: schema.SavedSelection, dataset: Dataset) -> Selection:
    columns, counts = pd.Index(saved.columns, dtype="str"), dataset.roles.because(Reason.AS_RATE)
    values = indicator_values(dataset.table.numbers, columns, counts, dataset.denominator).loc[saved.ids]
    values = values.replace([np.inf, -np.inf], np.nan)
    has_gaps, passive = bool(values.isna().any(axis=None)), values.index.isin(saved.passive)
    return Selection(
        dataset,
        values,
        columns,
        has_gaps,
        passive,
        row_weights(dataset, values.index),
        saved.year,
        _notices(saved.notices),
    )


def _restore(project: schema.Project, archive: zipfile.ZipFile) -> Analysis:
    spec, model = project.spec, project.model
    analysis = Analysis(_sources(project, archive), spec)
    analysis.pin("dataset", _DATASET, _dataset(project.dataset, read_parquet(archive.read("table.parquet"))))
    analysis.pin("selection", (*_DATASET, "rows"), _selection(project.selection, analysis.dataset))
    saved = project.prepared
    prepared = KINDS[saved.kind].restored(
        saved.fitted, archive.read, analysis.selection, _notices(saved.notices), analysis.embedder
    )
    analysis.pin("prepared", _PREPARED, prepared)

    axes = np.array(model.axes)
    subspace = Subspace(axes, np.array(model.eigenvalues), prepared.scaling.project(prepared.values, axes))
    analysis.pin("count", _KEPT, len(model.eigenvalues))
    analysis.pin("subspace", _KEPT, subspace)
    total = analysis.fit.total_variance
    components = Components(
        subspace,
        prepared.ids,
        prepared.indicators,
        np.array(model.turn),
        pd.Series(model.variances),
        total,
        model.rotation,
    )
    analysis.pin("unnamed_components", (*_KEPT, "components.rotation", "directions"), components)
    search = _SavedSearch(subspace.scores, prepared.active, prepared.weights, spec.clusters.method)
    search.keep(model.clusters, list(_notices(model.cluster_notices)), spec.clusters.count is None)
    analysis.pin("cluster_search", (*_KEPT, "clusters.method"), search)

    # Whatever is inconsistent must show now, as a damaged file, and not later as a fault on some page.
    if not np.isfinite(analysis.components.scores.to_numpy()).all() or len(spec.joins) != len(analysis.sources.joined):
        raise ValueError("the parts do not fit together")
    for each in (*analysis.data_notices, *analysis.clusters.notices):
        ENGLISH(each.message)
    return analysis


def open_project(content: bytes) -> Analysis:
    try:
        archive = open_zip(content)
        document = json.loads(archive.read("project.json"))
        if document["format"] == schema.FORMAT and document["version"] > schema.VERSION:
            raise InputError(
                "newer_project",
                "This project was saved by a newer PCA Atlas (format {found}; this one reads up to {known}). Upgrade "
                "to open it.",
                found=document["version"],
                known=schema.VERSION,
            )
        for version in range(document["version"], schema.VERSION):
            document = schema.MIGRATIONS[version](document)
        return _restore(schema.Project.model_validate(document), archive)
    except (*ZIP_DAMAGE, OSError, LookupError, TypeError, MemoryError) as error:
        raise InputError(
            "damaged_project", "This project file is damaged and cannot be opened. Use another copy of it."
        ) from error
