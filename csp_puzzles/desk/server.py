"""The HTTP server, which serves a session on the loopback address, to the user's browser alone, until Ctrl-C."""

import math
import os
import secrets
import signal
import socket
import time
from collections.abc import Callable
from contextlib import suppress

import uvicorn
from starlette.datastructures import Headers
from starlette.responses import PlainTextResponse, RedirectResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from csp_puzzles.core.errors import InputError
from csp_puzzles.desk.app import HEADERS, app_for
from csp_puzzles.desk.session import Session

_LOOPBACK = "127.0.0.1"
_TICKET_SECONDS = 60


class Guard:
    """Middleware that admits only requests that carry the secret and our own host name.

    Other users can read a command line, so the browser is started with a `ticket`, which works once, for a minute.
    """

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


def listen(port: int) -> socket.socket:
    """Open the server's socket. The port 0 stands for any that is free."""
    try:
        listener = socket.create_server((_LOOPBACK, port))
    except OSError as error:
        raise InputError(f"the port {port} cannot be used: {os.strerror(error.errno or 0)}") from None
    # Nagle's algorithm would hold each short message back until the last one is acknowledged.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def serve(session: Session, listener: socket.socket, on_ready: Callable[[Guard], None]) -> None:
    guard = Guard(app_for(session), f"{_LOOPBACK}:{listener.getsockname()[1]}".removesuffix(":80"))

    class Server(uvicorn.Server):
        async def startup(self, sockets: list[socket.socket] | None = None) -> None:
            session.start()
            await super().startup(sockets)
            on_ready(guard)

        async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
            session.close()  # which ends the event streams, for which uvicorn would wait
            await super().shutdown(sockets)

    server = Server(
        uvicorn.Config(
            guard,
            workers=1,  # or uvicorn reads WEB_CONCURRENCY
            ws="none",
            lifespan="off",
            log_level="error",
            proxy_headers=False,
            headers=list(HEADERS.items()),
            timeout_graceful_shutdown=2,
        )
    )
    if hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
        signal.signal(signal.SIGHUP, lambda *_: setattr(server, "should_exit", True))
    with suppress(KeyboardInterrupt):  # uvicorn passes it on, once it has shut down
        server.run([listener])
