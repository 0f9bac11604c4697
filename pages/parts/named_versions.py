"""Naming the present state, and the list of the states that were named."""

from dataclasses import dataclass, field
from functools import partial

import streamlit as st

from pages.shared import clock, display, downloads
from pages.shared.visit import Visit
from pages.shared.widgets import button, confirmed_button
from pca_core.analysis import Analysis
from pca_core.analysis.project.saving import save_project
from pca_core.base.i18n import Message, Verbatim, msg
from pca_core.base.notices import Notice
from pca_core.storage.database import StorageError
from pca_core.storage.locker import Listing, Locker
from pca_core.storage.work import MOST_LETTERS, Work, clean_name

_FIRST_SHOWN = 10


@dataclass(frozen=True)
class Named:
    """The visitor's versions: those of the analysis in use first, and within that the latest first."""

    versions: list[Listing] = field(default_factory=list)
    others: dict[str, Verbatim | Message] = field(default_factory=dict)  # what their other analyses are called, by id
    problem: Notice | None = None  # why they cannot be listed

    @classmethod
    def of(cls, visit: Visit) -> Named:
        """None at all, with the reason, where the database is down."""
        desk, in_use = visit.desk, visit.desk.work.id
        try:
            found = desk.locker.kept("version") if desk.has_work else []
            analyses = desk.locker.analyses() if any(each.analysis != in_use for each in found) else []
        except StorageError as error:
            return cls(problem=error.notice)
        others = {each.id: each.title for each in analyses if each.id != in_use}
        return cls(sorted(found, key=lambda each: each.analysis != in_use), others)

    def title(self, version: Listing) -> Verbatim | Message:
        """Its name, with that of its analysis unless that is the one in use."""
        if version.analysis not in self.others:
            return version.title
        return msg("{version}, of {analysis}", version=version.title, analysis=self.others[version.analysis])


def _keep(visit: Visit, shown: Analysis, key: str) -> None:
    if not (name := clean_name(st.session_state.get(key) or "")):
        visit.tab.reply("refused", msg("Type a name for the version first."))
    elif visit.attempt(visit.desk.keep, "version", shown, name) is not None:
        st.session_state[key] = ""
        visit.tab.reply("done", msg("Saved the version “{name}”.", name=Verbatim(name)))


def naming(visit: Visit) -> None:
    """A field and its button. What is named is the state that this page shows, whatever another tab does next."""
    t, key = visit.t, visit.key("version-name")
    keep = visit.handler("keep-version", partial(_keep, visit, visit.analysis, key))
    with st.form("name-version", border=False), st.container(horizontal=True, vertical_alignment="bottom", wrap=False):
        example = t("For example: Sent to the ministry")
        st.text_input(t("Name the present state"), key=key, max_chars=MOST_LETTERS, placeholder=example)
        st.form_submit_button(t("Save version"), on_click=keep)
    display.replies(visit, visit.key("keep-version"))


def _carry_on(visit: Visit, version: Listing) -> None:
    words = msg("Opened the version “{name}”", name=version.title)
    visit.desk.start(Work.of(visit.desk.version(version.id).bare(), visit.t.written(version.title), words), visit.check)
    visit.tab.reply("done", msg("“{name}” is now open as a new analysis. Undo leads back.", name=version.title))


def _project(locker: Locker, version: str) -> bytes:
    return save_project(locker.version(version))


def _row(visit: Visit, named: Named, each: Listing) -> None:
    desk, t = visit.desk, visit.t
    with st.container(horizontal=True, vertical_alignment="center", key=f"named-version-{each.id}"):
        display.sentence(t.written(named.title(each)))
        with st.container(width=115):
            display.aside(clock.written(each.time, t))
        carry_on = partial(visit.attempt, _carry_on, visit, each)
        looks = {"type": "tertiary", "icon": ":material/open_in_new:"}
        button(visit, t("Open as a new analysis"), f"open-version-{each.id}", carry_on, **looks)
        make = partial(_project, desk.locker, each.id)
        downloads.button(visit, t("Project"), "analysis.pcaatlas", make, of=each, type="tertiary")
        asked = t("Delete the version “{name}”? This cannot be undone.", name=each.title)
        delete = partial(visit.attempt, desk.delete_version, each.id)
        confirmed_button(visit, t("Delete"), f"delete-version-{each.id}", asked, delete, type="tertiary")


def show(visit: Visit, named: Named) -> None:
    """The list; nothing for a visitor who has named none."""
    t, versions = visit.t, named.versions
    if named.problem is not None:
        display.aside(t("Named versions cannot be listed just now. The steps of the history can still be compared."))
    if versions:
        display.heading(t("Named versions"))
        shows_all = len(versions) > _FIRST_SHOWN and st.session_state.get("all-versions")
        for each in versions if shows_all else versions[:_FIRST_SHOWN]:
            _row(visit, named, each)
        if len(versions) > _FIRST_SHOWN:
            st.toggle(t("Show all {count}", count=len(versions)), key="all-versions")
