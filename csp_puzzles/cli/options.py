"""This module declares the arguments and options that several commands share."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from csp_puzzles.core.phrases import joined
from csp_puzzles.genres.catalogue import GENRES

GENRE_NAMES = joined(GENRES, "or")

FormatName = Literal["text", "json", "url", "penpa", "pzprv3", "tatham", "puzzlekit"]

Inputs = Annotated[
    list[str],
    typer.Argument(metavar="INPUT", help="Files, links or game IDs in any format; - is standard input."),
]
Genre = Annotated[str | None, typer.Option(help="The genre of input that does not say which.")]
InputFormat = Annotated[
    FormatName | None, typer.Option(case_sensitive=False, help="Read the input as this format only.")
]
Engine = Annotated[
    Literal["cpsat", "sat", "both"],
    typer.Option(
        case_sensitive=False, help="The solver. 'both' fails where the two disagree, and adds a proof by reasoning."
    ),
]
Timeout = Annotated[float | None, typer.Option(min=0, metavar="SECONDS", help="The time limit for each puzzle.")]
Report = Annotated[
    Literal["text", "json"] | None,
    typer.Option("--format", case_sensitive=False, help="For people (default), or a JSON object for each result."),
]
PuzzleFormat = Annotated[
    FormatName | None,
    typer.Option("--format", case_sensitive=False, help="Default: a board in a terminal, otherwise text."),
]
OutputFile = Annotated[
    Path | None, typer.Option("--output", "-o", metavar="FILE", help="Write here, not to standard output.")
]
Marks = Annotated[bool, typer.Option("--marks", help="Count only answers that agree with the stored shading and dots.")]
ShowAnswer = Annotated[bool, typer.Option("--answer", help="Show the answer too. JSON and Penpa+ always carry it.")]
Code = Annotated[str | None, typer.Option(help="Any text. The same code, settings and version give the same puzzle.")]
Count = Annotated[int, typer.Option(min=1, metavar="N", help="How many different puzzles.")]
Title = Annotated[str, typer.Option(help="The heading. Default: the genre.", show_default=False)]
Jobs = Annotated[
    int | None,
    typer.Option(min=1, max=256, metavar="N", help="Processes. Default: all cores, once the work is long enough."),
]
Scheduler = Annotated[str | None, typer.Option(metavar="ADDRESS", help="Run on the Dask cluster with this scheduler.")]
Symmetry = Annotated[
    Literal["none", "half", "quarter", "mirror", "full"] | None,
    typer.Option(case_sensitive=False, help="Of the numbered cells or, in a genre with rooms, of the room plan."),
]
Apart = Annotated[bool | None, typer.Option("--apart", help="No two numbers share an edge.", show_default=False)]
Numbers = Annotated[str | None, typer.Option(metavar="4,5|2-6", help="Write only these numbers.")]
Themed = Annotated[
    bool, typer.Option("--themed", help="Draw symmetry, spacing, density and taste from the code, as setters vary.")
]
Technique = Annotated[
    list[str] | None,
    typer.Option(
        metavar="NAME[=N]",
        help="The solving path has at least N steps (default 1) of this technique; see `genres`. May be repeated.",
    ),
]
