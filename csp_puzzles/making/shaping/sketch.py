"""A draft whose `?` cells all have values, with an answer that fits them."""

from collections import ChainMap
from collections.abc import Collection, Container, Sequence
from typing import NamedTuple, Self

from csp_puzzles.core.bits import mask_of
from csp_puzzles.core.board import Shading
from csp_puzzles.core.dice import Dice
from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.genres import genre_of
from csp_puzzles.making.drawing.shading import Shader
from csp_puzzles.rules.unit import Unit, units_by_cell


class Tweak(NamedTuple):
    """`units` is those whose numbers change, by their place in the sketch's list."""

    flipped: Collection[int]
    numbers: dict[int, int]
    units: dict[int, Unit]


class Sketch:
    def __init__(
        self, draft: Puzzle, shaded: Shading, values: dict[int, int], fixed: Collection[int], dice: Dice
    ) -> None:
        """The `fixed` cells keep their shading."""
        genre, self._dice = genre_of(draft), dice
        self.draft, self._numbering, self._shades_all_it_can = draft, genre.numbering, genre.shades_all_it_can(draft)
        self.numbers = {**draft.numbers, **values}
        self.units = [unit.numbered(self.numbers) for unit in genre.units(draft)]
        self.answer = mask_of(shaded)
        self.shaded_wanted = min(draft.board.size, max(1, draft.board.size * genre.look.shaded_percent // 100))
        self._judging: dict[int, list[int]] = {}
        self._numberless = units_by_cell(unit for unit in self.units if not unit.places)
        for place, unit in enumerate(self.units):
            for cell in unit.places:
                self._judging.setdefault(cell, []).append(place)
        self._with_givens = [p for p, unit in enumerate(self.units) if not draft.numbers.keys().isdisjoint(unit.places)]
        self._shader = Shader(draft.board, shaded, dice, {*fixed, *draft.never_shaded}, self._wanting)

    @classmethod
    def of(cls, draft: Puzzle, shaded: Shading, fixed: Collection[int], dice: Dice) -> Self | None:
        """None if no values were found that fit this shading."""
        values = genre_of(draft).numbering.fit(draft, draft.numbers, shaded, None, dice)
        return None if values is None else cls(draft, shaded, values, fixed, dice)

    @property
    def too_few_shaded(self) -> int:
        """Without a cost for this, the answer drifts to one that is thinly shaded."""
        return 0 if self._shades_all_it_can else max(0, self.shaded_wanted - self.answer.bit_count())

    def puzzle(self) -> Puzzle:
        return self.draft.unmarked().with_clues(self.numbers).with_shading(self._shader.shaded)

    def propose(self, cell: int, favoured: int) -> Tweak | None:
        """A small change near this cell. New values had best rest on the `favoured` cells."""
        draft, shader, dice = self.draft, self._shader, self._dice
        edits = (
            self._numbering.vary(draft, self.numbers, shader.shaded, cell, favoured, dice) if dice.chance(0.7) else None
        )
        if edits is None and self._move_shading(cell):
            edits = self._numbering.fit(draft, self.numbers, shader.shaded, shader.flipped, dice)
        tweak = None if edits is None else self._tweak(edits)
        shader.undo()
        return tweak

    def apply(self, tweak: Tweak) -> Tweak:
        """Returns the tweak that undoes it."""
        undo = Tweak(
            tweak.flipped, {c: self.numbers[c] for c in tweak.numbers}, {p: self.units[p] for p in tweak.units}
        )
        self._shader.shaded.symmetric_difference_update(tweak.flipped)
        self.answer ^= mask_of(tweak.flipped)
        self.numbers |= tweak.numbers
        for place, unit in tweak.units.items():
            self.units[place] = unit
        return undo

    def _move_shading(self, cell: int) -> bool:
        board, shader, dice = self.draft.board, self._shader, self._dice
        for _ in range(dice.between(0, 2)):
            cell = dice.pick((cell, *board.neighbours[cell], *board.diagonals[cell]))
        wishes = self._numbering.telling(self.draft, cell, dice) if dice.chance(0.5) else {}
        wishes = wishes or {cell: cell not in shader.shaded}
        if not shader.impose(wishes):
            return False
        near = {other for each in shader.flipped for other in board.neighbours[each] + board.diagonals[each]}
        leaves_room = not self._shades_all_it_can
        if not leaves_room:  # a wall that opens can free a cell anywhere along it
            near = set(range(board.size))
        if not leaves_room or dice.chance(0.85):
            shader.top_up(
                sorted(near - wishes.keys() if leaves_room else near),
                max(self.shaded_wanted, len(shader.shaded) + dice.between(0, 2)),
            )
        return bool(shader.flipped)

    def _tweak(self, edits: dict[int, int]) -> Tweak | None:
        edits = {cell: value for cell, value in edits.items() if value != self.numbers[cell]}
        flipped, numbers = frozenset(self._shader.flipped), ChainMap(edits, self.numbers)
        units = {place: self.units[place].numbered(numbers) for cell in edits for place in self._judging[cell]}
        shaded = self._shader.shaded
        if not all(units.get(p, self.units[p]).holds(self.draft.board, shaded) for p in self._with_givens):
            return None
        return Tweak(flipped, edits, units) if flipped or edits else None

    def _wanting(self, shaded: Container[int], cell: int) -> Sequence[int]:
        for unit in self._numberless.get(cell, ()):
            if not unit.holds(self.draft.board, self._shader.shaded):
                return unit.cells
        return ()
