"""Serves a session on the loopback address, until Ctrl-C."""

import os
import signal
import socket
from collections.abc import Callable
from contextlib import suppress

import uvicorn

from csp_puzzles.core.errors import InputError
from csp_puzzles.desk.app import HEADERS, app_for
from csp_puzzles.desk.guard import Guard
from csp_puzzles.desk.session import Session

_LOOPBACK = "127.0.0.1"


def listen(port: int) -> socket.socket:
    """0 is any port that is free."""
    try:
        listener = socket.create_server((_LOOPBACK, port))
    except OSError as error:
        raise InputError(f"the port {port} cannot be used: {os.strerror(error.errno or 0)}") from None
    listener.setsockopt(
        socket.IPPROTO_TCP, socket.TCP_NODELAY, 1
    )  # or each short message waits for the last one's echo
    return listener


def serve(session: Session, listener: socket.socket, on_ready: Callable[[Guard], None]) -> None:
    guard = Guard(app_for(session), f"{_LOOPBACK}:{listener.getsockname()[1]}".removesuffix(":80"))

    class Server(uvicorn.Server):
        async def startup(self, sockets: list[socket.socket] | None = None) -> None:
            session.start()
            await super().startup(sockets)
            on_ready(guard)

        async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
            session.close()  # which ends the streams of news, for which uvicorn would wait
            await super().shutdown(sockets)

    server = Server(
        uvicorn.Config(
            guard,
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
