"""The state of the local search, and its moves.

A state is always a valid puzzle with an answer, though perhaps not a unique one. A move flips a few cells and refits
the numbers, or gives a number another value where the shading leaves a choice.
"""

from collections.abc import Collection, Container, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from csp_puzzles.core.bitboard import cells_in, mask_of
from csp_puzzles.core.board import Shading
from csp_puzzles.core.clues import HIDDEN
from csp_puzzles.core.deadline import Deadline
from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.core.rng import Rng
from csp_puzzles.genres.catalogue import genre_of
from csp_puzzles.making.placement import Orbits
from csp_puzzles.making.plan import Plan
from csp_puzzles.making.shading import ShadingEditor
from csp_puzzles.rules.constraint import Constraint, Numbers, constraints_by_cell
from csp_puzzles.rules.declared.same import Same

_VARY_CHANCE = 0.6  # changing a number is the cheaper move
_STRONG_CHANCE = 0.5  # the other flips are of single cells, without which the search could not reach every shading
_TOP_UP_CHANCE = 0.85  # a flip that unshades a cell is mostly made up for nearby
_MISSING_SHADE_WEIGHT = 2  # without it, the answer drifts to one that has few shaded cells
_MAX_REPAIR_FLIPS = 8  # a move that disturbs more than this is no longer local


class Move(NamedTuple):
    """The cells to flip, the new `values`, the `numbers` that then show, and the changed constraints by index."""

    flipped: Collection[int]
    values: dict[int, Any]
    numbers: dict[int, Any]
    constraints: dict[int, Constraint]


class State:
    """A shading, and a value for each `?` of a draft. The draft's numbers and marks stay as they are.

    An orbit of `candidates` shows its numbers while the shading allows all of them, and is empty otherwise.
    """

    def __init__(
        self, draft: Puzzle, candidates: Orbits, shaded: Shading, plan: Plan, rng: Rng, deadline: Deadline
    ) -> None:
        genre, self.board, self._plan, self._rng = genre_of(draft), draft.board, plan, rng
        self._orbits = {cell: cells for cells in candidates for cell in cells}
        self._draft = draft.edited(dict.fromkeys(self._orbits, HIDDEN)) if candidates else draft
        self._numbering = genre.numbering(self._draft, plan.preferences, rng, deadline)
        self._values: dict[int, Any] = dict(draft.numbers)
        self._numbers = dict(self._values)
        self.constraints, self.answer = genre.constraints(self._draft), mask_of(shaded)
        self._is_maximal = genre.shades_all_it_can(draft)
        self._wanted_shaded = max(1, plan.shaded_count(draft.board))
        self._constraints_at: dict[int, list[int]] = {}
        """For each place, the indices of the constraints on its number."""
        for index, constraint in enumerate(self.constraints):
            for cell in constraint.places:
                self._constraints_at.setdefault(cell, []).append(index)
        self._given_constraints = {index for cell in draft.numbers for index in self._constraints_at[cell]}
        numberless = [each for each in self.constraints if not each.places]
        self._wanting_shade = constraints_by_cell(self.board, (each for each in numberless if each.only_wants_shade))
        self._other_rules = constraints_by_cell(self.board, (each for each in numberless if not each.only_wants_shade))
        self._fixed = {*draft.shading, *draft.dotted, *draft.given_cells}
        wanted = self._wanted if self._wanting_shade else None
        self._editor = ShadingEditor(draft.board, shaded, rng, self._fixed, wanted, _ties(numberless))

    def start(self, values: Numbers | None = None) -> bool:
        """Give each `?` one of these values, or by default a new one. Return whether the shading is then an answer."""
        chosen = self._numbering.choose(self._editor.shaded) if values is None else values
        move = None if chosen is None else self._move(chosen, self._draft.hidden)
        if move is None:
            return False
        self.apply(move)
        return all(each.holds(self.board, self._editor.shaded) for each in self.constraints if each.needs_number)

    @property
    def flaws(self) -> int:
        """The penalty for the state's look: too few shaded cells and, in a theme, too many, or unfavoured numbers."""
        excess = 0 if self._is_maximal else self.answer.bit_count() - self._wanted_shaded
        missing, favourites = max(0, -excess), self._plan.favourites
        if not self._plan.is_themed:
            return _MISSING_SHADE_WEIGHT * missing
        odd = 0
        if favourites:
            odd = len([each for each in self._numbers.values() if each is not None and each not in favourites])
        return self._plan.profile.theme_weight * (missing + odd) + _MISSING_SHADE_WEIGHT * max(0, excess)

    @property
    def numbers(self) -> tuple[object, ...]:
        """The number in each place, in a fixed order. Reasoning reads nothing else that a move can change."""
        return tuple(self._numbers.values())

    def puzzle(self) -> Puzzle:
        numbers = {cell: value for cell, value in self._numbers.items() if value is not None}
        return self._draft.unmarked().with_clues(numbers).with_shading(self._editor.shaded)

    def propose(self, cell: int, favoured: int = 0, held: int = 0, vary: float = _VARY_CHANCE) -> Move | None:
        """Return a random move near this cell, if one is found.

        New values preferably depend on the `favoured` cells, and the `held` cells keep their shading. `vary` is the
        chance of changing a number rather than the shading.
        """
        editor, numbering = self._editor, self._numbering
        edits = numbering.vary(self._values, editor.shaded, cell, favoured) if self._rng.chance(vary) else None
        if edits is None and self._flip_near(cell, held):
            edits = numbering.refit(self._values, editor.shaded, editor.flipped)
        in_doubt = self._draft.hidden if numbering.suits_variant and editor.flipped else editor.flipped
        move = None if edits is None else self._move(edits, in_doubt)
        editor.undo()
        return move if move and (move.flipped or move.numbers) else None

    def apply(self, move: Move) -> Move:
        """Make the move, and return the one that undoes it."""
        undo = Move(
            move.flipped,
            {cell: self._values.get(cell) for cell in move.values},
            {cell: self._numbers.get(cell) for cell in move.numbers},
            {index: self.constraints[index] for index in move.constraints},
        )
        self._editor.shaded.symmetric_difference_update(move.flipped)
        self.answer ^= mask_of(move.flipped)
        self._values |= move.values
        self._numbers |= move.numbers
        for index, constraint in move.constraints.items():
            self.constraints[index] = constraint
        return undo

    def _flip_near(self, cell: int, held: int) -> bool:
        """Change the editor's shading near this cell, and return whether it then keeps every numberless rule."""
        board, editor, rng = self.board, self._editor, self._rng
        for _ in range(rng.between(0, 2)):
            cell = rng.pick((cell, *board.neighbours[cell], *board.diagonals[cell]))
        editor.fixed = self._fixed.union(cells_in(held)) if held else self._fixed
        wishes: Mapping[int, bool] = {}
        if rng.chance(_STRONG_CHANCE):
            wishes = self._numbering.strong_shading(cell, editor.ties, editor.fixed, editor.shaded)
        wishes = wishes or {cell: cell not in editor.shaded}
        if not editor.impose(wishes) or not editor.flipped:
            return False
        if self._is_maximal:  # a wall that opens can free a cell anywhere along it
            free = [each for each in range(board.size) if editor.shaded.isdisjoint(board.neighbours[each])]
            editor.top_up([each for each in free if each not in editor.shaded], board.size)
        elif rng.chance(_TOP_UP_CHANCE):
            near = {other for each in editor.flipped for other in board.neighbours[each] + board.diagonals[each]}
            count = max(self._wanted_shaded, len(editor.shaded) + rng.between(0, 2))
            editor.top_up(sorted(near - wishes.keys()), count)
        return not self._other_rules or self._satisfy_other_rules()

    def _satisfy_other_rules(self) -> bool:
        """Where the flips break a numberless rule, flip another of its cells. Return whether all then hold."""
        board, editor = self.board, self._editor
        for _ in range(_MAX_REPAIR_FLIPS):
            touched = dict.fromkeys(each for cell in sorted(editor.flipped) for each in self._other_rules.get(cell, ()))
            broken = next((each for each in touched if not each.holds(board, editor.shaded)), None)
            if broken is None:
                return True
            free = [cell for cell in broken.cells if cell not in editor.flipped and cell not in self._fixed]
            free = [cell for cell in free if broken.holds(board, editor.shaded ^ {cell})] or free
            if not free:
                break
            cell = self._rng.pick(free)
            if not editor.impose({cell: cell not in editor.shaded}):
                break
        return False

    def _move(self, edits: Numbers, in_doubt: Iterable[int]) -> Move | None:
        """Return the move to these values and the editor's shading, or None if it would break a rule.

        The numbers in the cells `in_doubt` may have to appear or disappear, although their values do not change.
        """
        shaded, can_stand, numbers = self._editor.shaded, self._numbering.can_stand, dict[int, Any]()
        values = {cell: value for cell, value in edits.items() if value != self._values.get(cell)}
        for cell in self._draft.hidden.intersection([*values, *in_doubt]):
            orbit = {each: values.get(each, self._values.get(each)) for each in self._orbits.get(cell, (cell,))}
            shows = all(can_stand(each, value, shaded) for each, value in orbit.items())
            if not shows and cell not in self._orbits:
                return None
            numbers |= orbit if shows else dict.fromkeys(orbit)
        numbers = {cell: value for cell, value in numbers.items() if value != self._numbers.get(cell)}
        after, indices = self._numbers | numbers, {index for cell in numbers for index in self._constraints_at[cell]}
        changed = {index: self.constraints[index].numbered(after) for index in indices}
        # Values that the numbering chose always hold. A given number may fail, and so may a room that lost a number.
        in_danger = self._given_constraints.union(index for index in indices if changed[index].needs_number)
        if all(changed.get(index, self.constraints[index]).holds(self.board, shaded) for index in in_danger):
            return Move(frozenset(self._editor.flipped), values, numbers, changed)
        return None

    def _wanted(self, shaded: Container[int], cell: int) -> Sequence[int]:
        for constraint in self._wanting_shade.get(cell, ()):
            if not constraint.holds(self.board, self._editor.shaded):
                return [each for each in constraint.cells_at_fault(self._editor.shaded) if each not in shaded]
        return ()


def _ties(constraints: Iterable[Constraint]) -> dict[int, tuple[int, ...]]:
    """Return the classes of cells that `Same` rules make equal."""
    ties: dict[int, tuple[int, ...]] = {}
    for same in (each for each in constraints if isinstance(each, Same)):
        group = tuple(sorted({other for cell in same.cells for other in ties.get(cell, (cell,))}))
        ties |= dict.fromkeys(group, group)
    return ties
