"""Numbering of a board so that no unshaded number repeats in a line, and each shaded one repeats another.

Numbering the unshaded cells is an edge colouring of a bipartite graph, whose vertices are the rows and the columns. A
cell for which no value is free gets one by swapping two values along a Kempe chain.
"""

from collections.abc import Collection, Iterator, Sequence
from functools import cached_property
from typing import Any

from csp_puzzles.core.board import Shading
from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.rules.clue_scheme import ClueScheme
from csp_puzzles.rules.constraint import Numbers, Shaded
from csp_puzzles.rules.numbering import Edit, Numbering

_TRIES_AT_A_SQUARE = 20


class LatinNumbering(Numbering[ClueScheme]):
    @cached_property
    def _values(self) -> Sequence[int]:
        return self.scheme.values(self.draft, 0) if self.preferences.only is None else sorted(self.preferences.only)

    def choose(self, shaded: Shaded) -> dict[int, Any] | None:
        tries = (self.refit(self.draft.numbers, shaded, self.draft.hidden) for _ in range(_TRIES_AT_A_SQUARE))
        return next((values for values in tries if values is not None), None)

    def refit(self, values: Numbers, shaded: Shaded, flipped: Collection[int]) -> dict[int, Any] | None:
        cells = sorted(self.draft.hidden.intersection(flipped))
        shown = {cell: value for cell, value in values.items() if cell not in shaded and cell not in cells}
        if not self._colour(shown, [cell for cell in cells if cell not in shaded], shaded):
            return None
        for cell in filter(shaded.__contains__, cells):
            shown[cell] = self._repeat(shown, shaded, cell, favoured=0)
        return {cell: value for cell, value in shown.items() if values.get(cell) != value}

    def vary(self, values: Numbers, shaded: Shaded, cell: int, favoured: int) -> dict[int, Any] | None:
        board, hidden = self.draft.board, self.draft.hidden
        near = [cell] if cell in shaded else [*board.neighbours[cell], *board.diagonals[cell]]
        if not (choices := [other for other in near if other in shaded and other in values]):
            return None
        if (cell := self.rng.pick(choices)) in hidden:
            return {cell: self._repeat(values, shaded, cell, favoured)}
        # A given number is shaded, so a cell in line with it gets the same number.
        free = [other for ray in board.rays[cell] for other in ray if other in hidden and other not in shaded]
        twin = self.rng.pick(free or [cell])
        seen = [values.get(other) for ray in board.rays[twin] for other in ray if other not in shaded]
        return {twin: values[cell]} if free and values[cell] not in seen else None

    def edits_against(self, answer: Shading, other: Shading) -> Iterator[Edit]:
        unshaded = {cell: value for cell, value in self.draft.numbers.items() if cell not in answer | other}
        for cell in sorted(answer - other):
            yield from ({cell: value} for value in self._in_line(unshaded, cell))

    def corrected(self, shaded: Shading) -> Puzzle:
        shown = {cell: value for cell, value in self.draft.numbers.items() if cell not in shaded}
        while True:
            repeats = {cell: self._in_line(shown, cell).count(shown[cell]) for cell in shown}
            if not any(repeats.values()):
                return self.draft.edited(shown)
            worst = max(repeats, key=repeats.__getitem__)
            taken = set(self._in_line(shown, worst))
            shown[worst] = next(value for value in (*self._values, *range(1, len(taken) + 2)) if value not in taken)

    def _in_line(self, shown: Numbers, cell: int) -> list[int]:
        return [shown[other] for ray in self.draft.board.rays[cell] for other in ray if other in shown]

    def _repeat(self, shown: Numbers, shaded: Shaded, cell: int, favoured: int) -> int:
        """Return a number for a shaded cell: one of its row or column, from a `favoured` cell more often than not."""
        board, rng, values = self.draft.board, self.rng, self._in_line(shown, cell)
        others = [other for ray in board.rays[cell] for other in ray if other in shown and other not in shaded]
        if self.preferences.only is not None or self.suits_variant:
            others = [other for other in others if self.can_stand(cell, shown[other], shaded)]
        if rng.chance(self.preferences.close_percent / 100):
            others = [other for other in others if other in board.neighbours[cell]] or others
        if rng.chance(0.8):  # a number that is repeated only once reveals least
            others = [other for other in others if values.count(shown[other]) == 1] or others
        if favoured and rng.chance(0.75):
            others = [other for other in others if favoured >> other & 1] or others
        return int(shown[rng.pick(others)]) if others else self._values[0]

    def _colour(self, shown: dict[int, int], cells: Sequence[int], shaded: Shaded) -> bool:
        """Add these cells to `shown` so that no number repeats in a line, and return whether that could be done.

        Each value is drawn independently, so the result shows no trace of a Latin square.
        """
        board, rng = self.draft.board, self.rng
        holder: list[dict[int, int]] = [{} for _ in range(board.height + board.width)]  # by line and value

        def lines(cell: int) -> tuple[dict[int, int], dict[int, int]]:
            return holder[cell // board.width], holder[board.height + cell % board.width]

        def write(cell: int, value: int) -> None:
            row, column = lines(cell)
            shown[cell], row[value], column[value] = value, cell, cell

        for cell, value in shown.items():
            write(cell, value)
        if sum(map(len, holder)) < 2 * len(shown):
            return False  # given numbers clash, and a chain through them would have no end
        for cell in rng.shuffled(cells):
            row, column = lines(cell)
            if free := [value for value in self._values if value not in row and value not in column]:
                suiting = [value for value in free if self.can_stand(cell, value, shaded)] if self.suits_variant else []
                write(cell, rng.pick(suiting or free))
                continue
            lacking = [[value for value in self._values if value not in line] for line in (row, column)]
            if not all(lacking):
                return False
            # Take a value that the row lacks, and swap it with one that the column lacks all along the Kempe chain.
            one, other = map(rng.pick, lacking)
            chain, value, line = list[int](), one, column
            while value in line:
                chain.append(line[value])
                value, line = one + other - value, lines(chain[-1])[len(chain) % 2 == 0]
            if not self.draft.hidden.issuperset(chain):
                return False
            for each in chain:
                for line in lines(each):
                    del line[shown[each]]
            for each in chain:
                write(each, one + other - shown[each])
            write(cell, one)
        return True
