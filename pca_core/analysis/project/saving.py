"""Writes a project: the files, the choices, and every guess and fitted figure as it was resolved."""

import io
import zipfile
from typing import Any

from pca_core.analysis import Analysis
from pca_core.analysis.project import schema
from pca_core.analysis.project.notices import SavedMessage
from pca_core.prepare.prepared import Members
from pca_core.sources import Sources
from pca_core.spec import View


def _files(sources: Sources) -> list[Any]:
    return [
        {"use": use, "name": file.name, "sha256": file.digest, "credit": file.credit and SavedMessage.of(file.credit)}
        for use, held in vars(sources).items()
        for file in (held if isinstance(held, tuple) else filter(None, [held]))
    ]


def _results(analysis: Analysis) -> tuple[dict[str, Any], Members]:
    prepared = analysis.prepared
    fitted, members = prepared.saved()
    notices = schema.saved_notices(prepared.notices)
    results = {
        "dataset": schema.SavedDataset.of(analysis.dataset),
        "selection": schema.SavedSelection.of(analysis.selection),
        "prepared": schema.SavedPrepared(kind=prepared.kind, fitted=fitted, notices=notices),
        "model": schema.SavedModel.of(analysis.unnamed_components, analysis.unnamed_clusters),
    }
    return results, {"table.parquet": analysis.dataset.table.frame().to_parquet(index=True), **members}


def project_members(analysis: Analysis, view: View | None = None, with_results: bool = True) -> Members:
    """A project's members, by name. Without a `view`, it keeps that of the project which the analysis came from."""
    results, members = _results(analysis) if with_results else ({}, {})
    project = schema.Project(
        format="pca-atlas-project",
        version=schema.VERSION,
        spec=analysis.spec,
        view=analysis.saved.view if view is None and analysis.saved else view or {},
        files=_files(analysis.sources),
        **results,
    )
    files = {f"files/{source.digest}": source.file_bytes for source in analysis.sources.all()}
    return {"project.json": project.model_dump_json().encode(), **members, **files}


def save_project(analysis: Analysis, view: View | None = None) -> bytes:
    """The `.pcaatlas` file: a zip of `project_members`."""
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        for name, member in project_members(analysis, view).items():
            packing = zipfile.ZIP_STORED if name == "table.parquet" else zipfile.ZIP_DEFLATED
            # Without the time of day, so that one analysis always gives the same bytes.
            archive.writestr(zipfile.ZipInfo(name), member, packing, compresslevel=1)
    return content.getvalue()
