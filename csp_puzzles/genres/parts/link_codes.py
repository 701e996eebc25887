"""The codes from which the bodies of puzz.link's links are built."""

import re
from collections.abc import Callable, Iterable
from itertools import groupby

from csp_puzzles.core.board import Board
from csp_puzzles.core.clues import HIDDEN, Clue
from csp_puzzles.core.errors import InputError, quoted
from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.core.rooms import Rooms, rooms_bordered
from csp_puzzles.genres.parts.spelling import check_count

DIGITS = "0123456789abcdefghijklmnopqrstuvwxyz"
HEX_NUMBERS = range(4096)

_LONGEST_RUN = 20
_HEX_TOKEN = re.compile(r"[0-9a-z.]|-[0-9a-f]{2}|\+[0-9a-f]{3}")

Entries = list[Clue | None]


def read_borders(board: Board, body: str) -> tuple[Rooms, str]:
    """The rooms, and the rest of the body."""
    borders, at = set[tuple[int, int]](), 0
    for edges in board.edges if body else ():
        length = -(-len(edges) // 5)
        digits, at = body[at : at + length], at + length
        if stray := re.search("[^0-9a-v]", digits):
            raise InputError(f"the link has {quoted(stray[0])} among its room borders")
        if len(digits) < length:
            raise InputError("the link is cut off in its room borders")
        bits = "".join(f"{int(digit, 32):05b}" for digit in digits)
        borders.update(edge for edge, bit in zip(edges, bits) if bit == "1")
    return rooms_bordered(board, lambda *edge: edge in borders), body[at:]


def write_borders(puzzle: Puzzle) -> str:
    labels, digits = puzzle.room_labels, []
    for edges in puzzle.board.edges:
        bits = "".join("01"[labels[one] != labels[other]] for one, other in edges)
        digits += [DIGITS[int(bits[at : at + 5].ljust(5, "0"), 2)] for at in range(0, len(bits), 5)]
    return "".join(digits)


def read_entries(
    body: str, count: int, things: str, token: re.Pattern[str], meaning: Callable[[str, int], Entries]
) -> Entries:
    """Exactly `count` entries. `meaning` is given each token, and how many entries are still to come."""
    entries: Entries = []
    at = 0
    while at < len(body) and len(entries) < count:
        if not (match := token.match(body, at)):
            raise InputError(f"the link is cut off or damaged at {quoted(body[at:], 4)}")
        entries += meaning(match[0], count - len(entries))
        at = match.end()
    overlong = body[at:] not in ("", ".")  # a full stop may end the sentence
    check_count(len(entries) + overlong, count, "the link", things)
    return entries


def read_hex(body: str, count: int, things: str) -> Entries:
    return read_entries(body, count, things, _HEX_TOKEN, lambda token, _: gap_or_hidden(token) or [_hex(token)])


def _hex(token: str) -> int:
    return int(token.lstrip("+-"), 16)


def gap_or_hidden(token: str) -> Entries:
    """Nothing, for any other token."""
    if token == ".":
        return [HIDDEN]
    return [None] * (int(token, 36) - 15) if token >= "g" else []


def write_hex(entries: Iterable[Clue | None]) -> str:
    stretches = [list(group) for _, group in groupby(entries, lambda entry: entry is None)]
    return "".join(gap(len(each)) if each[0] is None else "".join(map(_hex_token, each)) for each in stretches)


def _hex_token(clue: Clue | None) -> str:
    if not isinstance(clue, int):
        return "."
    return f"{clue:x}" if clue < 16 else f"-{clue:02x}" if clue < 256 else f"+{clue:03x}"


def gap(length: int) -> str:
    whole, rest = divmod(length, _LONGEST_RUN)
    return "z" * whole + (DIGITS[15 + rest] if rest else "")
