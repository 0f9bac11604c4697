"""A visitor without a browser, who speaks Streamlit's protocol. Thirty real tabs would measure the browser."""

import asyncio
import json
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

import requests
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ClientState_pb2 import ClientState
from streamlit.proto.Common_pb2 import FileURLsRequest
from streamlit.proto.Element_pb2 import Element
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.proto.WidgetStates_pb2 import WidgetState, WidgetStates
from websockets.asyncio.client import ClientConnection, connect

from pages.shared.cookies import TOKEN

_LONGEST_WAIT = 600
_ERROR_MARK = 'class="notice error"'


class PageError(Exception):
    """A page showed an error."""


class Visitor:
    def __init__(self, url: str, http: requests.Session, socket: ClientConnection) -> None:
        self._url, self._http, self._socket = url, http, socket
        self._session = self._page = ""
        self._elements: dict[tuple[int, ...], Element] = {}

    async def open(self, page: str) -> float:
        """Seconds until the whole page has arrived, as for every action here."""
        self._page = page
        return await self._run()

    async def choose(self, label: str, position: int) -> float:
        box = next(box for box in self._shown("selectbox") if box.label == label)
        return await self._run(WidgetState(id=box.id, string_value=box.options[position]))

    async def press(self, label: str) -> float:
        button = next(button for button in self._shown("button") if button.label == label)
        return await self._run(WidgetState(id=button.id, trigger_value=True))

    async def enter(self, label: str, number: int) -> float:
        field = next(field for field in self._shown("number_input") if field.label == label)
        return await self._run(WidgetState(id=field.id, double_value=number))

    async def upload(self, name: str, content: bytes) -> float:
        start, picker = time.perf_counter(), self._shown("file_uploader")[0]
        request = BackMsg(
            file_urls_request=FileURLsRequest(request_id=name, file_names=[name], session_id=self._session)
        )
        await self._socket.send(request.SerializeToString())
        while not (answer := await self._receive()).HasField("file_urls_response"):
            pass
        urls = answer.file_urls_response.file_urls[0]
        headers = {"X-Xsrftoken": str(self._http.cookies["_streamlit_xsrf"])}
        sent = await asyncio.to_thread(
            self._http.put, self._url + urls.upload_url, files={"file": (name, content)}, headers=headers
        )
        sent.raise_for_status()
        state = WidgetState(id=picker.id)
        files = state.file_uploader_state_value.uploaded_file_info
        files.add(name=name, size=len(content), file_id=urls.file_id, file_urls=urls)
        await self._run(state)
        return time.perf_counter() - start

    async def closed(self) -> None:
        """Returns once the server has gone."""
        await self._socket.wait_closed()

    @property
    def traces(self) -> list[dict[str, Any]]:
        return [trace for chart in self._shown("plotly_chart") for trace in json.loads(chart.spec)["data"]]

    @property
    def html(self) -> str:
        """Of the page, as far as it has arrived."""
        return "".join(each.body for each in self._shown("html"))

    def _shown(self, kind: str) -> list[Any]:
        return [getattr(each, kind) for each in self._elements.values() if each.WhichOneof("type") == kind]

    async def _receive(self) -> ForwardMsg:
        return ForwardMsg.FromString(await asyncio.wait_for(self._socket.recv(decode=False), _LONGEST_WAIT))

    async def _run(self, *changed: WidgetState) -> float:
        request = BackMsg(rerun_script=ClientState(page_name=self._page, widget_states=WidgetStates(widgets=changed)))
        start = time.perf_counter()
        await self._socket.send(request.SerializeToString())
        while True:
            message = await self._receive()
            kind = message.WhichOneof("type")
            if kind == "new_session":
                self._session, self._elements = message.new_session.initialize.session_id, {}
            elif kind == "delta" and message.delta.HasField("new_element"):
                self._elements[tuple(message.metadata.delta_path)] = message.delta.new_element
            elif kind == "script_finished" and message.script_finished != ForwardMsg.FINISHED_EARLY_FOR_RERUN:
                break
        seconds = time.perf_counter() - start
        errors = [each.message for each in self._shown("exception")]
        if errors := errors + [each.body for each in self._shown("html") if _ERROR_MARK in each.body]:
            raise PageError(f"{self._page}: {errors[0]}")
        return seconds


@asynccontextmanager
async def visiting(url: str, token: str | None = None) -> AsyncIterator[Visitor]:
    """A new visitor, or the one whose cookie holds `token`."""
    with requests.Session() as http:
        http.cookies.update({TOKEN: token} if token else {})
        http.trust_env = False  # no proxy stands between a visitor and loopback
        for path in ("/", "/_stcore/health"):  # they set the visitor's cookie and Streamlit's
            await asyncio.to_thread(http.get, url + path, headers={"Accept": "text/html"})
        cookies = {"Cookie": "; ".join(f"{name}={value}" for name, value in http.cookies.items())}
        address = f"{url.replace('http', 'ws', 1)}/_stcore/stream"
        async with connect(
            address, additional_headers=cookies, max_size=None, ping_interval=None, open_timeout=60, proxy=None
        ) as socket:
            yield Visitor(url, http, socket)
