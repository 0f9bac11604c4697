"""Links, from the panel that makes one to the pages of whoever opens it."""

import time
from urllib.parse import parse_qsl, urlsplit

import pytest
from sqlalchemy import select

from pages.shared import link_address, link_panel
from pages.shared.workspaces import WORKSPACES
from pca_core.analysis.project.saving import save_project
from pca_core.analysis.snapshot import snapshot_of
from pca_core.base.i18n import ENGLISH
from pca_core.base.notices import InputError
from pca_core.export.files import exports
from pca_core.storage import links
from pca_core.storage.database import Database, StorageError
from pca_core.storage.desk import Desk
from pca_core.storage.records import Records
from pca_core.storage.tables import projects
from pca_core.views import sharing
from tests.core.analysis.marked import CARRIED, is_marked, marked_analysis
from tests.pages.visitor import Visitor
from tests.support import ROOT, correlated

DAY = 86_400
VIEW = {"map.colour": "index:", "biplot.colour": "group:zebra_kind", "biplot.search": "zebra", "filter": "zebra_debt"}
DEAD = "What was shared with you cannot be shown"


class Sharer(Visitor):
    """Keeps the panel open, as a browser does."""

    is_open = False

    def run(self):
        self.app.session_state["share"] = self.is_open
        return super().run()

    def open_panel(self):
        self.is_open = True
        return self.run()

    def make_link(self):
        return self.open_panel().click("Make the link").app.code[0].value

    def follow(self, url, page="upload"):
        self.app.switch_page(str(ROOT / "pages" / f"{page}.py"))
        self.app.query_params.update(parse_qsl(urlsplit(url).query))
        return self.run()


def token_in(url):
    return dict(parse_qsl(urlsplit(url).query))["share"]


@pytest.fixture(scope="module")
def original():
    return marked_analysis()


@pytest.fixture(scope="module")
def shared(original):
    """The owner, what the panel told them, and their link."""
    owner = Sharer().upload(save_project(original, VIEW), "Towns.pcaatlas").open("clusters")
    return owner, owner.open_panel().text, owner.make_link()


def test_the_panel_says_it_all_before_the_link_is_made(shared):
    owner, told, url = shared
    assert "The link carries 22 rows, in 5 columns: " in told
    assert "Name, Income, Literacy, Poverty and Roads" in told
    assert "zebra_debt, zebra_beside, zebra_kind and zebra_joined" in told
    assert "can see and download" in told and "ends sooner if you stay away for 1 day" in told
    assert url == f"http://127.0.0.1:8501/clusters?share={token_in(url)}"
    assert "works on this computer only" in owner.text and "Your links (1)" in owner.text
    assert owner.workspace.desk.locker.kept("link")[0].time == pytest.approx(time.time() + 7 * DAY, abs=600)


def test_no_marker_is_stored_in_the_link(shared):
    owner, _, url = shared
    with WORKSPACES.database.transaction() as connection:
        row = connection.execute(select(projects).where(projects.c.id == token_in(url))).one()
        files = Records(connection, owner.workspace.desk.locker.visitor).contents([row])
    assert len(files) == 3  # the table as sent and as read, and the boundaries
    assert not any(map(is_marked, [row.document, repr(row.note).encode(), *files.values()]))


def test_the_reader_gets_one_copy_of_their_own_with_no_marker(shared, original):
    owner, _, url = shared
    reader = Sharer().follow(url, "clusters")
    assert "share" not in reader.app.query_params
    assert "Shared with you" in reader.text and "1. The first" in reader.text
    assert reader.workspace.desk.work.view == {"map.colour": "index:"}
    analysis = reader.workspace.analysis
    assert analysis.prepared.labels.tolist() == CARRIED
    assert analysis.components.scores.to_numpy() == pytest.approx(original.components.scores.to_numpy())
    for page in ("upload", "preprocess", "map", "ranking"):
        elements = list(reader.open(page).app._tree)
        assert not any(is_marked(each.proto.SerializeToString()) for each in elements if getattr(each, "proto", None))
    files = exports(analysis, ENGLISH)
    assert not any(is_marked(files[name]()) for name in ("analysis.pcaatlas", "results.geojson", "reproduce.py"))

    reader.choose("clusters.count", 4)
    owner.choose("clusters.count", 3)
    del reader.app.session_state["link-opened"]  # as in a new tab
    assert reader.follow(url).workspace.analysis.spec.clusters.count == 4
    assert len(reader.workspace.desk.locker.analyses()) == 1
    assert owner.run().workspace.analysis.spec.clusters.count == 3
    assert links.open_link(WORKSPACES.database, token_in(url))[1].spec.clusters.count == 2


def test_a_withdrawn_link_shows_no_results_until_the_reader_asks_for_others():
    owner = Sharer()
    url = owner.make_link()
    assert owner.click("Make another link").click("Show link").app.code[0].value == url
    early = Sharer().follow(url)
    assert "Shared with you" in early.text and "Sample data" in early.text
    assert "Your links" not in owner.click("Withdraw").text
    assert "Shared with you" in early.run().text

    late = Sharer().follow(url)
    assert DEAD in late.text and DEAD in late.run().text and "districts" not in late.text
    assert "Sample data" in late.click("Look at a sample instead").text and "Shared with you" not in late.text


def test_an_expired_link_is_dead_and_no_longer_listed(original, tmp_path):
    desk = Desk(database := Database(f"sqlite:///{tmp_path}/links.sqlite"), "owner")
    snapshot = snapshot_of(original, "Towns")
    dead, live = (desk.keep("link", snapshot, "Towns", time.time() + seconds) for seconds in (-1, DAY))
    with pytest.raises(InputError, match="has expired"):
        links.open_link(database, dead)
    links.note_landing(database, "another visitor", live, links.Landing("map"))
    assert [(each.token, each.landing.page) for each in links.links_of(database, desk.locker.visitor)] == [(live, "")]
    assert links.links_of(database, "another visitor") == []

    desk.is_kept = True
    assert ENGLISH(sharing.early_end(desk, DAY)) == "It ends sooner if you delete this analysis or clear your data."
    assert "if you stay away for 180 days" in ENGLISH(sharing.early_end(desk, 200 * DAY))
    assert "if this server stops" in ENGLISH(sharing.early_end(Desk(Database("sqlite://"), "owner"), DAY))
    database.close()


def test_both_ends_survive_a_database_that_is_down(shared, monkeypatch):
    def down(*_, **__):
        raise StorageError("unreachable", "The database cannot be reached.")

    visitor = Sharer().open_panel()
    with monkeypatch.context() as patch:
        patch.setattr(WORKSPACES.database, "transaction", down)
        assert "Links cannot be made or listed just now" in visitor.click("Make the link").text
        assert DEAD in visitor.follow(shared[2]).text and "cannot be reached" in visitor.text
    assert "Shared with you" in visitor.run().text


def test_a_closed_panel_does_no_work(monkeypatch):
    monkeypatch.delattr(link_panel, "show")
    Sharer()


def test_a_link_made_on_a_lesson_brings_the_table_into_it():
    teacher = Sharer().upload(correlated(12, 3).set_axis(["Height", "Reach", "Stride"], axis="columns"))
    url = teacher.follow("?r=0", "learn/direction").make_link()
    assert url.endswith(f"/learn-direction?data=table&share={token_in(url)}")
    assert Sharer().follow(url, "learn/direction").widget("selectbox", "Horizontal").options[0] == "Height"


def test_the_last_lesson_takes_the_group_that_it_shows_and_no_other():
    table = correlated(12, 3).assign(zebra=["zebra", "zebu"] * 6, Team=["red", "blue", "green"] * 4)
    teacher = Sharer().upload(table).follow("?groups=1", "learn/failures")
    url = teacher.make_link()
    assert "/learn-failures?example=table&groups=0&share=" in url
    assert list(links.open_link(WORKSPACES.database, token_in(url))[1].dataset.groups) == ["Team"]


@pytest.mark.parametrize(
    ("seen", "base", "root", "is_local"),
    [
        ("https://stats.example/atlas/learn-steps", "atlas", "https://stats.example/atlas", False),
        ("https://stats.example/poverty-map/", "poverty-map", "https://stats.example/poverty-map", False),
        ("http://192.168.0.5:8501/map", "map", "http://192.168.0.5:8501/map", False),
        ("http://localhost:8501/map", "", "http://localhost:8501", True),
        ("http://[::1]:8501/", "", "http://[::1]:8501", True),
    ],
)
def test_the_address_is_the_one_that_the_browser_uses(seen, base, root, is_local):
    assert (link_address.root_of(seen, base), link_address.is_local(seen)) == (root, is_local)
