"""The `diagnose` command: a puzzle's open cells, conflict or redundant numbers."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import groupby
from typing import TYPE_CHECKING, Annotated

import typer

import csp_puzzles
from csp_puzzles.cli import options
from csp_puzzles.cli.batch import Input, report_each
from csp_puzzles.cli.output import screen_for
from csp_puzzles.cli.reporter import Reporter, stored_words
from csp_puzzles.cli.status import OF_VERDICT, Result, running
from csp_puzzles.core.deadline import DEFAULT_TIMEOUT
from csp_puzzles.core.phrases import counted, listed
from csp_puzzles.formats.sources import Found
from csp_puzzles.render.terminal import POINTER, View

if TYPE_CHECKING:
    from csp_puzzles.analysis.cell_options import Option

_LACKING = {
    "unique": "it is not known which numbers are spare",
    "multiple": "more cells may be open",
    "none": "there may be more suspects, and a smaller conflict",
}


def diagnose(
    inputs: options.Inputs,
    cell: Annotated[
        str | None,
        typer.Option(
            metavar="r3c4",
            help="Try each number in this cell (r3c4 is row 3, column 4), and show the verdict for each.",
        ),
    ] = None,
    marks: options.Marks = False,
    engine: options.Engine = "cpsat",
    timeout: options.Timeout = DEFAULT_TIMEOUT,
    format: options.Report = None,
    output: options.OutputFile = None,
    genre: options.Genre = None,
    input_format: options.InputFormat = None,
) -> None:
    """Show why a puzzle is not unique, or which clues are redundant.

    With several answers, this shows the open cells, on which they differ. With no answer, it shows clues that conflict.
    With one answer, it shows each number that could be removed.
    """
    from csp_puzzles.analysis.diagnose import Diagnosis

    with running() as run:
        reporter = Reporter(format, screen_for(output), marks)
        work = partial(_diagnose, reporter, cell, engine, timeout)
        instead = partial(reporter.error_result, Diagnosis.json_keys())
        report_each(run, Input(inputs, genre, input_format), work, output, format, instead=instead)


def _diagnose(reporter: Reporter, cell: str | None, engine: str, timeout: float | None, found: Found) -> Result:
    from csp_puzzles.analysis.diagnose import suspects_words

    puzzle, result = (
        found.puzzle,
        csp_puzzles.diagnose(found.puzzle, cell=cell, marks=reporter.marks, engine=engine, timeout=timeout),
    )
    verdict, status = result.verdict, OF_VERDICT[result.verdict]
    if reporter.as_json:
        return reporter.record(found, status, result.to_dict())
    table = [f"With each number at {cell.strip().lower()}:", *_option_lines(result.options)] if cell else []
    if verdict == "undecided":
        return reporter.words(found, status, verdict, f"undecided: {result.reason}", *table)
    pointed = set(map(puzzle.board.index, (*result.open, *result.conflict, *result.redundant)))
    if verdict == "multiple":
        words = f"the answers differ in {counted(len(pointed), 'open cell')} ({POINTER}): {listed(result.open)}"
        words += f"; {result.reason}" if result.reason else ""
    elif verdict == "none":
        words = f"{result.reason}" + (f" ({POINTER})" if pointed else "")
        if result.suspects:
            pointed = set(map(puzzle.board.index, result.suspects))
            words = f"{suspects_words(puzzle, result.suspects)} ({POINTER}). In full, {result.reason}"
        elif puzzle.numbers and not reporter.marks and result.complete:
            words += ". Taking away any one number would not mend it"
    elif pointed:
        singly = ", each on its own" if len(pointed) > 1 else ""
        words = f"{counted(len(pointed), 'number')} ({POINTER}) could go{singly}: {listed(result.redundant)}"
    else:
        words = "no number is spare" if result.complete else "the answer is below"
    if not result.complete:
        words += f". The time ran out, so {_LACKING[verdict]}; allow more with --timeout"
    shaded = result.agreed.shading if result.agreed else puzzle.shading if reporter.marks else frozenset()
    board = reporter.screen.draw(
        puzzle, View(shaded, pointed, verdict == "unique", puzzle.dotted if reporter.marks else ())
    )
    stored = stored_words(result.stored, result.wrong) if result.wrong or result.stored == "unfinished" else ""
    return reporter.words(found, status, verdict, f"{verdict}: {words}", stored, board, *table)


def _option_lines(choices: "Sequence[Option]") -> Iterator[str]:
    """Yield the lines of the table for `--cell`. Consecutive numbers with the same outcome share a line."""
    for outcome, group in groupby(choices, lambda each: (each.value is None, _outcome(each))):
        values = ["no number" if each.value is None else str(each.value) for each in group]
        is_run = (
            len(values) > 2 and all(map(str.isdigit, values)) and int(values[-1]) - int(values[0]) == len(values) - 1
        )
        yield f"  {f'{values[0]} to {values[-1]}' if is_run else ', '.join(values):>9}: {outcome[1]}"


def _outcome(option: "Option") -> str:
    if option.verdict == "multiple":
        return "several answers" + (f", {counted(option.open, 'open cell')}" if option.open else "")
    return (
        "no answer"
        if option.verdict == "none"
        else option.verdict + (f", level {option.level}" if option.level else "")
    )
