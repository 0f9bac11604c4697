"""Writes a project: the files, the choices, and every guess and fitted figure as it was resolved."""

import io
import zipfile
from collections.abc import Iterable

from pca_core.analysis import Analysis
from pca_core.analysis.project import schema
from pca_core.base.notices import Notice
from pca_core.codebook.dataset import Dataset
from pca_core.sources import Sources


def _notices(notices: Iterable[Notice]) -> list[schema.SavedNotice]:
    return [schema.SavedNotice.of(each) for each in notices]


def _files(sources: Sources) -> list[schema.SavedFile]:
    uses = [
        ("table", sources.table),
        *(("joined", each) for each in sources.joined),
        ("boundaries", sources.boundaries),
        ("later", sources.later),
    ]
    return [
        schema.SavedFile.model_validate(
            {
                "use": use,
                "name": source.name,
                "sha256": source.digest,
                "credit": source.credit and schema.SavedMessage.of(source.credit),
            }
        )
        for use, source in uses
        if source is not None
    ]


def _dataset(dataset: Dataset) -> schema.SavedDataset:
    placing, roles = dataset.placing, dataset.roles
    return schema.SavedDataset(
        roles={
            name: (role, reason.name)
            for name, role, reason in zip(roles.role.index, roles.role, roles.reason, strict=True)
        },
        placing=None
        if placing is None
        else schema.SavedPlacing(column=placing.column, level=placing.level, matches=placing.matches),
        denominator=dataset.denominator,
        weight=dataset.weight,
        division_columns=list(dataset.division_columns),
        notices=_notices(dataset.table.notices),
    )


def _add(archive: zipfile.ZipFile, name: str, content: bytes | str, packing: int = zipfile.ZIP_DEFLATED) -> None:
    """Without the time of day, so that one analysis always gives the same bytes."""
    archive.writestr(zipfile.ZipInfo(name), content, packing, compresslevel=1)


def save_project(analysis: Analysis) -> bytes:
    selection, components, clusters = analysis.selection, analysis.unnamed_components, analysis.unnamed_clusters
    prepared = analysis.prepared
    fitted, members = prepared.saved()
    project = schema.Project(
        format="pca-atlas-project",
        version=schema.VERSION,
        spec=analysis.spec,
        files=_files(analysis.sources),
        dataset=_dataset(analysis.dataset),
        selection=schema.SavedSelection(
            ids=selection.ids.tolist(),
            columns=selection.columns.tolist(),
            passive=selection.ids[selection.passive].tolist(),
            year=selection.year,
            notices=_notices(selection.notices),
        ),
        prepared=schema.SavedPrepared(kind=prepared.kind, fitted=fitted, notices=_notices(prepared.notices)),
        model=schema.SavedModel(
            axes=components.subspace.axes.tolist(),
            eigenvalues=components.subspace.eigenvalues.tolist(),
            rotation=components.rotation,
            turn=components.turn.tolist(),
            variances=components.variances.to_dict(),
            clusters=clusters.numbers.tolist(),
            cluster_notices=_notices(each for each in clusters.notices if each.code == "lopsided_split"),
        ),
    )
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        _add(archive, "project.json", project.model_dump_json())
        _add(archive, "table.parquet", analysis.dataset.table.frame().to_parquet(index=True), zipfile.ZIP_STORED)
        for name, member in members.items():
            _add(archive, name, member)
        for digest, source in {source.digest: source for source in analysis.sources.all()}.items():
            _add(archive, f"files/{digest}", source.file_bytes)
    return content.getvalue()
