"""Analyses to save, changes to make to them, and everything that they show, in a form that can be compared."""

import io
import json
import zipfile
from dataclasses import replace

import numpy as np
import pandas as pd
from shapely.geometry import box, mapping

from pca_core.analysis import Analysis
from pca_core.analysis.project.opening import open_project
from pca_core.analysis.project.saving import save_project
from pca_core.base.arrays import dense
from pca_core.base.i18n import ENGLISH
from pca_core.sources import Source
from tests.support import analysis_of, sample_table

DIRECTIONS = {"a": "higher", "b": "lower", "c": "higher"}


def district_table(seed=0):
    """Twenty-four districts of four divisions. It has three patterns, a skewed column, a far row and two gaps."""
    rng = np.random.default_rng(seed)
    patterns = np.array([[1, -1, 0.6, 0, 0.2, 0], [0, 0.3, 0.7, 1, 0, 0.2], [0.2, 0, 0, 0.3, 1, 1]])
    values = rng.normal(size=(24, 3)) @ patterns + 0.35 * rng.normal(size=(24, 6))
    table = pd.DataFrame(values + 10, columns=list("abcdef")).assign(f=np.exp(values[:, 5]))
    table.loc[5, ["c", "d", "f"]] = [40, -20, 90]
    table.loc[[2, 9], "a"] = np.nan
    return table.assign(District=sample_table()["District"][:24], Side=["east", "west", "west"] * 8)


def districts(table=None, **choices):
    """Read from a file's bytes, as an upload is, so the rows' ids start at 2."""
    return analysis_of((district_table() if table is None else table).to_csv(index=False), **choices)


def csv_source(name, table):
    return Source(name, table.to_csv(index=False).encode())


def squares(names):
    """Boundaries: a row of squares with these names, all on the east side."""
    features = [
        {"type": "Feature", "properties": {"name": name, "side": "east"}, "geometry": mapping(box(at, 0, at + 1, 1))}
        for at, name in enumerate(names)
    ]
    return Source("squares.geojson", json.dumps({"type": "FeatureCollection", "features": features}).encode())


def with_sources(analysis, **sources):
    return analysis.changed(sources=replace(analysis.sources, **sources))


def afresh(analysis):
    """The same files and choices, with no result carried over."""
    return Analysis(analysis.sources, analysis.spec)


def reopened(analysis):
    return open_project(save_project(analysis))


def edited(content, change=lambda document: None, **members):
    """A project whose JSON `change` has altered in place, and with these members replaced."""
    source, target = zipfile.ZipFile(io.BytesIO(content)), io.BytesIO()
    change(document := json.loads(source.read("project.json")))
    members["project.json"] = json.dumps(document)
    with zipfile.ZipFile(target, "w") as archive:
        for name in source.namelist():
            archive.writestr(name, members.get(name) or source.read(name))
    return target.getvalue()


def results(analysis):
    """What pages show, from the table as read to the ranks, as frames by name."""
    dataset, selection, prepared = analysis.dataset, analysis.selection, analysis.prepared
    kept, clusters = analysis.components, analysis.clusters
    found = {
        "table": dataset.table.frame(),
        "roles": pd.DataFrame({"role": dataset.roles.role, "reason": dataset.roles.reason.map(str)}),
        "groups": dataset.groups,
        "selection": selection.values,
        "rows": pd.DataFrame(
            {
                "label": prepared.labels,
                "active": prepared.active,
                "weight": prepared.row_weights,
                "cluster": clusters.numbers,
            }
        ),
        "settled": [selection.year, selection.has_gaps],
        "prepared": dense(prepared.scaled()),
        "eigenvalues": analysis.fit.eigenvalues,
        "titles": [*map(kept.title, kept.keys), *clusters.titles(ENGLISH).values()],
        "shares": kept.explained,
        "loadings": kept.loadings,
        "scores": kept.scores,
        "notices": [(each.code, each.level, ENGLISH.in_full(each.message)) for each in analysis.notices],
    }
    if analysis.numbers is not None:
        found |= {"original": prepared.original, "rebuilt": analysis.quality.rebuilt(), "held out": prepared.held_out}
        found["steps"] = [prepared.gap_group, prepared.steps.fill, prepared.steps.cap]
    if analysis.index is not None:
        found |= {"weights": analysis.index.all_weights, "index": analysis.index.scores}
    if analysis.mapped is not None:
        found["areas"] = analysis.mapped.codes
    if analysis.projection is not None:
        found["later"] = analysis.projection.scores.assign(cluster=analysis.projection.clusters)
    return {name: pd.DataFrame(part) for name, part in found.items()}


def differing(first, second):
    """The names of the results that two analyses do not share."""
    first, second = results(first), results(second)
    return [name for name in first | second if not _are_same(first.get(name), second.get(name))]


def _are_same(first, second):
    try:
        pd.testing.assert_frame_equal(first, second, check_index_type=False, check_column_type=False, atol=1e-9, rtol=0)
    except AssertionError:
        return False
    return True
