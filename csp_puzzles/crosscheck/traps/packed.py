"""Solvers count the rooms of a run in place of its borders, never shade a number, and take a 0 for no number."""

from csp_puzzles.core.board import Shading
from csp_puzzles.core.dice import Dice
from csp_puzzles.core.puzzle import Puzzle, blank
from csp_puzzles.crosscheck.traps import Cases, Draw, Kind, odd_rooms, unique_where
from csp_puzzles.rules.packed import RULES


def _returning_run(draw: Draw) -> Puzzle | None:
    """No answer, only because a run crosses a room that lies within another, and comes back."""
    side, between = draw.side, draw.dice.between
    inner = between(1, side - 2) * side + between(1, side - 2)
    return blank("heyawake", side, side, [int(cell == inner) for cell in range(side**2)]).with_clues({0: 0, inner: 0})


_KINDS: dict[str, Kind] = {
    "returning-run": _returning_run,
    "shaded-number": unique_where(lambda puzzle: puzzle.shading.intersection(puzzle.clues)),
    "zero": unique_where(lambda puzzle: 0 in puzzle.numbers.values()),
    "odd-rooms": odd_rooms,
}


class HeyawakeCases(Cases):
    kinds = _KINDS
    with_odd_rooms = ("odd-rooms", "returning-run")
    reshaped = True

    def numbered(self, empty: Puzzle, shaded: Shading, dice: Dice) -> Puzzle | None:
        if any(unit.kind == "run" and shaded.isdisjoint(unit.cells) for unit in RULES.units(empty)):
            return None
        return empty.with_clues(RULES.true_numbers(empty, shaded)).with_shading(shaded)


CASES = HeyawakeCases()
