"""The blocked second solve, and the verdict."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice
from typing import Literal

from csp_puzzles.core.board import Shading
from csp_puzzles.core.deadline import DEFAULT_TIMEOUT, Deadline
from csp_puzzles.core.errors import EngineError, InputError, UndecidedError
from csp_puzzles.core.puzzle import Answer, Puzzle
from csp_puzzles.core.words import listed
from csp_puzzles.engines import DEFAULT_ENGINE, engine_names
from csp_puzzles.genres import broken_rules, genre_of
from csp_puzzles.solving.search import Search, search_of

Verdict = Literal["unique", "multiple", "none", "undecided"]
Stored = Literal["right", "unfinished", "wrong"]


@dataclass(frozen=True)
class Verification:
    """`answers` is the evidence. `stored` judges the stored answer, if there is one and it can be judged."""

    verdict: Verdict
    answers: tuple[Answer, ...] = ()
    reason: str | None = None
    stored: Stored | None = None


@dataclass(frozen=True)
class Solutions:
    """`complete`: it is proved that there are no other answers. `more`: another was seen.

    `timed_out`: the time limit came before all that were asked for.
    """

    answers: tuple[Answer, ...]
    complete: bool
    more: bool = False
    timed_out: bool = False


def checked_answers(puzzle: Puzzle, search: Search) -> Iterator[Shading]:
    """Every answer, each passed by the plain rule checker and then blocked."""
    found: set[Shading] = set()
    while (shaded := search.answer()) is not None:
        if broken := broken_rules(puzzle, shaded):
            raise EngineError(f"the solver's answer breaks a rule: {broken[0].message}")
        if shaded in found:
            raise EngineError("the solver gave a blocked answer again")
        found.add(shaded)
        search.block(shaded)
        yield shaded


def first_answers(puzzle: Puzzle, limit: int, engine: str, deadline: Deadline) -> list[Shading]:
    return list(islice(checked_answers(puzzle, search_of(puzzle, engine, deadline)), limit))


def solve(
    puzzle: Puzzle, limit: int = 1, *, engine: str = DEFAULT_ENGINE, timeout: float | None = DEFAULT_TIMEOUT
) -> Solutions:
    """Up to `limit` answers; 0 means all."""
    if limit < 0:
        raise InputError(f"the limit is a number of answers, or 0 for all, not {limit}")
    results = [_solve_on(puzzle, limit, name, Deadline(timeout)) for name in engine_names(engine)]
    for whole in results:
        if whole.complete and any(not set(each.answers) <= set(whole.answers) for each in results):
            raise EngineError("the engines disagree: one found an answer that the other ruled out")
    return min(results, key=lambda result: (result.timed_out, not result.complete, not result.more))


def _solve_on(puzzle: Puzzle, limit: int, engine: str, deadline: Deadline) -> Solutions:
    answers: list[Answer] = []
    try:
        for shaded in checked_answers(puzzle, search_of(puzzle, engine, deadline)):
            if limit and len(answers) == limit:
                return Solutions(tuple(answers), complete=False, more=True)
            answers.append(Answer.of(puzzle.board, shaded))
    except UndecidedError:
        return Solutions(tuple(answers), complete=False, timed_out=not limit or len(answers) < limit)
    return Solutions(tuple(answers), complete=True)


def verify(puzzle: Puzzle, *, engine: str = DEFAULT_ENGINE, timeout: float | None = DEFAULT_TIMEOUT) -> Verification:
    """Whether the printed puzzle has exactly one answer. With `both`, each engine gets the time limit."""
    results = {name: _verify_on(puzzle, name, Deadline(timeout)) for name in engine_names(engine)}
    decided = [result for result in results.values() if result.verdict != "undecided"]
    if len({(each.verdict, each.verdict == "unique" and each.answers) for each in decided}) > 1:
        said = "; ".join(
            f"{name} says {each.verdict} ({', '.join('/'.join(answer.rows) for answer in each.answers)})"
            for name, each in results.items()
        )
        raise EngineError(f"the engines disagree: {said}")
    return (decided or list(results.values()))[0]


def _verify_on(puzzle: Puzzle, engine: str, deadline: Deadline) -> Verification:
    answers: list[Answer] = []
    try:
        search = search_of(puzzle, engine, deadline)
        for shaded in islice(checked_answers(puzzle, search), 2):
            answers.append(Answer.of(puzzle.board, shaded))
    except UndecidedError as error:
        return Verification("undecided", tuple(answers), str(error))
    if not answers:
        result = Verification("none", (), genre_of(puzzle).plain_fault(puzzle) or "no shading meets all the rules")
    elif len(answers) == 1:
        result = Verification("unique", tuple(answers))
    else:
        differing = puzzle.board.cells(answers[0].shading ^ answers[1].shading)
        result = Verification("multiple", tuple(answers), f"two answers differ at {listed(differing)}")
    if puzzle.answer is None:
        return result
    return replace(result, stored=_judge(puzzle, puzzle.answer.shading, answers, search))


def _judge(puzzle: Puzzle, stored: Shading, answers: list[Answer], search: Search) -> Stored | None:
    if any(stored == answer.shading for answer in answers) or not broken_rules(puzzle, stored):
        if len(answers) < 2 and [stored] != [answer.shading for answer in answers]:
            raise EngineError("the stored answer keeps every rule, but the solver ruled it out")
        return "right"
    if any(stored < answer.shading for answer in answers):
        return "unfinished"
    try:
        extends = len(answers) > 1 and search.answer(search.literals(stored, stored)) is not None
    except UndecidedError:
        return None
    return "unfinished" if extends else "wrong"
