"""Trials, and how far each level of reasoning gets.

| level | adds |
|---|---|
| 1 | unit and neighbour steps |
| 2 | wall steps |
| 3, 4, 5 | trials with no round, one and two |
| 6 | trials with any number of rounds, and whatever those leave |
"""

from csp_puzzles.core.bitboard import cells_in, mask_of
from csp_puzzles.core.board import Shading
from csp_puzzles.core.deadline import Deadline
from csp_puzzles.core.errors import EngineError
from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.reasoning.reasoner import Assignment, Reasoner

DIRECT, HARDEST_BOUNDED, LOOKAHEAD = 2, 5, 6
ROUNDS = {3: 0, 4: 1, 5: 2, LOOKAHEAD: 10**6}


def sound(assignment: Assignment | None) -> Assignment:
    """For a puzzle that is known to have an answer."""
    if assignment is None:
        raise EngineError("reasoning met a contradiction in a puzzle that has an answer")
    return assignment


class Prober:
    """The trials of one position as it grows. No trial of what an answer holds can fail, so those are left out."""

    def __init__(self, reasoner: Reasoner, answer: int) -> None:
        self._reasoner, self._answer = reasoner, answer
        # A trial that passed is not made again until one of the cells that it read is settled, or anchored.
        self._passed: dict[int, tuple[int, int, int]] = {}
        self.settled = 0
        """The cells that trials have settled."""
        self.probes = 0

    def start(self) -> Assignment:
        """Return the printed puzzle after propagation."""
        return self._checked(self._reasoner.start())

    def _checked(self, assignment: Assignment | None) -> Assignment:
        if assignment is None or assignment.shaded & ~self._answer or assignment.unshaded & self._answer:
            raise EngineError("reasoning met a contradiction in a puzzle that has an answer")
        return assignment

    def fails(self, assignment: Assignment, cell: int, level: int) -> bool:
        reasoner, as_shaded = self._reasoner, not self._answer >> cell & 1
        if level == 3 and not as_shaded:
            return False  # only a unit could object, and its own step would have
        known = assignment.shaded | assignment.unshaded
        if passed := self._passed.get(cell):
            up_to, open_cells, adrift = passed
            if level <= up_to and not known & open_cells and not assignment.anchored & adrift:
                return False
        reasoner.deadline.check()
        self.probes += 1
        if (trial := reasoner.probe(assignment, cell, as_shaded, ROUNDS[level])) is None:
            return True
        read, shaded, unshaded, ran_dry = trial
        walls = reasoner.bits.wall(new, assignment.loose)[1] if (new := shaded ^ assignment.shaded) else 0
        passed = (
            LOOKAHEAD if ran_dry else level,
            (read | walls | shaded | unshaded) & ~known,
            walls & ~assignment.anchored,
        )
        self._passed[cell] = passed
        if ran_dry:  # then so would a trial of any wrong cell that it came to
            for other in cells_in(shaded & ~self._answer | unshaded & self._answer):
                self._passed[other] = passed
        return False

    def settle(self, assignment: Assignment, cells: int, goal: int = -1) -> Assignment:
        """Set these cells as the answer has them, and propagate."""
        self.settled |= cells
        return self._checked(
            self._reasoner.propagate(assignment, cells & self._answer, cells & ~self._answer, goal=goal)
        )

    def exhaust(self, assignment: Assignment, level: int, among: int = -1, goal: int = -1) -> Assignment:
        """Takes trials of these cells, the cheapest first, until none up to this level is left or `goal` is known."""
        among &= self._reasoner.bits.all
        current = 3
        while current <= level and assignment.known & goal != goal:
            before = assignment
            for cell in cells_in(among & ~assignment.known):
                if not (assignment.shaded | assignment.unshaded) >> cell & 1 and self.fails(assignment, cell, current):
                    assignment = self.settle(assignment, 1 << cell, goal)
                    if assignment.known & goal == goal:
                        return assignment
            current = current + 1 if assignment is before else 3
        return assignment


def level_of(puzzle: Puzzle, answer: Shading, deadline: Deadline) -> int:
    """Of a puzzle whose only answer this is."""
    if not left_open(puzzle, answer, 1, deadline):
        return 1
    reasoner = Reasoner(puzzle, deadline)
    assignment, prober = sound(reasoner.start()), Prober(reasoner, mask_of(answer))
    for level in range(DIRECT, LOOKAHEAD):
        if (assignment := prober.exhaust(assignment, level)).known == reasoner.bits.all:
            return level
    return LOOKAHEAD


def left_open(puzzle: Puzzle, answer: Shading, level: int, deadline: Deadline) -> set[int]:
    """The cells that reasoning of this level does not settle, in a puzzle that has this answer."""
    reasoner = Reasoner(puzzle, deadline, walls=level > 1)
    assignment = Prober(reasoner, mask_of(answer)).exhaust(sound(reasoner.start()), level)
    return set(cells_in(reasoner.bits.all ^ assignment.known))


def wall_steps(puzzle: Puzzle, answer: Shading, level: int, deadline: Deadline) -> int:
    """About how many a solver takes, who looks for one only when the units have nothing to say."""
    plain, walled = Reasoner(puzzle, deadline, walls=False), Reasoner(puzzle, deadline)
    wanted, count = mask_of(answer), 0
    assignment, ahead, prober = sound(plain.start()), walled.empty()[:4], Prober(walled, wanted)
    while open_cells := plain.bits.all ^ assignment.known:
        shaded, unshaded, loose, anchored = ahead
        ahead = (
            walled.shade(shaded, unshaded | assignment.unshaded, loose, anchored, assignment.shaded ^ shaded) or ahead
        )
        if cells := ahead[1] & open_cells:
            cell, count = (cells & -cells).bit_length() - 1, count + 1
        else:
            stuck = Assignment(*ahead, assignment.active)
            failing = (c for each in range(3, level + 1) for c in cells_in(open_cells) if prober.fails(stuck, c, each))
            if (cell := next(failing, -1)) < 0:
                break
        assignment = sound(plain.propagate(assignment, 1 << cell & wanted, 1 << cell & ~wanted))
    return count
