"""check."""

from functools import partial

import csp_puzzles
from csp_puzzles.cli import options
from csp_puzzles.cli.batch import Input, report_each
from csp_puzzles.cli.output import screen_for
from csp_puzzles.cli.reporter import Reporter
from csp_puzzles.cli.status import FAILED, OK, Outcome, running
from csp_puzzles.formats.sources import Found
from csp_puzzles.render.terminal import View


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
    puzzle, broken = found.puzzle, csp_puzzles.check(found.puzzle)
    if reporter.as_json:
        return reporter.record(found, FAILED if broken else OK, valid=not broken, broken=list(map(vars, broken)))
    if not broken or puzzle.answer is None:
        return reporter.words(found, OK, "valid", "valid")
    cells = {puzzle.board.index(cell) for each in broken for cell in each.cells}
    board = reporter.screen.draw(puzzle, View(puzzle.answer.shading, cells))
    return reporter.words(
        found, FAILED, "invalid", "invalid", *[f"  {each.rule}: {each.message}" for each in broken], board
    )
