"""A later file, projected into the analysis in use."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import streamlit as st

from pages.parts import reading_guesses
from pages.shared import display, results
from pages.shared.visit import Visit
from pages.shared.widgets import bound, button, file_picker, fold, named_options
from pca_core.base.notices import InputError
from pca_core.codebook.dataset import Dataset
from pca_core.methods.trends.projection import find_columns
from pca_core.sources import Source
from pca_core.spec import LaterSpec, ReadingSpec
from pca_core.views.trends import tables
from pca_core.views.trends.figures import path_chart
from pca_core.views.trends.findings import later_headline, still_holds

_MOST_ASKED = 12
_MOST_UNITS = 100  # shown one by one; the buttons settle any number


def _renamed_columns(visit: Visit, later: Dataset) -> None:
    analysis, t = visit.analysis, visit.t
    renamed = analysis.spec.later.renamed
    found = find_columns(analysis.prepared, later, renamed)

    def rename(name: str, given: str | None) -> None:
        spec = visit.analysis.spec.later
        factors = {column: factor for column, factor in spec.factors.items() if column != name}
        visit.choose("later", replace(spec, renamed=spec.renamed | {name: given or ""}, factors=factors))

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


def _units(visit: Visit) -> None:
    analysis, t = visit.analysis, visit.t
    factors, changes = analysis.spec.later.factors, analysis.later_scale_changes

    def settle(answers: dict[str, float]) -> None:
        visit.choose("later.factors", visit.analysis.spec.later.factors | answers)

    def answer(column: str, factor: float | None) -> None:
        settle({} if factor is None else {column: factor})

    if unsettled := {change.column: change.factor for change in changes if change.column not in factors}:
        with st.container(horizontal=True):
            button(visit, t("Convert them"), "convert", partial(settle, unsettled), type="primary")
            button(visit, t("The changes are real"), "real", partial(settle, dict.fromkeys(unsettled, 1.0)))
    if changes and (section := fold(t("Units, column by column"), "later-units", type="compact")):
        for at, change in enumerate(changes[:_MOST_UNITS]):
            left, right = section.columns(2, vertical_alignment="center")
            with left:
                display.sentence(t.name(change.column))
            with right:
                options = {change.factor: t("Multiply by {factor}", factor=change.factor), 1.0: t("Keep as it is")}
                bound(
                    visit,
                    st.selectbox,
                    t("Unit in the later file"),
                    f"unit-{at}",
                    factors.get(change.column) if factors.get(change.column) in options else None,
                    partial(answer, change.column),
                    index=None,
                    placeholder=t("Choose"),
                    label_visibility="collapsed",
                    **named_options(visit, options),
                )


def _reading(visit: Visit) -> None:
    """Open where the file cannot be read yet, or has other sheets to choose from."""
    analysis = visit.analysis
    reading = analysis.later_reading if analysis.has("later_reading") else None
    if (found := reading or analysis.later_raw_sheet) is None:
        return

    def reread(spec: ReadingSpec) -> None:
        # Another sheet or decimal mark has other values, so what was said of their units is asked again.
        visit.choose("later", LaterSpec(spec, visit.analysis.spec.later.renamed))

    needs_a_look = reading is None or not analysis.has("later_dataset") or len(reading.raw.sheet_names) > 1
    if section := fold(visit.t("How the file was read"), f"later-reading-{needs_a_look}", expanded=needs_a_look):
        with section:
            reading_guesses.controls(visit, "later", found, analysis.spec.later.reading, reread)


def show(visit: Visit, title: Callable[[str], None]) -> None:
    """`title` shows what the later file says: as the page's finding, or as a heading within it."""
    analysis, t = visit.analysis, visit.t

    def use(source: Source | None) -> None:
        visit.change(lambda now: now.changed(replace(now.spec, later=LaterSpec()), replace(now.sources, later=source)))

    label = t("Next year's file, or the next census, with the same columns")
    if (source := analysis.sources.later) is None:
        file_picker(visit, label, "later", use)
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
        title(t("{file} needs an answer before it can be placed.", file=source.name))
        display.caution(t.briefly(error.notice.message))
    if projection is not None:
        title(t(later_headline(analysis, projection)))
        display.sentence(*map(t, still_holds(projection)))
        display.notices(projection.notices, t.briefly)
        figure = path_chart(analysis, projection.paths(t("before"), t("later")), None, t, 900)
        results.chart(visit, "projection", figure, t("Each row's move from the analysis to the later file"), wide=True)
        results.table(visit, "projected", tables.projected, height=280)
    if analysis.has("later_dataset") and (later := analysis.later_dataset) is not None:
        _renamed_columns(visit, later)
        _units(visit)
    _reading(visit)
    file_picker(visit, label, "later", use)
    button(visit, t("Remove"), "remove-later", lambda: use(None))
