"""The CP-SAT engine, from OR-Tools. It is not incremental: every solve starts afresh."""

from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from itertools import chain, compress

# The layer under `cp_model`, which would bring in pandas and take several times as long to import.
from ortools.sat.python import cp_model_helper as cp

from csp_puzzles.core.errors import EngineError
from csp_puzzles.engines.model import (
    CARDINALITIES_PER_SLICE,
    CLAUSES_PER_SLICE,
    Cardinality,
    Clause,
    Model,
    Reader,
    Solution,
)
from csp_puzzles.engines.solver_thread import wait_for

# On small Boolean models the defaults cost several times the search. CP-SAT must also leave Ctrl-C
# to Python, or it reports one like a time limit.
_SETTINGS = (
    "num_workers: 1 cp_model_presolve: false linearization_level: 0 symmetry_level: 0 cp_model_probing_level: 0 "
    "use_sat_inprocessing: false stop_after_first_solution: true catch_sigint_signal: false "
)
# Most solves end within milliseconds, so it does not pay to hand them to the thread in which they can be stopped.
_INLINE_TIME_LIMIT, _MAX_INLINE_VARIABLES = "max_time_in_seconds: 0.02", 1000


_BOOLEAN = "variables{domain:[0,1]}\n"
_NAMES: dict[int, str] = {}
"""Each literal in CP-SAT's notation."""


def model_text(model: Model, sections: Mapping[str, Sequence[Clause]]) -> str:
    """Return the model as a `CpModelProto` in protobuf text, with further clauses under a comment for each section."""
    reader = Reader()
    parts = [_BOOLEAN * model.variables, _constraints_text(model, reader)]
    for name, clauses in sections.items():
        model.clauses += clauses
        parts += f"# {name}\n", _constraints_text(model, reader)
    return "".join(parts)


def _constraints_text(model: Model, reader: Reader) -> str:
    """Return the model's new constraints as text, which loads far faster than one call per constraint."""
    clauses, exactly_ones, cardinalities = reader.unread(model)
    for index in range(len(_NAMES) // 2, model.variables):
        _NAMES.update({index + 1: str(index), ~index: str(~index)})
    name, join = _NAMES.__getitem__, ",".join
    # Loading time is per constraint, so binary clauses with the same first literal are merged.
    implied: dict[int, str] = {}
    parts = []
    for clause in chain.from_iterable(model.deadline.slices(clauses, CLAUSES_PER_SLICE)):
        if len(clause) == 2:
            first, second = clause
            implied[first] = f"{implied[first]},{name(second)}" if first in implied else name(second)
        else:
            parts.append(f"constraints{{bool_or{{literals:[{join(map(name, clause))}]}}}}\n")
    parts += [
        f"constraints{{enforcement_literal:{name(-first)} bool_and{{literals:[{rest}]}}}}\n"
        for first, rest in implied.items()
    ]
    parts += [f"constraints{{exactly_one{{literals:[{join(map(name, each))}]}}}}\n" for each in exactly_ones]
    for some in model.deadline.slices(cardinalities, CARDINALITIES_PER_SLICE):
        parts += map(_linear_text, some)
    return "".join(parts)


def _linear_text(constraint: Cardinality) -> str:
    _, least, most, selector = constraint
    weights: dict[int, int] = {}
    for literal in constraint.literals:
        if literal > 0:
            weights[literal - 1] = weights.get(literal - 1, 0) + 1
        else:
            weights[~literal] = weights.get(~literal, 0) - 1
            least, most = least - 1, most - 1
    if least > most:  # CP-SAT takes an empty range for a faulty model
        weights, least, most = {}, 1, 1
    condition = f"enforcement_literal:{_NAMES[selector]} " if selector else ""
    return (
        f"constraints{{{condition}linear{{vars:{list(weights)} coeffs:{list(weights.values())} "
        f"domain:[{least},{most}]}}}}\n"
    )


@cache
def _booleans(power: int) -> cp.CpModelProto:
    """Return a model of 2 ** `power` variables, which are quicker to copy than to parse."""
    proto = cp.CpModelProto()
    proto.merge_text_format(_BOOLEAN * 2**power)
    return proto


@lru_cache(maxsize=32)
def _loaded(start: Model) -> cp.CpModelProto:
    proto = cp.CpModelProto()
    _add_text(proto, _constraints_text(start, Reader()))
    return proto


def _add_text(proto: cp.CpModelProto, text: str) -> None:
    if not proto.merge_text_format(text):
        raise EngineError("CP-SAT could not read its model")


@cache
def _parameters(limit: str) -> cp.SatParameters:
    parameters = cp.SatParameters()
    parameters.merge_text_format(_SETTINGS + limit)
    return parameters


def _solver(limit: str) -> cp.SolveWrapper:
    solver = cp.SolveWrapper()
    solver.set_parameters(_parameters(limit))
    return solver


class CpSatEngine:
    def __init__(self, model: Model) -> None:
        self._model, self._proto = model, cp.CpModelProto()
        self._reader = Reader(len(model.start.clauses) if model.start else 0)
        if model.start:
            self._proto.copy_from(_loaded(model.start))
        self._facts = len(self._proto.constraints)
        """The constraint that holds one solve's assumptions as facts, which lets CP-SAT simplify the model."""
        self._proto.constraints.add()

    def solve(self, assume: Sequence[int] = (), prefer: Sequence[int] = ()) -> Solution | None:
        proto = self._proto
        while missing := self._model.variables - len(proto.variables):
            proto.merge_from(_booleans(min(missing.bit_length() - 1, 12)))
        _add_text(proto, _constraints_text(self._model, self._reader))
        facts = proto.constraints[self._facts]
        facts.clear_bool_and()
        facts.bool_and.literals.extend([each - (each > 0) for each in assume])
        proto.clear_solution_hint()
        if prefer:
            proto.solution_hint.vars.extend([abs(literal) - 1 for literal in prefer])
            proto.solution_hint.values.extend([int(literal > 0) for literal in prefer])
        self._model.deadline.check()
        response = _solver(_INLINE_TIME_LIMIT).solve(proto) if self._model.variables <= _MAX_INLINE_VARIABLES else None
        if response is None or response.status == cp.CpSolverStatus.UNKNOWN:
            solver = _solver("")
            response = wait_for(lambda: solver.solve(proto), solver.stop_search, self._model.deadline)
        if response.status == cp.CpSolverStatus.INFEASIBLE:
            return None
        if response.status not in (cp.CpSolverStatus.OPTIMAL, cp.CpSolverStatus.FEASIBLE):
            raise EngineError(f"CP-SAT stopped with the status {response.status.name}")
        values = response.solution
        true = frozenset(compress(range(self._model.outputs), values))
        return Solution(true, frozenset([each for each in self._model.conditions if values[each - 1]]))
