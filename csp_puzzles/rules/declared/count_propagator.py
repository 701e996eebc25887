"""What one `Count` or `Same` allows, given the cells known and that shaded cells do not touch."""

from collections.abc import Iterator
from functools import lru_cache

from csp_puzzles.core.bitboard import bits_of, cells_in, mask_of
from csp_puzzles.core.board import Board
from csp_puzzles.rules.declared.count import Count, Same
from csp_puzzles.rules.independent_sets import max_independent_set
from csp_puzzles.rules.propagator import Deduction, Propagator, Reason, Technique


class _CountPropagator(Propagator):
    def __init__(self, board: Board, count: Count, subject: str) -> None:
        self._board, self._count, self._subject, self._bits = board, count, subject, bits_of(board)
        self._among = mask_of(count.among)
        self._if_shaded = 0 if count.if_shaded is None else 1 << count.if_shaded
        self._if_unshaded = 0 if count.if_unshaded is None else 1 << count.if_unshaded
        self._allowed = sum([(2 << most) - (1 << least) for least, most in count.spans])
        self.scope = self._among | self._if_shaded | self._if_unshaded

    @property
    def name(self) -> str:
        return self._subject or self._count.name(self._board)

    def propagate(self, shaded: int, unshaded: int) -> Deduction:
        if shaded & self._if_unshaded or unshaded & self._if_shaded:
            return 0, 0, True
        if not (undecided := (self._if_shaded | self._if_unshaded) & ~(shaded | unshaded)):
            return self._in_force(shaded, unshaded)
        if undecided & undecided - 1 or self._in_force(shaded | self._if_shaded, unshaded | self._if_unshaded):
            return 0, 0, False
        return undecided & self._if_unshaded, undecided & self._if_shaded, True

    def _left(self, shaded: int, unshaded: int) -> int:
        return self._among & ~(shaded | unshaded | self._bits.next_to(shaded))

    def _in_force(self, shaded: int, unshaded: int) -> Deduction:
        """The open cells can take any number of shaded ones from 0 to a most. Bit n of `more` says that n will do."""
        left, more = self._left(shaded, unshaded), self._allowed >> (shaded & self._among).bit_count()
        most, always = _packed(self._board, left)
        possible = (2 << most) - 1
        if not (more := more & possible):
            return None
        if more in (1, possible):
            return 0, 0 if more == possible else left, True
        # Only a cell beside one that every fullest packing shades leaves room for fewer once it is shaded itself.
        some, unshade = more & ~1, 0
        if (fewest := (some & -some).bit_length() - 1) > max(1, most - 3):
            for cell in cells_in(self._bits.next_to(always) & left):
                if 1 + _packed(self._board, left & ~(1 << cell | self._bits.beside[cell]))[0] < fewest:
                    unshade |= 1 << cell
        return always if more == 1 << most else 0, unshade, False

    def reasons(self, shaded: int, unshaded: int, shade: int, unshade: int) -> Iterator[Reason]:
        cells, left = shade | unshade, self._left(shaded, unshaded)
        if self._count.otherwise or cells & (self._if_shaded | self._if_unshaded):
            failure = self.failure(shaded | unshade, unshaded | shade)
            technique: Technique = "long-run" if self._count.rule == "long-run" else "count"
            yield Reason(cells, f"otherwise {failure.words}", self.scope ^ cells, technique)
            return
        demand, rests_on = self._demand(), self.scope & ~cells
        if shade == left:
            yield Reason(shade, f"{demand}, and no other cell is left", rests_on, "count")
        elif shade:
            yield Reason(shade, f"{demand}, and every way to fit them shades this cell", rests_on, "count")
        if unshade == left:
            yield Reason(unshade, demand + ", and can take no more" * bool(shaded & self._among), rests_on, "count")
        elif unshade:
            yield Reason(unshade, f"{demand}, and shading this cell would leave too little room", rests_on, "count")

    def failure(self, shaded: int, unshaded: int) -> Reason:
        if self._count.otherwise:
            return Reason(0, f"{self.name} {self._count.otherwise}", self.scope)
        has = (shaded & self._among).bit_count()
        most = has + _packed(self._board, self._left(shaded, unshaded))[0]
        if not self._count.spans or (self._allowed >> most and not self._allowed & (1 << has) - 1):
            why = f"at most {most} would fit" if most else "no cell is left for that"
        elif not self._allowed >> has:
            why = f"would have at least {has}"
        else:
            why = f"would have {has}" if has == most else f"would have {has} to {most}"
        return Reason(0, f"{self._demand()}, but {why}", self.scope)

    def _demand(self) -> str:
        return self._count.demand(self._board, self._subject)


class _ClausePropagator(_CountPropagator):
    """The commonest count, "one or more", needs no packing."""

    def __init__(self, board: Board, count: Count, subject: str) -> None:
        self._board, self._count, self._subject, self._bits = board, count, subject, bits_of(board)
        self.scope = self._among = mask_of(count.among)
        self._if_shaded, self._if_unshaded, self._allowed = 0, 0, -2

    def propagate(self, shaded: int, unshaded: int) -> Deduction:
        if shaded & self.scope:
            return 0, 0, True
        if not (left := self.scope & ~unshaded):
            return None
        return (0, 0, False) if left & left - 1 else (left, 0, True)


def count_propagator(board: Board, count: Count, subject: str) -> Propagator:
    is_any_one = count.only_wants_shade and count.spans[0][0] == 1 and count.if_unshaded is None
    return (_ClausePropagator if is_any_one else _CountPropagator)(board, count, subject)


def _packed(board: Board, cells: int) -> tuple[int, int]:
    """How many of these cells can be shaded with none touching, and those that every such choice shades."""
    if not (touching := cells & bits_of(board).next_to(cells)):
        return cells.bit_count(), cells
    most, always = _packed_touching(board, touching)
    return most + (cells ^ touching).bit_count(), always | cells ^ touching


@lru_cache(maxsize=2**14)
def _packed_touching(board: Board, cells: int) -> tuple[int, int]:
    most, always = max_independent_set(board, cells_in(cells))
    return most, mask_of(always)


class SamePropagator(Propagator):
    def __init__(self, board: Board, same: Same, subject: str) -> None:
        self._board, self._same, self.scope = board, same, mask_of(same.cells)
        self._touch = same.cells[0] in board.neighbours[same.cells[1]]
        self._why = f" {same.where}" if same.where else f", as {subject} says" if subject else ""

    @property
    def name(self) -> str:
        return self._same.name(self._board)

    def propagate(self, shaded: int, unshaded: int) -> Deduction:
        if self._touch or unshaded & self.scope:
            return None if shaded & self.scope else (0, self.scope, True)
        return (self.scope, 0, True) if shaded & self.scope else (0, 0, False)

    def reasons(self, shaded: int, unshaded: int, shade: int, unshade: int) -> Iterator[Reason]:
        if known := self.scope & (shaded | unshaded):
            other = f"the {'shaded' if shade else 'unshaded'} {self._board.name(known.bit_length() - 1)}"
            yield Reason(shade | unshade, f"it must match {other}{self._why}", known, "match")
        else:
            yield Reason(unshade, f"{self.name} must match{self._why}, and shaded cells never touch", 0, "match")

    def failure(self, shaded: int, unshaded: int) -> Reason:
        return Reason(0, f"{self.name} could not match{self._why}", self.scope)
