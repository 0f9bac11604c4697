"""Which place each spelling was taken for, with proposals for the user to confirm."""

import pandas as pd
import streamlit as st

from pages.shared import display
from pages.shared.editor import Edits, choice_column, editor
from pages.shared.visit import Visit
from pca_core.analysis import edits
from pca_core.codebook.placing import Placing
from pca_core.places import gazetteer

_MOST_SHOWN = 300


def show(visit: Visit, placing: Placing) -> None:
    """An editable table of the spellings, the unmatched first."""
    t = visit.t
    names = {code: t.name(name) for code, name in sorted(placing.geography.names.items(), key=lambda item: item[1])}
    spellings = sorted(placing.matches, key=lambda spelling: placing.matches[spelling] is not None)[:_MOST_SHOWN]
    proposals = {spelling: gazetteer.propose(spelling, placing.level) for spelling in placing.unmatched[:_MOST_SHOWN]}
    table = pd.DataFrame({"written": spellings, "place": list(map(placing.matches.get, spellings))}, spellings)
    if any(proposals.values()):
        display.aside(t("A similar name is only a proposal, and is not used until you confirm it."))
        table["proposal"] = [names.get(proposals.get(spelling) or "") for spelling in spellings]
        table["confirm"] = False

    def apply(cells: Edits) -> None:
        matches = {spelling: code or "" for spelling, code in cells["place"].items()}
        confirmed = [spelling for spelling, yes in cells["confirm"].items() if yes and proposals.get(spelling)]
        matches |= {spelling: proposals[spelling] for spelling in confirmed}
        visit.change(edits.with_entries, "columns.matches", matches)

    headings = {
        "written": t("In the file"),
        "place": choice_column(visit, t("Place"), names),
        "proposal": t("Did you mean"),
        "confirm": st.column_config.CheckboxColumn(t("Confirm")),
    }
    editor(visit, "matches", table, ["place", "confirm"], apply, 6, column_config=headings)
