"""The arguments and options that commands share."""

from pathlib import Path
from typing import Annotated, Literal

import typer

FormatName = Literal["text", "json", "url", "pzprv3", "tatham", "puzzlekit"]

Inputs = Annotated[
    list[str],
    typer.Argument(metavar="INPUT...", help="Files, links or game IDs in any format; - is standard input."),
]
Genre = Annotated[str | None, typer.Option(help="kuromasu or usowan, for a grid that could be either.")]
InputFormat = Annotated[
    FormatName | None, typer.Option(case_sensitive=False, help="Read the input as this format only.")
]
Engine = Annotated[
    Literal["cpsat", "sat", "both"],
    typer.Option(case_sensitive=False, help="The solver. 'both' fails where the two disagree."),
]
Timeout = Annotated[float | None, typer.Option(min=0, metavar="SECONDS", help="The time limit for each puzzle.")]
Report = Annotated[
    Literal["text", "json"],
    typer.Option("--format", case_sensitive=False, help="For people, or one JSON object a line."),
]
PuzzleFormat = Annotated[
    FormatName | None,
    typer.Option("--format", case_sensitive=False, help="Default: a board in a terminal, otherwise text."),
]
OutputFile = Annotated[
    Path | None, typer.Option("--output", "-o", metavar="FILE", help="Write here, not to standard output.")
]
Jobs = Annotated[
    int | None,
    typer.Option(min=1, max=256, metavar="N", help="Processes. Default: all cores, once the work is long enough."),
]
Scheduler = Annotated[str | None, typer.Option(metavar="ADDRESS", help="Run on the Dask cluster with this scheduler.")]
