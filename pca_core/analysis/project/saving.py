"""Writes a project: the files, the choices, and every guess and fitted figure as it was resolved."""

import io
import zipfile
from collections.abc import Iterable

import numpy as np

from pca_core.analysis import Analysis
from pca_core.analysis.project import schema
from pca_core.base.arrays import is_sparse
from pca_core.base.notices import Notice
from pca_core.codebook.dataset import Dataset
from pca_core.prepare.numbers.filling import LowRank, TypicalValues
from pca_core.prepare.prepared import Prepared
from pca_core.prepare.texts.words import Words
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


def _recipe(prepared: Prepared) -> schema.SavedRecipe:
    recipe, filler = prepared.recipe, prepared.recipe.filler
    typical = filler if isinstance(filler, TypicalValues) else None
    low_rank = filler if isinstance(filler, LowRank) else None
    return schema.SavedRecipe(
        ids=prepared.ids.tolist(),
        indicators=prepared.indicators.tolist(),
        held_out=prepared.ids[prepared.held_out].tolist(),
        fill=prepared.steps.fill,
        gap_group=prepared.gap_group,
        typical=None if typical is None else typical.overall.tolist(),
        typical_by_group={}
        if typical is None
        else {name: values.tolist() for name, values in typical.by_group.items()},
        low_rank=None
        if low_rank is None
        else (low_rank.scaling.centre.tolist(), low_rank.scaling.scale.tolist(), low_rank.axes.tolist()),
        logs=(recipe.logs.columns.tolist(), recipe.logs.knees.tolist(), recipe.logs.floors.tolist()),
        caps=None if recipe.caps is None else (recipe.caps.low.tolist(), recipe.caps.high.tolist()),
        centre=recipe.scaling.centre.tolist(),
        scale=recipe.scaling.scale.tolist(),
        words=None if prepared.words is None else prepared.words.names.tolist(),
        notices=_notices(prepared.notices),
    )


def _add(archive: zipfile.ZipFile, name: str, content: bytes | str, packing: int = zipfile.ZIP_DEFLATED) -> None:
    """Without the time of day, so that one analysis always gives the same bytes."""
    archive.writestr(zipfile.ZipInfo(name), content, packing, compresslevel=1)


def _write_texts(archive: zipfile.ZipFile, prepared: Prepared, words: Words) -> None:
    from scipy.sparse import save_npz

    save_npz(weights := io.BytesIO(), words.weights, compressed=False)
    _add(archive, "words.npz", weights.getvalue())
    if not is_sparse(prepared.values):
        np.save(vectors := io.BytesIO(), prepared.values)
        _add(archive, "vectors.npy", vectors.getvalue())


def save_project(analysis: Analysis) -> bytes:
    selection, components, clusters = analysis.selection, analysis.unnamed_components, analysis.unnamed_clusters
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
        recipe=_recipe(analysis.prepared),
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
        if (words := analysis.prepared.words) is not None:
            _write_texts(archive, analysis.prepared, words)
        for digest, source in {source.digest: source for source in analysis.sources.all()}.items():
            _add(archive, f"files/{digest}", source.file_bytes)
    return content.getvalue()
