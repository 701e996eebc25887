"""The `genres` command: each genre's rules, levels, sizes and techniques."""

import json
import textwrap
from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated

import typer

import csp_puzzles
from csp_puzzles.cli import options
from csp_puzzles.cli.output import Output
from csp_puzzles.cli.status import running

if TYPE_CHECKING:
    from csp_puzzles.render.genre_list import Description

_WIDTH = 80


def genres(
    name: Annotated[str | None, typer.Argument(metavar="[NAME]", help="Describe only this genre.")] = None,
    format: options.Report = None,
    output: options.OutputFile = None,
) -> None:
    """List the genres with their rules, levels, sizes and techniques."""
    with running() as run, Output(run, output, format) as out:
        for genre in csp_puzzles.list_genres(name):
            if format == "json":
                out.write(json.dumps(genre.to_dict()))
            else:
                out.write(_text(genre), spaced=True)


def _text(genre: "Description") -> str:
    heading = f"{genre.name} (also {', '.join(genre.aliases)})" if genre.aliases else genre.name
    parts = [
        genre.words,
        f"levels: {_span(genre.levels)}",
        f"sides: {_span(genre.sides)}",
        f"techniques: {', '.join(genre.techniques)}",
    ]
    wrapper = textwrap.TextWrapper(_WIDTH, initial_indent="  ", subsequent_indent="  ", break_on_hyphens=False)
    return "\n".join([heading, *map(wrapper.fill, parts)])


def _span(numbers: Sequence[int]) -> str:
    if len(numbers) > 1 and numbers[-1] - numbers[0] == len(numbers) - 1:
        return f"{numbers[0]} to {numbers[-1]}"
    return ", ".join(map(str, numbers))
