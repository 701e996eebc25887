"""This module runs each chosen engine on a puzzle, and is the one place where their results are compared."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice

from csp_puzzles.core.board import Shading
from csp_puzzles.core.deadline import Deadline
from csp_puzzles.core.errors import EngineError, UndecidedError
from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.engines.choice import engine_names
from csp_puzzles.reasoning.backtracking import proves_unique
from csp_puzzles.solving.cut_loop import CutLoop, cut_loop_for
from csp_puzzles.solving.listing import all_answers

_ANSWERS_FOR_A_VERDICT = 2
MAX_PROBES_A_CELL = 50  # enough for over 99% of published puzzles

OnAnswer = Callable[[Shading], object] | None


@dataclass
class EngineResult:
    """An engine's result holds the answers that it found, each of which has passed the rule checker."""

    engine: str
    answers: list[Shading] = field(default_factory=list)
    complete: bool = False
    """This is true if the engine proved that there is no other answer."""
    stopped: UndecidedError | None = None
    loop: CutLoop | None = None
    """This is the loop that gave a verdict, with its answers blocked. A longer list has none."""
    proofs: tuple[str, ...] = ()
    """If the answer is unique, these are the engines that proved it, and `reasoning` if that did too."""


def first_answers(puzzle: Puzzle, limit: int, deadline: Deadline, marks: bool = False) -> list[Shading]:
    """Return up to `limit` answers from the incremental engine alone, for a search that is only a step on the way."""
    return list(islice(cut_loop_for(puzzle, deadline, marks).answers(puzzle, marks), limit))


def engine_result(
    puzzle: Puzzle, limit: int, engine: str, deadline: Deadline, marks: bool = False, on_answer: OnAnswer = None
) -> EngineResult:
    result = EngineResult(engine)
    try:
        if limit <= _ANSWERS_FOR_A_VERDICT:
            result.loop = cut_loop_for(puzzle, deadline, marks, engine)
            answers = result.loop.answers(puzzle, marks)
        else:
            answers = all_answers(puzzle, engine, deadline, marks)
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
    """Return up to `limit` answers, from whichever chosen engine got furthest. Each has the whole time limit.

    With `both`, reasoning then proves a unique answer again, independently of the encodings.
    """
    results = [engine_result(puzzle, limit, name, Deadline(timeout), marks, on_answer) for name in engine_names(choice)]
    best = agreed(results)
    if best.complete and len(best.answers) == 1:
        best.proofs = tuple(each.engine for each in results if each.complete)
        with suppress(UndecidedError):  # the verdict stands, with one proof fewer
            max_probes = MAX_PROBES_A_CELL * puzzle.board.size
            if choice == "both" and proves_unique(puzzle, best.answers[0], max_probes, Deadline(timeout), marks):
                best.proofs += ("reasoning",)
    return best


def agreed(results: list[EngineResult]) -> EngineResult:
    """Return the best result, after checking that no engine ruled out an answer that another found."""
    for whole in results:
        for other in results:
            if whole.complete and not set(other.answers) <= set(whole.answers):
                raise EngineError(f"the engines disagree: {other.engine} found an answer that {whole.engine} ruled out")
    return max(results, key=lambda each: (each.complete, not each.stopped, len(each.answers)))
