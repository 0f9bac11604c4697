"""A later file, projected into the analysis in use."""

from dataclasses import replace
from functools import partial

import streamlit as st

from pages.parts.reading_guesses import DECIMALS
from pages.shared import display, results
from pages.shared.visit import Visit
from pages.shared.widgets import bound, button, file_picker, pick
from pca_core.figures.trends import path_chart
from pca_core.findings.trends import still_holds
from pca_core.notices import InputError
from pca_core.sources import Source
from pca_core.spec import LaterSpec, ReadingSpec
from pca_core.tables import trends as tables
from pca_core.trends.projection import find_columns

_MOST_ASKED = 12


def _renamed_columns(visit: Visit) -> None:
    analysis, t = visit.analysis, visit.t
    if (later := analysis.later_dataset) is None:
        return
    renamed = analysis.spec.later.renamed
    found = find_columns(analysis.prepared, later, renamed)

    def rename(name: str, given: str | None) -> None:
        visit.choose("later.renamed", visit.analysis.spec.later.renamed | {name: given or ""})

    for at, name in enumerate(
        [name for name, given in found.items() if given is None or name in renamed][:_MOST_ASKED]
    ):
        left, right = st.columns(2, vertical_alignment="center")
        with left:
            display.sentence(t.name(name))
        with right:
            options = list(later.table.numbers.columns[:2000])
            bound(
                visit,
                st.selectbox,
                t("Its name in the later file"),
                f"renamed-{at}",
                found[name],
                partial(rename, name),
                options=options,
                index=None,
                placeholder=t("Its name in the later file"),
                label_visibility="collapsed",
            )


def show(visit: Visit) -> None:
    analysis, t = visit.analysis, visit.t
    left, right = st.columns([3, 1])
    with right:
        decimal = pick(visit, t("Decimal mark"), "view.later.decimal", DECIMALS)

    def use(source: Source | None) -> None:
        spec = LaterSpec(ReadingSpec(decimal=decimal or None))  # type: ignore[arg-type]
        visit.change(lambda now: now.changed(replace(now.spec, later=spec), replace(now.sources, later=source)))

    with left:
        file_picker(visit, t("Next year's file, or the next census, with the same columns"), "later", use)
    if analysis.sources.later is None:
        display.aside(
            t(
                "It is placed in the present analysis without refitting. To use a saved analysis, open its project "
                "on the Upload page first."
            )
        )
        return
    try:
        projection = analysis.projection
    except InputError as error:
        projection = None
        display.caution(t(error.notice.message))
    _renamed_columns(visit)
    if projection is not None:
        display.heading(analysis.sources.later.name)
        display.sentence(*map(t, still_holds(projection)))
        display.notices(projection.notices, t)
        figure = path_chart(analysis, projection.paths(t("before"), t("later")), None, t, 900)
        results.chart(visit, "projection", figure, t("Each row's move from the analysis to the later file"), wide=True)
        results.table(visit, "projected", tables.projected, height=280)
    button(visit, t("Remove"), "remove-later", lambda: use(None))
