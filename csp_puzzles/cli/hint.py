"""The `hint` command: the next steps from a player's marks."""

from functools import partial
from typing import Annotated

import typer

import csp_puzzles
from csp_puzzles.cli import options
from csp_puzzles.cli.batch import Input, report_each
from csp_puzzles.cli.output import screen_for
from csp_puzzles.cli.reporter import Reporter
from csp_puzzles.cli.status import FAILED, OK, UNDECIDED, Result, running
from csp_puzzles.core.deadline import DEFAULT_TIMEOUT
from csp_puzzles.core.phrases import counted
from csp_puzzles.formats.sources import Found
from csp_puzzles.render.terminal import NEW, POINTER, View

_STATUS = {"wrong": FAILED, "none": FAILED, "undecided": UNDECIDED}


def hint(
    inputs: options.Inputs,
    limit: Annotated[
        int, typer.Option(min=0, metavar="N", help="The maximum number of steps to show; 0 shows all.")
    ] = 1,
    engine: options.Engine = "cpsat",
    timeout: options.Timeout = DEFAULT_TIMEOUT,
    format: options.Report = None,
    output: options.OutputFile = None,
    genre: options.Genre = None,
    input_format: options.InputFormat = None,
) -> None:
    """Explain the next step in a partly solved puzzle.

    The step follows from the cells that the input marks as shaded (#) or unshaded (+).
    """
    from csp_puzzles.analysis.hint import Hints

    with running() as run:
        reporter = Reporter(format, screen_for(output))
        work = partial(_hint, reporter, engine, timeout, limit)
        instead = partial(reporter.error_result, Hints.json_keys())
        report_each(run, Input(inputs, genre, input_format), work, output, format, instead=instead)


def _hint(reporter: Reporter, engine: str, timeout: float | None, limit: int, found: Found) -> Result:
    from csp_puzzles.rules.chains import sentences_of

    puzzle, result = found.puzzle, csp_puzzles.hint(found.puzzle, limit, engine=engine, timeout=timeout)
    status, steps, index = _STATUS.get(result.outcome, OK), result.steps, puzzle.board.index
    if reporter.as_json:
        return reporter.record(found, status, result.to_dict())
    if result.outcome in ("none", "undecided"):
        words = f"no hint, as the verdict is {result.outcome}: {result.reason}"
        if result.outcome == "none":
            words += ". `csp-puzzles diagnose` shows where"
        return reporter.words(found, status, result.outcome, words)
    lines = []
    for step in steps:
        first, *links = sentences_of(str(step))
        lines += [f"{first} ({step.technique}, level {step.level})", *[f"    {link}" for link in links]]
    pointed = result.wrong or result.open or (steps[0].cells if len(steps) == 1 else ())
    new = {index(step.cell) for step in steps}
    shaded = puzzle.shading | {index(step.cell) for step in steps if step.shaded}
    board = reporter.screen.draw(puzzle, View(shaded, set(map(index, pointed)), dots=puzzle.dotted | new, new=new))
    reason = result.reason
    if reason and (result.wrong or result.open):
        reason += f" ({POINTER})"
    if not steps:
        summary = reason if result.outcome in ("wrong", "solved") else f"nothing follows: {reason}"
        return reporter.words(found, status, result.outcome, str(summary), board)
    grounds = f", which rests on the cells marked {POINTER}" if pointed and not result.open else ""
    summary = f"{counted(len(steps), 'step')} ({NEW}){grounds}"
    lines += [f"Then {reason}."] if reason else []
    if puzzle.answer and not puzzle.dots and not csp_puzzles.check(puzzle):
        lines.append("The marks are a whole answer already. To start afresh, pipe it through `convert --no-answer`.")
    return reporter.words(found, status, result.outcome, summary, *lines, board)
