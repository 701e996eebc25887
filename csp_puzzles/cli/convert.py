"""The `convert` command: puzzles in another format."""

from functools import partial
from typing import Annotated

import typer

from csp_puzzles.cli import options
from csp_puzzles.cli.batch import Input, report_each
from csp_puzzles.cli.status import Result, running
from csp_puzzles.formats.api import dumps
from csp_puzzles.formats.record_answer import without_answer
from csp_puzzles.formats.sources import Found


def convert(
    inputs: options.Inputs,
    format: Annotated[
        options.FormatName | None, typer.Option(case_sensitive=False, help="The format to write. Default: text.")
    ] = None,
    answer: Annotated[
        bool, typer.Option(help="Keep the stored answer and dots (cells marked unshaded), if the format can hold them.")
    ] = True,
    output: options.OutputFile = None,
    genre: options.Genre = None,
    input_format: options.InputFormat = None,
) -> None:
    """Convert puzzles to another format."""
    with running() as run:
        work = partial(_convert, format or "text", answer)
        report_each(run, Input(inputs, genre, input_format), work, output, format)


def _convert(format: str, answer: bool, found: Found) -> Result:
    return Result(dumps(found.puzzle if answer else without_answer(found.puzzle), format))
