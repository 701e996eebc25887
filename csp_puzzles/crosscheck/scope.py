"""Which boards a solver claims to handle."""

from dataclasses import dataclass

from csp_puzzles.core.puzzle import Puzzle


@dataclass(frozen=True)
class Scope:
    hidden: bool = True
    odd_rooms: bool = True
    thin: bool = True

    def admits(self, puzzle: Puzzle) -> bool:
        return (
            (self.hidden or len(puzzle.clues) == len(puzzle.numbers))
            and (self.thin or not puzzle.board.thin)
            and (self.odd_rooms or not has_odd_room(puzzle))
        )


def has_odd_room(puzzle: Puzzle) -> bool:
    """Whether any room is a single cell or no rectangle."""
    for room in puzzle.room_cells:
        rows, cols = zip(*puzzle.board.cells(room))
        if len(room) == 1 or len(set(rows)) * len(set(cols)) != len(room):
            return True
    return False
