"""A later file, projected into the analysis in use."""

from collections.abc import Callable
from functools import partial
from typing import Any

import streamlit as st

from pages.parts import reading_guesses
from pages.parts.row_choices import MOST_OPTIONS
from pages.shared import display, results
from pages.shared.visit import Visit
from pages.shared.widgets import button, file_picker, fold, select
from pca_core.analysis import Analysis, edits
from pca_core.base.notices import InputError
from pca_core.codebook.dataset import Dataset
from pca_core.methods.trends.projection import find_columns
from pca_core.spec import ReadingSpec
from pca_core.views.trends import tables
from pca_core.views.trends.figures import path_chart
from pca_core.views.trends.findings import later_headline, still_holds

_MOST_ASKED = 12
_MOST_UNITS = 100  # shown one by one; the buttons settle any number


def _question(visit: Visit, label: str, about: str, name: str, *choice: Any, **settings: Any) -> None:
    """A column's name, and beside it a `select` of `choice`."""
    left, right = st.columns(2, vertical_alignment="center")
    with left:
        display.sentence(visit.t.name(about))
    with right:
        select(visit, label, f"{name}-{hash(about)}", *choice, index=None, label_visibility="collapsed", **settings)


def _renamed_columns(visit: Visit, later: Dataset) -> None:
    renamed, label = visit.analysis.spec.later.renamed, visit.t("Its name in the later file")
    found = find_columns(visit.analysis.prepared, later, renamed)
    options = {name: name for name in later.table.numbers.columns[:MOST_OPTIONS]}
    for name in [name for name, given in found.items() if given is None or name in renamed][:_MOST_ASKED]:
        rename = partial(visit.change, edits.with_later_column, name)
        _question(visit, label, name, "renamed", options, found[name], rename, placeholder=label)


def _units(visit: Visit) -> None:
    factors, changes, t = visit.analysis.spec.later.factors, visit.analysis.later_scale_changes, visit.t
    settle = partial(visit.change, edits.with_entries, "later.factors")

    def answer(column: str, factor: float | None) -> None:
        settle({} if factor is None else {column: factor})

    if unsettled := {change.column: change.factor for change in changes if change.column not in factors}:
        with st.container(horizontal=True):
            button(visit, t("Convert them"), "convert", partial(settle, unsettled), type="primary")
            button(visit, t("The changes are real"), "real", partial(settle, dict.fromkeys(unsettled, 1.0)))
    if changes and (section := fold(t("Units, column by column"), "later-units", type="compact")):
        with section:
            for change in changes[:_MOST_UNITS]:
                options = {change.factor: t("Multiply by {factor}", factor=change.factor), 1.0: t("Keep as it is")}
                name, given = change.column, factors.get(change.column)
                choice = options, given if given in options else None, partial(answer, name)
                _question(visit, t("Unit in the later file"), name, "unit", *choice)


def _reread(visit: Visit, fields: dict[str, Any]) -> None:
    if "sheet" in fields:  # what was said of one sheet's layout does not hold for another
        visit.choose("later.reading", ReadingSpec(**fields))
    else:
        visit.change(Analysis.edited, {f"later.reading.{name}": value for name, value in fields.items()})


def _reading(visit: Visit, is_understood: bool) -> None:
    """Open where the file cannot be read yet, or has other sheets to choose from."""
    analysis = visit.analysis
    reading = analysis.attempt(Analysis.later_reading)
    if (found := reading or analysis.later_raw_sheet) is None:
        return
    needs_a_look = reading is None or not is_understood or len(reading.raw.sheet_names) > 1
    if section := fold(visit.t("How the file was read"), f"later-reading-{needs_a_look}", expanded=needs_a_look):
        with section:
            reading_guesses.controls(visit, "later", found, analysis.spec.later.reading, partial(_reread, visit))


def show(visit: Visit, title: Callable[[str], None]) -> None:
    """`title` shows what the later file says: as the page's finding, or as a heading within it."""
    analysis, t = visit.analysis, visit.t
    use = partial(visit.change, edits.with_later_file)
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
    if (later := analysis.attempt(Analysis.later_dataset)) is not None:
        _renamed_columns(visit, later)
        _units(visit)
    _reading(visit, later is not None)
    file_picker(visit, label, "later", use)
    button(visit, t("Remove"), "remove-later", lambda: use(None))
