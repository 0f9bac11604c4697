from functools import partial

import streamlit as st

from pages.parts import boundaries, place_matches
from pages.shared import display, menu, results
from pages.shared.visit import Visit
from pages.shared.widgets import fold, pick
from pca_core.base.i18n import Message, msg
from pca_core.methods.spatial.classes import Classing
from pca_core.views.clusters.findings import grouping
from pca_core.views.components.findings import meaning
from pca_core.views.places import findings, tables
from pca_core.views.places.figures import choropleth, place_values, profile_chart
from pca_core.views.shared.colouring import colour_choices, colouring

CLASSES: dict[Classing, Message] = {
    "continuous": msg("Continuous"),
    "quantiles": msg("Quantiles"),
    "natural": msg("Natural breaks"),
}
NO_MAP = msg(
    "A map needs a column of places and their boundaries. Bangladesh's are built in; for anywhere else, add a file."
    " Every other page works without a map."
)

visit = Visit.current()
analysis, t = visit.analysis, visit.t
mapped, placing = analysis.mapped, analysis.dataset.placing

if mapped is None:
    display.finding(t("This table has no places to draw yet."))
    display.sentence(t(NO_MAP))
    boundaries.show(visit)
    if placing is not None:
        place_matches.show(visit, placing)
else:
    top = st.container()
    left, right = st.columns([6, 5], gap="medium")
    names, parent_median = mapped.regions.names, mapped.regions.geography.words.parent_median
    with right:
        with st.container(horizontal=True):
            choices = colour_choices(analysis, t, components=True)
            colours = colouring(analysis, pick(visit, t("Colour by"), "view.map.colour", choices), t)
            has_categories = colours.categories is not None
            classing = pick(visit, t("Classes"), "view.map.classes", CLASSES, disabled=has_categories, width=160)
        values = place_values(mapped, colours)
        places = {code: t.name(names[code]) for code in sorted(names, key=names.__getitem__)}
        code = pick(visit, t("Profile: click the map, or choose a place"), "view.map.place", places, values.idxmax())
    with top:
        found = grouping(analysis) if colours.categories else findings.extremes(mapped, colours.values, colours.title)
        display.finding(t(found))
        if colours.values.name in analysis.components.keys:
            display.aside(t(meaning(analysis, colours.values.name)))
    with left:
        figure = choropleth(mapped, colours, results.map_view(560, classing=classing, selected=code), t)
        label = t("Map coloured by {what}", what=colours.title)
        results.chart(visit, "map", figure, label, lambda point: visit.choose("view.map.place", point.get("location")))
        is_continuous = classing == "continuous" and not colours.categories
        notes = findings.saturation(values, colours.centred) if is_continuous else []
        display.aside(*map(t.in_full, [*notes, *findings.map_notes(mapped)]))
        shown = values.map(colours.categories.__getitem__) if colours.categories else values
        results.table_fold(visit, "map", partial(tables.by_place, values={colours.title: shown}))
    with right:
        if code in mapped.without_data:
            display.caution(t(findings.no_data(mapped, code)))
        else:
            profile, median = analysis.place_profiles.of_place(code), findings.median_name(analysis.place_profiles)
            figure = profile_chart(profile, places[code], t(median), t, parent_median)
            results.chart(visit, "profile", figure, t("One place's indicators among all places"))
            results.table_fold(visit, "profile", lambda _, t: tables.profile(profile, t, median, parent_median))
    if section := fold(t("Other boundaries"), "boundaries"):
        with section:
            boundaries.show(visit)
menu.link_to_next("map", t)
