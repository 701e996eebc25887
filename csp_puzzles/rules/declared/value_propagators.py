"""Propagation of a black-box rule, by running its function on partial assignments.

`RunsPropagator` explores the function's decision tree, and is sound for any function. `BoundsPropagator` is far
quicker, but assumes that the function is monotone, so no proof may use it.
"""

from abc import abstractmethod
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from functools import lru_cache

from csp_puzzles.core.bitboard import cells_in, mask_of
from csp_puzzles.core.board import Board
from csp_puzzles.core.rng import Rng
from csp_puzzles.rules.declared.demand import Demand, in_order
from csp_puzzles.rules.declared.recording import UserFunction
from csp_puzzles.rules.propagator import Deduction, ReadingPropagator, Reason

MAX_RUNS = 256  # enough for every shading of a 3×4 room; past this, nothing is deduced
_MAX_RUNS_KEPT = 1024


class _FunctionPropagator(ReadingPropagator):
    """The base of propagators that run the function, and memoize its results by the cells that were read."""

    def __init__(self, board: Board, function: UserFunction, demand: Demand) -> None:
        super().__init__(board)
        self._function, self._demand, self._calls = function, demand, 0
        self._runs: dict[int, tuple[int, int, list[int]]] = {}
        self._allowed = in_order(demand.allowed)
        self._run(0)

    @property
    def runs(self) -> int:
        return self._calls

    def _run(self, shaded: int) -> tuple[int, int, list[int]]:
        """Return the value under this whole shading, and the cells read: as a bitboard, and in order."""
        if (run := self._runs.get(shaded & self.scope)) is None:
            if len(self._runs) == _MAX_RUNS_KEPT:
                self._runs.clear()
            value, read = self._function.run(self._board, lambda cell: shaded >> cell & 1 == 1)
            run = value, mask_of(read), list(read)
            self.scope, self._calls = self.scope | run[1], self._calls + 1
            self._runs[shaded & self.scope] = run
        self._read |= run[1]
        return run

    def _allowed_between(self, one: int, other: int) -> int:
        return bisect_right(self._allowed, max(one, other)) - bisect_left(self._allowed, min(one, other))

    @abstractmethod
    def _outcome(self, shaded: int, unshaded: int) -> str:
        """Say why the value cannot be an allowed one, in words that follow "but"."""

    def reasons(self, shaded: int, unshaded: int, shade: int, unshade: int) -> Iterator[Reason]:
        for cell in cells_in(shade | unshade):
            one = 1 << cell
            failure = self.failure(shaded | unshade & one, unshaded | shade & one)
            if shade & one:
                case = "if this cell were unshaded"
            elif self._read & one:
                case = "if this cell were shaded"
            else:
                case = "if this cell were shaded, and so its neighbours were not"
            yield Reason(one, f"{failure.words} {case}", failure.rests_on & ~one, "value")

    def failure(self, shaded: int, unshaded: int) -> Reason:
        unshaded |= self._bits.next_to(shaded) & ~shaded
        self._read = 0
        outcome = self._outcome(shaded, unshaded)
        words = f"{self._demand}, but {'that could not be' if self._demand.is_truth else outcome}"
        return Reason(0, words, self._read & (shaded | unshaded) | self._bits.next_to(self._read) & shaded)

    def entailing_cells(self, answer: int) -> int:
        return self._run(answer)[1]


class RunsPropagator(_FunctionPropagator):
    """A propagator that branches wherever the function reads an open cell, and fixes what all passing runs agree on."""

    def _leaves(self, shaded: int, unshaded: int) -> Iterator[tuple[int, int, int] | None]:
        """Yield each run's value with the cells that it has shaded and unshaded, or None once there are too many.

        A run takes each open cell as unshaded, and leaves a branch behind in which that cell is shaded.
        """
        pending, count, beside = [(shaded, unshaded)], 1, self._bits.beside
        while pending:
            shaded, unshaded = pending.pop()
            value, read, order = self._run(shaded)
            if open_cells := read & ~(shaded | unshaded):
                if (count := count + open_cells.bit_count()) > MAX_RUNS:
                    yield None
                    return
                for cell in order:
                    if open_cells >> cell & 1:
                        pending.append((shaded | 1 << cell, unshaded | beside[cell]))
                        unshaded |= 1 << cell
            yield value, shaded, unshaded & read | self._bits.next_to(shaded & read)

    def _deduce(self, shaded: int, unshaded: int) -> Deduction:
        shade = unshade = -1
        all_pass = True
        for leaf in self._leaves(shaded, unshaded):
            if leaf is None:
                return 0, 0, False
            if leaf[0] in self._demand.allowed:
                shade, unshade = shade & leaf[1] & ~shaded, unshade & leaf[2]
            else:
                all_pass = False
            if not (shade or unshade & ~unshaded or all_pass):
                break
        if shade < 0:
            return None
        self._read |= unshade  # a cell may be unshaded only as a neighbour
        self.scope |= unshade
        return shade, unshade, all_pass

    def _outcome(self, shaded: int, unshaded: int) -> str:
        values = [leaf[0] for leaf in self._leaves(shaded, unshaded) if leaf]
        least, most = min(values), max(values)
        if self._allowed_between(least, most):
            return "could not get just that"
        return f"would have {self._demand.outcome(least, most)}"


class BoundsPropagator(_FunctionPropagator):
    """A propagator that bounds a monotone function by its values with every open cell shaded and with none.

    A cell is settled if its opposite value leaves no allowed value within the bounds. Cells are tried by group testing:
    if flipping a whole group leaves an allowed value, so does flipping any one of its cells.
    """

    def __init__(self, board: Board, function: UserFunction, demand: Demand) -> None:
        function.guard.check_claims()
        super().__init__(board, function, demand)
        # The claim is tried on a growing shading, which starts with cells that the function reads.
        first, _, read = self._run(0)
        cells = [*read[::2], *_shuffled_cells(board.size)]
        shadings = [frozenset(cells[:count]) for count in sorted({1, len(read) // 2, len(cells) // 2, len(cells)})]
        self._check_claim(first, *[function.run(board, each.__contains__).value for each in shadings])

    def _check_claim(self, *values: int) -> None:
        """Reject these values, which come from a growing shading, unless they are monotone."""
        if list(values) != sorted(values, reverse=values[0] > values[-1]):
            seen = ", then ".join(map(str, values))
            cause = f"monotone=True is wrong here: as more cells are shaded, the function gives {seen}"
            raise self._function.guard.record_false_claim(cause, self._function.origin)

    def _deduce(self, shaded: int, unshaded: int) -> Deduction:
        fullest = self._bits.all ^ unshaded
        with_none, with_all = self._run(shaded), self._run(fullest)
        if not (count := self._allowed_between(with_none[0], with_all[0])):
            return None
        if count > abs(with_none[0] - with_all[0]):
            return 0, 0, True
        shade = self._forced_cells(fullest, fullest ^ shaded, with_none[0])
        unshade = self._forced_cells(shaded, fullest ^ shaded, with_all[0])
        return None if shade & unshade else (shade, unshade, False)

    def _forced_cells(self, extreme: int, open_cells: int, other_bound: int) -> int:
        """Return the open cells that, flipped alone in one bound's shading, leave no allowed value in bounds."""
        bound, _, order = self._run(extreme)
        forced, pending = 0, [[cell for cell in order if open_cells >> cell & 1]]
        while pending:
            cells = pending.pop()
            value = self._run(extreme ^ mask_of(cells))[0]
            self._check_claim(
                *((bound, value, other_bound) if not extreme & open_cells else (other_bound, value, bound))
            )
            if self._allowed_between(value, other_bound):
                continue
            if len(cells) == 1:
                forced |= 1 << cells[0]
            else:
                pending += cells[: len(cells) // 2], cells[len(cells) // 2 :]
        return forced

    def _outcome(self, shaded: int, unshaded: int) -> str:
        least, most = sorted([self._run(shaded)[0], self._run(self._bits.all ^ unshaded)[0]])
        if self._allowed_between(least, most):  # some cell gives too much one way, and too little the other
            self._deduce(shaded, unshaded)
            return "could not get just that"
        return f"would have {self._demand.outcome(least, most)}"


@lru_cache(maxsize=16)
def _shuffled_cells(size: int) -> list[int]:
    return Rng("monotone", size).shuffled(range(size))
