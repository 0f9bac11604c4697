"""A visitor's own pictures and lesson results: in their workspace, and within the memory budget."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import streamlit as st

from pages.shared.visit import Visit
from pages.shared.widgets import take_uploads, upload_key
from pages.shared.workspaces import WORKSPACES, Kept
from pca_core.analysis.store import bytes_in
from pca_core.base.limits import Limit
from pca_core.base.notices import InputError
from pca_core.lessons.pictures.files import Pictures, read_photo, read_set, reading_bytes


@contextmanager
def _room_for(visit: Visit, needed_bytes: int) -> Iterator[None]:
    WORKSPACES.reserve(visit.workspace, needed_bytes, replaces_table=False)
    try:
        yield
    finally:
        visit.workspace.reserved_bytes = 0


def kept_result[T](visit: Visit, name: str, inputs: object, compute: Callable[[], T], working_bytes: int = 0) -> T:
    """The latest result under this name, computed again only when `inputs` differ."""
    results = visit.workspace.lesson_results
    kept = results.get(name)
    if kept is None or kept.inputs != inputs:
        results.pop(name, None)
        with _room_for(visit, working_bytes):
            value = compute()
            kept = results[name] = Kept(value, bytes_in(value, set()), inputs)
    return kept.value


def own_pictures(visit: Visit, label: str, name: str, many: bool) -> Pictures | None:
    """An uploader, and what it was last given. The files are read here, not in a callback, so that progress shows."""
    pictures = visit.workspace.pictures
    key, most = upload_key(visit, name), max(int(Limit.UPLOAD_MB.most), 1)
    chosen: Any = st.file_uploader(label, key=key, accept_multiple_files=many, max_upload_size=most)
    if chosen and (sources := take_uploads(chosen if many else [chosen])):
        try:
            with _room_for(visit, reading_bytes(sources)):
                read = read_set(sources) if many else read_photo(sources[0])
                pictures[name] = Kept(read, bytes_in(read, set()))
                visit.workspace.lesson_results.pop(name, None)
        except InputError as error:
            visit.refuse(error.notice)
        st.rerun()
    return pictures[name].value if name in pictures else None
