"""Hitori on puzz.link, and Singles in Simon Tatham's collection. Both spell every cell."""

import re
import string
from itertools import chain

from csp_puzzles.core.board import Board, rows_of
from csp_puzzles.core.clues import HIDDEN, Clue
from csp_puzzles.core.errors import InputError, quoted
from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.genres.parts.link_codes import DIGITS, Entries, read_entries
from csp_puzzles.genres.parts.spelling import Spelling, cells_of, check_count, check_holds

_TOKEN = re.compile("[0-9a-z.%@]|-[0-9a-z]{2}")
_SINGLES_DIGITS = DIGITS + string.ascii_uppercase


class HitoriSpelling(Spelling):
    pzpr_name = "hitori"
    tatham_game = "singles"
    guessable = True
    is_full = True

    def read_link(self, board: Board, body: str) -> Puzzle:
        cells = read_entries(body, board.size, cells_of(board), _TOKEN, _meaning) if body else [None] * board.size
        return Puzzle("hitori", rows_of(cells, board.width))

    def write_link(self, puzzle: Puzzle) -> str:
        check_holds(puzzle, "a link", range(36**2))
        return "".join(map(_token, chain(*puzzle.grid)))

    def read_game_id(self, board: Board, body: str) -> Puzzle:
        if stray := re.search("[^0-9a-zA-Z]", body):
            raise InputError(f"the game ID has {quoted(stray[0])}, which stands for no cell")
        check_count(len(body), board.size, "the game ID", cells_of(board))
        puzzle = Puzzle("hitori", rows_of(list(map(_SINGLES_DIGITS.index, body)), board.width))
        check_holds(puzzle, "a Singles ID", _singles_numbers(board))
        return puzzle

    def write_game_id(self, puzzle: Puzzle) -> str:
        board = puzzle.board
        if board.thin or max(board.width, board.height) >= len(_SINGLES_DIGITS):
            raise InputError(f"a Tatham ID holds a Hitori of 2 to {len(_SINGLES_DIGITS) - 1} cells a side")
        for cell in range(board.size):
            if cell not in puzzle.clues:
                raise InputError(f"a Tatham ID cannot hold the empty cell {board.name(cell)}")
        check_holds(puzzle, "a Tatham ID", _singles_numbers(board), hidden=False)
        return "".join(_SINGLES_DIGITS[value] for value in puzzle.numbers.values())

    def misfit(self, puzzle: Puzzle) -> str | None:
        board, numbers = puzzle.board, puzzle.numbers
        if board.width != board.height or board.width < 4:
            return "it has no empty cell, but is not a square of at least 4 a side"
        if len(numbers) < board.size or max(numbers.values()) != board.width or min(numbers.values()) < 1:
            return f"it has no empty cell, but its numbers do not go from 1 to {board.width}"
        if len(board.regions(numbers, lambda a, b: numbers[a] == numbers[b])) == len(set(numbers.values())):
            return "each number fills one patch, as in a room grid"
        return None


def _singles_numbers(board: Board) -> range:
    return range(1, max(board.width, board.height) + 1)


def _meaning(token: str, _: int) -> Entries:
    return [None if token == "." else HIDDEN if token in "%@" else int(token.lstrip("-"), 36)]


def _token(clue: Clue | None) -> str:
    if not isinstance(clue, int):
        return "." if clue is None else "%"
    return DIGITS[clue] if clue < 36 else f"-{DIGITS[clue // 36]}{DIGITS[clue % 36]}"


SPELLING = HitoriSpelling()
