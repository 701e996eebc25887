"""How far one level of reasoning gets on a sketch that keeps changing."""

from collections.abc import Mapping, Sequence

from csp_puzzles.core.bitboard import mask_of
from csp_puzzles.core.deadline import Deadline
from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.reasoning.prober import Prober
from csp_puzzles.reasoning.reasoner import Assignment, Reasoner
from csp_puzzles.rules.constraint import Constraint


class Progress:
    """Changes come a spot at a time, and spots a zone at a time.

    What follows from the units outside the zone is worked out once for the zone, and likewise for the spot, so a
    change costs about the same on a board of any size.
    """

    def __init__(self, puzzle: Puzzle, constraints: Sequence[Constraint], level: int, deadline: Deadline) -> None:
        self._reasoner, self._level = Reasoner(puzzle, deadline, constraints).for_level(level), level
        self._in_zone = self._at_spot = self._reasoner.all_slots
        self._outside_zone: Assignment | None = None
        self._outside_spot: Assignment | None = None
        self.by_trial = 0
        """The cells that trials settle in the sketch as it was last kept. They are likely to again."""

    def enter_zone(self, cells: int) -> None:
        self._in_zone, self._outside_zone = self._reasoner.watchers_of(cells), None
        self.enter_spot()

    def enter_spot(self) -> None:
        self._at_spot, self._outside_spot = 0, None

    def put(self, constraints: Mapping[int, Constraint]) -> None:
        slots = mask_of(constraints)
        if slots & ~self._in_zone:
            self._in_zone, self._outside_zone = self._in_zone | slots, None
        if slots & ~self._at_spot:
            self._at_spot, self._outside_spot = self._at_spot | slots, None
        for slot, constraint in constraints.items():
            self._reasoner.put(slot, constraint)

    def reached(self, answer: int, among: int) -> tuple[Assignment, int]:
        """With new trials only `among` these cells; and the cells that trials settled."""
        reasoner = self._reasoner
        if self._outside_zone is None:
            self._outside_zone = self._carry_on(reasoner.empty(), reasoner.all_slots ^ self._in_zone, answer, 0)[0]
        if self._outside_spot is None:
            self._outside_spot = self._carry_on(self._outside_zone, self._in_zone & ~self._at_spot, answer, 0)[0]
        assignment, by_trial = self._carry_on(self._outside_spot, self._at_spot, answer, among)
        return assignment, by_trial | self.by_trial & self._outside_spot.known

    def _carry_on(self, assignment: Assignment, slots: int, answer: int, among: int) -> tuple[Assignment, int]:
        prober = Prober(self._reasoner, answer)
        assignment = prober.add(assignment, slots)
        return prober.exhaust(assignment, self._level, among | self.by_trial), prober.settled
