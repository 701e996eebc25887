"""`crosscheck`, which tests another solver against ours."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

from csp_puzzles.core.deadline import Deadline
from csp_puzzles.core.errors import InputError, UndecidedError, quoted
from csp_puzzles.core.files import write_atomically
from csp_puzzles.core.puzzle import Puzzle, check_is_puzzle
from csp_puzzles.core.registry import genre_name
from csp_puzzles.crosschecking.cases import Case, seeded_cases
from csp_puzzles.crosschecking.causes import Outcome
from csp_puzzles.crosschecking.judge import Failure
from csp_puzzles.crosschecking.report import Report
from csp_puzzles.crosschecking.scope import Scope
from csp_puzzles.crosschecking.session import Decided, Session
from csp_puzzles.crosschecking.solver import CommandSolver, FunctionSolver, Solver
from csp_puzzles.engines.choice import DEFAULT_ENGINE, engine_names
from csp_puzzles.formats.api import dumps, known_format, load
from csp_puzzles.formats.sources import Source
from csp_puzzles.genres.catalogue import FLAGSHIPS, GENRES
from csp_puzzles.making.request import new_code
from csp_puzzles.parallel.workers import Workers

_DEFAULT_MAX_FAILURES = 5

Sink = Callable[[Puzzle], object]


def crosscheck(
    solver: Callable[[Any], object] | Sequence[Source] | None,
    *,
    genre: str | Iterable[str] | None = None,
    cases: int = 200,
    code: str | None = None,
    puzzles: Source | Iterable[Puzzle] | None = None,
    save: Source | Sink | None = None,
    save_cases: Source | Sink | None = None,
    claims: str = "auto",
    send: str = "json",
    stream: bool = False,
    hidden: bool = True,
    odd_rooms: bool = True,
    thin: bool = True,
    oblong: bool = True,
    max_size: int | None = None,
    max_failures: int | None = None,
    timeout: float = 10,
    engine: str = DEFAULT_ENGINE,
    jobs: int | None = None,
    scheduler: str | None = None,
    input_format: str | None = None,
    on_case: Callable[[Report], object] = lambda report: None,
) -> Report:
    """Test a solver on seeded cases, or on these `puzzles`, and return a report of its failures.

    The solver is a command, as a list, or a function that takes a record as a dict and returns a list of answers or a
    count. It may be None with `save_cases`. `on_case` is shown the report after each case.
    """
    _check_options(cases, max_size, max_failures, claims, engine, timeout)
    if stream and scheduler:
        raise InputError("--stream keeps the solver running here, so it cannot be used with --scheduler")
    if not (solver or save_cases):
        raise InputError("name the solver: a function, or a command, as in `crosscheck -- python solver.py`")
    if isinstance(puzzles, str | os.PathLike) and any(_is_same_path(puzzles, each) for each in (save, save_cases)):
        raise InputError(f"{puzzles} is also an input, and would be destroyed: write to another file")
    sorts = {"hidden": hidden, "odd-rooms": odd_rooms, "thin": thin, "oblong": oblong}
    scope, genres = Scope(frozenset(sort for sort in sorts if not sorts[sort]), max_size), genres_named(genre)
    session = Session(_solver(solver, known_format(send), stream, timeout), claims, scope, engine)
    report, todo = session.report, _own_cases(puzzles, genres, input_format)
    if puzzles is None:
        report.code = new_code() if code is None else code
        todo = seeded_cases(genres or FLAGSHIPS, cases, report.code, scope)
    if max_failures is None:
        max_failures = _DEFAULT_MAX_FAILURES if puzzles is None else 0
    workers = Workers(jobs or (1 if stream or callable(solver) else None), scheduler, threads=True)
    decided = map(session.decide, todo)
    kept = list(decided) if save_cases else []  # all of them, though the solver's failures may stop the run
    with _sink(save) as save_failure, _sink(save_cases) as save_case:
        try:
            if solver:
                with session.solver:
                    session.run(kept or decided, workers, max_failures, on_case)
        finally:
            for number, failure in enumerate(report.failures, 1):
                save_failure(_failure_record(number, failure))
            for number, each in enumerate(kept, 1):
                if each.answers is not None:
                    save_case(_case_record(number, each, report.outcomes.get(number)))
    report.left_children = report.left_children or session.solver.strays
    if solver and not report.cases:
        raise UndecidedError(f"no case could be put to the solver: {report.skipped} were skipped")
    return report


def genres_named(names: str | Iterable[str] | None) -> list[str]:
    """Return the genres that one name or several stand for. `all` stands for every genre."""
    listed = [names] if isinstance(names, str) else list(names or ())
    if "all" in [str(name).lower() for name in listed]:
        return list(GENRES)
    return list(dict.fromkeys(map(genre_name, listed)))


def _check_options(
    cases: int, max_size: int | None, max_failures: int | None, claims: str, engine: str, timeout: float
) -> None:
    Deadline(timeout)
    engine_names(engine)
    if claims not in ("auto", "solves", "counts"):
        raise InputError(f"--claims is auto, solves or counts, not {quoted(claims)}")
    for option, value, least in ("--cases", cases, 1), ("--max-size", max_size, 3), ("--max-failures", max_failures, 0):
        if value is not None and not (isinstance(value, int) and value >= least):
            raise InputError(f"{option} is a whole number from {least} up, not {quoted(value)}")


def _solver(
    given: Callable[[Any], object] | Sequence[Source] | None, send: str, stream: bool, timeout: float
) -> Solver:
    if not given:
        return Solver(send, timeout)
    if callable(given):
        return FunctionSolver(given, send, timeout)
    if not isinstance(given, list | tuple):
        raise InputError(f'a solver is a function or a list, such as ["python", "solver.py"], not {quoted(given)}')
    return CommandSolver(list(map(str, given)), send, stream, timeout)


def _own_cases(puzzles: Source | Iterable[Puzzle] | None, genres: list[str], format: str | None) -> Iterator[Case]:
    if isinstance(puzzles, str | os.PathLike):
        puzzles = load(puzzles, genre=genres[0] if len(genres) == 1 else None, input_format=format)
    for puzzle in puzzles or ():
        check_is_puzzle(puzzle)
        if not genres or puzzle.genre in genres:
            yield Case("own", puzzle)


def _is_same_path(source: Source, other: object) -> bool:
    return isinstance(other, str | os.PathLike) and os.path.realpath(source) == os.path.realpath(other)


@contextmanager
def _sink(target: Source | Sink | None) -> Iterator[Sink]:
    """Provide a function that takes records. If the target is a path, any records replace that file on exit."""
    if callable(target):
        yield target
        return
    records: list[Puzzle] = []
    yield records.append
    if target and records:
        is_array = len(records) > 1 and Path(target).suffix.lower() == ".json"
        text = "[\n" + ",\n".join(map(dumps, records)) + "\n]" if is_array else "\n".join(map(dumps, records))
        write_atomically(Path(target), f"{text}\n".encode())


def _failure_record(number: int, failure: Failure) -> Puzzle:
    extra = {"failure": failure.kind, "detail": failure.detail, "case": failure.case}
    return replace(failure.puzzle, id=f"failure-{number}", extra=extra)


def _case_record(number: int, decided: Decided, outcome: Outcome | None) -> Puzzle:
    """Return the case with our verdict and answers, and with the solver's outcome if it was asked."""
    case, answers = decided.case, decided.answers or ()
    extra = {
        "case": case.kind,
        "verdict": ("none", "unique", "multiple")[len(answers)],
        "seconds": outcome.seconds if outcome else None,
        "failure": outcome.failure.kind if outcome and outcome.failure else None,
        "answers": [each.rows for each in answers],
    }
    name = f"case-{number}" if case.puzzle.id is None else case.puzzle.id
    return replace(case.puzzle.bare(), id=name, extra=extra, answer=answers[0] if len(answers) == 1 else None)
