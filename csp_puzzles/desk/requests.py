"""Handlers for the page's requests. A request names a cell as `[row, column]`, and never names a file."""

import asyncio
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from csp_puzzles.core.board import check_size
from csp_puzzles.core.errors import InputError, PuzzleError
from csp_puzzles.desk import edits, jobs
from csp_puzzles.desk.digits import joined_number
from csp_puzzles.desk.draft import Draft, from_saved
from csp_puzzles.desk.session import Session
from csp_puzzles.desk.workers import Job
from csp_puzzles.genres.catalogue import genre_named


class RequestQueue:
    """A queue that carries out each tab's numbered requests exactly once and in order.

    A page that is being closed sends all its unanswered requests as one batch, which may repeat or overtake a request.
    """

    def __init__(self, session: Session) -> None:
        self._session, self._lock, self._last_serials = session, asyncio.Lock(), dict[str, int]()

    async def handle(self, request: dict[str, Any]) -> bytes:
        match request:
            case {"requests": list(batch)}:
                for each in batch:
                    with suppress(PuzzleError):
                        await self.handle(each)
            case {"tab": str(tab), "serial": int(serial)}:
                async with self._lock:
                    if serial > self._last_serials.get(tab, 0):
                        self._last_serials[tab] = serial
                        await handle(self._session, request)
            case _:
                return await handle(self._session, request)
        return b""


async def handle(session: Session, request: dict[str, Any]) -> bytes:
    """Carry out a request. Only an export returns any bytes: every other result reaches the page as an event."""
    match request:
        case {"do": "select", "cell": cell, "tab": str(tab)}:
            if session.shown.board.holds_cells([cell]):  # the page may not have heard yet that the board has shrunk
                session.scheduler.try_values(session.shown, session.shown.board.index(cell), tab)
        case {"do": "undo"}:
            session.undo()
        case {"do": "redo"}:
            session.redo()
        case {"do": "symmetry", "name": str(name)}:
            session.set_symmetry(name)
        case {"do": "fill" | "add" | "repair" as how, "level": int() | None as level, "numbers": str(numbers)}:
            theme = {"level": level, "numbers": numbers.strip() or None}
            session.propose(how, theme | {flag: bool(request.get(flag)) or None for flag in ("apart", "themed")})
        case {"do": "take"}:
            session.take_proposal()
        case {"do": "drop"}:
            session.drop_proposal()
        case {"do": "list"}:
            session.list_drafts()
        case {"do": "reopen", "key": str(key)}:
            session.reopen(key)
        case {"do": "paste", "text": str(text)}:
            job: Job = partial(jobs.read_pasted, text, session.shown.genre.name)
            session.replace(from_saved(await session.scheduler.run_once(job)))
        case {"do": "new", "genre": genre, "width": int(width), "height": int(height)}:
            check_size(width, height)
            draft = edits.with_symmetry(Draft(genre_named(genre), int(width), int(height)), session.shown.symmetry)
            session.replace(edits.with_credits(draft, **_credits(request)))
        case {"do": "reshape", "genre": genre, "width": int(width), "height": int(height), "shift": [int(), int()]}:
            session.reshape(genre_named(genre), int(width), int(height), tuple(request["shift"]), _credits(request))
        case {"do": "export", "form": str(form), "shows": "puzzle" | "marks" | "answer" | "path" as shows}:
            found = session.events.parts["analysis"]
            proved = found["answers"][0] if found.get("verdict") == "unique" else None
            job = partial(jobs.export, session.shown.puzzle, proved, form, shows, session.scheduler.solver)
            return bytes(await session.scheduler.run_once(job))
        case {"do": "digit", "cell": cell, "number": int(digit)}:  # it came within a second of the one before
            place = _index(session.shown, cell)
            number = joined_number(session.shown, place, digit)
            if number is None:
                session.history.end_stroke()
            session.edit(edits.with_number(session.shown, place, number or digit), request.get("stroke"))
        case _:
            session.edit(_edited(session.shown, request), request.get("stroke"))
    return b""


def _edited(draft: Draft, request: dict[str, Any]) -> Draft:
    match request:
        case {"do": "clue", "cell": cell, "clue": clue}:
            return edits.with_clue(draft, _index(draft, cell), clue)
        case {"do": "clear", "cell": cell}:
            return edits.without_clue(draft, _index(draft, cell))
        case {"do": "number", "cell": cell, "number": int() | None as number}:
            return edits.with_number(draft, _index(draft, cell), number)
        case {"do": "next", "cell": cell, "step": int(step)}:
            return edits.with_next_number(draft, _index(draft, cell), step)
        case {"do": "arrow", "cell": cell, "arrow": str(arrow)}:
            return edits.with_arrow(draft, _index(draft, cell), arrow)
        case {"do": "border", "cell": cell, "other": other}:
            one, two = sorted([_index(draft, cell), _index(draft, other)])
            is_drawn = bool(request.get("isDrawn", (one, two) not in draft.borders))  # a key toggles it
            return edits.with_border(draft, (one, two), is_drawn=is_drawn)
        case {"do": "mark", "cell": cell, "shades": bool() | None as shades}:
            return edits.with_mark(draft, _index(draft, cell), shades)
        case {"do": "unmark"}:
            return replace(draft, shaded=frozenset(), dotted=frozenset())
    raise InputError("the desk takes no such request")


def _credits(request: dict[str, Any]) -> dict[str, str]:
    return {key: str(request[key]) for key in ("title", "author") if key in request}


def _index(draft: Draft, cell: Any) -> int:
    if not draft.board.holds_cells([cell]):
        raise InputError("that cell is not on the board")
    return draft.board.index(cell)
