"""A place's values are those that hold under the shading. It keeps its value while that holds, or draws another."""

from collections.abc import Collection, Sequence
from functools import lru_cache

from csp_puzzles.core.board import Board, Shading
from csp_puzzles.core.clues import Clue, distance, number_in
from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.core.rng import Rng
from csp_puzzles.rules.constraint import Numbers, Shaded
from csp_puzzles.rules.declared.clue import DeclaredRule, rules_of
from csp_puzzles.rules.numbering import Numbering
from csp_puzzles.rules.preferences import Preferences

_PLACES_TRIED = 4


class HoldingNumbering(Numbering):
    always_fits = False

    def __init__(self, clue_rule: DeclaredRule, preferences: Preferences) -> None:
        self._clue_rule, self._preferences = clue_rule, preferences

    def fit(
        self, draft: Puzzle, numbers: Numbers, shaded: Shaded, flipped: Collection[int] | None, rng: Rng
    ) -> dict[int, Clue | None]:
        board, holds = draft.board, self._clue_rule.holds
        places = draft.hidden if flipped is None else draft.hidden & places_reading(self._clue_rule, board, flipped)
        return {
            place: self._drawn(self._holding(draft, shaded, place), rng)
            for place in sorted(places)
            if (value := numbers.get(place)) is None or not holds(board, place, value, shaded)
        }

    def vary(
        self, draft: Puzzle, numbers: Numbers, shaded: Shaded, cell: int, favoured: int, rng: Rng
    ) -> dict[int, Clue] | None:
        places = sorted(draft.hidden & places_reading(self._clue_rule, draft.board, [cell]))
        for place in rng.shuffled(places)[:_PLACES_TRIED]:
            values = [
                value
                for value in self._holding(draft, shaded, place)
                if value != numbers.get(place)
                and any(cell in rule.cells for rule in rules_of(self._clue_rule, draft.board, place, value))
            ]
            if (value := self._drawn(values, rng)) is not None:
                return {place: value}
        return None

    def corrected(self, puzzle: Puzzle, shaded: Shading, rng: Rng) -> Puzzle:
        puzzle = puzzle.without(shaded.intersection(puzzle.never_shaded))
        return puzzle.edited(
            {
                cell: min(self._holding(puzzle, shaded, cell), key=lambda each: distance(each, value), default=None)
                for cell, value in puzzle.numbers.items()
                if not self._clue_rule.holds(puzzle.board, cell, value, shaded)
            }
        )

    def _holding(self, draft: Puzzle, shaded: Shaded, place: int) -> list[Clue]:
        if place in shaded and not draft.traits.shades_numbers:
            return []
        board, holds = draft.board, self._clue_rule.holds
        return [
            value
            for value in filter(self._preferences.allows, self._clue_rule.values(draft, place))
            if holds(board, place, value, shaded)
        ]

    def _drawn(self, values: Sequence[Clue], rng: Rng) -> Clue | None:
        weights = [self._preferences.weights.get(number_in(value) or 0, 1) for value in values]
        return values[rng.weighted(weights)] if any(weights) else None


def places_reading(clue_rule: DeclaredRule, board: Board, cells: Collection[int]) -> set[int]:
    """These cells, and the places in which some value would read one of them."""
    readers = _readers(clue_rule, board)
    return set(cells).union(*[readers[cell] for cell in cells])


@lru_cache(maxsize=16)
def _readers(clue_rule: DeclaredRule, board: Board) -> list[set[int]]:
    readers = [set[int]() for _ in range(board.size)]
    for place in range(board.size):
        rules = (
            rule for value in clue_rule.values_at(board, place) for rule in rules_of(clue_rule, board, place, value)
        )
        for cell in set[int]().union(*[rule.cells for rule in rules]):
            readers[cell].add(place)
    return readers
