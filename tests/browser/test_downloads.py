"""Every download works as a server's first action, holds what is on screen at the click, or says why not."""

import io
import json
import re
import socket
import sys
import urllib.error
import urllib.request
import zipfile
from urllib.parse import urlsplit

import pandas as pd
import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.driver import serving
from tests.support import correlated, sample_table

pytestmark = pytest.mark.no_charts
DISTRICTS = set(sample_table()["District"])


def button(tab, label):
    return tab.page.get_by_role("button", name=label).filter(visible=True).first


def names_in_project(content):
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return set(pd.read_parquet(io.BytesIO(archive.read("table.parquet")))["District"])


FIRST_DOWNLOADS = {
    "Report": lambda content: {name for name in DISTRICTS if name.replace("'", "&#39;").encode() in content},
    "Workbook": lambda content: set(pd.read_excel(io.BytesIO(content), "Scores", engine="openpyxl")["District"]),
    "Map for print": lambda content: Image.open(io.BytesIO(content)).size == (1950, 2700) and DISTRICTS,
    "GeoJSON": lambda content: {each["properties"]["name"] for each in json.loads(content)["features"]},
    "Project": names_in_project,
    "Python script": lambda content: {name for name in DISTRICTS if name.encode() in content},
    "Download CSV": lambda content: set(pd.read_csv(io.BytesIO(content))["District"]),
}


@pytest.mark.parametrize("label", FIRST_DOWNLOADS)
def test_each_download_works_first_on_a_server_of_its_own(new_tab, label):
    with serving() as (url, _):
        tab = new_tab(url).visit("" if label == "Download CSV" else "report")
        assert FIRST_DOWNLOADS[label](tab.download(button(tab, label))) == DISTRICTS
        tab.page.close()  # or what it is still loading would fail with the server


def test_what_was_typed_without_enter_is_in_the_file(server, new_tab):
    tab = new_tab(server).visit("report")
    for attempt, held_down in enumerate([0, 0, 5, 20, 60, 150]):
        tab.page.get_by_label("Title").fill(f"Attempt {attempt}")
        with tab.page.expect_download() as waiting:
            button(tab, "Project").click(delay=held_down)
        saved = json.loads(zipfile.ZipFile(waiting.value.path()).read("project.json"))
        assert saved["spec"]["report"]["title"] == f"Attempt {attempt}"

    tab.open("Clusters").press("Members, confidence and profiles")
    for attempt in range(3):
        tab.page.get_by_label("Rename cluster 1").fill(f"Group {attempt}")
        assert f"1. Group {attempt}," in tab.download(button(tab, "Download CSV")).decode()
        tab.settle()


def test_a_file_is_still_delivered_after_moving_on_and_only_to_its_owner(server, new_tab):
    tab, files = new_tab(server).visit("report"), []
    tab.page.on("download", lambda file: files.append(file))
    with tab.page.expect_download():
        button(tab, "Map for print").click()
        tab.page.wait_for_timeout(300)
        tab.open("Scree")
    tab.open("Report")
    (name,) = (file.suggested_filename for file in files)
    assert re.fullmatch(r"Bangladesh-64-districts-\d{4}-\d\d-\d\d-map\.png", name)
    assert tab.page.request.get(files[0].url).ok
    with pytest.raises(urllib.error.HTTPError, match="404"):
        urllib.request.urlopen(files[0].url, timeout=5)


def assert_a_sentence_and_no_file(tab, label, words):
    files = []
    tab.page.on("download", lambda file: files.append(file))
    button(tab, label).click()
    expect(tab.page.get_by_role("alert").filter(has_text=words)).to_be_in_viewport()
    tab.settle()
    assert files == []


def test_a_tab_that_another_has_outdated_says_so_and_then_gives_what_it_shows(server, new_tab, tmp_path):
    old = new_tab(server).visit("report")
    correlated(30, 5).to_csv(tmp_path / "new.csv", index=False)
    new = new_tab(server, beside=old).visit().upload(tmp_path / "new.csv").shows("In use: new.csv")
    assert_a_sentence_and_no_file(old, "Project", "No file was made")
    old.shows("In use: new.csv")

    new.open("Scree").press("Cumulative share:")
    assert_a_sentence_and_no_file(old, "Workbook", "No file was made")
    scores = pd.read_excel(io.BytesIO(old.download(button(old, "Workbook"))), "Scores", engine="openpyxl")
    assert len(scores) == 30 and "PC3" in scores


def patched(folder, *lines):
    """The command for a server that first runs these lines."""
    start = [
        "import signal, sys, tempfile, threading",
        "sys.path.insert(0, '.')",
        "from pages.shared.workspaces import WORKSPACES",
        "from pca_core.cli import main",
    ]
    (folder / "patched.py").write_text("\n".join([*start, *lines, "main([])"]))
    return [sys.executable, folder / "patched.py"]


def test_a_failed_download_is_explained_and_logged_without_the_visitors_data(new_tab, tmp_path):
    command = patched(
        tmp_path,
        "import pca_core.export.files as files",
        "files.save_project = lambda analysis, view: {}[analysis.prepared.labels.iloc[0]]",
        f"tempfile.tempdir = {str(tmp_path / 'no room')!r}",  # every temporary file now fails, as on a full disk
    )
    sample_table().assign(Remark="x" * 40_000).to_csv(tmp_path / "large.csv", index=False)
    with pytest.raises(AssertionError, match="Unexpected KeyError") as logged, serving(command) as (url, _):
        tab = new_tab(url).visit().upload(tmp_path / "large.csv").shows("In use: large.csv").open("Report")
        assert_a_sentence_and_no_file(tab, "Project", "analysis.pcaatlas could not be made, through a fault")
        assert_a_sentence_and_no_file(tab, "Workbook", "needs room in the temporary folder")
    assert sample_table()["District"][0] not in str(logged.value)


def test_a_cut_upload_gets_a_sentence_and_can_be_tried_again(server, new_tab, tmp_path):
    correlated(30, 5).to_csv(tmp_path / "mine.csv", index=False)
    tab, sent = new_tab(server).visit(), []
    tab.page.route("**/upload_file/**", lambda route: (sent.append(route.request), route.abort("connectionreset")))
    tab.page.locator("input[type=file]").set_input_files(tmp_path / "mine.csv")
    expect(tab.page.get_by_role("alert")).to_contain_text("Check your connection, and choose the file again")
    tab.page.get_by_test_id("stFileChip").hover()
    tab.page.wait_for_timeout(600)
    assert "Axios" not in tab.page.inner_text("body")

    # The server's side of it: half a file, and then nothing. `serving` fails if that is logged as a fault.
    address, cookies = urlsplit(sent[0].url), "; ".join(f"{c['name']}={c['value']}" for c in tab.page.context.cookies())
    with socket.create_connection((address.hostname, address.port), timeout=5) as connection:
        headers = {"Host": address.netloc, "Cookie": cookies, "Content-Length": 9999} | {
            name: sent[0].headers[name] for name in ("content-type", "x-xsrftoken")
        }
        lines = [f"PUT {address.path} HTTP/1.1", *(f"{name}: {value}" for name, value in headers.items()), "", "--"]
        connection.sendall("\r\n".join(lines).encode())
        tab.page.wait_for_timeout(300)

    tab.page.unroute("**/upload_file/**")
    with tab.page.expect_file_chooser() as choosing:
        button(tab, "Add files").click()
    choosing.value.set_files(tmp_path / "mine.csv")
    tab.shows("In use: mine.csv")
    expect(tab.page.get_by_role("alert")).to_have_count(0)


def test_a_file_on_its_way_is_not_dropped_by_a_change_of_page(server, new_tab, tmp_path):
    correlated(30, 5).to_csv(tmp_path / "slow.csv", index=False)
    tab, held = new_tab(server).visit(), []
    tab.page.route("**/upload_file/**", lambda route: held.append(route))
    tab.page.locator("input[type=file]").set_input_files(tmp_path / "slow.csv")
    expect(tab.page.get_by_test_id("stFileChipIconSpinner")).to_be_visible()
    tab.page.get_by_test_id("stSidebarNav").get_by_role("link", name="Scree").click()
    tab.shows("The file is still on its way")
    held[0].continue_()
    tab.shows("In use: slow.csv").open("Scree").shows("Components to keep")
