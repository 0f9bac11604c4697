"""What the web server does around the pages: the visitor's cookie and files, headers, warm-up and expiry."""

import gc
import math
import os
import sys
import threading
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from urllib.parse import quote

import streamlit as st
from starlette.datastructures import MutableHeaders
from starlette.formparsers import MultiPartParser
from starlette.requests import HTTPConnection, Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from threadpoolctl import threadpool_limits

from pages.shared import cookies, logs, memory
from pages.shared.workspaces import WORKSPACES, new_token
from pca_core.analysis import Analysis
from pca_core.analysis.samples import shared_sample
from pca_core.analysis.store import SHARED
from pca_core.base.limits import Limit
from pca_core.base.resources import DATA
from pca_core.places import gazetteer
from pca_core.places.geography import Geography
from pca_core.storage import expiry
from pca_core.storage.database import StorageError

_SECONDS_BETWEEN_COLLECTIONS = 5
_KEPT_WARM: list[Analysis] = []  # the store holds a result only while some analysis does
# Whatever ends up in a page, the browser may fetch from this server alone.
_POLICY = (
    "default-src 'self' data: blob:; script-src 'self' 'unsafe-inline' 'unsafe-eval' blob:; "
    "style-src 'self' 'unsafe-inline'; form-action 'self'; base-uri 'self'"
)


def _base_path() -> str:
    return f"/{st.get_option('server.baseUrlPath').strip('/')}".rstrip("/")


def boundaries_url(geography: Geography) -> object:
    """The address of a geography's GeoJSON or, where the server has no file of it, the GeoJSON itself."""
    return geography.geojson if geography.file is None else f"boundaries/{geography.file}"


def download_url(token: str) -> str:
    """Where the visitor who prepared a download fetches it."""
    return f"{_base_path()}/downloads/{token}"


def _send_download(request: Request) -> Response:
    download = WORKSPACES.download(request.path_params["token"], cookies.token_in(request.cookies))
    if download is None:
        return Response(status_code=404)
    download.is_delivered = True
    disposition = f"attachment; filename*=UTF-8''{quote(download.saved_as, safe='')}"
    headers = {"Content-Disposition": disposition, "Cache-Control": "no-store"}
    return Response(download.content, headers=headers, media_type="application/octet-stream")


def cookies_url() -> str:
    """Where a page has its browser ask for new cookies, which a websocket cannot set."""
    return f"{_base_path()}/cookies"


def _set_cookies(request: Request) -> Response:
    response = Response(status_code=204, headers={"Cache-Control": "no-store"})
    if (token := cookies.token_in(request.cookies)) is not None:
        (desk := WORKSPACES.open(token).desk).catch_up()
        # While the database cannot say whose computer it is, a lasting cookie must not become a passing one.
        values: dict[str, str | None] = {cookies.TOKEN: token} if desk.problem is None else {}
        if desk.problem is None or desk.has_work:
            values[cookies.WORKED] = "1" if desk.has_work else None
        for name, value in values.items():
            cookie = cookies.header(request, _base_path(), name, value, bool(desk.is_kept))
            response.headers.append("Set-Cookie", cookie)
    return response


def routes() -> list[BaseRoute]:
    """What is served beside the pages: boundaries, fonts and downloads."""
    folders = {"boundaries": gazetteer.FOLDER, "fonts": DATA / "fonts"}
    mounts = [Mount(f"{_base_path()}/{name}", StaticFiles(directory=folder)) for name, folder in folders.items()]
    return [
        *mounts,
        Route(download_url("{token}"), _send_download),
        Route(cookies_url(), _set_cookies, methods=["POST"]),
    ]


def upload_was_cut(request: Request, error: Exception) -> Response:
    """No fault of the server's, so nothing is logged. The browser tells the visitor: see failed_uploads.py."""
    return Response(status_code=400)


class VisitorHeaders:
    """Gives a browser its token in a cookie, which unlike an address is not passed on with a link."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self.app(scope, receive, send)
            return
        request = HTTPConnection(scope)

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers["Content-Security-Policy"] = _POLICY
                is_page = "text/html" in request.headers.get("accept", "")
                if is_page and cookies.token_in(request.cookies) is None:
                    headers.append("Set-Cookie", cookies.header(request, _base_path(), cookies.TOKEN, new_token()))
                    headers["Cache-Control"] = "no-store"
            await send(message)

        await self.app(scope, receive, send_with_headers)


def _warm_up() -> None:
    """Computes the sample once for everyone, which also loads the slow libraries before anyone waits for them."""
    import pca_core.views.components.biplot  # noqa: F401

    _KEPT_WARM.append(sample := shared_sample("bangladesh"))
    for result in ("data_notices", "place_profiles", "uncertainty", "stability", "adequacy", "notices"):
        getattr(sample, result)
    threadpool_limits(1)
    # Frozen, the libraries' objects are no longer searched at each collection.
    gc.collect()
    gc.freeze()


def _keep_house() -> None:
    """Frees memory, and deletes what has expired. In a thread of its own, since it may wait for the database."""
    swept_at = -math.inf
    while True:
        if time.monotonic() - swept_at >= expiry.seconds_between_marks():
            swept_at = time.monotonic()
            with suppress(StorageError):  # it is logged, and each visitor is told
                expiry.sweep(WORKSPACES.database)
        time.sleep(min(_SECONDS_BETWEEN_COLLECTIONS, 15 * Limit.REST_MINUTES.most, 15 * Limit.IDLE_MINUTES.most))
        WORKSPACES.tidy()
        SHARED.trim()
        memory.hand_back()


@asynccontextmanager
async def lifespan(_: st.App) -> AsyncIterator[None]:
    """Sets the process up, and warms the sample and frees memory in the background while the server runs."""
    # One thread for each visitor's arithmetic: with more, a classroom's small jobs fight over the cores.
    os.environ.setdefault("OMP_NUM_THREADS", "1")
    threadpool_limits(1)
    logs.leave_out_error_messages()
    # An upload ends up in memory anyway. By way of the temporary folder, it would fail whenever that is full.
    MultiPartParser.spool_max_size = sys.maxsize
    threading.Thread(target=_warm_up, daemon=True).start()
    threading.Thread(target=_keep_house, daemon=True).start()
    print(f"PCA Atlas is at http://127.0.0.1:{st.get_option('server.port')}{_base_path()}/", flush=True)
    yield
    WORKSPACES.database.close()
