import streamlit as st

from pages.parts import named_versions, version_changes
from pages.parts.version_choice import Choice, analysis_at
from pages.shared import display, downloads, menu
from pages.shared.visit import Visit
from pca_core.analysis.comparison import Comparison
from pca_core.base.notices import InputError
from pca_core.export.comparison import comparison_files
from pca_core.views.versions import findings
from pca_core.views.versions.names import translator_for_both

visit = Visit.current()
t, named = visit.t, named_versions.Named.of(visit)
choice = Choice.of(visit, named)
comparison = None

if choice.before is not None:
    try:
        compared = Comparison(analysis_at(visit, choice.before), analysis_at(visit, choice.after))
        t = translator_for_both(compared, t.language)
        finding, comparison = t(findings.headline(compared)), compared
    except InputError as error:  # the menus must still be drawn, to choose another
        finding = t("These two cannot be compared. {reason}", reason=error.notice.message)
elif len(choice.options) > 1:
    finding = t("Choose an earlier state to compare with.")
else:
    finding = t("There is nothing to compare yet. After any change, this page shows what it did.")
display.finding(finding)

with st.container(horizontal=True, vertical_alignment="top", key="version-controls"):
    if len(choice.options) > 1:
        choice.show(visit)
    with st.container(key="version-naming"):
        named_versions.naming(visit)

if comparison is not None and not comparison.is_identical:
    version_changes.show(visit, comparison, t)
    names = choice.name_in_a_file(visit, str(choice.before)), choice.name_in_a_file(visit, choice.after)
    with st.container(horizontal=True, vertical_alignment="center"):
        make = comparison_files(comparison, names, t)["comparison.html"]
        downloads.button(visit, t("Download this comparison"), "comparison.html", make)
        display.aside(t("Opens offline in any browser, and prints to A4 or PDF."))
named_versions.show(visit, named)
menu.link_to_next("versions", visit.t)
