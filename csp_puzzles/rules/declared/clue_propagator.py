"""Propagation of one declared number, by constructive disjunction on its own cell.

The number's rules are propagated with that cell shaded and with it unshaded, and what both cases agree on is settled.
"""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property, reduce
from itertools import product
from operator import or_

from csp_puzzles.core.bitboard import bitboard_of
from csp_puzzles.core.board import Board
from csp_puzzles.rules.chains import chained, shade_word, sliced
from csp_puzzles.rules.declared.rule import Rule
from csp_puzzles.rules.propagator import Deduction, Propagator, Reason, neighbour_reason
from csp_puzzles.rules.refuter import Refuter


class DeclaredCluePropagator(Propagator):
    def __init__(self, board: Board, own: int, is_settled: bool, name: str, rules: Sequence[Rule]) -> None:
        """Split cases on `own`, the bit of the number's cell. It is 0 for a room's number, which has no cases.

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

    def _case(self, shaded: int, unshaded: int) -> Deduction:
        """Propagate the rules to a fixpoint, with the number's own cell known."""
        parts, before = self._parts, -1
        while (shaded | unshaded) != before:
            unshaded |= self._bits.next_to(shaded) & self.scope
            if shaded & unshaded:
                return None
            before, unmet = shaded | unshaded, []
            for part in parts:
                found = part.propagate(shaded, unshaded)
                self.scope |= part.scope
                if found is None:
                    return None
                shaded, unshaded = shaded | found[0], unshaded | found[1]
                if not found[2]:
                    unmet.append(part)
            parts = unmet
        return shaded, unshaded, not parts

    def entailing_cells(self, answer: int) -> int:
        return reduce(or_, [part.entailing_cells(answer) for part in self._parts], self._own)

    @cached_property
    def _refuter(self) -> Refuter:
        return Refuter(self._board, self._parts)

    def reasons(self, shaded: int, unshaded: int, shade: int, unshade: int) -> Iterator[Reason]:
        own, wanted = self._own, shade | unshade
        if wanted & own:
            step = self._own_step(shaded, unshaded, bool(own & shade))
            yield step
            (shaded, unshaded), wanted = step.applied(shaded, unshaded), wanted ^ own
        if own & ~(shaded | unshaded):
            yield from self._either_way(shaded, unshaded, wanted)
            return
        for step in self._refuter.steps(shaded, unshaded) if wanted else ():
            if step.cells & wanted:
                yield self._in_case(step._replace(cells=step.cells & wanted), shaded)
                if not (wanted := wanted & ~step.cells):
                    return

    def _own_step(self, shaded: int, unshaded: int, is_shaded: bool) -> Reason:
        own = self._own
        if beside := self._bits.next_to(own) & shaded:
            return neighbour_reason(self._board, beside.bit_length() - 1, own)
        wrong = self._refuter.failure(*((shaded, unshaded | own) if is_shaded else (shaded | own, unshaded)))
        words = f"if {self._name} is {shade_word(not is_shaded)}, {self._with_pronouns(wrong)}"
        return Reason(own, words, wrong.rests_on & ~own, "count", is_shaded)

    def _either_way(self, shaded: int, unshaded: int, wanted: int) -> Iterator[Reason]:
        """Yield the steps that follow whether the number's own cell is unshaded or shaded."""
        while wanted:
            cases = (shaded, unshaded | self._own), (shaded | self._own, unshaded)
            pairs = product(*[list(self._conclusions(*case, wanted)) for case in cases])
            one, other = next((one, other) for one, other in pairs if one.cells & other.cells & wanted)
            cells, rests_on = one.cells & other.cells & wanted, one.rests_on | other.rests_on | self._own
            step = Reason(cells, self._both_cases(one, other), rests_on & ~cells, "either-way", one.shaded)
            yield step
            (shaded, unshaded), wanted = step.applied(shaded, unshaded), wanted ^ cells

    def _conclusions(self, shaded: int, unshaded: int, wanted: int) -> Iterator[Reason]:
        """Yield each step of one case that settles a wanted cell, together with the steps that lead to it."""
        steps = []
        for step in self._refuter.steps(shaded, unshaded):
            steps.append(step)
            if step.cells & wanted:
                yield chained(self._board, sliced(steps))

    def failure(self, shaded: int, unshaded: int) -> Reason:
        own, refute = self._own, self._refuter.failure
        if not own & ~(shaded | unshaded):
            return self._in_case(refute(shaded, unshaded), shaded)
        if self._bits.next_to(own) & shaded:
            links = self.failure(shaded, unshaded | own).links
            return chained(self._board, [self._own_step(shaded, unshaded, is_shaded=False), *links])
        one, other = refute(shaded, unshaded | own), refute(shaded | own, unshaded)
        return Reason(0, self._both_cases(one, other), one.rests_on | other.rests_on | own)

    def _both_cases(self, unshaded: Reason, shaded: Reason) -> str:
        first, second = self._with_pronouns(unshaded), self._with_pronouns(shaded)
        return f"if {self._name} is unshaded, {first}; if it is shaded, {second}"

    def _with_pronouns(self, reason: Reason) -> str:
        """Return the words as they follow the number's name: "it" is then the number, and no longer the cell."""
        words = re.sub("^(shading )?it ", r"\1this cell ", reason.words)
        return re.sub(f"^(otherwise )?{re.escape(self._name)} ", r"\1it ", words)

    def _in_case(self, reason: Reason, shaded: int) -> Reason:
        """Return a reason that rests on the shade of the number's own cell, and names it where that is not given."""
        if reason.technique == "neighbour":
            return reason
        words = reason.words
        if self._has_cases:
            case = f"the {shade_word(shaded & self._own)}{self._name.removeprefix('the')}"
            words = re.sub(rf"{re.escape(self._name)}\b", case, words)
        chain = [self._in_case(link, shaded) for link in reason.chain]
        return reason._replace(words=words, rests_on=reason.rests_on | self._own, chain=chain)
