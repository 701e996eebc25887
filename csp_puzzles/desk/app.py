"""The ASGI app, which serves the page's files, takes its requests and streams server-sent events."""

import json
from contextlib import suppress
from importlib.resources import files
from string import Template
from typing import Any

from starlette.applications import Starlette
from starlette.requests import ClientDisconnect, Request
from starlette.responses import PlainTextResponse, Response, StreamingResponse
from starlette.routing import Route

from csp_puzzles.core.errors import InputError, PuzzleError
from csp_puzzles.desk.requests import RequestQueue
from csp_puzzles.desk.session import Session
from csp_puzzles.desk.views import desk_message
from csp_puzzles.render.web.offline import source_hash

_MAX_MEGABYTES = 2  # many times the largest board in any format
_FOLDERS = {"web": files("csp_puzzles.render") / "web", "page": files(__package__) / "page"}
_TYPES = {"js": "text/javascript", "css": "text/css"}
_IMPORT_MAP = json.dumps({"imports": {"#web/": "./web/"}})

HEADERS = {
    "Content-Security-Policy": "default-src 'none'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    f"img-src data:; connect-src 'self'; style-src 'self'; script-src 'self' {source_hash(_IMPORT_MAP)}",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


def app_for(session: Session) -> Starlette:
    queue = RequestQueue(session)

    async def events(_: Request) -> Response:
        lines = (f"data: {json.dumps(parts)}\n\n" async for parts in session.events.updates())
        return StreamingResponse(lines, media_type="text/event-stream")

    async def do(request: Request) -> Response:
        try:
            return Response(await queue.handle(await _json_of(request)), media_type="application/octet-stream")
        except PuzzleError as error:
            return PlainTextResponse(desk_message(error).encode(errors="replace"), 400)
        except ClientDisconnect:
            return Response(status_code=400)

    return Starlette(routes=[Route("/events", events), Route("/do", do, methods=["POST"]), *_static_routes()])


def _static_routes() -> list[Route]:
    page = Template((_FOLDERS["page"] / "index.html").read_text("utf-8")).substitute(import_map=_IMPORT_MAP)
    responses = {"/": Response(page, media_type="text/html")}
    for name, folder in _FOLDERS.items():
        for file in folder.iterdir():
            if kind := _TYPES.get(file.name.rpartition(".")[2]):
                responses[f"/{name}/{file.name}"] = Response(file.read_bytes(), media_type=kind)
    return [Route(path, response, methods=["GET"]) for path, response in responses.items()]


async def _json_of(request: Request) -> dict[str, Any]:
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > _MAX_MEGABYTES * 2**20:
            raise InputError(f"the text is past the limit of {_MAX_MEGABYTES} MB")
    with suppress(ValueError, RecursionError):
        keys = json.loads(body)
        if isinstance(keys, dict):
            return keys
    raise InputError("a request is a JSON object")
