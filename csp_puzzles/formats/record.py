"""The JSON record: one object, an array of them, or one a line."""

import json
import re
from collections.abc import Iterator
from typing import Any

from csp_puzzles.core.errors import InputError
from csp_puzzles.core.puzzle import Answer, Puzzle, genre_name
from csp_puzzles.formats.cursor import Cursor
from csp_puzzles.formats.entry import Entry, attempt

START = re.compile(r"\s*(\{|\[\s*([\[\]{\"]|$))")

_OWN_KEYS = ("id", "genre", "grid", "rooms", "answer")
_BETWEEN_RECORDS = re.compile(r"(?:[\s,\[\]]+|^(?:#|//|```).*)*", re.MULTILINE)
_NEXT_RECORD = re.compile(r"^[ \t]*\{", re.MULTILINE)
_DECODER = json.JSONDecoder()


def to_record(puzzle: Puzzle) -> dict[str, Any]:
    own = (puzzle.id, puzzle.genre, puzzle.grid, puzzle.rooms, puzzle.answer and puzzle.answer.rows)
    return {**{key: value for key, value in zip(_OWN_KEYS, own) if value is not None}, **puzzle.extra}


def write(puzzle: Puzzle) -> str:
    return json.dumps(to_record(puzzle))


def parse(line: str) -> Puzzle:
    return from_record(json.loads(line))


def from_record(record: object, genre: str | None = None) -> Puzzle:
    if not isinstance(record, dict):
        raise InputError('a puzzle record is a JSON object with "genre" and "grid"')
    record = {key.lower() if key.lower() in _OWN_KEYS else key: value for key, value in record.items()}
    genre = record.get("genre", genre)
    if genre is None or "grid" not in record:
        raise InputError(f'the record has no "{"grid" if genre else "genre"}"')
    if type(record.get("id")) not in (str, int, type(None)):
        raise InputError('"id" must be text or a whole number')
    rooms, answer = record.get("rooms"), record.get("answer")
    if not isinstance(answer, list | None):
        raise InputError('"answer" must be a list of strings, one a row')
    return Puzzle(
        genre_name(genre),
        tuple(tuple(map(_cell, row)) for row in _rows(record, "grid")),
        None if rooms is None else _rows(record, "rooms"),
        None if answer is None else Answer(tuple(answer)),
        record.get("id"),
        {key: value for key, value in record.items() if key not in _OWN_KEYS},
    )


def _cell(value: Any) -> Any:
    """Data frames and forms write a 4 as 4.0 or "4"."""
    whole = isinstance(value, float | str) and re.fullmatch(r"([0-9]{1,9})(\.0)?", str(value))
    return int(whole[1]) if whole else value


def _rows(record: dict[str, Any], key: str) -> Any:
    if not isinstance(record[key], list) or not all(isinstance(row, list) for row in record[key]):
        raise InputError(f'"{key}" must be a list of rows, each a list of cells')
    return record[key]


def read(cursor: Cursor, genre: str | None = None) -> Iterator[Entry]:
    """Takes the rest of the text record by record, so that a bad one does not cost the others."""
    text, open_arrays = cursor.text, 0
    while gap := _BETWEEN_RECORDS.match(text, cursor.at):
        cursor.move_to(gap.end())
        open_arrays += gap[0].count("[") - gap[0].count("]")
        if cursor.ended:
            break
        try:
            record, end = _DECODER.raw_decode(text, cursor.at)
        except (ValueError, RecursionError) as error:
            following = _NEXT_RECORD.search(text, cursor.at + 1)
            end, open_arrays = following.start() if following else len(text), 0
            yield cursor.line, _bad_json(error, end)
        else:
            yield attempt(cursor.line, from_record, record, genre)
            if not isinstance(record, dict):  # one message for a bare grid, not one for each of its cells
                following = _NEXT_RECORD.search(text, end)
                end, open_arrays = following.start() if following else len(text), 0
        cursor.move_to(end)
    if open_arrays > 0:
        yield cursor.line, InputError("the JSON array is never closed: the file may be cut off")


def _bad_json(error: Exception, end: int) -> InputError:
    if not isinstance(error, json.JSONDecodeError):
        return InputError("not valid JSON: it is nested too deeply or holds too long a number")
    if error.pos >= end:
        return InputError("not valid JSON: the record is cut off")
    return InputError(f"not valid JSON: {error.msg.removesuffix(' at')} at column {error.colno}", error.lineno)
