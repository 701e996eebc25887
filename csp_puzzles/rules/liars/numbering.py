"""True numbers follow from the shading. Which number lies in each room, and how, is a free choice."""

from collections.abc import Collection, Container, Iterator, Sequence

from csp_puzzles.core.board import Shading
from csp_puzzles.core.errors import UnreachableError
from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.core.rng import Rng
from csp_puzzles.rules.clue_rule import TrueNumbering
from csp_puzzles.rules.constraint import Numbers
from csp_puzzles.rules.numbering import Edit, Preferences

_LIE_WEIGHTS = (42, 29, 21, 6, 1)


def _truth(puzzle: Puzzle, shaded: Container[int], cell: int) -> int:
    return len([other for other in puzzle.board.neighbours[cell] if other in shaded])


def draw_lie(
    puzzle: Puzzle, shaded: Container[int], cell: int, rng: Rng, preferences: Preferences | None = None
) -> int:
    """A false number for this cell that could have been true. It suits the taste, if any such does."""
    truth, most = _truth(puzzle, shaded, cell), len(puzzle.board.neighbours[cell])
    weights = [share * (value != truth and value <= max(most, 1)) for value, share in enumerate(_LIE_WEIGHTS)]
    liked = [weight * preferences.allows(value) for value, weight in enumerate(weights)] if preferences else weights
    return rng.weighted(liked if any(liked) else weights)


class LiarNumbering(TrueNumbering):
    def fit(
        self, draft: Puzzle, numbers: Numbers, shaded: Container[int], flipped: Collection[int] | None, rng: Rng
    ) -> dict[int, int] | None:
        touched, edits = self._touched(draft, shaded, flipped), dict[int, int]()
        for room in sorted({draft.room_of(cell) for cell in touched if cell in draft.clues}):
            # The lie stays where it was, unless the flips have a part in it.
            standing = [cell for cell in room if cell in numbers and cell not in touched and cell not in shaded]
            kept = [cell for cell in standing if numbers[cell] != self._measure.true_value(draft, shaded, cell)]
            edits |= _room_numbers(draft, self._preferences, shaded, room, rng, {cell: numbers[cell] for cell in kept})
        return edits

    def vary(
        self, draft: Puzzle, numbers: Numbers, shaded: Container[int], cell: int, favoured: int, rng: Rng
    ) -> dict[int, int] | None:
        return _room_numbers(
            draft, self._preferences, shaded, draft.room_of(rng.pick((cell, *draft.board.neighbours[cell]))), rng, {}
        )

    def edits_against(self, puzzle: Puzzle, answer: Shading, rival: Shading) -> Iterator[Edit]:
        """The rival only moves the lies about, so a true number goes, or another number lies."""
        false, truth = set(self._measure.false_numbers(puzzle, answer)), self._measure.true_numbers(puzzle, answer)
        for room in puzzle.room_cells:
            cells = [cell for cell in room if cell in truth]
            if not any(cell in rival or self._measure.true_value(puzzle, rival, cell) != truth[cell] for cell in cells):
                continue
            (liar,) = false.intersection(room)
            yield from ({cell: None} for cell in cells if cell in puzzle.numbers and cell != liar)
            for cell in cells:
                lies = set(range(max(2, 1 + len(puzzle.board.neighbours[cell])))) - {truth[cell]}
                yield from ({liar: truth[liar], cell: lie} for lie in sorted(lies))

    def corrected(self, puzzle: Puzzle, shaded: Shading, rng: Rng) -> Puzzle:
        puzzle, truth = puzzle.without(shaded), self._measure.true_numbers(puzzle, shaded)
        clues, false = dict(puzzle.clues), set(self._measure.false_numbers(puzzle, shaded))
        for room in puzzle.room_cells:
            if liars := false.intersection(room):
                false.remove(min(liars))
            elif unshaded := [cell for cell in room if cell not in shaded]:
                liar = rng.pick([cell for cell in unshaded if cell not in clues] or unshaded)
                clues[liar] = draw_lie(puzzle, shaded, liar, rng, self._preferences)
            else:
                raise UnreachableError(
                    f"the room at {puzzle.board.name(room[0])} is all shaded, so it can hold no false number"
                )
        return puzzle.with_clues(clues | {cell: truth[cell] for cell in false})


def _room_numbers(
    draft: Puzzle, preferences: Preferences, shaded: Container[int], room: Sequence[int], rng: Rng, lie: Numbers
) -> dict[int, int]:
    """For the room's `?` cells: one false, unless a given number is."""
    truth = {cell: _truth(draft, shaded, cell) for cell in room if cell in draft.clues and cell not in shaded}
    free = {cell: value for cell, value in truth.items() if cell in draft.hidden}
    if not free or any(draft.numbers.get(cell, value) != value for cell, value in truth.items()):
        return free
    liar = rng.pick([cell for cell, value in free.items() if not preferences.allows(value)] or list(free))
    return free | (dict(lie) or {liar: draw_lie(draft, shaded, liar, rng, preferences)})
