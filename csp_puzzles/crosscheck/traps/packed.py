"""Solvers count the rooms of a run in place of its borders, never shade a number, and take a 0 for no number."""

from csp_puzzles.core.board import Shading
from csp_puzzles.core.puzzle import Puzzle, blank
from csp_puzzles.core.rng import Rng
from csp_puzzles.crosscheck.traps import Draw, Trap, Traps, odd_rooms, unique_where
from csp_puzzles.genres.catalogue import genre_of
from csp_puzzles.rules.room_count.constraint import ROOM_COUNT


def _returning_run(draw: Draw) -> Puzzle | None:
    """No answer, only because a run crosses a room that lies within another, and comes back."""
    side, between = draw.side, draw.rng.between
    inner = between(1, side - 2) * side + between(1, side - 2)
    return blank(draw.genre.name, side, side, [int(cell == inner) for cell in range(side**2)]).with_clues(
        {0: 0, inner: 0}
    )


_TRAPS: dict[str, Trap] = {
    "returning-run": _returning_run,
    "shaded-number": unique_where(lambda puzzle: puzzle.shading.intersection(puzzle.clues)),
    "zero": unique_where(lambda puzzle: 0 in puzzle.numbers.values()),
    "odd-rooms": odd_rooms,
}


class PackedRoomTraps(Traps):
    kinds = _TRAPS
    with_odd_rooms = ("odd-rooms", "returning-run")
    reshaped = True

    def numbered(self, empty: Puzzle, shaded: Shading, rng: Rng) -> Puzzle | None:
        if not all(
            constraint.holds(empty.board, shaded) for constraint in genre_of(empty).numberless_constraints(empty)
        ):
            return None
        return empty.with_clues(ROOM_COUNT.true_numbers(empty, shaded)).with_shading(shaded)
