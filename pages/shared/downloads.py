"""Download buttons. A click is an ordinary event, so the file is made after every edit that came before it.

Streamlit's own button goes past the page: it misses text that was typed just before, cannot say why a file is
missing, and gives up after three minutes.
"""

import json
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any

import streamlit as st

from pages.shared import clock, display
from pages.shared.server import download_url
from pages.shared.visit import Visit
from pages.shared.workspaces import Download
from pca_core.base import progress
from pca_core.base.i18n import Message, msg
from pca_core.base.notices import InputError
from pca_core.export.file_names import download_name
from pca_core.storage.locker import Listing

# Apart from the page's run, so that a file is still made when the visitor moves on meanwhile.
_MAKERS = ThreadPoolExecutor(thread_name_prefix="download")
_SECONDS_BETWEEN_LOOKS = 0.1
_CHANGED = msg(
    "No file was made, because the data or choices had changed since that page was drawn. This is how they stand now: "
    "check them, and click again."
)
# A later run may send this again before the browser has fetched the file.
_FETCH = """
for (const address of %s) {
  if ((window.askedFiles ??= new Set()).has(address)) continue;
  window.askedFiles.add(address);
  Object.assign(document.createElement("a"), { href: address, download: "" }).click();
}
"""


def _outcome(name: str, make: Callable[[], bytes]) -> bytes | Message:
    """The file, or why there is none."""
    try:
        return make()
    except InputError as error:
        return msg("{file} could not be made. {reason}", file=name, reason=error.notice.message)
    except MemoryError:
        return msg("{file} could not be made: the server has run out of memory. Try again later.", file=name)
    except Exception:
        logging.getLogger("pca_atlas").exception("A download failed")
        return msg("{file} could not be made, through a fault of PCA Atlas. Your data and choices are kept.", file=name)


def _make(download: Download, make: Callable[[], bytes]) -> None:
    with progress.reporting_to(partial(setattr, download, "share_done")):
        download.finish(_outcome(download.name, make))


def button(
    visit: Visit, label: str, file_name: str, make: Callable[[], bytes], of: Listing | None = None, **settings: Any
) -> None:
    """`make` gives the file's bytes. It runs only on a click and in another thread, so it must not call Streamlit.

    The file is named after the day, and the analysis or version that it is `of`: by default the one in use.
    """
    tab, key = visit.tab, visit.key(f"download-{of.id if of else ''}{file_name}")
    st.button(label, key=key, on_click=partial(tab.asked_files.add, key), icon=":material/download:", **settings)
    if key in tab.asked_files and not tab.is_outdated:
        tab.asked_files.discard(key)
        saved_as = download_name(visit.t.written((of or visit.desk.work).title), clock.now().date(), file_name)
        download = visit.workspace.downloads[tab.id, key] = Download(tab.id, file_name, saved_as)
        _MAKERS.submit(_make, download, make)


def deliver(visit: Visit) -> None:
    """At the end of a run: waits for this tab's files, and hands each to the browser or says why not."""
    tab, unmade = visit.tab, set(visit.tab.asked_files)
    own = [each for each in list(visit.workspace.downloads.values()) if each.tab == tab.id and not each.is_delivered]
    for download in own:
        while not download.finished.wait(_SECONDS_BETWEEN_LOOKS):
            progress.report(download.share_done)
    if ready := [download_url(each.token) for each in own if each.problem is None]:
        display.run_script(_FETCH % json.dumps(ready), "downloads")
    if problems := [_CHANGED] * bool(unmade) + [each.problem for each in own if each.problem is not None]:
        display.error(" ".join(map(visit.t, problems)), in_view=True)
    tab.asked_files.difference_update(unmade)
    for download in own:
        download.is_delivered |= download.problem is not None
