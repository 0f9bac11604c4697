import streamlit as st

from pages.parts import later_file, row_choices
from pages.parts.row_choices import MOST_OPTIONS
from pages.shared import display, menu, results
from pages.shared.visit import Visit
from pages.shared.widgets import fold, pick
from pca_core.prepare.prepared import Feature
from pca_core.views.components.findings import meaning
from pca_core.views.data.figures import bars
from pca_core.views.omissions import omission
from pca_core.views.trends import findings, tables
from pca_core.views.trends.figures import MOST_PATHS, path_chart, year_map

visit = Visit.current()
analysis, t = visit.analysis, visit.t
omitted = omission(analysis, "all_years")


def fit_on() -> None:
    years = {"": t("All years together")} | {year: t.name(year) for year in row_choices.years(analysis)[::-1]}
    hint = t("To follow the components and clusters of the other pages, choose the year that they show.")
    pick(visit, t("Fit on"), "base_year", years, automatic="", help=hint)


if not analysis.prepared.has(Feature.TRENDS):
    display.finding(t(analysis.prepared.wording.no_trends))
elif omitted is not None:
    display.finding(t(omitted.message))
    fit_on()
elif (all_years := analysis.all_years) is None:
    if analysis.sources.later is None:
        display.finding(t("No row here can be followed over time. Add a later file to see what changed."))
    later_file.show(visit, display.finding)
    if analysis.sources.later is None:
        display.aside(
            t("A table with the same places or names in several years gets paths and movers: try the Gapminder sample.")
        )
else:
    paths, kept, mapped = all_years.paths, all_years.components, all_years.mapped
    display.finding(t(findings.headline(all_years)))
    display.sentence(t(meaning(all_years, kept.keys[0])), *map(t, findings.which_fit(analysis, all_years)))
    columns = st.columns([6, 5] if mapped else 1)
    with st.container(horizontal=True):
        fit_on()
        names = {name: t.name(name) for name in paths.changes.index[:MOST_OPTIONS]}
        followed = pick(visit, t("Follow"), "view.trends.row", names, None, placeholder=t("Type a name"))
        key = pick(visit, t("Component"), "view.trends.component", {key: kept.title(key) for key in kept.keys})
    with columns[0]:
        figure = path_chart(all_years, paths.scores, followed, t, 540 if mapped else 900)
        results.chart(visit, "paths", figure, t("Each row's path through the years"), wide=True)
    if mapped:
        with columns[1]:
            figure = year_map(all_years, mapped, key, results.map_view(470), t)
            results.chart(visit, "year-map", figure, t("Map with a slider for the year"))
    if len(paths.changes) > MOST_PATHS:
        display.aside(t("The {count} longest paths are drawn.", count=MOST_PATHS))
    results.table_fold(visit, "paths", tables.paths)
    if len(paths.changes):
        left, right = st.columns(2, gap="medium")
        with left:
            display.heading(t("Biggest movers"))
            title = f"{t('Change in')} {kept.title(key)}"
            results.chart(visit, "movers", bars(paths.changes[key][paths.biggest_movers([key], 10)], title, t), title)
            results.table_fold(visit, "movers", tables.movers)
        with right:
            display.heading(t("Movement between clusters"))
            display.sentence(t(findings.cluster_moves(all_years)))
            results.table(visit, "cluster-moves", tables.cluster_moves)
    if section := fold(t("Project a later file"), "later", expanded=analysis.sources.later is not None):
        with section:
            later_file.show(visit, display.heading)
menu.link_to_next("trends", t)
