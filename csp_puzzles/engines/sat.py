"""MiniSat 2.2 from python-sat. It keeps what it has learnt between solves."""

import weakref
from collections import deque
from collections.abc import Sequence
from itertools import repeat

# python-sat's own binding. Its wrapper classes would cost a Python call a clause, and a third of start-up.
import pysolvers

from csp_puzzles.core.deadline import Deadline
from csp_puzzles.engines.cnf import Lowering
from csp_puzzles.engines.model import Model

# A solve runs in slices of this many propagations. Between them Python sees Ctrl-C and the clock.
_SLICE = 1_000_000


class SatEngine:
    def __init__(self, model: Model) -> None:
        self._outputs, self._lowering = model.outputs, Lowering(model)
        self._solver = pysolvers.minisat22_new()
        weakref.finalize(self, pysolvers.minisat22_del, self._solver)

    def solve(
        self, deadline: Deadline, assume: Sequence[int] = (), prefer: Sequence[int] = ()
    ) -> frozenset[int] | None:
        solver = self._solver
        for clauses in self._lowering.news():
            deadline.check()
            deque(map(pysolvers.minisat22_add_cl, repeat(solver), clauses), maxlen=0)
        if prefer:
            pysolvers.minisat22_setphases(solver, prefer)
        satisfiable = None  # also what a slice gives when it runs out
        while satisfiable is None:
            deadline.check()
            pysolvers.minisat22_pbudget(solver, _SLICE)
            # The flags (not the main thread; expect an interrupt) leave Python's signal handler alone.
            satisfiable = pysolvers.minisat22_solve_lim(solver, assume, 0, 1)
        if not satisfiable:
            return None
        values = pysolvers.minisat22_model(solver) or []  # stops at the last variable that a clause holds
        return frozenset([literal - 1 for literal in values[: self._outputs] if literal > 0])
