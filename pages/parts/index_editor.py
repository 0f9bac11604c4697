"""What the index measures: themes or single indicators, each with its direction."""

from functools import partial

import pandas as pd
import streamlit as st

from pages.parts.column_editor import search_box
from pages.shared import display
from pages.shared.editor import Edits, choice_column, editor
from pages.shared.visit import Visit
from pages.shared.widgets import bound, button, named_options, setting
from pca_core.analysis import Analysis, edits
from pca_core.analysis.labels import DIRECTION_NAMES
from pca_core.codebook.directions import suggested_direction
from pca_core.methods.ranking.themes import THEME_NAMES
from pca_core.spec import Theme
from pca_core.views.data.tables import matching_columns

_MOST_SHOWN = 500
_FEWEST_SEARCHED = 15


def unconfirmed(analysis: Analysis) -> list[str]:
    """Indicators with a suggested direction that the user has neither confirmed nor changed."""
    chosen, shown = analysis.spec.directions, analysis.prepared.columns[:_MOST_SHOWN]
    return [name for name in shown if name not in chosen and suggested_direction(name) != "neither"]


def _edited(visit: Visit, cells: Edits) -> None:
    visit.change(edits.with_index, cells["included"], cells["theme"], cells["direction"])


def _searched(visit: Visit) -> pd.Index:
    """The indicators that match a search, with buttons that take or drop them all."""
    analysis, t = visit.analysis, visit.t

    def use(names: pd.Index, wanted: bool) -> None:
        visit.change(edits.with_index, dict.fromkeys(names, wanted))

    with st.container(horizontal=True, vertical_alignment="bottom"):
        words = search_box(visit, "view.index.search")
        names = analysis.prepared.columns.intersection(matching_columns(analysis, words, t), sort=False)
        button(visit, t("Use these {count}", count=len(names)), "use-all", partial(use, names, True))
        button(visit, t("Use none of them"), "use-none", partial(use, names, False))
    return names


def _themes_and_name(visit: Visit, themes: dict[str, Theme]) -> None:
    t, present = visit.t, {theme: name for theme, name in THEME_NAMES.items() if theme in themes.values()}
    # One that no indicator has any longer stays on offer, so that it can be turned off.
    chosen = list(visit.analysis.spec.index.only_themes)
    pills = named_options(visit, present | {theme: THEME_NAMES[theme] for theme in chosen})
    label, choose = t("Themes (none chosen means all)"), partial(visit.choose, "index.only_themes")
    bound(visit, st.pills, label, "themes", chosen, choose, selection_mode="multi", **pills)
    hint = t("Say only what it measures")
    setting(visit, st.text_input, t("Name of the index"), "decision.title", max_chars=60, placeholder=hint)


def show(visit: Visit) -> None:
    analysis, t = visit.analysis, visit.t
    spec, themes = analysis.spec, edits.themes_of(analysis)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        _themes_and_name(visit, themes)
        if waiting := unconfirmed(analysis):
            confirm = partial(visit.change, edits.with_suggested_directions)
            button(visit, t("Confirm these directions"), "confirm", confirm, type="primary")

    found = _searched(visit) if len(analysis.prepared.columns) > _FEWEST_SEARCHED else analysis.prepared.columns
    directions = {name: spec.directions.get(name) or suggested_direction(name) for name in found[:_MOST_SHOWN]}
    # Those without a direction go last, unless the list is short enough for a moving row to be a nuisance.
    names = sorted(directions, key=lambda name: len(found) > _FEWEST_SEARCHED and directions[name] == "neither")
    table = {
        "included": [spec.index.takes(name, themes[name]) for name in names],
        "name": [t.name(name) for name in names],
        "direction": [directions[name] for name in names],
        "suggested": [t("suggested") if name in waiting else "" for name in names],
        "theme": [themes[name] for name in names],
    }
    headings = {
        "included": st.column_config.CheckboxColumn(t("Use"), width=50),
        "name": st.column_config.TextColumn(t("Indicator"), width=430),
        "direction": choice_column(visit, t("Direction"), DIRECTION_NAMES, required=True),
        "suggested": "",
        "theme": choice_column(visit, t("Theme"), THEME_NAMES, required=True),
    }
    values, editable = pd.DataFrame(table, names), ["included", "direction", "theme"]
    editor(visit, "index", values, editable, partial(_edited, visit), 11, column_config=headings)
    display.aside(t("An indicator with no direction stays out of the index."))
