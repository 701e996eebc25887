"""For rules of any other kind. Solvers take a 0 for no number, and never shade a number."""

from csp_puzzles.core.board import Shading, board_of
from csp_puzzles.core.clues import number_in
from csp_puzzles.core.puzzle import Puzzle, blank
from csp_puzzles.core.rng import Rng
from csp_puzzles.crosscheck.traps import Draw, Trap, Traps, has_odd_room, unique_where
from csp_puzzles.genres.catalogue import genre_of
from csp_puzzles.genres.genre import Genre
from csp_puzzles.making.drawing.rooms import grown_rooms
from csp_puzzles.making.layouts import full_sketch


def _odd_rooms(draw: Draw) -> Puzzle | None:
    """The rules may leave such rooms no answer, which is then what a solver must find."""
    board = board_of(draw.side, draw.side)
    puzzle = draw.unique(odd_rooms=True) or blank(draw.genre.name, draw.side, draw.side, grown_rooms(board, draw.rng))
    return puzzle if has_odd_room(puzzle) else None


class DeclaredTraps(Traps):
    left_out = ("broken-chain", "broken-ring")
    reshaped = True
    most_tries = 60

    def __init__(self, genre: Genre) -> None:
        self.kinds: dict[str, Trap] = {}
        if genre.shades_numbers:
            self.kinds["shaded-number"] = unique_where(lambda puzzle: puzzle.shading.intersection(puzzle.clues))
        if genre.numbers is None or 0 in genre.numbers:
            self.kinds["zero"] = unique_where(lambda puzzle: 0 in map(number_in, puzzle.clues.values()))
        if genre.has_rooms:
            self.kinds["odd-rooms"] = _odd_rooms

    def numbered(self, empty: Puzzle, shaded: Shading, rng: Rng) -> Puzzle | None:
        if not all(
            constraint.holds(empty.board, shaded) for constraint in genre_of(empty).numberless_constraints(empty)
        ):
            return None
        return sketch.puzzle() if (sketch := full_sketch(empty, shaded, rng)) else None
