"""Heyawake on puzz.link: borders, then an entry for each room."""

from csp_puzzles.core.board import Board, rows_of
from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.genres.parts.link_codes import HEX_NUMBERS, read_borders, read_hex, write_borders, write_hex
from csp_puzzles.genres.parts.spelling import Spelling, check_holds


class HeyawakeSpelling(Spelling):
    pzpr_name = "heyawake"
    pzpr_lists_borders = True

    def read_link(self, board: Board, body: str) -> Puzzle:
        rooms, rest = read_borders(board, body)
        entries = read_hex(rest, len(rooms.cells), "rooms") if body else []
        clues = {room[0]: entry for room, entry in zip(rooms.cells, entries)}
        return Puzzle("heyawake", rows_of(list(map(clues.get, range(board.size))), board.width), rooms)

    def write_link(self, puzzle: Puzzle) -> str:
        check_holds(puzzle, "a link", HEX_NUMBERS)
        return write_borders(puzzle) + write_hex([puzzle.clues.get(room[0]) for room in puzzle.room_cells])


SPELLING = HeyawakeSpelling()
