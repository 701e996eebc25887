"""`Value`, a rule that is given as a Python function and solved by lazy constraint generation.

Nothing is encoded beforehand. Where the function's value is not allowed under the solver's shading, it is not allowed
under any shading that agrees on the cells that it read. The cut says that one of those cells must differ.
"""

from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from functools import partial
from typing import Any, NoReturn, Self

from csp_puzzles.core.bitboard import mask_of
from csp_puzzles.core.board import Board, Shading
from csp_puzzles.core.errors import InputError, one_line, quoted
from csp_puzzles.core.phrases import joined
from csp_puzzles.engines.model import ALWAYS
from csp_puzzles.rules.constraint import BrokenRule, Shaded
from csp_puzzles.rules.declared.demand import Demand, allowed_numbers
from csp_puzzles.rules.declared.purity import PurityGuard
from csp_puzzles.rules.declared.recording import Function, Trace, UserFunction, python_value
from csp_puzzles.rules.declared.rule import Rule
from csp_puzzles.rules.declared.value_propagators import BoundsPropagator, RunsPropagator
from csp_puzzles.rules.grid_model import GridModel
from csp_puzzles.rules.propagator import Propagator, Technique


class Value(Rule):
    """The rule that `function(shaded)` is `allowed`: a number or a truth value, or a collection of those.

    `monotone` claims that shading a cell never raises the value, or else never lowers it. `check` reports the `name`,
    and `what` names the value in hints, as in "cells in sight".
    """

    __slots__ = ("_function", "_is_truth", "_monotone", "_what", "allowed")

    def __init__(
        self,
        function: Function,
        allowed: int | Iterable[int],
        *,
        monotone: bool = False,
        name: str = "value",
        what: str = "",
    ) -> None:
        if not callable(function):
            raise TypeError(f"a Value takes a function of `shaded`, such as a lambda, not {quoted(function)}")
        super().__init__((), name, "")
        self._function, self._monotone, self._what = UserFunction(function, self.origin), monotone, what
        allowed = python_value(allowed)
        self.allowed, self._is_truth = allowed_numbers(allowed), allowed is True or allowed is False

    def accept(self, guard: PurityGuard, seen: dict[object, object]) -> None:
        self._function.accept(guard, seen, self.allowed)
        if self._monotone:
            guard.record_claim(self.origin)

    def _run(self, board: Board, shaded: Shaded) -> Trace:
        run = self._function.run(board, shaded.__contains__)
        if type(run.value) is bool and any(each not in (0, 1) for each in self.allowed):  # as False equals 0
            self._refuse("gives True or False, but numbers are allowed: return the number, or allow True")
        if self._is_truth and run.value not in (0, 1):
            self._refuse(f"gives {run.value}, where True or False is needed")
        return run

    def _refuse(self, cause: str) -> NoReturn:
        raise InputError(f"this function {cause}", self.origin[1], self.origin[0])

    def standalone(self, board: Board) -> Self:
        """Return the rule with no number, named after the cells that it reads on an empty board."""
        alone = copy(self)
        alone.cells = sorted(self._run(board, frozenset()).read)
        return alone

    def may_read(self, board: Board) -> Sequence[int]:
        return range(board.size)

    def cells_read(self, board: Board, shaded: Shaded) -> int:
        return mask_of(self._run(board, shaded).read)

    def without_claim(self) -> Self:
        plain = copy(self)
        plain._monotone = False
        return plain

    def name(self, board: Board) -> str:
        return f"the rule on {joined(map(board.name, self.cells), most=4) or 'no cells'}"

    def _demand(self, board: Board, subject: str) -> Demand:
        return Demand(subject or self.name(board), self.allowed, one_line(self._what), self._is_truth)

    def requirement(self, board: Board, subject: str = "") -> str:
        return str(self._demand(board, subject))

    def holds(self, board: Board, shaded: Shaded) -> bool:
        return self._run(board, shaded).value in self.allowed

    def violations(self, board: Board, shaded: Shaded, subject: str = "") -> list[BrokenRule]:
        value, read = run = self._run(board, shaded)
        self._function.confirm(board, shaded.__contains__, run)
        return [BrokenRule(self.rule, board.cells(read), self._demand(board, subject).broken(value))]

    def encode(self, model: GridModel, selector: int = ALWAYS) -> None:
        # A function that forgets its cells might never fail.
        self._function.confirm(model.board, frozenset().__contains__, self._run(model.board, frozenset()))
        model.add_separator(partial(self._cuts, model.unshaded), selector, is_trusted=True)

    def _cuts(self, unshaded: frozenset[int], board: Board, shading: Shading) -> Iterator[list[int]]:
        run = self._run(board, shading)
        if run.value not in self.allowed:
            self._function.confirm(board, shading.__contains__, run)
            yield [~cell if cell in shading else cell + 1 for cell in sorted(run.read.keys() - unshaded)]

    def propagator(self, board: Board, subject: str = "") -> Propagator:
        kind = BoundsPropagator if self._monotone else RunsPropagator
        return kind(board, self._function, self._demand(board, subject))

    @property
    def techniques(self) -> Sequence[Technique]:
        return ["value"]

    def as_data(self, board: Board, subject: str = "") -> dict[str, Any]:
        return {"kind": "value", "rule": self.rule, "demand": str(self._demand(board, subject))}
