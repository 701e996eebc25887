"""Solvers misread numbers of two digits."""

from csp_puzzles.core.board import Shading
from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.core.rng import Rng
from csp_puzzles.crosscheck.traps import Draw, Trap, Traps
from csp_puzzles.rules.sight.constraint import SIGHT


def _two_digits(draw: Draw) -> Puzzle | None:
    side = draw.side + 3
    puzzle = draw.unique(side, side, percent=15)
    return puzzle if puzzle and max(puzzle.numbers.values()) >= max(10, 2 * side - 4) else None


_TRAPS: dict[str, Trap] = {"two-digits": _two_digits}


class SightTraps(Traps):
    kinds = _TRAPS

    def numbered(self, empty: Puzzle, shaded: Shading, rng: Rng) -> Puzzle | None:
        return empty.with_clues(SIGHT.true_numbers(empty, shaded)).with_shading(shaded)
