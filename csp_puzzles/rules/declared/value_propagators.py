"""This module propagates a rule of which nothing is known but its function, by running that on half-solved boards.

`RunsPropagator` explores the function's decision tree, and is sound for any function. `BoundsPropagator` is far
quicker, but trusts that the function is monotone, so no proof may use it.
"""

from abc import abstractmethod
from bisect import bisect_left, bisect_right
from collections import deque
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from csp_puzzles.core.bitboard import bitboard_of, cells_in, mask_of
from csp_puzzles.core.board import Board
from csp_puzzles.core.phrases import joined
from csp_puzzles.core.rng import Rng
from csp_puzzles.rules.declared.recording import UserFunction
from csp_puzzles.rules.propagator import Deduction, Propagator, Reason

MAX_RUNS = 256  # enough for every shading of a 3×4 room; past this, nothing is deduced
_MAX_RUNS_KEPT, _DEDUCTIONS_KEPT, _MOST_LISTED = 1024, 8, 6


class Demand(NamedTuple):
    """A demand is what a `Value` asks, and puts that into words."""

    subject: str
    allowed: range | frozenset[int]
    what: str
    is_truth: bool

    def __str__(self) -> str:
        if self.is_truth:
            return (
                f"{self.subject} {'needs' if True in self.allowed else 'must not have'} {self.what or 'its rule met'}"
            )
        first, space, rest = self.what.partition(" ")
        what = first.removesuffix("s") + space + rest if len(self.allowed) == 1 and 1 in self.allowed else self.what
        numbers = _listed(_in_order(self.allowed))
        return f"{self.subject} needs {numbers} {what}" if what else f"{self.subject} needs a value of {numbers}"

    def outcome(self, values: Sequence[int]) -> str:
        """Return the words for these values, in order. A function may stop counting past all that is allowed."""
        is_too_high = self.allowed and values[0] > _in_order(self.allowed)[-1]
        return f"at least {values[0]}" if is_too_high else _listed(values)

    def unmet(self, outcome: str, otherwise: str = "") -> str:
        """Return the words for its failure. `outcome` gives the value, as in "has 3"."""
        return f"{self}, but {otherwise}{'that fails' if self.is_truth else outcome}"


def _in_order(allowed: range | frozenset[int]) -> Sequence[int]:
    return allowed[:: 1 if allowed.step > 0 else -1] if isinstance(allowed, range) else sorted(allowed)


def _listed(numbers: Sequence[int]) -> str:
    if len(numbers) > 2 and numbers[-1] - numbers[0] == len(numbers) - 1:
        return f"{numbers[0]} to {numbers[-1]}"
    if len(numbers) > _MOST_LISTED:
        return f"certain numbers from {numbers[0]} to {numbers[-1]}"
    return joined(numbers, "or") or "no number of"


class _FunctionPropagator(Propagator):
    """This base runs the function, and remembers results by the cells that were read. Its scope grows with those."""

    def __init__(self, board: Board, function: UserFunction, demand: Demand) -> None:
        self._board, self._bits, self._function = board, bitboard_of(board), function
        self._demand, self.scope, self._read, self._calls = demand, 0, 0, 0
        self._runs: dict[int, tuple[int, int, list[int]]] = {}
        self._recent: deque[tuple[int, int, int, Deduction]] = deque(maxlen=_DEDUCTIONS_KEPT)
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

    def propagate(self, shaded: int, unshaded: int) -> Deduction:
        unshaded |= self._bits.next_to(shaded)
        for read, were_shaded, were_unshaded, deduction in self._recent:
            if shaded & read == were_shaded and unshaded & read == were_unshaded:
                return deduction
        self._read = 0
        deduction = self._deduce(shaded, unshaded & ~shaded)
        self._recent.appendleft((self._read, shaded & self._read, unshaded & self._read, deduction))
        return deduction

    @abstractmethod
    def _deduce(self, shaded: int, unshaded: int) -> Deduction: ...

    @abstractmethod
    def _outcome(self, shaded: int, unshaded: int) -> str:
        """Return in words what the value would be, where it cannot be an allowed one."""

    def reasons(self, shaded: int, unshaded: int, shade: int, unshade: int) -> Iterator[Reason]:
        for cell in cells_in(shade | unshade):
            failure = self.failure(shaded | unshade & 1 << cell, unshaded | shade & 1 << cell, "otherwise ")
            yield Reason(1 << cell, failure.words, failure.rests_on & ~(1 << cell), "value")

    def failure(self, shaded: int, unshaded: int, otherwise: str = "") -> Reason:
        unshaded, self._read = unshaded | self._bits.next_to(shaded) & ~shaded, 0
        words = self._demand.unmet(f"would have {self._outcome(shaded, unshaded)}", otherwise)
        return Reason(0, words, self._read & (shaded | unshaded))

    def entailing_cells(self, answer: int) -> int:
        return self._run(answer)[1]


class RunsPropagator(_FunctionPropagator):
    """This propagator branches wherever the function reads an open cell, and settles what all passing runs agree on."""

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
        return self._demand.outcome(sorted({leaf[0] for leaf in self._leaves(shaded, unshaded) if leaf}))


class BoundsPropagator(_FunctionPropagator):
    """The values with every open cell shaded and with none bound a monotone function.

    A cell is settled if the other way leaves no allowed value within the bounds. Cells are tried by group testing,
    since a group that does no harm has no cell that does.
    """

    def __init__(self, board: Board, function: UserFunction, demand: Demand) -> None:
        function.trust.check_claims()
        super().__init__(board, function, demand)
        self._allowed = _in_order(demand.allowed)
        # The claim is tried on a growing shading, which starts with cells that the function reads.
        first, _, read = self._run(0)
        cells = [*read[::2], *_shuffled_cells(board.size)]
        shadings = [frozenset(cells[:count]) for count in sorted({1, len(read) // 2, len(cells) // 2, len(cells)})]
        self._check_claim(first, *[function.run(board, each.__contains__).value for each in shadings])

    def _check_claim(self, *values: int) -> None:
        """Refuse these values, which are those of a growing shading, unless they only rise or only fall."""
        if list(values) != sorted(values, reverse=values[0] > values[-1]):
            seen = ", then ".join(map(str, values))
            cause = f"monotone=True is wrong here: as more cells are shaded, the function gives {seen}"
            raise self._function.trust.caught_claiming(cause, self._function.origin)

    def _allowed_between(self, one: int, other: int) -> int:
        return bisect_right(self._allowed, max(one, other)) - bisect_left(self._allowed, min(one, other))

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
            value = self._run(extreme ^ mask_of(cells := pending.pop()))[0]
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
        is_too_low = least < most and self._allowed and most < self._allowed[0]
        return f"at most {most}" if is_too_low else self._demand.outcome(range(least, most + 1))


@lru_cache(maxsize=16)
def _shuffled_cells(size: int) -> list[int]:
    return Rng("monotone", size).shuffled(range(size))
