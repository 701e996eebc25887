"""This module speaks the protocol with the solver under test: it sends a puzzle, and parses the reply."""

import json
import os
import re
import secrets
import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, Self

import psutil

from csp_puzzles.core.answer import Answer
from csp_puzzles.core.errors import InputError, quoted
from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.crosschecking.process import MisbehavedError, Process
from csp_puzzles.formats.api import ONE_LINE, dumps

_MARKER = "CSP_PUZZLES_CROSSCHECK"


@dataclass(frozen=True)
class Reply:
    """`count` is given by a counter in place of answers. `fault` is set if there was no usable reply."""

    answers: tuple[Answer, ...] = ()
    count: int | None = None
    fault: tuple[str, str] | None = None
    seconds: float = 0.0
    left_children: bool = False


class Solver:
    """A solver may be asked from several threads at once; each question then has a process of its own."""

    def __init__(self, command: Sequence[str], send: str = "json", stream: bool = False, timeout: float = 10) -> None:
        if os.name != "posix":
            raise InputError("crosscheck needs Linux, macOS or WSL")
        if stream and send not in ONE_LINE:
            raise InputError(f"--stream sends a line a puzzle, so --send must be one of {', '.join(ONE_LINE)}")
        self._command, self._send, self._stream, self._timeout = list(command), send, stream, timeout
        self._environment = {**os.environ, _MARKER: secrets.token_hex(8)}
        self._lock, self._closed = threading.Lock(), False
        self._idle: list[Process] = []
        self._busy: set[Process] = set()
        self.strays = 0

    def __reduce__(self) -> tuple[Any, ...]:
        return Solver, (self._command, self._send, self._stream, self._timeout)

    def can_send(self, puzzle: Puzzle) -> bool:
        try:
            return bool(dumps(puzzle.bare(), self._send))
        except InputError:
            return False

    def ask(self, puzzle: Puzzle) -> Reply:
        request, start = (dumps(puzzle.bare(), self._send) + "\n").encode(), time.monotonic()
        with self._lock:
            if self._closed:
                return Reply(fault=("crash", "the run has ended"))
            process = self._idle.pop() if self._idle else Process(self._command, self._environment)
            self._busy.add(process)
        try:
            reply = parse_reply(process.exchange(request, self._timeout, self._stream).decode(errors="replace"), puzzle)
        except MisbehavedError as error:
            reply = Reply(fault=(error.kind, error.detail))
        seconds = time.monotonic() - start
        with self._lock:
            self._busy.remove(process)
            reusable = self._stream and not reply.fault and not self._closed
            if reusable:
                self._idle.append(process)
        left_children = False if reusable else process.close()
        return replace(reply, seconds=seconds, left_children=left_children)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self._closed = True
            # A child that left its process group is still known by the marker that it inherited.
            for each in psutil.process_iter(["environ"]):
                if (each.info["environ"] or {}).get(_MARKER) == self._environment[_MARKER]:
                    self.strays += not self._idle and not self._busy
                    with suppress(psutil.Error):
                        each.kill()
            for process in self._busy:
                process.kill()
            for process in self._idle:
                process.close()


def parse_reply(text: str, puzzle: Puzzle) -> Reply:
    text = text.strip()
    if text.lower() == "none":
        return Reply()
    if not text:
        raise MisbehavedError("malformed", "it printed nothing; for no answer, print none")
    if not text.startswith("{"):
        return Reply(tuple(_answer(grid.splitlines(), puzzle) for grid in re.split(r"\n\s*\n", text)))
    try:
        reply = json.loads(text)
    except (ValueError, RecursionError):
        raise MisbehavedError("malformed", f"its reply is not valid JSON: {quoted(text, 60)}") from None
    count = reply["count"] if type(reply.get("count")) is int and reply["count"] >= 0 else None
    if isinstance(reply.get("answers"), list):
        answers = tuple(_answer(rows, puzzle) for rows in reply["answers"])
        return Reply(answers, count if answers and count and count > len(answers) else None)
    if count is not None:
        return Reply(count=count)
    raise MisbehavedError("malformed", f'its reply has no list of "answers" and no "count": {quoted(text, 60)}')


def _answer(rows: object, puzzle: Puzzle) -> Answer:
    if not isinstance(rows, list) or not all(isinstance(row, str) and re.fullmatch(r"[#.\s]+", row) for row in rows):
        raise MisbehavedError(
            "malformed", f'an answer is rows of # and ., as in {{"answers": [["#.", ".."]]}}, not {quoted(rows, 60)}'
        )
    answer = Answer(tuple("".join(row.split()) for row in rows))
    if [len(row) for row in answer.rows] != [puzzle.width] * puzzle.height:
        shape = f"{max(map(len, answer.rows), default=0)}x{len(rows)}"
        raise MisbehavedError(
            "malformed", f"its answer ({shape}) does not fit the {puzzle.width}x{puzzle.height} board"
        )
    return answer
