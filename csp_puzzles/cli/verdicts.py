"""verify, solve and check."""

from functools import partial
from typing import Annotated

import typer

from csp_puzzles import genres
from csp_puzzles.cli import options
from csp_puzzles.cli.batch import Input, report_each
from csp_puzzles.cli.output import screen_for
from csp_puzzles.cli.reporter import Reporter
from csp_puzzles.cli.status import FAILED, OF_VERDICT, OK, UNDECIDED, Outcome, running
from csp_puzzles.core.deadline import DEFAULT_TIMEOUT
from csp_puzzles.core.parallel import Workers
from csp_puzzles.core.words import counted
from csp_puzzles.formats.sources import Found
from csp_puzzles.render.terminal import View
from csp_puzzles.solving import uniqueness


def verify(
    inputs: options.Inputs,
    engine: options.Engine = "cpsat",
    timeout: options.Timeout = DEFAULT_TIMEOUT,
    format: options.Report = "text",
    output: options.OutputFile = None,
    jobs: options.Jobs = None,
    scheduler: options.Scheduler = None,
    genre: options.Genre = None,
    input_format: options.InputFormat = None,
) -> None:
    """Prove whether each puzzle has exactly one answer."""
    with running() as run:
        puzzles = Input(inputs, genre, input_format)
        work = partial(_verify, Reporter(format, screen_for(output)), engine, timeout, puzzles.alone)
        report_each(run, puzzles, work, output, Workers(jobs, scheduler))


def _verify(reporter: Reporter, engine: str, timeout: float | None, alone: bool, found: Found) -> Outcome:
    result = uniqueness.verify(found.puzzle, engine=engine, timeout=timeout)
    status = OF_VERDICT[result.verdict] if result.stored in (None, "right") else FAILED
    if reporter.as_json:
        answers = [answer.rows for answer in result.answers]
        return reporter.record(
            found, status, verdict=result.verdict, answers=answers, reason=result.reason, stored=result.stored
        )
    label = result.verdict + (f" (stored answer {result.stored})" if result.stored else "")
    shadings = [answer.shading for answer in result.answers] if alone or status == FAILED else []
    differing = shadings[0] ^ shadings[-1] if shadings else ()
    boards = reporter.screen.draw(found.puzzle, *[View(each, differing, finished=True) for each in shadings])
    return reporter.words(found, status, label, label + (f": {result.reason}" if result.reason else ""), boards)


def solve(
    inputs: options.Inputs,
    limit: Annotated[int, typer.Option(min=0, metavar="N", help="The most answers to give; 0 for all.")] = 1,
    engine: options.Engine = "cpsat",
    timeout: options.Timeout = DEFAULT_TIMEOUT,
    format: options.Report = "text",
    output: options.OutputFile = None,
    genre: options.Genre = None,
    input_format: options.InputFormat = None,
) -> None:
    """Find each puzzle's answers."""
    with running() as run:
        work = partial(_solve, Reporter(format, screen_for(output)), engine, timeout, limit)
        report_each(run, Input(inputs, genre, input_format), work, output)


def _solve(reporter: Reporter, engine: str, timeout: float | None, limit: int, found: Found) -> Outcome:
    result = uniqueness.solve(found.puzzle, limit, engine=engine, timeout=timeout)
    status = UNDECIDED if result.timed_out else OK if result.answers else FAILED
    if reporter.as_json:
        return reporter.record(found, status, answers=[each.rows for each in result.answers], complete=result.complete)
    if status == FAILED:
        return reporter.words(found, status, "with no answer", "no answer")
    rest = "in all" if result.complete else "of several (see --limit)" if result.more else "before the time limit"
    views = [View(answer.shading, finished=True) for answer in result.answers]
    boards = reporter.screen.draw(found.puzzle, *views)
    label = "undecided" if result.timed_out else "solved"
    return reporter.words(found, status, label, f"{counted(len(views), 'answer')} {rest}", boards)


def check(
    inputs: options.Inputs,
    format: options.Report = "text",
    output: options.OutputFile = None,
    genre: options.Genre = None,
    input_format: options.InputFormat = None,
) -> None:
    """Check each stored answer against the rules, with no solver."""
    with running() as run:
        work = partial(_check, Reporter(format, screen_for(output)))
        report_each(run, Input(inputs, genre, input_format), work, output)


def _check(reporter: Reporter, found: Found) -> Outcome:
    puzzle, broken = found.puzzle, genres.check(found.puzzle)
    if reporter.as_json:
        return reporter.record(found, FAILED if broken else OK, valid=not broken, broken=list(map(vars, broken)))
    if not broken or puzzle.answer is None:
        return reporter.words(found, OK, "valid", "valid")
    cells = {puzzle.board.index(cell) for each in broken for cell in each.cells}
    board = reporter.screen.draw(puzzle, View(puzzle.answer.shading, cells))
    return reporter.words(
        found, FAILED, "invalid", "invalid", *[f"  {each.rule}: {each.message}" for each in broken], board
    )
