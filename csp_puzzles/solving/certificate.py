"""Uniqueness proofs for others to check: a CNF or a CP-SAT model, and a DRAT proof."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import chain

from csp_puzzles.core.answer import Answer
from csp_puzzles.core.deadline import Deadline
from csp_puzzles.core.errors import EngineError
from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.engines.model import Clause, Model
from csp_puzzles.engines.solver_thread import wait_for
from csp_puzzles.engines.totalizer import lower_to_clauses
from csp_puzzles.formats import record
from csp_puzzles.solving.agreement import ANSWERS_FOR_A_VERDICT, agreed_result
from csp_puzzles.solving.compiler import compile_puzzle
from csp_puzzles.solving.uniqueness import verdict_of

_CONFLICTS_PER_SLICE = 2000  # CaDiCaL cannot be interrupted, so it runs in slices of this many conflicts
TRUSTED = "cuts from functions (taken on trust)"
_MEANING = {
    "none": "none. The puzzle has NO ANSWER; nothing is blocked, and this problem is unsatisfiable",
    "unique": "unique. The first answer is blocked, and this problem is unsatisfiable",
    "multiple": "multiple. The first answer is blocked, and this problem is still satisfiable",
}


@dataclass(frozen=True)
class Certificate:
    """A verdict, and the clauses that were added to the rules on the way to it, in named sections."""

    puzzle: Puzzle
    verdict: str
    answer: Answer | None
    added: dict[str, list[Clause]]

    @property
    def meaning(self) -> str:
        return _MEANING[self.verdict]

    def _comments(self, first_variable: int) -> list[str]:
        board = self.puzzle.board
        rows = self.answer.rows if self.answer else ()
        return [
            f"puzzle {json.dumps(record.record_or_none(self.puzzle.bare()))}",
            f"verdict: {self.meaning}",
            *[f"answer {row}" for row in rows],
            "A cell's variable is true when it is shaded. Higher variables are helpers.",
            *[f"cell {board.name(cell)} {cell + first_variable}" for cell in range(board.size)],
        ]

    @cached_property
    def _sections(self) -> tuple[Model, dict[str, list[Clause]]]:
        model = compile_puzzle(self.puzzle, Deadline())
        lower_to_clauses(model)
        return model, {"rules": model.clauses, **self.added}

    def dimacs(self) -> str:
        model, sections = self._sections
        # Some readers take comments only before the header, so the sections are named there.
        lines = [f"c {line}" for line in self._comments(first_variable=1)]
        lines.append("c clauses, in order: " + ", ".join(f"{name} {len(part)}" for name, part in sections.items()))
        lines.append(f"p cnf {model.variables} {sum(map(len, sections.values()))}")
        lines += [" ".join(map(str, (*dict.fromkeys(clause), 0))) for clause in chain(*sections.values())]
        return "\n".join(lines) + "\n"

    def cpsat(self) -> str:
        from csp_puzzles.engines.cpsat import model_text

        model = compile_puzzle(self.puzzle, Deadline())
        return "".join(f"# {line}\n" for line in self._comments(first_variable=0)) + model_text(model, self.added)

    def drat(self, deadline: Deadline) -> str:
        """Return a DRAT refutation of `dimacs()`."""
        return refutation(chain(*self._sections[1].values()), deadline)


def certify(puzzle: Puzzle, engine: str, timeout: float | None) -> Certificate:
    found = agreed_result(puzzle, ANSWERS_FOR_A_VERDICT, engine, timeout)
    if found.stopped:
        raise found.stopped
    assert found.loop
    model, answer = found.loop.model, Answer.of(puzzle.board, found.answers[0]) if found.answers else None
    added: dict[str, list[Clause]] = {
        "connectivity cuts": model.cuts,
        **({TRUSTED: model.trusted_cuts} if model.trusted_cuts else {}),
        "blocked answer": [[-literal for literal in model.literals(each)] for each in found.answers[:1]],
    }
    return Certificate(puzzle, verdict_of(found), answer, added)


def refutation(clauses: Iterable[Clause], deadline: Deadline) -> str:
    """Return a DRAT proof from a fresh run of CaDiCaL, since neither engine writes one."""
    from pysat.solvers import Cadical195

    with Cadical195(with_proof=True) as solver:
        try:
            for clause in clauses:
                solver.add_clause(list(dict.fromkeys(clause)))
            satisfiable = None
            while satisfiable is None:
                solver.conf_budget(_CONFLICTS_PER_SLICE)
                satisfiable = wait_for(solver.solve_limited, lambda: None, deadline)
        finally:
            # Only `get_proof` flushes the proof file. Unflushed bytes would be written at exit, into another file.
            steps: list[str] = solver.get_proof()
    if satisfiable:
        raise EngineError("CaDiCaL satisfied a problem that our solver had refuted")
    return "\n".join(steps if "0" in steps else [*steps, "0"]) + "\n"
