"""A link's whole address, as the visitor's browser reaches this server, and that address as a QR code."""

import html
import ipaddress
from urllib.parse import urlencode, urlsplit

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx
lazy import segno

from pages.shared import address
from pages.shared.lesson_menu import LESSONS
from pages.shared.menu import PAGES
from pca_core.base.i18n import ENGLISH, Translator
from pca_core.storage.links import Link

SHARE = "share"  # the setting that holds the token


def root_of(url: str, base: str) -> str:
    """The home page's address, from that of any page, on a server whose sub-path is `base`."""
    parts = urlsplit(url)
    path = parts.path.rstrip("/")
    before, _, last = path.rpartition("/")
    is_page = (last in PAGES or last.removeprefix("learn-") in LESSONS) and path.strip("/") != base.strip("/")
    return f"{parts.scheme}://{parts.netloc}{before if is_page else path}"


def written(link: Link, language: str) -> str:
    """The address to send."""
    context, base = get_script_run_ctx(), st.get_option("server.baseUrlPath")
    # What `st.context.url` is made from. That cuts a page's name off any ending, as off the sub-path /poverty-map.
    seen = context.context_info.url if context and context.context_info else ""
    root = root_of(seen or f"http://127.0.0.1:{st.get_option('server.port')}/{base.strip('/')}", base)
    spoken = {} if language == ENGLISH.language else {address.LANGUAGE: language}
    # The token is last, so that an address which is cut short is dead, and does not open with other settings.
    return f"{root}/{link.landing.page}?{urlencode(link.landing.settings | spoken | {SHARE: link.token})}"


def is_local(url: str) -> bool:
    """Whether the address means another machine to each who opens it: their own."""
    host = urlsplit(url).hostname or ""
    try:
        return (found := ipaddress.ip_address(host)).is_loopback or found.is_unspecified
    except ValueError:
        return host.rpartition(".")[2] == "localhost"


def qr_code(url: str, t: Translator) -> str:
    """HTML for the code, which fills the window at a click. It is dark on white in any theme, as cameras need."""
    try:
        image = segno.make_qr(url, error="m").svg_data_uri(dark="#000", light="#fff", omitsize=True)
    except segno.DataOverflowError:
        return ""
    picture = f'<img src="{html.escape(image)}" alt="{html.escape(t("QR code of the link"))}">'
    # A popover of the browser's own lies above everything, and closes on Escape, with no script.
    return (
        f'<button class="qr" popovertarget="qr-large">{picture}<span>{html.escape(t("Enlarge"))}</span></button>'
        f'<div id="qr-large" popover><button popovertarget="qr-large">{picture}<span>{html.escape(url)}</span></button>'
        "</div>"
    )
