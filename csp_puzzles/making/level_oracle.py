"""Number removal within a level: a number goes if reasoning of that level still finishes the board.

This is the plain loop, without reasoning from an empty board for every number. The candidates are split again and
again, and what follows from the units that no candidate of a part touches is worked out once for all in it. Nor
need the board be finished: once the cells that a number spoke of are known, the rest goes as it did with it.
"""

from collections.abc import Sequence

from csp_puzzles.core.bitboard import cells_in, mask_of
from csp_puzzles.core.deadline import Deadline
from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.genres.catalogue import genre_of
from csp_puzzles.reasoning.prober import DIRECT, Prober
from csp_puzzles.reasoning.reasoner import Assignment, Reasoner
from csp_puzzles.rules.numbering import Order
from csp_puzzles.solving.rivals import flip_witnesses


class Thinning:
    def __init__(self, puzzle: Puzzle, level: int, deadline: Deadline, reach: int | None = None) -> None:
        """The puzzle carries its answer, and is within the level.

        With a `reach`, new trials are sought only that near to a number. One may then stay that could have gone.
        """
        self._puzzle, self._level, self._reach = puzzle, level, reach
        self._reasoner = reasoner = Reasoner(puzzle, deadline).for_level(level)
        self._answer, self.numbers = mask_of(puzzle.shading), dict(puzzle.numbers)
        self._slots_at: dict[int, int] = {}
        for slot, constraint in enumerate(reasoner.constraints):
            for cell, _ in constraint.numbers:
                self._slots_at[cell] = self._slots_at.get(cell, 0) | 1 << slot
        self._in_use = reasoner.all_slots
        self._target = 0
        self._witnesses: dict[int, list[set[int]]] = {}
        """By number: for each simple rival that it rules out, the numbers that still do."""
        for _, numbers in flip_witnesses(puzzle, puzzle.shading) if genre_of(puzzle).clue_rule.monotone else ():
            for cell in numbers:
                self._witnesses.setdefault(cell, []).append(numbers)
        self._needed = {cell for cell, rivals in self._witnesses.items() if {cell} in rivals}
        self._by_trial = 0
        """The cells that a trial has settled before, and is likely to again."""
        if reach is not None and level > DIRECT:
            prober = Prober(reasoner, self._answer)
            prober.exhaust(prober.start(), level)
            self._by_trial = prober.settled

    def puzzle(self) -> Puzzle:
        return self._puzzle.with_clues(self.numbers)

    def one_pass(self, order: Order, target: int) -> Order:
        """Tries the numbers in turn until `target` are left, and returns those that it did not come to."""
        candidates, self._target = [cells for cells in order if cells[0] in self.numbers], target
        tried = self._visit(self._reasoner.empty(), self._in_use, candidates) if candidates else 0
        return candidates[tried:]

    def _visit(self, parent: Assignment, missing: int, candidates: Sequence[tuple[int, ...]]) -> int:
        """`parent` lacks the `missing` slots, among them all that these touch. Returns how many were tried."""
        if len(self.numbers) <= self._target:
            return 0
        touched = 0
        for cells in candidates:
            for cell in cells if self._needed.isdisjoint(cells) else ():
                touched |= self._slots_at[cell]
        if not touched:
            return len(candidates)
        if len(candidates) == 1:
            self._try(parent, missing, candidates[0], touched)
            return 1
        assignment, split = parent, 2 * len(candidates) // 3
        if parent.known != self._reasoner.bits.all:
            assignment = Prober(self._reasoner, self._answer).add(parent, missing & self._in_use & ~touched)
            if self._by_trial & ~assignment.known:
                assignment = Prober(self._reasoner, self._answer).exhaust(assignment, self._level, self._by_trial)
        return self._visit(assignment, touched, candidates[:split]) + self._visit(
            assignment, touched, candidates[split:]
        )

    def _try(self, parent: Assignment, missing: int, cells: tuple[int, ...], touched: int) -> None:
        reasoner, in_use, goal = (
            self._reasoner,
            self._in_use,
            0 if self._puzzle.traits.shades_numbers else mask_of(cells),
        )
        taken = {cell: self.numbers.pop(cell) for cell in cells}
        before = {slot: reasoner.constraints[slot] for slot in cells_in(touched)}
        for slot, constraint in before.items():
            goal |= propagator.reach(self._answer) if (propagator := reasoner.propagator(slot)) else 0
            if (fewer := constraint.numbered(self.numbers)).numbers:
                reasoner.put(slot, fewer)
            else:
                in_use ^= 1 << slot
        if parent.known & goal == goal or self._reaches(parent, missing & in_use, goal):
            self._in_use = in_use
            for cell in cells:
                for numbers in self._witnesses.get(cell, ()):
                    numbers.discard(cell)
                    self._needed.update(numbers if len(numbers) == 1 else ())
            return
        self.numbers |= taken
        for slot, constraint in before.items():
            reasoner.put(slot, constraint)

    def _reaches(self, parent: Assignment, slots: int, goal: int) -> bool:
        assignment = Prober(self._reasoner, self._answer).add(parent, slots, goal)
        if self._level <= DIRECT or assignment.known & goal == goal:
            return assignment.known & goal == goal
        prober, among = Prober(self._reasoner, self._answer), -1
        if self._reach is not None:
            among = self._reasoner.bits.around(goal & ~assignment.known, self._reach) | self._by_trial
        if prober.exhaust(assignment, self._level, among, goal).known & goal != goal:
            return False
        self._by_trial |= prober.settled
        return True
