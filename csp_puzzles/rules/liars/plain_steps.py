"""The plain steps in a room with a liar, each of which reads one number at a time."""

from collections.abc import Iterable, Iterator

from csp_puzzles.core.bitboard import bitboard_of, mask_of
from csp_puzzles.core.board import Board
from csp_puzzles.core.phrases import joined
from csp_puzzles.rules.chains import shade_word
from csp_puzzles.rules.constraint import Constraint, number_name
from csp_puzzles.rules.liars.truth_tables import Number
from csp_puzzles.rules.propagator import Deduction, Propagator, Reason


class PlainSteps(Propagator):
    """The steps that read one number: if one is false the others are true, and if all but one are met it is false."""

    def __init__(self, board: Board, constraint: Constraint) -> None:
        self.board, self._first, self._values = board, constraint.cells[0], dict(constraint.numbers)
        beside = bitboard_of(board).beside
        self._numbers = [(cell, beside[cell], value) for cell, value in constraint.numbers]
        self.scope = 0
        for _, around, _ in self._numbers:
            self.scope |= around

    def unmet(self, shaded: int, unshaded: int) -> list[Number]:
        """Return the room's numbers, except those that are true and have no open neighbour."""
        open_cells = self.scope & ~(shaded | unshaded)
        unmet = []
        for cell, around, value in self._numbers:
            need = value - (around & shaded).bit_count()
            if need or around & open_cells:
                unmet.append(Number(cell, around & open_cells, need))
        return unmet

    def propagate(self, shaded: int, unshaded: int) -> Deduction:
        open_cells = self.scope & ~(shaded | unshaded)
        false = undecided = shade = unshade = 0
        for _, around, value in self._numbers:
            need, left = value - (around & shaded).bit_count(), around & open_cells
            if not 0 <= need <= (most := left.bit_count()):
                false += 1
            elif left:
                undecided += 1
                if not need:
                    unshade |= left
                elif need == most:
                    shade |= left
        if false:
            # A cell that two true numbers disagree about is reported as unshaded, and one of them is then false too.
            return None if false > 1 else (shade & ~unshade, unshade, not undecided)
        if undecided == 1 and (shade | unshade).bit_count() == 1:
            return unshade, shade, True
        return (0, 0, False) if undecided else None

    def reasons(self, shaded: int, unshaded: int, shade: int, unshade: int) -> Iterator[Reason]:
        numbers, known = self.unmet(shaded, unshaded), shaded | unshaded
        liar = next((number for number in numbers if number.is_false), None)
        if liar is None:
            yield self._last_liar(numbers[0], bool(shade), known)
            return
        for number in numbers:
            if number is not liar and (cells := number.settled(shade, unshade)):
                words = f"{self.is_false(liar)}, so {self.is_true(number)}"
                reason = Reason(cells, words, self.grounds([liar.cell, number.cell], known), "liar-found")
                yield reason._replace(true_numbers=1 << number.cell, false_numbers=1 << liar.cell)
                shade, unshade = shade & ~cells, unshade & ~cells

    def _last_liar(self, liar: Number, is_shaded: bool, known: int) -> Reason:
        name, others = self.names([liar.cell]), [cell for cell in self._values if cell != liar.cell]
        if others:
            are_met = "are met, and so true" if len(others) > 1 else "is met, and so true"
            premise = f"{self.names(others)} {are_met}, so {name} is false"
        else:
            premise = f"{name} is its room's only number, so it is false"
        words = f"{premise}, but it would be true if this cell were {shade_word(not is_shaded)}"
        reason = Reason(liar.open, words, self.grounds(self._values, known), "last-liar")
        return reason._replace(false_numbers=1 << liar.cell)

    def failure(self, shaded: int, unshaded: int) -> Reason:
        known = shaded | unshaded
        if liars := [number for number in self.unmet(shaded, unshaded) if number.is_false][:2]:
            grounds = self.grounds([each.cell for each in liars], known)
            return self.two_liars(self.is_false(liars[0]), self.is_false(liars[1]), grounds)
        room = f"the room at {self.board.name(self._first)}"
        if len(self._values) > 1:
            words = f"{room} would have no false number, as {self.names(self._values)} would be true"
        elif self._values:
            words = f"{self.names(self._values)}, its room's only number, would be true"
        else:
            words = f"{room} has no number"
        return Reason(0, words, self.grounds(self._values, known))

    @staticmethod
    def two_liars(one: str, other: str, grounds: int) -> Reason:
        return Reason(0, f"{one}, and {other}, which makes two false numbers in one room", grounds)

    def is_false(self, number: Number) -> str:
        """Say why a number that its open neighbours cannot meet is false."""
        most = self._values[number.cell] - number.need + number.open.bit_count()
        if number.need < 0:
            why = "it has too many shaded neighbours"
        else:
            why = f"at most {most} beside it can be shaded" if most else "no cell beside it can be shaded"
        return f"{self.names([number.cell])} is false ({why})"

    def is_true(self, number: Number) -> str:
        """Say that a number is true, and that it needs none or all of its open neighbours."""
        need = "every unsettled cell beside it shaded" if number.need else "no more shaded cells"
        return f"{self.names([number.cell])} is true, and it needs {need}"

    def names(self, cells: Iterable[int]) -> str:
        return joined([number_name(self.board, cell, self._values[cell]) for cell in cells])

    def grounds(self, cells: Iterable[int], known: int) -> int:
        """Return these numbers and their known neighbours."""
        numbers = mask_of(cells)
        return numbers | bitboard_of(self.board).next_to(numbers) & known
