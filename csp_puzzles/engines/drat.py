"""DRAT proofs, found afresh by CaDiCaL, since neither engine writes one."""

from collections.abc import Iterable

from csp_puzzles.core.deadline import Deadline
from csp_puzzles.core.errors import EngineError
from csp_puzzles.engines.model import Clause
from csp_puzzles.engines.solver_thread import wait_for

_CONFLICTS_A_SLICE = 2000  # CaDiCaL cannot be interrupted


def refutation(clauses: Iterable[Clause], deadline: Deadline) -> str:
    from pysat.solvers import Cadical195

    with Cadical195(with_proof=True) as solver:
        try:
            for clause in clauses:
                solver.add_clause(list(dict.fromkeys(clause)))
            satisfiable = None
            while satisfiable is None:
                solver.conf_budget(_CONFLICTS_A_SLICE)
                satisfiable = wait_for(solver.solve_limited, lambda: None, deadline)
        finally:
            # Only this flushes the proof's file. Left in its buffer, it would go at exit to another file.
            steps: list[str] = solver.get_proof()
    if satisfiable:
        raise EngineError("CaDiCaL satisfied a problem that our solver had refuted")
    return "\n".join(steps if "0" in steps else [*steps, "0"]) + "\n"
