"""Numbers whose meaning is declared: a function gives the `Count` and `Same` rules of each. A unit is one number."""

from collections.abc import Collection, Sequence
from functools import lru_cache, partial
from itertools import product

from csp_puzzles.core.board import Board, Shading
from csp_puzzles.core.clues import ARROWS, Clue, arrow_in, clue_of, distance, number_in
from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.core.rng import Rng
from csp_puzzles.rules.clue_rule import ClueRule
from csp_puzzles.rules.constraint import Constraint, Numbers, Shaded, placed
from csp_puzzles.rules.declared.callbacks import Declaration, rules_from
from csp_puzzles.rules.declared.clue import DeclaredClue
from csp_puzzles.rules.declared.rule import Rule
from csp_puzzles.rules.numbering import Numbering, Preferences

_PLACES_TRIED = 4


class DeclaredRule(ClueRule):
    monotone = True  # each number is judged alone

    def __init__(self, clue: Declaration, numbers: Sequence[int], arrows: bool) -> None:
        self.clue, self._numbers, self.arrows = clue, tuple(numbers), arrows

    def constraints(self, puzzle: Puzzle) -> list[Constraint]:
        return [DeclaredClue(partial(rules_of, self), cell, placed((cell,), puzzle.numbers)) for cell in puzzle.clues]

    def values(self, puzzle: Puzzle, cell: int) -> Sequence[Clue]:
        """A `?` that has an arrow keeps it."""
        return self.values_at(puzzle.board, cell, arrow_in(puzzle.clues[cell]) if cell in puzzle.hidden else "")

    def values_at(self, board: Board, cell: int, arrow: str = "") -> Sequence[Clue]:
        return _with_arrows(self, self._numbers, board, cell, arrow) if self.arrows else self._numbers

    def numbering(self, preferences: Preferences) -> Numbering:
        return HoldingNumbering(self, preferences)

    def holds(self, board: Board, cell: int, clue: Clue, shaded: Shaded) -> bool:
        for rule in rules_of(self, board, cell, clue):  # noqa: SIM110  (the making of puzzles lives in this loop)
            if not rule.holds(board, shaded):
                return False
        return True


@lru_cache(maxsize=2**16)
def rules_of(clue_rule: DeclaredRule, board: Board, cell: int, clue: Clue) -> Sequence[Rule]:
    if not clue_rule.arrows:
        return rules_from(clue_rule.clue, board, cell, clue)
    if arrow := arrow_in(clue):
        return rules_from(clue_rule.clue, board, cell, number_in(clue), board.rays[cell][ARROWS.index(arrow)])
    return ()  # it has lost its arrow, and says nothing


@lru_cache(maxsize=2**14)
def _with_arrows(
    clue_rule: DeclaredRule, numbers: Sequence[int], board: Board, cell: int, arrow: str
) -> Sequence[Clue]:
    """A number that can never be true says "shade me". Setters write those, but none that is larger than the board."""
    arrows = [arrow] if arrow else [each for each, ray in zip(ARROWS, board.rays[cell]) if ray]
    return [
        clue_of(number, each)
        for number, each in product(numbers, arrows)
        if number <= max(board.width, board.height)
        or not any(rule.asks_too_many for rule in rules_of(clue_rule, board, cell, clue_of(number, each)))
    ]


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
