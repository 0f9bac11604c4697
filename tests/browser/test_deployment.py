"""deploy/nginx.conf, with only its addresses and logs changed, in front of two replicas on one PostgreSQL."""

import os
import shutil
import subprocess
import sys
from collections.abc import Callable
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from http.client import HTTPConnection
from http.cookies import SimpleCookie
from pathlib import Path
from urllib.parse import urlsplit
from uuid import uuid4

import psycopg
import pytest
from playwright.sync_api import expect

from benchmarks.servers import free_port
from tests.browser.driver import serving, wait_for
from tests.support import ROOT, sample_table

NGINX = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
# What a distribution's own nginx.conf provides. The log numbers connections as they open, and names each replica.
MAIN = """
daemon off;
master_process off;
pid nginx.pid;
events {}
http {
    log_format replicas '$connection|$upstream_addr|$status|$request';
    access_log off;
    client_body_temp_path body;
    proxy_temp_path proxy;
    fastcgi_temp_path fastcgi;
    uwsgi_temp_path uwsgi;
    scgi_temp_path scgi;
    include site.conf;
}
"""


@dataclass(frozen=True)
class Site:
    url: str
    base: str
    replicas: dict[str, subprocess.Popen]  # by address
    start_replica: Callable[[int], None]  # on this port
    database: str
    folder: Path

    def connect(self):
        return closing(HTTPConnection(urlsplit(self.url).netloc, timeout=20))

    def home_page_cookies(self, **headers):
        with self.connect() as proxy:
            proxy.request("GET", f"{urlsplit(self.url).path}/", headers={"Accept": "text/html", **headers})
            answer = proxy.getresponse()
            answer.read()
        return SimpleCookie("; ".join(answer.headers.get_all("Set-Cookie", [])))

    def logged(self):
        """Gives the number of a new connection, and each finished request's connection, replica, status and line."""
        mark = uuid4().hex
        wait_for(f"{self.url}/_stcore/health?{mark}")
        wait_for(f"{self.url}/_stcore/health")  # nginx logs a request just after answering it
        lines = [line.split("|", 3) for line in (self.folder / "replicas.log").read_text().split("\n")[:-1]]
        return next(int(line[0]) for line in lines if mark in line[-1]), lines

    @contextmanager
    def requests(self):
        """Afterwards holds the replica, status and request line of all that began and finished meanwhile.

        A websocket is logged when it closes, so an earlier visitor's can turn up at any time.
        """
        (start, _), found = self.logged(), []
        yield found
        _, lines = self.logged()
        found += [rest for connection, *rest in lines if int(connection) > start and "/_stcore/health" not in rest[-1]]


@pytest.fixture(scope="module", params=["", "tools/atlas"], ids=["root", "sub-path"])
def site(request, tmp_path_factory, cluster):
    if NGINX is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("no nginx on PATH or in /usr/sbin")
    base, folder, port = request.param, tmp_path_factory.mktemp("nginx"), free_port()
    database, replicas = cluster.new_database(), {}
    with ExitStack() as servers:

        def start_replica(port):
            server = serving(base=base, PCA_ATLAS_DATABASE_URL=database, STREAMLIT_SERVER_PORT=str(port))
            replicas[f"127.0.0.1:{port}"] = servers.enter_context(server)[1]

        start_replica(free_port())
        start_replica(free_port())
        changes = dict(zip(["atlas-1:8501", "atlas-2:8501"], replicas, strict=True)) | {
            "listen 8080": f"listen 127.0.0.1:{port}",
            "/var/log/nginx/access.log": "replicas.log replicas; access_log access.log",
            "/var/log/nginx/error.log": "error.log",
        }
        config = (ROOT / "deploy" / "nginx.conf").read_text()
        for deployed, local in changes.items():
            assert config.count(deployed) == 1
            config = config.replace(deployed, local)
        (folder / "site.conf").write_text(config)
        (folder / "main.conf").write_text(MAIN)
        command = [NGINX, "-p", folder, "-c", "main.conf", "-e", "stderr"]
        subprocess.run([*command, "-t", "-q"], check=True, timeout=20)
        with subprocess.Popen(command) as nginx:
            try:
                url = f"http://127.0.0.1:{port}/{base}".rstrip("/")
                wait_for(f"{url}/_stcore/health")
                yield Site(url, base, replicas, start_replica, database, folder)
            finally:
                nginx.terminate()


def test_upload_map_refresh_and_download_stay_on_one_replica(site, new_tab, tmp_path):
    table = sample_table().rename(columns={"Poverty rate (%)": "Our own rate (%)"})
    # Past the 1 MB that nginx allows unless told otherwise.
    table.assign(Remark="x" * 20_000).to_csv(tmp_path / "ours.csv", index=False)
    with site.requests() as requests:
        tab = new_tab(site.url).visit().upload(tmp_path / "ours.csv").shows("In use: ours.csv")
        assert tab.open("Map").assert_map_is_districts() > 30
        tab.page.reload()
        assert tab.settle().shows("In use: ours.csv").assert_map_is_districts() > 30
        assert tab.page.url == f"{site.url}/map"
        button = tab.open("Upload").page.get_by_role("button", name="Download CSV").filter(visible=True)
        assert b"Our own rate (%)" in tab.download(button)
        tab.page.close()
    assert len({replica for replica, _, _ in requests}) == 1
    for part, status in {"stream": "101", "upload_file": "204", "boundaries": "200", "downloads": "200"}.items():
        assert status in [code for _, code, line in requests if f"/{part}" in line], part


def test_visitors_from_one_address_are_spread_and_each_comes_back_to_their_replica(site, new_tab):
    earlier = new_tab(site.url).visit()
    with site.requests() as first_visits:
        earlier.page.close()
        visitors = [site.home_page_cookies() for _ in range(30)]
    with site.requests() as returns:
        for cookies in reversed(visitors):
            assert not site.home_page_cookies(Cookie="; ".join(f"{c.key}={c.value}" for c in cookies.values()))
    assert {replica for replica, _, _ in first_visits} == set(site.replicas)
    assert returns == first_visits[::-1]


def test_the_workspace_cookie_keeps_to_the_path_and_is_secure_behind_tls(site):
    assert not site.home_page_cookies()["pca_atlas"]["secure"]
    cookie = site.home_page_cookies(**{"X-Forwarded-Proto": "https"})["pca_atlas"]
    assert (cookie["path"], cookie["secure"]) == (f"/{site.base}", True)


@pytest.mark.parametrize(("megabytes", "status"), [(500, b"100"), (502, b"413")])
def test_the_proxy_admits_uploads_up_to_the_limit(site, megabytes, status):
    with site.connect() as proxy:
        headers = {"Content-Length": str(megabytes * 2**20 + 1000), "Expect": "100-continue"}
        proxy.request("PUT", f"{urlsplit(site.url).path}/", headers=headers)
        assert proxy.sock.recv(100).split()[1] == status


def test_the_health_check_passes_only_where_the_app_is_and_stores_nothing(site):
    def check(base):
        port = min(site.replicas).split(":")[1]
        settings = os.environ | {"STREAMLIT_SERVER_PORT": port, "STREAMLIT_SERVER_BASE_URL_PATH": base}
        return subprocess.run([sys.executable, ROOT / "packaging" / "health_check.py"], env=settings).returncode

    def visitors():
        with psycopg.connect(site.database) as connection:
            return connection.execute("SELECT id FROM visitors ORDER BY id").fetchall()

    assert check(site.base) == 0  # and by now the tables are made
    before = visitors()
    assert [check(base) for base in (f"/{site.base}/", "elsewhere")] == [0, 1]
    assert visitors() == before


@pytest.mark.parametrize("site", [""], ids=["root"], indirect=True)
def test_an_open_tab_carries_on_at_the_other_replica_and_stays_there(site, new_tab, tmp_path):
    for name in ("ours", "next"):
        sample_table().assign(Remark=name).to_csv(tmp_path / f"{name}.csv", index=False)
    with site.requests() as requests:
        tab = new_tab(site.url).visit().upload(tmp_path / "ours.csv").open("Scree")
    (in_use,) = {replica for replica, _, _ in requests}
    field = tab.page.get_by_role("spinbutton", name="Components to keep")
    for count in "56":
        field.fill(count)
        field.press("Enter")
        tab.settle()

    with tab.page.expect_websocket() as reconnection:
        site.replicas[in_use].kill()
        site.replicas[in_use].wait()
    reconnection.value.wait_for_event("framereceived")
    expect(field).to_have_value("6")
    tab.settle().shows("In use: ours.csv").click(tab.page.get_by_role("button", name="Undo"))
    expect(field).to_have_value("5")

    wait_for(link := f"{site.url}/?share=s3cret")
    for replica in ("atlas-1", "atlas-2"):  # one of them is dead, and nginx would quote the request that found it so
        site.home_page_cookies(Referer=link, Cookie=f"pca_atlas_route={replica}")
    site.start_replica(int(in_use.split(":")[1]))
    tab.open("Upload").upload(tmp_path / "next.csv").shows("In use: next.csv").shows("My analyses (2)")
    assert b"next" in tab.download(tab.page.get_by_role("button", name="Download CSV").filter(visible=True))
    uploads = [replica for _, replica, _, line in site.logged()[1] if "/upload_file/" in line and "PUT" in line]
    assert uploads[-2:] == [in_use, *set(site.replicas) - {in_use}]
    logged = (site.folder / "access.log").read_text() + (site.folder / "error.log").read_text()
    assert '"502 : 200"' in logged and "s3cret" not in logged
