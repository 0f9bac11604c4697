import streamlit as st

from pages.shared import display, downloads, menu
from pages.shared.visit import Visit
from pages.shared.widgets import pick, setting
from pca_core.base.i18n import msg
from pca_core.export.files import exports, print_colour
from pca_core.export.report import default_title, key_findings
from pca_core.prepare.prepared import Feature
from pca_core.views.omissions import omissions
from pca_core.views.shared.colouring import colour_choices

FILES = {
    "report.html": (msg("Report"), msg("Opens offline in any browser, and prints to A4 or PDF.")),
    "results.xlsx": (msg("Workbook"), msg("Every table, for Excel.")),
    "map.png": (msg("Map for print"), msg("With names, legend and source, to paste into Word.")),
    "results.geojson": (msg("GeoJSON"), msg("Results with their boundaries, for QGIS.")),
    "analysis.pcaatlas": (msg("Project"), msg("Your data and every choice. Upload it later to carry on.")),
    "reproduce.py": (msg("Python script"), msg("Gets the same scores again. Keep it beside your file or project.")),
}

visit = Visit.current()
analysis, t = visit.analysis, visit.t
files = exports(analysis, t, view=dict(visit.view))

gaps = omissions(analysis)
display.finding(
    t("Your report can be downloaded, but part of it is missing.") if gaps else t("Your report is ready to download.")
)
for omitted in gaps:
    display.caution(t.briefly(omitted.message))
left, right = st.columns([3, 2], gap="large")
with left:
    setting(visit, st.text_input, t("Title"), "report.title", "", placeholder=default_title(analysis, t), max_chars=150)
    display.heading(t("Findings"))
    display.bullets(key_findings(analysis), t.in_full)
    if analysis.index is None and analysis.prepared.has(Feature.RANKING):
        menu.link("ranking", t("To add a ranking, confirm the directions"), t)
with right:
    for name, (label, explanation) in FILES.items():
        if name in files:
            with st.container(horizontal=True, vertical_alignment="center", wrap=False):
                emphasis = "primary" if name == "report.html" else "secondary"
                downloads.button(visit, t(label), name, files[name], type=emphasis, width=170)
                display.aside(t(explanation))
    if analysis.mapped is not None:
        choices = colour_choices(analysis, t, components=True)
        pick(visit, t("Colour the map for print by"), "report.colour", choices, print_colour(analysis, t))
