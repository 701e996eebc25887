"""The two kinds of rule with which genres are declared: `Count` and `Same`."""

import sys
from collections.abc import Container, Iterable, Sequence
from itertools import combinations, islice
from math import comb
from operator import index
from typing import TYPE_CHECKING, Any

from csp_puzzles.core.board import Board
from csp_puzzles.core.phrases import counted, joined
from csp_puzzles.engines.model import ALWAYS, Cardinality
from csp_puzzles.rules.constraint import BrokenRule, Constraint, Shaded
from csp_puzzles.rules.grid_model import GridModel

if TYPE_CHECKING:
    from csp_puzzles.rules.propagator import Propagator

_MOST_CASES_NAMED = 10  # a bound that takes more clauses than this is a sum
_MAX_LISTED = 100_000
_NOT_CELLS = (
    "a Count takes one flat list of cells, each a whole number: [*one, *other] joins two lists, "
    "and board.index((row, column)) gives a cell"
)


class Rule(Constraint):
    """A unit that a declaration may give. It stands alone, or is one of a number's rules."""

    __slots__ = ("origin", "rule", "where")

    def __init__(self, cells: Sequence[int], name: str, where: str) -> None:
        super().__init__(cells)
        self.rule, self.where, caller = str(name), str(where), sys._getframe(2)
        self.origin = caller.f_code.co_filename, caller.f_lineno
        """Where it was written, for the message if it names a cell that the board lacks."""

    @property
    def asks_too_many(self) -> bool:
        """Whether it needs more shaded cells than it has cells."""
        return False

    def plain_fault(self, board: Board, subject: str = "") -> str | None:
        return None

    def encode(self, model: GridModel, when: int = ALWAYS) -> None:
        raise NotImplementedError

    def violations(self, board: Board, shaded: Shaded, subject: str = "") -> list[BrokenRule]:
        """`subject` is the number that it is a rule of, if any."""
        raise NotImplementedError

    def propagator(self, board: Board, subject: str = "") -> "Propagator":
        raise NotImplementedError

    def as_data(self, board: Board, subject: str = "") -> dict[str, Any]:
        raise NotImplementedError


class Count(Rule):
    """How many of these cells are shaded is `allowed`: a number, or a collection of numbers.

    With a cell for `if_shaded` or `if_unshaded`, only in that case. `check` reports the `name`. In hints, `where`
    follows "shaded cells".
    """

    __slots__ = ("allowed", "among", "if_shaded", "if_unshaded", "spans")

    otherwise = ""
    """Words for a failure, after its name, where it has better ones than the count."""

    def __init__(
        self,
        cells: Iterable[int],
        allowed: int | Iterable[int],
        *,
        if_shaded: int | None = None,
        if_unshaded: int | None = None,
        name: str = "count",
        where: str = "",
    ) -> None:
        self.among: Sequence[int] = _listed(cells, "cells")
        try:
            self.among = tuple(map(index, self.among))
        except TypeError:
            raise TypeError(_NOT_CELLS) from None
        self.if_shaded, self.if_unshaded = (None if each is None else index(each) for each in (if_shaded, if_unshaded))
        if len(set(self.among)) < len(self.among):
            raise ValueError("a Count names one cell twice: make a set of its cells")
        if if_shaded is not None and if_shaded == if_unshaded:
            raise ValueError("a Count is for when one cell is both shaded and unshaded, which it never is")
        if not isinstance(allowed, range):
            allowed = frozenset(
                map(index, _listed(allowed, "allowed numbers")) if isinstance(allowed, Iterable) else [index(allowed)]
            )
        self.allowed: range | frozenset[int] = allowed
        self.spans: Sequence[tuple[int, int]] = _spans(allowed, len(self.among))
        conditions = {self.if_shaded, self.if_unshaded}.difference(self.among)
        super().__init__((*self.among, *[cell for cell in conditions if cell is not None]), name, where)

    @property
    def asks_too_many(self) -> bool:
        return bool(self.allowed) and not self.spans

    @property
    def only_wants_shade(self) -> bool:
        return self.if_shaded is None and len(self.spans) == 1 and self.spans[0][1] == len(self.among)

    def name(self, board: Board) -> str:
        return f"the group of {joined(map(board.name, self.among), most=4) or 'no cells'}"

    def demand(self, board: Board, subject: str = "") -> str:
        """What it asks, as a sentence about its number if it has one."""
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

    def holds(self, board: Board, shaded: Shaded) -> bool:
        return (
            len(shaded.intersection(self.among)) in self.allowed
            or self.if_unshaded in shaded
            or (self.if_shaded is not None and self.if_shaded not in shaded)
        )

    def violations(self, board: Board, shaded: Shaded, subject: str = "") -> list[BrokenRule]:
        message = f"{self.demand(board, subject)}, but has {len(shaded.intersection(self.among))}"
        return [BrokenRule(self.rule, board.cells(self.cells), message)]

    def plain_fault(self, board: Board, subject: str = "") -> str | None:
        if self.spans or self.if_shaded is not None or self.if_unshaded is not None:
            return None
        return self.demand(board, subject) + f", but counts only {counted(len(self.among), 'cell')}" * bool(
            self.allowed
        )

    def encode(self, model: GridModel, when: int = ALWAYS) -> None:
        unless = [-when] if when else []
        if self.if_shaded is not None:
            unless.append(~self.if_shaded)
        if self.if_unshaded is not None:
            unless.append(self.if_unshaded + 1)
        literals = [cell + 1 for cell in self.among if cell not in model.unshaded]
        if len(self.spans) == 1:
            _bound(model, literals, *self.spans[0], unless)
            return
        choices = [model.new_literal() for _ in self.spans]
        model.clauses.append([*unless, *choices])
        for choice, (least, most) in zip(choices, self.spans):
            _bound(model, literals, least, most, [-choice])

    def propagator(self, board: Board, subject: str = "") -> "Propagator":
        from csp_puzzles.rules.declared.count_propagator import count_propagator

        return count_propagator(board, self, subject)

    def as_data(self, board: Board, subject: str = "") -> dict[str, Any]:
        data = {"kind": "count", "rule": self.rule, "among": list(self.among), "spans": self.spans}
        if self.otherwise:
            data["fault"] = self.violations(board, frozenset(), subject)[0].message
        else:
            data["demand"] = self.demand(board, subject)
        conditions = (self.if_shaded, True), (self.if_unshaded, False)
        return data | {"when": [(cell, is_shaded) for cell, is_shaded in conditions if cell is not None]}


def _listed(items: Iterable[int], what: str) -> tuple[int, ...]:
    if len(listed := tuple(islice(items, _MAX_LISTED + 1))) > _MAX_LISTED:
        raise ValueError(f"this lists over {_MAX_LISTED:,} {what}: give a range that ends, such as range(2, 100)")
    return listed


def _spans(allowed: Container[int], size: int) -> list[tuple[int, int]]:
    """The least and the most of each unbroken run of allowed counts, up to `size`."""
    spans: list[tuple[int, int]] = []
    for count in filter(allowed.__contains__, range(size + 1)):
        spans.append((spans.pop()[0] if spans and spans[-1][1] == count - 1 else count, count))
    return spans


def _bound(model: GridModel, literals: list[int], least: int, most: int, unless: list[int]) -> None:
    """From `least` to `most` of the literals are true, or else one of `unless` is."""
    size = len(literals)
    if least == 1 and most >= size:
        model.clauses.append(unless + literals)
    elif least > size:
        model.clauses.append(unless)
    elif least == most == 1 and not unless:
        model.exactly_ones.append(literals)
    elif not most or max(comb(size, most + 1), comb(size, size - least + 1)) <= _MOST_CASES_NAMED:
        # Of any `most` + 1, one is false; and one is true of any that leave fewer than `least` others.
        model.clauses += [(*unless, *some) for some in combinations([-each for each in literals], most + 1)]
        model.clauses += [(*unless, *some) for some in combinations(literals, size - least + 1)]
    else:
        when = -unless[0] if len(unless) == 1 else model.new_literal() if unless else ALWAYS
        if len(unless) > 1:
            model.clauses.append([*unless, when])
        model.cardinalities.append(Cardinality(literals, least, most, when))


class Same(Rule):
    """Both cells are shaded, or neither. In hints, `where` says how the one lies from the other."""

    __slots__ = ()

    def __init__(self, one: int, other: int, *, name: str = "same", where: str = "") -> None:
        super().__init__((index(one), index(other)), name, where)

    def name(self, board: Board) -> str:
        return f"the pair {joined(map(board.name, self.cells))}"

    def holds(self, board: Board, shaded: Shaded) -> bool:
        return (self.cells[0] in shaded) == (self.cells[1] in shaded)

    def violations(self, board: Board, shaded: Shaded, subject: str = "") -> list[BrokenRule]:
        one, other = map(board.name, sorted(self.cells, key=lambda cell: cell not in shaded))
        message = f"{one} is shaded and {other} is not, though {subject or 'the rules'} would have them alike"
        return [BrokenRule(self.rule, board.cells(self.cells), message)]

    def encode(self, model: GridModel, when: int = ALWAYS) -> None:
        (one, other), unless = self.cells, (-when,) if when else ()
        model.clauses += (*unless, one + 1, ~other), (*unless, ~one, other + 1)

    def propagator(self, board: Board, subject: str = "") -> "Propagator":
        from csp_puzzles.rules.declared.count_propagator import SamePropagator

        return SamePropagator(board, self, subject)

    def as_data(self, board: Board, subject: str = "") -> dict[str, Any]:
        demand = f"{self.name(board)} must match {self.where or (subject and f'for {subject}')}".rstrip()
        return {"kind": "same", "rule": self.rule, "among": self.cells, "demand": demand}
