from dataclasses import replace

import streamlit as st

from pages.parts import joining, place_matches, reading_guesses
from pages.shared import display, menu, results
from pages.shared.visit import Visit
from pages.shared.widgets import bound, file_picker, fold, named_options
from pca_core.analysis.samples import SAMPLES, sample_in_use, shared_sample
from pca_core.base.limits import Limit
from pca_core.opening import open_file, open_pasted
from pca_core.prepare.prepared import Feature
from pca_core.views.data import findings, tables

visit = Visit.current()
analysis, t, workspace = visit.analysis, visit.t, visit.workspace

display.finding(t(findings.understood(analysis)))
left, right = st.columns([2, 1])
with left:
    file_picker(
        visit,
        t("Your table (CSV, Excel, OpenDocument, SPSS, Stata, Parquet) or a saved project"),
        "table",
        lambda source: visit.load(lambda: open_file(source)),
        help=t(
            "It is kept in memory only, and dropped when you have been away for {minutes} minutes.",
            minutes=Limit.IDLE_MINUTES.most,
        ),
    )
    if section := fold(t("Add a second file"), "join", type="compact"):
        with section:
            joining.show(visit)
with right:
    bound(
        visit,
        st.selectbox,
        t("Or a sample"),
        "sample",
        sample_in_use(analysis),
        lambda name: visit.load(shared_sample(name).changed) if name else None,
        index=None,
        placeholder=t("Choose a sample"),
        **named_options(visit, {name: sample.title for name, sample in SAMPLES.items()}),
    )
    with st.popover(t("Or paste from a spreadsheet"), type="tertiary", icon=":material/content_paste:"):
        bound(
            visit,
            st.text_area,
            t("Paste the cells, with their header"),
            "paste",
            "",
            lambda cells: visit.load(lambda: open_pasted(cells)),
        )

if workspace.pending_problem is not None:
    # Its names are those of another file than the one in use, so none is translated.
    problem = replace(t, names={})(workspace.pending_problem.message)
    display.error(f"{problem} {t('The data in use is unchanged.')}")
    if workspace.pending is not None:
        reading_guesses.show_for_pending(visit, workspace.pending)

placing, columns = analysis.dataset.placing, st.columns(4)
columns[0].metric(t("Rows"), t.number(len(analysis.prepared.ids)))
columns[1].metric(t(analysis.prepared.wording.terms), t.number(len(analysis.prepared.terms)))
if analysis.prepared.has(Feature.UNITS):
    columns[2].metric(t("Gaps"), t.number(findings.gap_count(analysis)))
if placing is not None:
    columns[3].metric(
        t("Districts found") if placing.level == "district" else t("Divisions found"), t.number(placing.codes.nunique())
    )

for doubt in [each for each in analysis.data_notices if each.level == "warning"][:3]:
    display.caution(t(doubt.message))
results.table(visit, "table-as-read", tables.as_read, height=280)
if (credit := analysis.sources.table.credit) is not None:
    display.aside(t("Source: {credit}", credit=credit))
display.heading(t("What was understood"))
display.bullets([each.message for each in analysis.data_notices if each.level == "info"], t.briefly)

if workspace.pending is None and (section := fold(t("How the file was read"), "reading")):
    with section:
        reading_guesses.show(visit, analysis)
if placing is not None and (section := fold(t("How places were matched"), "places", expanded=bool(placing.unmatched))):
    with section:
        place_matches.show(visit, placing)
menu.link_to_next("upload", t)
results.prepare_charts()
