"""Solvers shade only numbers that are repeated, and take no cell for empty."""

from csp_puzzles.core.board import Shading
from csp_puzzles.core.clues import HIDDEN
from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.core.rng import Rng
from csp_puzzles.crosscheck.traps import Draw, Trap, Traps
from csp_puzzles.genres.catalogue import genre_of


def _lone_shaded(draw: Draw) -> Puzzle | None:
    """Several answers, which differ only in a cell whose number is not repeated."""

    def spoil(puzzle: Puzzle, _: int) -> Puzzle:
        return puzzle.edited({draw.rng.pick(sorted(puzzle.shading)): draw.side + 1})

    return draw.spoilt(2, spoil)


_TRAPS: dict[str, Trap] = {"lone-shaded": _lone_shaded}


class RepeatTraps(Traps):
    kinds = _TRAPS
    # Some cell can always be shaded, and no numbers force a wall, since each cell's twin could be shaded instead.
    left_out = ("no-shaded-cell", "chain", "ring", "broken-chain", "broken-ring")
    reshaped = True

    def numbered(self, empty: Puzzle, shaded: Shading, rng: Rng) -> Puzzle | None:
        draft = empty.with_clues(dict.fromkeys(range(empty.board.size), HIDDEN))
        numbers = genre_of(empty).numbering.fit(draft, {}, shaded, None, rng)
        return None if numbers is None else empty.with_clues(numbers).with_shading(shaded)
