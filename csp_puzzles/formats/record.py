"""JSON records: one object, an array of them, or one on each line."""

import json
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain
from typing import Any

from csp_puzzles.core.board import Edge
from csp_puzzles.core.errors import InputError, one_line
from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.core.registry import genre_name
from csp_puzzles.core.rooms import as_loose_borders, border_name, edges_between
from csp_puzzles.formats import links
from csp_puzzles.formats.cursor import Cursor
from csp_puzzles.formats.entry import Entry, attempt, named, with_printed_shading
from csp_puzzles.formats.record_answer import solution_in, with_answer
from csp_puzzles.formats.zeros import check_zeros_read_back, empty_zeros

START = re.compile(r"\s*(\{|\[\s*([\[\]{\"]|$))")

_OWN_KEYS = ("id", "genre", "grid", "rooms", "answer")
_BARE_GRID = r"\[\s*\[\s*[-0-9n\"]"
_BETWEEN_RECORDS = re.compile(rf"(?:[\s,\]]+|(?!{_BARE_GRID})\[|^(?:#|//|```).*)*+", re.MULTILINE)
_NEXT_RECORD = re.compile(r"^[ \t]*\{", re.MULTILINE)
LOOSE_BORDERS = "loose_borders"


def to_record(puzzle: Puzzle) -> dict[str, Any]:
    """Return the puzzle's record, or refuse a board that would be read back as another."""
    check_zeros_read_back(puzzle, "JSON")
    own = (puzzle.id, puzzle.genre, puzzle.grid, puzzle.rooms, puzzle.answer and puzzle.answer.rows)
    record: dict[str, Any] = {key: value for key, value in zip(_OWN_KEYS, own) if value is not None}
    if puzzle.loose_borders:
        record[LOOSE_BORDERS] = puzzle.loose_borders
    if puzzle.dots:
        record["dots"] = puzzle.dots
    for key, value in puzzle.extra.items():
        while key in record or _is_read_as_ours(puzzle, key, value):
            key = f"extra_{key}"
        record[key] = value
    return record


def record_or_none(puzzle: Puzzle) -> dict[str, Any] | None:
    """Return the record for a result's key `puzzle`, which is null where no record can hold the board."""
    try:
        return to_record(puzzle)
    except InputError:
        return None


def _is_read_as_ours(puzzle: Puzzle, key: object, value: object) -> bool:
    """Return whether one of the other keys would be read back as a part of the puzzle, under its own name."""
    if key == LOOSE_BORDERS:
        return bool(listed_borders(puzzle, value))
    if key == "dots":
        return _are_dots(puzzle, value)
    return str(key).lower() in _OWN_KEYS or (not puzzle.answer and solution_in(puzzle, key, value) is not None)


def write(puzzle: Puzzle) -> str:
    record = to_record(puzzle)
    try:
        return json.dumps(record)
    except (TypeError, ValueError, RecursionError) as error:
        raise InputError(f"JSON cannot hold this puzzle's other keys: {error}") from None


def to_dict(puzzle: Puzzle) -> dict[str, Any]:
    """Return the record in plain lists and dicts, which share nothing with the puzzle."""
    return dict(json.loads(write(puzzle)))


def from_dict(record: object) -> Puzzle:
    try:
        text = json.dumps(record)
    except (TypeError, ValueError, RecursionError) as error:
        raise InputError(f"a record holds only what JSON can: {error}") from None
    return parse(text)


def parse(line: str) -> Puzzle:
    return from_record(json.loads(line))


def from_record(given: object, genre: str | None = None) -> Puzzle:
    if isinstance(given, list):
        given = {"grid": given}
    if not isinstance(given, dict):
        raise InputError('a puzzle record is a JSON object with "genre" and "grid"')
    record = {k.lower() if k.lower() in _OWN_KEYS and k.lower() not in given else k: v for k, v in given.items()}
    if "grid" not in record and (inner := _puzzle_of_result(record)) is not None:
        return from_record(inner, genre)
    name, extra = record.get("id"), {key: value for key, value in record.items() if key not in _OWN_KEYS}
    if type(name) not in (str, int, type(None)):
        raise InputError('"id" must be text or a whole number')
    if "grid" not in record:
        puzzle = _linked(record, genre)
        extra = {**puzzle.extra, **extra}
    else:
        grid, rooms = _clue_grid(record), None if record.get("rooms") is None else _grid(record, "rooms")
        has_genre = record.get("genre") is not None
        if not (has_genre or genre):
            raise InputError('this grid names no genre: put it in a record with a "genre", or give --genre')
        puzzle = Puzzle(record["genre"] if has_genre else str(genre), grid, rooms)
        if len(puzzle.clues) == puzzle.board.size and (zeros := empty_zeros(puzzle, is_our_spelling=has_genre)):
            puzzle = puzzle.without(set(zeros))
    if loose := listed_borders(puzzle, extra.get(LOOSE_BORDERS)):
        puzzle = _with_loose_borders(puzzle, loose)
        del extra[LOOSE_BORDERS]
    if record.get("answer") is not None:
        puzzle = with_answer(puzzle, record["answer"])
    else:
        for key, value in extra.items():
            if solution := solution_in(puzzle, key, value):  # the key stays too, for the user's own programs
                puzzle = puzzle.with_stored(answer=solution)
    if _are_dots(puzzle, extra.get("dots")):  # with any other value, the key is the user's own
        puzzle = puzzle.with_stored(dots=extra.pop("dots"))
    return with_printed_shading(puzzle).with_stored(id=name, extra=extra)


def _puzzle_of_result(result: dict[str, Any]) -> object:
    """Return the record that a command's result holds, if this is such a result."""
    if "input" in result and result.get("error"):
        raise InputError(f"this result holds no puzzle, but an error from {one_line(result['input'])}")
    if "input" in result and "error" in result and not result.get("puzzle"):
        raise InputError('this result holds no "puzzle": of the results, only those of `csp-puzzles grade` do')
    return result["puzzle"] if isinstance(result.get("puzzle"), dict) else None


def listed_borders(puzzle: Puzzle, value: object) -> frozenset[Edge]:
    """Return the borders, if `value` lists pairs of neighbours. With any other value, the key is the user's own."""
    if not (puzzle.rooms and value):
        return frozenset()
    try:
        return edges_between(puzzle.board, value)
    except InputError:
        return frozenset()


def _with_loose_borders(puzzle: Puzzle, edges: frozenset[Edge]) -> Puzzle:
    if not puzzle.traits.takes_loose_borders:  # a verdict without them would be on another board
        border = border_name(puzzle.board, min(edges))
        raise InputError(f"{border} ends inside a room: finish it with `csp-puzzles edit -o`")
    return replace(puzzle, loose_borders=as_loose_borders(puzzle.board, edges | puzzle.loose_edges))


def _are_dots(puzzle: Puzzle, value: object) -> bool:
    return bool(value) and puzzle.board.holds_cells(value)


def _linked(record: dict[str, Any], genre: str | None) -> Puzzle:
    """Return the puzzle of a record that holds a link in place of a grid."""
    stated = record.get("genre") and genre_name(record["genre"])
    texts = [value for value in record.values() if isinstance(value, str)]
    found = {links.parse(link, stated or genre): None for text in texts for link in links.find(text)}
    if len({puzzle.bare() for puzzle in found}) != 1:
        cause = "links to several puzzles" if found else 'no "grid" and no link, so it is in a format that is not read'
        raise InputError(f"the record has {cause}")
    puzzle = next(iter(found))
    if stated and stated != puzzle.genre:
        raise InputError(f"the record says {stated}, but its link holds {puzzle.traits.a_title}")
    return puzzle


def _clue_grid(record: dict[str, Any]) -> Any:
    """Return the rows of clues. Where no cell is null, -1 marks an empty one, as in arrays of integers."""
    grid = _grid(record, "grid")
    if any(None in row for row in record["grid"]):
        return grid
    return [[None if cell in (-1, "-1") else cell for cell in row] for row in grid]


def _grid(record: dict[str, Any], key: str) -> Any:
    if not isinstance(record[key], list) or not all(isinstance(row, list) for row in record[key]):
        raise InputError(f'"{key}" must be a list of rows, each a list of cells')
    if set(map(type, chain(*record[key]))) <= {int, type(None)}:
        return record[key]
    return [[cell if cell is None or type(cell) is int else _cell(cell, key) for cell in row] for row in record[key]]


def _cell(value: Any, key: str) -> Any:
    """Return the value that a cell stands for. Data frames and forms write a 4 as 4.0 or "4"."""
    if key == "rooms":
        return int(value) if isinstance(value, float) and value.is_integer() else value
    whole = isinstance(value, float | str) and re.fullmatch(r"([0-9]{1,9})(\.0)?", str(value))
    return int(whole[1]) if whole else None if value in ("", ".") else value


def read(cursor: Cursor, genre: str | None = None) -> Iterator[Entry]:
    """Read the rest of the text record by record, so that a bad record does not lose the others."""
    text, open_arrays = cursor.text, 0
    while gap := _BETWEEN_RECORDS.match(text, cursor.at):
        cursor.move_to(gap.end())
        open_arrays += gap[0].count("[") - gap[0].count("]")
        if cursor.ended:
            break
        line, start = cursor.line, cursor.at
        fault: Exception | None = None
        try:
            value = cursor.take_json()
        except (ValueError, RecursionError) as error:
            value, fault = None, error
        else:
            if isinstance(value, dict | list):
                keys = {key.lower(): each for key, each in value.items()} if isinstance(value, dict) else {}
                yield named(attempt(line, from_record, value, genre), keys.get("id"), keys.get("genre") or genre)
                continue
        following = _NEXT_RECORD.search(text, start + 1)
        end, open_arrays = following.start() if following else len(text), 0
        entry = (line, _bad_json(fault, cursor, end)) if fault else attempt(line, from_record, value)
        yield named(entry, None, None)
        cursor.move_to(max(end, cursor.at))
    if open_arrays > 0:
        yield cursor.line, InputError("the JSON array is never closed: the file may be cut off")


def _bad_json(error: Exception, cursor: Cursor, end: int) -> InputError:
    if not isinstance(error, json.JSONDecodeError):
        return InputError("not valid JSON: it is nested too deeply or holds too long a number")
    if error.pos >= end:
        return InputError("not valid JSON: the record is cut off")
    line = cursor.line + cursor.text.count("\n", cursor.at, error.pos)
    column = error.pos - cursor.text.rfind("\n", 0, error.pos)
    return InputError(f"not valid JSON: {error.msg.removesuffix(' at')} at column {column}", line)
