"""CP-SAT from OR-Tools."""

import threading
from collections.abc import Sequence
from itertools import chain, compress
from typing import Any

# The layer under `cp_model`, which would bring in pandas and take several times as long to import.
from ortools.sat.python import cp_model_helper as cp

from csp_puzzles.core.deadline import Deadline
from csp_puzzles.core.errors import EngineError
from csp_puzzles.engines.model import Model, Reader, Sum

# On small Boolean models the defaults cost several times the search. CP-SAT must also leave Ctrl-C
# to Python, or it reports one like a time limit.
_PARAMETERS = cp.SatParameters()
_PARAMETERS.merge_text_format(
    "num_workers: 1 cp_model_presolve: false linearization_level: 0 symmetry_level: 0 "
    "cp_model_probing_level: 0 use_sat_inprocessing: false catch_sigint_signal: false"
)
_POLL_SECONDS = 0.02


class ProtoText:
    """Writes a growing model in protobuf text, which loads far faster than a call a constraint."""

    def __init__(self, model: Model) -> None:
        self._model, self._reader, self._declared = model, Reader(model), 0
        self._names: dict[int, str] = {}

    def news(self) -> str:
        clauses, exactly_ones, sums = self._reader.news()
        fresh = range(self._declared, self._model.variables)
        self._declared = self._model.variables
        self._names.update({index + 1: str(index) for index in fresh})
        self._names.update({~index: str(~index) for index in fresh})
        name, join = self._names.__getitem__, ",".join
        return "".join(
            [
                "variables{domain:[0,1]}\n" * len(fresh),
                *[f"constraints{{bool_or{{literals:[{join(map(name, each))}]}}}}\n" for each in clauses],
                *[f"constraints{{exactly_one{{literals:[{join(map(name, each))}]}}}}\n" for each in exactly_ones],
                *map(self._linear, sums),
            ]
        )

    def _linear(self, constraint: Sum) -> str:
        ladders, total, when = constraint
        weights: dict[int, int] = {}
        for literal in chain(*ladders):
            if literal > 0:
                weights[literal - 1] = weights.get(literal - 1, 0) + 1
            else:
                weights[~literal] = weights.get(~literal, 0) - 1
                total -= 1
        condition = f"enforcement_literal:{self._names[when]} " if when else ""
        return (
            f"constraints{{{condition}linear{{vars:{list(weights)} coeffs:{list(weights.values())} "
            f"domain:[{total},{total}]}}}}\n"
        )


class CpSatEngine:
    def __init__(self, model: Model) -> None:
        self._outputs, self._text, self._proto = model.outputs, ProtoText(model), cp.CpModelProto()

    def solve(
        self, deadline: Deadline, assume: Sequence[int] = (), prefer: Sequence[int] = ()
    ) -> frozenset[int] | None:
        deadline.check()
        proto = self._proto
        if not proto.merge_text_format(self._text.news()):
            raise EngineError("CP-SAT could not read its model")
        if assume or prefer:
            proto = cp.CpModelProto()
            proto.copy_from(self._proto)
            # As facts, not as assumptions: CP-SAT starts afresh anyway, and can then simplify with them.
            proto.constraints.add().bool_and.literals.extend([each - (each > 0) for each in assume])
            if prefer:
                proto.solution_hint.vars.extend([abs(literal) - 1 for literal in prefer])
                proto.solution_hint.values.extend([int(literal > 0) for literal in prefer])
        response = _run(proto, deadline)
        if response.status == cp.CpSolverStatus.INFEASIBLE:
            return None
        if response.status not in (cp.CpSolverStatus.OPTIMAL, cp.CpSolverStatus.FEASIBLE):
            raise EngineError(f"CP-SAT stopped with the status {response.status.name}")
        return frozenset(compress(range(self._outputs), response.solution))


def _run(proto: cp.CpModelProto, deadline: Deadline) -> Any:
    """Solves in a thread, so that this one can see Ctrl-C and the clock."""
    solver, responses, done = cp.SolveWrapper(), [], threading.Event()
    solver.set_parameters(_PARAMETERS)

    def work() -> None:
        try:
            responses.append(solver.solve(proto))
        finally:
            done.set()

    try:
        threading.Thread(target=work).start()
        while not done.wait(_POLL_SECONDS):
            deadline.check()
    finally:
        solver.stop_search()
    if not responses:
        raise EngineError("CP-SAT failed during a solve")
    return responses[0]
