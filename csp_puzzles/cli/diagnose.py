"""diagnose, repair and grade."""

from dataclasses import replace
from functools import partial
from typing import Annotated

import typer

import csp_puzzles
from csp_puzzles.cli import options
from csp_puzzles.cli.batch import Input, report_each
from csp_puzzles.cli.generate import puzzle_text
from csp_puzzles.cli.output import format_for, screen_for
from csp_puzzles.cli.reporter import Reporter
from csp_puzzles.cli.status import OF_VERDICT, Outcome, running
from csp_puzzles.core.deadline import DEFAULT_TIMEOUT
from csp_puzzles.core.parallel import Workers
from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.core.words import counted, listed
from csp_puzzles.formats.sources import Found
from csp_puzzles.render.terminal import POINTER, Screen, View


def diagnose(
    inputs: options.Inputs,
    engine: options.Engine = "cpsat",
    timeout: options.Timeout = DEFAULT_TIMEOUT,
    format: options.Report = "text",
    output: options.OutputFile = None,
    genre: options.Genre = None,
    input_format: options.InputFormat = None,
) -> None:
    """Show the open cells, a conflict, or the spare numbers."""
    with running() as run:
        work = partial(_diagnose, Reporter(format, screen_for(output)), engine, timeout)
        report_each(run, Input(inputs, genre, input_format), work, output)


def _diagnose(reporter: Reporter, engine: str, timeout: float | None, found: Found) -> Outcome:
    puzzle, result = found.puzzle, csp_puzzles.diagnose(found.puzzle, engine=engine, timeout=timeout)
    verdict, status = result.verdict, OF_VERDICT[result.verdict]
    if reporter.as_json:
        return reporter.record(found, status, **vars(result) | {"agreed": result.agreed and result.agreed.rows})
    if verdict == "undecided":
        return reporter.words(found, status, verdict, f"undecided: {result.reason}")
    pointed = set(map(puzzle.board.index, (*result.open, *result.conflict, *result.redundant)))
    if verdict == "multiple":
        words = f"all answers agree but for {counted(len(pointed), 'open cell')} ({POINTER}): {listed(result.open)}"
    elif verdict == "none":
        words = f"{_conflict_words(puzzle, pointed)} ({POINTER})"
    elif pointed:
        words = f"{counted(len(pointed), 'number')} ({POINTER}) could go, each on its own: {listed(result.redundant)}"
    else:
        words = "no number is spare"
    board = reporter.screen.draw(
        puzzle, View(result.agreed.shading if result.agreed else frozenset(), pointed, verdict == "unique")
    )
    return reporter.words(found, status, verdict, f"{verdict}: {words}", result.reason or "", board)


def _conflict_words(puzzle: Puzzle, cells: set[int]) -> str:
    name = puzzle.board.name
    parts = [f"the room at {name(room[0])}" for room in puzzle.room_cells if room[0] in cells]
    *others, last = parts or [f"the {puzzle.clues[cell]} at {name(cell)}" for cell in sorted(cells)]
    return f"{', '.join(others)} and {last} cannot be met together" if others else f"{last} cannot be met"


def repair(
    inputs: options.Inputs,
    from_answer: Annotated[
        bool,
        typer.Option("--from-answer", help="Take the stored shading as given, and fit the numbers to it."),
    ] = False,
    answer: Annotated[bool, typer.Option("--answer", help="Show the answer too. JSON always carries it.")] = False,
    engine: options.Engine = "cpsat",
    timeout: options.Timeout = DEFAULT_TIMEOUT,
    format: options.PuzzleFormat = None,
    output: options.OutputFile = None,
    genre: options.Genre = None,
    input_format: options.InputFormat = None,
) -> None:
    """Make each puzzle unique with as few changes as can be found."""
    with running() as run:
        work = partial(_repair, format_for(format, output), screen_for(output), answer, from_answer, engine, timeout)
        report_each(run, Input(inputs, genre, input_format), work, output)


def _repair(
    format: str | None,
    screen: Screen,
    answer: bool,
    from_answer: bool,
    engine: str,
    timeout: float | None,
    found: Found,
) -> Outcome:
    result = csp_puzzles.repair(found.puzzle, from_answer=from_answer, engine=engine, timeout=timeout)
    puzzle, changes = result.puzzle, result.changes
    summary = f"unique after {counted(len(changes), 'change')}" if changes else "already unique: nothing is changed"
    if format == "json":
        return Outcome(csp_puzzles.dumps(replace(puzzle, extra={**puzzle.extra, "changes": list(map(vars, changes))})))
    changed = [puzzle.board.index(change.cell) for change in changes]
    text = puzzle_text(puzzle, format, screen, answer, [summary, *map(str, changes)], changed)
    return Outcome(
        text,
        note=None if format in (None, "text") else "; ".join([f"{found.name}: {summary}", *map(str, changes)]),
    )


def grade(
    inputs: options.Inputs,
    steps: Annotated[bool, typer.Option("--steps", help="Give the solving path in words.")] = False,
    engine: options.Engine = "cpsat",
    timeout: options.Timeout = DEFAULT_TIMEOUT,
    format: options.Report = "text",
    output: options.OutputFile = None,
    jobs: options.Jobs = None,
    scheduler: options.Scheduler = None,
    genre: options.Genre = None,
    input_format: options.InputFormat = None,
) -> None:
    """Grade each puzzle by its reasoning: direct, lookahead or deep."""
    with running() as run:
        work = partial(_grade, Reporter(format, screen_for(output)), engine, timeout, steps)
        report_each(run, Input(inputs, genre, input_format), work, output, Workers(jobs, scheduler))


def _grade(reporter: Reporter, engine: str, timeout: float | None, with_steps: bool, found: Found) -> Outcome:
    result = csp_puzzles.grade(found.puzzle, engine=engine, timeout=timeout)
    status, counts = OF_VERDICT[result.verdict], result.counts
    if reporter.as_json:
        return reporter.record(
            found, status, **vars(result) | {"steps": list(map(vars, result.steps)), "counts": counts}
        )
    if result.grade is None:
        return reporter.words(
            found, status, result.verdict, f"no grade, as the verdict is {result.verdict}: {result.reason}"
        )
    summary = f"{result.grade}: {counted(counts['direct'], 'direct step')}, {counts['lookahead']} lookahead"
    summary += f", then {counted(result.unsolved, 'cell')} that neither kind settles" if result.unsolved else ""
    path = [f"{number:4}. {step}" for number, step in enumerate(result.steps if with_steps else (), 1)]
    return reporter.words(found, status, result.grade, summary, *path)
