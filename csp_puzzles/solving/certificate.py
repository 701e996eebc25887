"""One puzzle's uniqueness proof, written as a problem for other solvers."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, islice
from typing import Any

from csp_puzzles.core.deadline import Deadline
from csp_puzzles.core.errors import EngineError
from csp_puzzles.core.puzzle import Answer, Puzzle
from csp_puzzles.engines import engine_names
from csp_puzzles.engines.cnf import Lowering
from csp_puzzles.engines.model import Clause, Model
from csp_puzzles.formats import record
from csp_puzzles.solving.search import compile_puzzle, search_of
from csp_puzzles.solving.uniqueness import checked_answers

_CONFLICTS_A_SLICE = 2000
_MEANING = {
    "none": "none. The puzzle has NO ANSWER; nothing is blocked, and this problem is unsatisfiable",
    "unique": "unique. The first answer is blocked, and this problem is unsatisfiable",
    "multiple": "multiple. The first answer is blocked, and this problem is still satisfiable",
}


@dataclass(frozen=True)
class Certificate:
    """`cuts` and `block` are the clauses that reaching the verdict added to the rules."""

    puzzle: Puzzle
    verdict: str
    answer: Answer | None
    cuts: list[Clause]
    block: list[Clause]

    @property
    def meaning(self) -> str:
        return _MEANING[self.verdict]

    def _comments(self, first_variable: int) -> list[str]:
        board = self.puzzle.board
        return [
            f"puzzle {record.write(self.puzzle.bare())}",
            f"verdict: {self.meaning}",
            *[f"answer {row}" for row in (self.answer.rows if self.answer else ())],
            "A cell's variable is true when it is shaded. Higher variables are helpers.",
            *[f"cell {board.name(cell)} {cell + first_variable}" for cell in range(board.size)],
        ]

    @cached_property
    def _sections(self) -> tuple[Model, dict[str, list[Clause]]]:
        model = compile_puzzle(self.puzzle)[0]
        rules = list(chain(*Lowering(model).news()))
        return model, {"rules": rules, "connectivity cuts": self.cuts, "blocked answer": self.block}

    def dimacs(self) -> str:
        model, sections = self._sections
        # Some readers take comments only before the header, so the sections are named there.
        lines = [f"c {line}" for line in self._comments(first_variable=1)]
        lines.append("c clauses, in order: " + ", ".join(f"{name} {len(part)}" for name, part in sections.items()))
        lines.append(f"p cnf {model.variables} {sum(map(len, sections.values()))}")
        lines += [" ".join(map(str, (*dict.fromkeys(clause), 0))) for clause in chain(*sections.values())]
        return "\n".join(lines) + "\n"

    def cpsat(self) -> str:
        from csp_puzzles.engines.cpsat import ProtoText

        model = compile_puzzle(self.puzzle)[0]
        model.clauses += [*self.cuts, *self.block]
        return "".join(f"# {line}\n" for line in self._comments(first_variable=0)) + ProtoText(model).news()

    def drat(self, deadline: Deadline) -> str:
        """A refutation of `dimacs()`, found afresh by CaDiCaL, since MiniSat writes none."""
        from pysat.solvers import Cadical195

        with Cadical195(with_proof=True) as solver:
            for clause in chain(*self._sections[1].values()):
                solver.add_clause(list(dict.fromkeys(clause)))
            satisfiable = None
            while satisfiable is None:
                deadline.check()
                solver.conf_budget(_CONFLICTS_A_SLICE)
                satisfiable = _slice(solver)
            if satisfiable:
                raise EngineError("CaDiCaL satisfied a problem that our solver had refuted")
            steps: list[str] = solver.get_proof()
        return "\n".join(steps if "0" in steps else [*steps, "0"]) + "\n"


def _slice(solver: Any) -> bool | None:
    # In the main thread, python-sat would take Ctrl-C for itself and turn it into an ordinary error.
    with ThreadPoolExecutor(1) as thread:
        satisfiable: bool | None = thread.submit(solver.solve_limited).result()
    return satisfiable


def certify(puzzle: Puzzle, engine: str, timeout: float | None) -> Certificate:
    certificate, *others = [_certify_on(puzzle, name, Deadline(timeout)) for name in engine_names(engine)]
    for other in others:
        if other.verdict != certificate.verdict or (other.verdict == "unique" and other.answer != certificate.answer):
            raise EngineError(f"the engines disagree: one says {certificate.verdict}, the other {other.verdict}")
    return certificate


def _certify_on(puzzle: Puzzle, engine: str, deadline: Deadline) -> Certificate:
    search = search_of(puzzle, engine, deadline)
    answers = list(islice(checked_answers(puzzle, search), 2))
    return Certificate(
        puzzle,
        ("none", "unique", "multiple")[len(answers)],
        Answer.of(puzzle.board, answers[0]) if answers else None,
        [[~cell for cell in cut] for cut in search.cuts],
        [[-literal for literal in search.literals(answer)] for answer in answers[:1]],
    )
