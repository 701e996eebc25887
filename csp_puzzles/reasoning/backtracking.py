"""A second, independent proof of uniqueness, which uses no SAT solver and none of the encodings.

It is a DPLL search with look-ahead, on the propagators. Failed-literal probing settles most puzzles. Where it stalls,
the search picks a cell, supposes the opposite of the known answer there, and refutes that by backtracking. Its budget
is a number of probes rather than a time, so it gets equally far on every machine.
"""

from csp_puzzles.core.bitboard import cells_in, mask_of
from csp_puzzles.core.board import Shading
from csp_puzzles.core.deadline import Deadline
from csp_puzzles.core.errors import EngineError
from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.genres.checker import broken_rules
from csp_puzzles.reasoning.prober import LOOKAHEAD, Prober
from csp_puzzles.reasoning.reasoner import Assignment, Reasoner

_RUNS_PER_PROBE = 15  # a probe that runs a user's function costs far more than others


class _OutOfBudgetError(Exception):
    """The signal that the search has used up its budget of probes."""


def proves_unique(puzzle: Puzzle, answer: Shading, max_probes: int, deadline: Deadline, marks: bool = False) -> bool:
    """Return whether the proof was finished within `max_probes`. Finding a second answer is an `EngineError`."""
    try:
        _Search(puzzle, answer, max_probes, deadline).prove(marks)
    except _OutOfBudgetError:
        return False
    return True


class _Search:
    def __init__(self, puzzle: Puzzle, answer: Shading, max_probes: int, deadline: Deadline) -> None:
        self._puzzle, self._answer, self._max_probes = puzzle, mask_of(answer), max_probes
        self._reasoner = reasoner = Reasoner(puzzle, deadline, trusts_claims=False)
        self._prober = Prober(self._reasoner, self._answer)
        self._running = [each for each in map(reasoner.propagator, cells_in(reasoner.all_slots)) if each and each.runs]

    def prove(self, marks: bool) -> None:
        """Fix every cell to its value in the answer, each time by refuting the opposite value."""
        reasoner, prober, answer = self._reasoner, self._prober, self._answer
        assignment = prober.start()
        if marks:
            assignment = prober.settle(assignment, mask_of(self._puzzle.shading | self._puzzle.dotted))
        while open_cells := reasoner.open_cells(assignment):
            before = assignment
            for cell in open_cells:
                self._check_budget()
                if not assignment.known >> cell & 1 and prober.fails(assignment, cell, LOOKAHEAD):
                    assignment = prober.settle(assignment, 1 << cell)
            if assignment is before:
                _, branch = self._look_ahead(assignment)
                self._refute(reasoner.propagate(assignment, branch & ~answer, branch & answer))
                assignment = prober.settle(assignment, branch)

    def _refute(self, root: Assignment | None) -> None:
        """Show by depth-first search that no answer extends `root`."""
        reasoner, pending = self._reasoner, [root]
        while pending:
            assignment, branch = self._look_ahead(pending.pop())
            if assignment and branch:
                pending += reasoner.propagate(assignment, shade=branch), reasoner.propagate(assignment, unshade=branch)
            elif assignment and not broken_rules(self._puzzle, frozenset(cells_in(assignment.shaded))):
                raise EngineError("reasoning found a second answer that the solvers ruled out")

    def _look_ahead(self, assignment: Assignment | None) -> tuple[Assignment | None, int]:
        """Probe each open cell both ways until no probe fails.

        Return the assignment that results, or None at a contradiction, and the bit of the cell whose two probes settle
        most. That bit is 0 if no cell is open.
        """
        reasoner, before, branch = self._reasoner, None, 0
        while assignment and assignment is not before:
            before, best, branch = assignment, 0, 0
            for cell in reasoner.open_cells(assignment):
                if assignment is None:
                    continue
                known = assignment.known
                if known >> cell & 1:
                    continue
                self._check_budget()
                self._prober.probes += 2
                shaded = reasoner.propagate(assignment, shade=1 << cell)
                unshaded = reasoner.propagate(assignment, unshade=1 << cell)
                if not (shaded and unshaded):
                    assignment = shaded or unshaded
                elif (score := (shaded.known ^ known).bit_count() * (unshaded.known ^ known).bit_count()) > best:
                    best, branch = score, 1 << cell
        return assignment, branch

    def _check_budget(self) -> None:
        if self._prober.probes + sum([each.runs for each in self._running]) // _RUNS_PER_PROBE > self._max_probes:
            raise _OutOfBudgetError
