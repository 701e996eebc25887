"""Lets in only requests that carry the secret and our own host name."""

import math
import secrets
import time

from starlette.datastructures import Headers
from starlette.responses import PlainTextResponse, RedirectResponse
from starlette.types import ASGIApp, Receive, Scope, Send

_TICKET_SECONDS = 60


class Guard:
    """Other users can read a command line, so the browser is started with a `ticket`, good once, for a minute."""

    def __init__(self, app: ASGIApp, host: str) -> None:
        self._app, self._host = app, host
        self._secret, self._ticket = secrets.token_urlsafe(24), secrets.token_urlsafe(24)
        self._ticket_ends = time.monotonic() + _TICKET_SECONDS

    @property
    def address(self) -> str:
        return f"http://{self._host}/{self._secret}/"

    @property
    def ticket(self) -> str:
        return f"http://{self._host}/{self._ticket}/"

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers, given = Headers(scope=scope), scope["path"][1:].partition("/")[0].encode()
        # A page of another site may reach our port under that site's name, or post to it under ours.
        is_ours = headers.getlist("host") == [self._host] and headers.get("origin") in (None, f"http://{self._host}")
        app: ASGIApp = PlainTextResponse("Open the address that `csp-puzzles edit` printed.", 403)
        if is_ours and secrets.compare_digest(given, self._secret.encode()):
            app, scope = self._app, {**scope, "root_path": f"/{self._secret}"}
        elif is_ours and time.monotonic() < self._ticket_ends and secrets.compare_digest(given, self._ticket.encode()):
            app, self._ticket_ends = RedirectResponse(self.address), -math.inf
        await app(scope, receive, send)
