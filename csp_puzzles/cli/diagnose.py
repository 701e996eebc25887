"""diagnose."""

from functools import partial

import csp_puzzles
from csp_puzzles.cli import options
from csp_puzzles.cli.batch import Input, report_each
from csp_puzzles.cli.output import screen_for
from csp_puzzles.cli.reporter import Reporter, stored_words
from csp_puzzles.cli.status import OF_VERDICT, Result, running
from csp_puzzles.core.deadline import DEFAULT_TIMEOUT
from csp_puzzles.core.words import counted, listed
from csp_puzzles.formats.sources import Found
from csp_puzzles.render.terminal import POINTER, View


def diagnose(
    inputs: options.Inputs,
    marks: options.Marks = False,
    engine: options.Engine = "cpsat",
    timeout: options.Timeout = DEFAULT_TIMEOUT,
    format: options.Report = "text",
    output: options.OutputFile = None,
    genre: options.Genre = None,
    input_format: options.InputFormat = None,
) -> None:
    """Show the open cells, a conflict, or the spare numbers."""
    with running() as run:
        work = partial(_diagnose, Reporter(format, screen_for(output), marks), engine, timeout)
        report_each(run, Input(inputs, genre, input_format), work, output)


def _diagnose(reporter: Reporter, engine: str, timeout: float | None, found: Found) -> Result:
    puzzle, result = (
        found.puzzle,
        csp_puzzles.diagnose(found.puzzle, marks=reporter.marks, engine=engine, timeout=timeout),
    )
    verdict, status = result.verdict, OF_VERDICT[result.verdict]
    if reporter.as_json:
        return reporter.record(found, status, **vars(result) | {"agreed": result.agreed and result.agreed.rows})
    if verdict == "undecided":
        return reporter.words(found, status, verdict, f"undecided: {result.reason}")
    pointed = set(map(puzzle.board.index, (*result.open, *result.conflict, *result.redundant)))
    if verdict == "multiple":
        words = f"all answers agree but for {counted(len(pointed), 'open cell')} ({POINTER}): {listed(result.open)}"
        words += f"; {result.reason}" if result.reason else ""
    elif verdict == "none":
        words = f"{result.reason} ({POINTER})"
    elif pointed:
        words = f"{counted(len(pointed), 'number')} ({POINTER}) could go, each on its own: {listed(result.redundant)}"
    else:
        words = "no number is spare"
    shaded = result.agreed.shading if result.agreed else puzzle.shading if reporter.marks else frozenset()
    board = reporter.screen.draw(
        puzzle, View(shaded, pointed, verdict == "unique", puzzle.dotted if reporter.marks else ())
    )
    stored = stored_words(result.stored, result.wrong) if result.wrong or result.stored == "unfinished" else ""
    return reporter.words(found, status, verdict, f"{verdict}: {words}", stored, board)
