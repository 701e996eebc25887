"""What one Usowan room allows, given the cells known."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import NamedTuple

from csp_puzzles.core.board import Board
from csp_puzzles.logic.position import SHADED, UNSHADED, Finding, Rule

# A table has 2 ** n rows. Numbers that share more open cells than this are each read on their own.
_MOST_TABLE_CELLS = 18


class _Table(NamedTuple):
    """Every shading of some open cells, one a bit: those with no false number, and those with one."""

    cells: list[int]
    no_liar: int
    one_liar: int


@cache
def _columns(count: int) -> list[int]:
    """For each of `count` cells, the rows of a table in which it is shaded."""
    if not count:
        return []
    half = 1 << count - 1
    return [*[column | column << half for column in _columns(count - 1)], (1 << half) - 1 << half]


class RoomRule(Rule):
    def __init__(self, board: Board, numbers: Mapping[int, int]) -> None:
        self._board, self._numbers = board, numbers
        super().__init__(list(numbers), sorted({other for cell in numbers for other in board.neighbours[cell]}))

    def _work_out(self, cells: bytearray) -> Sequence[Finding] | None:
        tables = [self._table(cells, numbers) for numbers in self._linked_numbers(cells)]
        must_lie = [table for table in tables if not table.no_liar]
        may_lie = [table for table in must_lie or tables if table.one_liar]
        if len(must_lie) > 1 or not may_lie:
            return None
        found = []
        for table in tables:
            rows = table.one_liar if table in may_lie else 0
            if may_lie != [table]:
                rows |= table.no_liar
            for cell, column in zip(table.cells, _columns(len(table.cells))):
                if not rows & column:
                    found.append((cell, UNSHADED))
                elif not rows & ~column:
                    found.append((cell, SHADED))
        # Numbers that are read on their own may share a cell, and may disagree on it.
        return list(dict(found).items()) if len(dict(found)) == len(set(found)) else None

    def _open_around(self, cells: bytearray, numbers: Sequence[int]) -> set[int]:
        return {other for cell in numbers for other in self._board.neighbours[cell] if not cells[other]}

    def _linked_numbers(self, cells: bytearray) -> list[list[int]]:
        sets: list[tuple[list[int], set[int]]] = []
        for cell in self._numbers:
            numbers, around = [cell], self._open_around(cells, [cell])
            for other in [each for each in sets if each[1] & around]:
                sets.remove(other)
                numbers, around = other[0] + numbers, other[1] | around
            sets.append((numbers, around))
        small = [numbers for numbers, around in sets if len(around) <= _MOST_TABLE_CELLS]
        return small + [[cell] for numbers, around in sets if len(around) > _MOST_TABLE_CELLS for cell in numbers]

    def _table(self, cells: bytearray, numbers: Sequence[int]) -> _Table:
        around = sorted(self._open_around(cells, numbers))
        column = dict(zip(around, _columns(len(around))))
        everything = (1 << (1 << len(around))) - 1
        no_liar, one_liar = everything, 0
        for cell in numbers:
            counts = [everything]  # the rows in which 0, 1, … of its neighbours are shaded
            for other in self._board.neighbours[cell]:
                shaded = column.get(other, everything if cells[other] == SHADED else 0)
                counts = [same & ~shaded | fewer & shaded for same, fewer in zip([*counts, 0], [0, *counts])]
            true = counts[self._numbers[cell]] if self._numbers[cell] < len(counts) else 0
            no_liar, one_liar = no_liar & true, one_liar & true | no_liar & ~true
        return _Table(around, no_liar, one_liar)

    def explain(self, cells: bytearray, finding: Finding | None) -> str:
        alone = {cell: self._table(cells, [cell]) for cell in self._numbers}
        false = [cell for cell, table in alone.items() if not table.no_liar]
        may_lie = [cell for cell, table in alone.items() if table.one_liar]
        room = f"the room of {self._name(self.numbered[0])}"
        if finding is None:
            if len(false) > 1:
                return f"{self._name(false[0])} and {self._name(false[1])} would both be false, in one room"
            return f"{room} would have {'more than one' if may_lie else 'no'} false number"
        cell, state = finding
        for number, table in alone.items():
            if cell not in table.cells:
                continue
            column = _columns(len(table.cells))[table.cells.index(cell)]
            against = ~column if state == SHADED else column
            if may_lie == [number] and not table.one_liar & against:
                why = "its room's only number" if len(alone) == 1 else "the last in its room that can be false"
                return f"{self._name(number)} is {why}, and would otherwise be true"
            if false and false != [number] and not table.no_liar & against:
                need = "needs every open cell beside it" if state == SHADED else "needs no more shaded cells"
                return f"{self._name(false[0])} is false, so {self._name(number)} is true, and it {need}"
        otherwise = cells[:]
        otherwise[cell] = UNSHADED if state == SHADED else SHADED
        return f"otherwise {self.explain(otherwise, None)}"

    def _name(self, cell: int) -> str:
        return f"the {self._numbers[cell]} at {self._board.name(cell)}"
