"""Codecs for the bodies of Tatham's game IDs. They refuse what the game itself would refuse."""

import re
import string

from csp_puzzles.core.board import Board
from csp_puzzles.core.errors import InputError, quoted
from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.formats.codecs.codec import Body, BodyCodec, Entries, cells_of, check_count, check_holds
from csp_puzzles.formats.codecs.pzpr import DIGITS, run_of_letters

_MAX_WIDTH_PLUS_HEIGHT = 128
_SINGLES_DIGITS = DIGITS + string.ascii_uppercase


def _read_range(board: Board, body: str) -> Body:
    cells: Entries = []
    for number, run, stray in re.findall(r"([0-9]{1,9})|([a-z])|_|(.)", body.lower()):
        if stray:
            raise InputError(f"the game ID has {quoted(stray)}, which stands for no cell")
        cells += [int(number)] if number else [None] * (ord(run) - ord("a") + 1) if run else []
        if len(cells) > board.size:
            break
    return _checked(board, cells, "Range", board.width + board.height - 1)


def _write_range(puzzle: Puzzle) -> str:
    if puzzle.width + puzzle.height > _MAX_WIDTH_PLUS_HEIGHT:
        raise InputError(
            f"a Tatham ID cannot hold a board whose width and height add up to more than {_MAX_WIDTH_PLUS_HEIGHT}"
        )
    check_holds(puzzle, "a Tatham ID", range(1, puzzle.width + puzzle.height), hidden=False)
    parts, at = list[str](), 0
    for cell, number in puzzle.numbers.items():
        parts += [run_of_letters(cell - at) or ("_" if parts else ""), str(number)]
        at = cell + 1
    return "".join(parts) + run_of_letters(puzzle.board.size - at)


def _read_singles(board: Board, body: str) -> Body:
    if stray := re.search("[^0-9a-zA-Z]", body):
        raise InputError(f"the game ID has {quoted(stray[0])}, which stands for no cell")
    return _checked(board, list(map(_SINGLES_DIGITS.index, body)), "Singles", max(board.width, board.height))


def _write_singles(puzzle: Puzzle) -> str:
    board, longest = puzzle.board, max(puzzle.width, puzzle.height)
    if board.thin or longest >= len(_SINGLES_DIGITS):
        raise InputError(f"a Tatham ID holds {puzzle.traits.a_title} of 2 to {len(_SINGLES_DIGITS) - 1} cells a side")
    for cell in range(board.size):
        if cell not in puzzle.clues:
            raise InputError(f"a Tatham ID cannot hold the empty cell {board.name(cell)}")
    check_holds(puzzle, "a Tatham ID", range(1, longest + 1), hidden=False)
    return "".join(_SINGLES_DIGITS[value] for value in puzzle.numbers.values())


def _checked(board: Board, cells: Entries, game: str, highest: int) -> Body:
    check_count(len(cells), board.size, "the game ID", cells_of(board))
    for cell, clue in enumerate(cells):
        if clue is not None and clue not in range(1, highest + 1):
            raise InputError(
                f"a {game} ID cannot hold the {clue} at {board.name(cell)}: its numbers go from 1 to {highest}"
            )
    return Body(cells)


RANGE = "range", BodyCodec(_read_range, _write_range)
SINGLES = "singles", BodyCodec(_read_singles, _write_singles)
