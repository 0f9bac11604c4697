"""What a visitor is told about their stored work, and what My analyses does."""

import datetime
import time

import pytest

from pages.shared.menu import PAGES
from pages.shared.workspaces import WORKSPACES
from pca_core.analysis.store import Store
from pca_core.export.file_names import download_name
from pca_core.storage import expiry, records
from pca_core.storage.database import Database
from tests.pages.visitor import Visitor
from tests.support import correlated

QUESTION = "Is this your own computer?"


@pytest.fixture(autouse=True)
def database(tmp_path, monkeypatch):
    monkeypatch.setattr(WORKSPACES, "database", Database(f"sqlite:///{tmp_path}/data/atlas.sqlite"))
    yield WORKSPACES.database
    WORKSPACES.database.close()


def restarted(visitor):
    WORKSPACES.tidy(float("inf"))
    return visitor.run()


def with_two_analyses():
    visitor = Visitor().upload(correlated(30, 4), "first.csv")
    visitor.choose("prepare.outliers", "cap")
    return visitor.upload(correlated(40, 5), "second.csv")


def names(visitor):
    return [box.value for box in visitor.unfold().app.text_input if box.label == "Name of the analysis"]


def click_in_row(visitor, action, name):
    (listed,) = (each for each in visitor.workspace.desk.locker.analyses() if each.title == name)
    if action == "delete":
        visitor.app.session_state[f"confirm-delete-{listed.id}-{visitor.workspace.generation}-en"] = True
    next(each for each in visitor.unfold().app.button if each.key.startswith(f"{action}-{listed.id}")).click()
    return visitor.run()


def test_the_sample_says_so_on_every_page_and_ones_own_table_does_not():
    visitor = Visitor()
    for page in PAGES:
        assert "Sample data  Bangladesh: 64 districts" in visitor.open(page).text, page
    assert "Sample data  Table in use: Bangladesh: 64 districts" in visitor.open("learn/direction").text
    assert "Sample data" not in visitor.open("upload").upload(correlated(30, 4), "mine.csv").text


def test_a_renamed_sample_still_says_that_it_is_one():
    visitor = Visitor()
    visitor.choose("prepare.outliers", "cap")
    visitor.run().unfold().set("text_input", "Name of the analysis", "Our own survey")
    assert "Sample data  Our own survey · Bangladesh: 64 districts" in visitor.text


def test_a_visitor_who_only_looks_is_not_stored():
    visitor = Visitor().open("map").set("selectbox", "Classes", "natural")
    assert visitor.workspace.desk.locker.standing() is None


@pytest.mark.parametrize(
    ("answer", "promise"),
    [
        ("Yes, it is mine", "stored on this server for this browser, until 180 days after your last visit."),
        ("No, it is shared", "until you close the browser, and it is deleted 1 day after your last visit."),
    ],
)
def test_the_first_upload_asks_once_whose_computer_it_is(answer, promise):
    visitor = Visitor()
    assert QUESTION not in visitor.text
    assert QUESTION in visitor.upload(correlated(30, 4)).text and "30 rows" in visitor.text
    assert QUESTION not in visitor.click(answer).text
    assert QUESTION not in restarted(visitor).upload(correlated(31, 4)).text
    assert promise in visitor.unfold().text


def test_nothing_is_asked_or_promised_where_nothing_is_stored(monkeypatch):
    monkeypatch.setenv("PCA_ATLAS_KEEP_DAYS", "0")
    monkeypatch.setattr(WORKSPACES, "database", Database.from_settings())
    text = with_two_analyses().unfold().text
    assert QUESTION not in text and "in this server's memory only. It goes when the server stops" in text


def test_an_upload_replaces_nothing_and_all_is_there_after_a_restart():
    visitor = restarted(with_two_analyses())
    assert "In use: second.csv" in visitor.text and names(visitor) == ["second", "first"]
    assert "In use: first.csv" in click_in_row(visitor, "open", "first").text
    assert "Undone: Capped extreme values" in visitor.click("Undo").text


def test_analyses_are_renamed_copied_and_deleted():
    visitor = with_two_analyses().unfold().set("text_input", "Name of the analysis", "  Flood <b>risk</b> ")
    assert "Flood <b>risk</b>" in visitor.text
    assert names(click_in_row(visitor, "copy", "first")) == ["Copy of first", "Flood <b>risk</b>", "first"]
    assert names(click_in_row(visitor, "delete", "first")) == ["Copy of first", "Flood <b>risk</b>"]
    assert "In use: first.csv" in click_in_row(visitor, "delete", "Flood <b>risk</b>").text
    assert visitor.workspace.analysis.spec.prepare.outliers == "cap"


def test_an_idle_visitor_holds_no_memory_and_the_click_that_wakes_them_counts():
    visitor = Visitor().upload(correlated(300, 4), "mine.csv").open("preprocess")
    workspace = visitor.workspace
    WORKSPACES.tidy(time.monotonic() + 14 * 60)
    assert workspace.held_bytes > 300 * 4 * 8
    WORKSPACES.tidy(time.monotonic() + 16 * 60)
    assert (workspace.held_bytes, workspace.handlers) == (0, {})
    assert visitor.set("selectbox", "Outliers", "cap").workspace.analysis.spec.prepare.outliers == "cap"
    WORKSPACES.tidy(time.monotonic() + 16 * 60)
    assert "Undone: Capped extreme values" in visitor.click("Undo").text


def test_work_that_has_expired_is_said_to_be_gone_until_there_is_new_work(database, monkeypatch):
    visitor = Visitor().upload(correlated(30, 4), "mine.csv")
    with monkeypatch.context() as later:
        later.setenv("PCA_ATLAS_IDLE_MINUTES", "0.0000001")
        expiry.sweep(database)
    for page in ("upload", "ranking"):
        assert "Your earlier work is gone" in visitor.open(page).text and "Sample data" in visitor.text
    assert "is gone" not in visitor.open("upload").upload(correlated(30, 4)).text


def test_clearing_ones_own_computer_asks_first_and_is_not_told_as_a_loss():
    visitor = with_two_analyses().click("Yes, it is mine")
    assert not [each for each in visitor.app.button if each.label in ("Clear my data", "Yes, delete")]
    visitor.app.session_state[f"confirm-clear-{visitor.workspace.generation}-en"] = True
    assert "Delete all your analyses" in visitor.run().text
    assert "is gone" not in visitor.click("Yes, delete").text and "is gone" not in visitor.run().text
    assert visitor.workspace.desk.locker.standing() is None


def test_an_upload_past_the_disk_limit_is_refused_and_the_work_goes_on(monkeypatch):
    monkeypatch.setenv("PCA_ATLAS_VISITOR_DISK_MB", "1")  # such a file takes 0.75
    visitor = Visitor().upload(correlated(2000, 20), "first.csv").upload(correlated(2000, 20, 1), "second.csv")
    assert "PCA_ATLAS_VISITOR_DISK_MB" in visitor.text and "In use: first.csv" in visitor.text
    assert "capped" in visitor.open("preprocess").set("selectbox", "Outliers", "cap").click("Undo").text.lower()


def test_without_a_database_the_page_says_so_and_keeps_the_work(tmp_path, database):
    (tmp_path / "data").write_text("a file, where the folder should be")
    visitor = Visitor()
    assert "The server's database cannot be reached. You can carry on" in visitor.text
    visitor.upload(correlated(30, 4), "mine.csv").open("preprocess").set("selectbox", "Outliers", "cap")
    WORKSPACES.tidy(time.monotonic() + 16 * 60)
    assert "Your work is still here" in visitor.run().text and "In use: mine.csv" in visitor.text
    assert "could not be deleted" in Visitor().click("Clear my data").text

    (tmp_path / "data").unlink()
    database._outage = None
    assert "cannot be reached" not in visitor.run().text
    assert restarted(visitor).workspace.analysis.spec.prepare.outliers == "cap"


@pytest.mark.parametrize(
    ("title", "start"),
    [
        ("Flood risk: 2nd try", "Flood-risk-2nd-try-"),
        ("বন্যার ঝুঁকি", "বন্যার-ঝুঁকি-"),
        ('../"a"\r\n', "a-"),
        ("?!", ""),
        ("ক" * 80, "ক" * 40 + "-"),
    ],
)
def test_a_download_is_named_after_the_analysis_and_the_day(title, start):
    assert download_name(title, datetime.date(2027, 3, 9), "report.html") == f"{start}2027-03-09-report.html"


def test_stored_work_that_is_past_a_lowered_limit_is_named_and_is_no_dead_end(monkeypatch):
    visitor = Visitor().upload(correlated(30, 4), "small.csv").upload(correlated(500, 10), "large.csv")
    with monkeypatch.context() as lowered:
        lowered.setenv("PCA_ATLAS_CELLS", "2000")
        lowered.setattr(records, "SHARED", Store())  # a new process would have none of its results
        assert "PCA_ATLAS_CELLS" in restarted(visitor).text and "your own work cannot be shown" in visitor.run().text
        assert "In use: small.csv" in click_in_row(visitor, "open", "small").text
        assert "cannot be shown" not in visitor.text
    assert "In use: large.csv" in click_in_row(visitor, "open", "large").text
