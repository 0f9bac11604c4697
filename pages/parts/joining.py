"""Further files, joined to the table on place or label."""

from functools import partial

import streamlit as st

from pages.parts.reading_guesses import DECIMALS
from pages.shared import display
from pages.shared.visit import Visit
from pages.shared.widgets import button, file_picker, pick, select
from pca_core.analysis import Analysis, edits
from pca_core.base.i18n import msg
from pca_core.sources import Source
from pca_core.spec import JoinSpec, ReadingSpec, replaced_at

_KEYS = {"auto": msg("Automatic"), "district": msg("Place on the map"), "label": msg("Label")}


def _on_sheet(now: Analysis, source: Source, sheet: str) -> Analysis:
    if source not in now.sources.joined:  # removed meanwhile, in another tab
        return now
    spec = now.spec.joins[now.sources.joined.index(source)]
    return edits.with_join(now, source, replaced_at(spec, "reading.sheet", sheet))


def show(visit: Visit) -> None:
    """The files joined so far, and a picker for one more."""
    analysis, t = visit.analysis, visit.t
    for number, (source, reading) in enumerate(zip(analysis.sources.joined, analysis.joined_readings, strict=True)):
        with st.container(horizontal=True, vertical_alignment="center"):
            display.sentence(source.name)
            if len(sheets := {name: name for name in reading.raw.sheet_names}) > 1:
                switch = partial(visit.change, _on_sheet, source)
                select(visit, t("Sheet"), f"join-sheet-{number}", sheets, reading.raw.sheet_name, switch, width=200)
            button(visit, t("Remove"), f"unjoin-{number}", partial(visit.change, edits.with_join, source, None))
    left, middle, right = st.columns([2, 1, 1])
    with middle:
        on = pick(visit, t("Match rows by"), "view.join.on", _KEYS)
    with right:
        decimal = pick(visit, t("Decimal mark"), "view.join.decimal", DECIMALS)
    with left:
        spec = JoinSpec(ReadingSpec(decimal=decimal or None), on)  # type: ignore[arg-type]
        label = t("A file with more columns for the same rows")
        file_picker(visit, label, "second", partial(visit.change, edits.with_join, spec=spec))
