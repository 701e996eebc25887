"""This module propagates one declared number, by constructive disjunction on its own cell.

The number's rules are propagated with that cell shaded and with it unshaded, and what both cases agree on is settled.
"""

from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import product
from operator import or_

from csp_puzzles.core.bitboard import bitboard_of, cells_in
from csp_puzzles.core.board import Board
from csp_puzzles.rules.declared.rule import Rule
from csp_puzzles.rules.propagator import Deduction, Propagator, Reason, neighbour_reason


class DeclaredCluePropagator(Propagator):
    def __init__(self, board: Board, own: int, is_settled: bool, name: str, rules: Sequence[Rule]) -> None:
        """`own` is the bit of the number's cell, or 0 for a room's number, which has no cases.

        `is_settled` says that the genre gives every numbered cell the same shade, so hints need not name it.
        """
        self._board, self._bits, self._name, self._own = board, bitboard_of(board), name, own
        self._parts = [rule.propagator(board, name) for rule in rules]
        self.scope = 0
        for part in self._parts:
            self.scope |= part.scope
        self._has_cases = bool(self.scope & self._own) and not is_settled
        self.scope |= self._own

    @property
    def runs(self) -> int:
        return sum([part.runs for part in self._parts])

    def propagate(self, shaded: int, unshaded: int) -> Deduction:
        if not self._own & ~(shaded | unshaded):
            return self._case(shaded, unshaded)
        one, other = self._case(shaded | self._own, unshaded), self._case(shaded, unshaded | self._own)
        return (one[0] & other[0], one[1] & other[1], False) if one and other else one or other

    def _case(self, shaded: int, unshaded: int, reasons: list[Reason] | None = None) -> Deduction:
        """Propagate the rules with the number's own cell known.

        `reasons` gains the reason for each cell, and for any failure.
        """
        parts, before = self._parts, -1
        while (shaded | unshaded) != before:
            if reasons is not None:
                for cell in cells_in(shaded):
                    if beside := self._bits.beside[cell] & self.scope & ~(shaded | unshaded):
                        reasons.append(neighbour_reason(self._board, cell, beside))
                        unshaded |= beside
            unshaded |= self._bits.next_to(shaded) & self.scope
            if shaded & unshaded:
                if reasons is not None:
                    reasons.append(Reason(0, f"{self._name} would need two shaded cells that touch", self.scope))
                return None
            before, unmet = shaded | unshaded, []
            for part in parts:
                found = part.propagate(shaded, unshaded)
                self.scope |= part.scope
                if found is None:
                    if reasons is not None:
                        reasons.append(part.failure(shaded, unshaded))
                    return None
                if reasons is not None and (found[0] & ~shaded or found[1] & ~unshaded):
                    reasons += part.reasons(shaded, unshaded, found[0] & ~shaded, found[1] & ~unshaded)
                shaded, unshaded = shaded | found[0], unshaded | found[1]
                if not found[2]:
                    unmet.append(part)
            parts = unmet
        return shaded, unshaded, not parts

    def entailing_cells(self, answer: int) -> int:
        return reduce(or_, [part.entailing_cells(answer) for part in self._parts], self._own)

    def _reasons_of_case(self, shaded: int, unshaded: int) -> list[Reason]:
        reasons: list[Reason] = []
        self._case(shaded & self.scope, unshaded & self.scope, reasons)
        # A neighbour step rests on the shaded cell alone, and is worded from that.
        return [
            reason if reason.technique == "neighbour" else reason._replace(rests_on=reason.rests_on | self._own)
            for reason in reasons
        ]

    def reasons(self, shaded: int, unshaded: int, shade: int, unshade: int) -> Iterator[Reason]:
        own, wanted = self._own, shade | unshade
        if wanted & own and (beside := self._bits.next_to(own) & shaded):
            yield neighbour_reason(self._board, beside.bit_length() - 1, own)
            unshaded, wanted = unshaded | own, wanted ^ own
        elif wanted & own:
            wrong = self._reasons_of_case(shaded | own & unshade, unshaded | own & shade)[-1]
            words = f"if {self._name} is {'shaded' if own & unshade else 'unshaded'}, {self._as_it(wrong)}"
            yield Reason(own, words, wrong.rests_on & ~own, "count")
            shaded, unshaded, wanted = shaded | own & shade, unshaded | own & unshade, wanted ^ own
        if not own & ~(shaded | unshaded):
            for reason in self._reasons_of_case(shaded, unshaded):
                if reason.cells & wanted:
                    yield reason._replace(cells=reason.cells & wanted, words=self._with_case(reason, shaded))
            return
        cases = self._reasons_of_case(shaded, unshaded | own), self._reasons_of_case(shaded | own, unshaded)
        for one, other in product(*cases):
            if cells := one.cells & other.cells & wanted:
                words = self._both_cases(self._from_the_start(one, cases[0]), self._from_the_start(other, cases[1]))
                yield Reason(cells, words, (one.rests_on | other.rests_on) & ~cells, "either-way")

    def _from_the_start(self, reason: Reason, reasons: list[Reason]) -> Reason:
        """Return the reason with the step before it, where it rests on one cell that the case itself has settled."""
        for earlier in reasons[: reasons.index(reason)]:
            cell = earlier.cells & reason.rests_on
            if cell.bit_count() == 1 and reason.rests_on == cell | self._own:
                return reason._replace(words=f"{reason.words} (as {earlier.words})")
        return reason

    def _both_cases(self, unshaded: Reason, shaded: Reason) -> str:
        return f"if {self._name} is unshaded, {self._as_it(unshaded)}; if it is shaded, {self._as_it(shaded)}"

    def failure(self, shaded: int, unshaded: int) -> Reason:
        unshaded |= self._bits.next_to(shaded & self.scope) & self._own & ~shaded
        if not self._own & ~(shaded | unshaded):
            failure = self._reasons_of_case(shaded, unshaded)[-1]
            return failure._replace(words=self._with_case(failure, shaded))
        one, other = (
            self._reasons_of_case(shaded, unshaded | self._own)[-1],
            self._reasons_of_case(shaded | self._own, unshaded)[-1],
        )
        return Reason(0, self._both_cases(one, other), one.rests_on | other.rests_on)

    def _as_it(self, reason: Reason) -> str:
        return reason.words.replace("it is next to", "this cell is next to").replace(self._name, "it")

    def _with_case(self, reason: Reason, shaded: int) -> str:
        case = f"the {'shaded' if shaded & self._own else 'unshaded'}{self._name.removeprefix('the')}"
        return reason.words.replace(self._name, case) if self._has_cases else reason.words
