"""The Versions page, and the link to it."""

from pca_core.analysis.project.opening import open_project
from pca_core.storage.database import StorageError
from pca_core.storage.locker import Locker
from tests.core.small_tables import LADDER
from tests.pages.visitor import Visitor

# The ranks are in tests/core/small_tables.py: from the bottom Holt, Ford, Glen, Elm and Cove.
ONE_MORE = "Elm entered the priority list; none of the 8 rows changed cluster."


def with_a_list_of_three():
    visitor = Visitor().upload(LADDER)
    choices = {"directions": {"Income": "higher", "Poverty": "lower"}, "decision.priority": 3}
    visitor.workspace.desk.apply(lambda now: now.edited(choices))
    return visitor


def links(visitor):
    return [link.proto.label for link in visitor.app.get("page_link")]


def name(visitor, words):
    visitor.widget("text_input", "Name the present state").set_value(words)
    return visitor.click("Save version")


def pick_version(visitor, shown_as):
    (version,) = visitor.workspace.desk.locker.kept("version")
    assert shown_as in visitor.run().widget("selectbox", "Before").options
    return visitor.set("selectbox", "Before", f"version:{version.id}")


def test_the_last_change_is_shown_and_shown_again_after_each_edit():
    visitor = Visitor().open("versions")
    assert "nothing to compare yet" in visitor.text and "What changed?" not in links(visitor)

    visitor = with_a_list_of_three()
    visitor.choose("decision.priority", 4)
    assert ONE_MORE in visitor.open("versions").text and "What changed?" in links(visitor)
    assert "Nothing differs" in visitor.set("selectbox", "Before", "now").text
    visitor.choose("decision.priority", 5)  # with the one before, a single change
    assert "Elm and Cove entered the priority list" in visitor.run().text
    assert "Set the priority list to 5; it was 3" in visitor.text
    table = visitor.unfold("compared-rows").table("Priority list")
    assert table["Name"][table["Priority list"] == "Entered the list"].tolist() == ["Cove", "Elm"]


def test_a_version_is_named_compared_downloaded_reopened_and_deleted():
    visitor = with_a_list_of_three().open("versions")
    desk = visitor.workspace.desk
    assert "Type a name for the version first." in name(visitor, "  ").text
    assert "Saved the version “<b>Sent</b>”." in name(visitor, "<b>Sent</b>").text
    visitor.choose("decision.priority", 4)
    assert ONE_MORE in pick_version(visitor, "<b>Sent</b>").text

    visitor.click("Project")
    (file,) = visitor.workspace.downloads.values()
    assert open_project(file.content).spec.decision.priority == 3 and file.saved_as.startswith("b-Sent-b-")

    visitor.click("Open as a new analysis")
    assert (desk.work.name, visitor.workspace.analysis.spec.decision.priority) == ("<b>Sent</b>", 3)
    assert "Nothing differs" in pick_version(visitor, "<b>Sent</b>, of table").text

    (version,) = desk.locker.kept("version")
    visitor.app.session_state[f"confirm-delete-version-{version.id}-{desk.work.id}-en"] = True
    visitor.run()
    visitor.app.session_state[f"confirm-delete-version-{version.id}-{desk.work.id}-en"] = True
    visitor.click("Yes, delete")
    assert desk.locker.kept("version") == [] and "nothing to compare yet" in visitor.text


def test_steps_still_compare_while_the_database_is_down(monkeypatch):
    def fail(*_, **__):
        raise StorageError("unreachable", "The database cannot be reached.")

    visitor = with_a_list_of_three()
    visitor.choose("decision.priority", 4)
    monkeypatch.setattr(Locker, "kept", fail)
    monkeypatch.setattr(Locker, "keep", fail)
    assert ONE_MORE in visitor.open("versions").text and "cannot be listed just now" in visitor.text
    assert "The database cannot be reached." in name(visitor, "Sent").text and "Saved" not in visitor.text
