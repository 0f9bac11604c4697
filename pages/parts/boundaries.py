"""Where the map's shapes come from: a column of districts, or boundaries that the user uploads."""

from functools import partial

import streamlit as st

from pages.shared import display
from pages.shared.visit import Visit
from pages.shared.widgets import button, file_picker, pick, select
from pca_core.analysis import Analysis, edits
from pca_core.methods.spatial.uploaded import fields_of


def _with_place_column(now: Analysis, name: str) -> Analysis:
    return edits.with_columns(now, {name: "district"})


def show(visit: Visit) -> None:
    """A picker for a file of boundaries, beside the choice of what its shapes are matched on."""
    analysis, t = visit.analysis, visit.t
    table, regions, shapes = analysis.dataset.table, analysis.regions, analysis.uploaded_shapes
    columns = {name: t.name(name) for name in [*table.texts.columns, *table.numbers.columns[:200]]}

    use = partial(visit.change, edits.with_boundaries)
    left, right = st.columns(2)
    with left:
        file_picker(visit, t("Your own boundaries: GeoJSON, GeoPackage or zipped shapefile"), "boundaries", use)
    with right:
        if shapes is None or regions is None:
            label = t("Or the column that names places in Bangladesh")
            chosen = analysis.dataset.roles.single("district")
            select(visit, label, "place-column", columns, chosen, partial(visit.change, _with_place_column))
            return
        with st.container(horizontal=True):
            fields = {name: name for name in fields_of(shapes)}
            pick(visit, t("Field of the boundaries"), "boundaries.field", fields, regions.field)
            pick(visit, t("Column of the table"), "boundaries.column", columns, regions.column)
        button(visit, t("Remove these boundaries"), "remove-boundaries", lambda: use(None))
    if unplaced := analysis.prepared.labels[regions.codes.loc[analysis.prepared.ids].isna()].unique().tolist():
        display.caution(
            t("These names match no place on the map; they are analysed but not drawn: {names}.", names=unplaced)
        )
