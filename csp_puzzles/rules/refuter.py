"""Explanations of what a strong propagator finds, in the steps of weak ones that a player can follow.

The method is DPLL with lookahead. The weak propagators are run forwards until one fails. Where they are stuck, one
value of a cell is refuted in the same way, and the other value becomes the next step.
"""

from collections.abc import Iterator, Sequence

from csp_puzzles.core.bitboard import bitboard_of, cells_in
from csp_puzzles.core.board import Board
from csp_puzzles.core.errors import EngineError
from csp_puzzles.rules.chains import by_contradiction, chained, sliced, touching_failure
from csp_puzzles.rules.propagator import Propagator, Reason, Technique, neighbour_steps

_COST_OF_A_SPLIT = 1000
_MAX_CELLS_COMPARED = 8  # a large room may settle hundreds at once, and each costs a fixpoint to judge


class Refuter:
    """Forward chaining over some propagators, the plainest first, and the rule that shaded cells do not touch."""

    def __init__(self, board: Board, parts: Sequence[Propagator]) -> None:
        self._board, self._bits, self._parts = board, bitboard_of(board), parts

    def steps(self, shaded: int, unshaded: int) -> Iterator[Reason]:
        """Yield the steps that follow with no assumption. The last is a contradiction if they meet one."""
        while True:
            before = shaded, unshaded
            for step in self._next_steps(shaded, unshaded):
                yield step
                if not step.cells:
                    return
                shaded, unshaded = step.applied(shaded, unshaded)
            if (shaded, unshaded) == before:
                return

    def _next_steps(self, shaded: int, unshaded: int) -> Iterator[Reason]:
        if touching := touching_failure(self._board, shaded):
            return iter([touching])
        deductions = []
        for part in self._parts:
            if (deduction := part.propagate(shaded, unshaded)) is None:
                return iter(part.failure(shaded, unshaded).links)
            deductions.append(deduction)
        if self._bits.next_to(shaded) & ~unshaded:
            return neighbour_steps(self._board, shaded, unshaded)
        for part, deduction in zip(self._parts, deductions):
            if deduction[0] & ~shaded or deduction[1] & ~unshaded:
                return part.explain(self._board, shaded, unshaded, deduction)
        return iter(())

    def failure(self, shaded: int, unshaded: int) -> Reason:
        """Return why no shading of the open cells satisfies all the parts. The caller must know that none does."""
        links = []
        while True:
            for step in self.steps(shaded, unshaded):
                links.append(step)
                if not step.cells:
                    return chained(self._board, sliced(links))
                shaded, unshaded = step.applied(shaded, unshaded)
            links.append(self._split(shaded, unshaded))
            shaded, unshaded = links[-1].applied(shaded, unshaded)

    def reasons(self, shaded: int, unshaded: int, shade: int, unshade: int, technique: Technique) -> Iterator[Reason]:
        """Yield why these cells are settled so, the plainest first. A step by contradiction has this technique."""
        while shade | unshade:
            steps = self._direct_steps(shaded, unshaded, shade, unshade)
            if not steps:
                cells = [1 << cell for cell in cells_in(shade | unshade)[:_MAX_CELLS_COMPARED]]
                cell = min(cells, key=lambda each: self._cost(shaded | each & unshade, unshaded | each & shade))
                steps = [self._by_contradiction(shaded, unshaded, cell, bool(cell & shade), technique)]
            for step in steps:
                yield step
                shaded, unshaded = step.applied(shaded, unshaded)
                shade, unshade = shade & ~step.cells, unshade & ~step.cells

    def _direct_steps(self, shaded: int, unshaded: int, shade: int, unshade: int) -> list[Reason]:
        """Return the steps of the simplest kind that settles any of these cells with no assumption."""
        if self._bits.next_to(shaded) & unshade:
            return list(neighbour_steps(self._board, shaded, ~unshade))
        for part in self._parts:
            found = part.propagate(shaded, unshaded)
            if found and (found[0] & shade or found[1] & unshade):
                return list(part.explain(self._board, shaded, unshaded, (found[0] & shade, found[1] & unshade, False)))
        return []

    def _by_contradiction(self, shaded: int, unshaded: int, cell: int, is_shaded: bool, technique: Technique) -> Reason:
        failure = self.failure(shaded, unshaded | cell) if is_shaded else self.failure(shaded | cell, unshaded)
        return by_contradiction(cell, is_shaded, failure, technique)

    def _split(self, shaded: int, unshaded: int) -> Reason:
        """Refute the cheaper value of the cell whose two values are cheapest to refute."""
        scope, choices = 0, []
        for part in self._parts:
            scope |= part.scope
        for cell in cells_in(scope & ~(shaded | unshaded)):
            if_shaded, if_unshaded = self._cost(shaded | 1 << cell, unshaded), self._cost(shaded, unshaded | 1 << cell)
            choices.append((if_shaded + if_unshaded, 1 << cell, if_unshaded < if_shaded))
        if not choices:
            raise EngineError("a constraint that was found to fail can be met")
        _, one, is_shaded = min(choices)
        return self._by_contradiction(shaded, unshaded, one, is_shaded, "trial")

    def _cost(self, shaded: int, unshaded: int) -> int:
        """Estimate the length of a refutation: its rounds or, where propagation is stuck, the cells that stay open."""
        rounds, before = 0, -1
        while (known := shaded | unshaded) != before:
            if shaded & (unshaded | self._bits.next_to(shaded)):
                return rounds
            before, shade, unshade = known, 0, self._bits.next_to(shaded)
            for place, part in enumerate(self._parts):
                if (found := part.propagate(shaded, unshaded)) is None:
                    return rounds + place
                shade, unshade = shade | found[0], unshade | found[1]
            shaded, unshaded, rounds = shaded | shade, unshaded | unshade, rounds + len(self._parts)
        return _COST_OF_A_SPLIT + (self._bits.all ^ known).bit_count()
