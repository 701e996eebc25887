"""The solver under test: a command that speaks our protocol, or a Python function."""

import json
import os
import secrets
import threading
import time
import traceback
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any, Self

import psutil

from csp_puzzles.core.answer import Answer
from csp_puzzles.core.errors import InputError, one_line
from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.crosschecking.process import MisbehavedError, Process
from csp_puzzles.crosschecking.reply import Reply, parse_reply
from csp_puzzles.formats.api import ONE_LINE, dumps

_MARKER = "CSP_PUZZLES_CROSSCHECK"


class Solver:
    """A solver that reads the format `send`, and has `timeout` seconds for each puzzle."""

    def __init__(self, send: str, timeout: float) -> None:
        self._send, self._timeout = send, timeout
        self.strays = 0
        """The number of its processes that were found running after the last case."""

    def can_send(self, puzzle: Puzzle) -> bool:
        try:
            return bool(dumps(puzzle.bare(), self._send))
        except InputError:
            return False

    def ask(self, puzzle: Puzzle) -> Reply:
        raise NotImplementedError

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        pass


class FunctionSolver(Solver):
    """A function that takes a record as a dict, or the text of another format. It cannot be stopped at the timeout."""

    def __init__(self, function: Callable[[Any], object], send: str = "json", timeout: float = 10) -> None:
        super().__init__(send, timeout)
        self._function = function

    def ask(self, puzzle: Puzzle) -> Reply:
        text, start = dumps(puzzle.bare(), self._send), time.monotonic()
        try:
            value = _as_json(self._function(json.loads(text) if self._send == "json" else text))
        except (Exception, SystemExit) as error:
            frame = traceback.extract_tb(error.__traceback__)[-1]
            detail = f"it raised {type(error).__name__}: {one_line(error)[:300]} ({frame.filename}:{frame.lineno})"
            return Reply(fault=("crash", detail), seconds=time.monotonic() - start)
        seconds = time.monotonic() - start
        if seconds > self._timeout:
            return Reply(fault=("timeout", f"no reply within {self._timeout:g} s"), seconds=seconds)
        return replace(parse_reply(value, puzzle), seconds=seconds)


def _as_json(value: Any) -> Any:
    """Return the value with lists in place of tuples, sets, iterators, arrays and `Answer`s."""
    if isinstance(value, Answer):
        return list(value.rows)
    if isinstance(value, dict):
        return {key: _as_json(each) for key, each in value.items()}
    if hasattr(value, "tolist"):
        return value.tolist()
    return list(map(_as_json, value)) if isinstance(value, Iterable) and not isinstance(value, str) else value


class CommandSolver(Solver):
    """A program. It may be asked from several threads at once, and each question then has a process of its own."""

    def __init__(self, command: Sequence[str], send: str = "json", stream: bool = False, timeout: float = 10) -> None:
        if os.name != "posix":
            raise InputError("crosscheck needs Linux, macOS or WSL")
        if stream and send not in ONE_LINE:
            raise InputError(f"--stream sends a line a puzzle, so --send must be one of {', '.join(ONE_LINE)}")
        super().__init__(send, timeout)
        self._command, self._stream = list(command), stream
        self._environment = {**os.environ, _MARKER: secrets.token_hex(8)}
        self._lock, self._closed = threading.Lock(), False
        self._idle: list[Process] = []
        self._busy: set[Process] = set()

    def __reduce__(self) -> tuple[Any, ...]:
        return CommandSolver, (self._command, self._send, self._stream, self._timeout)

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
