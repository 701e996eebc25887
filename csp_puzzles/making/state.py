"""A draft whose `?` cells all have values, with an answer that fits them.

It may also have spare places. Those show a number while they have one that can stand, and are empty otherwise.
"""

from collections.abc import Collection, Container, Iterable, Sequence
from typing import Any, NamedTuple, Self

from csp_puzzles.core.bitboard import mask_of
from csp_puzzles.core.board import Shading
from csp_puzzles.core.clues import HIDDEN
from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.core.rng import Rng
from csp_puzzles.genres.catalogue import genre_of
from csp_puzzles.making.plan import Plan
from csp_puzzles.making.shading import Shader
from csp_puzzles.rules.constraint import Constraint, Numbers, constraints_by_cell
from csp_puzzles.rules.numbering import Order

_MOST_MENDS = 8
_LEANINGS_A_CELL = 3
_COST_OF_A_MISSING_SHADED_CELL = 2


class Tweak(NamedTuple):
    """`values` are new for their places, and `numbers` are those that show. `constraints` go by index."""

    flipped: Collection[int]
    values: dict[int, Any]
    numbers: dict[int, Any]
    constraints: dict[int, Constraint]


class Sketch:
    def __init__(
        self, draft: Puzzle, shaded: Shading, fixed: Collection[int], rng: Rng, plan: Plan, spare: Order
    ) -> None:
        self._genre, self._dice, self._plan = (genre := genre_of(draft)), rng, plan
        self._together = {cell: cells for cells in spare for cell in cells}
        self.draft = draft.edited(dict.fromkeys(self._together, HIDDEN)) if spare else draft
        self._numbering, self._shades_all_it_can = (
            genre.clue_rule.numbering(plan.preferences),
            genre.shades_all_it_can(draft),
        )
        self._is_plain = genre.has_plain_numbers and plan.preferences.only is None and not spare
        self._values: dict[int, Any] = dict(draft.numbers)
        self.numbers = dict(self._values)
        self.constraints, self.answer = genre.constraints(self.draft), mask_of(shaded)
        self.shaded_wanted = min(draft.board.size, max(1, draft.board.size * plan.look.shaded_percent // 100))
        self._judging: dict[int, list[int]] = {}
        for place, constraint in enumerate(self.constraints):
            for cell in constraint.places:
                self._judging.setdefault(cell, []).append(place)
        self._with_givens = [
            p for p, constraint in enumerate(self.constraints) if not draft.numbers.keys().isdisjoint(constraint.places)
        ]
        numberless = [constraint for constraint in self.constraints if not constraint.places]
        self._wanting_shade = constraints_by_cell(
            constraint for constraint in numberless if constraint.only_wants_shade
        )
        self._other_rules = constraints_by_cell(
            constraint for constraint in numberless if not constraint.only_wants_shade
        )
        self._fixed = {*fixed, *draft.never_shaded}
        self._shader = Shader(draft.board, shaded, rng, self._fixed, self._wanting)

    @classmethod
    def of(
        cls,
        draft: Puzzle,
        shaded: Shading,
        fixed: Collection[int],
        rng: Rng,
        plan: Plan,
        spare: Order = (),
        values: Numbers | None = None,
    ) -> Self | None:
        """None if no values were found that fit this shading, which must keep every rule that needs no number.

        The `fixed` cells keep their shading. The `spare` places of one tuple show their numbers all, or none.
        """
        sketch = cls(draft, shaded, fixed, rng, plan, spare)
        if is_new := values is None:
            values = sketch._numbering.fit(sketch.draft, draft.numbers, shaded, None, rng)
        if values is None or (tweak := sketch._tweak(values, sketch.draft.hidden)) is None:
            return None
        sketch.apply(tweak)
        if not all(
            constraint.holds(draft.board, shaded) for constraint in sketch.constraints if constraint.needs_number
        ):
            return None
        if is_new:
            sketch._lean()
        return sketch

    @property
    def flaws(self) -> int:
        """The cost of its look. Without one for too few shaded cells, the answer drifts to one that has few."""
        missing = 0 if self._shades_all_it_can else self.shaded_wanted - self.answer.bit_count()
        if (leaning := self._plan.leaning) is None:
            return _COST_OF_A_MISSING_SHADED_CELL * max(0, missing)
        favourites = leaning.favourites
        odd = [each for each in self.numbers.values() if favourites and each is not None and each not in favourites]
        return leaning.firmness * (abs(missing) + len(odd))

    def _lean(self) -> None:
        """Brings its look nearer to the plan's. That takes no reasoning, so it is cheap before the search proper."""
        flaws, size = self.flaws, self.draft.board.size
        for _ in range(_LEANINGS_A_CELL * size if self._plan.leaning else 0):
            if flaws and (tweak := self.propose(self._dice.between(0, size - 1), 0)):
                undo = self.apply(tweak)
                if (now := self.flaws) <= flaws:
                    flaws = now
                else:
                    self.apply(undo)

    def puzzle(self) -> Puzzle:
        numbers = {cell: value for cell, value in self.numbers.items() if value is not None}
        return self.draft.unmarked().with_clues(numbers).with_shading(self._shader.shaded)

    def propose(self, cell: int, favoured: int) -> Tweak | None:
        """A small change near this cell. New values had best rest on the `favoured` cells."""
        draft, shader, rng, values = self.draft, self._shader, self._dice, self._values
        edits = self._numbering.vary(draft, values, shader.shaded, cell, favoured, rng) if rng.chance(0.7) else None
        if edits is None and self._move_shading(cell):
            edits = self._numbering.fit(draft, values, shader.shaded, shader.flipped, rng)
        tweak = None if edits is None else self._tweak(edits, self._genre.places_in_doubt(draft, shader.flipped))
        shader.undo()
        return tweak if tweak and (tweak.flipped or tweak.numbers) else None

    def apply(self, tweak: Tweak) -> Tweak:
        """Returns the tweak that undoes it."""
        undo = Tweak(
            tweak.flipped,
            {cell: self._values.get(cell) for cell in tweak.values},
            {cell: self.numbers.get(cell) for cell in tweak.numbers},
            {place: self.constraints[place] for place in tweak.constraints},
        )
        self._shader.shaded.symmetric_difference_update(tweak.flipped)
        self.answer ^= mask_of(tweak.flipped)
        self._values |= tweak.values
        self.numbers |= tweak.numbers
        for place, constraint in tweak.constraints.items():
            self.constraints[place] = constraint
        return undo

    def _move_shading(self, cell: int) -> bool:
        board, shader, rng = self.draft.board, self._shader, self._dice
        for _ in range(rng.between(0, 2)):
            cell = rng.pick((cell, *board.neighbours[cell], *board.diagonals[cell]))
        wishes = self._numbering.telling(self.draft, cell, rng) if rng.chance(0.5) else {}
        wishes = wishes or {cell: cell not in shader.shaded}
        if not shader.impose(wishes):
            return False
        near = {other for each in shader.flipped for other in board.neighbours[each] + board.diagonals[each]}
        leaves_room = not self._shades_all_it_can
        if not leaves_room:  # a wall that opens can free a cell anywhere along it
            near = set(range(board.size))
        if not leaves_room or rng.chance(0.85):
            shader.top_up(
                sorted(near - wishes.keys() if leaves_room else near),
                max(self.shaded_wanted, len(shader.shaded) + rng.between(0, 2)),
            )
        return self._mend() and bool(shader.flipped)

    def _mend(self) -> bool:
        """Where the flips break a rule that needs no number, flips another of its cells. Whether all then hold."""
        board, shader = self.draft.board, self._shader
        for _ in range(_MOST_MENDS if self._other_rules else 1):
            touched = (constraint for cell in sorted(shader.flipped) for constraint in self._other_rules.get(cell, ()))
            if (
                broken := next(
                    (constraint for constraint in touched if not constraint.holds(board, shader.shaded)), None
                )
            ) is None:
                return True
            free = [cell for cell in broken.cells if cell not in shader.flipped and cell not in self._fixed]
            if not (free := [cell for cell in free if broken.holds(board, shader.shaded ^ {cell})] or free):
                break
            if not shader.impose({(cell := self._dice.pick(free)): cell not in shader.shaded}):
                break
        return False

    def _tweak(self, edits: Numbers, in_doubt: Iterable[int]) -> Tweak | None:
        """None if it would break a rule. The numbers `in_doubt` may have to come or go though their values stay."""
        board, shaded = self.draft.board, self._shader.shaded
        values = {cell: value for cell, value in edits.items() if value != self._values.get(cell)}
        if (changed := values if self._is_plain else self._showing(values, in_doubt)) is None:
            return None
        numbers = self.numbers | changed
        constraints = {
            place: self.constraints[place].numbered(numbers) for cell in changed for place in self._judging[cell]
        }
        if not all(constraints.get(place, self.constraints[place]).holds(board, shaded) for place in self._with_givens):
            return None
        if not self._is_plain and not all(constraint.holds(board, shaded) for constraint in constraints.values()):
            return None
        return Tweak(frozenset(self._shader.flipped), values, changed, constraints)

    def _showing(self, edits: dict[int, Any], in_doubt: Iterable[int]) -> dict[int, Any] | None:
        """The numbers that change with these values; None if a `?` of the draft's own would be left with none."""
        values, shaded, changed = self._values | edits, self._shader.shaded, dict[int, Any]()
        board, can_stand, allows = self.draft.board, self._genre.can_stand, self._plan.preferences.allows
        for cell in self.draft.hidden.intersection([*edits, *in_doubt]):
            together = self._together.get(cell, (cell,))
            shows = all(can_stand(board, each, values.get(each), shaded) and allows(values[each]) for each in together)
            if not shows and cell not in self._together:
                return None
            changed |= {each: values[each] if shows else None for each in together}
        return {cell: value for cell, value in changed.items() if value != self.numbers.get(cell)}

    def _wanting(self, shaded: Container[int], cell: int) -> Sequence[int]:
        for constraint in self._wanting_shade.get(cell, ()):
            if not constraint.holds(self.draft.board, self._shader.shaded):
                return [each for each in constraint.cells if each not in shaded]
        return ()
