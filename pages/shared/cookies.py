"""The visitor's two cookies: the token that finds their work, and a mark that there is work to find.

By the mark, a server that has lost or deleted the work can still say so.
"""

import re
from collections.abc import Mapping

from starlette.requests import HTTPConnection

TOKEN, WORKED = "pca_atlas", "pca_atlas_worked"
_TOKEN_SHAPE = re.compile(r"[A-Za-z0-9_-]{43}")
_LONGEST_SECONDS = 400 * 86_400  # that browsers allow. It outlasts the work, so that its going can be told


def token_in(cookies: Mapping[str, str]) -> str | None:
    """The visitor's token, if the browser has sent one."""
    token = cookies.get(TOKEN)
    return token if isinstance(token, str) and _TOKEN_SHAPE.fullmatch(token) else None


def header(request: HTTPConnection, path: str, name: str, value: str | None, is_lasting: bool = False) -> str:
    """A `Set-Cookie` value. It holds until the browser closes unless it `is_lasting`; None deletes the cookie."""
    is_secure = "https" in (request.scope["scheme"], request.headers.get("x-forwarded-proto"))
    age = "; Max-Age=0" if value is None else f"; Max-Age={_LONGEST_SECONDS}" * is_lasting
    return f"{name}={value or ''}; Path={path or '/'}; HttpOnly; SameSite=Lax{age}{'; Secure' * is_secure}"
