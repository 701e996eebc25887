"""Usoone on puzz.link: borders, then numbers that each carry up to two empty cells."""

import re

from csp_puzzles.core.board import Board, rows_of
from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.genres.parts import link_codes
from csp_puzzles.genres.parts.spelling import Spelling, cells_of, check_holds

_TOKEN = re.compile("[0-9a-eg-z.]")


class UsowanSpelling(Spelling):
    pzpr_name = "usoone"
    pzpr_shaded = "1"
    penpa_tool = "lineox"
    guessable = True

    def read_link(self, board: Board, body: str) -> Puzzle:
        rooms, rest = link_codes.read_borders(board, body)
        cells = link_codes.read_entries(rest, board.size, cells_of(board), _TOKEN, _meaning) if body else None
        return Puzzle("usowan", rows_of(cells or [None] * board.size, board.width), rooms)

    def write_link(self, puzzle: Puzzle) -> str:
        check_holds(puzzle, "a link", range(5))
        clues, parts, at = puzzle.clues, [link_codes.write_borders(puzzle)], 0
        for cell, clue in clues.items():
            empties = 0 if cell + 1 in clues or not isinstance(clue, int) else 1 if cell + 2 in clues else 2
            parts += [
                link_codes.gap(cell - at),
                link_codes.DIGITS[clue + 5 * empties] if isinstance(clue, int) else ".",
            ]
            at = cell + 1 + empties
        return "".join(parts) + link_codes.gap(max(0, puzzle.board.size - at))

    def misfit(self, puzzle: Puzzle) -> str | None:
        crowded = any(len(puzzle.clues.keys() & room) > 1 for room in puzzle.room_cells)
        return None if crowded else "no room has two numbers"


def _meaning(token: str, left: int) -> link_codes.Entries:
    if entries := link_codes.gap_or_hidden(token):
        return entries
    empties, number = divmod(int(token, 16), 5)
    return [number, *[None] * min(empties, left - 1)]  # the last may overrun the board


SPELLING = UsowanSpelling()
