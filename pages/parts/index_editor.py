"""What the index measures: themes or single indicators, each with its direction."""

from dataclasses import replace
from functools import partial
from typing import Any

import pandas as pd
import streamlit as st

from pages.shared import display
from pages.shared.editor import Edit, choice_column, editor
from pages.shared.visit import Visit
from pages.shared.widgets import bound, button, named_options, setting
from pca_core.analysis import Analysis
from pca_core.analysis.edits import themes_of, with_directions, with_only_themes, with_suggested_directions
from pca_core.codebook.directions import suggested_direction
from pca_core.methods.ranking.themes import THEME_NAMES
from pca_core.views.data.tables import DIRECTION_NAMES, matching_columns

_MOST_SHOWN = 500
_FEWEST_SEARCHED = 15


def unconfirmed(analysis: Analysis) -> list[str]:
    """Indicators with a suggested direction that the user has neither confirmed nor changed."""
    chosen = analysis.spec.directions
    return [
        name
        for name in analysis.prepared.columns[:_MOST_SHOWN]
        if name not in chosen and suggested_direction(name) != "neither"
    ]


def _edited(analysis: Analysis, edits: list[Edit]) -> Analysis:
    spec = analysis.spec.index
    directions: dict[str, Any] = {}
    for name, column, value in ((str(name), column, value) for name, column, value in edits):
        if column == "direction":
            directions[name] = value
        elif column == "theme":
            spec = replace(spec, themes=themes_of(analysis) | spec.themes | {name: value})
        else:
            spec = replace(
                spec, excluded=(*(other for other in spec.excluded if other != name), *([] if value else [name]))
            )
    return with_directions(analysis.choosing("index", spec), directions)


def _searched(visit: Visit) -> pd.Index:
    """The indicators that match a search, with buttons that take or drop them all."""
    analysis, t = visit.analysis, visit.t

    def use(names: pd.Index, wanted: bool) -> None:
        others = [name for name in visit.analysis.spec.index.excluded if name not in names]
        visit.choose("index.excluded", (*others, *([] if wanted else names)))

    with st.container(horizontal=True, vertical_alignment="bottom"):
        words = setting(
            visit, st.text_input, t("Search the columns"), "view.index.search", "", icon=":material/search:"
        )
        names = analysis.prepared.columns.intersection(matching_columns(analysis, words, t), sort=False)
        button(visit, t("Use these {count}", count=len(names)), "use-all", partial(use, names, True))
        button(visit, t("Use none of them"), "use-none", partial(use, names, False))
    return names


def show(visit: Visit) -> None:
    analysis, t = visit.analysis, visit.t
    spec, themes = analysis.spec, themes_of(analysis)
    present = {theme: name for theme, name in THEME_NAMES.items() if theme in themes.values()}
    in_use = [
        theme
        for theme in present
        if spec.index.themes and any(own == theme and name not in spec.index.excluded for name, own in themes.items())
    ]
    with st.container(horizontal=True, vertical_alignment="bottom"):
        bound(
            visit,
            st.pills,
            t("Themes (none chosen means all)"),
            "themes",
            in_use,
            lambda new: visit.change(lambda now: with_only_themes(now, new)),
            selection_mode="multi",
            **named_options(visit, present),
        )
        setting(
            visit,
            st.text_input,
            t("Name of the index"),
            "decision.title",
            max_chars=60,
            placeholder=t("Say only what it measures"),
        )
        if waiting := unconfirmed(analysis):
            button(
                visit,
                t("Confirm these directions"),
                "confirm",
                lambda: visit.change(with_suggested_directions),
                type="primary",
            )
    found = _searched(visit) if len(analysis.prepared.columns) > _FEWEST_SEARCHED else analysis.prepared.columns
    directions = {name: spec.directions.get(name) or suggested_direction(name) for name in found[:_MOST_SHOWN]}
    # Those without a direction go last, unless the list is short enough for a moving row to be a nuisance.
    names = sorted(directions, key=lambda name: len(found) > _FEWEST_SEARCHED and directions[name] == "neither")
    table = {
        "included": [name not in spec.index.excluded for name in names],
        "name": [t.name(name) for name in names],
        "direction": [directions[name] for name in names],
        "suggested": [t("suggested") if name in waiting else "" for name in names],
        "theme": [themes[name] for name in names],
    }
    headings = {
        "included": st.column_config.CheckboxColumn(t("Use"), width=50),
        "name": st.column_config.TextColumn(t("Indicator"), width=430),
        "direction": choice_column(
            t("Direction"), {way: t(name) for way, name in DIRECTION_NAMES.items()}, required=True
        ),
        "suggested": "",
        "theme": choice_column(t("Theme"), {theme: t(name) for theme, name in THEME_NAMES.items()}, required=True),
    }
    editor(
        visit,
        "index",
        pd.DataFrame(table, names),
        ["included", "direction", "theme"],
        lambda edits: visit.change(lambda now: _edited(now, edits)),
        column_config=headings,
        height=min(38 + 33 * len(names), 401),
        row_height=33,
    )
    display.aside(t("An indicator with no direction stays out of the index."))
