"""Kurodoko on puzz.link, and Range in Simon Tatham's collection."""

import re
from itertools import chain

from csp_puzzles.core.board import Board, rows_of
from csp_puzzles.core.errors import InputError, quoted
from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.genres.parts.link_codes import HEX_NUMBERS, read_hex, write_hex
from csp_puzzles.genres.parts.spelling import Spelling, cells_of, check_count, check_holds
from csp_puzzles.rules.unit import number_name

_MOST_WIDTH_PLUS_HEIGHT = 128


class KuromasuSpelling(Spelling):
    pzpr_name = "kurodoko"
    penpa_circles = True
    penpa_tool = "blpo"
    penpa_starts_with_tool = True
    tatham_game = "range"
    guessable = True
    zero_is_empty = True

    def read_link(self, board: Board, body: str) -> Puzzle:
        cells = read_hex(body, board.size, cells_of(board)) if body else [None] * board.size
        return Puzzle("kuromasu", rows_of(cells, board.width))

    def write_link(self, puzzle: Puzzle) -> str:
        check_holds(puzzle, "a link", HEX_NUMBERS)
        return write_hex(chain(*puzzle.grid))

    def read_game_id(self, board: Board, body: str) -> Puzzle:
        cells: list[int | None] = []
        for number, run, stray in re.findall(r"([0-9]{1,9})|([a-z])|_|(.)", body.lower()):
            if stray:
                raise InputError(f"the game ID has {quoted(stray)}, which stands for no cell")
            cells += [int(number)] if number else [None] * (ord(run) - ord("a") + 1) if run else []
            if len(cells) > board.size:
                break
        check_count(len(cells), board.size, "the game ID", cells_of(board))
        puzzle = Puzzle("kuromasu", rows_of(cells, board.width))
        check_holds(puzzle, "a Range ID", range(1, board.width + board.height))
        return puzzle

    def write_game_id(self, puzzle: Puzzle) -> str:
        if puzzle.width + puzzle.height > _MOST_WIDTH_PLUS_HEIGHT:
            raise InputError(
                f"a Tatham ID cannot hold a board whose width and height add up to more than {_MOST_WIDTH_PLUS_HEIGHT}"
            )
        check_holds(puzzle, "a Tatham ID", range(1, puzzle.width + puzzle.height), hidden=False)
        parts, at = list[str](), 0
        for cell, number in puzzle.numbers.items():
            parts += [_gap(cell - at) or ("_" if parts else ""), str(number)]
            at = cell + 1
        return "".join(parts) + _gap(puzzle.board.size - at)

    def misfit(self, puzzle: Puzzle) -> str | None:
        board = puzzle.board
        if board.thin:
            return f"it is a single {'row' if board.height == 1 else 'column'}"
        if len(puzzle.clues) == board.size:
            return "it has no empty cell"
        for cell, value in puzzle.numbers.items():
            if not 2 <= value < board.width + board.height:
                return f"{number_name(board, cell, value)} is not from 2 to {board.width + board.height - 1}"
        return None


def _gap(length: int) -> str:
    whole, rest = divmod(length, 26)
    return "z" * whole + (chr(ord("a") + rest - 1) if rest else "")


SPELLING = KuromasuSpelling()
