"""Number removal for a genre in which fewer numbers never mean fewer answers.

The result is that of the plain loop, which solves once for every number. Here each known rival is
remembered by the numbers that rule it out, the whole loop is replayed against those alone, and only
the board that results is solved. If it is unique, so was every board on the way, and each number that
stayed has a real rival to show for it. If not, the solver's rivals are remembered for the next replay.
"""

from collections.abc import Collection, Sequence
from itertools import chain

from csp_puzzles.core.board import Shading
from csp_puzzles.core.deadline import Deadline
from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.genres.catalogue import genre_of
from csp_puzzles.rules.numbering import Order
from csp_puzzles.solving.cut_loop import CutLoop, cut_loop_for
from csp_puzzles.solving.rivals import Rivals

# Far below this share, a replay would run ahead to boards that are very ambiguous and slow to solve.
_FIRST_STAGE_PERCENT = 16
_CELLS_PER_STAGE_STEP = 600
# Fixed numbers make a smaller model than optional ones, so a solver is built to last only this far into the order.
_SPARE_UNITS, _CELLS_PER_SPARE_UNIT = 6, 100


def remove_numbers(puzzle: Puzzle, answer: Shading, order: Order, target: int, deadline: Deadline) -> Puzzle:
    """Thins a unique puzzle until no more than `target` numbers are left or the order ends."""
    removal, size = _Removal(puzzle, answer, order, deadline), puzzle.board.size
    goal = size * _FIRST_STAGE_PERCENT // 100
    while removal.settled < len(order) and removal.left > target:
        removal.go_down_to(max(goal, target))
        goal = removal.left - 1 - size // _CELLS_PER_STAGE_STEP
    return puzzle.without(removal.gone)


class _Removal:
    """A unit of the order is known by its place in it. The first `settled` are kept or gone for good."""

    def __init__(self, puzzle: Puzzle, answer: Shading, order: Order, deadline: Deadline) -> None:
        self._puzzle, self._answer, self._order, self._deadline = puzzle, answer, order, deadline
        self._place = {cell: place for place, unit in enumerate(order) for cell in unit}
        self._locked = frozenset(puzzle.clues.keys() - self._place.keys())
        self._rivals = Rivals(puzzle, answer)
        # Each rival is filed under the last unit that rules it out: only there can it matter.
        self._last_to_rule_out: list[list[list[int]]] = [[] for _ in order]
        for _, witnesses in self._rivals.one_flip_away():
            self._remember(witnesses)
        self._search: CutLoop | None = None
        self._horizon = 0
        self._compiled: Collection[int] = ()
        self._constraint_at = {cell: unit for unit in genre_of(puzzle).constraints(puzzle) for cell in unit.places}
        self._kept: set[int] = set()
        self.settled = 0
        self.gone: set[int] = set()

    @property
    def left(self) -> int:
        return len(self._puzzle.clues) - len(self.gone)

    def go_down_to(self, goal: int) -> None:
        while True:
            kept, end = self._replay(goal)
            going = [c for place in range(self.settled, end) if place not in kept for c in self._order[place]]
            if not going or not self._finds_rivals(going, end):
                break
        self._kept, self.settled = kept, end
        self.gone.update(going)

    def _replay(self, goal: int) -> tuple[set[int], int]:
        kept, left = set(self._kept), self.left
        for place in range(self.settled, len(self._order)):
            if left <= goal:
                return kept, place
            if any(map(kept.isdisjoint, self._last_to_rule_out[place])):
                kept.add(place)
            else:
                left -= len(self._order[place])
        return kept, len(self._order)

    def _finds_rivals(self, going: Sequence[int], end: int) -> bool:
        puzzle, answer = self._puzzle, self._answer
        if self._search is None or end > self._horizon:
            self._horizon = end + _SPARE_UNITS + puzzle.board.size // _CELLS_PER_SPARE_UNIT
            in_doubt = chain(*self._order[self.settled : self._horizon])
            fixed = puzzle.without(self.gone.union(in_doubt))
            self._search, self._compiled = cut_loop_for(fixed, self._deadline), fixed.numbers
        search, model = self._search, self._search.model
        numbered = puzzle.numbers.keys() - self.gone - set(going)
        for cell in sorted(numbered.difference(self._compiled, model.present)):
            model.make_optional(cell, unshades=not puzzle.traits.shades_numbers)
            self._constraint_at[cell].encode(model)
        assume = [literal if cell in numbered else -literal for cell, literal in model.present.items()]
        for shaded, connected in search.blocked_rounds(answer, self._rivals.around(going), assume):
            rivals = self._rivals.harvest(shaded, connected, numbered)
            for rival in rivals:
                self._remember(rival.witnesses)
            if rivals:
                return True
        return False

    def _remember(self, witnesses: Collection[int]) -> None:
        if self._locked.isdisjoint(witnesses):
            place = self._place
            places = [place[cell] for cell in witnesses if cell in place]
            self._last_to_rule_out[max(places)].append(places)
