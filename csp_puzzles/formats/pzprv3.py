"""The pzprv3 file format of pzprjs, which is the editor behind puzz.link."""

import json
import re
from collections import deque
from collections.abc import Callable
from dataclasses import replace
from itertools import chain
from typing import Any, TypeVar

from csp_puzzles.core.board import Board, board_of, check_size, rows_of
from csp_puzzles.core.clues import HIDDEN, Clue, arrow_in, clue_of, number_in
from csp_puzzles.core.errors import InputError, quoted
from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.core.rooms import LooseBorders, Rooms, rooms_and_loose_borders
from csp_puzzles.formats.codecs.catalogue import genre_on_pzpr, required_codec
from csp_puzzles.formats.codecs.pzpr import PZPR_ARROWS
from csp_puzzles.formats.cursor import Cursor
from csp_puzzles.formats.entry import marks_of, with_marks
from csp_puzzles.genres.catalogue import genre_of

T = TypeVar("T")

START = re.compile(r"^[ \t]*(v:[^\n/]*[\n/][ \t]*)?pzprv3(\.\d)?[ \t]*(/|$)", re.IGNORECASE | re.MULTILINE)

_METADATA = ("author", "source", "hard", "comment")
_NOTES = (".", "+", "-", "o", "x", "+o", "+x")
_HELPER_LINES = re.compile(r"([-0-9 \t]++\n?)*+")
# In one column, the grid of edges between left and right neighbours has only empty lines.
_HELPER_LINES_OF_A_COLUMN = re.compile(r"(\s*+-?[0-9][ \t]*+$)*+", re.MULTILINE)
_JSON_BLOCK = re.compile(r"\s*(info|history):\s*")


class _Items:
    """A reader of the file's items, one by one. They are separated by a line end or a `/`."""

    def __init__(self, cursor: Cursor) -> None:
        self._cursor, self._waiting, self.line = cursor, deque[str](), cursor.line
        self._begun = False

    def take(self, what: str) -> str:
        cursor = self._cursor
        while not self._waiting:
            if cursor.ended or (self._begun and START.match(cursor.peek())):
                raise InputError(f"the pzprv3 file is cut off in its {what}", self.line)
            self.line, line = cursor.line, cursor.peek()
            if block := re.search("/(info|history):", line):
                line = line[: block.start()]
            cursor.move_to(cursor.at + len(line) + 1)
            self._waiting += filter(None, map(str.strip, line.split("/")))
        self._begun = not self._waiting[0].startswith("v:")
        return self._waiting.popleft()

    def peek(self, what: str) -> str:
        item = self.take(what)
        self._waiting.appendleft(item)
        return item

    def number(self, what: str) -> int:
        item = self.take(what)
        if not re.fullmatch("[0-9]{1,20}", item):
            raise InputError(f"the {what} should be a number, not {quoted(item)}", self.line)
        return int(item)

    def grid(self, what: str, width: int, height: int, read: Callable[[str], T]) -> tuple[tuple[T, ...], ...]:
        if not width:
            return ()
        rows = []
        for number in range(1, height + 1):
            cells = self.take(what).lower().split(maxsplit=width + 100)
            if len(cells) != width:
                raise InputError(f"row {number} of the {what} has {len(cells)} cells, not {width}", self.line)
            try:
                rows.append(tuple(map(read, cells)))
            except InputError as error:
                raise InputError(f"row {number} of the {what} has {error.command_cause}", self.line) from None
        return tuple(rows)


def _clue(token: str) -> Clue | None:
    if pointing := re.fullmatch("([0-4]),(.+)", token):
        return clue_of(None if pointing[2] == "-" else _number(pointing[2]), PZPR_ARROWS[int(pointing[1])])
    if token in (".", "-"):
        return None if token == "." else HIDDEN
    return _number(token)


def _token(clue: Clue | None, has_arrow: bool) -> str:
    if clue is None:
        return "."
    number = number_in(clue)
    arrow = PZPR_ARROWS.index(arrow_in(clue))
    text = "-" if number is None else str(number)
    return f"{arrow},{text}" if has_arrow else text


def _number(token: str) -> int:
    if not re.fullmatch("[0-9]{1,9}", token):
        raise InputError(f"{quoted(token)}, which is not a number")
    return int(token)


def parse(text: str) -> Puzzle:
    try:
        return read(Cursor(text))
    except InputError as error:
        raise InputError(error.command_cause) from None


def read(cursor: Cursor) -> Puzzle:
    """Read one file from the text. After an error, the cursor is at the next such file or at the end."""
    try:
        return _read(cursor)
    except InputError:
        following = START.search(cursor.text, cursor.at)
        cursor.move_to(following.start() if following else len(cursor.text))
        raise


def _variant(flag: str) -> InputError:
    return InputError(f"the file declares variant rules ({quoted(flag)}), which are not supported")


def _read(cursor: Cursor) -> Puzzle:
    items = _Items(cursor)
    heading = items.take("heading")
    if heading.startswith("v:"):
        items.take("heading")
        raise _variant(heading)
    genre, codec = genre_on_pzpr(items.take("genre"))
    height, width = items.number("height"), items.number("width")
    check_size(width, height)
    if codec.pzpr_variant_flag and items.peek("rooms").lower() == codec.pzpr_variant_flag:
        raise _variant(codec.pzpr_variant_flag)

    def mark(token: str) -> str:
        if token != codec.pzpr_shaded and token not in _NOTES:
            raise InputError(f"{quoted(token)}, which is not a mark")
        return token

    rooms: tuple[tuple[int, ...], ...] | None = None
    loose: LooseBorders = ()
    if codec.pzpr_lists_borders and heading.endswith(".1"):
        rooms, loose = _bordered(items, board_of(width, height))
    elif genre.has_rooms:
        items.number("count of rooms")
        rooms = items.grid("rooms", width, height, _number)
    if codec.pzpr_has_one_grid:
        cells = items.grid("cells", width, height, lambda token: (token, None if token in ("#", "+") else _clue(token)))
        puzzle = Puzzle(genre.name, tuple(tuple(clue for _, clue in row) for row in cells), rooms)
        marks = [token if clue is None else "." for token, clue in chain(*cells)]
    else:
        puzzle = Puzzle(genre.name, items.grid("numbers", width, height, _clue), rooms, loose_borders=loose)
        marks = list(chain(*items.grid("marks", width, height, mark)))
    if helpers := (_HELPER_LINES if width > 1 else _HELPER_LINES_OF_A_COLUMN).match(cursor.text, cursor.at):
        cursor.move_to(max(cursor.at, helpers.end()))
    puzzle = with_marks(puzzle, [each not in _NOTES for each in marks], [each[0] == "+" for each in marks])
    return replace(puzzle, extra=_metadata(cursor))


def _bordered(items: _Items, board: Board) -> tuple[Rooms, LooseBorders]:
    across = items.grid("borders", board.width - 1, board.height, _number)
    down = items.grid("borders", board.width, board.height - 1, _number)
    borders = {edge for edge, drawn in zip(chain(*board.edges), chain(*across, *down)) if drawn}
    return rooms_and_loose_borders(board, lambda *edge: edge in borders)


def _metadata(cursor: Cursor) -> dict[str, Any]:
    found = {}
    while block := _JSON_BLOCK.match(cursor.text, cursor.at):
        cursor.move_to(block.end())
        try:
            value = cursor.take_json()
        except (ValueError, RecursionError):
            raise InputError(f"the {block[1]} block is cut off or not valid JSON", cursor.line) from None
        metadata = value.get("metadata") if isinstance(value, dict) else None
        if isinstance(metadata, dict):
            found.update({key: metadata[key] for key in _METADATA if key in metadata})
    return found


def write(puzzle: Puzzle) -> str:
    codec = required_codec(genre_of(puzzle), "a pzprv3 file")
    heading = "pzprv3.1" if puzzle.loose_borders else "pzprv3"  # room numbers cannot show a loose border
    lines = [heading, codec.pzpr_name, str(puzzle.height), str(puzzle.width)]
    grids: list[Any] = []
    if puzzle.loose_borders:
        across, down = ([int(edge in puzzle.borders) for edge in edges] for edges in puzzle.board.edges)
        grids += rows_of(across, puzzle.width - 1) + rows_of(down, puzzle.width)
    elif puzzle.rooms:
        lines.append(str(len(puzzle.room_cells)))
        grids += puzzle.rooms
    clues = [_token(clue, puzzle.traits.has_arrows) for clue in chain(*puzzle.grid)]
    marks = [mark.replace("#", codec.pzpr_shaded) for mark in marks_of(puzzle, "pzprv3")]
    together = [mark if clue == "." else clue for clue, mark in zip(clues, marks)]
    grids += rows_of(together if codec.pzpr_has_one_grid else clues + marks, puzzle.width)
    lines += ["".join(f"{cell} " for cell in row) for row in grids]
    if metadata := {key: puzzle.extra[key] for key in _METADATA if isinstance(puzzle.extra.get(key), str)}:
        lines += ["", "info:" + json.dumps({"metadata": metadata}, indent=1)]
    return "\n".join(lines)
