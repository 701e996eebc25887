"""This module propagates one room with a liar, by truth tables over the open cells beside its numbers."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from csp_puzzles.core.bitboard import bitboard_of, cells_in, mask_of
from csp_puzzles.core.board import Board
from csp_puzzles.core.phrases import joined
from csp_puzzles.rules.constraint import Constraint, number_name
from csp_puzzles.rules.liars.truth_tables import Number, Table, linked, table_of
from csp_puzzles.rules.propagator import Deduction, Propagator, Reason

_MOST_NAMED = 4


class LiarRoomPropagator(Propagator):
    def __init__(self, board: Board, constraint: Constraint) -> None:
        self._board, self._first, self._values = board, constraint.cells[0], dict(constraint.numbers)
        self._beside = beside = bitboard_of(board).beside
        self._numbers = [(cell, beside[cell], value) for cell, value in constraint.numbers]
        self.scope = 0
        for _, around, _ in self._numbers:
            self.scope |= around

    @property
    def name(self) -> str:
        return f"the room at {self._board.name(self._first)}"

    def _undecided(self, shaded: int, unshaded: int) -> list[Number]:
        """Return the room's numbers, but for those that are settled and true."""
        open_cells = self.scope & ~(shaded | unshaded)
        undecided = []
        for cell, around, value in self._numbers:
            need = value - (around & shaded).bit_count()
            if need or around & open_cells:
                undecided.append(Number(cell, around & open_cells, need))
        return undecided

    def propagate(self, shaded: int, unshaded: int) -> Deduction:
        tables = list(map(table_of, linked(self._undecided(shaded, unshaded))))
        must_lie = [table for table in tables if not table.no_liar]
        may_lie = [table for table in must_lie or tables if table.one_liar]
        if len(must_lie) > 1 or not may_lie:
            return None
        shade = unshade = 0
        for table in tables:
            if len(may_lie) == 1:
                rows = table.one_liar if table is may_lie[0] else table.no_liar
            else:
                rows = table.one_liar | table.no_liar
            found = table.agreed(rows)
            shade, unshade = shade | found[0], unshade | found[1]
        if shade & unshade:  # numbers that are read on their own may disagree on a cell
            return None
        return shade, unshade, not self.scope & ~(shaded | unshaded | shade | unshade)

    def reasons(self, shaded: int, unshaded: int, shade: int, unshade: int) -> Iterator[Reason]:
        numbers, known, left = self._undecided(shaded, unshaded), shaded | unshaded, shade | unshade
        false = [number for number in numbers if number.is_false]
        if false:
            for number in numbers:
                cells = number.open & left
                if cells and not number.is_false and number.need in (0, number.open.bit_count()):
                    need = "needs every open cell beside it" if number.need else "needs no more shaded cells"
                    words = f"{self._is_false(false[0], 'is')}, so {self._names([number])} is true, and it {need}"
                    yield Reason(cells, words, self._rests_on([false[0].cell, number.cell], known), "liar-found")
                    left ^= cells
        if left and len(numbers) == 1:
            why = "its room's only number" if len(self._values) == 1 else "the last in its room that can be false"
            words = f"{self._names(numbers)} is {why}, and would otherwise be true"
            yield Reason(left, words, self._rests_on(self._values, known), "last-liar")
            return
        for cell in cells_in(left):
            one = 1 << cell
            failure = self.failure(shaded | one & unshade, unshaded | one & shade)
            yield Reason(one, f"otherwise {failure.words}", failure.rests_on & ~one, "one-liar")

    def failure(self, shaded: int, unshaded: int) -> Reason:
        numbers, known = self._undecided(shaded, unshaded), shaded | unshaded
        if not (first := _clash(numbers)):
            if len(self._values) == 1:
                words = f"{self._names_at(self._values)}, its room's only number, would be true"
            elif numbers:
                words = f"{self._names(numbers)} could not hold exactly one false number"
            else:
                words = f"{self.name} would have no false number, as {self._names_at(self._values)} would be true"
            return Reason(
                0, words if self._values else f"{self.name} has no number", self._rests_on(self._values, known)
            )
        if second := _clash([number for number in numbers if number not in first]):
            blamed = [*first, *second]
            words = f"{self._has_liar(first)}, and {self._has_liar(second)}: two false numbers in one room"
        else:
            blamed = list(_minimal(numbers, lambda table: not table.no_liar | table.one_liar)) or numbers
            words = f"two of {self._names(blamed)} would be false, in one room"
        return Reason(0, words, self._rests_on([number.cell for number in blamed], known))

    def _has_liar(self, clash: Sequence[Number]) -> str:
        if len(clash) == 1:
            return self._is_false(clash[0], "would be")
        return f"{self._names(clash)} could not {'both' if len(clash) == 2 else 'all'} be true"

    def _is_false(self, number: Number, verb: str) -> str:
        most = self._values[number.cell] - number.need + number.open.bit_count()
        if number.need < 0:
            why = "it has too many shaded neighbours"
        else:
            why = f"at most {most} beside it can be shaded" if most else "no cell beside it can be shaded"
        return f"{self._names([number])} {verb} false ({why})"

    def _names(self, numbers: Iterable[Number]) -> str:
        return self._names_at([number.cell for number in numbers])

    def _names_at(self, cells: Iterable[int]) -> str:
        return joined([number_name(self._board, cell, self._values[cell]) for cell in cells], most=_MOST_NAMED)

    def _rests_on(self, cells: Iterable[int], known: int) -> int:
        numbers = mask_of(cells)
        return numbers | bitboard_of(self._board).next_to(numbers) & known


def _clash(numbers: Sequence[Number]) -> Sequence[Number]:
    """Return a minimal set of numbers that cannot all be true, which is empty if they all can."""
    return [number for number in numbers if number.is_false][:1] or _minimal(numbers, lambda table: not table.no_liar)


def _minimal(numbers: Sequence[Number], fails: Callable[[Table], bool]) -> Sequence[Number]:
    for members in linked(numbers):
        if fails(table_of(members)):
            for number in members:
                fewer = [other for other in members if other is not number]
                if fails(table_of(fewer)):
                    members = fewer
            return members
    return ()
