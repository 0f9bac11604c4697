"""Opens a project. Its saved results stand until a choice that they depend on changes, whatever this release would
guess.
"""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import PureWindowsPath
from typing import Any

import numpy as np

from pca_core.analysis import Analysis
from pca_core.analysis.project import migrations, schema
from pca_core.analysis.stages import Saved
from pca_core.analysis.store import Store
from pca_core.base.arrays import Ints
from pca_core.base.i18n import ENGLISH
from pca_core.base.limits import ZIP_DAMAGE, open_zip
from pca_core.base.notices import InputError, Notice
from pca_core.methods.clusters.search import ClusterSearch
from pca_core.prepare.kinds import KINDS
from pca_core.reading.parquet import read_parquet
from pca_core.sources import Source, Sources

Read = Callable[[str], bytes]
KnownFiles = dict[tuple[str, str], Source]  # by name and digest


class _SavedSearch(ClusterSearch):
    """Gives the saved split for its number of clusters, and suggests that number."""

    def keep(self, numbers: list[int], notices: list[Notice], was_suggested: bool) -> None:
        self._saved = np.unique(np.array(numbers)[self.rows], return_inverse=True)[1]
        self._suggestion = (int(self._saved.max()) + 1, notices) if was_suggested else None

    def _labels(self, count: int) -> Ints:
        return self._saved if count == self._saved.max() + 1 else super()._labels(count)

    def suggestion(self) -> tuple[int, list[Notice]]:
        return self._suggestion or super().suggestion()


def _sources(project: schema.Project, read: Read, known: KnownFiles) -> Sources:
    by_use: dict[str, list[Any]] = {"table": [], "joined": [], "boundaries": [], "later": []}
    for file in project.files:
        if (file.name, file.sha256) not in known:
            # The reproducing script opens a file by its name, so no folder is kept, with either kind of slash.
            name, credit = PureWindowsPath(file.name).name, file.credit.message() if file.credit else None
            source = known[file.name, file.sha256] = Source(name, read(f"files/{file.sha256}"), credit)
            if source.digest != file.sha256:
                raise ValueError("a file was altered")
        by_use[file.use].append(known[file.name, file.sha256])
    if len(project.spec.joins) != len(by_use["joined"]):
        raise ValueError("the parts do not fit together")
    return Sources(
        by_use["table"][0], tuple(by_use["joined"]), *(next(iter(by_use[use]), None) for use in ("boundaries", "later"))
    )


def _restore_results(analysis: Analysis, project: schema.Project, read: Read) -> None:
    if not (project.dataset and project.selection and project.prepared and (model := project.model)):
        raise ValueError("a part of the results is missing")
    analysis.saved = Saved(project.view)
    analysis.pin(Analysis.dataset, project.dataset.restored(read_parquet(read("table.parquet"))))
    analysis.pin(Analysis.selection, project.selection.restored(analysis.dataset))
    analysis.pin(Analysis.embedder, analysis.embedder)
    kind, notices = KINDS[project.prepared.kind], schema.restored_notices(project.prepared.notices)
    prepared = kind.restored(project.prepared.fitted, read, analysis.selection, notices, analysis.embedder)
    analysis.pin(Analysis.prepared, prepared)
    components = model.restored(prepared, analysis.total_variance)
    analysis.pin(Analysis.count, len(model.eigenvalues))
    analysis.pin(Analysis.subspace, components.subspace)
    analysis.pin(Analysis.unnamed_components, components)
    spec = project.spec
    search = _SavedSearch(components.subspace.scores, prepared.active, prepared.weights, spec.clusters.method)
    search.keep(model.clusters, list(schema.restored_notices(model.cluster_notices)), spec.clusters.count is None)
    analysis.pin(Analysis.cluster_search, search)

    # Whatever is inconsistent must show now, as a damaged file, and not later as a fault on some page.
    if not np.isfinite(analysis.components.scores.to_numpy()).all():
        raise ValueError("the parts do not fit together")
    for each in (*analysis.data_notices, *analysis.clusters.notices):
        ENGLISH(each.message)


def _up_to_date(document: dict[str, Any]) -> schema.Project:
    if document["format"] == schema.FORMAT and document["version"] > schema.VERSION:
        raise InputError(
            "newer_project",
            "This project was saved by a newer PCA Atlas (format {found}; this one reads up to {known}). Upgrade "
            "to open it.",
            found=document["version"],
            known=schema.VERSION,
        )
    for version in range(document["version"], schema.VERSION):
        document = migrations.MIGRATIONS[version](document)
    return schema.Project.model_validate(document)


@contextmanager
def _damage_as_input_error() -> Iterator[None]:
    try:
        yield
    except (*ZIP_DAMAGE, OSError, LookupError, TypeError, AttributeError, MemoryError) as error:
        raise InputError(
            "damaged_project", "This project file is damaged and cannot be opened. Use another copy of it."
        ) from error


@_damage_as_input_error()
def open_members(read: Read, store: Store | None = None, known: KnownFiles | None = None) -> Analysis:
    """The analysis in a project whose members `read` gives by name. Raises `InputError` as `open_project` does.

    Projects that are opened with the same `known` share their files, each of which is read once.
    """
    project = _up_to_date(json.loads(read("project.json")))
    analysis = Analysis(_sources(project, read, {} if known is None else known), project.spec, store)
    if project.dataset or project.selection or project.prepared or project.model:
        _restore_results(analysis, project, read)
    return analysis


@_damage_as_input_error()
def open_project(content: bytes, store: Store | None = None) -> Analysis:
    """The analysis in a `.pcaatlas` file. Raises `InputError` for a damaged one, or one from a newer release."""
    return open_members(open_zip(content).read, store)
