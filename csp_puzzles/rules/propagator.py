"""`Propagator`, which deduces cells from one constraint and can explain why.

A partial assignment is two bitboards: the cells that are known to be shaded, and those known to be unshaded.
"""

from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from csp_puzzles.core.bitboard import bitboard_of, cells_in
from csp_puzzles.core.board import Board

_DEDUCTIONS_KEPT = 8

Deduction = tuple[int, int, bool] | None
"""The cells to shade, those to unshade, and whether the constraint is then entailed.

It may include cells that are known already. None says that the constraint cannot be met.
"""

Technique = Literal[
    "neighbour", "wall",  # the shared rules
    "full-view", "closed-view", "reach",  # sight
    "liar-found", "last-liar", "clash", "one-liar",  # a liar's room
    "room-full", "packing",  # a room's count
    "twin", "sandwich", "pair", "repeats",  # a line of different numbers
    "count", "long-run", "either-way", "match", "value",  # declared rules
    "group-full", "group-grows", "joined",  # connected cells
    "pattern", "trial", "chain",  # trials
]  # fmt: skip


class Reason(NamedTuple):
    """Why some cells are settled or, with no cells, why a constraint cannot be met."""

    cells: int
    words: str
    """The explanation. It may state a bound, but no count that an open cell could still change.

    The play page shows it to a player who may be further on, so it must stay true when more cells are known.
    """
    rests_on: int
    """The numbers and known cells that it needs, and any others that a reader should look at."""
    technique: Technique = "trial"
    """The step's technique. A failure keeps the default, since only a trial ends in one."""
    shaded: bool = False
    """Whether its cells are shaded. `Propagator.explain` fills this in."""
    chain: Sequence["Reason"] = ()
    """If it takes several steps to reach a contradiction: those steps, and then the contradiction."""
    true_numbers: int = 0
    false_numbers: int = 0
    """In a genre with false numbers, those that it proves true, and those that it proves false, along the way."""

    @property
    def links(self) -> Sequence["Reason"]:
        """The steps of a failure, and then its contradiction."""
        return self.chain or (self,)

    def applied(self, shaded: int, unshaded: int) -> tuple[int, int]:
        """Return the shaded and unshaded cells once this step is taken."""
        return (shaded | self.cells, unshaded) if self.shaded else (shaded, unshaded | self.cells)


def neighbour_reason(board: Board, cell: int, beside: int) -> Reason:
    return Reason(beside, f"it is next to the shaded {board.name(cell)}", 1 << cell, "neighbour")


def neighbour_steps(board: Board, shaded: int, unshaded: int) -> Iterator[Reason]:
    """Yield a step for each shaded cell that has open neighbours."""
    bits = bitboard_of(board)
    left = bits.next_to(shaded) & ~(shaded | unshaded)
    for cell in cells_in(bits.next_to(left) & shaded):
        if beside := bits.beside[cell] & left:
            yield neighbour_reason(board, cell, beside)
            left ^= beside


class Propagator(ABC):
    scope: int
    """The only cells that it reads. A propagator that cannot know them beforehand adds each as it reads it."""

    @property
    def runs(self) -> int:
        """The number of times that it has run a user's function, which counts against the budget of a search."""
        return 0

    @property
    def for_level_one(self) -> "Propagator":
        """The form that level 1 may use. If it is a weaker propagator, it has the same scope."""
        return self

    @abstractmethod
    def propagate(self, shaded: int, unshaded: int) -> Deduction: ...

    @abstractmethod
    def reasons(self, shaded: int, unshaded: int, shade: int, unshade: int) -> Iterator[Reason]:
        """Yield why each of these open cells is settled so. A reason may rest on the cells of one before it."""

    def explain(self, board: Board, shaded: int, unshaded: int, deduction: tuple[int, int, bool]) -> Iterator[Reason]:
        """Yield the reasons for the open cells of a deduction, each with the shade of its cells.

        A cell that by then lies beside a shaded one is reported as a neighbour step, which is the plainer reason.
        """
        shade, unshade = deduction[0] & ~shaded, deduction[1] & ~unshaded
        for reason in self.reasons(shaded, unshaded, shade, unshade) if shade or unshade else ():
            if reason.cells & shade:
                shaded |= reason.cells
                yield reason._replace(shaded=True)
            elif reason.technique != "neighbour" and (beside := reason.cells & bitboard_of(board).next_to(shaded)):
                yield from neighbour_steps(board, shaded, ~beside)
                if beside != reason.cells:
                    yield reason._replace(cells=reason.cells ^ beside)
            else:
                yield reason

    @abstractmethod
    def failure(self, shaded: int, unshaded: int) -> Reason:
        """Return why the constraint cannot be met, in words that follow "then"."""

    def entailing_cells(self, answer: int) -> int:
        """Return cells whose values in this answer satisfy the constraint, whatever the other cells are."""
        return self.scope


class ReadingPropagator(Propagator):
    """The base of propagators that may read any cell, but read few each time.

    Its scope grows with the cells that it has read, and it memoizes its latest deductions by those cells.
    """

    def __init__(self, board: Board) -> None:
        self._board, self._bits = board, bitboard_of(board)
        self.scope = self._read = 0
        self._recent: deque[tuple[int, int, int, Deduction]] = deque(maxlen=_DEDUCTIONS_KEPT)

    def propagate(self, shaded: int, unshaded: int) -> Deduction:
        unshaded |= self._bits.next_to(shaded)
        for read, were_shaded, were_unshaded, deduction in self._recent:
            if shaded & read == were_shaded and unshaded & read == were_unshaded:
                return deduction
        self._read = 0
        deduction = self._deduce(shaded, unshaded & ~shaded)
        self.scope |= self._read
        self._recent.appendleft((self._read, shaded & self._read, unshaded & self._read, deduction))
        return deduction

    @abstractmethod
    def _deduce(self, shaded: int, unshaded: int) -> Deduction:
        """Return the deduction, and add to `_read` each cell on which it depends."""
