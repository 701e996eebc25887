"""Propagation of one row or column whose unshaded numbers must differ, and whose shaded cells do not touch.

Each of those conditions is about two cells, so the line is a 2-SAT problem. Its backbone (the *patterns*, which it
settles with nothing known) is found once by probing, and all else follows by unit propagation.
"""

from collections.abc import Iterable, Iterator
from functools import cached_property

from csp_puzzles.core.bitboard import cells_in, mask_of
from csp_puzzles.core.board import Board
from csp_puzzles.rules.chains import by_contradiction, cell_names
from csp_puzzles.rules.constraint import Constraint
from csp_puzzles.rules.propagator import Deduction, Propagator, Reason, neighbour_reason
from csp_puzzles.rules.refuter import Refuter


class AllDifferentPropagator(Propagator):
    def __init__(self, board: Board, constraint: Constraint, word: str, repeated: dict[int, list[int]]) -> None:
        self._board, self._word = board, word
        self._value_of = {mask_of(cells): value for value, cells in repeated.items()}
        self._twins, self.scope = list(self._value_of), sum(self._value_of)
        self._step, self._line = constraint.cells[1] - constraint.cells[0], mask_of(constraint.cells)
        self._shade = self._unshade = 0
        self._find_patterns()

    def _find_patterns(self) -> None:
        for group in self._twins:
            self._unshade |= self._between(group)
        # Any other pattern passes through two repeated numbers that stand side by side.
        touching = self.scope & self._beside(self.scope)
        groups = [group for group in self._twins if group & touching]
        cells = sum(groups)
        for cell in cells_in(cells | self._beside(cells)):
            one = 1 << cell
            if one & cells and self._unit_propagate(0, one, groups) is None:
                self._shade |= one
            elif self._unit_propagate(one, 0, groups) is None:
                self._unshade |= one

    def _beside(self, cells: int) -> int:
        return (cells << self._step | cells >> self._step) & self._line

    def _between(self, cells: int) -> int:
        return cells << self._step & cells >> self._step

    def _unit_propagate(self, shaded: int, unshaded: int, groups: Iterable[int]) -> tuple[int, int] | None:
        step, line, before = self._step, self._line, -1
        while shaded != before:
            before = shaded
            unshaded |= (shaded << step | shaded >> step) & line
            for group in groups:
                if shown := unshaded & group:
                    if shown & shown - 1:
                        return None
                    shaded |= group ^ shown
            if shaded & unshaded:
                return None
        return shaded, unshaded

    def propagate(self, shaded: int, unshaded: int) -> Deduction:
        found = self._unit_propagate(
            shaded & self.scope | self._shade, unshaded & self.scope | self._unshade, self._twins
        )
        if found is None:
            return None
        return *found, not self.scope & ~(found[0] | found[1])

    def reasons(self, shaded: int, unshaded: int, shade: int, unshade: int) -> Iterator[Reason]:
        while shade | unshade:
            reason = self._plain_reason(shaded, unshaded, shade, unshade) or self._pattern(
                shaded, unshaded, shade, unshade
            )
            yield reason
            shaded, unshaded = shaded | reason.cells & shade, unshaded | reason.cells & unshade
            shade, unshade = shade & ~reason.cells, unshade & ~reason.cells

    def _plain_reason(self, shaded: int, unshaded: int, shade: int, unshade: int) -> Reason | None:
        """Return a reason for some of these cells that rests on a single known cell, if there is one."""
        if causes := shaded & self._beside(unshade):
            cell = cells_in(causes)[0]
            return neighbour_reason(self._board, cell, unshade & self._beside(1 << cell))
        return next(self._twin_steps.reasons(shaded, unshaded, shade, 0), None)

    @cached_property
    def _twin_steps(self) -> "_TwinSteps":
        return _TwinSteps(self._board, self._word, self._value_of)

    def _pattern(self, shaded: int, unshaded: int, shade: int, unshade: int) -> Reason:
        for group, value in self._value_of.items():
            if sandwiched := unshade & self._between(group):
                cell = cells_in(sandwiched)[0]
                ends = self._beside(1 << cell)
                words = f"one of the {value}s on either side, at {cell_names(self._board, ends)}, is shaded"
                return Reason(1 << cell, words, ends, "sandwich")
            for cell in cells_in(group & group >> self._step):
                pair = 1 << cell | 1 << cell + self._step
                if others := shade & group & ~pair:
                    words = (
                        f"one of the {value}s at {cell_names(self._board, pair)} is unshaded, since they share an edge"
                    )
                    return Reason(others, words, pair, "pair")
        one = 1 << cells_in(shade & self._shade | unshade & self._unshade or shade | unshade)[0]
        failure = self.failure(shaded | one & unshade, unshaded | one & shade)
        return by_contradiction(one, bool(one & shade), failure, "repeats")

    def failure(self, shaded: int, unshaded: int) -> Reason:
        return Refuter(self._board, [self._twin_steps]).failure(shaded, unshaded)


class _TwinSteps(Propagator):
    """The weak propagator that explains a line's deductions: an unshaded number shades its repeats."""

    def __init__(self, board: Board, word: str, value_of: dict[int, int]) -> None:
        self._board, self._word, self._value_of, self.scope = board, word, value_of, sum(value_of)

    def propagate(self, shaded: int, unshaded: int) -> Deduction:
        shade = 0
        for group in self._value_of:
            if shown := group & unshaded:
                if shown & shown - 1:
                    return None
                shade |= group ^ shown
        return shade, 0, False

    def reasons(self, shaded: int, unshaded: int, shade: int, unshade: int) -> Iterator[Reason]:
        for group, value in self._value_of.items():
            if (shown := group & unshaded) and group & shade:
                words = f"its {self._word} has an unshaded {value} at {cell_names(self._board, shown)}"
                yield Reason(group & shade, words, shown, "twin")

    def failure(self, shaded: int, unshaded: int) -> Reason:
        group = max(self._value_of, key=lambda each: (each & unshaded).bit_count())
        names = cell_names(self._board, group & unshaded)
        words = f"the {self._value_of[group]}s at {names} would be unshaded in one {self._word}"
        return Reason(0, words, group & unshaded)
