"""A place's values are those that hold under the shading. It keeps its value while that holds, or draws another."""

from collections.abc import Collection, Sequence
from functools import lru_cache

from csp_puzzles.core.board import Board, Shading
from csp_puzzles.core.clues import Clue, distance, number_in
from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.core.rng import Dice
from csp_puzzles.rules.constraint import Numbers, Shaded
from csp_puzzles.rules.declared.constraint import Declared, rules_of
from csp_puzzles.rules.numbering import Numbering
from csp_puzzles.rules.preferences import Taste

_PLACES_TRIED = 4


class HoldingNumbering(Numbering):
    always_fits = False

    def __init__(self, meaning: Declared, taste: Taste) -> None:
        self._meaning, self._taste = meaning, taste

    def fit(
        self, draft: Puzzle, numbers: Numbers, shaded: Shaded, flipped: Collection[int] | None, dice: Dice
    ) -> dict[int, Clue | None]:
        board, holds = draft.board, self._meaning.holds
        places = draft.hidden if flipped is None else draft.hidden & places_reading(self._meaning, board, flipped)
        return {
            place: self._drawn(self._holding(draft, shaded, place), dice)
            for place in sorted(places)
            if (value := numbers.get(place)) is None or not holds(board, place, value, shaded)
        }

    def vary(
        self, draft: Puzzle, numbers: Numbers, shaded: Shaded, cell: int, favoured: int, dice: Dice
    ) -> dict[int, Clue] | None:
        places = sorted(draft.hidden & places_reading(self._meaning, draft.board, [cell]))
        for place in dice.shuffled(places)[:_PLACES_TRIED]:
            values = [
                value
                for value in self._holding(draft, shaded, place)
                if value != numbers.get(place)
                and any(cell in rule.cells for rule in rules_of(self._meaning, draft.board, place, value))
            ]
            if (value := self._drawn(values, dice)) is not None:
                return {place: value}
        return None

    def corrected(self, puzzle: Puzzle, shaded: Shading, dice: Dice) -> Puzzle:
        puzzle = puzzle.without(shaded.intersection(puzzle.never_shaded))
        return puzzle.edited(
            {
                cell: min(self._holding(puzzle, shaded, cell), key=lambda each: distance(each, value), default=None)
                for cell, value in puzzle.numbers.items()
                if not self._meaning.holds(puzzle.board, cell, value, shaded)
            }
        )

    def _holding(self, draft: Puzzle, shaded: Shaded, place: int) -> list[Clue]:
        if place in shaded and not draft.traits.shades_numbers:
            return []
        board, holds = draft.board, self._meaning.holds
        return [
            value
            for value in filter(self._taste.allows, self._meaning.values(draft, place))
            if holds(board, place, value, shaded)
        ]

    def _drawn(self, values: Sequence[Clue], dice: Dice) -> Clue | None:
        weights = [self._taste.weights.get(number_in(value) or 0, 1) for value in values]
        return values[dice.weighted(weights)] if any(weights) else None


def places_reading(meaning: Declared, board: Board, cells: Collection[int]) -> set[int]:
    """These cells, and the places in which some value would read one of them."""
    readers = _readers(meaning, board)
    return set(cells).union(*[readers[cell] for cell in cells])


@lru_cache(maxsize=16)
def _readers(meaning: Declared, board: Board) -> list[set[int]]:
    readers = [set[int]() for _ in range(board.size)]
    for place in range(board.size):
        rules = (rule for value in meaning.values_at(board, place) for rule in rules_of(meaning, board, place, value))
        for cell in set[int]().union(*[rule.cells for rule in rules]):
            readers[cell].add(place)
    return readers
