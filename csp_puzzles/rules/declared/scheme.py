"""The clue scheme of a declared genre, and the numbering that needs only its `clue` function."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from functools import cached_property, partial
from itertools import product
from typing import Any

from csp_puzzles.core.bitboard import bitboard_of, cells_in, mask_of
from csp_puzzles.core.board import Shading
from csp_puzzles.core.clues import ARROWS, HIDDEN, Clue, arrow_in, clue_of, distance, number_in
from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.rules.clue_scheme import ClueScheme
from csp_puzzles.rules.constraint import Constraint, Numbers, Shaded, placed
from csp_puzzles.rules.declared.callbacks import Callback, rules_of_clue
from csp_puzzles.rules.declared.clue import DeclaredClue
from csp_puzzles.rules.declared.rule import Rule
from csp_puzzles.rules.numbering import Edit, Numbering

_PLACES_TRIED = 6


class HoldingNumbering(Numbering["DeclaredScheme"]):
    """A numbering in which a place keeps its value while that holds under the shading, and otherwise draws another."""

    _tries_left_to_vary = 30
    """The stall limit of `vary`. In many genres a shading leaves a place no choice, so it must succeed early."""

    @cached_property
    def _held(self) -> dict[int, tuple[Clue, int, int]]:
        """For each place, a value that held, the cells that it read, and which of those were shaded."""
        return {}

    @cached_property
    def _choices(self) -> dict[tuple[int, int], dict[Clue, int]]:
        """The weights of a place's values that read a given cell. The cell is a bit, and 0 selects all values."""
        return {}

    def choose(self, shaded: Shaded) -> dict[int, Any]:
        return {place: next(self._holding(shaded, place), None) for place in sorted(self.draft.hidden)}

    def refit(self, values: Numbers, shaded: Shaded, flipped: Collection[int]) -> dict[int, Any]:
        answer, stale = mask_of(shaded), []
        near = bitboard_of(self.draft.board).around(mask_of(flipped))
        for place in self.draft.hidden:
            if (value := values.get(place)) is None:
                if near >> place & 1:
                    stale.append(place)
            elif (held := self._held.get(place)) and held[0] == value and answer & held[1] == held[2]:
                continue
            elif self.scheme.holds(self.draft, place, value, shaded):
                read = self._read(place, value, shaded)
                self._held[place] = value, read, answer & read
            else:
                stale.append(place)
        return {place: next(self._holding(shaded, place), None) for place in sorted(stale)}

    def vary(self, values: Numbers, shaded: Shaded, cell: int, favoured: int) -> dict[int, Any] | None:
        if self._tries_left_to_vary == 0:
            return None
        self._tries_left_to_vary -= 1
        # Which places could read the cell is not known, but in most genres they are near it or in line with it.
        board = self.draft.board
        places = self.draft.hidden & set(cells_in(bitboard_of(board).around(1 << cell, 2))).union(*board.rays[cell])
        for place in self.rng.shuffled(sorted(places))[:_PLACES_TRIED]:
            for value in self._holding(shaded, place, reading=1 << cell):
                if value != values.get(place):
                    self._tries_left_to_vary = -1
                    return {place: value}
        return None

    def corrected(self, shaded: Shading) -> Puzzle:
        if against := self.draft.clues_against(shaded):  # where a circle goes, other numbers change
            return replace(self, draft=self.draft.without(against)).corrected(shaded)
        wrong = self._wrong(self.draft, shaded)
        if self.draft.traits.has_circles and (better := self._with_missing_circle(shaded, wrong)):
            return replace(self, draft=better).corrected(shaded)
        return self._with_nearest_values(shaded, wrong)

    def _wrong(self, puzzle: Puzzle, shaded: Shading) -> list[int]:
        return [cell for cell, value in puzzle.numbers.items() if not self.scheme.holds(puzzle, cell, value, shaded)]

    def _with_nearest_values(self, shaded: Shading, cells: Collection[int]) -> Puzzle:
        """Return the draft with a value that holds in each of these cells, or else with no number there."""
        nearest = {}
        for cell in cells:
            gap = partial(distance, self.draft.numbers.get(cell, 0))
            nearest[cell] = min(sorted(self._holding(shaded, cell)), key=gap, default=None)
        return self.draft.edited(nearest).without_numbers([cell for cell in nearest if nearest[cell] is None])

    def _with_missing_circle(self, shaded: Shading, wrong: list[int]) -> Puzzle | None:
        """Return the draft with the one more circle that makes most of its wrong numbers true, if that saves edits."""
        draft, read = self.draft, 0
        for cell in wrong:
            read |= self._read(cell, draft.numbers[cell], shaded)
        fuller = [
            draft.edited({cell: HIDDEN}) for cell in cells_in(read) if cell not in shaded and cell not in draft.clues
        ]
        left = {each: len(self._wrong(each, shaded)) for each in fuller}
        best = min(left, key=left.__getitem__, default=None)
        if best is None or left[best] + 1 >= len(wrong):
            return None
        return replace(self, draft=best)._with_nearest_values(shaded, best.hidden - draft.hidden)

    def edits_against(self, answer: Shading, other: Shading) -> Iterator[Edit]:
        """Yield edits that each add a circle near where the answers differ, and correct the numbers that it changes."""
        draft = self.draft
        near = cells_in(bitboard_of(draft.board).around(mask_of(answer ^ other))) if draft.traits.has_circles else []
        for cell in near:
            if cell not in answer and cell not in draft.clues:
                fuller = replace(self, draft=draft.edited({cell: HIDDEN}))
                edited = fuller._with_nearest_values(answer, [cell, *self._wrong(fuller.draft, answer)])
                yield dict(sorted(edited.clues.items() - draft.clues.items()))

    def _read(self, place: int, value: Clue, shaded: Shaded) -> int:
        """Return the cells that a value's rules read under this shading."""
        self.deadline.check()
        return self.scheme.read(self.draft, place, value, shaded)

    def _holding(self, shaded: Shaded, place: int, reading: int = 0) -> Iterator[Clue]:
        """Yield the values that hold in this place, drawn by their weights. With `reading`, each reads that cell."""
        if not self.draft.traits.can_number(place in shaded):
            return
        for value in self.rng.by_weight(self._weights(shaded, place, reading)):
            self.deadline.check()
            if self.scheme.holds(self.draft, place, value, shaded):
                yield value

    def _weights(self, shaded: Shaded, place: int, reading: int) -> dict[Clue, int]:
        if (weights := self._choices.get((place, reading))) is None:
            if reading:
                every = self._weights(shaded, place, 0).items()
                weights = {value: weight for value, weight in every if reading & self._read(place, value, shaded)}
            else:
                allowed = filter(self.preferences.allows, self.scheme.values(self.draft, place))
                weights = {value: self.preferences.weights.get(number_in(value) or 0, 1) for value in allowed}
            self._choices[place, reading] = weights
        return weights


class DeclaredScheme(ClueScheme):
    """The clue scheme that makes one constraint of each number, from the rules that `clue` returns for it."""

    numbering = HoldingNumbering

    def __init__(self, clue: Callback, numbers: Sequence[int], has_arrows: bool, has_circles: bool) -> None:
        self._ask = partial(rules_of_clue, clue, clue.is_ours, has_arrows)
        self._numbers, self._has_arrows = tuple(numbers), has_arrows
        self.is_additive = not has_circles  # each number is judged alone, but a circle affects the others

    def constraints(self, puzzle: Puzzle) -> list[Constraint]:
        ask = partial(self._ask, puzzle.layout)
        return [DeclaredClue(ask, cell, placed((cell,), puzzle.numbers), puzzle.traits) for cell in puzzle.clues]

    def rules(self, puzzle: Puzzle, cell: int, clue: Clue) -> Sequence[Rule]:
        return self._ask(puzzle.layout, cell, clue)

    def holds(self, puzzle: Puzzle, cell: int, clue: Clue, shaded: Shaded) -> bool:
        """Return whether this clue would hold in this cell."""
        for rule in self._ask(puzzle.layout, cell, clue):  # noqa: SIM110  (the generator lives in this loop)
            if not rule.holds(puzzle.board, shaded):
                return False
        return True

    def read(self, puzzle: Puzzle, cell: int, clue: Clue, shaded: Shaded) -> int:
        """Return the cells that this clue would read under this shading."""
        read = 0
        for rule in self._ask(puzzle.layout, cell, clue):
            read |= rule.cells_read(puzzle.board, shaded)
        return read

    def values(self, puzzle: Puzzle, cell: int) -> Sequence[Clue]:
        """Return the numbers that are worth printing in this cell. A `?` that has an arrow keeps it.

        An arrow's number that can never be true says "shade me". Setters write those, but none larger than the board.
        """
        if not self._has_arrows:
            return self._numbers
        drawn = arrow_in(puzzle.clues[cell]) if cell in puzzle.hidden else ""
        arrows = drawn or [each for each, ray in zip(ARROWS, puzzle.board.rays[cell]) if ray]
        return [
            clue_of(number, arrow)
            for number, arrow in product(self._numbers, arrows)
            if number <= max(puzzle.width, puzzle.height)
            or not any(rule.asks_too_many for rule in self.rules(puzzle, cell, clue_of(number, arrow)))
        ]
