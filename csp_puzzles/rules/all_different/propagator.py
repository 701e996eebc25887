"""This module propagates one row or column whose unshaded numbers must differ, and whose shaded cells do not touch.

Each of those conditions is about two cells, so the line is a 2-SAT problem. Its backbone (the *patterns*, which it
settles with nothing known) is found once by probing, and all else follows by unit propagation.
"""

from collections.abc import Iterable, Iterator

from csp_puzzles.core.bitboard import cells_in, mask_of
from csp_puzzles.core.board import Board
from csp_puzzles.core.phrases import joined
from csp_puzzles.rules.constraint import Constraint
from csp_puzzles.rules.propagator import Deduction, Propagator, Reason, neighbour_reason


class AllDifferentPropagator(Propagator):
    def __init__(self, board: Board, constraint: Constraint, word: str, repeated: dict[int, list[int]]) -> None:
        self._board, self._constraint, self._word = board, constraint, word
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
        for group, value in self._value_of.items():
            if (shown := group & unshaded) and group & shade:
                words = f"its {self._word} has an unshaded {value} at {self._names(shown)}"
                return Reason(group & shade, words, shown, "twin")
        return None

    def _pattern(self, shaded: int, unshaded: int, shade: int, unshade: int) -> Reason:
        for group, value in self._value_of.items():
            if sandwiched := unshade & self._between(group):
                cell = cells_in(sandwiched)[0]
                ends = self._beside(1 << cell)
                words = f"one of the {value}s on either side, at {self._names(ends)}, is shaded"
                return Reason(1 << cell, words, ends, "sandwich")
            for cell in cells_in(group & group >> self._step):
                pair = 1 << cell | 1 << cell + self._step
                if others := shade & group & ~pair:
                    words = f"one of the {value}s at {self._names(pair)} is unshaded, since they share an edge"
                    return Reason(others, words, pair, "pair")
        one = 1 << cells_in(shade & self._shade | unshade & self._unshade or shade | unshade)[0]
        failure = self.failure(shaded | one & unshade, unshaded | one & shade)
        return Reason(one, f"otherwise {failure.words}", failure.rests_on & ~one, "repeats")

    def failure(self, shaded: int, unshaded: int) -> Reason:
        """Propagate the line one cell at a time, and tell the links that the contradiction needs."""
        links: list[tuple[Reason, str]] = []
        while not (end := self._shown_twice(unshaded)):
            open_cells = self.scope & ~(shaded | unshaded)
            if touching := shaded & self._beside(shaded):
                first = touching & -touching
                pair = first | first << self._step
                end = Reason(0, f"two shaded cells would touch, at {self._names(pair)}", pair)
                break
            # A cell that both rules bear on is told as unshaded, and then shows its number twice.
            link = self._plain_reason(shaded & self._line, unshaded, open_cells, open_cells)
            if link is None:
                return Reason(
                    0, f"{self._constraint.name(self._board)} could not lose its repeated numbers", self.scope
                )
            if link.technique == "twin":
                shaded |= link.cells
                links.append((link, "shaded"))
            else:
                unshaded |= link.cells
                links.append((link, "unshaded"))
        words, wanted, made = [end.words], end.rests_on, 0
        for link, state in reversed(links):
            if cells := link.cells & wanted:
                source = self._names(link.rests_on)
                why = f"beside {source}" if state == "unshaded" else f"repeating {source}"
                words.insert(0, f"{self._names(cells)}, {why}, would be {state}")
                wanted, made = wanted | link.rests_on, made | cells
        return Reason(0, ", so ".join(words), wanted & ~made)

    def _shown_twice(self, unshaded: int) -> Reason | None:
        for group, value in self._value_of.items():
            shown = group & unshaded
            if shown.bit_count() > 1:
                words = f"the {value}s at {self._names(shown)} would be unshaded in one {self._word}"
                return Reason(0, words, shown)
        return None

    def _names(self, cells: int) -> str:
        return joined(map(self._board.name, cells_in(cells)), most=4)
