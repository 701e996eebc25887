"""Solvers stop counting at room borders, and miscount a room's false numbers."""

from functools import partial

from csp_puzzles.core.board import Shading
from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.core.rng import Rng
from csp_puzzles.crosscheck.traps import Draw, Trap, Traps, odd_rooms, unique_where
from csp_puzzles.genres.catalogue import genre_of
from csp_puzzles.rules.liars.constraint import LIARS
from csp_puzzles.rules.liars.numbering import draw_lie


def _counts_across_rooms(puzzle: Puzzle) -> bool:
    around = puzzle.board.neighbours
    return any(puzzle.shading.intersection(around[cell]).difference(puzzle.room_of(cell)) for cell in puzzle.clues)


def _miscounted_liars(draw: Draw, second: bool) -> Puzzle | None:
    """No answer, though one shading fails only by a room with a second false number, or with none."""

    def spoil(puzzle: Puzzle, cell: int) -> Puzzle | None:
        shaded = puzzle.shading
        if second == (cell in LIARS.false_numbers(puzzle, shaded)):
            return None
        value = draw_lie(puzzle, shaded, cell, draw.rng) if second else LIARS.true_value(puzzle, shaded, cell)
        return puzzle.edited({cell: value})

    return draw.spoilt(0, spoil)


_TRAPS: dict[str, Trap] = {
    "across-rooms": unique_where(_counts_across_rooms),
    "lone-number": unique_where(lambda puzzle: any(len(puzzle.clues.keys() & room) == 1 for room in puzzle.room_cells)),
    "two-liars": partial(_miscounted_liars, second=True),
    "no-liar": partial(_miscounted_liars, second=False),
    "empty-room": lambda draw: draw.spoilt(0, lambda puzzle, _: puzzle.without(draw.rng.pick(puzzle.room_cells))),
    "odd-rooms": odd_rooms,
}


class LiarTraps(Traps):
    kinds = _TRAPS

    def numbered(self, empty: Puzzle, shaded: Shading, rng: Rng) -> Puzzle | None:
        if any(shaded.issuperset(room) for room in empty.room_cells):
            return None
        true = empty.with_clues(LIARS.true_numbers(empty, shaded))
        return genre_of(empty).numbering.corrected(true, shaded, Rng("repair")).with_shading(shaded)
