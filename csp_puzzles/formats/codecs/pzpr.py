"""Codecs for the bodies of puzz.link's links: run-length codes, and borders as bits."""

import re
from collections.abc import Callable, Iterable
from itertools import chain, groupby

from csp_puzzles.core.board import Board
from csp_puzzles.core.clues import HIDDEN, Clue, arrow_in, clue_of, number_in
from csp_puzzles.core.errors import InputError, quoted
from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.core.rooms import LooseBorders, Rooms, rooms_and_loose_borders
from csp_puzzles.formats.codecs.codec import Body, BodyCodec, Entries, cells_of, check_count, check_holds

DIGITS = "0123456789abcdefghijklmnopqrstuvwxyz"
_HEX_NUMBERS = range(4096)

_LONGEST_RUN = 20
_HEX_TOKEN = re.compile(r"[0-9a-z.]|-[0-9a-f]{2}|\+[0-9a-f]{3}")
_SMALL_NUMBER_TOKEN = re.compile("[0-9a-eg-z.]")
_BASE_36_TOKEN = re.compile("[0-9a-z.%@]|-[0-9a-z]{2}")
_ARROW_TOKEN = re.compile("[a-z]|[0-4][0-9a-f.]|[5-9][0-9a-f]{2}|-[0-4][0-9a-f]{3}")
_DIGIT_VALUES = {digit: value for value, digit in enumerate(DIGITS)}
PZPR_ARROWS = ("", "↑", "↓", "←", "→")


def _read_borders(board: Board, body: str) -> tuple[Rooms, LooseBorders, str]:
    """Return the rooms, the loose borders, and the rest of the body."""
    borders, at = set[tuple[int, int]](), 0
    for edges in board.edges:
        length = -(-len(edges) // 5)
        digits, at = body[at : at + length], at + length
        if stray := re.search("[^0-9a-v]", digits):
            raise InputError(f"the link has {quoted(stray[0])} among its room borders")
        if len(digits) < length:
            raise InputError("the link is cut off in its room borders")
        bits = "".join(f"{int(digit, 32):05b}" for digit in digits)
        borders.update(edge for edge, bit in zip(edges, bits) if bit == "1")
    rooms, loose = rooms_and_loose_borders(board, lambda *edge: edge in borders)
    return rooms, loose, body[at:]


def _write_borders(puzzle: Puzzle) -> str:
    borders, digits = puzzle.borders, []
    for edges in puzzle.board.edges:
        bits = "".join("01"[edge in borders] for edge in edges)
        digits += [DIGITS[int(bits[at : at + 5].ljust(5, "0"), 2)] for at in range(0, len(bits), 5)]
    return "".join(digits)


def _read_entries(
    body: str, count: int, things: str, token: re.Pattern[str], decode: Callable[[str, int], Entries]
) -> Entries:
    """Return exactly `count` entries. `decode` is given each token, and how many entries are still to come."""
    entries: Entries = []
    at = 0
    while at < len(body) and len(entries) < count:
        if not (match := token.match(body, at)):
            raise InputError(f"the link is cut off or damaged at {quoted(body[at:], 4)}")
        entries += decode(match[0], count - len(entries))
        at = match.end()
    overlong = body[at:] not in ("", ".")  # a full stop may end the sentence
    check_count(len(entries) + overlong, count, "the link", things)
    return entries


def _read_hex(body: str, count: int, things: str) -> Entries:
    return _read_entries(body, count, things, _HEX_TOKEN, lambda token, _: _gap_or_hidden(token) or [_hex(token)])


def _hex(token: str) -> int:
    return int(token.lstrip("+-"), 16)


def _gap_or_hidden(token: str) -> Entries:
    """Return the entries of a `?` or of a run of empty cells, and none for any other token."""
    if token == ".":
        return [HIDDEN]
    return [None] * (int(token, 36) - 15) if token >= "g" else []


def _write_hex(entries: Iterable[Clue | None]) -> str:
    stretches = [list(group) for _, group in groupby(entries, lambda entry: entry is None)]
    return "".join(_gap(len(each)) if each[0] is None else "".join(map(_hex_token, each)) for each in stretches)


def _hex_token(clue: Clue | None) -> str:
    if not isinstance(clue, int):
        return "."
    return f"{clue:x}" if clue < 16 else f"-{clue:02x}" if clue < 256 else f"+{clue:03x}"


def _gap(length: int) -> str:
    whole, rest = divmod(length, _LONGEST_RUN)
    return "z" * whole + (DIGITS[15 + rest] if rest else "")


def _read_hex_cells(board: Board, body: str) -> Body:
    return Body(_read_hex(body, board.size, cells_of(board)))


def _write_hex_cells(puzzle: Puzzle) -> str:
    check_holds(puzzle, "a link", _HEX_NUMBERS)
    return _write_hex(chain(*puzzle.grid))


def _read_hex_rooms(board: Board, body: str) -> Body:
    rooms, loose, rest = _read_borders(board, body)
    clues = {room[0]: entry for room, entry in zip(rooms.cells, _read_hex(rest, len(rooms.cells), "rooms"))}
    return Body(list(map(clues.get, range(board.size))), rooms, loose)


def _write_hex_rooms(puzzle: Puzzle) -> str:
    check_holds(puzzle, "a link", _HEX_NUMBERS)
    return _write_borders(puzzle) + _write_hex([puzzle.clues.get(room[0]) for room in puzzle.room_cells])


def _read_small_numbers(board: Board, body: str) -> Body:
    def decode(token: str, left: int) -> Entries:
        if entries := _gap_or_hidden(token):
            return entries
        empties, number = divmod(int(token, 16), 5)
        return [number, *[None] * min(empties, left - 1)]  # the last may overrun the board

    rooms, loose, rest = _read_borders(board, body)
    return Body(_read_entries(rest, board.size, cells_of(board), _SMALL_NUMBER_TOKEN, decode), rooms, loose)


def _write_small_numbers(puzzle: Puzzle) -> str:
    check_holds(puzzle, "a link", range(5))
    clues, parts, at = puzzle.clues, [_write_borders(puzzle)], 0
    for cell, clue in clues.items():
        empties = 0 if cell + 1 in clues or not isinstance(clue, int) else 1 if cell + 2 in clues else 2
        parts += [_gap(cell - at), DIGITS[clue + 5 * empties] if isinstance(clue, int) else "."]
        at = cell + 1 + empties
    return "".join(parts) + _gap(max(0, puzzle.board.size - at))


def _read_base_36(board: Board, body: str) -> Body:
    if len(body) == board.size and set(body) <= _DIGIT_VALUES.keys():  # as nearly always, one digit for each cell
        return Body(list(map(_DIGIT_VALUES.__getitem__, body)))

    def decode(token: str, _: int) -> Entries:
        return [None if token == "." else HIDDEN if token in "%@" else int(token.lstrip("-"), 36)]

    return Body(_read_entries(body, board.size, cells_of(board), _BASE_36_TOKEN, decode))


def _write_base_36(puzzle: Puzzle) -> str:
    def token(clue: Clue | None) -> str:
        if not isinstance(clue, int):
            return "." if clue is None else "@"
        return DIGITS[clue] if clue < 36 else f"-{DIGITS[clue // 36]}{DIGITS[clue % 36]}"

    check_holds(puzzle, "a link", range(36**2))
    return "".join(map(token, chain(*puzzle.grid)))


def _read_arrows(board: Board, body: str) -> Body:
    def decode(token: str, _: int) -> Entries:
        if token.isalpha():
            return [None] * (int(token, 36) - 9)
        token = token.lstrip("-")
        arrow, digits = token[0], token[1:]
        return [clue_of(None if digits == "." else int(digits, 16), PZPR_ARROWS[int(arrow) % 5])]

    return Body(_read_entries(body, board.size, cells_of(board), _ARROW_TOKEN, decode))


def _write_arrows(puzzle: Puzzle) -> str:
    def token(clue: Clue) -> str:
        arrow = PZPR_ARROWS.index(arrow_in(clue))
        if (number := number_in(clue)) is None:
            return f"{arrow}."
        return (
            f"{arrow}{number:x}" if number < 16 else f"{arrow + 5}{number:x}" if number < 256 else f"-{arrow}{number:x}"
        )

    check_holds(puzzle, "a link", _HEX_NUMBERS)
    parts, at = [], 0
    for cell, clue in puzzle.clues.items():
        parts += [run_of_letters(cell - at), token(clue)]
        at = cell + 1
    return "".join(parts) + run_of_letters(puzzle.board.size - at)


def run_of_letters(length: int) -> str:
    """Encode a run of empty cells, where `a` to `z` stand for 1 to 26."""
    whole, rest = divmod(length, 26)
    return "z" * whole + (DIGITS[9 + rest] if rest else "")


HEX_CELLS = BodyCodec(_read_hex_cells, _write_hex_cells)
HEX_ROOMS = BodyCodec(_read_hex_rooms, _write_hex_rooms)
"""A body with the borders, and then an entry for each room."""
BORDERS_AND_SMALL_NUMBERS = BodyCodec(_read_small_numbers, _write_small_numbers)
"""A body with the borders, and then numbers up to 4, each of which also encodes up to two empty cells."""
BASE_36_CELLS = BodyCodec(_read_base_36, _write_base_36)
ARROW_CELLS = BodyCodec(_read_arrows, _write_arrows)
