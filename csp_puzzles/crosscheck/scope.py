"""Which boards a solver claims to handle."""

from dataclasses import dataclass

from csp_puzzles.core.board import MAX_SIDE
from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.crosscheck.traps import has_odd_room


@dataclass(frozen=True)
class Scope:
    hidden: bool = True
    odd_rooms: bool = True
    thin: bool = True
    max_size: int | None = None

    def admits(self, puzzle: Puzzle) -> bool:
        return (
            (self.hidden or not puzzle.hidden)
            and max(puzzle.width, puzzle.height) <= (self.max_size or MAX_SIDE)
            and (self.thin or not puzzle.board.thin)
            and (self.odd_rooms or not has_odd_room(puzzle))
        )
