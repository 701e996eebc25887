"""`Count`, a conditional cardinality constraint on shaded cells, with its encoding and propagator."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import combinations
from math import comb
from operator import index
from typing import Any

from csp_puzzles.core.bitboard import bitboard_of, cells_in, mask_of
from csp_puzzles.core.board import Board
from csp_puzzles.core.errors import one_line
from csp_puzzles.core.phrases import counted, joined
from csp_puzzles.engines.model import ALWAYS, Cardinality
from csp_puzzles.rules.constraint import BrokenRule, Shaded
from csp_puzzles.rules.declared.demand import allowed_numbers, bits_of, cells_given, spans_of
from csp_puzzles.rules.declared.rule import Rule
from csp_puzzles.rules.grid_model import GridModel
from csp_puzzles.rules.independent_sets import max_independent_set
from csp_puzzles.rules.propagator import Deduction, Propagator, Reason, Technique

_MAX_DIRECT_CLAUSES = 4  # a bound that takes more clauses than this is a cardinality constraint


class Count(Rule):
    """The rule that the number of shaded cells among `cells` is `allowed`: a number, or a collection of numbers.

    With a cell for `if_shaded` or `if_unshaded`, it holds only in that case. `check` reports the `name`. In hints,
    `where` follows "shaded cells". With no number, it is called `subject`, and `otherwise` says what its failure means.
    """

    __slots__ = ("allowed", "among", "if_shaded", "if_unshaded", "otherwise", "spans", "subject")

    def __init__(
        self,
        cells: Iterable[int],
        allowed: int | Iterable[int],
        *,
        if_shaded: int | None = None,
        if_unshaded: int | None = None,
        name: str = "count",
        where: str = "",
        subject: str = "",
        otherwise: str = "",
    ) -> None:
        self.among: Sequence[int] = cells_given(cells, "Count")
        self.subject, self.otherwise = subject and one_line(subject), otherwise and one_line(otherwise)
        self.if_shaded, self.if_unshaded = (None if each is None else index(each) for each in (if_shaded, if_unshaded))
        if len(set(self.among)) < len(self.among):
            raise ValueError("a Count names one cell twice: make a set of its cells")
        if if_shaded is not None and if_shaded == if_unshaded:
            raise ValueError("a Count is for when one cell is both shaded and unshaded, which it never is")
        self.allowed = allowed_numbers(allowed)
        self.spans = spans_of(self.allowed, len(self.among))
        conditions = {self.if_shaded, self.if_unshaded}.difference(self.among)
        super().__init__((*self.among, *[cell for cell in conditions if cell is not None]), name, where)

    @property
    def asks_too_many(self) -> bool:
        return bool(self.allowed) and not self.spans

    @property
    def only_wants_shade(self) -> bool:
        return self.if_shaded is None and len(self.spans) == 1 and self.spans[0][1] == len(self.among)

    def name(self, board: Board) -> str:
        return self.subject or f"the set of {joined(map(board.name, self.among), most=4) or 'no cells'}"

    def demand(self, board: Board, subject: str = "") -> str:
        """Return what it asks, as a sentence about its number if it has one."""
        where = self.where or ("among the cells that it counts" if subject else "")
        subject, spans, size = subject or self.name(board), self.spans, len(self.among)
        barred = [count for count in range(size + 1) if count not in self.allowed]
        if not spans:
            words = f"needs {counted(self._first_allowed, 'shaded cell')}" if self.allowed else "allows no shading"
        elif len(spans) > 1 and len(barred) == 1:
            words = f"must not have exactly {counted(barred[0], 'shaded cell')}"
        elif len(spans) > 1:
            words = f"needs {joined([n for n in range(size + 1) if n in self.allowed], 'or', most=6)} shaded cells"
        elif not (most := spans[0][1]):
            words = "allows no shaded cell"
        elif (least := spans[0][0]) == most:
            words = f"needs exactly {counted(least, 'shaded cell')}"
        elif most == size:
            words = f"needs at least {counted(least, 'shaded cell')}"
        else:
            words = (
                f"needs {least} to {most} shaded cells" if least else f"allows at most {counted(most, 'shaded cell')}"
            )
        return f"{subject} {words} {where}".rstrip()

    @property
    def _first_allowed(self) -> int:
        return self.allowed[0] if isinstance(self.allowed, range) else min(self.allowed)

    def requirement(self, board: Board, subject: str = "") -> str:
        if self.spans == ((0, len(self.among)),):
            return ""
        conditions = (self.if_shaded, "shaded"), (self.if_unshaded, "unshaded")
        cases = [f"{board.name(cell)} is {shade}" for cell, shade in conditions if cell is not None]
        return self.demand(board, subject) + (f" if {joined(cases)}" if cases else "")

    def holds(self, board: Board, shaded: Shaded) -> bool:
        return (
            len(shaded.intersection(self.among)) in self.allowed
            or self.if_unshaded in shaded
            or (self.if_shaded is not None and self.if_shaded not in shaded)
        )

    def violations(self, board: Board, shaded: Shaded, subject: str = "") -> list[BrokenRule]:
        message = f"{self.demand(board, subject)}, but has {len(shaded.intersection(self.among))}"
        if self.otherwise:
            message = f"with this shading, {subject or self.name(board)} {self.otherwise}"
        return [BrokenRule(self.rule, board.cells(self.cells), message)]

    def plain_fault(self, board: Board, subject: str = "") -> str | None:
        if self.spans or self.if_shaded is not None or self.if_unshaded is not None:
            return None
        if not self.allowed:
            return self.demand(board, subject)
        return f"{self.demand(board, subject)}, but counts only {counted(len(self.among), 'cell')}"

    def encode(self, model: GridModel, selector: int = ALWAYS) -> None:
        unless = [-selector] if selector else []
        if self.if_shaded is not None:
            unless.append(~self.if_shaded)
        if self.if_unshaded is not None:
            unless.append(self.if_unshaded + 1)
        literals = [cell + 1 for cell in self.among if cell not in model.unshaded]
        if len(self.spans) == 1:
            _bound(model, literals, *self.spans[0], unless)
            return
        for choice, (least, most) in zip(model.choice_among(len(self.spans), unless), self.spans):
            _bound(model, literals, least, most, [-choice])

    def propagator(self, board: Board, subject: str = "") -> Propagator:
        is_clause = self.only_wants_shade and self.spans[0][0] == 1 and self.if_unshaded is None
        return (_ClausePropagator if is_clause else _CountPropagator)(board, self, subject)

    @property
    def techniques(self) -> Sequence[Technique]:
        return ["long-run" if self.rule == "long-run" else "count"]

    def as_data(self, board: Board, subject: str = "") -> dict[str, Any]:
        data = {"kind": "count", "rule": self.rule, "among": list(self.among), "spans": self.spans}
        if self.otherwise:
            data["fault"] = self.violations(board, frozenset(), subject)[0].message
        else:
            data["demand"] = self.demand(board, subject)
        conditions = (self.if_shaded, True), (self.if_unshaded, False)
        return data | {"when": [(cell, is_shaded) for cell, is_shaded in conditions if cell is not None]}


def _bound(model: GridModel, literals: list[int], least: int, most: int, unless: list[int]) -> None:
    """Encode that from `least` to `most` of the literals are true, or else one of `unless` is."""
    size = len(literals)
    if least == 1 and most >= size:
        model.clauses.append(unless + literals)
    elif least > size:
        model.clauses.append(unless)
    elif least == most == 1 and not unless:
        model.exactly_ones.append(literals)
    elif not most or max(comb(size, most + 1), comb(size, size - least + 1)) <= _MAX_DIRECT_CLAUSES:
        # Among any `most` + 1 literals, one is false. Among any that leave fewer than `least` others, one is true.
        model.clauses += [(*unless, *some) for some in combinations([-each for each in literals], most + 1)]
        model.clauses += [(*unless, *some) for some in combinations(literals, size - least + 1)]
    else:
        selector = -unless[0] if len(unless) == 1 else model.new_literal() if unless else ALWAYS
        if len(unless) > 1:
            model.clauses.append([*unless, selector])
        model.cardinalities.append(Cardinality(literals, least, most, selector))


class _CountPropagator(Propagator):
    """A propagator that bounds the count by a maximum independent set, since shaded cells do not touch."""

    def __init__(self, board: Board, count: Count, subject: str) -> None:
        self._board, self._count, self._subject, self._bits = board, count, subject, bitboard_of(board)
        self._among = mask_of(count.among)
        self._if_shaded = 0 if count.if_shaded is None else 1 << count.if_shaded
        self._if_unshaded = 0 if count.if_unshaded is None else 1 << count.if_unshaded
        self._allowed = bits_of(count.spans)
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
        """Propagate the count where its condition holds.

        Any number of the open cells, from 0 to some maximum, can be shaded. Bit n of `more` says that n more are
        allowed.
        """
        left, more = self._left(shaded, unshaded), self._allowed >> (shaded & self._among).bit_count()
        most, always = _packing(self._board, left)
        possible = (2 << most) - 1
        if not (more := more & possible):
            return None
        if more in (1, possible):
            return 0, 0 if more == possible else left, True
        # Shading a cell lowers the maximum only if the cell is beside one that every maximum packing shades.
        some, unshade = more & ~1, 0
        if (fewest := (some & -some).bit_length() - 1) > max(1, most - 3):
            for cell in cells_in(self._bits.next_to(always) & left):
                if 1 + _packing(self._board, left & ~(1 << cell | self._bits.beside[cell]))[0] < fewest:
                    unshade |= 1 << cell
        return always if more == 1 << most else 0, unshade, False

    def reasons(self, shaded: int, unshaded: int, shade: int, unshade: int) -> Iterator[Reason]:
        cells, left = shade | unshade, self._left(shaded, unshaded)
        if self._count.otherwise or cells & (self._if_shaded | self._if_unshaded):
            failure = self.failure(shaded | unshade, unshaded | shade)
            technique: Technique = "long-run" if self._count.rule == "long-run" else "count"
            yield Reason(cells, f"otherwise {failure.words}", failure.rests_on & ~cells, technique)
            return
        demand, rests_on = self._demand(), self._antecedents(shaded, unshaded) & ~cells
        if shade == left:
            yield Reason(shade, f"{demand}, and no other cell is left", rests_on, "count")
        elif shade:
            yield Reason(shade, f"{demand}, and every way to fit them shades this cell", rests_on, "count")
        if unshade == left:
            words = f"{demand}, and can take no more" if shaded & self._among else demand
            yield Reason(unshade, words, rests_on, "count")
        elif unshade:
            yield Reason(unshade, f"{demand}, and shading this cell would leave too little room", rests_on, "count")

    def failure(self, shaded: int, unshaded: int) -> Reason:
        if self._count.otherwise:
            return Reason(0, f"{self.name} {self._count.otherwise}", self._antecedents(shaded, unshaded))
        has = (shaded & self._among).bit_count()
        most = has + _packing(self._board, self._left(shaded, unshaded))[0]
        if not self._count.spans or (self._allowed >> most and not self._allowed & (1 << has) - 1):
            why = f"at most {most} would fit" if most else "no cell is left for that"
        elif not self._allowed >> has:
            why = f"would have at least {has}"
        else:
            why = f"would have {has}" if has == most else f"would have {has} to {most}"
        return Reason(0, f"{self._demand()}, but {why}", self._antecedents(shaded, unshaded))

    def _antecedents(self, shaded: int, unshaded: int) -> int:
        """Return its own cells, and the shaded ones that keep any of those from being shaded."""
        return self.scope | shaded & self._bits.next_to(self._among & ~(shaded | unshaded))

    def _demand(self) -> str:
        return self._count.demand(self._board, self._subject)


class _ClausePropagator(_CountPropagator):
    """Unit propagation for the commonest count, "one or more", which is a clause."""

    def __init__(self, board: Board, count: Count, subject: str) -> None:
        self._board, self._count, self._subject, self._bits = board, count, subject, bitboard_of(board)
        self.scope = self._among = mask_of(count.among)
        self._if_shaded, self._if_unshaded, self._allowed = 0, 0, -2

    def propagate(self, shaded: int, unshaded: int) -> Deduction:
        if shaded & self.scope:
            return 0, 0, True
        if not (left := self.scope & ~unshaded):
            return None
        return (0, 0, False) if left & left - 1 else (left, 0, True)


def _packing(board: Board, cells: int) -> tuple[int, int]:
    """Return how many of these cells can be shaded with none touching, and those that every such choice shades."""
    if not (touching := cells & bitboard_of(board).next_to(cells)):
        return cells.bit_count(), cells
    most, always = _packing_of_touching(board, touching)
    return most + (cells ^ touching).bit_count(), always | cells ^ touching


@lru_cache(maxsize=2**14)
def _packing_of_touching(board: Board, cells: int) -> tuple[int, int]:
    most, always = max_independent_set(board, cells_in(cells))
    return most, mask_of(always)
