"""Numbering of rooms with a liar. True numbers follow from the shading; which one lies, and how, is a choice."""

from collections.abc import Collection, Container, Iterator, Sequence
from typing import Any

from csp_puzzles.core.board import Shading
from csp_puzzles.core.errors import UnreachableError
from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.core.rng import Rng
from csp_puzzles.rules.clue_scheme import TrueNumbering
from csp_puzzles.rules.constraint import Numbers, Shaded
from csp_puzzles.rules.numbering import Edit, Preferences

_LIE_WEIGHTS = (42, 29, 21, 6, 1)  # how often published puzzles lie with 0 to 4
_ANY = Preferences()


def draw_lie(puzzle: Puzzle, shaded: Container[int], cell: int, rng: Rng, preferences: Preferences = _ANY) -> int:
    """Return a plausible false number for this cell, one that suits the preferences if possible."""
    around = puzzle.board.neighbours[cell]
    truth, most = sum([other in shaded for other in around]), max(len(around), 1)
    weights = [share if value != truth and value <= most else 0 for value, share in enumerate(_LIE_WEIGHTS)]
    liked = [weight if preferences.allows(value) else 0 for value, weight in enumerate(weights)]
    return rng.weighted(liked if any(liked) else weights)


class LiarNumbering(TrueNumbering):
    def choose(self, shaded: Shaded) -> dict[int, Any]:
        return {cell: each for room in self.draft.room_cells for cell, each in self._room(shaded, room, {}).items()}

    def refit(self, values: Numbers, shaded: Shaded, flipped: Collection[int]) -> dict[int, Any]:
        draft, touched, edits = self.draft, self._touched(shaded, flipped), dict[int, int]()
        for room in sorted({draft.room_of(cell) for cell in touched if cell in draft.clues}):
            # The same number stays false, unless the flipped cells affect it.
            standing = [cell for cell in room if cell in values and cell not in touched and cell not in shaded]
            lie = {
                cell: values[cell] for cell in standing if values[cell] != self.scheme.true_value(draft, shaded, cell)
            }
            edits |= self._room(shaded, room, lie)
        return edits

    def vary(self, values: Numbers, shaded: Shaded, cell: int, favoured: int) -> dict[int, Any]:
        return self._room(shaded, self.draft.room_of(self.rng.pick((cell, *self.draft.board.neighbours[cell]))), {})

    def _room(self, shaded: Shaded, room: Sequence[int], lie: dict[int, int]) -> dict[int, int]:
        """Return values for the room's `?` cells. One is false (`lie`, or a new lie), unless a given number is."""
        draft, value_at = self.draft, self.scheme.true_value
        truth = {cell: value_at(draft, shaded, cell) for cell in room if cell in draft.clues and cell not in shaded}
        free = {cell: value for cell, value in truth.items() if cell in draft.hidden}
        if not free or any(draft.numbers.get(cell, value) != value for cell, value in truth.items()):
            return free
        liar = self.rng.pick([cell for cell, value in free.items() if not self.preferences.allows(value)] or list(free))
        return free | (lie or {liar: draw_lie(draft, shaded, liar, self.rng, self.preferences)})

    def edits_against(self, answer: Shading, other: Shading) -> Iterator[Edit]:
        """Yield edits that remove a true number or make another one lie, since the other answer only moves the lies."""
        draft = self.draft
        false, truth = set(self.scheme.false_numbers(draft, answer)), self.scheme.true_numbers(draft, answer)
        for room in draft.room_cells:
            cells = [cell for cell in room if cell in truth]
            if not any(cell in other or self.scheme.true_value(draft, other, cell) != truth[cell] for cell in cells):
                continue
            (liar,) = false.intersection(room)
            yield from ({cell: None} for cell in cells if cell in draft.numbers and cell != liar)
            for cell in cells:
                lies = set(range(max(2, 1 + len(draft.board.neighbours[cell])))) - {truth[cell]}
                yield from ({liar: truth[liar], cell: lie} for lie in sorted(lies))

    def corrected(self, shaded: Shading) -> Puzzle:
        puzzle, truth = self.draft.without(shaded), self.scheme.true_numbers(self.draft, shaded)
        clues, false = dict(puzzle.clues), set(self.scheme.false_numbers(puzzle, shaded))
        for room in puzzle.room_cells:
            if liars := false.intersection(room):
                false.remove(min(liars))
            elif unshaded := [cell for cell in room if cell not in shaded]:
                liar = self.rng.pick([cell for cell in unshaded if cell not in clues] or unshaded)
                clues[liar] = draw_lie(puzzle, shaded, liar, self.rng, self.preferences)
            else:
                raise UnreachableError(
                    f"the room at {puzzle.board.name(room[0])} is all shaded, so it can hold no false number"
                )
        return puzzle.with_clues(clues | {cell: truth[cell] for cell in false})
