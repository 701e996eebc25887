"""The `repair` command: a puzzle made unique with few changes."""

import json
from functools import partial
from typing import Annotated

import typer

import csp_puzzles
from csp_puzzles.cli import options
from csp_puzzles.cli.batch import Input, report_each
from csp_puzzles.cli.output import screen_for
from csp_puzzles.cli.puzzle_text import check_holds_answer, puzzle_text
from csp_puzzles.cli.status import Result, running
from csp_puzzles.core.deadline import DEFAULT_TIMEOUT
from csp_puzzles.core.phrases import counted
from csp_puzzles.formats.sources import Found
from csp_puzzles.render.terminal import Screen


def repair(
    inputs: options.Inputs,
    from_answer: Annotated[
        bool,
        typer.Option(
            "--from-answer", help="Keep the stored shading as the answer, and change or add numbers to fit it."
        ),
    ] = False,
    numbers: options.Numbers = None,
    answer: options.ShowAnswer = False,
    engine: options.Engine = "cpsat",
    timeout: options.Timeout = DEFAULT_TIMEOUT,
    format: options.PuzzleFormat = None,
    output: options.OutputFile = None,
    genre: options.Genre = None,
    input_format: options.InputFormat = None,
) -> None:
    """Make each puzzle unique, changing as few numbers as can be found."""
    with running() as run:
        check_holds_answer(format, answer)
        work = partial(_repair, format, screen_for(output), answer, from_answer, numbers, engine, timeout)
        report_each(run, Input(inputs, genre, input_format), work, output, format)


def _repair(
    format: str | None,
    screen: Screen,
    answer: bool,
    from_answer: bool,
    numbers: str | None,
    engine: str,
    timeout: float | None,
    found: Found,
) -> Result:
    result = csp_puzzles.repair(found.puzzle, from_answer=from_answer, numbers=numbers, engine=engine, timeout=timeout)
    puzzle, changes = result.puzzle, result.changes
    summary = f"unique after {counted(len(changes), 'change')}" if changes else "already unique: nothing is changed"
    note = "; ".join([f"{found.name}: {summary}", *map(str, changes)])
    if format == "json":
        return Result(json.dumps(result.to_dict()), note=note)
    changed = [puzzle.board.index(change.cell) for change in changes]
    text = puzzle_text(puzzle, format, screen, answer, [summary, *map(str, changes)], changed)
    return Result(text, note=None if format in (None, "text") else note)
