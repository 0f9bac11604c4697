"""Further files, joined to the table on place or label."""

from dataclasses import replace
from functools import partial

import streamlit as st

from pages.parts.reading_guesses import DECIMALS
from pages.shared import display
from pages.shared.visit import Visit
from pages.shared.widgets import bound, button, file_picker, pick
from pca_core.analysis import Analysis
from pca_core.base.i18n import msg
from pca_core.sources import Source
from pca_core.spec import JoinSpec, ReadingSpec

_KEYS = {"auto": msg("Automatic"), "district": msg("Place on the map"), "label": msg("Label")}


def _with_joins(analysis: Analysis, joins: list[tuple[Source, JoinSpec]]) -> Analysis:
    return analysis.changed(
        replace(analysis.spec, joins=tuple(spec for _, spec in joins)),
        replace(analysis.sources, joined=tuple(source for source, _ in joins)),
    )


def _joins(analysis: Analysis) -> list[tuple[Source, JoinSpec]]:
    return list(zip(analysis.sources.joined, analysis.spec.joins, strict=True))


def show(visit: Visit) -> None:
    t = visit.t

    def put(source: Source, spec: JoinSpec | None) -> None:
        def changed(analysis: Analysis) -> Analysis:
            joins = dict(_joins(analysis)) | {source: spec}
            return _with_joins(analysis, [(own, own_spec) for own, own_spec in joins.items() if own_spec is not None])

        visit.change(changed)

    def open_sheet(source: Source, spec: JoinSpec, name: str) -> None:
        put(source, replace(spec, reading=replace(spec.reading, sheet=name)))

    for number, ((source, spec), reading) in enumerate(
        zip(_joins(visit.analysis), visit.analysis.joined_readings, strict=True)
    ):
        with st.container(horizontal=True, vertical_alignment="center"):
            display.sentence(source.name)
            if len(reading.raw.sheet_names) > 1:
                bound(
                    visit,
                    st.selectbox,
                    t("Sheet"),
                    f"join-sheet-{number}",
                    reading.raw.sheet_name,
                    partial(open_sheet, source, spec),
                    options=reading.raw.sheet_names,
                    width=200,
                )
            button(visit, t("Remove"), f"unjoin-{number}", partial(put, source, None))
    left, middle, right = st.columns([2, 1, 1])
    with middle:
        on = pick(visit, t("Match rows by"), "view.join.on", _KEYS)
    with right:
        decimal = pick(visit, t("Decimal mark"), "view.join.decimal", DECIMALS)
    with left:
        spec = JoinSpec(ReadingSpec(decimal=decimal or None), on)  # type: ignore[arg-type]
        file_picker(visit, t("A file with more columns for the same rows"), "second", lambda source: put(source, spec))
