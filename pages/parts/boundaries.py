"""Where the map's shapes come from: a column of districts, or boundaries that the user uploads."""

from dataclasses import replace

import streamlit as st

from pages.shared import display
from pages.shared.visit import Visit
from pages.shared.widgets import bound, button, file_picker, named_options, pick
from pca_core.analysis.edits import with_roles
from pca_core.methods.spatial.uploaded import fields_of
from pca_core.sources import Source
from pca_core.spec import BoundarySpec


def show(visit: Visit) -> None:
    analysis, t = visit.analysis, visit.t
    table, regions, shapes = analysis.dataset.table, analysis.regions, analysis.uploaded_shapes
    columns = {name: t.name(name) for name in [*table.texts.columns, *table.numbers.columns[:200]]}

    def use(source: Source | None) -> None:
        visit.change(
            lambda now: now.changed(
                replace(now.spec, boundaries=BoundarySpec()), replace(now.sources, boundaries=source)
            )
        )

    left, right = st.columns(2)
    with left:
        file_picker(visit, t("Your own boundaries: GeoJSON, GeoPackage or zipped shapefile"), "boundaries", use)
    with right:
        if shapes is None or regions is None:

            def place_by(name: str) -> None:
                visit.change(lambda now: with_roles(now, {name: "district"}))

            chosen = analysis.dataset.roles.single("district")
            bound(
                visit,
                st.selectbox,
                t("Or the column that names places in Bangladesh"),
                "place-column",
                chosen,
                place_by,
                index=None,
                placeholder=t("Choose"),
                **named_options(visit, columns),
            )
            return
        with st.container(horizontal=True):
            pick(
                visit,
                t("Field of the boundaries"),
                "boundaries.field",
                {name: name for name in fields_of(shapes)},
                regions.field,
            )
            pick(visit, t("Column of the table"), "boundaries.column", columns, regions.column)
        button(visit, t("Remove these boundaries"), "remove-boundaries", lambda: use(None))
    if unplaced := analysis.prepared.labels[regions.codes.loc[analysis.prepared.ids].isna()].unique().tolist():
        display.caution(
            t("These names match no place on the map; they are analysed but not drawn: {names}.", names=unplaced)
        )
