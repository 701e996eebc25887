"""The incremental engine: MiniCard, which is MiniSat 2.2 with native at-most constraints."""

import sys
import weakref
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import chain, repeat
from operator import neg

# python-sat's own binding. Its wrapper classes would cost a Python call a clause, and a third of start-up.
import pysolvers

from csp_puzzles.core.errors import EngineError, UndecidedError
from csp_puzzles.engines.model import CARDINALITIES_PER_SLICE, CLAUSES_PER_SLICE, Clause, Model, Reader, Solution
from csp_puzzles.engines.solver_thread import wait_for
from csp_puzzles.engines.totalizer import add_totalizer

# A native cardinality constraint loads several times as fast as a totalizer, but the solver learns less from it. So
# the solver starts again with totalizers once the search has cost about what that will, if they are not too large.
_CONFLICTS_PER_CARDINALITY, _MIN_CONFLICTS = 10, 200
_MAX_TOTALIZER_WORK = 4_000_000
# A clause learnt from a native constraint is as long as the constraint, so a huge one makes each conflict cost memory.
_HUGE_CARDINALITY, _MAX_LITERALS_LEARNT = 1000, 60_000_000
# Most solves end in a few conflicts, sooner than they could be handed to the thread in which they can be stopped.
_INLINE_CONFLICT_BUDGET, _MAX_INLINE_VARIABLES = 50, 20_000
# On Windows the binding garbles a budget, so the restart and the limit on memory may not come. No verdict rests on it.
_KEEPS_BUDGETS = sys.platform != "win32"
_NO_BUDGET = -1


class SatEngine:
    def __init__(self, model: Model) -> None:
        self._model, self._huge_size = model, 0
        self._free: Callable[[], object] = tuple
        self._start(with_totalizers=False)

    def _start(self, with_totalizers: bool) -> None:
        self._free()
        self._with_totalizers, self._reader, self._solver = with_totalizers, Reader(), pysolvers.minicard_new()
        self._phase_hints: Sequence[int] = self._model.phase_hints
        # At exit, a daemon thread may still be running the solver.
        self._free = finalizer = weakref.finalize(self, pysolvers.minicard_del, self._solver)
        finalizer.atexit = False

    def solve(self, assume: Sequence[int] = (), prefer: Sequence[int] = ()) -> Solution | None:
        while (satisfiable := self._attempt(assume, prefer)) is None:  # None is falsy too, but is not UNSAT
            if self._huge_size:
                raise UndecidedError("the search reached its limit on memory")
            if self._with_totalizers:
                raise EngineError("MiniCard stopped without a result")
            self._start(with_totalizers=True)
        if not satisfiable:
            return None
        values = pysolvers.minicard_model(self._solver) or []  # stops at the last variable that a clause holds
        values.extend(range(~len(values), ~self._model.variables, -1))
        true = frozenset([literal - 1 for literal in values[: self._model.outputs] if literal > 0])
        return Solution(true, frozenset([each for each in self._model.conditions if values[each - 1] > 0]), values)

    def core(self) -> list[int]:
        """Return an unsatisfiable core: assumptions of the last solve, which found no solution, that refute it."""
        return list(pysolvers.minicard_core(self._solver) or ())

    def _attempt(self, assume: Sequence[int], prefer: Sequence[int]) -> bool | None:
        """Return whether the model is satisfiable, or None if the conflict budget ran out."""
        solver, deadline = self._solver, self._model.deadline
        deadline.check()
        try:
            self._load()
        except UndecidedError:  # some constraints are missing, so a later solve must not go on from here
            self._start(self._with_totalizers)
            raise
        if prefer := prefer or self._phase_hints:
            self._phase_hints = ()
            pysolvers.minicard_setphases(solver, prefer)
        pysolvers.minicard_clearint(solver)
        # The flags (not the main thread; expect an interrupt) leave Python's signal handler alone.
        solve = partial(pysolvers.minicard_solve_lim, solver, assume, 0, 1)
        satisfiable: bool | None = None
        if _KEEPS_BUDGETS and self._model.variables < _MAX_INLINE_VARIABLES:
            pysolvers.minicard_cbudget(solver, _INLINE_CONFLICT_BUDGET)
            satisfiable = solve()
        if satisfiable is None:
            pysolvers.minicard_cbudget(solver, self._budget())
            satisfiable = wait_for(solve, partial(pysolvers.minicard_interrupt, solver), deadline)
        return satisfiable

    def _budget(self) -> int:
        """Return how many conflicts the next solve may take."""
        if cardinalities := 0 if self._with_totalizers else len(self._model.cardinalities):
            spent: int = pysolvers.minicard_acc_stats(self._solver)["conflicts"]
            return max(1, _MIN_CONFLICTS + _CONFLICTS_PER_CARDINALITY * cardinalities - spent)
        return _MAX_LITERALS_LEARNT // self._huge_size if self._huge_size else _NO_BUDGET

    def _load(self) -> None:
        solver, at_most = self._solver, pysolvers.minicard_add_am
        clauses, exactly_ones, cardinalities = self._reader.unread(self._model)
        for some in self._model.deadline.slices(clauses, CLAUSES_PER_SLICE):
            self._add(some)
        if not (exactly_ones or cardinalities):  # as in each later round of the cut loop
            return
        for literals in exactly_ones:
            self._add([literals])
            at_most(solver, literals, 1)
        if (
            self._with_totalizers
            and sum(max(0, each.most) * len(each.literals) for each in cardinalities) < _MAX_TOTALIZER_WORK
        ):
            for constraint in cardinalities:
                totalizer = Model(self._model.variables, self._model.deadline)
                add_totalizer(totalizer, constraint)
                self._model.variables = totalizer.variables
                self._add(totalizer.clauses)
            return
        for constraint in chain.from_iterable(self._model.deadline.slices(cardinalities, CARDINALITIES_PER_SLICE)):
            literals, (_, least, most, selector) = constraint.literals, constraint
            if self._with_totalizers and len(literals) > _HUGE_CARDINALITY:
                self._huge_size = max(self._huge_size, len(literals))
            size = len(literals)
            if max(least, 0) > min(most, size):
                self._add([(-selector,) if selector else ()])
                continue
            # "At least" is "at most" of the negated literals. The selector is repeated until it uses up all the slack.
            for counted, bound in (literals, most), (list(map(neg, literals)), size - least):
                if bound < size:
                    at_most(
                        solver,
                        counted + [selector] * (size - bound) if selector else counted,
                        size if selector else bound,
                    )

    def _add(self, clauses: Iterable[Clause]) -> None:
        deque(map(pysolvers.minicard_add_cl, repeat(self._solver), clauses), maxlen=0)
