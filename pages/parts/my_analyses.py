"""The visitor's stored analyses, and the question that decides how long they are kept."""

from functools import partial

import streamlit as st

from pages.shared import clock, display, downloads
from pages.shared.visit import Visit
from pages.shared.widgets import bound, button, confirmed_button, fold
from pca_core.analysis.project.saving import save_project
from pca_core.base.limits import MEGABYTE, Limit
from pca_core.storage.database import StorageError
from pca_core.storage.locker import Listing, Locker
from pca_core.storage.work import MOST_LETTERS
from pca_core.views import lifetimes

_FIRST_SHOWN = 5  # more would push what was understood of a new file off the screen
_LEAST_MB = 0.1  # that is said, so that a little does not read as none


def question(visit: Visit) -> None:
    """Once the visitor has data of their own here, and until they answer. Nothing waits for that."""
    desk, t = visit.desk, visit.t
    if desk.is_kept is None and desk.work.sample is None and desk.locker.database.is_on_disk:
        with st.container(border=True, horizontal=True, vertical_alignment="center", key="own-computer"):
            display.sentence(t(lifetimes.question()))
            button(visit, t("Yes, it is mine"), "own-yes", partial(desk.say_own_computer, True), type="primary")
            button(visit, t("No, it is shared"), "own-no", partial(desk.say_own_computer, False))


def _project(locker: Locker, analysis: str) -> bytes:
    work = locker.load(analysis)
    return save_project(work.history.analysis, work.view)


def _row(visit: Visit, each: Listing) -> None:
    desk, t = visit.desk, visit.t
    name, is_in_use = t.written(each.title), each.id == desk.work.id
    with st.container(horizontal=True, vertical_alignment="center", key=f"analysis-{each.id}"):
        rename = partial(visit.attempt, desk.rename, each.id)
        field = {"max_chars": MOST_LETTERS, "label_visibility": "collapsed"}
        bound(visit, st.text_input, t("Name of the analysis"), f"rename-{each.id}", name, rename, **field)
        with st.container(width=115):
            display.aside(clock.written(each.time, t))
        opening, label = partial(visit.attempt, desk.open, each.id, visit.check), t("Open")
        button(visit, t("In use") if is_in_use else label, f"open-{each.id}", opening, disabled=is_in_use, width=100)
        copy = partial(visit.attempt, desk.locker.copy, each.id, t("Copy of {name}", name=each.title))
        button(visit, t("Copy"), f"copy-{each.id}", copy, type="tertiary", icon=":material/content_copy:")
        make = partial(_project, desk.locker, each.id)
        if is_in_use:  # as it is on the screen, which is more than is stored when the disk is full
            make = partial(save_project, visit.analysis, dict(visit.view))
        downloads.button(visit, t("Download"), "analysis.pcaatlas", make, each, type="tertiary")
        asked = t("Delete “{name}”, with its history, versions and links? This cannot be undone.", name=each.title)
        delete = partial(visit.attempt, desk.delete, each.id)
        confirmed_button(visit, t("Delete"), f"delete-{each.id}", asked, delete, type="tertiary")


def _keeping(visit: Visit) -> None:
    desk, t = visit.desk, visit.t
    room = {"held": max(desk.locker.bytes_held() / MEGABYTE, _LEAST_MB), "most": Limit.VISITOR_DISK_MB.most}
    display.aside(t(lifetimes.promise(desk)), t("It takes {held:.1f} of your {most} MB.", **room))
    if desk.locker.database.is_on_disk:
        bound(visit, st.toggle, t("This is my own computer"), "own", bool(desk.is_kept), desk.say_own_computer)


def show(visit: Visit) -> None:
    """Nothing for a visitor who has stored none. It starts open where there is another to go to."""
    t = visit.t
    try:
        listed = visit.desk.locker.analyses() if visit.desk.has_work else []
        has_others = any(each.id != visit.desk.work.id for each in listed)
        label = t("My analyses ({count})", count=len(listed))
        if listed and (section := fold(label, f"analyses-{has_others}", expanded=has_others)):
            with section:
                shows_all = len(listed) > _FIRST_SHOWN and st.session_state.get("all-analyses")
                for each in listed if shows_all else listed[:_FIRST_SHOWN]:
                    _row(visit, each)
                if len(listed) > _FIRST_SHOWN:
                    st.toggle(t("Show all {count}", count=len(listed)), key="all-analyses")
                _keeping(visit)
    except StorageError as error:
        display.aside(t("Your analyses cannot be listed. {problem}", problem=error.notice.message))
