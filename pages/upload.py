import streamlit as st

from pages.parts import joining, my_analyses, place_matches, reading_guesses
from pages.shared import display, menu, results
from pages.shared.visit import Visit
from pages.shared.widgets import bound, file_picker, fold, select
from pca_core.analysis.samples import SAMPLES, sample_in_use, shared_sample
from pca_core.opening import pasted
from pca_core.prepare.prepared import Feature
from pca_core.views import lifetimes
from pca_core.views.data import findings, tables

visit = Visit.current()
analysis, t, pending = visit.analysis, visit.t, visit.workspace.pending


def _open_sample(name: str | None) -> None:
    if name is not None:
        visit.read({}, shared_sample(name))


display.finding(t(findings.understood(analysis)))
left, right = st.columns([2, 1])
with left:
    label = t("Your table (CSV, Excel, OpenDocument, SPSS, Stata, Parquet) or a saved project")
    hint = t(lifetimes.promise(visit.desk))
    file_picker(visit, label, "table", visit.load, help=hint)
    if section := fold(t("Add a second file"), "join", type="compact"):
        with section:
            joining.show(visit)
with right:
    samples, hint = {name: sample.title for name, sample in SAMPLES.items()}, t("Choose a sample")
    in_use = sample_in_use(analysis)
    select(visit, t("Or a sample"), "sample", samples, in_use, _open_sample, index=None, placeholder=hint)
    with st.popover(t("Or paste from a spreadsheet"), type="tertiary", icon=":material/content_paste:"):
        label = t("Paste the cells, with their header")
        bound(visit, st.text_area, label, "paste", "", lambda cells: visit.load(pasted(cells)))

if pending is not None:
    reading_guesses.show_pending(visit, pending)
my_analyses.question(visit)
my_analyses.show(visit)

placing, columns = analysis.dataset.placing, st.columns(4)
columns[0].metric(t("Rows"), t.number(len(analysis.prepared.ids)))
columns[1].metric(t(analysis.prepared.wording.terms), t.number(len(analysis.prepared.terms)))
if analysis.prepared.has(Feature.UNITS):
    columns[2].metric(t("Gaps"), t.number(findings.gap_count(analysis)))
if placing is not None:
    columns[3].metric(t(placing.geography.words.found), t.number(placing.codes.nunique()))

for doubt in [each for each in analysis.data_notices if each.level == "warning"][:3]:
    display.caution(t(doubt.message))
results.table(visit, "table-as-read", tables.as_read, height=280)
if (credit := analysis.sources.table.credit) is not None:
    display.aside(t("Source: {credit}", credit=credit))
display.heading(t("What was understood"))
display.bullets([each.message for each in analysis.data_notices if each.level == "info"], t.briefly)

is_being_corrected = pending is not None and pending.attempt is not None and pending.upload is None
if not is_being_corrected and (section := fold(t("How the file was read"), "reading")):
    with section:
        reading_guesses.show(visit)
if placing is not None and (section := fold(t("How places were matched"), "places", expanded=bool(placing.unmatched))):
    with section:
        place_matches.show(visit, placing)
menu.link_to_next("upload", t)
results.prepare_charts()
