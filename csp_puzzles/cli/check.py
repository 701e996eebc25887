"""The `check` command: stored answers tested against the rules, with no solver."""

import json
from functools import partial

import csp_puzzles
from csp_puzzles.cli import options
from csp_puzzles.cli.batch import FailedEntry, Input, report_each
from csp_puzzles.cli.output import screen_for
from csp_puzzles.cli.reporter import Reporter
from csp_puzzles.cli.status import FAILED, OK, Result, running
from csp_puzzles.core.errors import InputError
from csp_puzzles.core.results import names_of
from csp_puzzles.formats.sources import Found
from csp_puzzles.render.terminal import View


def check(
    inputs: options.Inputs,
    format: options.Report = None,
    output: options.OutputFile = None,
    genre: options.Genre = None,
    input_format: options.InputFormat = None,
) -> None:
    """Check each puzzle's stored answer against the rules.

    This uses no solver, and does not test whether the answer is unique. For that, use `verify`.
    """
    with running() as run:
        reporter, puzzles = Reporter(format, screen_for(output)), Input(inputs, genre, input_format)
        report_each(run, puzzles, partial(_check, reporter), output, format, instead=partial(_unchecked, reporter))


def _unchecked(reporter: Reporter, failure: FailedEntry) -> Result:
    """Return a result for an entry that failed, since leaving it out would raise a score taken from the output."""
    if not reporter.as_json:
        return Result("", failure.status, "not checked")
    if not failure.was_read:
        return reporter.error_result(("valid", "broken", "reason"), failure)
    keys = {"input": failure.place, "id": failure.id, "genre": failure.genre, "valid": False, "broken": ()}
    return Result(json.dumps(keys | {"reason": failure.cause, "error": None}), failure.status)


def _check(reporter: Reporter, found: Found) -> Result:
    puzzle = found.puzzle
    if puzzle.answer is None:
        raise InputError("the puzzle has no stored answer to check: to prove it unique, use `csp-puzzles verify`")
    broken = csp_puzzles.check(puzzle)
    if reporter.as_json:
        keys = {"valid": not broken, "broken": [each.to_dict() for each in broken], "reason": None, "error": None}
        return reporter.record(found, FAILED if broken else OK, names_of(puzzle) | keys)
    if not broken:
        return reporter.words(found, OK, "valid", "valid")
    cells = {puzzle.board.index(cell) for each in broken for cell in each.cells}
    board = reporter.screen.draw(puzzle, View(puzzle.shading, cells))
    return reporter.words(
        found, FAILED, "invalid", "invalid", *[f"  {each.rule}: {each.message}" for each in broken], board
    )
