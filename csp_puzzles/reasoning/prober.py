"""Failed-literal probing on a puzzle for which one answer is known.

If supposing a cell leads to a contradiction, the cell is the opposite. Users call such a probe a *trial*, and its level
says for how many rounds it may propagate. A probe that agrees with the known answer cannot fail, so only the opposite
value is ever probed.
"""

from functools import reduce
from operator import or_

from csp_puzzles.core.bitboard import EVERYWHERE, cells_in
from csp_puzzles.reasoning.reasoner import NO_ANSWER, Assignment, Reasoner

DIRECT = 2  # the last level with no probes
FIRST_PROBING = 3
HARDEST_BOUNDED = 5  # the last level that bounds a probe's rounds
LOOKAHEAD = 6
ROUNDS = {3: 0, 4: 1, 5: 2, LOOKAHEAD: 10**6}


class Prober:
    """Probing of one growing assignment, with a record of the probes that need not be repeated."""

    def __init__(self, reasoner: Reasoner, answer: int) -> None:
        self._reasoner, self._answer = reasoner, answer
        # A propagator that a support lets us skip cannot detect that a user's claim is false.
        self._supporting_answer = NO_ANSWER if reasoner.relies_on_claims else answer
        self._passed: dict[int, tuple[int, int, int]] = {}
        """For each passed probe, its level and the cells that must stay open and unanchored for it to remain valid."""
        self._growths_seen = len(reasoner.newly_watched)
        self.settled = 0
        """The cells that probes have settled."""
        self.probes = 0

    def start(self) -> Assignment:
        """Return the printed puzzle after propagation."""
        return self.add(self._reasoner.empty(), self._reasoner.all_slots)

    def add(self, assignment: Assignment, slots: int, goal: int = EVERYWHERE) -> Assignment:
        """Activate these slots, and propagate."""
        return self._checked(self._reasoner.propagate(assignment, add=slots, goal=goal))

    def settle(self, assignment: Assignment, cells: int, goal: int = EVERYWHERE) -> Assignment:
        """Fix these cells to their values in the answer, and propagate."""
        self.settled |= cells
        shade = cells & self._answer
        return self._checked(self._reasoner.propagate(assignment, shade, cells ^ shade, goal=goal))

    def after_change(self, cells: int) -> "Prober":
        """Return a prober for use once a constraint on these cells is added. It keeps the probes far from them."""
        other = Prober(self._reasoner, self._answer)
        other._passed, other._growths_seen = self._passed_clear_of(cells), self._growths_seen
        return other

    def _passed_clear_of(self, cells: int) -> dict[int, tuple[int, int, int]]:
        return {cell: passed for cell, passed in self._passed.items() if not passed[1] & cells}

    def _checked(self, assignment: Assignment | None) -> Assignment:
        if assignment is None or assignment.shaded & ~self._answer or assignment.unshaded & self._answer:
            raise self._reasoner.error("reasoning met a contradiction in a puzzle that has an answer")
        return assignment

    def fails(self, assignment: Assignment, cell: int, level: int) -> bool:
        """Return whether a probe of this level refutes the opposite of this open cell's value in the answer."""
        reasoner, as_shaded = self._reasoner, not self._answer >> cell & 1
        if level == FIRST_PROBING and not as_shaded:
            return False  # only a single constraint could fail, and its own propagator would have found that
        grown = reasoner.newly_watched
        if len(grown) > self._growths_seen:  # a probe may now wake a slot that it did not
            self._passed = self._passed_clear_of(reduce(or_, grown[self._growths_seen :]))
            self._growths_seen = len(grown)
        known = assignment.shaded | assignment.unshaded
        if passed := self._passed.get(cell):
            up_to, open_cells, adrift = passed
            if level <= up_to and not known & open_cells and not assignment.anchored & adrift:
                return False
        reasoner.deadline.check()
        self.probes += 1
        if (
            probe := reasoner.probe(assignment, cell, as_shaded, ROUNDS[level], answer=self._supporting_answer)
        ) is None:
            return True
        read, shaded, unshaded, is_fixpoint = probe
        new = shaded ^ assignment.shaded
        walls = reasoner.bits.wall(new, assignment.loose)[1] if new else 0
        depends_on = (read | walls | shaded | unshaded) & ~known
        self._passed[cell] = passed = LOOKAHEAD if is_fixpoint else level, depends_on, walls & ~assignment.anchored
        if is_fixpoint:  # then the probe of any wrong cell that it implied would pass as well
            for other in cells_in(shaded & ~self._answer | unshaded & self._answer):
                self._passed[other] = passed
        return False

    def exhaust(
        self, assignment: Assignment, level: int, among: int = EVERYWHERE, goal: int = EVERYWHERE, likely: int = 0
    ) -> Assignment:
        """Probe the cells `among` and `likely` until no probe of this level fails, or until `goal` is known.

        The order does not change the fixpoint, but most probes pass, so it pays to begin with those that may not: the
        `likely` cells, and then the cells near those that were settled since their own last probe.
        """
        bits, known = self._reasoner.bits, assignment.known
        among = (among | likely) & bits.all if level > DIRECT else 0
        waiting, recent = among & ~known, bits.around(known)
        while waiting and known & goal != goal:
            cell = (waiting & likely or waiting & recent or waiting).bit_length() - 1
            waiting ^= 1 << cell
            if self.fails(assignment, cell, level):
                assignment = self.settle(assignment, 1 << cell, goal)
                recent, known = recent & waiting | bits.around(assignment.known ^ known, 2), assignment.known
                waiting = among & ~known
        return assignment
