"""The reply of the solver under test: answers in any spelling that we read, a count, or a fault."""

import json
import re
from dataclasses import dataclass
from typing import Any

from csp_puzzles.core.answer import Answer
from csp_puzzles.core.errors import InputError, quoted
from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.formats.api import loads
from csp_puzzles.formats.record_answer import answer_in_reply
from csp_puzzles.formats.typed.titles import heading_of


@dataclass(frozen=True)
class Reply:
    """A solver's reply to one puzzle.

    A solver that counts gives `count` in place of answers. `fault` is the kind and detail of a failure to reply.
    """

    answers: tuple[Answer, ...] = ()
    count: int | None = None
    fault: tuple[str, str] | None = None
    seconds: float = 0.0
    left_children: bool = False

    @property
    def counts_answers(self) -> bool:
        """Whether it shows that the solver looks for a second answer."""
        return self.count is not None or len(self.answers) > 1


def parse_reply(reply: Any, puzzle: Puzzle) -> Reply:
    """Return the reply that a solver printed, or that a function returned as a JSON value."""
    if reply is None:
        return Reply(fault=("malformed", "it returned None; for no answer, return an empty list"))
    try:
        return _from_text(reply.strip(), puzzle) if isinstance(reply, str) else _from_value(reply, puzzle)
    except InputError as error:
        return Reply(fault=("malformed", error.cause))


def _from_text(text: str, puzzle: Puzzle) -> Reply:
    if text.lower() == "none":
        return Reply()
    if not text:
        raise InputError("it printed nothing; for no answer, print none")
    if text.startswith(("{", "[")):
        try:
            value = json.loads(text)
        except (ValueError, RecursionError):
            raise InputError(f"its reply is not valid JSON: {quoted(text, 60)}") from None
        return _from_value(value, puzzle)
    if heading_of(text.partition("\n")[0]):  # whole puzzles, as we write them with their answers
        return Reply(tuple(_answer(list(Answer.of(each.board, each.shading).rows), puzzle) for each in loads(text)))
    grids = [grid.splitlines() for grid in re.split(r"\n\s*\n", text)]
    return Reply(tuple(_answer(_without_size_line(rows, puzzle), puzzle) for rows in grids))


def _without_size_line(rows: list[str], puzzle: Puzzle) -> list[str]:
    """Drop the height and width with which puzzlekit begins an answer."""
    has_size_line = len(rows) == puzzle.height + 1 and rows[0].split() == [str(puzzle.height), str(puzzle.width)]
    return rows[1:] if has_size_line else rows


def _from_value(value: Any, puzzle: Puzzle) -> Reply:
    if not isinstance(value, dict):
        value = {"answers": _as_answers(value, puzzle)} if isinstance(value, list) else {"count": value}
    count = value["count"] if type(value.get("count")) is int and value["count"] >= 0 else None
    listed = value.get("answers", [value[key] for key in ("answer", "solution") if value.get(key)][:1] or None)
    if isinstance(listed, list):
        answers = tuple(_answer(each, puzzle) for each in listed)
        return Reply(answers, count if answers and count and count >= len(answers) else None)
    if count is None:
        raise InputError(f'its reply is no list of "answers" and no "count": {quoted(value, 60)}')
    return Reply(count=count)


def _as_answers(items: list[Any], puzzle: Puzzle) -> list[Any]:
    """Return a list of answers, given that or the rows of just one."""

    def is_row(item: object) -> bool:
        if isinstance(item, list):
            are_cells = all(len(cell) < 2 if isinstance(cell, str) else not isinstance(cell, list) for cell in item)
            return len(item) == puzzle.width and are_cells
        return isinstance(item, str) and "\n" not in item.strip()

    return [items] if len(items) == puzzle.height and all(map(is_row, items)) else items


def _answer(given: object, puzzle: Puzzle) -> Answer:
    try:
        answer = answer_in_reply(puzzle, given)
    except InputError as error:
        cause = error.cause
    else:
        if list(map(len, answer.rows)) == [puzzle.width] * puzzle.height:
            return answer
        cause = f"the board is {puzzle.width}x{puzzle.height}"
    raise InputError(f"its answer {quoted(given, 60)} is not read as rows of # and .: {cause}")
