"""Oracles for whether reasoning of a given level solves a board, and clue removal by that test.

Propagation is monotone, so the fixpoint of some of the constraints can be computed once and extended later. Both
oracles rely on that: they set aside the constraints that are about to change, and cache the fixpoint of the rest. A
*slot* is a constraint's index in the `Reasoner`. Sets of slots and of cells are bit masks.
"""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from copy import copy
from functools import reduce
from itertools import chain
from operator import or_

from csp_puzzles.core.bitboard import EVERYWHERE, cells_in, mask_of
from csp_puzzles.core.deadline import Deadline
from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.genres.catalogue import genre_of
from csp_puzzles.making.placement import Orbits
from csp_puzzles.making.plan import Plan
from csp_puzzles.reasoning.prober import DIRECT, LOOKAHEAD, Prober
from csp_puzzles.reasoning.reasoner import Assignment, Reasoner
from csp_puzzles.solving.counterexamples import single_flip_counterexamples

PROBE_REACH = 2  # a change seldom makes a new probe fail further away than this

_Order = Callable[[Callable[[], Collection[int]], Orbits], Iterable[tuple[int, ...]]]
"""A function that yields candidate orbits in turn. Its first argument returns the cells that are numbered so far."""


class LevelOracle:
    """An oracle for the boards that have a subset of one full board's numbers. They share its propagators' caches."""

    def __init__(self, full: Puzzle, plan: Plan, deadline: Deadline) -> None:
        self._full, self._plan, self._answer = full, plan, mask_of(full.shading)
        self._level, self._sites = plan.level or LOOKAHEAD, genre_of(full).sites
        self._reasoner = Reasoner(full, deadline).for_level(self._level)
        self._last_judged: tuple[Puzzle, _Progress] | None = None
        self._numbers = dict(full.numbers)
        self._slots_at: dict[int, int] = {}
        for slot, constraint in enumerate(self._reasoner.constraints):
            for cell, _ in constraint.numbers:
                self._slots_at[cell] = self._slots_at.get(cell, 0) | 1 << slot
        self._scopes = {cell: self._reasoner.scope_of(slots) for cell, slots in self._slots_at.items()}
        self._is_additive = genre_of(full).clue_scheme.is_additive
        self._by_probe = 0
        """The cells that a probe has settled before, and is likely to settle again."""

    def is_too_easy(self, puzzle: Puzzle) -> bool:
        too_easy, weak = self._plan.too_easy, self._weak_progress(puzzle)
        return bool(too_easy and weak and weak.assignment.known.bit_count() > puzzle.board.size - too_easy.margin)

    def has_level(self, puzzle: Puzzle) -> bool:
        everything = self._reasoner.bits.all
        return not self.is_too_easy(puzzle) and self._strong_progress(puzzle).assignment.known == everything

    def _weak_progress(self, puzzle: Puzzle) -> "_Progress | None":
        """Return how far the level that is too easy gets. The result is cached, as several stages in a row need it."""
        if self._plan.too_easy is None:
            return None
        self._load(puzzle.numbers)
        if not self._last_judged or self._last_judged[0] is not puzzle:
            self._last_judged = puzzle, self._progress(self._plan.too_easy.level)
        return self._last_judged[1]

    def _strong_progress(self, puzzle: Puzzle) -> "_Progress":
        """Return how far the plan's level gets. It carries on from the weaker level, if that has just been judged."""
        self._load(puzzle.numbers)
        weak = self._last_judged[1] if self._last_judged and self._last_judged[0] is puzzle else None
        return self._progress(self._level, weak if weak and weak.level >= DIRECT else None)  # level 1 tracks no walls

    def _load(self, numbers: Mapping[int, object]) -> None:
        changed, self._numbers = self._numbers.keys() ^ numbers.keys(), dict(numbers)
        for slot in cells_in(self._slots_of(changed)):
            self._reasoner.put(slot, self._reasoner.constraints[slot].numbered(numbers))

    def _slots_of(self, cells: Iterable[int]) -> int:
        return reduce(or_, map(self._slots_at.__getitem__, cells), 0)

    def put_back(
        self, puzzle: Puzzle, candidates: Orbits, quota: int = 0, in_turn: _Order | None = None
    ) -> Puzzle | None:
        """Put numbers back where the plan's level is stuck, until it solves the puzzle. Return None on failure.

        More are then put back anywhere, up to the `quota`, in the order that `in_turn` gives. A number stays only if
        the puzzle is not then too easy. The clue scheme must be additive, so that reasoning can resume from where it
        stopped.
        """
        everything, weak = self._reasoner.bits.all, copy(self._weak_progress(puzzle))
        strong, untried = self._strong_progress(puzzle), []
        for cells in candidates:
            scope = reduce(or_, map(self._scopes.__getitem__, cells))
            if not scope & ~strong.assignment.known:
                untried.append(cells)
            elif self._try_back(cells, weak):
                strong.add(self._slots_of(cells), is_local=True)
        if strong.finished().known != everything:
            return None
        for cells in in_turn(lambda: self._numbers, untried) if in_turn else untried:
            if len(self._numbers) >= quota:
                break
            if len(self._numbers) + len(cells) <= quota:
                self._try_back(cells, weak)
        return puzzle.edited(self._numbers)

    def _progress(self, level: int, start: "_Progress | None" = None) -> "_Progress":
        return _Progress(self._reasoner.for_level(level), self._answer, level, self._by_probe, start)

    def _try_back(self, cells: Sequence[int], weak: "_Progress | None") -> bool:
        """Put these numbers back unless the weaker level would then get too far, and return whether they stay."""
        before, too_easy = self._numbers, self._plan.too_easy
        self._load(before | {cell: self._full.numbers[cell] for cell in cells})
        if weak and too_easy and not weak.add(self._slots_of(cells), least_open=too_easy.margin):
            self._load(before)
            return False
        return True

    def remove(self, puzzle: Puzzle, order: Orbits, target: int) -> tuple[Puzzle, Orbits]:
        """Remove each orbit in turn if the level still solves the board without it, until `target` numbers are left.

        Return the puzzle and the orbits that were not tried. The one-by-one loop is run by divide and conquer: the
        order is split recursively, and the fixpoint of the numbers outside a part is computed once for all the orbits
        in it.
        """
        self._load(puzzle.numbers)
        if self._level > DIRECT:
            self._by_probe = self._strong_progress(puzzle).by_probe
        self._counterexamples_of: dict[int, list[set[int]]] = {}
        """For each number, the distinguishing places of every single-flip counterexample that it rules out."""
        if self._is_additive:
            for _, distinguishing in single_flip_counterexamples(puzzle, puzzle.shading):
                for cell in distinguishing:
                    self._counterexamples_of.setdefault(cell, []).append(distinguishing)
        self._needed = {cell for cell, counterexamples in self._counterexamples_of.items() if {cell} in counterexamples}
        reasoner = self._reasoner
        tried = self._visit(reasoner.empty(), Prober(reasoner, self._answer), reasoner.all_slots, order, target)
        return puzzle.without_numbers(puzzle.numbers.keys() - self._numbers.keys()), order[tried:]

    def _visit(self, parent: Assignment, prober: Prober, missing: int, order: Orbits, target: int) -> int:
        """Try to remove the orbits of `order`, and return how many were tried.

        `parent` must have been computed without the `missing` slots, and those must include every slot of `order`.
        `prober` holds the probes that passed on the way to it.
        """
        if len(self._numbers) <= target:
            return 0
        touched = self._slots_of(chain(*filter(self._needed.isdisjoint, order)))
        if not touched:
            return len(order)
        if len(order) == 1:
            self._try(parent, prober, missing, order[0], touched)
            return 1
        if parent.known != self._reasoner.bits.all:
            prober = prober.after_change(self._reasoner.scope_of(missing & ~touched))
            parent = prober.exhaust(prober.add(parent, missing & ~touched), self._level, among=self._by_probe)
        split = 2 * len(order) // 3
        return sum(self._visit(parent, prober, touched, part, target) for part in (order[:split], order[split:]))

    def _try(self, parent: Assignment, prober: Prober, missing: int, cells: Sequence[int], touched: int) -> None:
        """Remove these numbers if the cells that they constrain are still deduced, since the rest then follows too."""
        reasoner, level, goal = self._reasoner, self._level, self._sites.settled_by(cells)
        taken = {cell: self._numbers.pop(cell) for cell in cells}
        before = {slot: reasoner.constraints[slot] for slot in cells_in(touched)}
        for slot, constraint in before.items():
            if propagator := reasoner.propagator(slot):
                goal |= propagator.entailing_cells(self._answer)
            reasoner.put(slot, constraint.numbered(self._numbers))
        if parent.known & goal != goal:
            prober = prober.after_change(reasoner.scope_of(missing))
            parent = prober.add(parent, missing, goal)
        if parent.known & goal != goal:
            # To save time, a bounded level probes only nearby. A number may then stay that could have gone.
            near = EVERYWHERE if level == LOOKAHEAD else reasoner.bits.around(goal & ~parent.known, PROBE_REACH)
            parent = prober.exhaust(parent, level, near, goal, self._by_probe)
        if parent.known & goal == goal:
            self._by_probe |= prober.settled
            for distinguishing in chain(*[self._counterexamples_of.get(cell, ()) for cell in cells]):
                distinguishing.difference_update(cells)
                if len(distinguishing) == 1:
                    self._needed.update(distinguishing)
        else:
            self._numbers |= taken
            for slot, constraint in before.items():
                reasoner.put(slot, constraint)


class _Progress:
    """The fixpoint of one level of reasoning, on a board that only gains numbers."""

    def __init__(self, reasoner: Reasoner, answer: int, level: int, likely: int, start: "_Progress | None") -> None:
        self._reasoner, self.level, self._prober = reasoner, level, Prober(reasoner, answer)
        first = start.assignment if start else self._prober.start()
        self.assignment: Assignment = self._prober.exhaust(first, level, likely=likely)
        self.by_probe: int = self._prober.settled | (start.by_probe if start else 0)
        """The cells that probes have settled so far."""

    def add(self, slots: int, least_open: int = 0, is_local: bool = False) -> bool:
        """Extend the fixpoint with these slots, unless fewer than `least_open` cells would stay open.

        Return whether it was extended. With `is_local`, only the cells that the slots read are probed. That is quicker,
        and leaves the rest to `finished`.
        """
        scope, most_known = self._reasoner.scope_of(slots), self._reasoner.board.size - least_open
        if not scope & ~self.assignment.known:
            return True
        prober = self._prober.after_change(scope)
        further = prober.add(self.assignment, slots)
        if further.known.bit_count() <= most_known:
            near = scope if is_local else EVERYWHERE
            further = prober.exhaust(further, self.level, near, likely=scope)
        if further.known.bit_count() > most_known:
            return False
        self._prober, self.assignment = prober, further
        return True

    def finished(self) -> Assignment:
        """Return the assignment once every cell has been probed."""
        return self._prober.exhaust(self.assignment, self.level)


class LocalLevelOracle:
    """An incremental oracle for one board that a local search keeps changing.

    The search makes several moves at one *spot*, and visits several spots in one *zone*. The fixpoint of the slots
    outside the zone is cached until the zone changes, and likewise for the spot. So a move costs about the same on a
    board of any size.
    """

    def __init__(self, reasoner: Reasoner, level: int) -> None:
        self._reasoner, self._level = reasoner.for_level(level), level
        self._in_zone = self._at_spot = reasoner.all_slots
        self._outside_zone: Assignment | None = None
        self._outside_spot: Assignment | None = None
        self.by_probe = 0
        """The cells that probes settle in the last accepted state. They are probed again however far away they lie."""

    def enter_zone(self, cells: int) -> None:
        self._in_zone, self._outside_zone = self._reasoner.watchers_of(cells), None
        self.enter_spot()

    def enter_spot(self) -> None:
        self._at_spot, self._outside_spot = 0, None

    def note_change(self, slots: int) -> None:
        """Widen the zone and the spot to these slots, whose numbers are about to change."""
        if slots & ~self._in_zone:
            self._in_zone, self._outside_zone = self._in_zone | slots, None
        if slots & ~self._at_spot:
            self._at_spot, self._outside_spot = self._at_spot | slots, None

    def reached(self, answer: int, among: int) -> tuple[Assignment, int]:
        """Return how far the level gets with new probes only `among` these cells, and the cells that probes settled."""
        reasoner = self._reasoner
        if self._outside_zone is None:
            self._outside_zone = self._carry_on(reasoner.empty(), reasoner.all_slots ^ self._in_zone, answer, 0)[0]
        if self._outside_spot is None:
            self._outside_spot = self._carry_on(self._outside_zone, self._in_zone & ~self._at_spot, answer, 0)[0]
        assignment, by_probe = self._carry_on(self._outside_spot, self._at_spot, answer, among)
        return assignment, by_probe | self.by_probe & self._outside_spot.known

    def _carry_on(self, assignment: Assignment, slots: int, answer: int, among: int) -> tuple[Assignment, int]:
        prober = Prober(self._reasoner, answer)
        return prober.exhaust(prober.add(assignment, slots), self._level, among, likely=self.by_probe), prober.settled
