"""Runs of each chosen engine on a puzzle, and the one place where engines are compared."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice

from csp_puzzles.core.board import Shading
from csp_puzzles.core.deadline import Deadline
from csp_puzzles.core.errors import EngineError, UndecidedError
from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.engines.choice import INCREMENTAL, engine_names
from csp_puzzles.engines.model import Clause
from csp_puzzles.reasoning.backtracking import proves_unique
from csp_puzzles.solving.cut_loop import CutLoop, cut_loop_for
from csp_puzzles.solving.listing import all_answers, block_all

ANSWERS_FOR_A_VERDICT = 2
MAX_PROBES_PER_CELL = 50  # enough for over 99% of published puzzles

OnAnswer = Callable[[Shading], object] | None


@dataclass
class EngineResult:
    """The answers that one engine found, each of which has passed the rule checker."""

    engine: str
    answers: list[Shading] = field(default_factory=list)
    complete: bool = False
    """Whether the engine proved that there is no other answer."""
    stopped: UndecidedError | None = None
    loop: CutLoop | None = None
    """The loop that gave the verdict, with its answers blocked. It is None if more than two answers were asked for."""
    proofs: tuple[str, ...] = ()
    """The engines that proved the answer unique, followed by `reasoning` if that proved it too."""


def first_answers(puzzle: Puzzle, limit: int, deadline: Deadline, marks: bool = False) -> list[Shading]:
    """Return up to `limit` answers from the incremental engine alone, for intermediate searches that need no proof."""
    return list(islice(cut_loop_for(puzzle, deadline, marks).answers(puzzle, marks), limit))


def engine_result(
    puzzle: Puzzle, limit: int, engine: str, deadline: Deadline, marks: bool = False, on_answer: OnAnswer = None
) -> EngineResult:
    """Return up to `limit` answers from one engine. Reaching a time or memory limit is recorded, not raised."""
    result = EngineResult(engine)
    try:
        if limit <= ANSWERS_FOR_A_VERDICT:
            result.loop = cut_loop_for(puzzle, deadline, marks, engine)
            answers = result.loop.answers(puzzle, marks)
        else:
            answers = _confirmed_list(puzzle, engine, deadline, marks)
        for shaded in islice(answers, limit):
            result.answers.append(shaded)
            if on_answer:
                on_answer(shaded)
        result.complete = len(result.answers) != limit
    except UndecidedError as error:
        result.stopped = error
    return result


def agreed_result(
    puzzle: Puzzle, limit: int, choice: str, timeout: float | None, marks: bool = False, on_answer: OnAnswer = None
) -> EngineResult:
    """Return up to `limit` answers, from whichever chosen engine got furthest. Each engine has the whole time limit.

    With `both`, reasoning then proves a unique answer again, independently of the encodings.
    """
    results = [engine_result(puzzle, limit, name, Deadline(timeout), marks, on_answer) for name in engine_names(choice)]
    best = agreed(results)
    if best.complete and len(best.answers) == 1:
        best.proofs = tuple(each.engine for each in results if each.complete)
        if choice == "both":
            max_probes = MAX_PROBES_PER_CELL * puzzle.board.size
            best.proofs += proof_by_reasoning(puzzle, best.answers[0], max_probes, Deadline(timeout), marks)
    return best


def proof_by_reasoning(
    puzzle: Puzzle, answer: Shading, max_probes: int, deadline: Deadline, marks: bool = False
) -> tuple[str, ...]:
    """Return this proof's entry in `proofs`. If it reaches a limit there is none, and the solvers' proof stands."""
    with suppress(UndecidedError):
        if proves_unique(puzzle, answer, max_probes, deadline, marks):
            return ("reasoning",)
    return ()


def agreed(results: list[EngineResult]) -> EngineResult:
    """Return the best result, after checking that no engine ruled out an answer that another found."""
    for whole in results:
        for other in results:
            if whole.complete and not set(other.answers) <= set(whole.answers):
                raise _disagreement(other.engine, whole.engine)
    return max(results, key=lambda each: (each.complete, not each.stopped, len(each.answers)))


def confirm(loop: CutLoop, choice: str, refuted: Sequence[int], satisfied: Sequence[int] | None) -> None:
    """Have the chosen engines confirm that there is no answer under the assumptions `refuted`.

    The incremental engine must already have proved `refuted` unsatisfiable. `satisfied` must be satisfiable
    assumptions, or None to skip this control: each engine first has to find an answer under them, since an encoding
    bug could make every solve unsatisfiable.
    """
    hint: Sequence[int] = ()
    if satisfied is not None:
        if not (solution := loop.solution_by(INCREMENTAL)(satisfied)):
            raise EngineError(f"{INCREMENTAL} does not accept an answer that it has found")
        hint = solution.hint
    for name in set(engine_names(choice)) - {INCREMENTAL}:
        solve = loop.solution_by(name)
        if satisfied is not None and not solve(satisfied, hint):
            raise _disagreement(INCREMENTAL, name)
        if solve(refuted):
            raise _disagreement(name, INCREMENTAL)


def confirm_blocked(loop: CutLoop, answer: Shading, choice: str, cells: Iterable[int] | None = None) -> None:
    """Have the chosen engines confirm that no answer differs from this one, or that none does in these cells."""
    with loop.blocked(answer, cells) as selector:
        confirm(loop, choice, [selector], [-selector, *loop.model.literals(answer)])


def _confirmed_list(puzzle: Puzzle, engine: str, deadline: Deadline, marks: bool) -> Iterator[Shading]:
    """Yield every answer, and stop only when this engine has proved that there are no more."""
    answers, cuts = list[Shading](), list[Clause]()
    for answer in all_answers(puzzle, deadline, marks, cuts):
        answers.append(answer)
        yield answer
    if engine != INCREMENTAL:
        loop = cut_loop_for(puzzle, deadline, marks)
        loop.model.clauses += cuts
        selector = block_all(loop.model, answers)
        confirm(loop, engine, [selector], loop.model.literals(answers[0]) if answers else None)


def _disagreement(finder: str, denier: str) -> EngineError:
    return EngineError(f"the engines disagree: {finder} found an answer that {denier} ruled out")
